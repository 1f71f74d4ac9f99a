"""Kernels of the kinds that CM and ESIMD programs compile to."""

from __future__ import annotations

from itertools import cycle
from random import Random

from vector_agreement.builder import SOURCE, TARGET, TRIPS, Builder, Value, number, numbers


def _expressions(b: Builder, random: Random, pool: list[Value], count: int) -> list[Value]:
    """Add operations that use every value of the pool, and return those that nothing uses yet."""
    unused = list(pool)
    opcodes = (
        ["fadd", "fmul", "fsub"]
        if pool[0].scalar == "float"
        else ["xor", "add", "sub", "shl", "mul"]
    )
    for step in range(count):
        first = unused.pop(random.randrange(len(unused)))
        second = random.choice([each for each in pool if each != first])
        result = b.op(opcodes[step % len(opcodes)], first, second)
        if random.random() < 0.2:
            mask = b.op(
                "fcmp olt" if first.scalar == "float" else "icmp ult",
                second,
                random.choice([p for p in pool if p != second]),
            )
            result = b.select(mask, result, first)
        pool.append(result)
        unused.append(result)
    return unused


def _arithmetic(b: Builder, random: Random) -> None:
    lanes, scalar = random.choice([8, 16, 32]), random.choice(["i32", "float"])
    pool = [b.load(lanes, scalar, 8 * at) for at in range(random.randint(3, 6))]
    for at, value in enumerate(_expressions(b, random, pool, random.randint(8, 24))):
        b.store(value, 8 * at)


def _reduction(b: Builder, random: Random) -> None:
    lanes, scalar = random.choice([16, 32]), random.choice(["i32", "float"])
    sums = [b.load(lanes, scalar, 8 * at) for at in range(random.randint(2, 4))]

    def body(counter: Value, phis: list[Value]) -> list[Value]:
        pool = [*phis, b.load(lanes, scalar, counter)]
        *results, extra = _expressions(b, random, pool, random.randint(8, 16))
        b.store(extra, counter)
        return results

    for at, value in enumerate(b.loop(sums, body)):
        b.store(value, 8 * at)


def _matrix(b: Builder, random: Random) -> None:
    rows, depth = random.choice([4, 8, 16, 48, 72]), random.choice([2, 4])

    def body(counter: Value, phis: list[Value]) -> list[Value]:
        tile = phis[0]
        for k in range(depth):
            row = b.load(16, "float", b.op("add", counter, number(4 * k + 4)))
            column = b.load(32, "float", b.op("add", counter, number(8 * k + 64)))
            for at in range(rows):
                factor = b.read(column, 16, (0, 1, 0), 4 * (at % 32))
                old = b.read(tile, 16, (0, 16, 1), 64 * at)
                tile = b.write(
                    tile, b.call("fma", old, [old], row, factor, old), (0, 16, 1), 64 * at
                )
        return [tile]

    (tile,) = b.loop([Value(16 * rows, "float", "zeroinitializer")], body)
    for at in range(rows):
        b.store(b.read(tile, 16, (0, 16, 1), 64 * at), 4 * at)


def _filter(b: Builder, random: Random) -> None:
    pixels, pitch = b.load(128, "i8", 0), 32
    taps = random.sample([(y, x) for y in range(3) for x in range(5)], random.randint(3, 9))
    parts = [
        b.cast("uitofp", b.read(pixels, 32, (pitch, 16, 1), pitch * y + x), "float")
        for y, x in taps
    ]
    total = parts[0]
    for part in parts[1:]:
        total = b.op("fadd", total, part)
    b.store(b.cast("fptoui", b.op("fmul", total, number("0.125", "float", 32)), "i8"), 0)


def _transpose(b: Builder, random: Random) -> None:
    tile = Value(64, "i32", "undef")
    for at in range(2):
        tile = b.write(tile, b.load(32, "i32", 8 * at), (0, 32, 1), 128 * at)
    for _ in range(random.randint(1, 3)):
        turned = Value(64, "i32", "undef")
        for at in range(2):
            turned = b.write(turned, b.read(tile, 32, (0, 32, 2), 4 * at), (0, 32, 1), 128 * at)
        tile = turned
    for at in range(2):
        b.store(b.read(tile, 32, (0, 32, 1), 128 * at), 8 * at)


def _histogram(b: Builder, random: Random) -> None:
    def body(counter: Value, phis: list[Value]) -> list[Value]:
        bins, keys = phis[0], b.load(16, "i16", counter)
        for at in range(random.randint(2, 8)):
            index = b.op("shl", b.read(keys, 0, (0, 1, 1), 2 * at), number(2, "i16"))
            bins = b.write(
                bins, b.op("add", b.read(bins, 0, (0, 1, 1), index), number(1)), (0, 1, 1), index
            )
        return [bins]

    b.store(b.loop([b.load(32, "i32", 0)], body)[0], 0)


def _lookup(b: Builder, random: Random) -> None:
    table, lanes = b.load(32, "i32", 0), random.choice([8, 16])
    total = b.load(lanes, "i32", 8)
    for at in range(random.randint(1, 4)):
        keys = b.op("and", b.load(lanes, "i16", 16 + 2 * at), number(124, "i16", lanes))
        total = b.op("xor", total, b.read(table, lanes, (0, 1, 0), keys))
    b.store(total, 0)


def _subroutines(b: Builder, random: Random) -> None:
    inner = Builder()
    first, second, *_ = _expressions(
        inner, random, [Value(16, "i32", "%p"), Value(16, "i32", "%q")], 6
    )
    inner.lines.append(f"  ret {inner.op('or', first, second)}")
    header = "define internal spir_func <16 x i32> @f(<16 x i32> %p, <16 x i32> %q) noinline {"
    b.functions += [header, *inner.lines, "}"]
    pool = [b.load(16, "i32", 4 * at) for at in range(3)]
    for at in range(random.randint(2, 4)):
        first, second = pool[-1], random.choice(pool[:-1])
        pool.append(b.add(16, "i32", f"call spir_func <16 x i32> @f({first}, {second})"))
        b.store(b.op("add", pool[-1], pool[at % 2]), 4 * at)


