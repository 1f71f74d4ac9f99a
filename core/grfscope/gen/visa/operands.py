"""Turn the operands of vISA text into those of Gen IR."""

from __future__ import annotations

import re
from functools import lru_cache

from msgspec.structs import replace

from grfscope.gen.g4.operands import bind
from grfscope.gen.g4.syntax import LineError, shorten
from grfscope.gen.ir import Form, Operand, Variable, region_operand
from grfscope.gen.visa.immediates import integer_of, narrowest
from grfscope.gen.visa.symbols import Symbol, Symbols
from grfscope.gen.visa.syntax import NAME
from grfscope.support.patterns import regex
from grfscope.target.regions import footprint, parse_region, span
from grfscope.target.types import TYPE_SIZES, WORD, File

SCALAR_REGION = "0;1,0"
PACKED_REGION = "1;1,0"
RAW = regex(rf"({NAME})\.(\d{{1,7}})")

_MODIFIER = r"(\((?:-|abs|-abs|~)\))?"
_REGION = r"(?:<(\d{1,2}(?:;\d{1,2},\d{1,2})?)>)?"
_DIRECT = regex(rf"{_MODIFIER}({NAME})(?:\((\d{{1,4}})(?:,(\d{{1,4}}))?\))?{_REGION}")
_INDIRECT = regex(
    rf"{_MODIFIER}r\[({NAME})\((\d{{1,2}})\)(?:,(-?\d{{1,5}}))?\]"
    r"<;?((?:\d{1,2};)?\d{1,2},\d{1,2}|\d{1,2})>:(\w+)"
)
_ADDRESS_OF = regex(rf"&({NAME})(?:\[(-?\d{{1,7}})\]|\+?(-?\d{{1,7}}))?")
_IMMEDIATE = regex(r"(-?(?:\d|inf|nan)[\w.+-]*):([A-Za-z]\w*)")
_PREDICATE = regex(rf"(!?)({NAME})(?:\.(any|all)\w*)?")
_MODIFIERS = {"": "", "(-)": "-", "(abs)": "(abs)", "(-abs)": "-(abs)", "(~)": "~"}


def null(type_: str = "ud", region: str = "") -> Operand:
    text = f"null{f'<{region}>' if region else ''}:{type_}"
    return Operand(Form.NULL, type=type_, region=region, text=text)


def architecture(
    register: str, start: int, type_: str, region: str, lanes: int, modifier: str = ""
) -> Operand:
    layout = parse_region(region)
    assert layout is not None
    size = TYPE_SIZES[type_]
    text = f"{modifier}{register}.{start // size}<{region}>:{type_}"
    touched = footprint(layout, lanes, size)
    return Operand(Form.ARCHITECTURE, None, start, touched, type_, region, modifier, text=text)


def unused_flag(comparison: str, first_lane: int, lanes: int) -> Operand:
    """Return the condition of a selection that compares its own sources, and sets no flag."""
    text = f"{comparison}f0.0"
    return Operand(Form.ARCHITECTURE, None, first_lane, span(lanes), modifier=comparison, text=text)


def source_of(dst: Operand, lanes: int) -> Operand:
    """Return the source that reads what a direct destination wrote."""
    assert dst.var is not None
    region = SCALAR_REGION if lanes == 1 else f"{dst.region};1,0"
    return region_operand(dst.var, dst.start, dst.type, region, lanes)


