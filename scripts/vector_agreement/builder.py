"""Write a kernel as LLVM text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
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


def numbers(values: Sequence[object], scalar: str = "i32") -> Value:
    return Value(len(values), scalar, f"<{', '.join(f'{scalar} {each}' for each in values)}>")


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

    def splat(self, scalar: Value, count: int) -> Value:
        like = scalar._replace(count=count, text="undef")
        one = self.add(count, like.scalar, f"insertelement {like}, {scalar}, i32 0")
        return self.add(
            count, like.scalar, f"shufflevector {one}, {like}, {number(0, count=count)}"
        )

    def branch(self, condition: Value, *arms: Callable[[], Value]) -> Value:
        labels, after, ends = [self.name() for _ in arms], self.name(), []
        self.lines.append(f"  br {condition}, label %{labels[0]}, label %{labels[1]}")
        for self.block, arm in zip(labels, arms, strict=True):
            self.lines.append(f"{self.block}:")
            value = arm()
            ends.append(f"[ {value.text}, %{self.block} ]")
            self.lines.append(f"  br label %{after}")
        self.lines.append(f"{after}:")
        self.block = after
        return self.add(value.count, value.scalar, f"phi {value.type} {', '.join(ends)}")

    def loop(
        self,
        carried: Sequence[Value],
        body: Callable[[Value, list[Value]], list[Value]],
        limit: Value = TRIPS,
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
            f"  br {self.op('icmp slt', step, limit)}, label %{head}, label %{after}",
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
