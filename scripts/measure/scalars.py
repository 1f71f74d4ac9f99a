"""A kernel in which any number of scalars are live at once, so that each interferes with all."""

from __future__ import annotations

from pathlib import Path

TARGET = ("--platform", "DG2", "--simd", "16")
_SCALAR = "rf=r size=4 type=d align=2 words"
_END = "(W) send (8) null<1>:ud END(0,0) 0x10:ud {EOT} // ; gateway, dstLen=0, src0Len=1"


def write_kernel(folder: Path, scalars: int) -> Path:
    """Write an allocator's input that sets the scalars, and adds them up after a branch."""
    names = [f"V{number}" for number in range(scalars)]
    shapes = dict.fromkeys(["SUM", *names], _SCALAR)
    shapes["END"] = "rf=r size=32 type=d align=16 words"
    shapes["P"] = "rf=f16 size=2 type=uw align=1 words"
    total = "SUM(0,0)<0;1,0>:d"
    lines = [
        ".kernel scalars",
        *(f"//.declare {name} ({at})  {shapes[name]}" for at, name in enumerate(shapes, 40)),
        "BB0 Preds: Succs: BB1 BB2",
        "start:",
        "(W) mov (1) SUM(0,0)<1>:d 1:d",
        *(f"(W) add (1) {name}(0,0)<1>:d {total} {at}:d" for at, name in enumerate(names)),
        f"cmp (16) (lt)P.0 null<1>:d {total} 0:d",
        "(P.0) goto (16) after",
        "BB1 Preds: BB0 Succs: BB2",
        "between:",
        "(W) mov (1) SUM(0,0)<1>:d 2:d",
        "BB2 Preds: BB1 BB0 Succs:",
        "after:",
        *(f"(W) add (1) SUM(0,0)<1>:d {total} {name}(0,0)<0;1,0>:d" for name in names),
        f"(W) mov (8) END(0,0)<1>:d {total}",
        _END,
    ]
    path = folder / "scalars.before.regAlloc.g4"
    path.write_text("\n".join(lines) + "\n")
    return path
