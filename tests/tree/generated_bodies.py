"""Seeded oneDNN bodies that repeat their expressions often."""

import random
from dataclasses import dataclass, field

OPERATORS = ["+", "+", "-", "*", "*", "/", "%", "<<", ">>", "&&", "||", "^"]
COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]
RARER_FORMS = [
    "min({a}, {b})", "max({b}, {a})", "-{a}", "({a} + k)", "({a} * w)", "({a} + out.s32(1))",
    "s32((big + {a}))", "div_up({a}, 4)", "((({a} < b) ? {b} : 0) + c)",
]  # fmt: skip
HEAD = [f"{name}.s32 = (nil)" for name in "abcd"] + [
    "w.u16 = (nil)",
    "big.s64 = (nil)",
    "x.f32 = (nil)",
    "alloc out[128]",
    "alloc k[4]",
    "k.s32.mut = 0",
]


@dataclass
class Visible:
    """What a block may use."""

    names: list = field(default_factory=lambda: list("abcd"))
    scalars: list = field(default_factory=list)
    vectors: list = field(default_factory=list)
    masks: list = field(default_factory=list)

    def inner(self, *names):
        pools = (self.scalars, self.vectors, self.masks)
        return Visible([*self.names, *names], *(pool[-40:] for pool in pools))


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines, self.names = [], 0
        self.reuse = self.random.choice([0.2, 0.35, 0.5])
        self.nesting = self.random.choice([0.02, 0.1, 0.2])

    def chance(self, share):
        return self.random.random() < share

    def pick(self, items):
        return items[int(self.random.random() * len(items))]

    def fresh(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    def remembered(self, pool, make):
        if pool and self.chance(self.reuse):
            return self.pick(pool[-60:])
        text = make()
        if len(text) < 150:
            pool.append(text)
        return text

    def scalar(self, seen, depth=3):
        if depth == 0 or self.chance(0.15):
            return self.pick(seen.names[-8:])

        def make():
            a, b = self.scalar(seen, depth - 1), self.scalar(seen, depth - 1)
            if self.chance(0.8):
                b = str(self.pick(range(1, 9))) if self.chance(0.4) else b
                return f"({a} {self.pick(OPERATORS)} {b})"
            return self.pick(RARER_FORMS).format(a=a, b=b)

        return self.remembered(seen.scalars, make)

    def vector(self, seen, depth=2):
        def make():
            if depth and self.chance(0.7):
                a, b = self.vector(seen, depth - 1), self.vector(seen, depth - 1)
                return f"({a} {self.pick('+-*')} {b})"
            if self.chance(0.6):
                return f"bcast8({'(2 + 3)' if self.chance(0.05) else self.scalar(seen, 1)})"
            step = self.pick([1, 2, 4])
            lanes = [str(lane * step) for lane in range(8)]
            if self.chance(0.2):
                lanes[0] = lanes[5] = self.scalar(seen, 1)
            return f"({', '.join(lanes)})"

        return self.remembered(seen.vectors, make)

    def mask(self, seen, depth=2):
        def make():
            if depth and self.chance(0.6):
                return f"({self.mask(seen, depth - 1)} && {self.mask(seen, depth - 1)})"
            if self.chance(0.2):
                return f"bcast8({self.condition(seen)})"
            return f"({self.vector(seen, 1)} {self.pick(COMPARISONS)} bcast8({self.pick('abcd')}))"

        return self.remembered(seen.masks, make)

    def condition(self, seen):
        if self.chance(0.3):
            return "(((a < b) && (c >= 0)) && ((a + d) < 64))"
        return f"({self.scalar(seen, 2)} {self.pick(COMPARISONS)} {self.pick('abcd')})"

    def simple(self, seen):
        roll, slot = self.random.random(), self.pick(range(4))
        if roll < 0.45:
            return f"out.s32({slot}) = {self.scalar(seen)}"
        if roll < 0.65:
            mask = f", mask = {self.mask(seen)}" * self.chance(0.5)
            return f"out.s32x8({slot}) = {self.vector(seen)}{mask}"
        if roll < 0.75:
            return f"send(out[{slot * 32}], {self.scalar(seen)}, {self.mask(seen)}, (nil))"
        a, b = self.scalar(seen, 2), self.scalar(seen, 2)
        return self.pick(
            [
                f"out.s32({slot}) = mad({a}, {b}, c)",
                f"out.s32({slot}) = ({self.condition(seen)} ? {a} : {b})",
                f"out.s64({slot}) = ((big * 4) + s64(({a} + 1)))",
                f"out.f32({slot}) = ((x * 0.5) + f32({a}))",
                f"k.s32.mut = (k + {a})",
                f"k.s32.mut = (add3({a}, b, c) * 2)",
                f"{self.fresh('m')}.u16 = u16({self.mask(seen)})",
            ]
        )

    def block(self, seen, length, depth=0):
        end = len(self.lines) + length
        while len(self.lines) < end:
            if depth < 4 and self.chance(self.nesting):
                self.compound(seen, depth + 1)
            elif self.chance(0.08):
                name = self.fresh("v")
                self.lines.append(f"{name}.s32 = {self.scalar(seen)}")
                self.lines.append(f"out.s32(0) = ({name} + {self.scalar(seen)})")
                if self.chance(0.5):
                    seen.names.append(name)
            elif self.chance(0.06):
                name = self.fresh("h")
                self.lines.append(f"alloc {name}[{self.pick([8, 32, 40, 64])}]")
                self.lines.append(f"{name}.s32(0) = {self.scalar(seen)}")
            else:
                self.lines.append(self.simple(seen))
        if self.lines[-1].startswith("m"):
            self.lines.append("barrier()")

    def compound(self, seen, depth):
        kind, inner = self.pick(["for", "for", "if", "if", "mul", "while"]), seen.inner()
        if kind == "for":
            name = self.fresh("i")
            inner.names.append(name)
            head = f"for ({name} = 0; {name} < {self.scalar(seen, 2)}; {name} += 1)"
        else:
            heads = {"if": f"if ({self.condition(seen)})", "while": "while ((k < a))"}
            head = heads.get(kind, kind)
        self.lines.append(f"{head} {{")
        self.block(inner, self.pick([1, 1, 2, 4, 9]), depth)
        if kind == "if" and self.chance(0.4):
            self.lines.append("} else {")
            self.block(seen.inner(), self.pick([1, 3]), depth)
        self.lines.append("}")


def generated_text(seed, statements):
    """Return a body without `mem_usage`, so that each scope lasts to the end of its block."""
    generator = Generator(seed)
    generator.block(Visible(), statements)
    return "\n".join([*HEAD, *generator.lines]) + "\n"
