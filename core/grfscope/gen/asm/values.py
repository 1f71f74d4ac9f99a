"""The values of final code: declared variables where they can be identified, else plain webs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable

from msgspec import Struct, field
from msgspec.structs import replace

from grfscope.gen.asm.arf import ArfMove
from grfscope.gen.asm.code import Declared, Listing
from grfscope.gen.asm.flow import AsmFlow
from grfscope.gen.asm.names import Namer
from grfscope.gen.asm.operations import Owner, describe_owners
from grfscope.gen.asm.slots import Tie, stored_results
from grfscope.gen.asm.webs import Web, Webs
from grfscope.gen.present import descriptions
from grfscope.gen.present.source import Source, computed_at
from grfscope.gen.present.traffic import STORES
from grfscope.target.types import File
from grfscope.views.locations import Location
from grfscope.views.stage import Fate, LiveRange, Role, Value
from grfscope.views.variables import Description

FIRST_ID = 1 << 28
"""Ids of lines and values start here, so that none is mistaken for one of the model's."""
_UNTIED = {
    File.GRF: Description("spilled value that shares its slot with others", "spilled values"),
    File.FLAG: Description("flag", "flags", is_flag=True),
    File.ADDRESS: Description("address of an indirect access", "addresses", is_address=True),
}


class AsmValue(Struct, eq=False):
    """A value, with the evidence for it."""

    value: Value
    declared: Declared | None
    web: Web | None
    """None for a spilled variable that no instruction could be tied to."""


class _Spilled(Struct):
    stores: list[int] = field(default_factory=list)
    loads: list[int] = field(default_factory=list)
    writers: list[int] = field(default_factory=list)
    """The instructions whose result is certainly stored as this variable."""


