"""Read what the compiler did from a case folder."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct

from measure import compiler, dumps
from measure.dumps import MeasureError


class Traffic(Struct, frozen=True):
    loads: int = 0
    stores: int = 0


class Outcome(Struct, frozen=True):
    """The result of one allocation, the compiler's or ours."""

    pressure: tuple[int, ...]  # empty where the compiler printed no listing
    peak: int | None
    spill_bytes: int | None
    spilled: frozenset[str]  # named GRF variables of the allocator's input
    remat_copies: int
    flag: Traffic
    address: Traffic
    verified: bool | None = None


class Case(Struct, frozen=True):
    folder: Path
    kernel: str
    is_igc2: bool  # compiled by a later IGC than 1.0.12504
    compiler: str  # "2022", "later" for a later ocloc, or "newer" for a finalizer alone
    platform: str
    simd: int
    grf_count: int
    options: str
    allocator_input: Path
    visaasm: Path
    variables: frozenset[str]  # every name that the input declares; others are temporaries
    has_stack_calls: bool
    has_small_spills: bool  # of flag or address registers
    truth: Outcome
    noremat_bytes: int | None
    spill_bytes_with: dict[str, int]  # by further option of the finalizer

    @property
    def is_plain(self) -> bool:
        return not self.has_stack_calls and not self.has_small_spills


def find(folder: Path) -> list[Path]:
    """Return the case folders at or below `folder`."""
    return sorted(path.parent for path in folder.rglob("truth.json"))


def _only(folder: Path, pattern: str) -> Path:
    paths = list(folder.glob(pattern))
    if len(paths) != 1:
        raise MeasureError(f"expected one {pattern} file, found {len(paths)}")
    return paths[0]


def _listing_text(folder: Path, *, is_igc2: bool) -> str:
    if is_igc2:  # IGC 1.0.17537 still prints it.
        return "".join(map(dumps.read, list(folder.glob("*.rpe")) or folder.glob("trace.log")))
    # The kernel's part comes first; those of stack-call functions follow.
    return next(iter(dumps.allocations(dumps.read(folder / "trace.log"))), "")


def _outcome(spill_bytes: int, asm: Path, stages: dict[str, Path], listing: str) -> Outcome:
    head, rows = dumps.header(asm), dumps.listing(listing)
    copies = 0
    if "after.remat" in stages:
        after = dumps.code(dumps.read(stages["after.remat"]))
        copies, _ = dumps.remat_edits([inst for _, inst in rows], after)
    address = Traffic()
    if rounds := [path for name, path in stages.items() if name.startswith("after.Address_RA.")]:
        before = dumps.read(stages["before.regAlloc"])
        address = Traffic(*dumps.address_traffic(before, dumps.read(rounds[-1])))
    return Outcome(
        pressure=tuple(value for value, inst in rows if inst.is_real),
        peak=dumps.peak(listing),
        spill_bytes=spill_bytes,
        spilled=frozenset(dumps.named_spills(stages)),
        remat_copies=copies,
        flag=Traffic(int(head.get("spill flag load", 0)), int(head.get("spill flag store", 0))),
        address=address,
    )


def _noremat_bytes(truth: dict[str, Any], asm: Path) -> int | None:
    """Return the -noremat spill bytes.  For a case recorded without them, ask the compiler."""
    if "spill_bytes_with" in truth:
        recorded: int | None = truth["spill_bytes_with"].get("-noremat")
        return recorded
    spill_bytes: int = truth["spill_bytes"]
    if not truth["remat"]["ran"]:
        return spill_bytes
    if not truth["stack_call_functions"]:
        with suppress(MeasureError):  # Without a compiler the case is left out of this figure.
            sizes = compiler.spill_bytes_with(["-noremat"], asm, truth["device"], spill_bytes)
            return sizes.get("-noremat")
    return None


def _load(folder: Path) -> Case:
    truth = json.loads(dumps.read(folder / "truth.json"))
    is_igc2 = "compiler" in truth
    asm = _only(folder, "*.asm")
    kernel = dumps.header(asm)["kernel"]
    stages = dumps.stages(folder, asm.stem if is_igc2 else kernel)
    listing = _listing_text(folder, is_igc2=is_igc2)
    return Case(
        folder=folder,
        kernel=kernel,
        is_igc2=is_igc2,
        compiler={"": "2022", "ocloc": "later"}.get(truth.get("compiler", ""), "newer"),
        platform=truth["platform"],
        simd=truth["simd"],
        grf_count=truth["grf_count"],
        options=dumps.finalizer_options(asm),
        allocator_input=stages["before.regAlloc"],
        visaasm=asm.with_suffix(".visaasm"),
        variables=frozenset(dumps.declared(dumps.read(stages["before.regAlloc"]))),
        has_stack_calls=bool(truth.get("stack_call_functions")),
        has_small_spills=any(n.startswith(("after.Flag_RA", "after.Address_RA")) for n in stages),
        truth=_outcome(truth["spill_bytes"], asm, stages, listing),
        noremat_bytes=None if is_igc2 else _noremat_bytes(truth, asm),
        spill_bytes_with=truth.get("spill_bytes_with", {}),
    )


def load(folder: Path) -> Case:
    try:
        return _load(folder)
    except KeyError as error:
        raise MeasureError(f"{folder}: not a complete case, {error} is missing") from error
    except (MeasureError, OSError, ValueError) as error:
        raise MeasureError(f"{folder}: {error}") from error
