"""Give the nameless temporaries of a dump their identities.

Release compilers print every temporary as `(0,0)`. Each read is matched with the writes that it
most likely sees; writes that meet in a read are one variable; and that variable takes the next
nameless declaration of its shape. `$` numbers help most: the scheduler moves instructions apart,
but a temporary's writes and reads come from the same vISA instruction or from neighbouring ones.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.g4.declarations import Declarations
from grfscope.gen.g4.temporaries.accesses import collect, named_variables
from grfscope.gen.g4.temporaries.declaring import SCRATCH_OFFSET_MASK, declare
from grfscope.gen.g4.temporaries.halves import bind_halves, split_variables
from grfscope.gen.g4.temporaries.joins import join_across_blocks
from grfscope.gen.g4.temporaries.matching import match_reads
from grfscope.gen.g4.temporaries.narrowed import bind_narrowed
from grfscope.gen.ir import Block, Program

__all__ = ["SCRATCH_OFFSET_MASK", "VisaLines", "resolve_temporaries"]


VisaLines = Callable[[], Mapping[int, str]]
"""Reads the instructions of the kernel's `.visaasm`, by their `$` numbers."""


def resolve_temporaries(
    blocks: Sequence[Block], declarations: Declarations, visa_lines: VisaLines | None = None
) -> int:
    """Bind every operand that lacks its variable. Return how many reads had to be guessed."""
    bind_narrowed(blocks, declarations)
    halves = split_variables(blocks, declarations)
    if halves and visa_lines and (lines := visa_lines()):
        bind_halves(blocks, declarations, halves, lines)
    accesses = collect(blocks, declarations)
    flow = ControlFlow(Program("", declarations.machine, (), blocks))
    guesses = match_reads(accesses, declarations.loose_aliases, flow)
    join_across_blocks(accesses, flow)
    webs = {id(access.web): access.web for access in accesses}.values()
    declare(webs, declarations, taken=named_variables(blocks))
    return guesses