class Values:
    def __init__(
        self, listing: Listing, flow: AsmFlow, webs: Webs, namer: Namer, ties: list[Tie],
        small_moves: list[ArfMove], locations: list[Location | None], source: Source,
        written_at: Callable[[str], Location | None],
    ) -> None:  # fmt: skip
        self._listing, self._flow, self._namer = listing, flow, namer
        self._locations, self._source, self._written_at = locations, source, written_at
        self.asm_values: dict[int, AsmValue] = {}
        self.of_web: dict[Web, Value] = {}
        self.children: dict[int, list[AsmValue]] = {}
        """The temporaries that hold a spilled value, by its id."""
        self.of_spilled: dict[Declared, Value] = {}
        self.of_arf_move: dict[int, Declared] = {}
        """The flag or address variable that a move spills or fills, by position."""
        self.uncertain = {each for tie in ties for each in tie.possible}
        """The variables that are credited with messages which may belong to another."""
        self._names: set[str] = set()
        self._aliases: dict[Declared, list[str]] = defaultdict(list)
        for name, roots in listing.named.items():
            if len(roots) == 1 and name != roots[0].name:
                self._aliases[roots[0]].append(name)
        spilled = {each: _Spilled() for each in listing.declared if each.is_spilled}
        parents: dict[Web, Declared] = {}
        for tie in ties:
            for each in (*tie.certain, *tie.possible):
                self._record(spilled[each], tie.move.position, tie.move.transfer.is_store)
            for each in tie.certain if tie.move.transfer.is_store else ():
                spilled[each].writers += stored_results(listing, tie, each)
            if tie.carrier and tie.certain:
                parents.setdefault(tie.carrier, tie.certain[0])
        for move, each in self._arf_owners(small_moves):
            self._record(spilled[each], move.position, move.role in STORES)
            self.of_arf_move[move.position] = each
            spilled[each].writers += [move.position] * (move.role in STORES)
            parents.setdefault(move.slot, each)
        self._owners: dict[Web, Owner] = {
            web: parents.get(web) or namer.identify(web) or web for web in webs.all
        }
        moves = {move.position for move in small_moves}
        self._descriptions = describe_owners(listing, webs, self._owners, moves, locations)
        self._describe_by_spill_code(ties, small_moves)
        for each, traffic in spilled.items():
            self._add_spilled(each, traffic)
        self._add_webs(webs.all, parents)

    def ranges(self) -> list[LiveRange]:
        space, ranges = self._listing.space, []
        for asm_value in self.asm_values.values():
            value, web = asm_value.value, asm_value.web
            if web is not None:
                place = space.place(web.start, web.file), space.place(web.end, web.file)
                parts = tuple(web.segments), tuple(web.defs), tuple(web.uses)
                ranges.append(LiveRange(value, *parts, place if value.registers else None))
        return sorted(ranges, key=lambda live: live.segments[0])

    @staticmethod
    def _record(traffic: _Spilled, position: int, is_store: bool) -> None:
        (traffic.stores if is_store else traffic.loads).append(position)

    def _arf_owners(self, moves: list[ArfMove]) -> list[tuple[ArfMove, Declared]]:
        """Only the input instruction behind a move tells whose slot it uses."""
        named: dict[Web, set[Declared]] = {}
        own = []
        for move in moves:
            file = File.FLAG if move.role in (Role.FLAG_SPILL, Role.FLAG_FILL) else File.ADDRESS
            found = self._namer.named_at(move.position)
            own.append({each for each in found if each.is_spilled and each.file is file})
            if own[-1]:
                named[move.slot] = named.get(move.slot, own[-1]) & own[-1]
        owners = (named.get(move.slot) or found for move, found in zip(moves, own, strict=True))
        return [(m, min(found)) for m, found in zip(moves, owners, strict=True) if len(found) == 1]

    def _add_spilled(self, variable: Declared, traffic: _Spilled) -> None:
        """Add a spilled value. Its range is the time that it spends in memory."""
        web, line = None, None
        if positions := traffic.stores + traffic.loads:
            web = Web(0, 0, variable.element, defs=traffic.stores, uses=traffic.loads)
            web.segments = [(min(positions), self._end_in_memory(traffic))]
            line = self._location(sorted(traffic.writers)) or self._guess(positions)
        name = self._listing.label(variable)
        line = self._written_at(name) or line
        value = self._value(name, variable.file, variable.size, 0, Fate.SPILLED, line, variable)
        value = self._with_meaning(value, variable, _UNTIED[variable.file])
        if variable.file is File.GRF:
            value = replace(value, in_memory=variable.size / self._listing.machine.grf_bytes)
        self.of_spilled[variable] = value
        self.asm_values[value.id] = AsmValue(value, variable, web)

    def _end_in_memory(self, traffic: _Spilled) -> int:
        """What is stored before a loop and loaded in it lasts to the end of that loop."""
        positions = traffic.stores + traffic.loads
        first, end = min(positions), max(positions)
        blocks = self._listing.blocks
        for loop in self._flow.control.loops_of[self._listing.block_at(end)]:
            if first < blocks[loop.header].start:
                end = max(end, blocks[loop.latch].end)
        return max(end, first + 1)

    def _add_webs(self, webs: list[Web], parents: dict[Web, Declared]) -> None:
        groups: dict[Declared | Web, list[Web]] = defaultdict(list)
        for web in webs:
            groups[web if web in parents else self._owners[web]].append(web)
        space = self._listing.space
        for key, members in groups.items():
            web = Web(members[0].start, members[0].end, members[0].element)
            for member in members:
                web.absorb(member)
            web.tidy()
            declared = key if isinstance(key, Declared) else None
            parent = (
                self.of_spilled[parents[key]] if isinstance(key, Web) and key in parents else None
            )
            name = self._listing.label(declared) if declared and declared.name else ""
            if not name or name.startswith("%") or name in self._names:
                stem = parent.name if parent else declared and declared.name
                name = f"{stem or space.name(web.start, web.element)}@{web.segments[0][0]}"
            extent = web.end - web.start
            size = -(-extent // 8) if web.file is File.FLAG else extent
            line = self._location(web.defs) if not web.input_name else None
            registers = extent / space.unit[web.file]
            value = self._value(
                name, web.file, size, registers, Fate.REGISTER, line, declared, parent
            )
            otherwise = descriptions.INPUT if web.input_name else descriptions.SPILL_TEMPORARY
            value = self._with_meaning(value, self._owners[members[0]], otherwise)
            self.asm_values[value.id] = AsmValue(value, declared, web)
            if parent:
                self.children.setdefault(parent.id, []).append(self.asm_values[value.id])
            self.of_web |= dict.fromkeys(members, value)

    def _value(
        self, name: str, file: File, size: int, registers: float, fate: Fate,
        line: Location | None, declared: Declared | None, parent: Value | None = None,
    ) -> Value:  # fmt: skip
        id_ = FIRST_ID + len(self.asm_values)
        unique = f"{name}.{len(self.asm_values)}" if name in self._names else name
        self._names.add(unique)
        aliases = (*self._aliases.get(declared, ()), f"%{declared.number}") if declared else ()
        parent_id = parent.id if parent else None
        return Value(id_, unique, file, size, registers, fate, line, parent_id, aliases)

    def _describe_by_spill_code(self, ties: list[Tie], small_moves: list[ArfMove]) -> None:
        """The values of a merged message share the description of the registers that it moves."""
        for move in small_moves:
            is_flag = move.role in (Role.FLAG_SPILL, Role.FLAG_FILL)
            if (owner := self._owners.get(move.slot)) is not None:
                self._descriptions[owner] = _UNTIED[File.FLAG if is_flag else File.ADDRESS]
        for tie in ties:
            owner = self._owners.get(tie.carrier) if tie.carrier else None
            if owner is not None and (found := self._descriptions.get(owner)):
                for each in tie.certain:
                    self._descriptions.setdefault(each, found)

    def _with_meaning(self, value: Value, owner: Owner, otherwise: Description) -> Value:
        names = (owner.name, *self._aliases.get(owner, ())) if isinstance(owner, Declared) else ()
        description = self._descriptions.get(owner, otherwise)
        return replace(value, parts=self._source.parts_of(names), description=description)

    def _location(self, definitions: list[int]) -> Location | None:
        ops = self._listing.ops
        return computed_at((self._locations[at], ops[at].opcode) for at in definitions)

    def _guess(self, positions: list[int]) -> Location | None:
        """Spill code stands next to the instructions that it serves."""
        nearby = self._location(positions)
        return nearby and nearby.as_guess()
