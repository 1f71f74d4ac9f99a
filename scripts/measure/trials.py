"""Ask grfscope what the production figures need.  Each report runs once, and only if needed."""

from __future__ import annotations

import csv
import io
import shutil
import tempfile
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from measure import cases, dumps, product
from measure.cases import Case
from measure.dumps import MeasureError


class Prediction(Struct, frozen=True):
    """The model's answer.  The default stands for a failure, and matches nothing."""

    pressure: tuple[int, ...] = ()
    spill_bytes: int | None = None
    grf_count: int | None = None


class Trial(Struct, dict=True):
    """One compile: a whole case, or only the .asm and .visaasm that a driver dumped."""

    name: str
    asm: Path
    case: Case | None
    main: product.Main = product.grfscope_main
    failures: list[str] = field(default_factory=list)

    @cached_property
    def header(self) -> dict[str, str]:
        return dumps.header(self.asm)

    @property
    def options(self) -> str:
        return self.header["full_options"].strip()[1:-1].strip()

    @property
    def grf_count(self) -> int | None:
        return dumps.number(r"numGRF=(\d+)", self.header["thread_config"])

    @property
    def chooses_grf_count(self) -> bool:
        return "-autoGRFSelection" in self.options.split()

    @property
    def header_bytes(self) -> int:
        return int(self.header.get("spill size", 0))

    @property
    def spill_bytes(self) -> int:
        return (self.case.truth.spill_bytes or 0) if self.case else self.header_bytes

    @cached_property
    def from_dump(self) -> Prediction:
        inputs = [self.case.allocator_input] if self.case else []
        return self._blind("from the dump", [*inputs, self.asm.with_suffix(".visaasm")])

    @cached_property
    def from_visaasm(self) -> Prediction:
        return self._blind("from the .visaasm", [self.asm.with_suffix(".visaasm")])

    def with_flag(self, flag: str) -> Prediction:
        """Predict another compile from the whole folder of this one."""
        change = [f"--finalizer-options={self.options} {flag}"]
        if flag == "-noremat":
            change = ["--disable", "remat"]
        return self._predict(flag, [str(self.asm.parent), *change])

    def explained_spills(self) -> tuple[int, int]:
        """Count the recorded spills that have a reason, and all of them."""
        arguments = [str(self.asm.parent), "--format", "spills-csv"]
        text = self._attempt("reasons", lambda: product.output(self.main, arguments))
        rows = [r for r in csv.DictReader(io.StringIO(text or "")) if r["origin"] == "recorded"]
        known = len(self.case.truth.spilled) if self.case else 0
        # Where the model has no reason, the report only repeats what was recorded.
        return sum(row["reason_origin"] == "model" for row in rows), len(rows) or known

    def _blind(self, label: str, inputs: list[Path]) -> Prediction:
        """Predict from copies of the inputs, so that no answer lies beside them."""
        simd = dumps.first(r"^\.kernel_attr SimdSize=(\d+)", dumps.read(inputs[-1]))
        platform = self.case.platform if self.case else self.header["platform"]
        target = ["--platform", platform, "--simd", simd, f"--finalizer-options={self.options}"]
        if not self.chooses_grf_count:
            target += ["--grf", str(self.grf_count)]
        with tempfile.TemporaryDirectory() as folder:
            for path in inputs:
                shutil.copyfile(path, Path(folder, path.name))
            return self._predict(label, [folder, *target])

    def _predict(self, label: str, arguments: list[str]) -> Prediction:
        def ask() -> Prediction:
            entry = product.entry(self.main, self.header["kernel"], "model", arguments)
            model = entry["model"]
            pressure = tuple(model["pressure"] or ())
            return Prediction(pressure, model["spill_bytes"], entry["model_grf_count"])

        return self._attempt(label, ask) or Prediction()

    def _attempt(self, label: str, ask: Callable[[], Any]) -> Any:
        return product.attempt(label, ask, self.failures)


def find(folder: Path) -> list[Path]:
    """Return the cases at or below `folder` or, without any, each .asm that has a .visaasm."""
    pairs = (asm for asm in sorted(folder.rglob("*.asm")) if asm.with_suffix(".visaasm").exists())
    return cases.find(folder) or list(pairs)


def load(path: Path) -> Trial:
    if path.is_dir():
        case = cases.load(path)
        trial = Trial(path.name, case.visaasm.with_suffix(".asm"), case)
    else:
        trial = Trial(path.stem, path, None)
    if lacking := {"kernel", "platform", "thread_config", "full_options"} - trial.header.keys():
        raise MeasureError(f"{trial.asm}: the header lacks {', '.join(sorted(lacking))}")
    return trial
