"""Sending a sampler message again: when its result is larger than its payload, that frees room."""

from __future__ import annotations

from collections.abc import Sequence

from grfscope.gen import opcodes
from grfscope.gen.ir import Form, Instruction, Kind, Variable
from grfscope.gen.passes.remat.def_use import SAMPLER_HEADER, DefUse, has_header
from grfscope.gen.passes.remat.rule import Candidate, Objection, Rules
from grfscope.support.numbers import count

sampler_rules: Rules[Candidate] = Rules()

_CHANNEL_MASK_BYTE = 8


def is_repeatable_sampler(message: Instruction, def_use: DefUse) -> bool:
    machine = def_use.context.machine
    return (
        message.opcode in opcodes.SPLIT_SENDS
        and message.is_sampler
        and not (machine.rules.remat_heeds_feedback and machine.platform.has_sampler_feedback)
        and len(message.srcs) >= 2
        and message.srcs[0].direct is not None
        and all(descriptor.form is Form.IMMEDIATE for descriptor in message.srcs[2:])
    )


def shares_header(message: Instruction) -> bool:
    header = message.srcs[0].direct
    return header is not None and header.name == SAMPLER_HEADER


def _is_built_before(variable: Variable | None, each: Candidate) -> bool:
    usage = each.def_use.usage.get(variable) if variable else None
    block, position = each.definition.block, each.definition.position
    return usage is not None and all(
        d.block == block and d.position <= position for d in usage.defs
    )


def _sends_own_first_part(message: Instruction) -> bool:
    return not (shares_header(message) and has_header(message))


@sampler_rules
def samplers_off(each: Candidate) -> Objection | None:
    """Sampling again must be switched on, and needs the header to be cached."""
    if not each.def_use.options.samplers:
        return Objection("It comes from a sampler, and remat.samplers is off.", "remat.samplers", 1)
    if each.def_use.context.machine.has("-noSamplerHeaderCache"):
        return Objection("It comes from a sampler, and the finalizer caches no sampler header.")
    return None


@sampler_rules
def sampler_into_loop(each: Candidate) -> str | None:
    """A message is too slow to move into a loop."""
    return "It comes from a sampler, which would move into a loop." if each.enters_loop else None


@sampler_rules
def sampler_payload_scattered(each: Candidate) -> str | None:
    """The whole payload must be written in the message's block, before it."""
    message = each.definition.instruction
    parts = message.srcs[0 if _sends_own_first_part(message) else 1 : 2]
    if not all(_is_built_before(part.direct, each) for part in parts):
        return "Its sampler payload is not written entirely before the message, in its block."
    return None


@sampler_rules
def sampler_header_unknown(each: Candidate) -> str | None:
    """The shared header must be set in the message's block, so that this can be repeated."""
    message = each.definition.instruction
    if shares_header(message) and message.id not in each.def_use.header_writes:
        return "Its sampler header is set in another block."
    return None


@sampler_rules
def sampler_header_shared(each: Candidate) -> str | None:
    """A header of the message's own is rebuilt, so nothing else may read it."""
    message = each.definition.instruction
    header = message.srcs[0].direct
    if header and not shares_header(message) and each.def_use.usage[header].uses > 1:
        return f"Other instructions also read its sampler header, {header.label}."
    return None


@sampler_rules
def sampler_header_computed(each: Candidate) -> str | None:
    """A header of the message's own must be made of constants, r0 and the shared header."""
    message = each.definition.instruction
    header = message.srcs[0].direct
    if header is None or shares_header(message):
        return None
    for site in each.def_use.usage[header].defs:
        for source in site.instruction.srcs:
            base = source.direct
            is_fixed = base and (base.kind is Kind.THREAD_HEADER or base.name == SAMPLER_HEADER)
            if source.form is not Form.IMMEDIATE and not is_fixed:
                return f"Its sampler header, {header.label}, is computed from other values."
    return None


@sampler_rules
def sampler_no_gain(each: Candidate) -> Objection | None:
    """The rows that are read of the result must outnumber the payload rows kept for it."""
    message = each.definition.instruction
    assert message.message is not None
    parts = [(message.srcs[1].direct, message.message.src1)]
    if _sends_own_first_part(message):
        parts.append((message.srcs[0].direct, message.message.src0))
    kept = sum(rows for part, rows in parts if part and not each.def_use.is_live(part, each.site))
    freed = len(each.def_use.rows_read[each.variable])
    if freed > kept:
        return None
    text = f"Sampling again would free {count(freed, 'register')} and keep {kept} of payload."
    return Objection(text, numbers=(("freed", freed), ("kept", kept)))


def prune_header_writes(block: Sequence[Instruction]) -> list[Instruction]:
    """Drop the one-lane moves to the shared header that nothing reads, or that change nothing."""
    dropped: set[Instruction] = set()
    standing: list[Instruction] = []
    unread: Instruction | None = None
    for instruction in block:
        if any(op.direct and op.direct.name == SAMPLER_HEADER for op in instruction.srcs):
            unread = None
        dst = instruction.dst
        if dst is None or dst.direct is None or dst.direct.name != SAMPLER_HEADER:
            continue
        if instruction.opcode != "mov" or instruction.lanes != 1 or dst.start != _CHANNEL_MASK_BYTE:
            standing, unread = [], None
            continue
        if unread is not None:
            dropped.add(standing.pop())
        source = instruction.srcs[0]
        if standing and source.form is Form.IMMEDIATE and standing[-1].srcs[0].text == source.text:
            dropped.add(instruction)
            unread = None
        else:
            standing.append(unread := instruction)
    return [each for each in block if each not in dropped and each is not unread]
