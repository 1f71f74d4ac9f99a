"""The model's run: the vector passes, and then the Gen passes on the lowered code."""

from __future__ import annotations

import itertools
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from grfscope.options.settings import passes_of
from grfscope.support.collector import collector_paused
from grfscope.support.errors import GrfscopeError
from grfscope.support.numbers import count
from grfscope.target.types import File
from grfscope.vector.compilation import Compilation
from grfscope.vector.editor import Context
from grfscope.vector.ir import Instruction, Local
from grfscope.vector.llvm.printer import print_module, render
from grfscope.vector.pipeline import INPUT, LEGALIZE, REGISTERS, SIMPLIFY
from grfscope.vector.present.dump_stage import FIRST_ID, dump_view
from grfscope.vector.present.stage import FILES, ViewBuilder, linked, remark
from grfscope.vector.present.why import VectorExplainer
from grfscope.vector.registers.allocation import Register
from grfscope.vector.registers.code import Category, Code
from grfscope.vector.registers.dump import print_dump
from grfscope.vector.registers.extra import ACC_SPLIT, EXTRA
from grfscope.vector.registers.liveness import VectorLiveness
from grfscope.vector.registers.numbering import Numbering
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.locations import Location
from grfscope.views.runs import Explanation, Stage
from grfscope.views.stage import Fate, Origin, StageView, Value

LOWER, REGALLOC = "lower", "regalloc"

_FATES = (Fate.SPILLED, Fate.REMATERIALIZED, Fate.REGISTER)
_DID = {SIMPLIFY: "simplified", LEGALIZE: "split", EXTRA: "shared", ACC_SPLIT: "moved"}
_VIEW_IDS = 3 << 24


