"""Make kernels of attempts and of `.zeinfo` entries."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grfscope.loading.attempts import REMEDY, Attempt
from grfscope.loading.binaries.zeinfo import Entry
from grfscope.loading.builds import captured_devices, is_of_platform
from grfscope.loading.formats import Format, Found
from grfscope.loading.kernels import DumpedKernel, ListedKernel
from grfscope.loading.names import FIRST_STAGE
from grfscope.loading.private.size import private_bytes
from grfscope.loading.scratch import Scratch, shown
from grfscope.loading.series import around_allocation, gives_model
from grfscope.loading.shipped import ShippedProgram
from grfscope.loading.sizes import spill_size
from grfscope.loading.stated_resources import with_metadata, with_resources
from grfscope.loading.target import wanted_instead, work_out_machine
from grfscope.target.compilers import IGC_2022, IGC_2026
from grfscope.target.machine import Machine
from grfscope.target.platforms import Platform, find_platform
from grfscope.views.runs import Facts, Level, Overrides
from grfscope.views.summary import Build, Summary, in_registers, per_lane


class Batch(Struct, frozen=True):
    """Files that were opened together."""

    opened: frozenset[Path]
    """Those that count. The others only lie beside them, and lend their target facts."""
    named: frozenset[Path]
    sources: Mapping[tuple[Path, str], Path]
    """The driver's copies of the source, by folder and module."""
    overrides: Overrides
    scratch: Scratch | None


def opened_part(attempt: Attempt, batch: Batch) -> Attempt:
    """Return the attempt without the files that only lie beside the opened ones."""
    asm = attempt.asm if attempt.asm and attempt.asm.path in batch.opened else None
    return replace(
        attempt,
        asm=asm,
        header=attempt.header if asm else None,
        g4=[each for each in attempt.g4 if each.path in batch.opened],
        callees=[opened_part(each, batch) for each in attempt.callees],
    )


def dumped_kernel(attempt: Attempt, batch: Batch) -> DumpedKernel:
    own = [each for each in attempt.dumps if each.path in batch.opened]
    first = {each.format: each.path for each in reversed(own)}
    # An `.asm` takes the names of its values from the `.visaasm` beside it.
    lent = attempt.visaasm.path if attempt.visaasm and Format.ASM in first else None
    g4 = [each for each in own if each.format is Format.G4]
    has_model = Format.VISAASM in first or bool(g4 and (lent or gives_model(g4)))
    is_lowered = first.keys() == {Format.VISAASM}
    machine, assumed = work_out_machine(attempt, batch.overrides, is_lowered=is_lowered)
    instead = wanted_instead(machine, batch.overrides)
    has_only_input = all(each.name.stage == FIRST_STAGE for each in g4) and bool(g4)
    has_only_input &= not (attempt.trace or attempt.listing)
    if not has_model and instead != Overrides():
        flags = (each.partition("=")[0] for each in instead.arguments() if each.startswith("--"))
        assumed.append(
            f"Only the model follows {' and '.join(flags)}, and it needs the allocator's input."
        )
        instead = Overrides()
    elif len(own) == 1 and has_only_input:
        # The allocator's input alone records nothing that could be mislabelled.
        machine, instead = machine.varied(instead.grf_count, instead.finalizer_options), Overrides()
    is_open = (
        machine.chooses_grf_count and Format.ASM not in first and (is_lowered or has_only_input)
    )
    facts = Facts(
        name=attempt.kernel or attempt.name.stem,
        level=Level.GEN,
        platform=machine.platform.name,
        simd=machine.simd,
        grf_count=0 if is_open else machine.grf_count,
        shipped=attempt.shipped,
        profile=machine.rules.family,
        path=shown(own[0].path, batch.scratch),
        assumed=(*assumed, *attempt.doubts),
        model_target=instead,
    )
    return DumpedKernel(
        facts=facts,
        summary=_summary(attempt, facts, machine, sorted(first), batch),
        machine=machine,
        g4=tuple(each.path for each in g4),
        asm=first.get(Format.ASM),
        visaasm=first.get(Format.VISAASM, lent),
        visaasm_beside=attempt.visaasm.path if attempt.visaasm else None,
        trace=attempt.trace,
        listing=attempt.listing,
        source=batch.sources.get((attempt.folder, attempt.name.module)),
        named=batch.named,
        scratch=batch.scratch,
        has_model=has_model,
    )


