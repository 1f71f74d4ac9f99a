"""Print a program in the syntax of the compiler's dumps, or one instruction for display."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

from grfscope.gen import opcodes
from grfscope.gen.builder import RECORDED_IDS
from grfscope.gen.g4.declarations import FIRST_DECLARED, INVENTED
from grfscope.gen.ir import Alias, Form, Instruction, Kind, Operand, Program, Variable
from grfscope.support.patterns import regex
from grfscope.target.types import TYPE_SIZES, WORD, File
from grfscope.views.stage import Mention

_OPERAND_COLUMN = 25
_PHYSICAL = regex(r"[-~!]?(?:\([-\w]+\))?(?:r\[a0\.|[raf]\d+(?:\.\d|$))")
_FILE_LETTERS = {File.GRF: "r", File.FLAG: "f", File.ADDRESS: "a"}

Namer = Callable[[Variable], str]


def print_program(program: Program, comments: Iterable[str] = ()) -> str:
    lines = [f".kernel {program.name}", *_declarations(program), *comments]
    if program.machine.rules.syntax.prints_simd_size:
        lines.append(f"// simdSize = {program.machine.simd}")
    path = ""
    for block in program.blocks:
        tags = f" [{','.join(block.tags)}] " if block.tags else ""
        preds, succs = (
            "".join(f"BB{program.blocks[other].number} " for other in side)
            for side in (block.preds, block.succs)
        )
        lines += ["", f"BB{block.number}{tags}\tPreds: {preds}\tSuccs: {succs}"]
        for instruction in block.instructions:
            if instruction.location and instruction.location.path != path:
                path = instruction.location.path
                lines.append(f"// File: {path}")
            lines.append(render(instruction, program, _dump_name)[0] + _comment(instruction))
    return "\n".join(lines) + "\n"


def render(
    instruction: Instruction, program: Program, name_of: Namer = attrgetter("label")
) -> tuple[str, tuple[Mention, ...]]:
    """Return the text, and where it names variables."""
    if instruction.opcode == opcodes.LABEL:
        return f"{instruction.mnemonic}:", ()
    mentions = []

    def append(text: str, operand: Operand, writes: bool) -> str:
        printed = _operand(operand, instruction, program, name_of)
        if operand.var is not None:
            start = len(text) + len(operand.modifier)
            end = len(text) + len(printed.partition("<")[0].partition(":")[0])
            writes = writes and operand.form is Form.DIRECT
            mentions.append(Mention(start, end, operand.var.id, writes))
        return text + printed

    if instruction.predicate is not None:
        text = append("(W&" if instruction.no_mask else "(", instruction.predicate, False) + ") "
    else:
        text = "(W) " if instruction.no_mask else "    "
    text += instruction.mnemonic
    if instruction.lanes:
        offset = f"|M{instruction.first_lane}" if instruction.first_lane else ""
        text += f" ({instruction.lanes}{offset})"
    if instruction.condition is not None:
        text = append(text + "  ", instruction.condition, True)
    text = text.ljust(_OPERAND_COLUMN - 2)
    if instruction.dst is not None:
        text = append(text + "  ", instruction.dst, True)
    for source in instruction.srcs:
        text = append(text + "  ", source, False)
    if instruction.options:
        text += f" {{{instruction.options}}}"
    return text.rstrip(), tuple(mentions)


def _dump_name(variable: Variable) -> str:
    """Name the variables that a pass added, so that reading the dump back needs no guessing."""
    return variable.label if variable.id >= RECORDED_IDS else variable.name


def _comment(instruction: Instruction) -> str:
    line = "" if instruction.location is None else f"#{instruction.location.line}:"
    visa = "" if instruction.visa is None else f"${instruction.visa}:"
    comment = line + visa + instruction.note
    return f" // {comment}" if comment else ""


def _operand(operand: Operand, instruction: Instruction, program: Program, name_of: Namer) -> str:
    variable = operand.var
    if variable is None:
        return operand.text
    place = program.places.get(variable)
    name = name_of(variable)
    nameless = variable.precoloured is None and (name != variable.name or name.startswith(INVENTED))
    if operand.text and ((place is None and not nameless) or _PHYSICAL.match(operand.text)):
        return operand.text
    if place is None and not operand.alias:
        place = variable.precoloured
    alias = operand.alias if operand.alias and not (nameless and not operand.alias.number) else None
    name = alias.name if alias else name
    offset = operand.start - (alias.offset if alias else 0)
    size = program.machine.grf_bytes
    if operand.form is Form.ADDRESS:
        where = "" if place is None else f"(r{place // size}.0:{variable.type})"
        return f"&{name}{where}+{offset}"
    if operand is instruction.predicate or operand is instruction.condition:
        sub = max(operand.start - instruction.first_lane, 0) // 16
        flag = f"{name}.{sub}" if place is None else f"f{place // 4}.{place % 4 // WORD + sub}"
        return operand.modifier + flag + (f".{operand.region}" if operand.region else "")
    if operand.form is Form.INDIRECT:
        base = f"{name}(0,{offset // WORD})"
        base = base if place is None else f"a0.{(place + operand.start) // WORD}"
        base = f"r[{base}, {operand.displacement}]"
    elif place is None:
        row, byte = divmod(offset // 8 if variable.file is File.FLAG else offset, size)
        base = f"{name}({row},{byte // operand.type_size})"
    else:
        start = operand.start // 8 if variable.file is File.FLAG else operand.start
        base = _register(variable.file, place + start, operand.type_size, size)
        if instruction.is_send and not operand.region:
            base = base.removesuffix(".0")
    region = f"<{operand.region}>" if operand.region else ""
    return operand.modifier + base + region + (f":{operand.type}" if operand.type else "")


def _register(file: File, byte: int, element: int, grf_bytes: int) -> str:
    number, byte = divmod(byte, {File.GRF: grf_bytes, File.FLAG: 4, File.ADDRESS: 64}[file])
    return f"{_FILE_LETTERS[file]}{number}.{byte // element}"


def _declarations(program: Program) -> Iterator[str]:
    numbered = [(v.number, _root(v, program)) for v in program.variables]
    numbered += [(alias.number, _alias(alias, root)) for alias, root in program.aliases]
    return (line for number, line in sorted(numbered) if number >= FIRST_DECLARED)


def _root(variable: Variable, program: Program) -> str:
    size = program.machine.grf_bytes
    file = _FILE_LETTERS[variable.file] + (f"{variable.bits} " if variable.bits else "")
    line = (
        f"//.declare {_dump_name(variable)} ({variable.number})  rf={file} size={variable.size} "
        f"type={variable.type} align={variable.align // WORD} words"
    )
    place = program.place(variable)
    if variable in program.slots:
        slot = program.slots[variable]
        line += f" (spilled -> {'' if slot is None else f'Scratch[{slot // size}x{size}]'})"
    elif place is not None:
        line += f" ({_register(variable.file, place, TYPE_SIZES[variable.type], size)})"
    if variable.no_spill and program.machine.rules.syntax.prints_no_spill:
        line += " NoSpill"
    if variable.is_output:
        line += " Input_Output" if variable.is_input else " Output"
    return line


def _alias(alias: Alias, root: Variable) -> str:
    name = "" if root.kind is Kind.THREAD_HEADER else root.name
    return (
        f"//.declare {alias.name} ({alias.number})  rf={_FILE_LETTERS[root.file]} "
        f"size={alias.size} type={alias.type} alias={name}+{alias.offset} "
        f"align={alias.align // WORD} words"
    )
