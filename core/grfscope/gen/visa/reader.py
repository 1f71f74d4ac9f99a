"""Read vISA text into a program, one statement after the other."""

from __future__ import annotations

from collections import Counter
from pathlib import Path

from grfscope.gen import opcodes
from grfscope.gen.g4.syntax import LineError, shorten
from grfscope.gen.ir import Form, Instruction, Operand, Program
from grfscope.gen.visa.arithmetic import translate_arithmetic
from grfscope.gen.visa.blocks import build_blocks, leaves
from grfscope.gen.visa.branches import place_joins, without_redundant_labels
from grfscope.gen.visa.emitter import Emitter
from grfscope.gen.visa.header import NAME_LINE, read_header
from grfscope.gen.visa.lsc import translate_lsc
from grfscope.gen.visa.messages import end_thread, translate_message
from grfscope.gen.visa.symbols import Symbols
from grfscope.gen.visa.syntax import (
    LABEL,
    NAME,
    VisaLine,
    VisaStatement,
    check_size,
    code_lines,
    parse_statement,
)
from grfscope.support.errors import InputError
from grfscope.support.patterns import regex
from grfscope.target.machine import Machine
from grfscope.views.locations import located

_FUNCTION = regex(r'\.function\s+"?([^"\s]+)"?')
_FILE = regex(r'FILE\s+"(.*)"')
_LOC = regex(r"LOC\s+(\d{1,9})")
_NAMES = regex(rf"(?<![\w.:]){NAME}")
_IGNORED = (".kernel_attr", ".funcdecl", ".version", ".parameter")


