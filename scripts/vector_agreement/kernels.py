"""Write kernels of the kinds that CM and ESIMD programs compile to."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import cycle
from random import Random
from typing import NamedTuple

from vector_agreement.compiler import HEADER

_SUFFIXES = {"float": "f32", "half": "f16", "double": "f64"}


class Value(NamedTuple):
    count: int
    scalar: str
    text: str

    @property
    def type(self) -> str:
        return f"<{self.count} x {self.scalar}>" if self.count else self.scalar

    def __str__(self) -> str:
        return f"{self.type} {self.text}"


def number(value: object, scalar: str = "i32", count: int = 0) -> Value:
    lanes = ", ".join([f"{scalar} {value}"] * count)
    return Value(count, scalar, f"<{lanes}>" if count else str(value))


SOURCE, TARGET, TRIPS = (Value(0, "i32", name) for name in ("%src", "%dst", "%n"))


class Builder:
    def __init__(self) -> None:
        self.lines, self.block = ["entry:"], "entry"
        self.functions: list[str] = []
        self._declared: dict[str, None] = {}
        self._names = 0

    def name(self) -> str:
        self._names += 1
        return f"t{self._names}"

    def add(self, count: int, scalar: str, text: str) -> Value:
        result = Value(count, scalar, f"%{self.name()}")
        self.lines.append(f"  {text}" if scalar == "void" else f"  {result.text} = {text}")
        return result

    def op(self, opcode: str, first: Value, second: Value) -> Value:
        scalar = "i1" if "cmp" in opcode else first.scalar
        return self.add(first.count, scalar, f"{opcode} {first}, {second.text}")

    def cast(self, opcode: str, value: Value, scalar: str) -> Value:
        return self.add(
            value.count, scalar, f"{opcode} {value} to {value._replace(scalar=scalar).type}"
        )

    def select(self, mask: Value, first: Value, second: Value) -> Value:
        return self.add(first.count, first.scalar, f"select {mask}, {first}, {second}")

    def call(self, name: str, like: Value, overloads: Sequence[Value], *operands: Value) -> Value:
        for each in overloads:
            name += (
                f".{f'v{each.count}' * bool(each.count)}{_SUFFIXES.get(each.scalar, each.scalar)}"
            )
        self._declared[
            f"declare {like.type} @llvm.{name}({', '.join(o.type for o in operands)})"
        ] = None
        return self.add(
            like.count,
            like.scalar,
            f"call {like.type} @llvm.{name}({', '.join(map(str, operands))})",
        )

    def load(self, count: int, scalar: str, at: Value | int) -> Value:
        like = Value(count, scalar, "")
        return self.call(
            "genx.oword.ld",
            like,
            [like],
            number(0),
            SOURCE,
            at if isinstance(at, Value) else number(at),
        )

    def store(self, value: Value, at: Value | int) -> None:
        offset = at if isinstance(at, Value) else number(at)
        self.call("genx.oword.st", Value(0, "void", ""), [value], TARGET, offset, value)

    def read(
        self, vector: Value, count: int, shape: Sequence[int], at: Value | int, parent: int = 0
    ) -> Value:
        like, index = (
            vector._replace(count=count),
            at if isinstance(at, Value) else number(at, "i16"),
        )
        name = "genx.rdregion" + ("i" if vector.scalar[0] == "i" else "f")
        return self.call(
            name,
            like,
            [like, vector, index],
            vector,
            *map(number, shape),
            index,
            number(parent or "undef"),
        )

    def write(
        self,
        old: Value,
        new: Value,
        shape: Sequence[int],
        at: Value | int,
        parent: int = 0,
        mask: Value | None = None,
    ) -> Value:
        index, mask = (
            at if isinstance(at, Value) else number(at, "i16"),
            mask or number("true", "i1"),
        )
        name = "genx.wrregion" + ("i" if old.scalar[0] == "i" else "f")
        return self.call(
            name,
            old,
            [old, new, index, mask],
            old,
            new,
            *map(number, shape),
            index,
            number(parent or "undef"),
            mask,
        )

    def loop(
        self, carried: Sequence[Value], body: Callable[[Value, list[Value]], list[Value]]
    ) -> list[Value]:
        before, head, after = self.block, self.name(), self.name()
        self.lines += [f"  br label %{head}", f"{head}:"]
        self.block, at = head, len(self.lines)
        first = [number(0), *carried]
        counter, *phis = (each._replace(text=f"%{self.name()}") for each in first)
        last = body(counter, phis)
        step = self.op("add", counter, number(8))
        self.lines[at:at] = [
            f"  {phi.text} = phi {phi.type} [ {start.text}, %{before} ], "
            f"[ {end.text}, %{self.block} ]"
            for phi, start, end in zip([counter, *phis], first, [step, *last], strict=True)
        ]
        self.lines += [
            f"  br {self.op('icmp slt', step, TRIPS)}, label %{head}, label %{after}",
            f"{after}:",
        ]
        self.block = after
        return last

    def text(self) -> str:
        kernel = "define dllexport spir_kernel void @k(i32 %src, i32 %dst, i32 %n) #0 {"
        return "\n".join([
            HEADER, *self._declared, *self.functions, kernel, *self.lines, "  ret void", "}",
            'attributes #0 = { "CMGenxMain" }', "!genx.kernels = !{!0}",
            '!0 = !{void (i32, i32, i32)* @k, !"k", !1, i32 0, !2, !2, !3, i32 0}',
            "!1 = !{i32 2, i32 2, i32 0}", "!2 = !{i32 0, i32 0, i32 0}",
            '!3 = !{!"buffer_t", !"buffer_t", !""}', "",
        ])  # fmt: skip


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
