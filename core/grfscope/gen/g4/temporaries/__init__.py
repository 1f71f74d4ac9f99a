"""Give the nameless temporaries of a dump their identities.

Release compilers print every temporary as `(0,0)`. Each read is matched with the writes that it
most likely sees; writes that meet in a read are one variable; and that variable takes the next
nameless declaration of its shape. `$` numbers help most: the scheduler moves instructions apart,
but a temporary's writes and reads come from the same vISA instruction or from neighbouring ones.
"""

from __future__ import annotations

from collections.abc import Sequence

from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.g4.declarations import Declarations
from grfscope.gen.g4.temporaries.accesses import collect
from grfscope.gen.g4.temporaries.declaring import SCRATCH_OFFSET_MASK, declare
from grfscope.gen.g4.temporaries.joins import join_across_blocks
from grfscope.gen.g4.temporaries.matching import match_reads
from grfscope.gen.ir import Block, Program

__all__ = ["SCRATCH_OFFSET_MASK", "resolve_temporaries"]


def resolve_temporaries(blocks: Sequence[Block], declarations: Declarations) -> int:
    """Bind every operand that lacks its variable. Return how many reads had to be guessed."""
    accesses = collect(blocks, declarations)
    flow = ControlFlow(Program("", declarations.machine, (), blocks))
    guesses = match_reads(accesses, flow)
    join_across_blocks(accesses, flow)
    declare({id(access.web): access.web for access in accesses}.values(), declarations)
    return guesses
