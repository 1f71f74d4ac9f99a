"""vISA kernels with more live address variables than a0 holds.  OpenCL C yields none."""

from __future__ import annotations

from random import Random

_IDS, _STEPS, _SEED, _TABLE, _OFFSETS, _SUM, _COUNTER, _LOADED, _SCALAR, _LANES = (
    f"V{number:04}" for number in range(32, 42)
)


def _declarations(name: str, rows: int, widths: list[int]) -> list[str]:
    general = [
        (_IDS, "uw", 16, "hword"),
        (_STEPS, "d", 1, "dword"),
        (_SEED, "ud", 1, "dword"),
        (_TABLE, "f", 8 * rows, "hword"),
        (_OFFSETS, "ud", 8, "hword"),
        (_SUM, "f", 8, "hword"),
        (_COUNTER, "d", 1, "dword"),
        (_LOADED, "f", 8, "hword"),
        (_SCALAR, "uw", 1, "word"),
        (_LANES, "uw", 8, "hword"),
    ]
    return [
        ".version 4.1",
        f'.kernel "{name}"',
        *(f".decl {v} v_type=G type={t} num_elts={n} align={a}" for v, t, n, a in general),
        *(f".decl A{i} v_type=A num_elts={width}" for i, width in enumerate(widths)),
        ".decl P1 v_type=P num_elts=1",
        ".decl T6 v_type=T num_elts=1",
        f".input {_IDS} offset=32 size=32",
        f".input {_STEPS} offset=64 size=4",
        f".input {_SEED} offset=68 size=4",
        '.kernel_attr Target="3d"',
        ".kernel_attr SimdSize=8",
        '.function "_main_0"',
    ]


def _aim(cursor: int, width: int, rows: int) -> list[str]:
    """Point a cursor at a row of the table, or each of its lanes at an element."""
    if width == 1:
        size, offset, seed, mask = "(M1_NM, 1)", _SCALAR, f"{_SEED}(0,0)<0;1,0>", 32 * (rows - 1)
    else:
        size, offset, seed, mask = "(M1, 8)", _LANES, f"{_IDS}(0,0)<1;1,0>", 32 * rows - 4
    read = f"{offset}(0,0)<{int(width > 1)};1,0>"
    return [
        f"mul {size} {offset}(0,0)<1> {seed} {32 * (cursor + 1):#x}:uw",
        f"and {size} {offset}(0,0)<1> {read} {mask:#x}:uw",
        f"addr_add {size} A{cursor}(0)<1> &{_TABLE}[0] {read}",
    ]


def _access(rng: Random, cursor: int, width: int) -> list[str]:
    total, read = f"{_SUM}(0,0)<1>", f"{_SUM}(0,0)<1;1,0>"
    if width > 1:
        return [f"add (M1, 8) {total} {read} r[A{cursor}(0),0]<1,0>:f"]
    row, target = f"r[A{cursor}(0),0]<8;8,1>:f", f"r[A{cursor}(0),0]<1>:f"
    forms = [
        f"add (M1, 8) {total} {read} {row}",
        f"mul (M1, 8) {total} {read} r[A{cursor}(0),4]<0;1,0>:f",
        f"mul (M1, 8) {target} {read} 0x3f000000:f",
        f"add (M1, 8) {target} {row} {read}",
    ]
    return rng.choices(forms, k=rng.randint(1, 3))


def address_cursors(rng: Random, name: str) -> str:
    """Return a SIMD8 kernel that walks a register table through 18 to 30 address words."""
    rows = rng.choice([8, 16, 32])
    widths = [8] * rng.choice([0, 0, 1, 2])
    widths += [1] * (rng.randint(18, 30) - sum(widths))
    rng.shuffle(widths)

    setup = ["movs (M1_NM, 1) T6(0) 0x0:ud"]
    setup.append(f"shl (M1, 8) {_OFFSETS}(0,0)<1> {_IDS}(0,0)<1;1,0> 0x2:uw")
    for row in range(rows):
        setup.append(f"gather4_scaled.R (M1, 8) T6 {32 * row:#x}:ud {_OFFSETS}.0 {_LOADED}.0")
        setup.append(f"mov (M1, 8) {_TABLE}({row},0)<1> {_LOADED}(0,0)<1;1,0>")
    for cursor, width in enumerate(widths):
        setup += _aim(cursor, width, rows)
    setup.append(f"mov (M1, 8) {_SUM}(0,0)<1> 0x0:f")
    setup.append(f"mov (M1_NM, 1) {_COUNTER}(0,0)<1> 0x0:d")

    sweep: list[str] = []
    for _ in range(rng.randint(1, 2)):
        for cursor in rng.sample(range(len(widths)), len(widths)):
            sweep += _access(rng, cursor, widths[cursor])
            if rng.random() < 0.1:
                sweep += _aim(cursor, widths[cursor], rows)
    sweep += [
        f"add (M1_NM, 1) {_COUNTER}(0,0)<1> {_COUNTER}(0,0)<0;1,0> 0x1:d",
        f"cmp.lt (M1_NM, 1) P1 {_COUNTER}(0,0)<0;1,0> {_STEPS}(0,0)<0;1,0>",
        "(P1) jmp (M1, 1) _sweep",
    ]
    done = [f"scatter4_scaled.R (M1, 8) T6 0x0:ud {_OFFSETS}.0 {_SUM}.0", "ret (M1, 1)"]

    lines = _declarations(name, rows, widths)
    for label, code in (("_main_0", setup), ("_sweep", sweep), ("_done", done)):
        lines += ["", f"{label}:", *(f"    {line}" for line in code)]
    return "\n".join([*lines, ""])
