"""Read the types and constants of one statement."""

from __future__ import annotations

import re
import struct

from grfscope.vector.constants import Constant, Lane, constant, float_bits, splat
from grfscope.vector.types import FLOATS, LABEL, METADATA, VOID, Type, TypeKind, integer

NAME = r'(?:[-\w$.]+|"[^"]*")'
MOST_NESTED = 100
_MOST_ELEMENTS = 1 << 16
_TOKEN = re.compile(
    rf"<\d+ x (?:i\d+|float|half|double)>|[%@!#]{NAME}"
    r"|c?\"[^\"]*\"|-?\d[\w.]*(?:[-+]\d+)?|[\w.]+|\S"
)
_INTEGER_TYPE = re.compile(r"i([1-9]\d{0,3})")
_INTEGER = re.compile(r"-?\d{1,1300}")
_HEX_FLOAT = re.compile(r"0x([HR][\da-fA-F]{1,4}|[\da-fA-F]{1,16})")
_POINTER_BITS = re.compile(r"-p(\d{0,8}):(16|32|64)\b")
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_NAMED = {"void": VOID, "label": LABEL, "metadata": METADATA, **FLOATS}
_RARE_TYPES = ("token", "opaque", "fp128", "x86_fp80", "ppc_fp128")
_WHOLE: dict[str, Lane] = {"undef": None, "poison": None, "zeroinitializer": 0, "null": 0}


class TextError(Exception):
    """A syntax error at one character of a statement."""

    def __init__(self, cause: str, offset: int = 0) -> None:
        super().__init__(cause)
        self.offset = offset


class TypeTable:
    """The named types and pointer sizes that the module declares."""

    def __init__(self, layout: str, definitions: dict[str, str]) -> None:
        self._pointer_bits = {s or "0": int(n) for s, n in _POINTER_BITS.findall(f"-{layout}")}
        self._definitions = definitions
        self.known: dict[str, Type] = dict(_NAMED)
        self.constants: dict[tuple[Type, str], Constant] = {}

    def pointer(self, text: str, space: str) -> Type:
        bits = self._pointer_bits.get(space, self._pointer_bits.get("0", 64))
        return Type(text, TypeKind.POINTER, bits)

    def is_named(self, name: str) -> bool:
        return name in self._definitions

    def named(self, name: str, depth: int) -> Type:
        self.known[name] = Type(name, TypeKind.AGGREGATE)  # What a pointer inside it sees.
        body = Cursor(self._definitions[name], self).type(depth + 1)
        self.known[name] = Type(name, TypeKind.AGGREGATE, body.bits, body.count, None, body.members)
        return self.known[name]


