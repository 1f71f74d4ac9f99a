"""Print functions and modules as LLVM assembly."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from grfscope.vector.ir import Function, Instruction, Local, Module, Operand

Remark = Callable[[Instruction], str]
"""A function that returns the comment to print after an instruction, which may be empty."""


def render(instruction: Instruction) -> tuple[str, list[tuple[int, Local]]]:
    """Return the text, and where each value in it starts."""
    result = instruction.result
    text = f"{result.name} = " if result else ""
    places = [(0, result)] if result else []
    for piece, operand in zip(instruction.template, instruction.operands, strict=False):
        text += piece
        if isinstance(operand, Local):
            places.append((len(text), operand))
        text += operand.text
    return text + instruction.template[-1], places


def print_module(
    module: Module, changed: Mapping[str, Function], remark: Remark = lambda _: ""
) -> str:
    """Print the file with these functions in place of its own, and what they newly call."""
    lines: list[str] = []
    missing: dict[str, str] = {}
    for piece in module.pieces:
        if isinstance(piece, str):
            lines.append(piece)
            continue
        function = changed.get(piece.name, piece)
        lines += _function(function, remark)
        for each in function.instructions():
            if each.head[:1] == "@" and each.head not in module.declared and not each.is_debug:
                types = ", ".join(operand.type.text for operand in each.operands)
                missing[each.head] = f"declare {each.type} {each.head}({types})"
    return "\n".join(["\n".join(lines).rstrip("\n"), *missing.values(), ""])


def _function(function: Function, remark: Remark) -> Iterator[str]:
    defined = [
        local
        for block in function.blocks
        for local in (block.label, *(each.result for each in block.instructions))
        if local is not None
    ]
    known = {*function.arguments, *defined}
    # LLVM wants numbered values to count up without gaps. In quotes, a number is just a name.
    numbered = [each for each in (*function.arguments, *defined) if each.name[1:].isdecimal()]
    counts_up = all(each.name == f"%{at}" for at, each in enumerate(numbered))
    quoted = set() if counts_up else set(numbered) - set(function.arguments)

    def spell(operand: Operand) -> str:
        if isinstance(operand, Local) and operand not in known:
            return "undef"  # Debug information about a value that is gone.
        return f'%"{operand.text[1:]}"' if operand in quoted else operand.text

    yield f"{function.header} {{"
    for at, block in enumerate(function.blocks):
        if at or not counts_up or not block.label.name[1:].isdecimal():
            yield "\n" * bool(at) + f"{spell(block.label)[1:]}:"
        for each in block.instructions:
            pairs = zip(each.template, each.operands, strict=False)
            code = "".join(piece + spell(operand) for piece, operand in pairs) + each.template[-1]
            result = f"{spell(each.result)} = " if each.result else ""
            comment = remark(each)
            yield f"  {result}{code}{f'  ; {comment}' if comment else ''}"
    yield "}"
