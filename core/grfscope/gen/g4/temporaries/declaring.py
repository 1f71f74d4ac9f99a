"""Find the declaration of each variable that matching has put together."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from grfscope.gen.g4.declarations import Declarations
from grfscope.gen.g4.operands import bind
from grfscope.gen.g4.temporaries.accesses import TempAccess
from grfscope.gen.ir import Instruction, Variable
from grfscope.target.types import TYPE_SIZES, WORD, File

SCRATCH_OFFSET_MASK = "0xfffffc00:ud"
_BARRIER_BYTES = 32


def declare(
    webs: Iterable[list[TempAccess]], declarations: Declarations, taken: set[Variable]
) -> None:
    """Bind each web to a declaration. The compiler declares temporaries in program order."""
    pool: dict[tuple[File, int, str], list[Variable]] = defaultdict(list)
    for variable in reversed(declarations.fresh):
        if not variable.is_output and variable.number > 39 and variable not in taken:
            pool[variable.file, variable.size, variable.type].append(variable)
    outputs = [v for v in declarations.fresh if v.is_output and not v.is_input]

    def order(web: list[TempAccess]) -> tuple[int, int, int]:
        return min((a.visa, a.instruction.first_lane, a.position) for a in web)

    for web in sorted(webs, key=order):
        written = [access for access in web if access.writes]
        if not written and web[0].file is None:
            variable = declarations.thread_header
        elif outputs and any(_sets_scratch_offset(access.instruction) for access in written):
            variable = outputs.pop(0)
        else:
            variable = _take_declaration(web, written or web, pool, declarations)
        for access in web:
            bind(access.operand, variable)


def _sets_scratch_offset(instruction: Instruction) -> bool:
    return instruction.opcode == "and" and instruction.srcs[-1].text == SCRATCH_OFFSET_MASK


def _take_declaration(
    web: list[TempAccess],
    written: list[TempAccess],
    pool: dict[tuple[File, int, str], list[Variable]],
    declarations: Declarations,
) -> Variable:
    file = next((access.file for access in web if access.file), File.GRF)
    first = written[0].operand
    type_ = "uw" if file is not File.GRF else first.type or "ud"
    if file is File.FLAG:
        size = 2 * WORD if any(a.file and a.operand.end > 16 for a in web) else WORD
    else:
        stride = first.type_size * (int(first.region) if first.region.isdecimal() else 1) or 1
        size = max(a.operand.end for a in web if a.writes or a.file or not a.instruction.is_send)
        size = size if written[0].instruction.lanes == 1 else -(-size // stride) * stride
    row = declarations.machine.grf_bytes
    if first.start and (sent := [a.instruction.message for a in web if a.instruction.message]):
        # A message header, of which only some fields are set.
        size = max(size, _BARRIER_BYTES if "gateway" in sent[0].description else row)

    def misfit(shape: tuple[File, int, str]) -> tuple[int, ...]:
        return abs(shape[1] - size), shape[2] != type_, TYPE_SIZES[shape[2]] != TYPE_SIZES[type_]

    # A send writes whole registers, even into a smaller variable.
    least = size - row + 1 if written[0].instruction.is_send else size
    most = 2 * max(size, row) if any(a.instruction.is_send for a in web) else 4 * size
    shapes = [s for s, left in pool.items() if left and s[0] is file and least <= s[1] <= most]
    if shapes:
        return pool[min(shapes, key=misfit)].pop()
    align = row if size >= row and file is File.GRF else TYPE_SIZES[type_]
    return declarations.invent(file, max(size, 1), type_, max(align, WORD))