class Cursor:
    def __init__(self, text: str, table: TypeTable) -> None:
        self.text, self._table = text, table
        self._matches = list(_TOKEN.finditer(text))
        self._tokens = [*(match[0] for match in self._matches), "", ""]
        self.at = 0

    def peek(self, ahead: int = 0) -> str:
        return self._tokens[self.at + ahead]

    def take(self) -> str:
        token = self._tokens[self.at]
        if not token:
            raise self.error("more")
        self.at += 1
        return token

    def accept(self, token: str) -> bool:
        found = self._tokens[self.at] == token
        self.at += found
        return found

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise self.error(f"`{token}`")

    @property
    def offset(self) -> int:
        """Where the next token starts."""
        return self._matches[self.at].start() if self.peek() else len(self.text)

    @property
    def end(self) -> int:
        """Where the last token ended."""
        return self._matches[self.at - 1].end()

    def error(self, wanted: str) -> TextError:
        found = f"`{self.peek()[:40]}`" if self.peek() else "the end of the line"
        return TextError(f"expected {wanted}, but found {found}", self.offset)

    def number(self) -> int:
        if not self.peek().isdecimal() or len(self.peek()) > 18:
            raise self.error("a number")
        return int(self.take())

    def skip(self) -> None:
        """Step over a token, or over a bracket and all that it holds."""
        pending: list[str] = []
        while True:
            token = self.peek()
            if token in _CLOSERS:
                pending.append(_CLOSERS[token])
            elif pending and (not token or token in _CLOSERS.values()):
                self.expect(pending.pop())
                self.at -= 1
            self.take()
            if not pending:
                return

    @property
    def at_type(self) -> bool:
        token = self.peek()
        is_word = token in _NAMED or token in ("ptr", "target", *_RARE_TYPES)
        return is_word or token[:1] in ("<", "[", "{", "%") or bool(_INTEGER_TYPE.fullmatch(token))

    def skip_words(self) -> None:
        """Step over flags, linkage and attributes, up to a type."""
        while self.peek() and not self.at_type:
            self.skip()

    def type(self, depth: int = 0, *, in_call: bool = False) -> Type:
        """In a call, a function type stands for its result."""
        if depth > MOST_NESTED:
            raise TextError(f"this type is nested over {MOST_NESTED} deep", self.offset)
        type_ = result = self._simple_type(depth)
        while self.peek() in ("*", "addrspace", "("):
            if self.accept("("):
                result = type_
                type_ = Type(
                    f"{type_} ({', '.join(map(str, self._types(')', depth)))})", TypeKind.OTHER
                )
            else:
                words, space = self._address_space()
                self.expect("*")
                type_ = result = self._table.pointer(f"{type_}{words}*", space)
        return result if in_call else type_

    def _simple_type(self, depth: int) -> Type:
        table, token = self._table, self.peek()
        if not self.at_type or (token[0] == "%" and not table.is_named(token)):
            raise self.error("a type")
        self.at += 1
        if token in table.known:
            return table.known[token]
        if token[0] == "%":
            return table.named(token, depth)
        if token == "ptr":
            words, space = self._address_space()
            return table.pointer(f"ptr{words}", space)
        if token == "{" or (token == "<" and self.accept("{")):
            members = tuple(self._types("}", depth))
            text = f"{{ {', '.join(map(str, members))} }}" if members else "{}"
            if token == "<":
                self.expect(">")
            return Type(f"<{text}>" if token == "<" else text, TypeKind.AGGREGATE, members=members)
        if token in _CLOSERS:
            return self._sequence(_CLOSERS[token], depth)
        if token == "target":
            start = self.offset
            self.skip()
            return table.pointer(f"target{self.text[start : self.end]}", "0")
        if token in _RARE_TYPES:
            return Type(token, TypeKind.AGGREGATE)
        if token[0] == "i":
            return table.known.setdefault(token, integer(int(token[1:])))
        try:
            vector = Cursor(f"< {token[1:]}", table).type()
        except TextError as error:
            raise TextError(str(error), self.end) from None
        return table.known.setdefault(token, vector)

    def _sequence(self, closer: str, depth: int) -> Type:
        count = self.number()
        self.expect("x")
        element = self.type(depth + 1)
        self.expect(closer)
        if closer == "]":
            return Type(f"[{count} x {element}]", TypeKind.AGGREGATE, 8 * element.size, count)
        if not 0 < count <= _MOST_ELEMENTS or element.is_vector or not element.has_lanes:
            cause = f"a vector holds 1 to {_MOST_ELEMENTS:,} numbers or pointers"
            raise TextError(cause, self.end)
        return element.times(count)

    def _types(self, closer: str, depth: int) -> list[Type]:
        types: list[Type] = []
        while not self.accept(closer):
            if types:
                self.expect(",")
            types.append(
                Type("...", TypeKind.OTHER) if self.accept("...") else self.type(depth + 1)
            )
        return types

    def _address_space(self) -> tuple[str, str]:
        if not self.accept("addrspace"):
            return "", "0"
        self.expect("(")
        space = self.number()
        self.expect(")")
        return f" addrspace({space})" * (space != 0), str(space)

    def constant(self, type_: Type) -> Constant:
        start, first = self.offset, self.at
        word = self.peek()
        if word[:1] == "!":  # Metadata: `!7`, `!{…}` or `!DIExpression(…)`.
            self.take()
            if self.peek() in ("(", "{"):
                self.skip()
        elif (
            word[:1].isalpha()
            and word not in (*_WHOLE, "true", "false", "none")
            and '"' not in word
        ):
            while self.peek() != "(":  # An expression: its opcode, flags and operands.
                if not self.peek()[:1].isalpha():
                    self.at = first
                    raise self.error(f"a value of type {type_}")
                self.take()
            self.skip()
        else:
            self.skip()
        key = type_, self.text[start : self.end].replace("\n", " ")
        if key not in self._table.constants:
            after, self.at = self.at, first
            self._table.constants[key] = Constant(*key, self._lanes(type_))
            self.at = after
        return self._table.constants[key]

    def _lanes(self, type_: Type) -> tuple[Lane, ...] | None:
        word = self.peek()
        if not type_.has_lanes:
            return None
        if word in _WHOLE:
            return splat(type_, _WHOLE[word]).lanes
        if type_.is_vector and word in ("<", "splat"):
            self.at += 1 + (word == "splat")
            items: list[Constant] = []
            while not items or self.accept(","):
                if self.type() != type_.scalar:
                    raise TextError(f"the elements of {type_} must be {type_.scalar}", self.end)
                items.append(self.constant(type_.scalar))
            self.expect(">" if word == "<" else ")")
            items *= type_.count if word == "splat" else 1
            if len(items) != type_.count:
                raise TextError(f"{type_} has {type_.count} elements, not {len(items)}", self.end)
            lanes = [lane for item in items for lane in item.lanes or ()]
            return tuple(lanes) if len(lanes) == len(items) else None
        if word[0] == "@" or (word[0].isalpha() and word not in ("true", "false")):
            return None
        return constant(type_, [self._scalar(type_)]).lanes

    def _scalar(self, type_: Type) -> int:
        word = {"true": "1", "false": "0"}.get(self.peek(), self.peek())
        if not type_.is_vector:
            if type_.kind is TypeKind.INTEGER and _INTEGER.fullmatch(word):
                return int(word)
            if type_.kind is TypeKind.FLOAT:
                try:
                    if not _HEX_FLOAT.fullmatch(word):
                        return float_bits(type_, float(word))
                    if word[2] in "HR":
                        return int(word[3:], 16)
                    return float_bits(type_, *struct.unpack(">d", int(word, 16).to_bytes(8)))
                except (ValueError, OverflowError):
                    pass
        raise self.error(f"a value of type {type_}")
