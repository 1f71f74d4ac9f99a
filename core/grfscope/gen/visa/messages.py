"""Translate the messages that predate LSC: surfaces, SVM, the sampler, raw sends and barriers."""

from __future__ import annotations

import re

from msgspec.structs import replace

from grfscope.gen.builder import immediate
from grfscope.gen.g4.syntax import LineError
from grfscope.gen.ir import Form, Instruction, Operand, region_operand
from grfscope.gen.visa.emitter import Emitter
from grfscope.gen.visa.immediates import bits_of
from grfscope.gen.visa.operands import RAW, SCALAR_REGION, null
from grfscope.gen.visa.payloads import computed, gather
from grfscope.gen.visa.syntax import VisaStatement

FENCE = "fence"
GATEWAY = "gateway"
LOCAL = "slm "
"""Starts the description of a message to shared local memory."""

_OWORD = 16
_GATEWAY_BYTES = 32
_LEAST_LANES = 8
_BINDLESS_SAMPLER = ("S31", "%bindless_sampler")
_CHANNEL_MASK_BIT = 12
_HEADER_SAMPLER_BYTE = 12
_HEADER_OFFSET_BYTE = 8
_SAMPLER = re.compile(r"sample(_\w+|4\w*|info)?|load_(3d|lz|mcs|2dms\w*)|lod|resinfo")
_CHANNELS = re.compile(r"R?G?B?A?")
_MEDIA_BLOCK = re.compile(r"\((\d{1,3}),(\d{1,3})\)")

# The operands of each message that has an address per lane. S: a surface. O: an offset to add to
# the addresses. a: 32-bit addresses or coordinates. A: 64-bit ones. d: data sent. r: the result.
_SCATTERED = {
    "gather4_scaled": ("SOar", "untyped surface read"),
    "scatter4_scaled": ("SOad", "untyped surface write"),
    "gather_scaled": ("SOar", "byte scattered read"),
    "scatter_scaled": ("SOad", "byte scattered write"),
    "gather": ("SOar", "scattered read"),
    "scatter": ("SOad", "scattered write"),
    "qw_gather": ("Sar", "qword scattered read"),
    "qw_scatter": ("Sad", "qword scattered write"),
    "gather4_typed": ("Saaaar", "typed surface read"),
    "scatter4_typed": ("Saaaad", "typed surface write"),
    "dword_atomic": ("Saddr", "untyped atomic operation"),
    "typed_atomic": ("Saaaaddr", "typed atomic operation"),
    "svm_gather": ("Ar", "a64 gathering read"),
    "svm_scatter": ("Ad", "a64 scattered write"),
    "svm_gather4scaled": ("OAr", "a64 untyped surface read"),
    "svm_scatter4scaled": ("OAd", "a64 untyped surface write"),
    "svm_atomic": ("Ardd", "a64 untyped atomic operation"),
}


def translate_message(out: Emitter, statement: VisaStatement) -> bool:
    """Return whether the statement is of this kind."""
    name = statement.name
    if name in _SCATTERED:
        _scattered(out, statement, *_SCATTERED[name])
    elif name in _OTHERS:
        _OTHERS[name](out, statement)
    elif _SAMPLER.fullmatch(name) and name not in ("sample", "sample_unorm"):
        _sample(out, statement)
    else:
        return False
    return True


def end_thread(out: Emitter) -> None:
    description = GATEWAY if out.machine.platform.has_scratch_surface else "thread spawner"
    send = out.send(description, None, [out.header(from_r0=True)], masked=False)
    send.options = "EOT"


def fence(out: Emitter, _: VisaStatement) -> None:
    r0 = out.whole(out.symbols.built_in.thread_header)
    out.send(FENCE, out.header(), [r0], masked=False)


def _channels(statement: VisaStatement) -> int:
    masks = (len(each) for each in statement.suffixes if each and _CHANNELS.fullmatch(each))
    return next(masks, 1)


def _numbers(statement: VisaStatement) -> list[int]:
    return [int(each) for each in statement.suffixes if each.isdecimal() and len(each) < 3]


def _bytes_per_lane(statement: VisaStatement) -> int:
    numbers = _numbers(statement)
    if statement.name.startswith("qw_") or 64 in numbers:
        return 8
    if statement.name in ("svm_gather", "svm_scatter") and len(numbers) == 2:
        return max(numbers[0] * numbers[1], 4)
    return 4 * _channels(statement)


