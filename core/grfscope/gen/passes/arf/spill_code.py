"""Keep flag and address variables in general registers, and reload them where they are needed."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.analyses.accesses import Accesses
from grfscope.gen.ir import Form, Instruction, Kind, Operand, Program, Variable, region_operand
from grfscope.gen.passes.context import Context
from grfscope.target.types import WORD, File
from grfscope.views.decisions import Verdict
from grfscope.views.stage import Role

PASS_NAMES = {File.ADDRESS: "address-spill", File.FLAG: "flag-spill"}
FILLS = {File.ADDRESS: Role.ADDRESS_FILL, File.FLAG: Role.FLAG_FILL}

_DESCRIPTOR_ALIGN = 4 * WORD
_MOST_ADDRESSES = 16  # In one move.


class SpillCode:
    """Inserts one round's flag or address spill code, and counts it as the compiler does."""

    def __init__(
        self, program: Program, file: File, spilled: Sequence[Variable], context: Context
    ) -> None:
        self._program = program
        self._file, self._context, self._builder = file, context, context.builder
        self._slots = {
            each: self._builder.variable(Kind.SLOT, each, each.size, each.type, each.align)
            for each in spilled
        }
        self._accesses = Accesses(program, self._slots, context.flow, context.table)
        self.temporaries: list[Variable] = []
        self._per_lane: set[Variable] = set()
        self.loads = self.stores = 0
        self._out: list[Instruction] = []
        self._block = 0

    def apply(self) -> Program:
        replaced: dict[Instruction, list[Instruction]] = {}
        for block, _, instruction in self._accesses.users:
            self._block = block
            self._out = replaced[instruction] = []
            if instruction.opcode not in (opcodes.KILL, opcodes.USE):
                self._rewrite(instruction)
        added = [*self._slots.values(), *self.temporaries]
        program = self._program.with_replacements(replaced, added)
        return replace(program, slots={**program.slots, **dict.fromkeys(self._slots)})

    def _rewrite(self, original: Instruction) -> None:
        loaded: dict[tuple[Variable, int], Variable] = {}
        sources = [self._source(original, source, loaded) for source in original.srcs]
        dst = original.dst and self._destination(original, original.dst, loaded)
        changed = original.with_operands(dst, sources)
        predicate, condition = original.predicate, original.condition
        if predicate is not None and predicate.var in self._slots:
            temporary = self._temporary(predicate.var, predicate.var.size)
            self._reload(original, temporary, 0, "predicate", "to serve as a predicate")
            changed.predicate = predicate.moved(temporary, predicate.start)
        if condition is None or condition.var not in self._slots:
            self._out.append(changed)
            return
        flag = condition.var
        if self._can_share(predicate, condition):
            assert changed.predicate is not None and changed.predicate.var is not None
            temporary = changed.predicate.var
            text = "Set in the register of the predicate, as an instruction names only one flag."
            self._decide("shares-predicate", Verdict.REUSED, text, flag, original)
        else:
            temporary = self._temporary(flag, flag.size)
            self._preload(original, condition, temporary)
        changed.condition = condition.moved(temporary, condition.start)
        self._out.append(changed)
        (store,) = self._copy(original, Role.FLAG_SPILL, self._slots[flag], temporary, 0, flag.size)
        self._decide(
            "store", Verdict.SPILL, "Stored after the comparison that sets it.", flag, store
        )
        self.stores += 1

    def _can_share(self, predicate: Operand | None, condition: Operand) -> bool:
        """Return whether a comparison may overwrite the reloaded copy of its predicate.

        The lanes that are off keep the predicate's bits, so another flag must hold nothing yet.
        """
        guard, flag = predicate and predicate.var, condition.var
        if guard is None or flag is None or guard not in self._slots:
            return False
        return guard is flag or (guard.size == flag.size and self._accesses.starts_life(condition))

    def _preload(self, comparison: Instruction, condition: Operand, temporary: Variable) -> None:
        """Keep the bits that a comparison leaves alone, unless they hold nothing yet."""
        is_masked = not (comparison.no_mask or self._context.all_lanes_on(self._block))
        if temporary.bits <= comparison.lanes and not is_masked and comparison.predicate is None:
            return
        if self._context.options.flag_spill.skip_preload and self._accesses.starts_life(condition):
            self._out.append(self._builder.kill(temporary, comparison, lasting=True))
        else:
            self._reload(
                comparison, temporary, 0, "preload", "as the comparison sets only some bits"
            )

    def _source(
        self, user: Instruction, source: Operand, loaded: dict[tuple[Variable, int], Variable]
    ) -> Operand:
        variable = source.var
        if variable is None or variable not in self._slots:
            return source
        if source.form is Form.INDIRECT:
            # With an address per row (VxH) the compiler loads one for every lane.
            size = variable.size - source.start
            if not source.layout:
                size = min(size, WORD * user.lanes)
            elif not self._context.machine.rules.reloads_later_addresses:
                size = WORD
            temporary = loaded.get((variable, source.start))
            if temporary is None or temporary.size < size:
                temporary = loaded[variable, source.start] = self._temporary(variable, size)
                rule = "indirect-source" if source.layout else "address-per-lane"
                masked = self._is_reload_masked(user, source, size)
                why = "for an indirect source" + ", in its active lanes only" * masked
                self._reload(user, temporary, source.start, rule, why, masked)
                if not source.layout:
                    self._per_lane.add(temporary)
            return source.moved(temporary, 0)
        if user.is_send and self._file is File.ADDRESS:
            temporary = self._temporary(variable, source.type_size, _DESCRIPTOR_ALIGN)
            self._reload(user, temporary, source.start, "descriptor", "as a message descriptor")
            return source.moved(temporary, 0)
        return self._in_slot(user, source, "0;1,0")

    def _is_reload_masked(self, user: Instruction, source: Operand, size: int) -> bool:
        """A reload that is as wide as the kernel runs under the execution mask.

        The compiler does that even where a lane needs another lane's address. The model does not.
        """
        machine = self._context.machine
        is_own = not source.layout and source.region.startswith("1,") and not user.no_mask
        is_whole = size // WORD == user.lanes == machine.simd <= _MOST_ADDRESSES
        is_recent = machine.platform.version >= machine.rules.masks_address_reloads_from
        return is_own and is_whole and is_recent

    def _destination(
        self, user: Instruction, dst: Operand, loaded: dict[tuple[Variable, int], Variable]
    ) -> Operand:
        variable = dst.var
        if variable is None or variable not in self._slots:
            return dst
        if dst.form is Form.DIRECT:
            self.stores += self._file is File.ADDRESS and bool(variable.name)
            text = "Written straight to the general register that holds it."
            self._decide("redirect", Verdict.SPILL, text, variable, user)
            return self._in_slot(user, dst, "1")
        temporary = loaded.get((variable, dst.start))
        if temporary is not None and temporary not in self._per_lane:
            text = "The destination shares the address that was loaded for a source."
            self._decide("reuse", Verdict.REUSED, text, variable, user)
            return dst.moved(temporary, 0)
        temporary = self._temporary(variable, variable.size)
        self._reload(user, temporary, 0, "indirect-destination", "for an indirect destination")
        return dst.moved(temporary, dst.start)

    def _in_slot(self, user: Instruction, operand: Operand, default_region: str) -> Operand:
        assert operand.var is not None
        slot = self._slots[operand.var]
        if self._file is File.ADDRESS:
            return operand.moved(slot, operand.start)
        region, type_ = operand.region or default_region, operand.type or slot.type
        direct = region_operand(slot, operand.start // 8, type_, region, user.lanes)
        direct.modifier = operand.modifier
        return direct

    def _temporary(self, parent: Variable, size: int, align: int = WORD) -> Variable:
        made = self._builder.variable(Kind.RELOADED, parent, size, "uw", align, file=self._file)
        if self._file is File.FLAG:
            made.bits, made.align = parent.bits, parent.align
            self._context.demands.inherit(made, parent)
        self.temporaries.append(made)
        return made

    def _reload(
        self,
        user: Instruction,
        temporary: Variable,
        start: int,
        rule: str,
        why: str,
        masked: bool = False,
    ) -> None:
        variable = temporary.parent
        assert variable is not None
        slot = self._slots[variable]
        for move in self._copy(user, FILLS[self._file], temporary, slot, start, temporary.size):
            move.no_mask = not masked
            self.loads += 1
            self._decide(rule, Verdict.FILL, f"Reloaded {why}.", variable, move)

    def _copy(
        self,
        near: Instruction,
        role: Role,
        target: Variable,
        source: Variable,
        start: int,
        size: int,
    ) -> list[Instruction]:
        """A flag moves as one element; addresses move in groups of 16, 8, 4, 2 and 1."""
        builder = self._builder
        if self._file is File.FLAG:
            type_ = "ud" if size > WORD else "uw"
            moves = [builder.move(near, role, (target, 0), (source, 0), type_, 1)]
        else:
            moves, done = [], 0
            while done < size:
                lanes = min(1 << (max((size - done) // WORD, 1).bit_length() - 1), _MOST_ADDRESSES)
                moves.append(
                    builder.move(near, role, (target, done), (source, start + done), "w", lanes)
                )
                done += lanes * WORD
        self._out += moves
        return moves

    def _decide(
        self, rule: str, verdict: Verdict, text: str, variable: Variable, at: Instruction
    ) -> None:
        self._context.decide(PASS_NAMES[self._file], rule, verdict, text, variable, at, self._block)
