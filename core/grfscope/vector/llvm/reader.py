"""Read LLVM assembly. Only function bodies are taken apart; the rest stays text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import replace

from grfscope.support.errors import InputError
from grfscope.support.text import MAX_INSTRUCTIONS, TOO_LONG
from grfscope.vector.flow import Flow, index_of
from grfscope.vector.ir import FIRST_ID, Block, Function, Instruction, Local, Module
from grfscope.vector.llvm.instructions import InstructionReader
from grfscope.vector.llvm.scope import Scope
from grfscope.vector.llvm.syntax import NAME, Cursor, TextError, TypeTable
from grfscope.vector.operations import TERMINATORS
from grfscope.vector.types import LABEL, VOID, Type

_CODE = re.compile(r'(?:[^;"]+|"[^"]*"?)*')
_STRING = re.compile(r'"[^"]*"')
_LABEL = re.compile(rf"({NAME}):\s*")
_ASSIGNMENT = re.compile(rf"(?:attributes\s+)?([%@!#$^]{NAME})\s*=\s*(.*)", re.DOTALL)
_LAYOUT = re.compile(r'target\s+datalayout\s*=\s*"(.*)"')
_KEYWORD = re.compile(r"(?:source_filename|target|module\s+asm|uselistorder\w*)\b")
_CONTINUES = re.compile(
    r"[,(\[<{@]|(?:to|i\d+|float|half|double|ptr|label)\b(?!:)|[#!]\d+\s*(?![\s\d=])"
)
_CALL_WITHOUT_CALLEE = re.compile(r"(?:define|declare|(?:\S+\s*=\s*)?(?:tail )?call)\s[^(@]*")


class LlvmStatement(Struct, frozen=True):
    line: int
    last_line: int
    text: str


def read_module(text: str, path: PurePath) -> Module:
    return _Reader(text, path).read()


def _statements(lines: list[str]) -> list[LlvmStatement]:
    """Drop comments, and join the lines of a statement with newlines."""
    found: list[tuple[int, list[str]]] = []
    depth, is_open = 0, False
    for number, line in enumerate(lines, 1):
        match = _CODE.match(line) if ";" in line else None
        code = (match[0] if match else line).strip()
        if not code:
            continue
        starts = _ASSIGNMENT.match(code) or code.startswith(("define ", "declare "))
        if found and not starts and (depth > 0 or is_open or _CONTINUES.match(code)):
            first, parts = found[-1]
            parts += [""] * (number - first - len(parts)) + [code]
        else:
            found.append((number, [code]))
            depth = 0
        bare = _STRING.sub("", code) if '"' in code else code
        depth += sum(map(bare.count, "([")) - sum(map(bare.count, ")]"))
        if found[-1][1][0][0] in "!%@a":  # The braces of a function do not join its lines.
            depth += bare.count("{") - bare.count("}")
        is_open = code[-1] in ",=" or bool(_CALL_WITHOUT_CALLEE.fullmatch(bare) and code[-1] != ":")
    return [
        LlvmStatement(first, first + len(parts) - 1, "\n".join(parts)) for first, parts in found
    ]


class _Reader:
    def __init__(self, text: str, path: PurePath) -> None:
        self._module = Module(path, text.split("\n"))
        statements = _statements(self._module.lines)
        self._pending = statements[::-1]
        self._ids = count(FIRST_ID)
        self._nodes: dict[str, str] = {}
        layout, types = "", {}
        for statement in statements:
            if match := _LAYOUT.match(statement.text):
                layout = match[1]
            elif match := re.match(rf"(%{NAME})\s*=\s*type\s(.*)", statement.text, re.DOTALL):
                types[match[1]] = match[2]
        self._table = TypeTable(layout, types)

    def read(self) -> Module:
        module, copied = self._module, 0
        while self._pending:
            statement = self._pending.pop()
            with self._located(statement):
                if not re.match(r"define\b", statement.text):
                    self._top_level(statement.text)
                    continue
                function, last_line = self._function(statement)
            module.pieces += [*module.lines[copied : statement.line - 1], function]
            module.functions[function.name] = function
            copied = last_line
        module.pieces += module.lines[copied:]
        module.nodes, module.next_id = self._nodes, next(self._ids)
        return module

    @contextmanager
    def _located(self, statement: LlvmStatement) -> Iterator[None]:
        try:
            yield
        except TextError as error:
            line = statement.line + statement.text.count("\n", 0, error.offset)
            raise InputError(self._module.path, line, str(error)) from None

    def _top_level(self, text: str) -> None:
        cursor = Cursor(text if text[0] in "d@" else "", self._table)
        match = _ASSIGNMENT.match(text)
        if cursor.accept("declare"):
            self._signature(cursor, Scope(count()))
        elif match and text[0] == "@":
            cursor.at = 2
            cursor.skip_words()
            self._module.globals[match[1]] = cursor.type(), text
        elif match and text[0] in "!a":
            bare = _STRING.sub("", match[2])
            if not bare.endswith(("}", ")")) or any(
                bare.count(first) != bare.count(second) for first, second in ("{}", "()")
            ):
                raise TextError(f"{match[1]} is malformed or cut off")
            self._nodes[match[1]] = match[2].replace("\n", " ")
        elif not _KEYWORD.match(text) and not (
            match and (text[0] != "%" or self._table.is_named(match[1]))
        ):
            raise TextError(
                f"this is not LLVM text outside a function: {text.splitlines()[0][:60]}"
            )

    def _signature(self, cursor: Cursor, scope: Scope) -> tuple[str, Type, list[Local]]:
        cursor.skip_words()
        result = cursor.type()
        if cursor.peek()[:1] != "@":
            raise cursor.error("the name of the function")
        name = cursor.take()
        cursor.expect("(")
        arguments: list[Local] = []
        while not cursor.accept(")"):
            if arguments:
                cursor.expect(",")
            if cursor.accept("..."):
                continue
            type_, argument = cursor.type(), None
            while cursor.peek() not in (",", ")"):
                argument = cursor.peek() if cursor.peek()[:1] == "%" else argument
                cursor.skip()
            arguments.append(scope.define(argument, type_))
        self._module.declared[name] = (result, *(each.type for each in arguments))
        return name, result, arguments

    def _function(self, first: LlvmStatement) -> tuple[Function, int]:
        scope = Scope(self._ids)
        cursor = Cursor(first.text, self._table)
        name, result, arguments = self._signature(cursor, scope)
        if name in self._module.functions:
            raise TextError(f"{name} is defined twice")
        while not cursor.accept("{"):
            if not cursor.peek():
                raise cursor.error("`{`")
            cursor.take()
        header = " ".join(first.text[: cursor.end - 1].split("\n")).rstrip()
        if rest := first.text[cursor.end :].strip():
            self._pending.append(LlvmStatement(first.last_line, first.last_line, rest))
        blocks, last_line = self._blocks(scope, name, first)
        function = Function(name, header, result, tuple(arguments), blocks, first.line)
        if scope.awaited:
            missing, line = next(iter(scope.awaited.items()))
            raise InputError(self._module.path, line, f"{missing} is used, but never defined")
        if problem := next(_problems(function), None):
            raise InputError(self._module.path, problem[0].line, problem[1])
        return function, last_line

    def _blocks(self, scope: Scope, name: str, statement: LlvmStatement) -> tuple[list[Block], int]:
        blocks: list[Block] = []
        code: list[Instruction] | None = None
        size = 0
        while self._pending:
            statement = self._pending.pop()
            text, scope.line = statement.text, statement.line
            label = _LABEL.match(text)
            with self._located(statement):
                if (text == "}" or label) and (code is not None or (not blocks and not label)):
                    raise TextError("the block before this line does not end in br or ret")
                if text == "}":
                    return blocks, statement.last_line
                if code is None:
                    code = []
                    blocks.append(Block(scope.define(label and f"%{label[1]}", LABEL), code))
                if label:
                    if rest := text[label.end() :]:
                        self._pending.append(replace(statement, text=rest))
                    continue
                if text.count("}") > text.count("{") and text[-1] == "}" and '"' not in text:
                    self._pending.append(replace(statement, text="}"))
                    text = text[:-1]
                code.append(InstructionReader(text, self._table, scope).read())
                if (size := size + 1) > MAX_INSTRUCTIONS:
                    raise TextError(TOO_LONG)
                if code[-1].op in TERMINATORS:
                    code = None
        cause = f"the file is cut off: {name} has no closing brace"
        raise InputError(self._module.path, statement.last_line, cause)


def _problems(function: Function) -> Iterator[tuple[Instruction, str]]:
    """Find what LLVM's verifier would refuse and the passes rely on."""
    flow, index = Flow(function), index_of(function)
    reached = set(flow.order)
    for at in flow.order:
        block = function.blocks[at]
        for each in block.instructions[len(block.phis) :]:
            if each.op == "phi":
                yield each, "a phi must stand at the start of its block"
        for each in block.instructions:
            places = [at] * len(each.operands)
            if each.op == "phi":
                places = [flow.index[label] for label in each.labels for _ in range(2)]
                if set(places) != set(flow.preds[at]):
                    yield each, "this phi does not name the blocks that lead here"
            elif function.blocks[0].label in each.labels:
                yield each, "no branch may lead to the first block"
            elif each.op == "ret" and function.result != next(
                (o.type for o in each.operands), VOID
            ):
                yield each, f"{function.name} returns {function.result}"
            for operand, place in zip(each.operands, places, strict=True):
                definition = index.definitions.get(operand)
                if definition is None or place not in reached or each.is_debug:
                    continue
                def_block = index.block_of[definition]
                if def_block == place:
                    fits = each.op == "phi" or index.position[definition] < index.position[each]
                else:
                    fits = def_block in reached and flow.structure.dominates(def_block, place)
                if not fits:
                    yield each, f"{operand.text} is not defined on every path to this use"