def _scattered(out: Emitter, statement: VisaStatement, shape: str, description: str) -> None:
    lanes = max(statement.lanes, _LEAST_LANES)
    sizes = {"a": 4, "A": 8, **dict.fromkeys("dr", _bytes_per_lane(statement))}
    dst, offset = None, None
    parts, states = [], []
    for letter, text in zip(shape, statement.expect(len(shape)), strict=True):
        if letter == "S":
            states.append(out.state(text))
            description = LOCAL * (text in ("%slm", "T0")) + description
        elif letter == "O":
            offset = out.operands.vector(text, 1)
        elif letter == "r":
            dst = out.operands.raw(text, lanes * sizes[letter])
        else:
            parts.append(out.operands.raw(text, lanes * sizes[letter]))
    if offset is not None and bits_of(offset) != 0:
        parts[0] = computed(out, "add", parts[0], "uq" if "A" in shape else "ud", offset)
    is_enlarged = statement.name == "svm_atomic" and out.machine.rules.lowering.enlarges_addresses
    if is_enlarged and (addresses := parts[0].var) and not addresses.is_input:
        # The finalizer enlarges the variable to the payload's length, even for one lane.
        addresses.size = max(addresses.size, parts[0].start + 2 * out.machine.grf_bytes)
        parts[0] = out.operands.raw(statement.operands[0], 2 * out.machine.grf_bytes)
    # A gather of several blocks lays them out by the blocks' size, which is left open here.
    element = sizes["r"] // _channels(statement)
    is_plain = element == 4 or statement.name != "svm_gather" or statement.suffixes[-1] == "1"
    send = out.send(description, dst, gather(out, parts), states, element=element * is_plain)
    if statement.name == "svm_gather" and send.message and len(numbers := _numbers(statement)) == 2:
        send.message = send.message._replace(blocks=(numbers[0], numbers[1]))
    _type_result(send)


def _type_result(send: Instruction) -> None:
    """A result of 16 lanes is typed as words, so liveness never takes it for a whole write."""
    if send.lanes == 16 and send.dst is not None and send.dst.var is not None:
        send.dst.type = "w"


def _block(out: Emitter, statement: VisaStatement) -> None:
    """Read or write consecutive 16-byte words. The address travels in a header."""
    is_svm = statement.name.startswith("svm")
    *surface, offset, data = statement.expect(2 if is_svm else 3)
    header = out.header()
    address = out.operands.vector(offset, 1)
    if is_svm and address.direct is not None and address.type_size == 8:
        for byte in (0, 4):
            half = region_operand(address.direct, address.start + byte, "ud", SCALAR_REGION, 1)
            out.set_field(header, byte, half)
    else:
        out.set_field(header, 0 if is_svm else _HEADER_OFFSET_BYTE, address)
    local = LOCAL * (surface in (["%slm"], ["T0"]))
    description = f"{local}{'a64' if is_svm else 'oword'} block"
    block = out.operands.raw(data, max(statement.lanes, 1) * _OWORD)
    send = _transfer(out, description, header, block, surface, "_ld" in statement.name)
    send.lanes = 16 if statement.lanes > 2 else 8
    _type_result(send)


def _media_block(out: Emitter, statement: VisaStatement) -> None:
    shape = _MEDIA_BLOCK.fullmatch(statement.operands[0]) if statement.operands else None
    if shape is None or len(statement.operands) not in (5, 6):
        raise LineError(f"{statement.name} needs a block size, a surface, a position and data")
    *_, x, y, data = statement.operands
    header = out.header(from_r0=True)
    for byte, text in ((0, x), (4, y)):
        out.set_field(header, byte, out.operands.vector(text, 1))
    pitch = max(1 << (int(shape[1]) - 1).bit_length(), 4)
    block = out.operands.raw(data, pitch * int(shape[2]))
    surface = [statement.operands[1]]
    _transfer(out, "media block", header, block, surface, statement.name == "media_ld").lanes = 8


def _transfer(
    out: Emitter, description: str, header: Operand, block: Operand, surface: list[str], reads: bool
) -> Instruction:
    states = [out.state(text) for text in surface]
    if reads:
        return out.send(f"{description} read", block, [header], states, masked=False)
    out.statement = replace(
        out.statement, lanes=out.machine.grf_bytes // block.type_size, no_mask=True
    )
    payloads = gather(out, [header, block], headed=True)
    return out.send(f"{description} write", None, payloads, states, masked=False)


def _sample(out: Emitter, statement: VisaStatement) -> None:
    """Texel offsets, the sampler and the surface come first; then the result and the parameters."""
    raws = [text for text in statement.operands if RAW.fullmatch(text)]
    others = [text for text in statement.operands if not RAW.fullmatch(text)]
    if not raws or not others or not statement.lanes:
        raise LineError(f"{statement.name} needs an execution size, a surface and a result")
    offsets = immediate(0, "ud")
    if statement.name not in ("resinfo", "sampleinfo"):
        offsets = out.operands.vector(others.pop(0), 1)
    is_bindless = others[0] in _BINDLESS_SAMPLER
    states = [out.state(text) for text in others]
    result = raws.pop(-1 if statement.name == "resinfo" else 0)
    channels = 4 if statement.name.startswith("sample4") else _channels(statement)

    def per_lane(text: str, count: int) -> Operand:
        rows = out.machine.rows(statement.lanes * out.operands.raw(text).type_size)
        return out.operands.raw(text, count * rows * out.machine.grf_bytes)

    # IGC 2.x prints a surface for sampler feedback after the result. Before Xe2 it is always null.
    has_pair = out.machine.platform.has_sampler_feedback or raws[:1] == ["%null.0"]
    has_pair = has_pair and "info" not in statement.name
    feedback = out.operands.raw(raws.pop(0)) if has_pair and raws else null()
    parts = [per_lane(text, 1) for text in raws]
    headed = _needs_header(out, statement, offsets) or feedback.var is not None or is_bindless
    if headed:
        parts.insert(0, out.sampler_header(is_shared=not is_bindless))
        out.set_field(parts[0], _HEADER_OFFSET_BYTE, _sampler_settings(statement, offsets))
    if is_bindless:
        out.set_field(parts[0], _HEADER_SAMPLER_BYTE, states.pop(0) or immediate(0, "ud"))
    payloads = gather(out, parts, headed)
    dst = per_lane(result, channels)
    _type_result(out.send("sampler", dst, payloads, states, element=dst.type_size))


