"""Match the allocated program with the input, and describe each instruction's effect on bits."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct

from grfscope.gen import opcodes
from grfscope.gen.checker.bits import (
    Lanes,
    base,
    bases,
    bits_of,
    extent,
    lanes_at,
    locate,
    masked_write,
    pair_lanes,
    whole,
)
from grfscope.gen.checker.claims import Claim
from grfscope.gen.checker.constraints import MARKERS
from grfscope.gen.checker.messages import returned_lanes
from grfscope.gen.checker.source import InputProgram, has_other_effects, lanes_of
from grfscope.gen.checker.wording import name
from grfscope.gen.ir import Form, Instruction, Kind, Operand, Program, Variable
from grfscope.target.regions import span
from grfscope.target.types import File

_REGISTERS = (Form.DIRECT, Form.PHYSICAL)
_STORED = (Form.DIRECT, Form.SCRATCH)
# Looking an enum's member up is slow.
_DIRECT, _ADDRESS, _INDIRECT, _NULL = Form.DIRECT, Form.ADDRESS, Form.INDIRECT, Form.NULL
_FLAG = File.FLAG
_COMPUTATIONS = opcodes.MOVES | opcodes.LOGIC | opcodes.ARITHMETIC | opcodes.VECTOR
_COMPUTATIONS -= opcodes.DPAS | {"smov"}
_ORDINARY = _COMPUTATIONS | opcodes.SENDS | opcodes.FLOW
_ORDINARY -= {opcodes.STACK_CALL, opcodes.STACK_RETURN}
_SHAPE = attrgetter("mnemonic", "lanes", "first_lane", "no_mask", "message", "options")


class MismatchError(Exception):
    """The allocated code is not the original plus what allocation may add."""


class BitAccess(Struct):
    """Bits of an original variable, and where the allocated instruction has its bit 0."""

    variable: Variable
    mask: int
    base: int | None
    lanes: Lanes | None = None
    """The lane layout of a masked write, relative to the variable."""
    is_partial: bool = False


class Store(Struct):
    """Bits of the address space that are written."""

    start: int
    touched: int
    lanes: Lanes | None
    """The lane layout of a masked write, in the address space."""
    distance: int = 0
    """For a move, the offset in bits from the destination to the source."""


class Step(Struct):
    original: Instruction | None
    """The instruction itself, the one that it repeats, or the one whose predicate a move has."""
    instruction: Instruction
    writes: list[BitAccess]
    reads: list[tuple[Claim, int]]
    """The claims that it makes, each with the bits of the variable."""
    stores: list[Store]
    kills: Sequence[Variable] = ()
    """The variables that are undefined before this step."""
    spends: Sequence[Variable] = ()
    """The variables that are undefined after it."""
    serves: Claim | None = None
    """A claim that it cannot harm in any lane: that its result lies where it is stored."""


class Original(Step):
    """An instruction of the input, whether it is still there or not."""


class Move(Step):
    """An inserted move, spill or fill. Its `reads` are the predicate."""


class Repeat(Step):
    """A recomputation. Its accesses pair the repeated instruction's variables with its places."""


