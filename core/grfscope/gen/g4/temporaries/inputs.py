"""Choose among the inputs that a printed register can mean.

An input prints as its register. IGC 1.0.12504 does not scale that for the operand's type, and
merging scalars declares a nameless input over others, so one text can fit several variables.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from grfscope.gen.g4.declarations import Declarations
from grfscope.gen.g4.operands import bind_input, inputs_of
from grfscope.gen.g4.temporaries.statements import Statements
from grfscope.gen.ir import Instruction, Variable


def settle_inputs(
    numbers: Mapping[Instruction, int], statements: Statements, declarations: Declarations
) -> None:
    """Take the input that the statement names. A piece that reads the next one is a merged one."""
    doubtful = defaultdict(list)
    for instruction, number in numbers.items():
        for source in instruction.srcs:
            is_input = source.var is not None and source.var.precoloured is not None
            if is_input and len(inputs := inputs_of(source, instruction, declarations)) > 1:
                doubtful[number].append((instruction, source, inputs))
    for number, reads in doubtful.items():
        named = set(statements.owners(number))
        merged: set[Variable] = set()
        for instruction, _, inputs in reads:
            if instruction.no_mask and named and named.isdisjoint(inputs):
                is_piece = instruction.dst is not None and instruction.dst.start > 0
                merged.update(each for each in inputs if _is_merged(each) and is_piece)
        for instruction, source, inputs in reads:
            likeliest = next(iter(inputs))
            if _is_merged(likeliest) and instruction.lanes > 1:
                continue  # Only the merged input is wide enough.
            for wanted in (merged, named):
                if variable := next((each for each in inputs if each in wanted), None):
                    bind_input(source, instruction, variable, inputs[variable])
                    break


def _is_merged(variable: Variable) -> bool:
    return not variable.name or variable.name.startswith("InputR")