def _sampler_settings(statement: VisaStatement, offsets: Operand) -> Operand:
    """Return the header's field for the texel offsets and the channels that are left out."""
    bits = bits_of(offsets)
    if bits is None:
        return offsets
    wanted = next(filter(_CHANNELS.fullmatch, statement.suffixes), "RGBA")
    unwanted = sum(1 << at for at, channel in enumerate("RGBA") if channel not in wanted)
    return immediate(bits | unwanted << _CHANNEL_MASK_BIT, "ud")


def _needs_header(out: Emitter, statement: VisaStatement, offsets: Operand) -> bool:
    machine = out.machine
    skips_channels = any(
        _CHANNELS.fullmatch(each) and not "RGBA".startswith(each) for each in statement.suffixes
    )
    is_filtered = statement.name.startswith("sample")
    return (
        bits_of(offsets) != 0
        or skips_channels
        or statement.name.startswith(("sample4", "sampleinfo"))
        or machine.has("-forceSamplerHeader")
        or (machine.has("-enablePreemption") and machine.platform.version < 11)
        or (is_filtered and machine.copies_r0 and machine.has("-samplerHeaderWA"))
    )


def _raw_send(out: Emitter, statement: VisaStatement) -> None:
    if statement.name.startswith("raw_sends"):
        *descriptors, first, second, result = statement.expect(5)
        lengths, texts = statement.suffixes[-3:], [first, second, result]
    else:
        _, sent, returned, descriptor, first, result = statement.expect(6)
        descriptors, lengths, texts = [descriptor], (sent, returned), [first, result]
    if len(lengths) != len(texts) or not all(n.isdecimal() and len(n) < 3 for n in lengths):
        raise LineError(f"{statement.name} needs the lengths of its operands")
    *payloads, dst = (
        out.operands.raw(text, int(length) * out.machine.grf_bytes) if int(length) else null()
        for text, length in zip(texts, lengths, strict=True)
    )
    values = [out.operands.vector(text, 1) for text in descriptors]
    send = out.send("raw", dst, payloads, [v for v in values if v.form is not Form.IMMEDIATE])
    send.options = "EOT" * statement.name.endswith("_eot")


def _barrier(out: Emitter, statement: VisaStatement) -> None:
    """A split or named barrier signals and waits in two statements."""
    if "wait" not in (statement.name, *statement.suffixes):
        header = out.header(variable=out.symbols.temporary(_GATEWAY_BYTES, "ud"))
        assert header.var is not None
        if statement.name == "nbarrier":
            for at, text in enumerate(statement.operands[:4]):
                out.set_field(header, _HEADER_OFFSET_BYTE + 4 * at, out.operands.vector(text, 1))
        elif out.machine.platform.has_lsc:
            out.set_field(header, _HEADER_OFFSET_BYTE, immediate(0, "ud"))
            threads = region_operand(out.symbols.built_in.thread_header, 11, "ub", SCALAR_REGION, 2)
            out.unmasked("mov", region_operand(header.var, 10, "ub", "1", 2), threads, lanes=2)
        else:
            fields, mask = region_operand(header.var, 0, "ud", "1", 8), immediate(0x7F000000, "ud")
            out.unmasked("and", fields, out.operands.vector("%r0(0,2)<0;1,0>", 1), mask, lanes=8)
        out.send(GATEWAY, None, [header], masked=False)
    if "signal" not in statement.suffixes:
        out.unmasked("wait", None, null(), lanes=0)


def _software_fence(out: Emitter, _: VisaStatement) -> None:
    out.unmasked("intrinsic.mem_fence", None)


_OTHERS = {
    **dict.fromkeys(("oword_ld", "oword_ld_unaligned", "oword_st"), _block),
    **dict.fromkeys(("svm_block_ld", "svm_block_st"), _block),
    **dict.fromkeys(("media_ld", "media_st"), _media_block),
    **dict.fromkeys(("raw_send", "raw_sendc", "raw_sends", "raw_sendsc"), _raw_send),
    **dict.fromkeys(("raw_sends_eot", "raw_sendsc_eot"), _raw_send),
    **dict.fromkeys(("barrier", "sbarrier", "nbarrier", "wait"), _barrier),
    **dict.fromkeys(("fence_global", "fence_local", "sampler_cache_flush"), fence),
    **dict.fromkeys(("fence_sw", "yield"), _software_fence),
}
