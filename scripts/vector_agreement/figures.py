"""The tables of docs/vector.md."""

from __future__ import annotations

import argparse
import re
import shutil
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from grfscope.loading import default_sample
from grfscope.options.settings import Options
from grfscope.report.wording import table
from grfscope.vector.kernel import read_ll
from grfscope.vector.registers.dump import RegisterDump, read_dumps
from grfscope.views.runs import Outcome, Overrides
from vector_agreement import regions
from vector_agreement.compiler import compile_ll
from vector_agreement.kernels import FAMILIES, kernel, large

DEVICES = ("bdw", "skl", "tgllp", "dg2", "pvc")
SIZES = (2500, 5000, 10000)
_TOLERANCE = 0.1
_SPILL_SIZE = re.compile(r"^//\.spill size (\d+)", re.MULTILINE)


class Compile(NamedTuple):
    family: str
    device: str
    options: Options
    source: str
    late: str
    """The IR that the dump's numbers refer to."""
    dump: RegisterDump
    spill_bytes: int | None = None


def modelled(text: str, device: str, options: Options) -> Outcome:
    run = read_ll(text, Path("kernel.ll"), Overrides(device))[0].model(options)
    assert run is not None
    return run.outcome


def _pieces(name: str, cases: Iterable[regions.Case]) -> list[str]:
    results = [regions.modelled(case) == case[2] for case in cases]
    return [name, str(len(results)), str(sum(results))]


def _recorded(corpus: Path) -> Iterator[Compile]:
    for path in sorted(corpus.glob("*/*/*.regalloc")):
        variant, folder = path.parent.name, path.parent
        options = Options().with_pass("extra-coalescing", "no_extra" not in variant)
        options = options.with_pass("acc-split", "acc_split" in variant)
        source, late = (
            each.read_text()
            for each in (folder.parent / f"{path.stem}.ll", folder / "at_numbering.ll")
        )
        yield Compile(
            "corpus",
            variant.partition("_")[0],
            options,
            source,
            late,
            read_dumps(path.read_text(), path)[0],
        )


def _compiled(seeds: range) -> Iterator[Compile]:
    cases = [
        (name, kernel(name, seed), ("tgllp", "pvc")[seed % 2])
        for name in FAMILIES
        for seed in seeds
    ]
    sample = default_sample().with_name("denoise") / "denoise.ll"
    for family, source, device in [*cases, ("sample", sample.read_text(), "tgllp")]:
        for flags in ((), ("-vc-disable-extra-coalescing",)):
            files = compile_ll(source, device, "GenXNumberingWrapper#3", *flags)
            dump, size = (
                read_dumps(files[".regalloc"], Path(family))[0],
                _SPILL_SIZE.search(files[".asm"]),
            )
            options = Options().with_pass("extra-coalescing", not flags)
            yield Compile(
                family, device, options, source, files[".ll"], dump, int(size[1]) if size else 0
            )


def _registers(compiles: Iterable[Compile]) -> list[list[str]]:
    totals: dict[str, list[list[bool]]] = defaultdict(list)
    spills = []
    for each in compiles:
        wanted, marks = [*each.dump.counts.values(), each.dump.peak_bytes], [True]
        for text in (each.late, each.source):
            outcome = modelled(text, each.device, each.options)
            assert outcome.vector and outcome.verified
            found = [*outcome.vector.virtual_registers.values(), outcome.vector.peak_bytes]
            marks += [
                found == wanted,
                all(abs(a - b) <= _TOLERANCE * b for a, b in zip(found, wanted, strict=True)),
            ]
        totals[each.family].append(marks)
        if each.spill_bytes is not None and (each.spill_bytes or outcome.spill_bytes):
            spills.append(f"{outcome.spill_bytes} for {each.spill_bytes}")
    print(f"Spill bytes from the source, where either spills: {', '.join(spills) or 'none'}")
    heads = ["Kernels", "Compiles", "Late: equal", "within 10%", "Source: equal", "within 10%"]
    return [
        heads,
        *([name, *(str(sum(c)) for c in zip(*rows, strict=True))] for name, rows in totals.items()),
    ]


def _times() -> list[list[str]]:
    rows = [["Instructions", "CPU seconds", "ms per instruction"]]
    for size in SIZES:
        text, start = large(size), time.process_time()
        modelled(text, "tgllp", Options())
        seconds = time.process_time() - start
        rows.append([f"{size:,}", f"{seconds:.1f}", f"{1000 * seconds / size:.2f}"])
    return rows


def _show(rows: list[list[str]]) -> None:
    print("\n".join(table(rows, "<" + ">" * (len(rows[0]) - 1))), end="\n\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the vector model against the compiler.")
    parser.add_argument(
        "corpus", nargs="?", type=Path, help="recorded compiles and legal_sizes.tsv"
    )
    parser.add_argument("--seed", type=int, default=100, help="of the first generated case")
    parser.add_argument("--no-times", action="store_true")
    arguments = parser.parse_args()
    corpus, seed = arguments.corpus, arguments.seed
    has_compiler = bool(shutil.which("ocloc") and shutil.which("llvm-as-14"))
    if not has_compiler:
        print("Without ocloc and llvm-as-14, no new case is compiled.")
    rows = [["Moves", "Cases", "Same pieces"]]
    rows += (
        [_pieces("legal_sizes.tsv", regions.tabled(corpus / "legal_sizes.tsv"))] if corpus else []
    )
    for name, writes in (("reads", False), ("writes", True)) if has_compiler else ():
        rows.append(
            _pieces(name, (case for d in DEVICES for case in regions.swept(d, writes, 200, seed)))
        )
    if has_compiler:
        sweeps = (regions.swept(d, w, 40, seed, True) for d in DEVICES for w in (False, True))
        rows.append(_pieces("address per row", chain.from_iterable(sweeps)))
    _show(rows)
    generated = _compiled(range(seed, seed + 8)) if has_compiler else ()
    _show(_registers([*(_recorded(corpus) if corpus else ()), *generated]))
    if not arguments.no_times:
        _show(_times())
