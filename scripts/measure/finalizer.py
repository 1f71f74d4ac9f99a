"""Put a case's .visaasm through a newer finalizer, and keep that compile as a case."""

from __future__ import annotations

import json
import re
import shutil
import tempfile
from pathlib import Path

from measure import compiler, dumps, record
from measure.dumps import MeasureError

# The options that the drivers of IGC 2.40 pass, without -abortOnSpill.
_COMMON = (
    "-emitLocation -enableCoalesceScalarMoves -hasRNEandDenorm -noStitchExternFunc "
    "-emitCrossThreadOffR0Reloc -enableBundleCR 3 -freqBasedSpillCost 8 -freqBasedSpillCostFunc 1 "
    "-boundsChecking -presched-rp 100 -nodpsendreorder -SBIDDepLoc -PVCSendWARWA -output -binary "
    "-dumpcommonisa -dumpcombinedcisa -dumpvisa -printHexFloatInAsm -noverifyCISA "
    "-generateDebugInfo"
)
_CLIENT = "-wideMulMadOpsEn -supportLSCImmScale 0 -useInlineData"
_WIDE = "-presched-ctrl 6 -enableHalfLSC -partialInt64 -activeThreadsOnlyBarrier"
_XE2 = f"{_CLIENT} {_WIDE} -samplerHeaderWA -enablePreemptionR0Only"
OPTIONS = {
    "DG2": f"{_CLIENT} -TotalGRFNum 128 -enablePreemption -presched-ctrl 22 -LSCBackupMode "
    "-hasNoInt64Add -waClearHDCWrite -cloneEvaluateSampleInst",
    "PVCXT": f"{_WIDE} -TotalGRFNum 128 -linker 63 -preserver0 -noSendSrcDstOverlap",
    "XE2": f"{_XE2} -TotalGRFNum 128",
    "XE3": f"{_XE2} -autoGRFSelection -GRFBumpUpNumber 2",
}
# The platforms that take a device's vISA: those with registers of the same size.
PLATFORMS = {"dg2": ("DG2",), "pvc": ("PVCXT", "XE2", "XE3")}
_SAMPLER_RESULT = re.compile(
    r"(?m)^(?!.*%null\.0)[ \t]*(?:\(\S+\) )?(?:sample(?!info)|load_)\S* \(.*? \w+\.\d+\b"
)


def _in_newer_syntax(visaasm: Path, folder: Path) -> Path:
    """Copy the text. IGC 2.x expects a surface for feedback after each sampler message's result."""
    copy = folder / visaasm.name
    text = dumps.read(visaasm).partition("\n//Platform:")[0]  # That names the first compile's.
    copy.write_text(_SAMPLER_RESULT.sub(r"\g<0> %null.0", text), encoding="utf-8")
    return copy


def _run(program: Path, visaasm: Path, options: str, work: Path) -> Path:
    """Compile in a new folder under `work`, and return the .asm."""
    folder = Path(tempfile.mkdtemp(dir=work))
    shutil.copyfile(visaasm, folder / visaasm.name)
    argv = [str(program.resolve()), visaasm.name, *options.split()]
    log = compiler.execute(argv, {}, folder, statuses=(0, 1))
    asm = folder / visaasm.with_suffix(".asm").name
    if not asm.exists():
        raise MeasureError(f"{program.name} wrote no {asm.name}:\n{log[-800:]}")
    return asm


def keep(program: Path, case: Path, platform: str, out: Path) -> None:
    """Write the case folder `out` from `case`, a compile of ocloc."""
    parent = json.loads(dumps.read(case / "truth.json"))
    options = f"-platform {platform} {_COMMON} {OPTIONS[platform]}"
    options = options.replace("-TotalGRFNum 128", f"-TotalGRFNum {parent['grf_count']}")
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        visaasm = _in_newer_syntax(case / parent["visaasm"], work)
        asm = _run(program, visaasm, f"{options} {record.DUMP_FLAGS}", work)
        stages = dumps.round_allocation(dumps.stages(asm.parent, asm.stem))
        before = dumps.read(stages["before.regAlloc"])
        truth = {
            "compiler": program.name,
            "platform": platform,
            "simd": parent["simd"],
            "grf_count": dumps.number(r"numGRF=(\d+)", dumps.header(asm)["thread_config"]),
            "options": f"{options} {record.DUMP_FLAGS}",
            "instructions_before_allocation": len(dumps.real(dumps.code(before))),
            "spill_bytes": dumps.header_bytes(asm),
            "spill_bytes_with": {
                flag: dumps.header_bytes(_run(program, visaasm, f"{options} {flag}", work))
                for flag in record.VARIANTS
            },
            "spilled": sorted(dumps.named_spills(stages)),
            "visaasm_of": case.name,
            **{key: parent[key] for key in ("kernel", "source", "origin")},
        }
        out.mkdir(parents=True, exist_ok=True)
        beside = [visaasm, case / parent["source"], *case.glob("*.ll")]
        for path in [asm, *asm.parent.glob("*.rpe"), *stages.values(), *beside]:
            shutil.copyfile(path, out / path.name)
    (out / "truth.json").write_text(json.dumps(truth, indent=2) + "\n", encoding="utf-8")
