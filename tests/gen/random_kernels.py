"""Seeded kernels that press on every register file, and seeded options to allocate them with."""

import random
from itertools import count

from gen.small_kernels import address, flag, general, read_program
from grfscope.options.settings import OPTIONS, PASSES, Options
from grfscope.target.compilers import COMPILERS
from grfscope.target.machine import Machine
from grfscope.target.platforms import find_platform
from grfscope.target.types import TYPE_SIZES

FINALIZER_OPTIONS = (
    "-nolocalra", "-nosplitonspill", "-forceremat", "-lscNonStackSpill", "-noLocalSplit",
    "-nofailsafera", "-nospillcompression",
)  # fmt: skip
PLATFORMS = ("SKL", "ICLLP", "TGLLP", "DG2", "PVC", "XE2", "XE3")


def random_kernel(seed, may_be_cm=False):
    rng = random.Random(seed)
    platform = find_platform(rng.choice(PLATFORMS))
    simd = rng.choice((1, 2)) * platform.grf_bytes // 4
    words = [platform.driver_options] if rng.random() < 0.7 else []
    words += [word for word in FINALIZER_OPTIONS if rng.random() < 0.1]
    count_ = rng.choice((32, 48, 64, 128))
    if count_ == 128:
        words.append(f"-reservedGRFNum {rng.randrange(60, 100)}")
    rules, is_cm = rng.choice(list(COMPILERS.values())), rng.random() < 0.1 and may_be_cm
    machine = Machine(platform, simd, count_, " ".join(words), rules, is_cm)
    writer = _Writer(rng, machine)
    writer.kernel()
    return read_program(writer.declarations, writer.lines, machine)


def random_options(seed):
    """Each option has a generator of its own, so that a new one leaves the others as they are."""
    options = Options()
    for key, spec in OPTIONS.items():
        rng = random.Random(f"{seed} {key}")
        if rng.random() < 0.25:
            options = options.with_value(key, _setting(spec, rng))
    for spec in PASSES:
        if random.Random(f"{seed} {spec.name}").random() < (0.02 if spec.on_by_default else 0.5):
            options = options.with_pass(spec.name, not spec.on_by_default)
    return options


def _setting(spec, rng):
    if isinstance(spec.default, bool):
        return not spec.default
    if spec.choices:
        return rng.choice(spec.choices)
    near = type(spec.default)(spec.default * rng.uniform(0, 2))
    return rng.choice((spec.low, spec.high, min(max(near, spec.low), spec.high)))