class StepMatcher:
    def __init__(
        self, source: InputProgram, after: Program, places: Mapping[Variable, int]
    ) -> None:
        self._source, self._after = source, after
        self._simd = after.machine.simd
        self._bases = bases(places)
        self._claims = {variable: Claim(variable, first) for variable, first in self._bases.items()}
        """That a variable lies in its own place. Most reads make this claim, and so share it."""
        self._arrays: dict[tuple[Variable, Variable | None], int] = {}
        """Where the addresses of each variable point, in each family of address variables."""
        for instruction in after.instructions() if source.addressed else ():
            self._note_addresses(instruction)

    def steps(self, at: int) -> list[Step]:
        """Return a block's steps. A removed instruction is placed as early as possible."""
        before, after = self._source.program.blocks[at], self._after.blocks[at]
        if before.instructions == after.instructions:
            return [
                self._unchanged(each) or self._original(each, each)
                for each in after.instructions
                if each.opcode != opcodes.LABEL
            ]
        known = self._source.instructions
        kept = {each.id for each in after.instructions}
        waiting = list(reversed(before.instructions))
        steps: list[Step] = []

        def add_dropped() -> None:
            while waiting and waiting[-1].id not in kept:
                steps.append(self._original(waiting.pop(), None))

        add_dropped()
        for instruction in after.instructions:
            if instruction.id in known:
                if not waiting or waiting[-1].id != instruction.id:
                    raise MismatchError(f"{name(instruction)} has been moved or repeated")
                old = waiting.pop()
                unchanged = self._unchanged(old) if old is instruction else None
                steps.append(unchanged or self._original(old, instruction))
                if waiting and waiting[-1].id not in kept:
                    add_dropped()
            elif instruction.opcode not in MARKERS:
                steps.append(self._inserted(instruction))
        return steps

    def _note_addresses(self, instruction: Instruction) -> None:
        known = self._source.instructions
        original = known.get(instruction.id if instruction.copy_of is None else instruction.copy_of)
        for old, new in zip(original.srcs if original else (), instruction.srcs, strict=False):
            if old.form is new.form is Form.ADDRESS and old.var and new.var:
                first = locate(self._bases, new)[0] - old.start * 8
                family = self._source.family(original.dst if original else None)
                if self._arrays.setdefault((old.var, family), first) != first:
                    raise MismatchError(
                        f"{name(instruction)} takes the address of {old.var.label} in another "
                        "place than an earlier instruction does"
                    )

    def _original(self, old: Instruction, new: Instruction | None) -> Step:
        step = Original(old, new or old, [], [], [], self._source.born.get(old.id, ()))
        if old.opcode == opcodes.KILL and old.dst and old.dst.var:
            step.kills = [old.dst.var]
        elif old.opcode in MARKERS:
            pass
        elif new is not None:
            self._pair(step, old, new)
            if used := self._source.passed_on(old):
                step.reads = [(claim, mask & used or mask) for claim, mask in step.reads]
        else:
            for operand in (old.dst, old.condition):
                if operand and operand.direct:
                    start, touched = extent(operand)
                    lanes = lanes_of(old, operand, self._simd)
                    step.writes.append(BitAccess(operand.direct, touched << start, None, lanes))
            if not step.writes or has_other_effects(old):
                raise MismatchError(f"{name(old)} is missing")
        if old.opcode == opcodes.STACK_CALL:
            step.writes += self._in_place("%retval")
            step.stores += [Store(w.base, w.mask, None) for w in step.writes if w.base is not None]
            step.reads += _claims(self._in_place("%arg"))
            step.spends = self._source.passed("%arg")
        elif old.opcode == opcodes.STACK_RETURN:
            step.reads += _claims(self._in_place("%retval"))
        return step

    def _unchanged(self, instruction: Instruction) -> Step | None:
        """Do what `_pair` does for the usual instruction: unchanged, direct and setting no flag."""
        opcode, dst, sources = instruction.opcode, instruction.dst, instruction.srcs
        if instruction.condition or opcode not in _ORDINARY:
            return None
        reads = []
        for source in (instruction.predicate, *sources) if instruction.predicate else sources:
            if (variable := source.var) is not None:
                if source.form is not _DIRECT:
                    return None
                reads.append((self._claims[variable], bits_of(source)))
        born = self._source.born.get(instruction.id, ())
        if dst is None or dst.form is _NULL:
            return Original(instruction, instruction, [], reads, [], born)
        variable = dst.var
        if opcode not in _COMPUTATIONS or dst.form is not _DIRECT:
            return None
        if variable is None or variable.file is _FLAG:
            return None
        claim = self._claims[variable]
        mask, lanes, stores = _plain_write(
            claim.base, dst.start, dst.touched, dst.region, dst.type,
            None if instruction.no_mask else instruction.first_lane, self._simd,
        )  # fmt: skip
        is_partial = instruction.predicate is not None and instruction.writes_some_lanes
        write = BitAccess(variable, mask, claim.base, lanes, is_partial)
        return Original(instruction, instruction, [write], reads, stores, born, (), claim)

    def _in_place(self, label: str) -> list[BitAccess]:
        return [BitAccess(v, whole(v), base(self._after, v)) for v in self._source.passed(label)]

    def _pair(self, step: Step, old: Instruction, new: Instruction) -> None:
        if old is not new and not _is_alike(old, new):
            raise MismatchError(f"{name(new)} differs from the original in more than its registers")
        is_partial = old.writes_some_lanes and old.opcode not in opcodes.FLOW
        for was, now in zip(old.operands(), new.operands(), strict=True):
            writes = was is old.dst or was is old.condition
            if now is was and not writes and was.form is _DIRECT and was.var is not None:
                step.reads.append((self._claims[was.var], bits_of(was)))
            elif writes and was.form in _REGISTERS:
                # A dpas runs only with all lanes on, so no lane keeps an older result.
                lanes = lanes_of(old, was, self._simd)
                kept = None if old.opcode in opcodes.DPAS else lanes
                step.writes += self._accesses(old, was, now, kept, is_partial)
                if now is not was:
                    lanes = lanes_of(new, now, self._simd)
                store = self._store(new, now, lanes)
                step.stores += self._by_channel(new, store) if new.is_send else [store]
            elif was.var is not None and was.form is not _ADDRESS:
                step.reads += _claims(self._accesses(old, was, now))
                if was.form is _INDIRECT:
                    self._add_pointees(step, was, writes, lanes_of(old, was, self._simd))

    def _add_pointees(
        self, step: Step, pointer: Operand, writes: bool, lanes: Lanes | None
    ) -> None:
        for array in self._source.pointees(pointer):
            first = self._arrays.get((array, self._source.family(pointer)))
            access = BitAccess(array, whole(array), first, lanes, is_partial=True)
            if writes:
                step.writes.append(access)
                step.stores += [] if first is None else [Store(first, access.mask, lanes)]
            else:
                step.reads += _claims([access])

    def _accesses(
        self,
        instruction: Instruction,
        was: Operand,
        now: Operand,
        lanes: Lanes | None = None,
        is_partial: bool = False,
    ) -> list[BitAccess]:
        if was.var is None:
            return []
        start, touched = extent(was)
        if now is was:
            return [BitAccess(was.var, touched << start, self._bases[was.var], lanes, is_partial)]
        first = locate(self._bases, now)[0] - start
        if was.region == now.region or instruction.is_send or was.form is _INDIRECT:
            return [BitAccess(was.var, touched << start, first, lanes, is_partial)]
        groups = pair_lanes(was.region, now.region, was.type_size, instruction.lanes)
        return [
            BitAccess(was.var, (mask & touched) << start, first + distance, lanes, is_partial)
            for mask, distance in groups
            if mask & touched
        ]

    def _store(self, instruction: Instruction, dst: Operand, lanes: Lanes | None) -> Store:
        start, touched = locate(self._bases, dst)
        offset = extent(dst)[0] if dst.var is None else start - self._bases[dst.var]
        if instruction.is_send and dst.var is not None:
            touched &= whole(dst.var) >> offset
        return Store(start, touched, lanes and lanes.shifted(start - offset))

    def _by_channel(self, send: Instruction, store: Store) -> list[Store]:
        if store.lanes is None:
            return [store]
        return [
            Store(store.start, store.touched & bits, lanes.shifted(store.start))
            for bits, lanes in returned_lanes(send, self._after.machine)
            if store.touched & bits
        ]

    def _inserted(self, new: Instruction) -> Step:
        known = self._source.instructions
        dst = new.dst
        if new.copy_of in known:
            old = known[new.copy_of]
            if has_other_effects(old):
                raise MismatchError(f"{name(new)} repeats what depends on more than its operands")
            repeat = Repeat(old, new, [], [], [])
            self._pair(repeat, old, new)
            return repeat
        # Flags are saved and restored around a stack call, which is taken to leave them alone.
        if dst and _is_flag_register(dst):
            return Step(None, new, [], [], [])
        saves_flags = any(map(_is_flag_register, new.srcs))
        if dst and dst.direct and (saves_flags or dst.direct.kind is Kind.SCRATCH_SETUP):
            return Step(None, new, [], [], [self._store(new, dst, lanes_of(new, dst, self._simd))])
        move = Move(None, new, [], [], self._moved_bits(new))
        if new.predicate is not None:
            old = move.original = known.get(new.anchor, new)
            if old is new or not old.predicate or _condition(old) != _condition(new):
                raise MismatchError(f"{name(new)} has a predicate of its own")
            move.reads += _claims(self._accesses(old, old.predicate, new.predicate))
        return move

    def _moved_bits(self, move: Instruction) -> list[Store]:
        dst, src = move.dst, move.srcs[-1] if move.srcs else None
        is_scratch = move.opcode in (opcodes.SPILL, opcodes.FILL)
        if not (is_scratch or move.is_plain_move) or not (
            dst and src and dst.form in _STORED and src.form in _STORED
        ):
            raise MismatchError(f"{name(move)} is no move, spill, fill or recomputation")
        store = self._store(move, dst, lanes_of(move, dst, self._simd))
        start, touched, lanes = store.start, store.touched, store.lanes
        origin, available = locate(self._bases, src)
        if is_scratch:
            touched = span(touched.bit_length())
            lanes = lanes and lanes_at(start, 32, move.first_lane, self._simd)
            groups = [(touched & span(available.bit_length()), 0)]
        else:
            groups = [*pair_lanes(dst.region, src.region, dst.type_size, max(move.lanes, 1))]
        return [Store(start, mask, lanes, origin + more - start) for mask, more in groups]