def _gather(b: Builder, random: Random) -> None:
    lanes, step = random.choice([8, 16]), random.choice([4, 8, 12])
    group = b.call("genx.group.id.x", number(0), [])
    first = b.splat(b.op("mul", group, number(lanes * step)), lanes)
    offsets = b.op("add", first, numbers(range(0, lanes * step, step)))
    mask = b.op("icmp ult", offsets, b.splat(TRIPS, lanes))
    total = old = Value(lanes, "float", random.choice(["undef", "zeroinitializer"]))
    shape = mask, number(2), number(0, "i16")
    for at in range(random.randint(2, 4)):
        place = SOURCE, number(4096 * at), offsets
        part = b.call("genx.gather.scaled", old, [old, mask, offsets], *shape, *place, old)
        total = b.op("fadd", b.op("fmul", part, total), part) if at else part
    place = TARGET, number(0), offsets
    b.call(
        "genx.scatter.scaled", Value(0, "void", ""), [mask, offsets, total], *shape, *place, total
    )


def _polynomial(b: Builder, random: Random) -> None:
    lanes = random.choice([8, 16, 32])

    def factor() -> Value:
        return number(random.randrange(3, 40) / 8 + 1 / 16, "float", lanes)

    def body(counter: Value, phis: list[Value]) -> list[Value]:
        value = start = b.load(lanes, "float", counter)
        for _ in range(random.randint(2, 6)):
            value = b.op("fadd", b.op("fmul", value, start), factor())
        value = b.call(random.choice(["genx.sqrt", "genx.exp", "genx.log"]), value, [value], value)
        limit = factor()
        value = b.select(b.op("fcmp ogt", value, limit), limit, value)
        b.store(value, counter)
        return [b.op("fadd", phis[0], b.op("fmul", value, factor()))]

    b.store(b.loop([Value(lanes, "float", "zeroinitializer")], body)[0], 0)


def _halving(b: Builder, random: Random) -> None:
    scalar, opcode = random.choice([("i32", "add"), ("float", "fadd"), ("i16", "add")])
    count, results = random.choice([16, 32]), Value(8, scalar, "zeroinitializer")
    for at in range(random.randint(1, 4)):
        value = b.load(count, scalar, 8 * at)
        while value.count > 1:
            half, size = value.count // 2, 2 if scalar == "i16" else 4
            value = b.op(opcode, *(b.read(value, half, (0, half, 1), o) for o in (0, half * size)))
        results = b.write(results, value, (0, 1, 1), at * size)
    b.store(results, 0)


def _sorting(b: Builder, random: Random) -> None:
    keys = b.load(32, "i32", 0)
    for _ in range(random.randint(2, 5)):
        width = random.choice([1, 2, 4, 8])
        shape, starts = (2 * width, width, 1), (0, 4 * width)
        low, high = (b.read(keys, 16, shape, start) for start in starts)
        for start, order in zip(starts, ("ult", "ugt"), strict=True):
            chosen = b.select(b.op(f"icmp {order}", low, high), low, high)
            keys = b.write(keys, chosen, shape, start)
    b.store(keys, 0)


def _branches(b: Builder, random: Random) -> None:
    lanes, scalar = random.choice([8, 16, 32]), random.choice(["i32", "float"])
    value, other = (b.load(lanes, scalar, 8 * at) for at in range(2))

    def arm() -> Value:
        pool = [value, other, b.load(lanes, scalar, len(b.lines))]
        result, *rest = _expressions(b, random, pool, random.randint(2, 6))
        for at, each in enumerate(rest):
            b.store(each, len(b.lines) + at)
        return result

    for at in range(random.randint(1, 3)):
        bit = b.op("and", TRIPS, number(1 << at))
        value = b.branch(b.op("icmp eq", bit, number(0)), arm, arm)
    b.store(value, 0)


def _convolution(b: Builder, random: Random) -> None:
    lanes, scalar = random.choice([8, 16, 32]), random.choice(["i16", "i32"])
    pixels, total = b.load(64, "i8", 0), None
    for at in range(random.randint(3, 7)):
        tap = b.cast("zext", b.read(pixels, lanes, (0, lanes, 1), at), scalar)
        tap = b.op("mul", tap, number(random.choice([2, 3, 5, 6, 20]), scalar, lanes))
        total = b.op("add", total, tap) if total else tap
    total = b.cast("trunc", b.op("lshr", total, number(5, scalar, lanes)), "i8")
    b.store(b.write(b.load(32, "i8", 8), total, (0, lanes, 1), 0), 0)


FAMILIES = {
    each.__name__.lstrip("_"): each
    for each in (
        _arithmetic,
        _reduction,
        _matrix,
        _filter,
        _transpose,
        _histogram,
        _lookup,
        _subroutines,
        _gather,
        _polynomial,
        _halving,
        _sorting,
        _branches,
        _convolution,
    )
}


def kernel(family: str, seed: int) -> str:
    builder = Builder()
    FAMILIES[family](builder, Random(f"{family} {seed}"))
    return builder.text()


def large(instructions: int) -> str:
    """Repeat the kernels that need no subroutine until the module has about this size."""
    builder, random = Builder(), Random(instructions)
    families = cycle([_arithmetic, _reduction, _filter, _transpose, _histogram, _lookup])
    while len(builder.lines) < instructions:
        next(families)(builder, random)
    return builder.text()
