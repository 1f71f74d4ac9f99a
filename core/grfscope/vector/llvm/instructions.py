"""Read the instructions of one function."""

from __future__ import annotations

import re

from grfscope.vector import operations as ops
from grfscope.vector.ir import Instruction, Operand, plain
from grfscope.vector.llvm.scope import Scope
from grfscope.vector.llvm.syntax import Cursor, TextError, TypeTable
from grfscope.vector.types import I1, LABEL, METADATA, VOID, Type, TypeKind

_LISTS = {
    "select": 3, "fneg": 1, "freeze": 1, "store": 2, "extractelement": 2, "insertelement": 3,
    "shufflevector": 3, "extractvalue": 1, "insertvalue": 2, "atomicrmw": 2, "cmpxchg": 3,
}  # fmt: skip
_CALL_PREFIXES = ("tail", "musttail", "notail")
_OPCODES = frozenset(
    {*ops.BINARY, *ops.COMPARES, *ops.CASTS, *ops.TERMINATORS, *_LISTS, *_CALL_PREFIXES}
    | {"call", "phi", "load", "alloca", "getelementptr", "fence"}
)
_CONSTANT_WORDS = _OPCODES | {
    "undef", "poison", "zeroinitializer", "null", "true", "false", "none", "splat", "blockaddress",
}  # fmt: skip
_LOCATION = re.compile(r"!dbg\s+(!\d+)")
_BREAK = re.compile(r"\s*\n\s*")
_ADDRESS_SPACE = re.compile(r"addrspace\((\d+)\)\*?$")