@lru_cache(maxsize=1 << 14)
def _plain_write(
    first: int, start: int, touched: int, region: str, type_: str, first_lane: int | None, simd: int
) -> tuple[int, Lanes | None, list[Store]]:
    """Return the bits of a variable at `first` that are written, their lanes, and the store.

    `first_lane` is None under NoMask. Few such writes differ, since variables share their places.
    """
    bits, mask, lanes = masked_write(start, touched, region, type_, first_lane, simd)
    return mask, lanes, [Store(first + start * 8, bits, lanes and lanes.shifted(first))]


def _claims(reads: list[BitAccess]) -> list[tuple[Claim, int]]:
    return [(Claim(each.variable, each.base), each.mask) for each in reads]


def _is_flag_register(operand: Operand) -> bool:
    return operand.form is Form.ARCHITECTURE and operand.text.startswith("f")


def _condition(instruction: Instruction) -> tuple[object, ...]:
    assert instruction.predicate is not None
    flag = instruction.predicate
    return instruction.lanes, instruction.first_lane, flag.modifier, flag.region, flag.form


def _is_alike(old: Instruction, new: Instruction) -> bool:
    """Compare the parts of an instruction that allocation must not change."""
    before, after = old.operands(), new.operands()
    if _SHAPE(old) != _SHAPE(new) or (len(old.srcs), len(before)) != (len(new.srcs), len(after)):
        return False
    for was, now in zip(before, after, strict=True):
        if was is not now and _operand_shape(was) != _operand_shape(now):
            return False
    return (old.predicate and old.predicate.region) == (new.predicate and new.predicate.region)


def _operand_shape(operand: Operand) -> tuple[object, ...]:
    text = "" if operand.var else operand.text
    return operand.form, operand.type, operand.modifier, operand.displacement, text
