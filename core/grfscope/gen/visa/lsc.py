"""Translate the messages to the load/store cache, 2D blocks among them."""

from __future__ import annotations

import re

from grfscope.gen.builder import immediate
from grfscope.gen.g4.syntax import LineError, shorten
from grfscope.gen.ir import Operand
from grfscope.gen.visa.emitter import Emitter, Offset
from grfscope.gen.visa.messages import LOCAL, fence
from grfscope.gen.visa.operands import SCALAR_REGION
from grfscope.gen.visa.payloads import computed, gather
from grfscope.gen.visa.syntax import NAME, VisaStatement
from grfscope.support.patterns import regex
from grfscope.target.machine import Machine

CACHED = " cached"
"""Ends the description of a message that asks for the first-level cache."""

_VECTOR = regex(r"[du](8|16|32|64)([uc]32h?)?(?:x(\d{1,2})|\.([xyzw]{1,4}))?(t?)")
_BLOCK = regex(r"[du](8|16|32|64)\.(?:(\d)x)?(\d{1,3})x(\d{1,3})([nt])[nt]?")
_TYPED_BLOCK = regex(r"(\d{1,3})x(\d{1,3})")
_ADDRESS = regex(r"(?:flat|arg|(?:bti|bss|ss|surf)\((.*)\))?\[(.+)\](?::a(16|32|64)[su]?)?")
_NUMBER = r"(?:0x[\da-fA-F]{1,16}|\d{1,19})"
_LANE_ADDRESS = regex(rf"(?:({_NUMBER})\*)?({NAME}(?:\.\d+)?)(?:\+?(-?{_NUMBER}))?")
_FLAT_ADDRESS = regex(rf"flat\[({NAME}(?:\.\d+)?)(?:\+?(-?{_NUMBER}))?\]:a64")
_BLOCK_HEADER = regex(rf"({NAME}(?:\.\d+)?)(?:\+\([-\w]+,[-\w]+\))?")
_COMMA = regex(r",(?![^(]*\))")
_IMMEDIATE_OFFSETS_FROM = 20  # The platform version whose messages can add an offset themselves.
_LARGEST_OFFSET = 1 << 19
_MOST_BLOCK_FIELDS = 6
_SHAPE_BYTE = 28


def translate_lsc(out: Emitter, statement: VisaStatement) -> bool:
    """Return whether the statement is of this kind."""
    name = statement.name
    result, sent = None, []
    if name == "lsc_fence":
        fence(out, statement)
        return True
    if name.startswith("lsc_load"):
        result, address = statement.expect(2)
        shape = result.partition(":")[2]
    elif name.startswith("lsc_store"):
        address, *sent = statement.expect(2)
        shape = sent[0].partition(":")[2]
    elif name.startswith("lsc_atomic"):
        result, address, *sent = statement.expect(4)
        shape = result.partition(":")[2]
    else:
        return False
    size = _data_bytes(out, statement, shape)
    dst, *data = (
        out.operands.raw(text.partition(":")[0], size) for text in (result or "%null", *sent)
    )
    parts, state = _addresses(out, statement, address)
    payloads = [_one_payload(out, each) for each in (parts, data) if any(p.var for p in each)]
    operands = [each.var for each in data if each.var]
    if len(operands) > 1 and payloads[-1].var and payloads[-1].var not in operands:
        payloads[-1].var.is_even = True  # The copy that joins the two operands of an atomic.
    local = LOCAL * ("slm" in statement.suffixes)
    cached = CACHED * (statement.suffixes[1:2] == ("ca",))
    is_bindless = address.startswith(("bss", "ss"))
    vector = _VECTOR.fullmatch(shape)
    element = _element_bytes(vector) if vector and not vector[5] else 0
    send = out.send(
        local + name + cached,
        dst,
        gather(out, payloads),
        [state],
        element=element,
        own_descriptor=is_bindless and out.machine.rules.lowering.allocates_descriptors,
    )
    if flat := _FLAT_ADDRESS.fullmatch(address) if not local and vector else None:
        address_type = out.operands.raw(flat[1]).type
        if parts[0].var is out.operands.raw(flat[1]).var and vector:
            out.offsets[send] = Offset(_number(flat[2] or "0"), address_type, bool(vector[5]))
    if name == "lsc_load" and vector and element and send.message:
        send.message = send.message._replace(blocks=(element, int(vector[3] or 1)))
    # A block message has one address, and ignores the execution mask.
    send.no_mask |= "block2d" in name
    return True