class VectorRun:
    """Implements `runs.Run`."""

    origin = Origin.MODEL

    def __init__(self, compilation: Compilation, warnings: Sequence[str]) -> None:
        outcome = compilation.outcome
        self.outcome = replace(
            outcome, notes=(*(f"Warning: {w}" for w in warnings), *outcome.notes)
        )
        self._done, self._gen = compilation, compilation.gen
        self._groups = compilation.compiled.stages
        self._allocation = compilation.compiled.allocation
        self.stages = [Stage(name, None if name == INPUT else name) for name in self._groups]
        self.main_stage = self.final_stage = self.stages[-1].name
        self.stages += [Stage(REGALLOC, None)] * bool(self._allocation)
        if gen := self._gen:
            self.stages += [Stage(LOWER, None), *gen.stages[1:]]
            self.final_stage = gen.final_stage if len(gen.stages) > 1 else LOWER
        self._views: dict[str, StageView] = {}
        self._view_ids = itertools.count(_VIEW_IDS)

    @cached_property
    def decisions(self) -> Sequence[Decision]:
        depths = self._done.loop_depths
        own = (
            replace(d, loop_depth=depths[d.anchor]) if d.anchor in depths else d
            for d in self._done.context.decisions
        )
        return [*own, *(self._gen.decisions if self._gen else ())]

    @property
    def costliest_spill(self) -> int | None:
        return self._gen.costliest_spill if self._gen else None

    @cached_property
    def effects(self) -> Mapping[str, str]:
        effects = dict(self._gen.effects) if self._gen else {}
        changes = {
            (each.pass_name, each.anchor)
            for each in self._done.context.decisions
            if each.verdict not in (Verdict.REFUSED, Verdict.SKIPPED)
        }
        counts = Counter(name for name, _ in changes)
        effects |= {name: f"{counts[name]:,} {word}" for name, word in _DID.items() if counts[name]}
        if dump := self._done.dump:
            effects[REGISTERS] = f"{dump.peak_bytes:,} B"
        return effects

    @cached_property
    def _locals(self) -> dict[int, tuple[Local, Instruction | None]]:
        found: dict[int, tuple[Local, Instruction | None]] = {}
        for group in self._groups.values():
            for function in group.functions:
                found |= {each.id: (each, None) for each in function.arguments}
                for each in function.instructions():
                    if each.result is not None:
                        found.setdefault(each.result.id, (each.result, each))
        if allocation := self._allocation:
            for value in allocation.liveness.spans:
                found.setdefault(value.id, (value, allocation.code.definitions.get(value)))
        return found

    @cached_property
    def _registers_of(self) -> dict[Local, list[Register]]:
        """The registers of each value. An input value also has those of its parts."""
        registers: dict[Local, dict[Register, None]] = defaultdict(dict)
        for register in self._allocation.registers if self._allocation else ():
            for value in register.range.values:
                registers[value][register] = None
                if register.category in (Category.GENERAL, Category.PREDICATE):
                    registers[value.origin][register] = None
        return {value: sorted(each, key=self._rank) for value, each in registers.items()}

    def _rank(self, register: Register) -> tuple[int, int]:
        lowered = self._gen.values.get(register.leader.id) if self._gen else None
        return _FATES.index(lowered.fate if lowered else Fate.REGISTER), -register.type.size

    @cached_property
    def values(self) -> dict[int, Value]:
        values = dict(self._gen.values) if self._gen else {}
        for local, definition in self._locals.values():
            own = self._allocation.register_of.get(local) if self._allocation else None
            unassigned = File.FLAG if local.type.is_predicate else File.GRF
            line = self._done.origins.line_of(definition) if definition else None
            value = self._plain_value(local, FILES[own.category] if own else unassigned, line)
            if registers := self._registers_of.get(local):
                value = replace(value, fate=_FATES[self._rank(registers[0])[0]])
            if own and own.leader is local:
                value = replace(value, aliases=(own.name, own.name.upper()))
            elif registers:
                value = replace(value, parent=registers[0].leader.id)
            values[local.id] = value
        return values

    def _plain_value(self, local: Local, file: File, line: Location | None) -> Value:
        size = max(local.type.size, 2 if file is File.FLAG else 1)
        registers = size / self._done.machine.unit(file)
        return Value(local.id, local.name, file, size, registers, Fate.REGISTER, line)

    def _value_of(self, local: Local, file: File, line: Location | None) -> Value:
        if local.id not in self.values:
            self.values[local.id] = self._plain_value(local, file, line)
        return self.values[local.id]

    def _liveness(self, stage: str) -> VectorLiveness:
        if stage == REGISTERS and self._allocation:
            return self._allocation.liveness
        own = self._done.context
        context = Context(own.module, own.target, own.options)
        context.ids = self._view_ids
        code = Code(self._groups[stage], context, self._done.metadata)
        return VectorLiveness(code, Numbering(code.group, len(code.inputs)))

    def _resolved(self, stage: str) -> str:
        """Return the stage that holds the code after a pass, which may have been off."""
        order = [INPUT, *(spec.name for spec in passes_of("vector"))]
        own = order[: order.index(ACC_SPLIT) + 1]
        if stage in own:
            return [name for name in own[: own.index(stage) + 1] if name in self._groups][-1]
        known = dict.fromkeys([*own, REGALLOC, LOWER, *order, *(each.name for each in self.stages)])
        if stage not in known:
            raise GrfscopeError(f"there is no stage {stage!r}; the stages are {', '.join(known)}")
        if self._gen is None and (stage != REGALLOC or self._allocation is None):
            raise GrfscopeError(f"the model did not reach {stage}: {self.outcome.failure}")
        return stage

    @collector_paused()
    def view(self, stage: str) -> StageView:
        stage = self._resolved(stage)
        if stage not in self._views:
            served = self._done.lowering.served if self._done.lowering else {}
            if stage in self._groups:
                allocation = self._allocation if stage == REGISTERS else None
                builder = ViewBuilder(
                    self._liveness(stage), allocation, self._done.origins, self._value_of
                )
                view = builder.build(stage, self._done.machine)
                counterparts = {
                    k: each.id if allocation else each.anchor for k, each in served.items()
                }
            elif stage == REGALLOC:
                view, counterparts = self._dump_view(served)
            else:
                assert self._gen is not None
                view = replace(self._gen.view(INPUT if stage == LOWER else stage), name=stage)
                self.values = {**self._gen.values, **self.values}
                counterparts = {each.anchor: k for k, each in served.items()}
                counterparts |= {each.id: k for k, each in served.items()}
            self._views[stage] = linked(view, counterparts)
        return self._views[stage]

    def _dump_view(self, served: Mapping[int, Instruction]) -> tuple[StageView, dict[int, int]]:
        """Return the stage of the dump, and the line that stands for each instruction."""
        done, allocation = self._done, self._allocation
        assert allocation and done.dump
        values = {each.name: self.values[each.leader.id] for each in allocation.registers}
        numbers = allocation.liveness.numbering.of
        view = dump_view(
            REGALLOC, self.origin, done.dump, values, done.machine, done.origins.source.files,
            {number: each.anchor for each, number in numbers.items()},
        )  # fmt: skip
        ids = [line.id for line in view.lines]
        lines = {each: ids[bisect_right(ids, FIRST_ID + n) - 1] for each, n in numbers.items()}
        counterparts = {k: lines[each] for k, each in served.items() if each in lines}
        for each, line in lines.items():
            counterparts |= {each.anchor: line, each.id: line}
        return view, counterparts

    def explain(self, value: int, stage: str | None = None) -> Explanation:
        stage = self._resolved(stage or self.main_stage)
        view, gen, shown = self.view(stage), self._gen, self.values[value]
        explainer = VectorExplainer({each.name: each.id for each in self.values.values()}, view)
        local, definition = self._locals.get(value, (None, None))
        registers = self._registers_of.get(local, []) if local else []
        lowered = registers[0].leader.id if registers else value
        below = None
        if gen and lowered in gen.values:
            is_above = stage in self._groups or stage == REGALLOC
            below = gen.explain(lowered, None if is_above else INPUT if stage == LOWER else stage)
        sections = [explainer.renumbered(each) for each in below.sections] if below else []
        decisions = list(below.decisions) if below else []
        if local is None:
            plain = Explanation(shown, self.origin, f"{shown.size:,} B", "", (), ())
            return replace(below or plain, sections=tuple(sections))
        own = self._own_decisions(local)
        if self._allocation:
            sections.insert(
                min(1, len(sections)) * (shown.fate is not Fate.REGISTER),
                explainer.registers(local, registers, self._allocation, self._done.lowering),
            )
        place = f" · {shown.location.with_calls}" if shown.location else ""
        unit = "register" if shown.file is File.GRF else f"{shown.file} word"
        size = f"{shown.size:,} B, {count(round(shown.registers, 2), unit)}"
        text = view.sources.text(shown.location) or (render(definition)[0] if definition else "")
        return Explanation(
            shown,
            self.origin,
            f"{local.type}, {size}{place}",
            text,
            (*sections, *explainer.reasons(own)),
            (*own, *decisions),
        )

    def _own_decisions(self, local: Local) -> list[Decision]:
        """Return the decisions about a value. A register's leader has those of all its values."""
        register = self._allocation.register_of.get(local) if self._allocation else None
        members = register.range.values if register and register.leader is local else []
        concerning = self._done.context.concerning
        found = {id(each): each for each in concerning.get(local.origin.id, ())}
        for origin in dict.fromkeys(each.origin.id for each in members):
            shared = (d for d in concerning.get(origin, ()) if d.verdict is Verdict.SHARED)
            found |= {id(each): each for each in shared if not each.rule.startswith("constant-")}
        return list(found.values())

    def text(self, stage: str) -> str:
        stage, done = self._resolved(stage), self._done
        if stage not in self._groups and stage != REGALLOC:
            assert self._gen is not None
            return self._gen.text(INPUT if stage == LOWER else stage)
        allocation = self._allocation
        if stage not in (REGISTERS, REGALLOC) or allocation is None or done.dump is None:
            return print_module(done.context.module, done.functions_after(stage))
        dump = print_dump(done.dump, allocation)
        if stage == REGALLOC:
            return dump

        def comment(each: Instruction) -> str:
            is_baled = each in allocation.code.baling_of
            return remark(each, allocation.liveness, allocation) if is_baled else ""

        code = print_module(done.context.module, done.functions_after(stage), comment)
        return (
            code + "\n" + "".join(f"; {line}".rstrip() + "\n" for line in dump.rstrip().split("\n"))
        )
