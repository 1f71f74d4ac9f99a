"""Record as decisions what the compiler did between two stages. Dumps give no reasons."""

from __future__ import annotations

from collections.abc import Iterator

from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.ir import Instruction, Kind, Variable
from grfscope.gen.present.run import COLOUR
from grfscope.gen.present.traffic import LOADS, SCRATCH, STORES, slot_of
from grfscope.gen.recorded.link import Linked
from grfscope.gen.recorded.pairing import payload
from grfscope.gen.recorded.series import ADDRESS_SPILL, CLEANUP, FLAG_SPILL, GRF_SPILL, REMAT
from grfscope.target.types import File
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.stage import Origin, Role

_SPILLERS = {File.GRF: COLOUR, File.FLAG: FLAG_SPILL, File.ADDRESS: ADDRESS_SPILL}


class Events:
    def __init__(
        self, stage: Linked, flow: ControlFlow, step: str | None, round_: int | None
    ) -> None:
        """`round_` is None where earlier dumps are missing."""
        self._stage, self._step, self._round = stage, step, round_
        program = stage.program
        depths = zip(program.blocks, flow.nesting.depth, strict=True)
        looping = ((block.instructions, depth) for block, depth in depths if depth)
        self._depth = {each.anchor: depth for code, depth in looping for each in code}
        self._row = row = program.machine.grf_bytes
        self._by_row: dict[int, list[Variable]] = {}
        for variable in stage.spilled:
            if (slot := program.slots.get(variable)) is not None:
                for byte in range(slot, slot + variable.size, row):
                    self._by_row.setdefault(byte // row, []).append(variable)

    def __iter__(self) -> Iterator[Decision]:
        if self._step == REMAT:
            yield from self._remat()
            return
        yield from self._spilled()
        is_cleanup = self._step == CLEANUP or bool(self._stage.removed and not self._stage.spilled)
        for each in self._stage.added:
            if each.role in STORES | LOADS and not (is_cleanup and each.role in SCRATCH):
                yield self._transfer(each)
            elif each.role is Role.COPY and (variable := _target(each)) and _is_split(variable):
                name = "split-loops" if self._step == GRF_SPILL else self._step or GRF_SPILL
                text = "A split temporary holds it over a part of its range."
                yield self._decision(name, Verdict.SPLIT, text, variable, each)
        for each in self._stage.removed if self._step == CLEANUP else ():
            if each.role in SCRATCH:
                text = f"A {each.role} is dropped, or merged with its neighbours."
                yield self._decision(CLEANUP, Verdict.REMOVED, text, _moved(each), each)
        if self._step == ADDRESS_SPILL:
            yield from self._redirected()

    def _spilled(self) -> Iterator[Decision]:
        first_write: dict[Variable | None, Instruction] = {}
        for each in self._stage.program.instructions() if self._stage.spilled else ():
            for operand in (each.dst, each.condition):
                if operand and operand.var and operand.var.parent and each.is_real:
                    first_write.setdefault(operand.var.parent, each)
        for variable in self._stage.spilled:
            slot = self._stage.program.slots.get(variable)
            text = "Spilled" + (f" in round {self._round}" if self._round else "")
            text += "." if slot is None else f" to scratch {slot:,}–{slot + variable.size - 1:,}."
            numbers = (("round", self._round),) if self._round else ()
            yield self._decision(
                _SPILLERS[variable.file], Verdict.SPILLED, text, variable,
                first_write.get(variable), numbers,
            )  # fmt: skip

    def _transfer(self, each: Instruction) -> Decision:
        is_load, slot = each.role in LOADS, slot_of(each)
        if each.role not in SCRATCH:
            name = ADDRESS_SPILL if each.role is Role.ADDRESS_FILL else FLAG_SPILL
            text = "Reloaded from its slot." if is_load else "Stored to its slot."
        else:
            name, text = GRF_SPILL, "Filled from scratch" if is_load else "Spilled to scratch"
            text += f" {slot.start:,}–{slot.end - 1:,}." if slot else " memory."
        return self._decision(
            name, Verdict.FILL if is_load else Verdict.SPILL, text, self._owner(each), each
        )

    def _owner(self, transfer: Instruction) -> Variable | None:
        """The slot is a recorded fact, whereas a temporary's identity may be a guess."""
        slot, moved = slot_of(transfer), _moved(transfer)
        owners = self._by_row.get(slot.start // self._row, []) if slot else []
        return owners[0] if len(owners) == 1 else moved

    def _redirected(self) -> Iterator[Decision]:
        spilled = set(self._stage.spilled)
        for each in self._stage.program.instructions():
            slot = _target(each)
            if slot is not None and slot.kind is Kind.SLOT and slot.parent in spilled:
                text = "The definition writes straight to its slot."
                yield self._decision(ADDRESS_SPILL, Verdict.SPILL, text, slot, each)

    def _remat(self) -> Iterator[Decision]:
        copies = [each for each in self._stage.added if each.is_real]
        # The copies that only build a sampler's payload are part of that send's recomputation.
        payloads = {op.var for each in copies if each.is_send for op in each.srcs}
        for each in copies:
            copy = _target(each)
            if copy is not None and copy.parent is not None and copy not in payloads:
                text = "Recomputed for the instruction that follows."
                yield self._decision(REMAT, Verdict.REMATERIALIZED, text, copy, each)
        for each in self._stage.removed:
            if each.is_real:
                text = "The original definition is removed."
                yield self._decision(REMAT, Verdict.REMOVED, text, _target(each), each)

    def _decision(
        self,
        pass_name: str,
        verdict: Verdict,
        text: str,
        variable: Variable | None,
        at: Instruction | None,
        numbers: tuple[tuple[str, float], ...] = (),
    ) -> Decision:
        return Decision(
            pass_name, "recorded", verdict, text, variable.origin.id if variable else None,
            at.id if at else None, at.anchor if at else None, numbers,
            loop_depth=self._depth.get(at.anchor, 0) if at else 0, origin=Origin.RECORDED,
        )  # fmt: skip


def _target(instruction: Instruction) -> Variable | None:
    return instruction.dst.direct if instruction.dst else None


def _is_split(variable: Variable) -> bool:
    return variable.kind is Kind.SPLIT and variable.parent is not None


def _moved(instruction: Instruction) -> Variable | None:
    operand = payload(instruction) if instruction.role in SCRATCH else instruction.dst
    variable = operand.var if operand else None
    return variable if variable is not None and variable.parent is not None else None