class InstructionReader:
    def __init__(self, text: str, table: TypeTable, scope: Scope) -> None:
        self._cursor, self._table, self._scope = Cursor(text, table), table, scope
        self._operands: list[Operand] = []
        self._template: list[str] = []
        self._indices: list[int] = []
        self._from = 0
        self._op = self._head = ""

    def read(self) -> Instruction:
        cursor, name = self._cursor, None
        if cursor.peek(1) == "=" and cursor.peek()[0] == "%":
            name = cursor.take()
            cursor.take()
        self._from = cursor.offset
        type_ = self._operation()
        self._check_end()
        if name and type_ == VOID:
            raise TextError(f"{name} cannot name an instruction that has no result")
        result = None if type_ == VOID else self._scope.define(name, type_)
        if result and self._op in ("alloca", "getelementptr"):
            self._scope.guessed[result] = type_
        tail = cursor.text[self._from :].rstrip()
        template = [*self._template, tail]
        if "\n" in cursor.text:
            template = [_BREAK.sub(" ", piece) for piece in template]
        location = _LOCATION.search(tail)
        id_ = next(self._scope.ids)
        return Instruction(
            id_, id_, self._op, result, tuple(self._operands), tuple(template), self._head,
            tuple(self._indices), self._scope.line, location[1] if location else "",
        )  # fmt: skip

    def _operation(self) -> Type:
        cursor = self._cursor
        if cursor.peek() in _CALL_PREFIXES:
            cursor.take()
        op = self._op = cursor.peek()
        if op.startswith("#dbg_"):
            cursor.take()
            self._debug_operands()
            return VOID
        if op not in _OPCODES or op in _CALL_PREFIXES:
            raise cursor.error("an instruction")
        cursor.take()
        if op in ("unreachable", "fence"):
            return VOID
        cursor.skip_words()
        self._head = " ".join(cursor.text[self._from : cursor.offset].split())
        if op in ops.BINARY or op in ops.COMPARES:
            type_ = self._lanes(self._typed().type)
            cursor.expect(",")
            self._value(type_)
            return type_ if op in ops.BINARY else I1.times(type_.count) if type_.is_vector else I1
        if op in ops.CASTS:
            return self._cast()
        if op in _LISTS:
            return self._list()
        if op in ops.TERMINATORS:
            self._terminator()
            return VOID
        if op == "call":
            return self._call()
        return self._phi() if op == "phi" else self._memory()

    def _value(self, type_: Type) -> Operand:
        cursor = self._cursor
        self._template.append(cursor.text[self._from : cursor.offset])
        operand: Operand
        if cursor.peek()[:1] == "%" and len(cursor.peek()) > 1:
            operand = self._scope.use(cursor.take(), type_)
        elif type_ is LABEL:
            raise cursor.error("a label")
        else:
            operand = cursor.constant(type_)
        self._operands.append(operand)
        self._from = cursor.end
        return operand

    def _typed(self) -> Operand:
        return self._value(self._cursor.type())

    def _lanes(self, type_: Type) -> Type:
        self._require(type_.has_lanes, f"cannot work on {type_}")
        return type_

    def _require(self, holds: bool, problem: str) -> None:
        if not holds:
            raise TextError(f"this {self._op} {problem}")

    def _cast(self) -> Type:
        source = self._lanes(self._typed().type)
        self._cursor.expect("to")
        result = self._lanes(self._cursor.type())
        if self._op == "bitcast":
            fits = source.bits * source.count == result.bits * result.count
        else:
            fits = source.count == result.count and source.is_vector == result.is_vector
        self._require(fits, f"cannot turn {source} into {result}")
        return result

    def _list(self) -> Type:
        cursor, op = self._cursor, self._op
        types = [self._typed().type]
        for _ in range(_LISTS[op] - 1):
            cursor.expect(",")
            types.append(self._typed().type)
        first, last = types[0], types[-1]
        if op in ("store", "atomicrmw", "cmpxchg"):
            pair = Type(f"{{ {last}, i1 }}", TypeKind.AGGREGATE, members=(last, I1))
            return {"store": VOID, "atomicrmw": last}.get(op, pair)
        if op.endswith("value"):
            member = self._member(first)
            self._require(op == "extractvalue" or member == last, f"needs a {member}")
            return member if op == "extractvalue" else first
        if op == "select":
            fits = first.is_predicate and first.count in (1, last.count) and types[1] == last
            self._require(fits, "has operands that do not fit each other")
            return last
        if op in ("fneg", "freeze"):
            return self._lanes(first)
        second = {"shufflevector": first, "insertelement": first.scalar}.get(op, last)
        fits = types[1] == second and last.is_vector == (op == "shufflevector")
        fits &= first.is_vector and last.kind is TypeKind.INTEGER
        self._require(fits, "has operands that do not fit each other")
        if op == "shufflevector":
            return first.times(last.count)
        return first.scalar if op == "extractelement" else first

    def _member(self, type_: Type) -> Type:
        cursor = self._cursor
        while not self._indices or (cursor.peek() == "," and cursor.peek(1).isdecimal()):
            cursor.expect(",")
            index = cursor.number()
            self._indices.append(index)
            if type_.text[0] == "[":
                self._op = f"{self._op.removesuffix('.array')}.array"
                type_ = Cursor(type_.text[:-1].partition(" x ")[2], self._table).type()
            else:
                self._require(index < len(type_.members), f"names no member of {type_}")
                type_ = type_.members[index]
        return type_

    def _terminator(self) -> None:
        cursor = self._cursor
        if self._op == "ret" and cursor.peek() == "void" and cursor.peek(1) != "(":
            cursor.take()
            return
        self._typed()
        while self._op != "ret" and cursor.peek() and cursor.peek(1)[:1] != "!":
            if not (cursor.accept(",") or cursor.accept("[") or cursor.accept("]")):
                self._typed()
        shape = "".join("l" if each.type is LABEL else "v" for each in self._operands)
        wanted = {"ret": "v", "br": "l|vll", "switch": "(vl)+", "indirectbr": "vl+"}[self._op]
        self._require(bool(re.fullmatch(wanted, shape)), "is malformed or cut off")
        if shape != "l" and self._op in ("br", "switch"):
            first = self._operands[0].type
            fits = first == I1 if self._op == "br" else first.kind is TypeKind.INTEGER
            self._require(fits, f"cannot branch on {first}")

    def _phi(self) -> Type:
        cursor = self._cursor
        type_ = cursor.type()
        self._require(type_.kind is not TypeKind.OTHER, f"cannot work on {type_}")
        while not self._operands or (cursor.peek(1) == "[" and cursor.accept(",")):
            cursor.expect("[")
            self._value(type_)
            cursor.expect(",")
            self._value(LABEL)
            cursor.expect("]")
        return type_

    def _memory(self) -> Type:
        cursor = self._cursor
        type_ = cursor.type()
        while cursor.peek() == "," and cursor.peek(1)[:1] not in ("!", "a"):  # align, addrspace
            cursor.take()
            cursor.accept("inrange")
            self._typed()
        self._require(self._op == "alloca" or bool(self._operands), "needs a pointer")
        if self._op == "load":
            return type_
        known = self._scope.expected_type(cursor.text.split(None, 1)[0])
        base = self._operands[0].type.scalar.text if self._op != "alloca" else ""
        space = _ADDRESS_SPACE.search(base)
        pointer = self._table.pointer("ptr", space[1] if space else "0")
        return known or pointer

    def _call(self) -> Type:
        cursor = self._cursor
        type_ = cursor.type(in_call=True)
        if cursor.peek()[:1] == "@":
            self._head = cursor.take()
            self._op = ops.intrinsic_of(plain(self._head))
        elif cursor.accept("asm"):
            self._op, self._head = "asm", "asm"
            while cursor.peek() != "(":
                cursor.take()
        else:
            self._op = self._head = "call.indirect"
            self._value(self._scope.expected_type(cursor.peek()) or self._table.pointer("ptr", "0"))
        if self._op.startswith("llvm.dbg."):
            self._debug_operands()
            return type_
        cursor.expect("(")
        is_first = True
        while not cursor.accept(")"):
            if not is_first:
                cursor.expect(",")
            is_first = False
            argument = cursor.type()
            if argument is METADATA and cursor.at_type:
                argument = cursor.type()
            self._require(argument is not LABEL, "cannot pass a label")
            self._skip_attributes()
            self._value(argument)
        if not _has_its_shape(self._op, type_, [each.type for each in self._operands]):
            self._op += ".malformed"
        return type_

    def _skip_attributes(self) -> None:
        cursor = self._cursor
        while (word := cursor.peek()).isidentifier() and word not in _CONSTANT_WORDS:
            cursor.take()
            if word == "align" or cursor.peek() == "(":
                cursor.skip()

    def _debug_operands(self) -> None:
        """Find the values in the metadata, which must follow when a pass replaces them."""
        cursor, depth = self._cursor, 1
        cursor.expect("(")
        while depth:
            if cursor.at_type and cursor.peek() != "metadata" and cursor.peek() != "{":
                self._typed()
            else:
                depth += {"(": 1, ")": -1}.get(cursor.take(), 0)

    def _check_end(self) -> None:
        cursor = self._cursor
        is_open = self._op in ("fence", "atomicrmw", "cmpxchg", "load", "store", "asm")
        if cursor.peek() not in ("", ",") and not is_open and self._head[:1] not in ("@", "c"):
            raise cursor.error("the end of the instruction")
        while cursor.peek():
            if cursor.peek() in (")", "]", "}", ">", "=") and cursor.text[cursor.end - 1] != '"':
                raise cursor.error("the end of the instruction")
            if cursor.accept(",") and not cursor.peek():
                raise cursor.error("more")
            cursor.skip()


