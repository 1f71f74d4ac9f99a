"""Random programs that use every kind of region, for the evaluator to compare before and after."""

from random import Random

from vector_agreement.builder import TRIPS, Builder, Value, number

SIZES = {"i8": 1, "i16": 2, "i32": 4, "float": 4, "i64": 8}
COUNTS = (1, 2, 3, 4, 8, 8, 12, 16, 16, 24, 32, 48, 64)


class Generator:
    def __init__(self, seed):
        self.random, self.b = Random(seed), Builder()
        self.scalars = self.random.sample(sorted(SIZES), 2)
        self.pool = []
        self.depth = 0

    def vector(self, count=None, scalar=None):
        fitting = [v for v in self.pool if count in (None, v.count) and scalar in (None, v.scalar)]
        if fitting and self.random.random() < 0.9:
            return self.random.choice(fitting[-6:])
        count, scalar = (
            count or self.random.choice(COUNTS),
            scalar or self.random.choice(self.scalars),
        )
        if self.random.random() < 0.3:
            return self.constant(count, scalar)
        self.pool.append(self.b.load(count, scalar, len(self.b.lines)))
        return self.pool[-1]

    def constant(self, count, scalar):
        kind = self.random.choice(["undef", "zeroinitializer", "splat", "lanes"])
        numbers = [3 if kind == "splat" else self.random.randrange(100) for _ in range(count)]
        lanes = ", ".join(f"{scalar} {n}{'.0' * (scalar == 'float')}" for n in numbers)
        return Value(count, scalar, kind if kind[0] in "uz" else f"<{lanes}>")

    def mask(self, count):
        first = self.vector(count)
        mask = self.b.op(
            "fcmp olt" if first.scalar == "float" else "icmp slt",
            first,
            self.vector(count, first.scalar),
        )
        if self.random.random() < 0.3:
            mask = self.b.op("xor", mask, number("true", "i1", count))
        return self.b.op("and", mask, self.mask(count)) if self.random.random() < 0.2 else mask

    def region(self, vector):
        random, size = self.random, SIZES[vector.scalar]
        for _ in range(20):
            count = random.choice(COUNTS)
            width = random.choice([w for w in (1, 2, 3, 4, 8, 16, count) if not count % w])
            shape = (
                random.choice([0, 1, 2, 4, 8, 12, width]),
                width,
                random.choice([0, 1, 1, 1, 2, 3]),
            )
            slack = vector.count - 1 - (count // width - 1) * shape[0] - (width - 1) * shape[2]
            if slack >= 0:
                break
        else:
            count, width, shape, slack = vector.count, vector.count, (0, vector.count, 1), 0
        kind, rows = random.random(), count // width
        if kind < 0.15 and slack * size >= 32:
            index = self.b.op(
                "and", self.b.read(self.vector(8, "i16"), 0, (0, 1, 1), 0), number(24, "i16")
            )
            return (
                count,
                shape,
                self.b.op(random.choice(["add", "or"]), index, number(size % 8, "i16")),
            )
        if kind < 0.25 and (width - 1) * shape[2] * size + 32 <= vector.count * size:
            return count, shape, self.b.op("and", self.vector(rows, "i16"), number(24, "i16", rows))
        if kind < 0.4:
            starts = [row * shape[0] * size for row in range(rows)]
            if random.random() < 0.3:
                starts[random.randrange(rows)] = 0
            return count, shape, Value(rows, "i16", f"<{', '.join(f'i16 {s}' for s in starts)}>")
        return count, shape, size * random.choice([0, random.randint(0, slack)])

    def step(self):
        b, random, first = self.b, self.random, self.vector()
        kind = random.choice(
            [
                "read",
                "read",
                "write",
                "write",
                "update",
                "op",
                "op",
                "formula",
                "select",
                "cast",
                "element",
                "flow",
                "store",
            ]
        )
        if kind == "read":
            return b.read(first, *self.region(first))
        if kind in ("write", "update"):
            count, shape, at = self.region(first)
            new = self.vector(count, first.scalar)
            if kind == "update":
                part = b.read(first, count, shape, at)
                new = random.choice([self.operation, self.overwritten, lambda same: same])(part)
            written = b.write(
                first, new, shape, at, mask=self.mask(count) if random.random() < 0.3 else None
            )
            return b.read(written, count, shape, at) if random.random() < 0.2 else written
        if kind == "op":
            return self.operation(first)
        if kind == "formula":
            return random.choice([self.formula, self.formula, self.lanewise, self.masked])(first)
        if kind == "select":
            return b.select(
                self.mask(first.count),
                self.operation(first),
                self.vector(first.count, first.scalar),
            )
        if kind == "cast":
            return self.cast(first, random.choice(self.scalars))
        if kind == "element":
            return self.elements(first)
        if kind == "store" and random.random() < 0.5:
            return self.nested(random.choice(["i8", "i8", "i64"]))
        if kind == "flow" and self.depth < 2:
            return random.choice([self.loop, self.branch, self.call, self.volatile])(first)
        b.store(first, 0)
        return first

    def operation(self, first):
        opcodes = (
            ["fadd", "fmul", "fsub"] if first.scalar == "float" else ["add", "sub", "xor", "mul"]
        )
        operands = [first, self.vector(first.count, first.scalar)]
        self.random.shuffle(operands)
        return self.b.op(self.random.choice(opcodes), *operands)

    def formula(self, first):
        """Few operands and many operations, so that some cancel or have a factor in common."""
        b, random, scalar = self.b, self.random, self.random.choice(["i16", "i32"])
        terms = [self.vector(first.count, scalar) for _ in range(2)]
        terms.append(b.cast("zext", self.vector(first.count, "i8"), scalar))
        opcodes = random.choice(["add add sub mul", "and or xor xor", "add sub mul shl lshr or"])
        value = terms[0]
        for _ in range(random.randint(3, 9)):
            other, known = (
                random.choice(terms),
                number(random.choice([0, 1, 3, 8]), scalar, first.count),
            )
            other = random.choice(
                [other, other, known, b.op(random.choice(["mul", "shl"]), other, known)]
            )
            value = b.op(random.choice(opcodes.split()), *random.sample([value, other], 2))
            terms += [value] * (random.random() < 0.3)
        return value

    def lanewise(self, first):
        b, keys = self.b, self.vector(8, "i16")
        result = self.vector(8, "i16")
        for at in range(0, 10, 2):
            lane = b.op("add", b.read(keys, 0, (0, 1, 1), at), number(at + 1, "i16"))
            result = b.write(result, lane, (0, 1, 1), 14 - at)
        return result

    def masked(self, first):
        """More predicates than flags, each used twice."""
        for mask in [self.mask(first.count) for _ in range(4)] * 2:
            first = self.b.select(mask, self.operation(first), first)
        return first

    def branch(self, first):
        def arm():
            size, steps = len(self.pool), self.random.choice([0, 0, 2])
            self.steps(steps)
            value = self.b.op("fadd" if first.scalar == "float" else "add", first, first)
            value = self.random.choice([first, value, self.overwritten(first) if steps else value])
            del self.pool[size:]
            return value

        self.depth += 1
        result = self.b.branch(self.b.op("icmp ult", TRIPS, number(12)), arm, arm)
        self.depth -= 1
        return result

    def overwritten(self, part):
        count, shape, at = self.region(part)
        return self.b.write(part, self.vector(count, part.scalar), shape, at)

    def nested(self, scalar):
        """Write rows into a part of a vector, and put the part back."""
        b, vector, at = self.b, self.vector(64, scalar), 8 * self.random.randrange(3)
        part = b.read(vector, 48, (0, 48, 1), at)
        index = b.op("and", b.read(self.vector(8, "i16"), 0, (0, 1, 1), 0), number(24, "i16"))
        b.store(b.write(self.vector(64, scalar), self.vector(16, scalar), (0, 16, 1), index), 0)
        b.store(b.read(self.vector(128, scalar), 64, (0, 64, 1), 32), 0)
        rows = b.read(self.vector(64, scalar), 32, (8, 4, 1), 0)
        return b.write(vector, b.write(part, rows, (0, 32, 1), 8), (0, 48, 1), at)

    def cast(self, value, scalar):
        before, after = SIZES[value.scalar], SIZES[scalar]
        if "float" not in (value.scalar, scalar) and before != after and self.random.random() < 0.5:
            return self.b.cast(
                "trunc" if before > after else self.random.choice(["zext", "sext"]), value, scalar
            )
        count, rest = divmod(value.count * before, after)
        return (
            value if rest else self.b.add(count, scalar, f"bitcast {value} to <{count} x {scalar}>")
        )

    def elements(self, value):
        b, random = self.b, self.random
        if random.random() < 0.5:
            lane = b.add(
                0, value.scalar, f"extractelement {value}, i32 {random.randrange(value.count)}"
            )
            return b.add(value.count, value.scalar, f"insertelement {value}, {lane}, i32 %n")
        start, count = random.randrange(value.count), random.choice(COUNTS)
        picks = ", ".join(f"i32 {(start + lane) % (2 * value.count)}" for lane in range(count))
        other = self.vector(value.count, value.scalar)
        return b.add(
            count, value.scalar, f"shufflevector {value}, {other}, <{count} x i32> <{picks}>"
        )

    def loop(self, first):
        carried = [first, self.vector(first.count, first.scalar), self.vector()]

        def body(_, phis):
            self.pool += phis
            self.steps(4)
            return [
                self.random.choice([phis[1], self.overwritten(phis[0])]),
                phis[0],
                self.operation(phis[2]),
            ]

        self.depth += 1
        self.pool += self.b.loop(
            carried, body, self.random.choice([TRIPS, number(20), number(400)])
        )
        self.depth -= 1
        return self.pool[-1]

    def call(self, first):
        name, second = self.b.name(), self.vector(first.count, first.scalar)
        opcode = "fsub" if first.scalar == "float" else "sub"
        self.b.functions.append(
            f"define internal {first.type} @{name}({first.type} %p, {first.type} %q) {{\n"
            f"  %r = {opcode} {first.type} %p, %q\n  ret {first.type} %r\n}}"
        )
        for _ in range(2):
            first, second = (
                self.b.add(
                    first.count, first.scalar, f"call {first.type} @{name}({second}, {first})"
                ),
                first,
            )
        return first

    def volatile(self, first):
        name, b = self.b.name(), self.b
        b.functions.append(
            f'@{name} = internal global {first.type} zeroinitializer "genx_volatile"'
        )
        pointer, value = f"{first.type}* @{name}", first
        for _ in range(3):
            b.add(0, "void", f"store volatile {value}, {pointer}")
            loads = [
                b.add(first.count, first.scalar, f"load volatile {first.type}, {pointer}")
                for _ in range(2)
            ]
            self.pool += loads[self.random.randrange(3) :]
            value = self.overwritten(loads[0])
        return value

    def steps(self, count):
        for _ in range(count):
            self.pool.append(self.step())


def random_program(seed, steps=20):
    generator = Generator(seed)
    generator.steps(steps)
    for at, value in enumerate(generator.pool[-5:]):
        generator.b.store(value, at)
    return generator.b.text()
