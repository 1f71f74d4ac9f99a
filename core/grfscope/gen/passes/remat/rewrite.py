"""Walk the program, ask the rules about each source, and put in the copies."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Sequence

from msgspec import Struct

from grfscope.gen.ir import Form, Instruction, Kind, Operand, Program, Variable
from grfscope.gen.opcodes import SPLIT
from grfscope.gen.passes.colour.colouring import Conflicts
from grfscope.gen.passes.context import Context
from grfscope.gen.passes.remat import sampler
from grfscope.gen.passes.remat.def_use import DefUse, Site
from grfscope.gen.passes.remat.rule import Candidate, Input, Refusal, Use
from grfscope.gen.passes.remat.rules import definition_rules, last_rules, use_rules
from grfscope.gen.passes.remat.source_rules import extension_rules, source_rules, value_rules
from grfscope.support.numbers import count
from grfscope.views.decisions import Decision, Verdict

RULE_GROUPS = (
    use_rules, definition_rules, source_rules, sampler.sampler_rules, value_rules, extension_rules,
    last_rules,
)  # fmt: skip
_REFUSED = Verdict.REFUSED  # Looking an enum's member up is slow.


class Rematerialized(Struct, frozen=True):
    program: Program
    added: int
    removed: int


def applies(context: Context) -> bool:
    """Return whether remat runs for this kernel, and record why not."""
    machine = context.machine
    if context.switched_off("remat", "-noremat"):
        return False
    is_forced = context.options.remat.any_width or machine.has("-forceremat") or machine.is_cm
    if is_forced or machine.simd < machine.grf_bytes:
        return True
    context.decide(
        "remat", "simd-width", Verdict.SKIPPED,
        f"Remat does not run for SIMD{machine.simd} on {machine.grf_bytes}-byte registers.",
        option="remat.any_width", flip=1, simd=machine.simd, limit=machine.grf_bytes,
    )  # fmt: skip
    return False


def rematerialize(
    conflicts: Conflicts, spilled: Collection[Variable], context: Context
) -> Rematerialized:
    """`spilled` is the choice of the colouring that failed."""
    rewriter = _Rewriter(DefUse(conflicts, spilled, context))
    before = conflicts.liveness.program
    for _ in rewriter.examine():
        pass
    program = before.with_code(rewriter.code(), rewriter.temporaries)
    old, new = (
        {each.id for at in rewriter.changed_blocks for each in side.blocks[at].instructions}
        for side in (before, program)
    )
    return Rematerialized(program, len(new - old), len(old - new))


def examine_uses(def_use: DefUse) -> Iterator[int]:
    """Make remat's decisions and no code. Yield the position up to which they are made."""
    return _Rewriter(def_use).examine()


def _judge(each: Candidate, waived: Collection[str]) -> Refusal | None:
    def_use, definition = each.def_use, each.definition
    if refusal := definition_rules.refusal(each, waived):
        return refusal
    inputs = []
    for operand in definition.instruction.srcs:
        if operand.var is not None and operand.form is not Form.ADDRESS:
            inputs.append(Input(each, operand, operand.var))
            if refusal := source_rules.refusal(inputs[-1], waived):
                return refusal
            if sampler.is_repeatable_sampler(definition.instruction, def_use):
                return sampler.sampler_rules.refusal(each, waived)
            if refusal := value_rules.refusal(inputs[-1], waived):
                return refusal
    for source in inputs:
        if refusal := extension_rules.refusal(source, waived):
            return refusal
    # The compiler counts the copy here, even if it is then refused or shared.
    def_use.copies_in_loops += not each.in_same_loops and definition.instruction.lanes > 1
    return last_rules.refusal(each, waived)