def _has_its_shape(op: str, result: Type, operands: list[Type]) -> bool:
    """Return whether the operands fit the intrinsic. If they do not, the call is opaque."""
    if op not in ops.PURE:
        return True
    if not operands or not all(each.has_lanes for each in (result, *operands)):
        return False
    first = operands[0]
    if op in ops.ARITHMETIC:
        return all(each.count in (1, result.count) for each in operands)
    if op in ops.READS or op in ops.WRITES:
        part = result if op in ops.READS else operands[min(1, len(operands) - 1)]
        count = {ops.READ: 6, ops.READ_PREDICATE: 2, ops.WRITE_PREDICATE: 3}.get(op, 8)
        is_flag = op in (ops.READ_PREDICATE, ops.WRITE_PREDICATE)
        fits = first.is_predicate if is_flag else first.bits in (8, 16, 32, 64)
        fits &= part.scalar == first.scalar and (op in ops.READS or result == first)
        return fits and len(operands) == count
    if op in ops.REDUCTIONS:
        return len(operands) == 1 and first.is_predicate and result == I1
    if op == ops.ADD_ADDRESS:
        return len(operands) == 2 and operands[1] == result and first.count in (1, result.count)
    return first == result and len(operands) == 1 + (op == ops.TO_ADDRESS)
