"""Write a body as oneDNN prints it."""

from __future__ import annotations

from collections.abc import Iterator

from grfscope.tree.expressions import Expr, separated, text_of
from grfscope.tree.ir import MEM_USAGE, OPENERS, Body, Statement, StmtKind

Pieces = tuple[str | Expr, ...]


def print_body(body: Body) -> str:
    return "".join(f"{text_of(line)}\n" for line in lines_of(body))


def lines_of(body: Body) -> Iterator[Pieces]:
    depth = 0
    for statement, usage in zip(body.statements, body.usage(MEM_USAGE), strict=True):
        depth -= statement.kind in (StmtKind.ELSE, StmtKind.END)
        yield "  " * depth, *_pieces(statement, usage)
        depth += statement.kind in OPENERS


def _pieces(statement: Statement, usage: int) -> Pieces:
    operands, variable, suffix = statement.operands, statement.variable, statement.suffix
    match statement.kind:
        case StmtKind.LET if variable:
            return variable, f".{variable.type} = ", operands[0]
        case StmtKind.ALLOC if variable:
            gap = " " * statement.old_style
            return "alloc ", variable, f"[{statement.size}]{gap}(mem_usage: {usage})"
        case StmtKind.ASSIGN:
            return operands[0], f".{statement.name} = ", operands[1]
        case StmtKind.STORE:
            mask = (", mask = ", operands[2], suffix) if len(operands) > 2 else ()
            return operands[0], " = ", operands[1], *mask
        case StmtKind.CALL:
            return f"{statement.name}(", *separated(operands), f"){suffix}"
        case StmtKind.FOR if variable:
            start, bound, step = operands
            return (
                "for (", variable, " = ", start, "; ", variable, " < ", bound, "; ",
                variable, " += ", step, f"){suffix} {{",
            )  # fmt: skip
        case StmtKind.IF if statement.old_style and operands[0].text.startswith("("):
            return "if ", operands[0], " {"
        case StmtKind.IF | StmtKind.WHILE:
            return f"{statement.kind.name.lower()} (", operands[0], ") {"
        case StmtKind.GROUP:
            return (f"{statement.name} {{",)
    return ("} else {" if statement.kind is StmtKind.ELSE else "}",)
