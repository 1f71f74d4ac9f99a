"""`grfscope region`: how a move from a region is split, and why."""

from __future__ import annotations

from argparse import Namespace

from msgspec.structs import replace

from grfscope.cli.output import say, write_result
from grfscope.cli.parser import REGION_PLATFORM
from grfscope.queries.region_split import parse_query, split
from grfscope.report.document import document
from grfscope.report.wording import table
from grfscope.support.numbers import count
from grfscope.target.vector import find_target

_MOST_ROWS = 64


def run(arguments: Namespace) -> None:
    target = find_target(arguments.platform or REGION_PLATFORM)
    query = replace(
        parse_query(arguments.region, arguments.elements),
        vector_elements=arguments.vector_elements,
        offset=arguments.offset,
        index_align=arguments.index_align,
        parent_width=arguments.parent_width,
        writes=arguments.write,
    )
    parts = split(query, target)
    if not arguments.platform:
        say(f"{target.name} is assumed; --platform sets it")
    if arguments.format == "json":
        keys = {
            "pieces": [part.lanes for part in parts],
            "rules": [part.rule or None for part in parts],
            "reasons": [part.reason for part in parts],
            "platform": target.name,
        }
        write_result(document(**keys))
        return
    move = f"A move {'into' if query.writes else 'from'} {query}"
    move += f" of {count(query.elements, 'element')}"
    lines = [
        f"{move} takes {count(len(parts), 'instruction')} on {target.name}.",
        "",
    ]
    rows, said = [["Piece", "Lanes", "Why it ends there"]], ""
    for number, part in enumerate(parts):
        lanes = f"{part.start}–{part.start + part.lanes - 1}" if part.lanes > 1 else str(part.start)
        rows.append([_letter(number), lanes, "likewise" if part.reason == said else part.reason])
        said = part.reason
    lines += table(rows, "<<<", "  ")
    if not query.per_row:
        pieces = [number for number, part in enumerate(parts) for _ in range(part.lanes)]
        cells = {
            start: _letter(piece) for start, piece in zip(query.starts(), pieces, strict=False)
        }
        lines += ["", *_drawing(cells, query.element_bytes, target.grf_bytes)]
        lines += ["  (with the index at 0)"] * (not query.is_direct)
    write_result("\n".join(lines) + "\n")


def _letter(piece: int) -> str:
    return chr(ord("a") + piece % 26)


def _drawing(cells: dict[int, str], size: int, grf_bytes: int) -> list[str]:
    """Draw the registers that the region touches, with each element as the letter of its piece."""
    registers = sorted({start // grf_bytes for start in cells})
    lines = [
        f"  +{register:<4}"
        + " ".join(
            cells.get(register * grf_bytes + byte, ".") for byte in range(0, grf_bytes, size)
        )
        for register in registers[:_MOST_ROWS]
    ]
    return lines + ["  …"] * (len(registers) > _MOST_ROWS)