class _Rewriter:
    def __init__(self, def_use: DefUse) -> None:
        self._def_use, self._context = def_use, def_use.context
        self._threshold = def_use.context.machine.scaled(def_use.options.pressure)
        self.temporaries: list[Variable] = []
        self.changed_blocks: set[int] = set()
        self._inserted: dict[Site, list[Instruction]] = {}
        self._copies: dict[Site, tuple[Variable, int]] = {}
        """For each definition: its first copy in this block, and where it was last wanted."""
        self._resampled_blocks: set[int] = set()
        self._refused: set[tuple[Variable, str]] = set()
        self._hopeless: set[Hashable] = set()
        """The reads that a use rule has refused, and would refuse in the same words again."""

    def examine(self) -> Iterator[int]:
        block, direct = 0, Form.DIRECT
        for site in self._def_use.worth_examining(self._threshold):
            if site.block != block:
                block, self._copies = site.block, {}
            instruction = site.instruction
            sources = instruction.srcs
            for n, source in enumerate(instruction.srcs):
                if source.form is direct and (accepted := self._ask_rules(site, source)):
                    sources = (*sources[:n], self._recompute(accepted, source), *sources[n + 1 :])
            if sources is not instruction.srcs:
                site.instruction = instruction.with_operands(instruction.dst, sources)
                self.changed_blocks.add(block)
            yield site.position

    def code(self) -> list[Sequence[Instruction]]:
        return [
            self._assemble(at) if at in self.changed_blocks else block.instructions
            for at, block in enumerate(self._def_use.liveness.program.blocks)
        ]

    def _assemble(self, block: int) -> list[Instruction]:
        def_use, resampled = self._def_use, block in self._resampled_blocks
        code: list[Instruction] = []
        for site in def_use.sites[def_use.starts[block] : def_use.starts[block + 1]]:
            code += self._inserted.get(site, ())
            if not site.is_removed:
                if resampled and (write := def_use.header_writes.get(site.instruction.id)):
                    code.append(self._context.builder.repeat(write, site.instruction, write.dst))
                code.append(site.instruction)
        return sampler.prune_header_writes(code) if resampled else code

    def _ask_rules(self, site: Site, source: Operand) -> Candidate | None:
        """Return the candidate if it is to be recomputed, and otherwise record the refusal."""
        def_use, variable = self._def_use, source.var
        read = variable, source.text, source.start, source.touched, site.instruction.opcode == SPLIT
        if variable is None or read in self._hopeless:
            return None
        usage, waived = def_use.usage[variable], def_use.waived.get(variable, ())
        definition = usage.only_definition(source)
        if refusal := use_rules.refusal(Use(def_use, site, source, variable, definition), waived):
            self._hopeless.add(read)
        else:
            assert definition is not None
            distance = site.position - definition.position
            each = Candidate(def_use, site, variable, usage, definition, distance)
            if not (refusal := _judge(each, waived)):
                return each
        self._refuse(site, variable, refusal)
        return None

    def _recompute(self, each: Candidate, source: Operand) -> Operand:
        """Return the source as it reads a copy, which is new unless a recent one serves."""
        site, definition, limit = each.site, each.definition, self._def_use.options.reuse_distance
        first_copy, last_wanted = self._copies.get(definition, (None, 0))
        gap = site.position - last_wanted
        if first_copy is not None and gap <= limit:
            copy = first_copy
            self._context.decide(
                "remat", "reuse", Verdict.REUSED,
                f"Shares an earlier copy: the use before is {count(gap, 'instruction')} back; "
                f"remat.reuse_distance is {limit}.",
                each.variable, site.instruction, site.block, "remat.reuse_distance", distance=gap,
                limit=limit,
            )  # fmt: skip
        else:
            copy = self._copy(each)
        self._copies[definition] = first_copy or copy, site.position
        self._release(each)
        return source.moved(copy, source.start - self._first_byte(definition.instruction))

    def _first_byte(self, definition: Instruction) -> int:
        """Return where in the original variable a copy begins."""
        assert definition.dst is not None
        return definition.dst.start - definition.dst.start % self._context.machine.grf_bytes

    def _temporary(self, parent: Variable, size: int, type_: str) -> Variable:
        made = self._context.builder.variable(Kind.REMAT, parent, size, type_, parent.align)
        self._context.demands.inherit(made, parent)
        self.temporaries.append(made)
        return made

    def _copy(self, each: Candidate) -> Variable:
        original, user = each.definition.instruction, each.site.instruction
        dst, builder = original.dst, self._context.builder
        assert dst is not None
        each.definition.was_copied = True
        for source in original.srcs:
            if source.direct in self._def_use.usage:
                self._def_use.usage[source.direct].copies_fed += 1
        first = self._first_byte(original)
        if original.is_send:
            copy = self._temporary(each.variable, each.variable.size - first, each.variable.type)
        else:
            copy = self._temporary(each.variable, dst.end - first, dst.type or each.variable.type)
        repeated = builder.repeat(original, user, dst.moved(copy, dst.start - first))
        inserted = self._inserted.setdefault(each.site, [])
        if original.is_send:
            inserted += self._rebuild_header(repeated, each)
        inserted.append(repeated)
        self._context.decide(
            "remat", "sampler" if original.is_send else "recompute", Verdict.REMATERIALIZED,
            self._reasons(each), each.variable, repeated, each.site.block, distance=each.distance,
            uses=each.usage.uses, pressure=each.pressure,
        )  # fmt: skip
        return copy

    def _rebuild_header(self, repeated: Instruction, each: Candidate) -> list[Instruction]:
        builder, user = self._context.builder, each.site.instruction
        header = repeated.srcs[0]
        assert header.var is not None
        if sampler.shares_header(repeated):
            self._resampled_blocks.add(each.site.block)
            write = self._def_use.header_writes[each.definition.instruction.id]
            return [builder.repeat(write, user, write.dst)]
        if header.var.precoloured is not None or header.var.kind is Kind.THREAD_HEADER:
            return []
        fresh = self._temporary(header.var, header.var.size, header.var.type)
        repeated.srcs = (header.moved(fresh, header.start), *repeated.srcs[1:])
        writes = (site.instruction for site in self._def_use.usage[header.var].defs)
        return [builder.repeat(w, user, w.dst and w.dst.moved(fresh, w.dst.start)) for w in writes]

    def _reasons(self, each: Candidate) -> str:
        options, original = self._def_use.options, each.definition.instruction
        if each.variable in self._def_use.waived:
            return "Recomputed, with heuristics waived as you asked."
        if each.is_spilled:
            why = "it was chosen to spill"
        elif each.variable in self._def_use.crowded:
            why = "it interferes with a value that was chosen to spill"
        elif each.pressure >= self._threshold:
            why = f"the pressure here is {each.pressure} (examined from {self._threshold})"
        else:
            why = "another source here is, or interferes with, a value that was chosen to spill"
        dead = [
            op.direct.label
            for op in original.srcs
            if op.direct and not self._def_use.is_live(op.direct, each.site)
        ]
        sources = f"keeps {' and '.join(dead)} live longer" if dead else "needs nothing kept longer"
        return (
            f"Recomputed {'in a loop ' * each.enters_loop}because {why}. Its one definition, "
            f"{original.mnemonic}, is {count(each.distance, 'instruction')} earlier (at least "
            f"{options.min_distance}), it has {count(each.usage.uses, 'use')} left (at most "
            f"{options.max_uses}), and the copy {sources}."
        )

    def _release(self, each: Candidate) -> None:
        usage, machine = each.usage, self._context.machine
        usage.uses -= 1
        if usage.uses or each.variable.is_output:
            return
        size = each.variable.size
        freed = f"{size} B" if size < machine.grf_bytes else count(machine.rows(size), "register")
        removes_all = machine.rules.remat_removes_uncopied_definitions
        for site in usage.defs:
            if site.was_copied or (removes_all and not site.instruction.has_effects):
                site.is_removed = True
                self.changed_blocks.add(site.block)
                self._context.decide(
                    "remat", "unused", Verdict.REMOVED,
                    f"No use is left, so this definition goes, and with it a range of {freed}.",
                    each.variable, site.instruction, site.block, bytes=size,
                )  # fmt: skip
        usage.forget_definitions()

    def _refuse(self, site: Site, variable: Variable, refusal: Refusal) -> None:
        """Record each reason once per value."""
        objection, at = refusal.objection, site.instruction
        if (reason := (variable, objection.text)) not in self._refused:
            self._refused.add(reason)
            self._context.decisions.append(
                Decision(
                    "remat", refusal.rule, _REFUSED, objection.text, variable.origin.id, at.id,
                    at.anchor, objection.numbers, objection.option, objection.flip,
                    self._context.flow.nesting.depth[site.block],
                )
            )  # fmt: skip
