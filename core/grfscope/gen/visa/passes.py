"""The finalizer's passes before allocation, in its order."""

from __future__ import annotations

from collections.abc import Callable, Container
from functools import partial

from msgspec.structs import replace

from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.analyses.points_to import PointsTo
from grfscope.gen.ir import Program, Variable
from grfscope.gen.visa.conformity.check import conform
from grfscope.gen.visa.conformity.packed_bytes import widen_byte_vectors
from grfscope.gen.visa.conformity.rewrite import apply_rules
from grfscope.gen.visa.conformity.splitting import split_wide
from grfscope.gen.visa.emitter import Emitter
from grfscope.gen.visa.optimizer.accumulators import substitute_accumulators
from grfscope.gen.visa.optimizer.block import OpenBlock
from grfscope.gen.visa.optimizer.constants import OffsetFolding, reassociate
from grfscope.gen.visa.optimizer.copies import propagate_copies
from grfscope.gen.visa.optimizer.dataflow import Dataflow
from grfscope.gen.visa.optimizer.flags import fold_flag_logic, select_by_sign
from grfscope.gen.visa.optimizer.halves import halve_variables
from grfscope.gen.visa.optimizer.hoisting import hoist_definitions, rename_copies
from grfscope.gen.visa.optimizer.numbering import (
    drop_repeated_descriptors,
    drop_repeated_sampler_settings,
    never_numbered,
    number_values,
)
from grfscope.gen.visa.optimizer.scalars import ScalarMerging
from grfscope.gen.visa.schedule import chosen_count, schedule
from grfscope.gen.visa.workarounds import reserve_for_no_mask

_BlockPass = Callable[[OpenBlock], None]


def run_passes(program: Program, out: Emitter) -> Program:
    machine, control = program.machine, ControlFlow(program)
    addressed = set(PointsTo(program).addressed)
    # The finalizer trusts only the vector compiler to start a thread with all lanes active.
    all_active = [machine.is_cm and not each for each in control.divergent]

    def analyse(program: Program, ignored: Container[Variable | None] = ()) -> Dataflow:
        code = (block.instructions for block in program.blocks)
        return Dataflow(code, all_active, addressed, ignored)

    def run(program: Program, flow: Dataflow, *passes: _BlockPass) -> Program:
        code = [block.instructions for block in program.blocks]
        for rewrite in passes:
            for at, is_active in enumerate(all_active):
                block = OpenBlock(code[at], flow, is_active, out)
                rewrite(block)
                code[at] = block.finish()
        return program.with_code(code)

    program = program.with_code(
        apply_rules(b.instructions, out, split_wide) for b in program.blocks
    )
    flow = analyse(program)
    program = run(
        program, flow, rename_copies, hoist_definitions, propagate_copies, OffsetFolding()
    )
    merging = ScalarMerging()
    # The values of the vector compiler are shown by their registers, so those stay apart.
    if not machine.is_cm and not machine.has("-nomergescalar"):
        program = merging.rehoused(run(program, flow, merging))
    program = run(program, flow, select_by_sign, reassociate, fold_flag_logic)
    program = widen_byte_vectors(program, flow)
    program = program.with_code(conform(block.instructions, out) for block in program.blocks)
    if not machine.has("-nolvn"):
        program = run(
            program,
            analyse(program, never_numbered(program)),
            number_values,
            drop_repeated_sampler_settings,
            drop_repeated_descriptors,
        )
    variables = [each for each in out.symbols.variables() if each not in merging.homes]
    program = schedule(halve_variables(replace(program, variables=variables), out), control)
    if machine.has("-noMaskWA") and machine.platform.version >= 12 and machine.grf_bytes == 32:
        program = reserve_for_no_mask(program, out)
    if 20 <= machine.platform.version < 35 and not machine.has("-noAccSubBRA"):
        program = run(
            program, analyse(program), partial(substitute_accumulators, chosen_count(program))
        )
    return program
