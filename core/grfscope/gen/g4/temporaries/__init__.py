"""Give the nameless temporaries of a dump their identities.

Release compilers print every temporary as `(0,0)`. Accesses are joined into webs, one for each
variable, by the strongest evidence first:

1. the fixed sequences of divisions and square roots (`macros`);
2. the instructions that one vISA statement expands into, which share its `$` number (`matching`);
3. the kernel's vISA text, which names the values that statements pass to each other (`tracing`);
4. for what is left, mostly where there is no text, a guess at the likeliest write (`guessing`).

Each web then takes its declaration (`declaring`).
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.g4.declarations import Declarations
from grfscope.gen.g4.operands import bind
from grfscope.gen.g4.temporaries.accesses import (
    TempAccess,
    collect,
    merge,
    named_variables,
)
from grfscope.gen.g4.temporaries.declaring import SCRATCH_OFFSET_MASK, declare
from grfscope.gen.g4.temporaries.guessing import guess_sources
from grfscope.gen.g4.temporaries.homes import Homes
from grfscope.gen.g4.temporaries.inputs import settle_inputs
from grfscope.gen.g4.temporaries.joins import join_across_blocks
from grfscope.gen.g4.temporaries.macros import settle_macros
from grfscope.gen.g4.temporaries.matching import match_within_expansions
from grfscope.gen.g4.temporaries.merged import join_merged_scalars
from grfscope.gen.g4.temporaries.narrowed import bind_narrowed
from grfscope.gen.g4.temporaries.numbers import mend_numbers, visa_numbers
from grfscope.gen.g4.temporaries.pieces import repeated_reads
from grfscope.gen.g4.temporaries.statements import read_statements
from grfscope.gen.g4.temporaries.tracing import Tracer
from grfscope.gen.ir import Block, Program

__all__ = ["SCRATCH_OFFSET_MASK", "VisaLines", "resolve_temporaries"]


VisaLines = Callable[[], Mapping[int, str]]
"""Reads the instructions and labels of the kernel's `.visaasm`, by their `$` numbers."""


def resolve_temporaries(
    blocks: Sequence[Block], declarations: Declarations, visa_lines: VisaLines | None = None
) -> int:
    """Bind every operand that lacks its variable. Return how many reads had to be guessed."""
    numbers = visa_numbers(blocks)
    accesses = collect(blocks, numbers, declarations)
    statements = read_statements(visa_lines() if visa_lines else {}, declarations, blocks, numbers)
    if statements:
        mend_numbers(accesses, numbers, statements)
        settle_inputs(numbers, statements, declarations)
    twins = repeated_reads(accesses) | settle_macros(accesses, statements)
    distinct = [access for access in _open(accesses) if access not in twins]
    homes = Homes(blocks, declarations)
    if statements:
        Tracer(statements, homes, numbers).trace(distinct)
    else:
        match_within_expansions(distinct)
        bind_narrowed(blocks, declarations, _open(distinct))
    join_merged_scalars(_open(distinct), homes)
    flow = ControlFlow(Program("", declarations.machine, (), blocks))
    guesses = guess_sources(_open(distinct), flow, is_traced=statements is not None)
    for first, second in twins.items():
        if second.operand.var:
            bind(first.operand, second.operand.var)
        else:
            first.is_settled = second.is_settled
            merge(first, second)
    join_across_blocks(_open(accesses), flow)
    webs = {id(each.web): each.web for each in accesses if each.operand.var is None}.values()
    # Only these accesses can have taken a declaration that has no name.
    taken = {each.operand.var for each in accesses if each.operand.var}
    if any(each.name for each in declarations.fresh):
        taken = named_variables(blocks)
    declare(webs, declarations, taken)
    return guesses


def _open(accesses: list[TempAccess]) -> list[TempAccess]:
    return [each for each in accesses if each.operand.var is None and not each.is_settled]
