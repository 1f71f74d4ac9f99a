"""Put a fill before each read of a spilled variable, and a spill after each write."""

from __future__ import annotations

from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.analyses.accesses import Accesses, constant_move, located
from grfscope.gen.analyses.augmentation import LaneLayout
from grfscope.gen.analyses.points_to import PointsTo
from grfscope.gen.ir import Form, Instruction, Kind, Operand, Program, Variable, region_operand
from grfscope.gen.passes.colour.colouring import Colouring
from grfscope.gen.passes.context import Context
from grfscope.gen.passes.spill.fail_safe import Reserve
from grfscope.gen.passes.spill.messages import SpillSends
from grfscope.gen.passes.spill.slots import Slots
from grfscope.gen.passes.spill.writes import why_preload
from grfscope.gen.passes.split_loops import SplitTemporaries
from grfscope.support.numbers import count
from grfscope.target.types import UNSIGNED_OF_SIZE
from grfscope.views.decisions import Verdict
from grfscope.views.stage import Role

_CONSTANT_REUSE_DISTANCE = 10


class Spiller:
    """Keeps the scratch area and its set-up from round to round."""

    def __init__(self, program: Program, context: Context) -> None:
        self.split_temps: SplitTemporaries = {}
        self.loop_constants: set[int] = set()
        self.confined: set[Variable] = set()
        """The split temporaries whose slot nothing else reads."""
        self.messages = SpillSends(program, context)
        self.slots = Slots(context, self.split_temps)
        self.context = context
        self.constants: set[Variable] = set()
        """The copies of spilled constants. If one of them spills in turn, it gets a slot."""

    def insert(self, program: Program, colouring: Colouring, reserve: Reserve | None) -> Program:
        self.slots.begin_round(colouring)
        program = _Round(self, self.messages.set_up(program), colouring, reserve).run()
        slots = {each: self.slots.offsets.get(each) for each in colouring.spilled}
        return replace(program, slots={**program.slots, **slots})