class OperandReader:
    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols
        self._row = symbols.machine.grf_bytes

    def vector(self, text: str, lanes: int, writes: bool = False) -> Operand:
        """Read any operand of an arithmetic instruction."""
        if match := _DIRECT.fullmatch(text):
            return self._direct(match, lanes, writes)
        if match := _INDIRECT.fullmatch(text):
            return self._indirect(match, lanes, writes)
        if not writes and (match := _IMMEDIATE.fullmatch(text)):
            return replace(_immediate(match[1], _type(match[2], text)))
        if not writes and (match := _ADDRESS_OF.fullmatch(text)):
            symbol = self._symbols.find(match[1])
            start = symbol.offset + int(match[2] or match[3] or 0)
            variable = self._in_file(symbol, File.GRF, match[1])
            return Operand(Form.ADDRESS, variable, start, type="uw", alias=symbol.alias)
        raise LineError(f"this operand is malformed or cut off: {shorten(text)}")

    def raw(self, text: str, size: int | None = None) -> Operand:
        """Read `V.offset` or `V`: `size` consecutive bytes, or all that are left."""
        with_offset = RAW.fullmatch(text)
        match = with_offset or _DIRECT.fullmatch(text)
        if match is None:
            raise LineError(f"this operand is malformed or cut off: {shorten(text)}")
        name = match[1] if with_offset else match[2]
        symbol = self._symbols.find(name)
        if symbol.register == "null":
            return null()
        if with_offset:
            start = symbol.offset + int(match[2])
        else:
            start = self._start(symbol, match[3], match[4])
        variable = self._in_file(symbol, File.GRF, name)
        touched = span(min(size or variable.size, variable.size))
        operand = Operand(Form.DIRECT, variable, start, touched, symbol.type, alias=symbol.alias)
        return self._inside(operand, variable, text)

    def flag(self, text: str, first_lane: int, lanes: int) -> Operand:
        """Read a predicate, or the flag that a comparison writes."""
        match = _PREDICATE.fullmatch(text)
        if match is None:
            raise LineError(f"this predicate is malformed: {shorten(text)}")
        inverted, name, control = match.groups("")
        variable = self._in_file(self._symbols.find(name), File.FLAG, name)
        if control:
            return Operand(
                Form.DIRECT, variable, 0, span(variable.bits), "", f"{control}{variable.bits}h",
                inverted,
            )  # fmt: skip
        start = first_lane if first_lane < variable.bits else 0
        operand = Operand(Form.DIRECT, variable, start, span(max(lanes, 1)), modifier=inverted)
        bind(operand, variable)
        return operand

    def _direct(self, match: re.Match[str], lanes: int, writes: bool) -> Operand:
        modifier, name, row, sub, region = match.groups("")
        symbol = self._symbols.find(name)
        variable, type_ = symbol.variable, symbol.type
        if variable is not None and variable.file is File.FLAG:
            type_ = "uw" if variable.bits <= 16 else "ud"
            return region_operand(variable, 0, type_, "1" if writes else SCALAR_REGION, 1)
        if row and not sub:
            # Address and state variables have one offset, and a width in place of a region.
            start = symbol.offset + int(row) * TYPE_SIZES[type_]
            width = int(region.partition(";")[0] or lanes)
            region = "1" if writes else PACKED_REGION if width >= lanes else f"0;{width},1"
        elif not region or writes == (";" in region) or (modifier and writes):
            role = "destination" if writes else "source"
            raise LineError(f"this {role} is malformed or cut off: {shorten(match[0])}")
        else:
            start = self._start(symbol, row, sub)
        region = _plain_region(region, lanes, writes)
        if symbol.register == "null":
            return null(type_, region)
        if variable is None:
            return architecture(symbol.register, start, type_, region, lanes, _MODIFIERS[modifier])
        operand = region_operand(variable, start, type_, region, lanes)
        operand.modifier, operand.alias = _MODIFIERS[modifier], symbol.alias
        return self._inside(operand, variable, match[0])

    def _indirect(self, match: re.Match[str], lanes: int, writes: bool) -> Operand:
        modifier, name, sub, displacement, region, type_ = match.groups("")
        variable = self._in_file(self._symbols.find(name), File.ADDRESS, name)
        if writes and "," in region:
            raise LineError(f"this destination is malformed: {shorten(match[0])}")
        per_address = int(region.partition(",")[0]) if parse_region(region) is None else lanes
        addresses = max(lanes // max(per_address, 1), 1)
        operand = Operand(
            Form.INDIRECT, variable, int(sub) * WORD, span(addresses * WORD),
            _type(type_, match[0]), region, _MODIFIERS[modifier], None, int(displacement or 0),
        )  # fmt: skip
        if operand.end > variable.size:
            raise LineError(f"{shorten(match[0])} needs more addresses than {name} holds")
        return operand

    def _start(self, symbol: Symbol, row: str | None, sub: str | None) -> int:
        return symbol.offset + int(row or 0) * self._row + int(sub or 0) * TYPE_SIZES[symbol.type]

    def _inside(self, operand: Operand, variable: Variable, text: str) -> Operand:
        if operand.start >= variable.size:
            raise self._symbols.misfit(f"{shorten(text)} lies outside its variable")
        if operand.end > variable.size:
            bind(operand, variable)
        return operand

    @staticmethod
    def _in_file(symbol: Symbol, file: File, name: str) -> Variable:
        if symbol.variable is None or symbol.variable.file is not file:
            kind = {File.GRF: "a general", File.FLAG: "a predicate", File.ADDRESS: "an address"}
            raise LineError(f"{name} is not {kind[file]} variable")
        return symbol.variable


def _type(written: str, text: str) -> str:
    if written.lower() not in TYPE_SIZES:
        raise LineError(f"unknown type in {shorten(text)}")
    return written.lower()


@lru_cache(1024)
def _immediate(digits: str, type_: str) -> Operand:
    written = Operand(Form.IMMEDIATE, type=type_, text=f"{digits}:{type_}")
    value = integer_of(written)
    return written if value is None else narrowest(value, type_)


@lru_cache(1024)
def _plain_region(region: str, lanes: int, writes: bool) -> str:
    """Give equal regions one spelling."""
    if writes:
        return region if lanes > 1 and int(region) else "1"
    layout = parse_region(region)
    assert layout is not None
    if lanes == 1:
        return SCALAR_REGION
    if layout.width > 1 and (
        layout.width >= lanes or layout.vertical == layout.width * layout.horizontal
    ):
        return f"{layout.horizontal};1,0"
    return region
