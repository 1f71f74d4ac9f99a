"""Colour the flag or the address file, spilling into general registers until it fits."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from grfscope.gen.builder import without_inserted_kills
from grfscope.gen.ir import Kind, Program
from grfscope.gen.passes.arf.calls import save_flags_around_calls
from grfscope.gen.passes.arf.cleanup import clean_up
from grfscope.gen.passes.arf.spill_code import PASS_NAMES, SpillCode
from grfscope.gen.passes.colour.causes import record_spills
from grfscope.gen.passes.colour.colouring import colour
from grfscope.gen.passes.context import Context
from grfscope.support.numbers import count
from grfscope.target.types import File
from grfscope.views.runs import FileSpills


class FileAllocation(Struct, frozen=True):
    program: Program
    spills: FileSpills
    failure: str | None = None


def allocate_file(program: Program, file: File, context: Context) -> FileAllocation:
    name, spills = PASS_NAMES[file], FileSpills((), 0, 0)
    rounds = context.options.colour.max_rounds
    if not any(
        variable.file is file and variable.precoloured is None for variable in program.variables
    ):
        return FileAllocation(program, spills)
    for round_ in range(1, rounds + 1):
        liveness = context.liveness(program, file)
        colouring = colour(liveness, context)
        program = without_inserted_kills(liveness.program)
        if colouring.spilled:
            record_spills(colouring, context, name, round_)
            size = count(context.machine.size(file), "word")
            if context.switched_off(name):
                left = count(len(colouring.spilled), f"{file} variable")
                failure = f"The {size} of the {file} file leave out {left}, and {name} is off."
                return FileAllocation(program, spills, failure)
            if any(variable.kind is Kind.RELOADED for variable in colouring.spilled):
                failure = f"One instruction needs more than the {size} of the {file} file."
                return FileAllocation(program, spills, failure)
            code = SpillCode(program, file, colouring.spilled, context)
            program = code.apply()
            names = tuple(each.label for each in colouring.spilled)
            spills = _count(spills, code, file, names, context.machine.rules.sums_flag_moves)
            if code.temporaries:
                continue
        program = replace(program, places={**program.places, **colouring.places})
        if spills.variables and _cleans_up(file, context):
            program = clean_up(program, file, context)
        if file is File.FLAG and program.uses_stack:
            program = save_flags_around_calls(program, liveness, context.builder)
        return FileAllocation(program, spills)
    failure = f"The {file} variables still do not fit after {count(rounds, 'round')}."
    return FileAllocation(program, spills, failure)


def _count(
    before: FileSpills, code: SpillCode, file: File, names: tuple[str, ...], sums_flags: bool
) -> FileSpills:
    """Count the moves as the compiler reports them."""
    variables = (*before.variables, *names)
    if file is File.ADDRESS or (sums_flags and code.temporaries):
        return FileSpills(variables, before.loads + code.loads, before.stores + code.stores)
    if code.temporaries:
        return FileSpills(variables, code.loads, code.stores)
    return replace(before, variables=variables)


def _cleans_up(file: File, context: Context) -> bool:
    wanted = context.options.flag_spill.cleanup and not context.machine.has(
        "-disableFlagSpillClean"
    )
    return file is File.ADDRESS or wanted