class Reader:
    def __init__(self, text: str, path: Path, machine: Machine) -> None:
        self._header = read_header(text, path)
        check_size(text, path)
        start = NAME_LINE.search(text)
        assert start is not None
        following = NAME_LINE.search(text, start.end())
        self.has_more_kernels = following is not None
        self._lines = list(code_lines(text[: following and following.start()], start.start()))
        self._first_line = text.count("\n", 0, start.start()) + 1
        self._path = path
        self.out = Emitter(Symbols(machine, path))
        self.unknown: Counter[str] = Counter()
        self._source_path = ""
        self._starts: list[int] = []
        """Where each function begins in the code."""
        self._labels: set[str] = set()
        self._branch_lines: dict[Instruction, int] = {}
        self._returns: list[Instruction] = []
        self._last_visa = -1

    def read(self) -> Program:
        """Log lines may stand before `.kernel`, and after the code has ended."""
        out = self.out
        stray: InputError | None = None
        ended = 0
        for line in self._lines:
            try:
                if self._take(line):
                    if stray:
                        raise stray
                    ended = len(out.code)
            except LineError as error:
                stray = stray or InputError(self._path, line.number, str(error))
                if not ended or not leaves(out.code[ended - 1]):
                    raise stray from None
        del out.code[ended:]
        try:
            if not ended or self._starts[-1] >= ended or out.symbols.in_scope:
                raise LineError("the file is cut off: it ends before its code does")
            self._end_function("the file is cut off: its code does not end in ret")
        except LineError as error:
            last = self._lines[-1].number if self._lines else self._first_line
            raise stray or InputError(self._path, last, str(error)) from None
        idle = out.idle_state_moves()
        functions = [
            without_redundant_labels([each for each in out.code[start:end] if each not in idle])
            for start, end in zip(self._starts, [*self._starts[1:], None], strict=True)
        ]
        # The shared sampler header is filled in a block of its own.
        body = [out.new_label(f"{functions[0][0].mnemonic}.body")] * bool(out.shared_sampler_header)
        functions[0][1:1] = [*out.entry_code, *body]
        blocks = build_blocks(out, functions, self._branch_lines, self._path)
        symbols = out.symbols
        name, variables = self._header.name, symbols.variables()
        return place_joins(Program(name, out.machine, variables, blocks, symbols.aliases), out)

    def _take(self, line: VisaLine) -> bool:
        """Return whether the line is an instruction."""
        code, out = line.code, self.out
        if code.startswith("."):
            self._directive(code)
            return False
        if code in ("{", "}"):
            (out.symbols.open_scope if code == "{" else out.symbols.close_scope)()
            return False
        self._last_visa = self._last_visa + 1 if line.visa is None else line.visa
        if code.endswith(":") and (label := LABEL.fullmatch(code)):
            self._label(label[1])
        elif location := _LOC.fullmatch(code):
            out.location = located(self._source_path, int(location[1]))
        elif file := _FILE.fullmatch(code):
            self._source_path = file[1]
            out.location = located(file[1], out.location.line) if out.location else None
        else:
            out.statement, out.visa = parse_statement(code), self._last_visa
            if not self._starts:
                self._begin_function("_main")
            self._instruction(out.statement, line)
            out.symbols.leave(line)
            return True
        return False

    def _directive(self, code: str) -> None:
        if code.startswith(".decl"):
            self.out.symbols.declare(code)
        elif code.startswith((".input", ".implicit")):
            self.out.symbols.place_input(code)
        elif function := _FUNCTION.fullmatch(code):
            if self._starts:
                self._end_function("the function before this one does not end in ret")
            self._begin_function(function[1])
        elif not code.startswith(_IGNORED):
            raise LineError(f"this directive is unknown or cut off: {shorten(code)}")

    def _label(self, name: str) -> None:
        if not self._starts:
            self._begin_function(name)
        elif len(self.out.code) != self._starts[-1] + 1 or self.out.code[-1].mnemonic != name:
            self._new_label(name)

    def _new_label(self, name: str) -> None:
        if name in self._labels:
            raise LineError(f"the label {name} appears twice")
        self._labels.add(name)
        self.out.label(name)

    def _begin_function(self, name: str) -> None:
        if not self._starts:
            self.out.symbols.check_inputs()
            self.out.symbols.count_uses(self._lines if self.out.symbols.guessed else ())
        self._starts.append(len(self.out.code))
        self._new_label(name)

    def _end_function(self, problem: str) -> None:
        """Every `ret` has become a jump to the function's one exit, which is added here."""
        out, returns = self.out, self._returns
        if not leaves(out.code[-1]):
            raise LineError(problem)
        if not returns:
            return
        last = returns[-1]
        out.statement = VisaStatement("ret", (), last.lanes, last.first_lane, last.no_mask, "", ())
        out.visa, out.location = last.visa, last.location
        if out.code[-1] is last:
            out.code.pop()
            returns.pop()
        if returns or leaves(out.code[-1]):
            self._new_label(self._exit_label())
        returns.clear()
        if len(self._starts) > 1:
            out.emit("return", None)
        elif self._header.is_function:
            out.emit(opcodes.STACK_RETURN, None)
        else:
            end_thread(out)

    def _exit_label(self) -> str:
        return f"{self.out.code[self._starts[-1]].mnemonic}.exit"

    def _instruction(self, statement: VisaStatement, line: VisaLine) -> None:
        out = self.out
        if branch := self._branch(statement):
            self._branch_lines[branch] = line.number
        elif not (
            translate_arithmetic(out, statement)
            or translate_message(out, statement)
            or translate_lsc(out, statement)
        ):
            if not statement.lanes and line.visa is None:
                raise LineError(f"this is not an instruction: {shorten(line.code)}")
            self._unknown(statement)

    def _branch(self, statement: VisaStatement) -> Instruction | None:
        out, name = self.out, statement.name
        if name in ("ret", "fret"):
            if not statement.lanes or statement.operands:
                raise LineError(f"this {name} is malformed or cut off")
            self._returns.append(self._jump(self._exit_label()))
            return self._returns[-1]
        if name in ("goto", "jmp"):
            return self._jump(statement.expect(1)[0])
        if name == "switchjmp":
            index, labels = statement.expect(2)
            targets = map(_label_operand, labels.strip("()").split(","))
            return out.emit("jmpi", None, out.operands.vector(index, 1), *targets)
        if name == "call":
            return out.emit("call", None, _label_operand(statement.expect(1)[0]))
        if name in ("fcall", "ifcall"):
            callee = statement.expect(3)[0]
            target = _label_operand(callee) if name == "fcall" else out.operands.vector(callee, 1)
            return out.emit(opcodes.STACK_CALL, None, target)
        return None

    def _jump(self, label: str) -> Instruction:
        is_scalar = self.out.statement.name == "jmp"
        jump = self.out.emit("jmpi" if is_scalar else "goto", None, _label_operand(label))
        jump.no_mask |= is_scalar
        return jump

    def _unknown(self, statement: VisaStatement) -> None:
        """Keep it as a read of all that it names, and a partial write of its first operand."""
        out = self.out
        self.unknown[statement.name] += 1
        dst, srcs = None, []
        for at, text in enumerate(statement.operands):
            try:
                if at == 0 and ";" not in text:
                    dst = out.operands.vector(text, statement.lanes or 1, writes=True)
                else:
                    srcs.append(out.operands.vector(text, statement.lanes or 1))
            except LineError:
                names = filter(out.symbols.is_general, _NAMES.findall(text))
                named = [out.operands.raw(name) for name in names]
                dst = dst or (named[0] if named and at == 0 else None)
                srcs += named
        opcode = f"visa_{statement.name}" if statement.name in opcodes.KNOWN else statement.name
        out.emit(".".join([opcode, *statement.suffixes]), dst, *srcs).opcode = opcode


def _label_operand(name: str) -> Operand:
    return Operand(Form.LABEL, text=name.strip('"'))
