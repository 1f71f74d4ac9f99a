"""Turn a dump's declarations into variables, and look operands' names up in them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache

from grfscope.gen.builder import RECORDED_IDS
from grfscope.gen.g4.dump import Dump
from grfscope.gen.g4.scopes import OFFSET_SUFFIX, Scopes
from grfscope.gen.g4.scratch import spill_area
from grfscope.gen.g4.syntax import Declaration, LineError
from grfscope.gen.ir import Alias, Kind, Variable
from grfscope.support.errors import InputError
from grfscope.support.patterns import regex
from grfscope.target.machine import Machine
from grfscope.target.types import TYPE_SIZES, WORD, File

MAX_VARIABLE_BYTES = 1 << 20
FIRST_DECLARED = 35
"""Dumps leave out the declarations below this number: the compiler's own variables."""
INVENTED = "%tmp"
"""Starts the name of a temporary that we found in the code but in no declaration."""

_Meaning = tuple[Variable | None, Alias | None]

_INVENTED_IDS = 1 << 24
_FILES = {"r": File.GRF, "a": File.ADDRESS, "f": File.FLAG}
_FLAGS = File.FLAG  # Looking an enum's member up is slow.
_CACHED_PLACES = 1 << 12
_REGISTER = regex(r"([raf])(\d{1,4})\.(\d{1,3})")
_SLOT = regex(r"Scratch\[(\d{1,10})x(\d{1,3})\]")
_UNASSIGNED_SLOT = 1 << 24  # A failed colouring prints an offset of -1, unsigned.
_CALL_REGISTER = 26
_SMALLEST_REGISTER = 32
_STACK_POINTERS = {"%fp": 16, "%sp": 24}  # Bytes into the third register from the top.
_KINDS_BY_PREFIX = (
    ("SP_LOC_", Kind.SLOT),
    ("SP_", Kind.TRANSIENT),
    ("FL_", Kind.TRANSIENT),
    ("TM_", Kind.STAGING),
    ("ADDR_SP_FL_", Kind.STAGING),
    ("COAL_", Kind.COALESCED),
    ("REMAT_", Kind.REMAT),
)


@lru_cache(_CACHED_PLACES)
def slot_offset(location: str) -> int | None:
    """Return the byte of scratch memory that a spilled declaration names."""
    slot = _SLOT.search(location)
    return int(slot[1]) * int(slot[2]) if slot and int(slot[1]) < _UNASSIGNED_SLOT else None