def takes_offset(offset: int, machine: Machine) -> bool:
    """Return whether a message to global memory can add this constant to its addresses."""
    fits = offset % 4 == 0 and -_LARGEST_OFFSET <= offset < _LARGEST_OFFSET
    return fits and machine.platform.version >= _IMMEDIATE_OFFSETS_FROM


def _one_payload(out: Emitter, parts: list[Operand]) -> Operand:
    return gather(out, parts, split=False)[0]


def _data_bytes(out: Emitter, statement: VisaStatement, shape: str) -> int:
    machine = out.machine
    if vector := _VECTOR.fullmatch(shape):
        _, _, length, channels, transposed = vector.groups("")
        element, count = _element_bytes(vector), int(length or len(channels) or 1)
        if transposed:
            return machine.rows(element * count) * machine.grf_bytes
        return _lane_bytes(out, statement, element) * count
    if block := _BLOCK.fullmatch(shape):
        bits, blocks, width, height, order = block.groups("1")
        along, across = (height, width) if order == "t" else (width, height)
        size = _power_of_two(int(along)) * int(across) * int(bits) // 8
        return machine.rows(size) * machine.grf_bytes * int(blocks)
    if block := _TYPED_BLOCK.fullmatch(shape):
        return _power_of_two(int(block[1])) * int(block[2])
    raise LineError(f"this data shape is malformed or cut off: {shorten(shape)}")


def _element_bytes(vector: re.Match[str]) -> int:
    bits, widened = vector.group(1, 2)
    return 4 if widened else int(bits) // 8


def _power_of_two(least: int) -> int:
    return 1 << max(least - 1, 0).bit_length()


def _lane_bytes(out: Emitter, statement: VisaStatement, element: int) -> int:
    return out.machine.rows(max(statement.lanes, 1) * element) * out.machine.grf_bytes


def _addresses(
    out: Emitter, statement: VisaStatement, text: str
) -> tuple[list[Operand], Operand | None]:
    """Return the parts of the address payload, and the surface if a register holds it."""
    match = _ADDRESS.fullmatch(text)
    if match is None:
        raise LineError(f"this address is malformed or cut off: {shorten(text)}")
    surface, fields, bits = match[1], _COMMA.split(match[2]), int(match[3] or 32)
    state = _scalar(out, surface) if surface else None
    if "block2d" in statement.name or "strided" in statement.name:
        parts = [_block_header(out, fields)]
    else:
        parts = [_lane_addresses(out, statement, field, max(bits // 8, 4)) for field in fields]
    return parts, state if state and state.var else None


def _lane_addresses(out: Emitter, statement: VisaStatement, text: str, element: int) -> Operand:
    match = _LANE_ADDRESS.fullmatch(text)
    if match is None:
        raise LineError(f"this address is malformed: {shorten(text)}")
    scale, name, offset = match.groups()
    addresses = out.operands.raw(name, _lane_bytes(out, statement, element))
    type_ = "uq" if element == 8 else "ud"
    if scale and _number(scale) != 1:
        addresses = computed(out, "mul", addresses, type_, immediate(_number(scale), "uw"))
    if offset and _number(offset) and not takes_offset(_number(offset), out.machine):
        addresses = computed(out, "add", addresses, type_, immediate(_number(offset), "d"))
    return addresses


def _block_header(out: Emitter, fields: list[str]) -> Operand:
    """The newer form names a finished header. That of IGC 1.0.12504 lists its fields."""
    finished = _BLOCK_HEADER.fullmatch(fields[0])
    if finished and len(fields) == 1:
        return out.operands.raw(finished[1], out.machine.grf_bytes)
    if len(fields) > _MOST_BLOCK_FIELDS:
        raise LineError(f"the address of a block has at most {_MOST_BLOCK_FIELDS} fields")
    header, byte = out.header(), 0
    for value in (_scalar(out, field) for field in fields):
        size = max(value.type_size, 4)
        if byte + size <= out.machine.grf_bytes:
            out.set_field(header, byte, value)
        byte += size
    # The last field holds the block's shape.
    out.set_field(header, _SHAPE_BYTE, immediate(0, "ud"))
    return header


def _scalar(out: Emitter, text: str) -> Operand:
    if re.fullmatch(rf"-?{_NUMBER}", text):
        return immediate(_number(text), "d")
    name, dot, sub = text.partition(".")
    place = f"{name}(0,{sub})" if dot else text if "(" in text else f"{text}(0,0)"
    return out.operands.vector(f"{place}<{SCALAR_REGION}>", 1)


def _number(text: str) -> int:
    return int(text, 16 if "x" in text else 10)
