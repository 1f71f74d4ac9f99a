"""A kernel in which any number of scalars are live at once, so that each interferes with all."""

from __future__ import annotations

from pathlib import Path

TARGET = ("--platform", "DG2")


def write_kernel(folder: Path, scalars: int) -> Path:
    """Write a .visaasm that computes each scalar from the one before, and then adds them all up."""
    address, total, seed, *names = (f"V{number:04}" for number in range(32, 35 + scalars))
    pairs = enumerate(zip([seed, *names], names, strict=False), 1)
    lines = [
        ".version 4.1",
        '.kernel "scalars"',
        f".decl {address} v_type=G type=uq num_elts=1 align=GRF",
        f".decl {total} v_type=G type=d num_elts=1 align=GRF",
        *(f".decl {name} v_type=G type=d num_elts=1 align=dword" for name in (seed, *names)),
        f".input {address} offset=64 size=8",
        f".input {seed} offset=72 size=4",
        '.kernel_attr Target="3d"',
        ".kernel_attr SimdSize=16",
        '.function "_main_0"',
        "_main_0:",
        *(_scalar("xor", name, _read(before), f"{at:#x}:d") for at, (before, name) in pairs),
        _scalar("mov", total, _read(names[-1])),
        *(_scalar("add", total, _read(total), _read(name)) for name in names),
        f"    lsc_store.ugm (M1_NM, 1) flat[{address}]:a64 {total}:d32t",
        "    ret (M1, 1)",
    ]
    path = folder / "scalars.visaasm"
    path.write_text("\n".join(lines) + "\n")
    return path


def _scalar(opcode: str, result: str, *sources: str) -> str:
    return f"    {opcode} (M1_NM, 1) {result}(0,0)<1> {' '.join(sources)}"


def _read(name: str) -> str:
    return f"{name}(0,0)<0;1,0>"
