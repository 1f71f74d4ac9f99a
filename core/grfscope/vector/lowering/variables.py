"""The declarations of a kernel's vISA text: its registers, their aliases, and temporaries."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from itertools import count

from grfscope.vector import operations as ops
from grfscope.vector.ir import Local, Operand, number_of
from grfscope.vector.regions.legal import floor_power
from grfscope.vector.regions.pieces import MOST_LANES
from grfscope.vector.registers.allocation import Register, VirtualAllocation
from grfscope.vector.registers.code import PREDEFINED, Category
from grfscope.vector.types import Type, TypeKind, integer

_INTEGERS = {1: "b", 2: "w", 4: "d", 8: "q"}
_FLOATS = {"half": "hf", "bfloat": "bf", "float": "f", "double": "df"}
_PREDEFINED = {
    7: "%r0",
    8: "%arg",
    9: "%retval",
    10: "%sp",
    11: "%fp",
    13: "%sr0",
    14: "%cr0",
    15: "%ce0",
    18: "%impl_arg_buf_ptr",
    19: "%local_id_buf_ptr",
    20: "%msg0",
}
_ALIGNMENTS = {1: "byte", 2: "word", 4: "dword", 8: "qword"}
_CODE_ADDRESS = Type("code*", TypeKind.POINTER, 32)  # Whatever the size of other pointers.
_RETURN_REGISTER, _RETURN_BYTE = 127, 24
MOST_ADDRESSES = 16


class Sign(Enum):
    ANY = "any"
    SIGNED = "signed"
    UNSIGNED = "unsigned"
    BFLOAT = "bfloat"
    """Not a sign, but it also needs an alias: 16 bits that a conversion takes for a bfloat."""


def storable(type_: Type) -> Type:
    """Return a type of the same size, or the next, whose elements vISA has."""
    if type_.is_function_pointer:
        return _CODE_ADDRESS.times(type_.count)
    if type_.has_lanes and type_.bits in (8, 16, 32, 64):
        return type_
    if type_.is_predicate:
        return integer(16).times(type_.count)
    if type_.has_lanes and type_.bits < 64:
        return integer(max(2 * floor_power(type_.bits), 8)).times(type_.count)
    return integer(32).times(max(-(-type_.bits * type_.count // 32), 1))


def visa_type(type_: Type, sign: Sign = Sign.ANY) -> str:
    scalar = storable(type_).scalar
    if sign is Sign.BFLOAT and scalar.bits == 16:
        return "bf"
    if scalar.kind is TypeKind.FLOAT:
        return _FLOATS[scalar.text]
    return (
        "u" * (sign is Sign.UNSIGNED or scalar.kind is TypeKind.POINTER)
        + _INTEGERS[scalar.element_bytes]
    )


def _declared(register: Register) -> Type:
    """A function pointer shrinks to a dword, unless its register holds a wider value too."""
    types = (register.type, *(each.type for each in register.range.values))
    if register.type.is_function_pointer:
        return max(map(storable, types), key=lambda each: each.size)
    return storable(register.type)


class Variables:
    def __init__(self, allocation: VirtualAllocation, grf_bytes: int) -> None:
        self._allocation, self._grf_bytes = allocation, grf_bytes
        self.registers = {each.name.upper(): each for each in allocation.registers}
        self._declarations: list[str] = []
        general = (
            each.number for each in allocation.registers if each.category is Category.GENERAL
        )
        self._numbers = count(max(general, default=31) + 1)
        if allocation.code.group.needs_return_address:
            next(self._numbers)  # RetIP has a number, though it goes by its name.
        self._in_messages: set[Register] = set()
        self._twins: dict[Operand, Operand] = {}
        self._aliases: dict[str, dict[tuple[Type, Sign], str]] = {}

    def declarations(self) -> Iterator[str]:
        yield from (self._declaration(name, each) for name, each in self.registers.items())
        yield from self._declarations
        offset, grf = self._grf_bytes, self._grf_bytes
        for name, register in self.registers.items():
            is_arf = register.category in (Category.PREDICATE, Category.ADDRESS)
            if register.range.argument and not is_arf:
                type_ = storable(register.type)
                step = max(floor_power(max(min(type_.size, grf), 4)), self.alignment(register))
                offset += -offset % step
                if offset % grf and offset % grf + type_.size > grf:
                    offset += -offset % grf
                if offset + type_.size <= 64 * grf:
                    yield f".input {name} offset={offset} size={type_.size}"
                    offset += type_.size
        if self._allocation.code.group.needs_return_address:
            yield ".decl RetIP v_type=G type=q num_elts=1 align=qword attrs={Input_Output}"
            offset = _RETURN_REGISTER * grf + _RETURN_BYTE
            yield f".implicit_PSEUDO_INPUT RetIP offset={offset} size=8"

    def alignment(self, register: Register) -> int:
        """Return the bytes of a whole register if it fills one or meets a message.

        Otherwise return those of the largest element among its values and aliases.
        """
        if storable(register.type).size >= self._grf_bytes or register in self._in_messages:
            return self._grf_bytes
        aliases = (type_ for type_, _ in self._aliases.get(register.name.upper(), ()))
        types = (*(storable(each.type) for each in register.range.values), *aliases)
        return max(each.element_bytes for each in types)

    def raw(self, value: Operand) -> str:
        """Return the name of a message's payload or result, which must start a register."""
        if register := self.register(value):
            self._in_messages.add(register)
        return self.name(value)

    def register(self, value: Operand) -> Register | None:
        return self._allocation.register_of.get(self._twins.get(value, value))

    def retyped(self, value: Local, type_: Type) -> Local:
        """Return a value that stands for the same register with another type."""
        twin = Local(value.id, value.name, type_)
        self._twins[twin] = value
        return twin

    def has(self, value: Operand) -> bool:
        return self.register(value) is not None or self._predefined(value) is not None

    def root(self, value: Operand) -> str:
        register = self.register(value)
        return register.name.upper() if register else self._predefined(value) or "%null"

    def name(self, value: Operand, sign: Sign = Sign.ANY) -> str:
        """Return the variable, or an alias of it that has the value's type and this sign."""
        register, root, type_ = self.register(value), self.root(value), storable(value.type)
        if register and register.category is not Category.GENERAL:
            return root
        if sign is Sign.BFLOAT and type_.bits != 16:
            sign = Sign.ANY
        is_plain = type_.kind is TypeKind.FLOAT and sign is not Sign.BFLOAT
        key = type_.times(type_.count), Sign.ANY if is_plain else sign
        # A predefined register has no type of its own, so it is always used through an alias.
        own = _declared(register) if register else None
        known = self._aliases.setdefault(
            root, {(own.times(own.count), Sign.ANY): root} if own else {}
        )
        for (other, its_sign), name in known.items():
            is_any = key[1] is Sign.ANY and its_sign is not Sign.BFLOAT
            if other == key[0] and (key[1] is its_sign or is_any):
                return name
        known[key] = self.temporary(type_, sign, f" alias=<{root}, 0>")
        return known[key]

    def aliases(self) -> dict[Register, list[str]]:
        return {
            self.registers[root]: [
                f"{name} ({type_.count} × {visa_type(type_, sign)})"
                for (type_, sign), name in known.items()
                if name != root
            ]
            for root, known in self._aliases.items()
            if root in self.registers
        }

    def temporary(self, type_: Type, sign: Sign = Sign.ANY, alias: str = "") -> str:
        name = f"V{next(self._numbers)}"
        self._declarations.append(self._general(name, type_, sign) + alias)
        return name

    def flag(self, bits: int) -> str:
        name = f"F{next(self._numbers)}"
        self._declarations.append(f".decl {name} v_type=P num_elts={min(bits, MOST_LANES)}")
        return name

    def _predefined(self, value: Operand) -> str | None:
        value = self._twins.get(value, value)
        definition = (
            self._allocation.code.definitions.get(value) if isinstance(value, Local) else None
        )
        if definition is None or definition.op not in PREDEFINED or not definition.operands:
            return None
        number = number_of(definition.operands[0]) or 0
        return (
            f"T{number % 6}" if definition.op == ops.PREDEFINED_SURFACE else _PREDEFINED.get(number)
        )

    def _declaration(self, name: str, register: Register) -> str:
        if register.category is Category.GENERAL:
            align = _ALIGNMENTS.get(self.alignment(register), "GRF")
            return f"{self._general(name, _declared(register), Sign.ANY)} align={align}"
        most = {Category.PREDICATE: MOST_LANES, Category.ADDRESS: MOST_ADDRESSES}
        elements = min(register.type.count, most.get(register.category, register.type.count))
        return f".decl {name} v_type={name[0]} num_elts={elements}"

    @staticmethod
    def _general(name: str, type_: Type, sign: Sign) -> str:
        return (
            f".decl {name} v_type=G type={visa_type(type_, sign)} num_elts={storable(type_).count}"
        )