def _summary(
    attempt: Attempt, facts: Facts, machine: Machine, formats: Sequence[Format], batch: Batch
) -> Summary:
    remarks = tuple(
        f"It calls {callee.kernel}, which is allocated apart: open "
        f"{(around_allocation(callee.g4) or callee.dumps)[0].path.name} to see that."
        for callee in attempt.callees
    )
    own = opened_part(attempt, batch)
    spill = spill_size(own, machine)
    named = [
        each for each in captured_devices(attempt.folder) if is_of_platform(each, facts.platform)
    ]
    summary = Summary(
        name=facts.name,
        contents=tuple(each.value for each in formats),
        can_open=True,
        program=shown(attempt.folder / attempt.name.module, batch.scratch),
        build=attempt.build,
        device=attempt.device or (named[0] if len(named) == 1 else ""),
        retry=attempt.name.retry,
        spill_bytes=spill,
        spill_registers=in_registers(spill, machine.grf_bytes),
        dwords_per_lane=per_lane(spill, machine.simd),
        private_bytes=private_bytes(
            own.header,
            attempt.visaasm.path if attempt.visaasm else None,
            own.asm.path if own.asm else None,
        ),
        is_abandoned=attempt.is_abandoned,
        abandoned_widths=tuple(sorted(set(attempt.abandoned_widths))),
        remarks=(*attempt.clashes, *remarks, *_why_abandoned(attempt)),
    )
    summary = with_resources(summary, own)
    if (header := own.header) is None:
        return summary
    if header.clues:
        cause = header.clues.why_unknown
        return replace(
            summary,
            instructions=header.instructions,
            private_bytes=attempt.entry.private_bytes if attempt.entry else None,
            why_unknown=cause and f"{cause}. --recompile of the binary tells.",
        )
    return replace(
        summary,
        stack_bytes=header.stack_bytes,
        flag_stores=header.flag_stores,
        flag_loads=header.flag_loads,
        instructions=header.instructions,
        compiler=f"IGC {header.git_hash[:10]}" if header.git_hash else "",
    )


def _why_abandoned(attempt: Attempt) -> list[str]:
    if not (attempt.is_abandoned and attempt.relative):
        return []
    return [
        f"SIMD{attempt.name.simd} was abandoned because it would have spilled: the compiler "
        f"stopped before it wrote an .asm, and ended up with SIMD{attempt.relative.name.simd}."
    ]


def lost_kernel(end: Found, batch: Batch) -> ListedKernel:
    """Stand for a build that a later one overwrote, but for the last of its `.g4` files."""
    summary = Summary(
        name=end.kernel,
        contents=(Format.G4.value,),
        can_open=False,
        build=Build(end.path),
        why_unknown=f"A later build has overwritten this one, all but {end.path.name}. {REMEDY}",
    )
    path = shown(end.path, batch.scratch)
    return ListedKernel(Facts(end.kernel, Level.GEN, "", 0, 0, None, IGC_2022.name, path), summary)


def zeinfo_kernel(entry: Entry, program: ShippedProgram, batch: Batch) -> ListedKernel:
    """A `.zeinfo` does not name the platform, but the program's other dumps may."""
    module, kin = program.module, program.kin
    platform = module.platform or (
        work_out_machine(kin, batch.overrides)[0].platform if kin else _given_platform(batch)
    )
    place = program.file.path / module.label
    # With stack calls the figure is the stack that the driver reserves.
    spill = None if entry.has_stack_calls else entry.spill_bytes
    summary = Summary(
        name=entry.name,
        contents=(Format.ZEINFO.value,),
        can_open=False,
        program=shown(program.file.path.parent / program.file.name.module, batch.scratch),
        build=program.builds.get(entry) or Build(place),
        device=module.device or "",
        why_unknown=entry.why_unknown,
        spill_bytes=spill,
        spill_registers=in_registers(spill, platform.grf_bytes if platform else None),
        dwords_per_lane=per_lane(spill, entry.simd),
        private_bytes=entry.private_bytes,
        stack_bytes=entry.spill_bytes if entry.has_stack_calls else 0,
    )
    summary = with_metadata(summary, entry, is_shipped=True)
    path = shown(program.file.path, batch.scratch)
    facts = _listed(entry, platform, True, path)
    return ListedKernel(facts, summary, bool(module.data), module.stored_build)


def _given_platform(batch: Batch) -> Platform | None:
    return find_platform(batch.overrides.platform) if batch.overrides.platform else None


def _listed(kernel: Entry, platform: Platform | None, shipped: bool | None, path: Path) -> Facts:
    """An unknown platform is empty, and an unknown number 0."""
    name = platform.name if platform else ""
    return Facts(
        kernel.name, Level.GEN, name, kernel.simd, kernel.grf_count, shipped, IGC_2026.family, path
    )