class Declarations:
    """The variables of one dump.

    `earlier` holds those of the stages before it by number, so that they keep their identity.
    Without it the dump is the allocator's input, where a register means a fixed place.
    `known_area` is the `spill_area`, if an earlier stage has told it.
    """

    def __init__(
        self,
        dump: Dump,
        machine: Machine,
        scopes: Scopes,
        earlier: Mapping[int, Variable] | None = None,
        known_area: int | None = None,
    ) -> None:
        self.machine = machine
        self.roots: dict[int, Variable] = {}
        self.aliases: list[tuple[Alias, Variable]] = []
        self.merged: dict[int, Alias] = {}
        """The scalar that each named alias of a nameless variable is, or is a view of, by the
        alias's number. The dump does not say which vector such a scalar was merged into."""
        self.places: dict[Variable, int] = {}
        self.slots: dict[Variable, int | None] = {}
        self.fresh: list[Variable] = []
        """The roots that no earlier stage had, and that operands cannot name."""
        self._earlier = earlier
        self._scopes = scopes
        self._names: dict[str, _Meaning] = {}
        self._namesakes: dict[str, dict[int, _Meaning]] = defaultdict(dict)
        """The meanings of each repeated name, by the number of the declaration."""
        self._repeats = Counter([each.name for _, each in dump.declarations])
        self.last_number = max([0, *[each.number for _, each in dump.declarations]])
        self._highest = max(FIRST_DECLARED, self.last_number)
        self._invented = 0
        self._scales_inputs = dump.simd is not None
        self.thread_header = self._built_in(1, "", machine.grf_bytes, kind=Kind.THREAD_HEADER)
        self.thread_header.is_input = True
        self.thread_header.is_output = machine.copies_r0
        self.thread_header.precoloured = None if machine.copies_r0 else 0
        self._add_roots(dump)
        for line, declaration in dump.declarations:
            try:
                if declaration.alias_of is not None:
                    self._add_alias(declaration)
            except LineError as error:
                raise InputError(dump.path, line, str(error)) from None
        self.spill_area = self._find_spill_area(dump) if known_area is None else known_area
        """Where the slots start in scratch memory. None if the dump has no spill code."""
        self._inputs: dict[int, list[Variable]] = {}
        for variable in self.roots.values() if earlier is None else ():
            if variable.precoloured is not None and variable.file is File.GRF:
                first = variable.precoloured // machine.grf_bytes
                for row in range(first, first + machine.rows(variable.size)):
                    self._inputs.setdefault(row, []).append(variable)

    def find(self, name: str, visa: int | None = None) -> _Meaning:
        """Return what a name stands for in a statement. The variable is None if that is unknown."""
        if name in self._names:
            return self._names[name]
        if not name or self._repeats[name] > 1:
            meanings = self._namesakes.get(name, {})
            return meanings.get(self._scopes.get((name, visa), -1), (None, None))
        suffix = OFFSET_SUFFIX.fullmatch(name)
        if suffix and (not suffix[1] or self._repeats[suffix[1]] or suffix[1] in self._names):
            variable, alias = self.find(suffix[1], visa)
            return variable, Alias(name, int(suffix[2]) + (alias.offset if alias else 0))
        self._names[name] = self._named_built_in(name), None
        return self._names[name]

    def declares(self, name: str) -> bool:
        return name in self._repeats

    def is_unique(self, name: str) -> bool:
        return self._repeats[name] <= 1

    def inputs_at(self, register: int, sub: int, type_: str, extent: int) -> dict[Variable, int]:
        """Return the inputs that a printed register can mean, the likeliest first, with the byte.

        IGC 1.0.12504 prints an input's place in elements of its declared type, and adds the
        operand's offset in elements of the operand's type.
        """
        size, type_size = self.machine.grf_bytes, TYPE_SIZES.get(type_, 4)
        if register == 0 and self.machine.copies_r0 and 0 not in self._inputs:
            real_r0 = self._built_in(0, "%r0", size)
            real_r0.precoloured, real_r0.is_input = 0, True
            self._inputs[0] = [real_r0]
        matches = []
        for variable in self._inputs.get(register, ()):
            assert variable.precoloured is not None
            row, byte = divmod(variable.precoloured, size)
            element = TYPE_SIZES[variable.type]
            skipped = byte if self._scales_inputs else byte // element * type_size
            offset = (register - row) * size + sub * type_size - skipped
            if 0 <= offset < variable.size:
                rank = (
                    offset + extent > variable.size,
                    # Merging scalars declares a nameless input over those that it reads together.
                    not variable.name,
                    type_.endswith("f") and element != type_size,
                    offset > 0,
                    # A narrower read mostly takes the low part of an element.
                    (element != type_size) + (offset % element != 0),
                )
                matches.append((rank, offset, variable.number, variable))
        return {variable: offset for _, offset, _, variable in sorted(matches)}

    def fixed_address(self, word: int) -> Variable | None:
        """Return the variable for a0.0 or a0.2, which message descriptors use outright."""
        if word not in (0, 4):
            return None
        variable = self._built_in(2 + word // 4, f"a0.{word // 2}", 4, file=File.ADDRESS)
        variable.precoloured = word * WORD
        return variable

    def invent(self, file: File, size: int, type_: str, align: int) -> Variable:
        """Make a variable for a temporary that no declaration fits."""
        self._invented += 1
        while self._repeats[name := f"{INVENTED}{self._invented}"]:
            self._invented += 1
        number = self._highest + self._invented
        bits = size * 8 if file is File.FLAG else 0
        self.roots[number] = Variable(
            _INVENTED_IDS + number, number, name, file, size, type_, align, bits
        )
        return self.roots[number]

    def _built_in(
        self, number: int, name: str, size: int, file: File = File.GRF, kind: Kind = Kind.ORDINARY
    ) -> Variable:
        if number not in self.roots:
            align = self.machine.grf_bytes if file is File.GRF else WORD
            known = (self._earlier or {}).get(number)
            self.roots[number] = known or Variable(
                number, number, name, file, size, "ud", align, kind=kind
            )
        return self.roots[number]

    def _named_built_in(self, name: str) -> Variable:
        size = self.machine.grf_bytes
        if name.startswith(("R0_Copy", "BuiltInR0")):
            return self.thread_header
        if name == "samplerHeader":
            return self._built_in(4, name, size)
        if name == "hw_tid":
            return self._built_in(5, name, 4)
        if name in ("%arg", "%retval"):
            variable = self._built_in(22 + (name != "%arg"), name, size, kind=Kind.CALL_ARGUMENTS)
            variable.precoloured = _CALL_REGISTER * size
            return variable
        if name in _STACK_POINTERS:
            variable = self._built_in(24 + (name == "%fp"), name, 8)
            variable.precoloured = (self.machine.grf_count - 3) * size + _STACK_POINTERS[name]
            variable.type, variable.align, variable.is_input = "uq", 8, True
            return variable
        if name.startswith("%") or name in ("be_fp", "be_sp", "implBufPtr", "localIdBufPtr"):
            known = (v for v in (*self.roots.values(), *(self._earlier or {}).values()))
            free = (
                n for n in range(6, FIRST_DECLARED) if n not in self.roots and not 22 <= n <= 25
            )
            number = next((v.number for v in known if v.name == name), None) or next(free, None)
            if number is not None:
                variable = self._built_in(number, name, size)
                variable.is_input = True
                return variable
        raise LineError(f"{name} is not declared")

    def _find_spill_area(self, dump: Dump) -> int | None:
        slots = [range(at, at + v.size) for v, at in self.slots.items() if at is not None]
        return spill_area(dump.lines, slots, self.machine) if slots else None

    def _add_roots(self, dump: Dump) -> None:
        known, roots, names, repeats = self._earlier or {}, self.roots, self._names, self._repeats
        row = self.machine.grf_bytes
        for line, each in dump.declarations:
            if each.alias_of is not None or each.file[0] not in _FILES:
                continue
            if (location := each.location) and location.startswith("s0."):
                continue  # The scalar register file is allocated apart, and holds no values.
            try:
                place = _place(location, each.file, each.type, row) if location else None
                variable = known.get(each.number) or self._new_root(each, place)
            except LineError as error:
                raise InputError(dump.path, line, str(error)) from None
            roots[each.number] = variable
            if each.name and repeats[each.name] == 1:
                names[each.name] = variable, None
            elif each.name:
                self._namesakes[each.name][each.number] = variable, None
            if place is not None and variable.precoloured is None:
                self.places[variable] = place
            elif "spilled" in location:
                self.slots[variable] = slot_offset(location)

    def _new_root(self, declaration: Declaration, place: int | None) -> Variable:
        name, number, size = declaration.name, declaration.number, declaration.size
        _check_type(declaration.type)
        if size > MAX_VARIABLE_BYTES:
            raise LineError(f"a variable of {size} bytes is over the limit of 1 MB")
        file, align = _FILES[declaration.file[0]], (declaration.align_words or 1) * WORD
        variable = Variable(number, number, name, file, size or 1, declaration.type, align)
        if file is _FLAGS:
            bits = declaration.file[1:]
            variable.bits = int(bits) if bits.isdecimal() else size * 8
        if words := declaration.words:
            variable.is_input = "Input" in words or "Input_Output" in words
            variable.is_output = "Output" in words or "Input_Output" in words
            variable.no_spill = "NoSpill" in words or (not name and variable.is_output)
        if self._earlier is not None:
            kinds = (kind for prefix, kind in _KINDS_BY_PREFIX if name.startswith(prefix))
            variable.id, variable.kind = number + RECORDED_IDS, next(kinds, Kind.ORDINARY)
        elif place is not None:
            variable.precoloured = place
            variable.is_input |= file is File.GRF
        variable.name_is_unique = self._repeats[name] == 1
        if not (name and variable.name_is_unique):
            self.fresh.append(variable)
        return variable

    def _add_alias(self, declaration: Declaration) -> None:
        assert declaration.alias_of is not None
        if not declaration.alias_of:
            # Of nameless variables, only merged scalars and the r0 copy have named aliases.
            is_r0 = bool(declaration.name) and declaration.size >= _SMALLEST_REGISTER
            root, parent = (self.thread_header if is_r0 else None), None
        elif declaration.file[0] not in _FILES:
            return
        elif meanings := self._namesakes.get(declaration.alias_of):
            before = (number for number in meanings if number < declaration.number)
            root, parent = meanings[max(before, default=min(meanings))]
        else:
            root, parent = self.find(declaration.alias_of)
        offset = declaration.alias_offset + (parent.offset if parent else 0)
        alias = Alias(
            declaration.name, offset, declaration.number, declaration.size, declaration.type,
            declaration.align_words * WORD,
        )  # fmt: skip
        if root is not None:
            self.aliases.append((alias, root))
            if root.kind is Kind.CALL_ARGUMENTS:
                root.size = max(root.size, offset + declaration.size)
        elif declaration.name:
            self.merged[alias.number] = self.merged.get(parent.number, alias) if parent else alias
        if declaration.name and self._repeats[declaration.name] == 1:
            self._names[declaration.name] = root, alias
        elif declaration.name:
            self._namesakes[declaration.name][declaration.number] = root, alias


@lru_cache(_CACHED_PLACES)
def _place(location: str, file: str, type_: str, grf_bytes: int) -> int | None:
    """Return the byte in its file at which a declaration says that its variable lies."""
    match = _REGISTER.fullmatch(location)
    if match is None:
        return None
    _check_type(type_)
    register = grf_bytes if file[0] == "r" else 2 * WORD
    return int(match[2]) * register + int(match[3]) * TYPE_SIZES[type_]


def _check_type(type_: str) -> None:
    if type_ not in TYPE_SIZES:
        raise LineError(f"unknown type {type_}")