class _Writer:
    def __init__(self, rng, machine):
        self.rng, self.simd, self.row = rng, machine.simd, machine.grf_bytes
        self.declarations, self.lines, self.types = {}, [], {}
        self.numbers = count()
        self.vectors, self.constants, self.scalars, self.flags, self.cursors = [], [], [], [], []
        self.subroutines, self.has_stack_calls = [], False
        self.exits, self.samples = [], []

    def kernel(self):
        rng, simd, row = self.rng, self.simd, self.row
        self.constants.append(self.declare("V", general(4 * simd, "d", row, "r2.0"), "d"))
        self.uniform = self.declare("V", general(4, "d", 4, "r4.1"), "d")
        self.scalars = [self.scalar() for _ in range(rng.randint(1, 8))]
        for _ in range(rng.randint(0, 16)):
            self.constant()
        self.vectors = [self.vector(rng.choice("dddfw")) for _ in range(rng.randint(4, 28))]
        for name in self.vectors:
            if rng.random() < 0.9:
                self.emit("add", self.dst(name), self.src(self.constants[0]), "1:w")
        self.lines.append("(W) mov (8) samplerHeader(0,0)<1>:ud R0_Copy(0,0)<1;1,0>:ud")
        for _ in range(self.rng.choice((0, 0, 4))):
            self.sample()
        self.flags = [self.compare() for _ in range(rng.choice((1, 3, 7, 12)))]
        for _ in range(rng.choice((0, 0, 1, 2))):
            self.array()
        calls = rng.random()
        if calls < 0.25:
            self.subroutines = [f"sub{at}" for at in range(rng.randint(1, 3))]
        elif calls < 0.35:
            self.has_stack_calls = True
            for name, root in (("ARG", "%arg"), ("RET", "%retval")):
                self.declarations[name] = (
                    f"rf=r size={4 * simd} type=d alias={root}+0 align=16 words"
                )
                self.types[name] = "d"
        self.body(rng.randint(10, 50), 0)
        for name in self.subroutines:
            self.emit("call", name)
        for cursor, _ in self.cursors:
            self.emit("mov", self.dst(self.target()), f"r[{cursor}(0,0), 0]<1;1,0>:d")
        for name in (*self.vectors, *self.constants):
            if rng.random() < 0.8:
                self.store(name)
        payload = self.declare("V", general(row, "d", row), "d")
        self.lines.append(f"(W) mov (8) {self.dst(payload)} 0:w")
        self.lines.append(
            f"(W) send (8) null<1>:ud {payload}(0,0) 0x10:ud {{EOT}} // ; end, dstLen=0, src0Len=1"
        )
        while self.subroutines:
            self.lines.append(f"{self.subroutines.pop(0)}:")
            self.body(rng.randint(2, 8), 1)
            self.emit("return")

    def declare(self, prefix, about, type_):
        name = f"{prefix}{next(self.numbers)}"
        self.declarations[name], self.types[name] = about, type_
        return name

    def vector(self, type_="d", channels=1):
        size = TYPE_SIZES[type_] * self.simd * channels
        return self.declare("V", general(size, type_, min(size, self.row)), type_)

    def emit(self, opcode, *operands, predicate="", lanes=None):
        self.lines.append(
            f"{predicate}{opcode} ({lanes or self.simd}) {' '.join(operands)}".strip()
        )

    def at(self, name, element):
        row, byte = divmod(element * TYPE_SIZES[self.types[name]], self.row)
        return f"{name}({row},{byte // TYPE_SIZES[self.types[name]]})"

    def dst(self, name, element=0):
        return f"{self.at(name, element)}<1>:{self.types[name]}"

    def src(self, name, element=0):
        return f"{self.at(name, element)}<1;1,0>:{self.types[name]}"

    def any_scalar(self):
        name = self.rng.choice([self.uniform, *self.scalars])
        return f"{name}(0,0)<0;1,0>:d"

    def value(self, element=0):
        if self.rng.random() < 0.15:
            return self.any_scalar()
        return self.src(self.rng.choice(self.vectors + self.constants), element)

    def target(self):
        return self.rng.choice(self.vectors)

    def predicate(self):
        return f"({self.rng.choice(('', '!'))}{self.rng.choice(self.flags)}.0) "

    def maybe_predicate(self):
        return self.predicate() if self.rng.random() < 0.3 else ""

    def body(self, statements, depth):
        kinds = {
            self.arithmetic: 10, self.temporary: 4, self.select: 2, self.half: 2, self.strided: 2,
            self.load: 2, self.uniform_update: 2, self.flag_update: 3, self.sample: 1,
            lambda: self.store(self.target()): 1, self.no_mask_update: 0.5, self.call: 1,
            self.indirect: 4 * bool(self.cursors), self.leave: bool(self.exits),
            self.use_sample: bool(self.samples),
            lambda: self.branch(depth + 1): 2 * (depth < 3),
            lambda: self.loop(depth + 1): depth < 3,
        }  # fmt: skip
        for statement in self.rng.choices(list(kinds), list(kinds.values()), k=statements):
            statement()

    def scalar(self, name=None):
        name = name or self.declare("V", general(4, "d", self.rng.choice((4, 4, self.row))), "d")
        operands = self.rng.choice((("add", self.any_scalar(), "3:w"), ("mov", "7:w")))
        self.emit(operands[0], self.dst(name), *operands[1:], predicate="(W) ", lanes=1)
        return name

    def constant(self):
        """Define a value that is written once, so that it can be recomputed."""
        name = self.vector()
        source = self.rng.choice((self.any_scalar(), self.src(self.rng.choice(self.constants))))
        self.emit("shl", self.dst(name), source, "2:w")
        self.constants.append(name)

    def compare(self, name=None):
        name = name or self.declare("P", flag(self.simd), "uw")
        self.emit("cmp", f"(lt){name}.0", "null<1>:d", self.value(), "0:w")
        return name

    def arithmetic(self):
        condition = f"(eq){self.rng.choice(self.flags)}.0 " * (self.rng.random() < 0.1)
        operands = condition + self.dst(self.target()), self.value(), self.value()
        self.emit("add", *operands, predicate=self.maybe_predicate())

    def temporary(self):
        name = self.vector()
        self.emit("mul", self.dst(name), self.value(), self.value())
        self.arithmetic()
        self.emit("mov", self.dst(self.target()), self.src(name))

    def select(self):
        self.emit("sel", self.dst(self.target()), self.value(), "0:w", predicate=self.predicate())

    def half(self):
        first = self.rng.choice((0, self.simd // 2))
        operands = self.dst(self.target(), first), self.value(first)
        self.emit("mov", *operands, lanes=f"{self.simd // 2}|M{first}")

    def strided(self):
        name = self.target()
        narrow = "b" if self.types[name] == "w" else "w"
        dst = f"{name}(0,{self.rng.randint(0, 1)})<2>:{narrow}"
        self.emit("mov", dst, self.value(), predicate=self.maybe_predicate())

    def no_mask_update(self):
        self.emit("mov", self.dst(self.target()), self.any_scalar(), predicate="(W) ")

    def uniform_update(self):
        self.scalar(self.rng.choice(self.scalars))

    def flag_update(self):
        if self.rng.random() < 0.2:
            first = self.rng.choice((0, self.simd // 2))
            test = f"(lt){self.rng.choice(self.flags)}.0", "null<1>:d", self.value(first), "0:w"
            self.emit("cmp", *test, lanes=f"{self.simd // 2}|M{first}")
            return
        if self.rng.random() < 0.6:
            self.compare(self.rng.choice(self.flags))
            return
        type_ = "ud" if self.simd == 32 else "uw"
        result, *sources = (f"{self.rng.choice(self.flags)}(0,0)" for _ in range(3))
        operands = (f"{source}<0;1,0>:{type_}" for source in sources)
        self.emit("and", f"{result}<1>:{type_}", *operands, predicate="(W) ", lanes=1)

    def message(self, what, result, payload, predicate=""):
        def rows(name):
            return -(-int(self.declarations[name].split()[1][5:]) // self.row) if name else 0

        lengths = f"// ; {what}, dstLen={rows(result)}, src0Len={rows(payload)}"
        dst = self.dst(result) if result else "null<1>:d"
        self.emit("send", dst, f"{payload}(0,0)", "0x4205e00:ud", lengths, predicate=predicate)

    def store(self, name):
        self.message("untyped surface write", None, name)

    def load(self):
        channels = self.rng.randint(1, 3)
        dwords = [name for name in self.vectors if self.types[name] != "w"]
        if channels == 1 and dwords:
            result, predicate = self.rng.choice(dwords), self.maybe_predicate()
        else:
            result, predicate = self.vector("d", channels), ""
        self.message("untyped surface read", result, self.constants[0], predicate)
        for channel in range(channels):
            self.emit("add", self.dst(self.target()), self.src(result, channel * self.simd), "1:w")

    def sample(self):
        """Read a sampler's result at once or much later, when sampling again may pay."""
        payload, result = self.vector("f"), self.vector("f", 2)
        self.emit("mov", self.dst(payload), self.value())
        channels = f"{self.rng.randint(0, 1)}:ud"
        self.emit("mov", "samplerHeader(0,2)<1>:ud", channels, predicate="(W) ", lanes=1)
        rows = 4 * self.simd // self.row
        lengths = f"// ; sampler, dstLen={2 * rows}, src0Len=1, src1Len={rows}"
        operands = f"{result}(0,0):f samplerHeader(0,0) {payload}(0,0) 0x82:ud 0x24b8000:ud"
        self.emit("sends", operands, lengths)
        self.samples.append(result)
        if self.rng.random() < 0.3:
            self.use_sample()

    def use_sample(self):
        result = self.rng.choice(self.samples)
        self.emit("add", self.dst(self.target()), self.src(result), self.src(result, self.simd))

    def array(self):
        channels = self.rng.randint(1, 3)
        name = self.vector("d", channels)
        for channel in range(channels):
            self.emit("mov", self.dst(name, channel * self.simd), self.value())
        for _ in range(self.rng.choice((1, 2, 9, 18))):
            self.cursors.append((self.declare("A", address(), "uw"), name))
            self.point(*self.cursors[-1])

    def point(self, cursor, array):
        offset = self.any_scalar().replace(":d", ":uw")
        self.emit("add", self.dst(cursor), offset, f"&{array}+0", predicate="(W) ", lanes=1)

    def indirect(self):
        cursor, array = self.rng.choice(self.cursors)
        if self.rng.random() < 0.2:
            self.point(cursor, array)
        place = f"r[{cursor}(0,0), 0]"
        dst = self.rng.choice((f"{place}<1>:d", self.dst(array), *[self.dst(self.target())] * 2))
        src = self.rng.choice((f"{place}<1;1,0>:d", self.src(array), self.value()))
        self.emit("mov", dst, src, predicate=self.maybe_predicate())

    def call(self):
        if self.subroutines:
            self.emit("call", self.rng.choice(self.subroutines))
        elif self.has_stack_calls:
            self.emit("mov", self.dst("ARG"), self.value())
            self.emit("pseudo_fcall", "function")
            self.emit("mov", self.dst(self.target()), self.src("RET"))

    def label(self):
        return f"L{next(self.numbers)}"

    def jump(self, label, is_uniform, is_conditional=True):
        name = self.declare("P", flag(self.simd), "uw") if is_conditional else ""
        if is_uniform:
            if name:
                test = f"(lt){name}.0", "null<1>:d", self.any_scalar(), "0:w"
                self.emit("cmp", *test, predicate="(W) ")
            self.emit("jmpi", label, predicate=f"(W&{name}.0) " if name else "(W) ", lanes=1)
        else:
            self.emit("goto", label, predicate=name and f"({self.compare(name)}.0) ")

    def branch(self, depth):
        other, done, is_uniform = self.label(), self.label(), self.rng.random() < 0.3
        self.jump(other, is_uniform)
        self.body(self.rng.randint(1, 6), depth)
        if self.rng.random() < 0.5:
            self.jump(done, is_uniform, is_conditional=False)
            self.lines.append(f"{other}:")
            self.body(self.rng.randint(1, 6), depth)
        self.lines.append(f"{done if f'{other}:' in self.lines else other}:")
        self.arithmetic()

    def loop(self, depth):
        top, done = self.label(), self.label()
        self.lines += [f"{self.label()}:", f"{top}:"]
        self.exits.append(done)
        self.body(self.rng.randint(2, 12), depth)
        self.exits.pop()
        self.jump(top, self.rng.random() < 0.4)
        self.lines += [f"{self.label()}:", f"{done}:"]
        self.arithmetic()

    def leave(self):
        self.jump(self.exits[-1], is_uniform=False)
