"""The variables of a kernel: declarations, inputs, scopes, and the names that vISA predefines."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterable
from itertools import count, pairwise
from pathlib import Path

from msgspec import Struct

from grfscope.gen.g4.declarations import MAX_VARIABLE_BYTES, Declarations
from grfscope.gen.g4.dump import Dump
from grfscope.gen.g4.syntax import LineError, shorten
from grfscope.gen.ir import Alias, Form, Kind, Operand, Variable
from grfscope.gen.visa.syntax import NAME, VisaLine
from grfscope.support.patterns import regex
from grfscope.target.machine import Machine
from grfscope.target.types import TYPE_SIZES, WORD, File

_FIRST_NUMBER = 40
_MOST_ARGUMENT_REGISTERS = 32
_DECLARATION = regex(rf"\.decl\s+({NAME})\s+v_type=([GPAST])\b(.*)")
_ATTRIBUTE = regex(r"\b(type|num_elts|align)\s*=\s*(\w{1,9})\b")
_ALIAS = regex(rf"alias\s*=\s*<\s*({NAME})\s*,\s*(\d{{1,7}})\s*>")
_INPUT = regex(rf"\.\w+\s+({NAME})\s+offset=(\d{{1,7}})(?:\s+size=\d+)?(?:\s+attrs=.*)?")
_NAMES = regex(NAME)
_SHORT_NAME = regex(r"[PA]\d")
_ALIGNMENTS = {"byte": 1, "word": 2, "dword": 4, "qword": 8, "oword": 16, "hword": 32}
_PAIRS = ("2GRF", "GRFx2")
_WIDE_ALIGNMENTS = {"wordx32": 64, "wordx64": 128}
_ARCHITECTURE = {"%tsc": "tm0", "%sr0": "sr0", "%cr0": "cr0", "%ce0": "ce0", "%dbg0": "dbg0",
                 "%msg0": "msg0", "%null": "null", "V0": "null"}  # fmt: skip
_IN_THREAD_HEADER = {
    "%r0": (0, "ud"), "%thread_x": (4, "uw"), "%thread_y": (6, "uw"), "%color": (8, "uw"),
    "%group_id_x": (4, "ud"), "%group_id_y": (24, "ud"), "%group_id_z": (28, "ud"),
}  # fmt: skip
_BUILT_IN_TYPES = {"%arg": "ud", "%retval": "ud", "%sp": "uq", "%fp": "uq",
                   "%impl_arg_buf_ptr": "uq", "%local_id_buf_ptr": "uq"}  # fmt: skip
_PREDEFINED_STATE = regex(r"T[0-5]|TSS|S31|%slm|%bss|%scratch|%bindless_sampler")


class Symbol(Struct, frozen=True):
    """What a name stands for: a place in a variable, or an architecture register."""

    variable: Variable | None
    type: str
    offset: int = 0
    alias: Alias | None = None
    register: str = ""


class Symbols:
    def __init__(self, machine: Machine, path: Path) -> None:
        self.machine = machine
        self.built_in = Declarations(Dump(path, ""), machine, {})
        self.aliases: list[tuple[Alias, Variable]] = []
        self.guessed: set[str] = set()
        """The names that one scope declares several times."""
        self._variables: list[Variable] = []
        self._scopes: list[list[str]] = [[]]
        self._visible: dict[str, list[tuple[int, list[Symbol]]]] = {}
        """Per name: the depth of each open scope that declares it, with those declarations."""
        self._numbers = count(_FIRST_NUMBER)
        self._declarations: Counter[str] = Counter()
        self._uses: Counter[str] = Counter()
        self._uses_so_far: Counter[str] = Counter()

    def variables(self) -> list[Variable]:
        repeats = Counter(variable.name for variable in self._variables)
        repeats.update(alias.name for alias, _ in self.aliases)
        for variable in self._variables:
            variable.name_is_unique = repeats[variable.name] == 1
        return sorted([*self.built_in.roots.values(), *self._variables], key=lambda v: v.number)

    def open_scope(self) -> None:
        self._scopes.append([])

    def close_scope(self) -> None:
        if len(self._scopes) == 1:
            raise LineError("this } closes no scope")
        for name in self._scopes.pop():
            self._visible[name].pop()

    @property
    def in_scope(self) -> bool:
        return len(self._scopes) > 1

    def count_uses(self, lines: Iterable[VisaLine]) -> None:
        """Count what the code makes of repeated names, so that `find` can share the uses out."""
        for line in lines:
            if not line.code.startswith("."):
                self._uses.update(self.guessed.intersection(_NAMES.findall(line.code)))

    def leave(self, line: VisaLine) -> None:
        if self.guessed:
            self._uses_so_far.update(self.guessed.intersection(_NAMES.findall(line.code)))

    def find(self, name: str) -> Symbol:
        """Flattened inline vISA repeats one piece of text, so each copy takes equally many uses."""
        scopes = self._visible.get(name)
        if not scopes:
            return self._predefined(name)
        symbols = scopes[-1][1]
        if len(symbols) == 1 or not self._uses[name]:
            return symbols[-1]
        copy = self._uses_so_far[name] * len(symbols) // self._uses[name]
        return symbols[min(copy, len(symbols) - 1)]

    def is_general(self, name: str) -> bool:
        variable = self.find(name).variable if self._visible.get(name) else None
        return variable is not None and variable.file is File.GRF

    def declare(self, code: str) -> None:
        match = _DECLARATION.fullmatch(code)
        if match is None:
            raise LineError("this declaration is malformed or cut off")
        name, kind, rest = match.groups()
        attributes = dict(_ATTRIBUTE.findall(rest))
        written = attributes.get("num_elts", "1" if kind in "ST" else "")
        if not written.isdecimal() or not (elements := int(written)):
            raise LineError(f"{name} needs a number of elements")
        # The driver's other dumps spell P1 as P01, and A0 as A00.
        is_short = kind in "PA" and _SHORT_NAME.fullmatch(name)
        printed = f"{name[0]}0{name[1]}" if is_short else name
        self._declarations[name] += 1
        if self._declarations[name] > 1:
            printed += f"_{self._declarations[name]}"
        if kind == "G":
            symbol = self._general(printed, elements, attributes, rest)
        elif kind == "P":
            if elements > 32:
                raise LineError(f"{name} has over 32 bits")
            symbol = Symbol(self.flag(elements, printed), "uw")
        elif kind == "A":
            if elements > self.machine.size(File.ADDRESS):
                raise LineError(f"{name} is larger than the address register")
            symbol = Symbol(self._add(printed, File.ADDRESS, elements * WORD, "uw", WORD), "uw")
        else:
            symbol = self._general(printed, elements, {"type": "ud"}, "")
        self._bind(name, symbol)

    def place_input(self, code: str) -> None:
        match = _INPUT.fullmatch(code)
        if match is None:
            raise LineError("this input is malformed or cut off")
        name, offset = match[1], int(match[2])
        symbol = self.find(name)
        variable = symbol.variable
        if (
            variable is None
            or symbol.alias
            or variable.file is not File.GRF
            or variable.precoloured is not None
        ):
            raise LineError(f"{name} cannot be an input")
        size = self.machine.grf_bytes
        if offset + variable.size > self.machine.grf_count * size:
            raise LineError(f"{name} lies beyond the {self.machine.grf_count} registers")
        if offset < size or (offset % size and offset % size + variable.size > size):
            raise self.misfit(f"input {name} cannot lie at byte {offset}")
        variable.precoloured, variable.is_input = offset, True

    def check_inputs(self) -> None:
        inputs = [
            (v.precoloured, v.number, v) for v in self._variables if v.precoloured is not None
        ]
        for (start, _, first), (next_start, _, second) in pairwise(sorted(inputs)):
            if start + first.size > next_start:
                raise LineError(f"the inputs {first.name} and {second.name} overlap")

    def misfit(self, problem: str) -> LineError:
        """Return the error for code that may have been written for registers of another size."""
        platform = self.machine.platform
        return LineError(
            f"{problem} on {platform.name}, whose registers have {platform.grf_bytes} bytes; "
            "if the kernel was built for another GPU, name it with --platform"
        )

    def temporary(self, size: int, type_: str, name: str = "", prefix: str = "TV") -> Variable:
        """Add a variable. One without a name is called by the prefix and its number."""
        variable = self._add(name, File.GRF, size, type_, TYPE_SIZES[type_])
        variable.name = name or f"{prefix}{variable.number}"
        return variable

    def try_to_align(self, operand: Operand, boundary: int) -> bool:
        """Return whether the operand starts at a boundary, after aligning its variable to one."""
        variable = operand.var
        if variable is None or operand.form is not Form.DIRECT:
            return operand.form is not Form.INDIRECT
        if (operand.start + (variable.precoloured or 0)) % boundary:
            return False
        if variable.file is File.GRF and variable.precoloured is None:
            variable.align = max(variable.align, boundary)
        return True

    def descriptor(self) -> Variable:
        return self._add("", File.ADDRESS, 4, "ud", 8)

    def flag(self, bits: int, name: str = "") -> Variable:
        size = WORD if bits <= 16 else 2 * WORD
        variable = self._add(name, File.FLAG, size, "uw", size)
        variable.bits = bits
        return variable

    def _add(self, name: str, file: File, size: int, type_: str, align: int) -> Variable:
        number, row = next(self._numbers), self.machine.grf_bytes
        align = row if file is File.GRF and size >= row else min(max(align, WORD), row)
        variable = Variable(number, number, name or f"TV{number}", file, size, type_, align)
        self._variables.append(variable)
        return variable

    def _general(self, name: str, elements: int, attributes: dict[str, str], rest: str) -> Symbol:
        type_ = sys.intern(attributes.get("type", "").lower())
        if type_ not in TYPE_SIZES:
            raise LineError(f"{name} has the unknown type {shorten(type_)}")
        size = elements * TYPE_SIZES[type_]
        if size > MAX_VARIABLE_BYTES:
            raise LineError(f"a variable of {size} bytes is over the limit of 1 MB")
        written = attributes.get("align", "byte")
        row = self.machine.grf_bytes
        align = int(written) if written.isdecimal() else _ALIGNMENTS.get(written, row)
        align = min(max(1 << max(align - 1, 0).bit_length(), TYPE_SIZES[type_], WORD), row)
        if "alias" not in rest:
            whole_rows = self.machine.rows(size) * row if size > row else size
            variable = self._add(name, File.GRF, whole_rows, type_, align)
            variable.is_even = written in _PAIRS or _WIDE_ALIGNMENTS.get(written, 0) > row
            variable.is_output = "attrs" in rest and "Output" in rest
            return Symbol(variable, type_)
        target = _ALIAS.search(rest)
        if target is None:
            raise LineError("this declaration is malformed or cut off")
        parent = self.find(target[1])
        root, offset = parent.variable, parent.offset + int(target[2])
        if root is None:
            return Symbol(None, type_, offset, register=parent.register)
        if root.file is not File.GRF:
            raise LineError(f"{name} is an alias of {target[1]}, which is no general variable")
        if root.kind is Kind.CALL_ARGUMENTS:
            if offset + size > _MOST_ARGUMENT_REGISTERS * row:
                raise self.misfit(f"{name} does not fit the argument registers")
            root.size = max(root.size, offset + size)
        alias = Alias(name, offset, next(self._numbers), size, type_, align)
        self.aliases.append((alias, root))
        return Symbol(root, type_, offset, alias)

    def _bind(self, name: str, symbol: Symbol) -> None:
        scopes = self._visible.setdefault(name, [])
        if scopes and scopes[-1][0] == len(self._scopes):
            scopes[-1][1].append(symbol)
            self.guessed.add(name)
        else:
            scopes.append((len(self._scopes), [symbol]))
            self._scopes[-1].append(name)

    def _predefined(self, name: str) -> Symbol:
        if name in _ARCHITECTURE:
            return Symbol(None, "ud", register=_ARCHITECTURE[name])
        if name in _IN_THREAD_HEADER:
            offset, type_ = _IN_THREAD_HEADER[name]
            return Symbol(self.built_in.thread_header, type_, offset)
        if name == "%hw_id":
            variable, _ = self.built_in.find("hw_tid")
            assert variable is not None
            variable.is_input, variable.align = True, variable.size
            return Symbol(variable, "ud")
        if name in _BUILT_IN_TYPES:
            return Symbol(self.built_in.find(name)[0], _BUILT_IN_TYPES[name])
        if is_predefined_state(name):
            symbol = Symbol(self.temporary(4, "ud"), "ud")
            self._visible[name] = [(1, [symbol])]
            return symbol
        raise LineError(f"{name} is not declared")


def is_predefined_state(name: str) -> bool:
    """Return whether the name is that of a surface or sampler which needs no declaration."""
    return _PREDEFINED_STATE.fullmatch(name) is not None