class _Round:
    def __init__(
        self, spiller: Spiller, program: Program, colouring: Colouring, reserve: Reserve | None
    ) -> None:
        self._context, self._builder = spiller.context, spiller.context.builder
        self._messages, self._slots, self._reserve = spiller.messages, spiller.slots, reserve
        self._row = self._context.machine.grf_bytes
        spilled, table = colouring.spilled, colouring.liveness.table
        self._spilled = set(spilled)
        undone = {id_ for each in spilled for id_ in spiller.split_temps.get(each, ())}
        self._carriers = {id_: ids for ids in spiller.split_temps.values() for id_ in ids}
        kept = ([e for e in block.instructions if e.id not in undone] for block in program.blocks)
        self._program = program.with_code(kept) if undone else program
        self._uses_stack = program.uses_stack
        self._accesses = Accesses(self._program, self._spilled, self._context.flow, table)
        self._points_to = colouring.liveness.references.points_to
        if self._points_to.addressed:
            self._points_to = PointsTo(program)  # It follows the copies around split loops too.
        self._split_temps = spiller.split_temps
        self._sharing_slots = spiller.split_temps.keys() - spiller.confined
        self._split_parents = {each.parent for each in spiller.split_temps}
        self._added: list[Variable] = []
        self._copies = spiller.constants
        self._recent: dict[Variable, tuple[Variable, int]] = {}
        """For each constant: its last copy in this block, and the position of that."""
        self._arrays = self._spilled & self._points_to.addressed.keys()
        self._families: dict[Variable | None, Variable] = {}
        self._mirrors: dict[tuple[Variable, Variable | None], Variable] = {}
        if self._arrays:
            self._prepare_arrays()
        self._constants = {v: made for v in spilled if (made := self._constant(v)) is not None}
        self._block = self._position = 0
        self._before: list[Instruction] = []
        self._after: list[Instruction] = []

    def run(self) -> Program:
        replaced: dict[Instruction, list[Instruction]] = {}
        users = located(self._program, set()) if self._arrays else self._accesses.users
        for block, position, each in users:
            self._position = position
            if block != self._block:
                self._block, self._recent = block, {}
            target = each.dst and each.dst.var
            if target in self._constants or (
                each.opcode == opcodes.KILL and target in self._spilled
            ):
                replaced[each] = []
            elif each.opcode == opcodes.USE:
                replaced[each] = self._mark(each)
            else:
                replaced[each] = self._rewrite(each)
        return self._program.with_replacements(replaced, self._added)

    def _mark(self, marker: Instruction) -> list[Instruction]:
        return [] if any(op.var in self._spilled for op in marker.srcs) else [marker]

    def _rewrite(self, original: Instruction) -> list[Instruction]:
        self._before, self._after = [], []
        if self._reserve is not None:
            self._reserve.restart()
        markers = self._serve_indirect(original) if self._arrays else []
        dst = original.dst
        if dst is not None and dst.direct in self._spilled:
            dst = self._write(original, dst)
            apart = original.writes_block or self._context.machine.platform.separates_operands
            if self._reserve is not None and not (apart or self._before):
                self._reserve.restart()
        filled: dict[tuple[object, ...], Operand] = {}
        sources = []
        for source in original.srcs:
            if source.var in self._arrays and source.form is Form.ADDRESS:
                pointer = original.dst.var if original.dst else None
                source = source.moved(self._mirror(source.var, pointer), source.start)
            elif source.direct in self._spilled:
                key = source.var, source.start, source.type, source.region, source.modifier
                if key not in filled or original.is_send:
                    filled[key] = self._read(original, source)
                source = filled[key]
            sources.append(source)
        if dst is original.dst and tuple(sources) == original.srcs:
            changed = original
        else:
            changed = original.with_operands(dst, sources)
        if original.id in self._carriers:
            self._carriers[original.id].update(each.id for each in (*self._before, *self._after))
        return [*self._before, changed, *self._after, *markers]

    def _read(self, user: Instruction, source: Operand) -> Operand:
        variable = source.var
        assert variable is not None
        if variable in self._constants:
            return source.moved(self._recompute(user, variable), source.start)
        first, rows = self._segment(source)
        temporary = self._temporary("FL", variable, rows * self._row, source.type, user)
        if (user.is_send or user.opcode in opcodes.DPAS) and self._passes_alignment_on(source):
            self._context.demands.inherit(temporary, variable)
        self._before += self._fill(user, temporary, first, rows, "fill", "for this use")
        return source.moved(temporary, source.start - first)

    def _passes_alignment_on(self, source: Operand) -> bool:
        assert source.var is not None
        if not self._context.machine.rules.fills_inherit_alignment:
            return source.var.is_even
        # An alias lacks the declared alignment, but has that of a regular lane layout.
        layout = self._context.demands.layouts.get(source.var, LaneLayout.IRREGULAR)
        return not (source.alias and source.var.is_even and layout is LaneLayout.IRREGULAR)

    def _write(self, writer: Instruction, dst: Operand) -> Operand:
        variable, context = dst.var, self._context
        assert variable is not None
        first, rows = self._segment(dst)
        temporary = self._temporary("SP", variable, rows * self._row, dst.type, writer)
        in_temporary = result = dst.moved(temporary, dst.start - first)
        reason = why_preload(writer, self._block, self._uses_stack, context)
        if reason and not self._starts_life(dst):
            preload = self._fill(
                writer, temporary, first, rows, "read-modify-write", f"as {reason}"
            )
            if (
                writer.writes_block
                or writer.opcode not in opcodes.KNOWN
                or _sets_own_predicate(writer)
            ):
                self._before += preload
            else:
                staging = self._temporary("TM", variable, in_temporary.end, dst.type, writer)
                result = dst.moved(staging, in_temporary.start)
                self._after += [*preload, self._merge(writer, in_temporary, staging)]
        is_masked = not (
            reason or writer.no_mask or writer.writes_block or context.all_lanes_on(self._block)
        )
        is_masked &= dst.type_size == 4 and writer.lanes * 4 == rows * self._row
        self._after += self._spill(writer, temporary, first, rows, is_masked)
        return result

    def _starts_life(self, dst: Operand) -> bool:
        is_elsewhere = dst.var in self._arrays or dst.var in self._sharing_slots
        if is_elsewhere or not self._context.options.grf_spill.skip_preload:
            return False
        is_first = self._block == 0 and self._accesses.writes[dst.var][0].operand is dst
        if is_first and self._context.machine.rules.entry_block_skips_preload:
            return True
        return self._accesses.starts_life(dst)

    def _merge(self, writer: Instruction, target: Operand, staging: Variable) -> Instruction:
        """Move what the writer changed, and only that, into the preloaded registers."""
        assert target.var is not None
        type_, stride = UNSIGNED_OF_SIZE[target.type_size], target.region or "1"
        region = f"{stride};1,0" if writer.lanes > 1 else "0;1,0"
        dst = region_operand(target.var, target.start, type_, stride, writer.lanes)
        source = region_operand(staging, target.start, type_, region, writer.lanes)
        dst.touched = source.touched = target.touched
        move = self._builder.instruction(
            writer, Role.COPY, "mov", writer.lanes, dst, (source,), True
        )
        move.predicate = writer.predicate if writer.opcode != "sel" else None
        return move

    def _serve_indirect(self, user: Instruction) -> list[Instruction]:
        """Fill a temporary copy of the whole array for an indirect access.

        Return a marker for each copy that is only read, which keeps it live past the access.
        """
        mirrors: dict[Variable, bool] = {}
        for operand in user.operands():
            for array in self._spilled_pointees(operand):
                mirror = self._mirror(array, operand.var)
                mirrors[mirror] = mirrors.get(mirror, False) or operand is user.dst
        for mirror, is_written in mirrors.items():
            rows = mirror.size // self._row
            self._before += self._fill(user, mirror, 0, rows, "indirect", "for an indirect access")
            self._after += self._spill(user, mirror, 0, rows, False) if is_written else ()
        return [self._builder.use(each, user) for each, written in mirrors.items() if not written]

    def _spilled_pointees(self, operand: Operand) -> list[Variable]:
        pointees = self._points_to.of(operand) if operand.form is Form.INDIRECT else ()
        return [each for each in pointees if each in self._arrays]

    def _prepare_arrays(self) -> None:
        """The compiler serves indirect accesses first, so their mirrors and slots come first."""
        operands = (op for each in self._program.instructions() for op in each.operands())
        indirect = [each for each in operands if each.form is Form.INDIRECT]
        families = self._points_to.families()
        # An address of unknown origin may come from anywhere, so all must then mean one mirror.
        if self._reserve is None and all(each.var in families for each in indirect):
            self._families.update(families.items())
        for operand in indirect:
            for array in self._spilled_pointees(operand):
                self._mirror(array, operand.var)
                self._slots.of(array)

    def _mirror(self, array: Variable, pointer: Variable | None) -> Variable:
        """Address variables that exchange no addresses each get their own copy of an array."""
        key = array, self._families.get(pointer)
        if key not in self._mirrors:
            size = self._context.machine.rows(array.size) * self._row
            mirror = self._builder.variable(Kind.STAGING, array, size, array.type, self._row)
            self._mirrors[key] = mirror
            self._added.append(mirror)
            if self._reserve is not None:
                self._reserve.place_mirror(mirror, array)
        return self._mirrors[key]

    def _constant(self, variable: Variable) -> Instruction | None:
        """Return the one move that sets a scalar to a constant, if it can replace the fills."""
        if variable in self._arrays or variable in self._copies or variable in self._split_temps:
            return None
        if variable in self._split_parents:
            return None  # A split temporary that spills later reads the slot.
        definitions = [each.instruction for each in self._accesses.writes[variable]]
        return constant_move(variable, definitions, self._context.machine)

    def _recompute(self, user: Instruction, variable: Variable) -> Variable:
        move = self._constants[variable]
        assert move.dst is not None
        recent, position = self._recent.get(variable, (None, 0))
        if recent and not self._reserve and self._position - position <= _CONSTANT_REUSE_DISTANCE:
            return recent
        temporary = self._temporary("FL", variable, variable.size, variable.type, user)
        temporary.kind = Kind.REMAT
        self._copies.add(temporary)
        self._recent[variable] = temporary, self._position
        temporary.align = self._context.demands.align(variable)
        self._before.append(
            self._builder.repeat(move, user, move.dst.moved(temporary, move.dst.start))
        )
        self._context.decide(
            "grf-spill", "constant", Verdict.REMATERIALIZED,
            "It is a constant, so it is set again here and needs no slot.", variable,
            self._before[-1], self._block,
        )  # fmt: skip
        return temporary

    def _segment(self, operand: Operand) -> tuple[int, int]:
        """Return the first byte and the number of the registers that an operand touches."""
        first = operand.start // self._row * self._row
        return first, max(self._context.machine.rows(operand.end - first), 1)

    def _temporary(
        self, prefix: str, parent: Variable, size: int, type_: str, user: Instruction
    ) -> Variable:
        """The prefixes are the compiler's: FL takes a fill, SP a spill, TM a result to merge."""
        kind = Kind.STAGING if prefix == "TM" else Kind.TRANSIENT
        made = self._builder.variable(kind, parent, size, type_ or parent.type, self._row)
        made.name = f"{prefix}_{parent.origin.label.lstrip('%')}_{made.number}"
        self._added.append(made)
        if self._reserve is not None:
            self._reserve.place(made, user)
        return made

    def _fill(
        self, near: Instruction, temporary: Variable, first: int, rows: int, rule: str, why: str
    ) -> list[Instruction]:
        assert temporary.parent is not None
        slot = self._slots.of(temporary.parent) + first
        fills = []
        for start, size in self._messages.chunks(rows):
            fill = self._messages.fill(near, (temporary, start), slot + start, size)
            fills += self._with_header(fill)
            text = f"Fills {count(size, 'register')} from scratch {slot + start:,} {why}."
            self._context.decide(
                "grf-spill", rule, Verdict.FILL, text, temporary, fills[-1], self._block
            )
        return fills

    def _spill(
        self, near: Instruction, temporary: Variable, first: int, rows: int, masked: bool
    ) -> list[Instruction]:
        assert temporary.parent is not None
        slot = self._slots.of(temporary.parent) + first
        spills = []
        for start, size in self._messages.chunks(rows):
            spill = self._messages.spill(near, (temporary, start), slot + start, size, masked)
            spills += self._with_header(spill)
            text = f"Spills {count(size, 'register')} to scratch {slot + start:,} after this write."
            self._context.decide(
                "grf-spill", "spill", Verdict.SPILL, text, temporary, spills[-1], self._block
            )
        return spills

    def _with_header(self, transfer: Instruction) -> list[Instruction]:
        """The fail-safe round reserves no room for headers, and no colouring follows it."""
        return (
            [transfer] if self._reserve else self._messages.with_own_header(transfer, self._added)
        )


def _sets_own_predicate(writer: Instruction) -> bool:
    """Return whether it overwrites its own predicate, which a move after it then cannot use."""
    return writer.writes_some_lanes and writer.condition is not None
