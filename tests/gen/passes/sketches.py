"""Kernels in a few lines, for testing one rule at a time.

A capital letter is a vector with a dword per lane, `s1` a scalar, `P1` a flag and `a1` an address.
`use X` reads X, and `pad N` is N instructions. In a comment, `~` stands for a semicolon.
"""

import re

from gen.small_kernels import address, flag, general, read_program
from grfscope.gen.checker import check
from grfscope.gen.model import run_model, stage_after
from grfscope.options.settings import Options
from grfscope.target.compilers import IGC_2022, IGC_2026
from grfscope.target.machine import Machine
from grfscope.target.platforms import find_platform

LOOP = "loop:; {}; cmp (lt)P9.0 null<1>:d s9 0; (W&P9.0) jmpi loop"
SAMPLE = (
    "sends {}(0,0):f {}(0,0) Y(0,0) 0x82:ud 0x24b8000:ud "
    "// ~ sampler, dstLen=4, src0Len=1, src1Len=1"
)
_END = "(W) send (8) null<1>:ud END(0,0) 0x10:ud {EOT} // ; gateway, dstLen=0, src0Len=1"
_NAME = re.compile(r"(?<![\w.&%|(])(?:[A-Z]\d*|[sa]\d+)(?![\w(.])")


def machine(platform="DG2", simd=8, registers=128, options="", current=False, cm=False):
    rules = IGC_2026 if current else IGC_2022
    return Machine(find_platform(platform), simd, registers, options, rules, cm)


def options(*settings, off=()):
    chosen = Options()
    for setting in settings:
        chosen = chosen.with_value(*setting.split("="))
    for name in off:
        chosen = chosen.with_pass(name, False)
    return chosen


def kernel(code, target=None, **declared):
    target = target or machine()
    lines = []
    for line in filter(None, (each.strip() for each in re.split(r"\n|; ", code))):
        if line.startswith("pad "):
            lines += ["nop"] * int(line[4:])
        elif line == "end":
            lines += ["(W) mov (8) END(0,0)<1>:d 0:d", _END]
        else:
            lines.append(_expand(line, target.simd))
    if _END not in lines:
        lines += ["(W) mov (8) END(0,0)<1>:d 0:d", _END]
    row = target.grf_bytes
    shapes = {"s": general(4, align=4), "a": address(), "P": flag(target.simd)}
    names = re.findall(r"(?<![\w.%|])(?:[A-Z]\d*|[sa]\d+)(?=[(.+])", "\n".join(lines))
    declarations = {n: shapes.get(n[0], general(4 * target.simd, align=row)) for n in names}
    declarations |= {"END": general(row, align=row), **declared}
    return read_program(declarations, lines, target)


def _expand(line, simd):
    if line.endswith(":") and "//" not in line:
        return line
    line = re.sub(r"\buse (.*)", r"mov null<1>:d \1", line)
    code, mark, comment = line.partition(" //")
    predicate, opcode, size, rest = re.fullmatch(
        r"(\(\S+\) )?(\S+)( \(\d[\d|M]*\))?(.*)", code
    ).groups("")
    words = rest.split()
    dst = int(bool(words) and bool(re.match(r"\([a-z]", words[0])))
    is_scalar = opcode == "jmpi" or (len(words) > dst and re.fullmatch(r"[sa]\d+", words[dst]))
    for at, word in enumerate(words):
        if _NAME.fullmatch(word):
            region = "1" if at == dst else "0;1,0" if word[0].islower() else "1;1,0"
            words[at] += f"(0,0)<{region}>:{'uw' if word[0] == 'a' else 'd'}"
        elif word.isdecimal():
            words[at] += ":d"
    predicate = predicate or ("(W) " if is_scalar else "")
    size = size or f" ({1 if is_scalar else simd})"
    return " ".join([f"{predicate}{opcode}{size}", *words]) + mark + comment.replace("~", ";")


def crowd(count, first=0):
    """Return code that starts, and code that ends, so many long-lived vectors."""
    names = [f"Z{n}" for n in range(first, first + count)]
    start = "; ".join(f"mov {name} sr0.0<0;1,0>:d" for name in names)
    return start, "; ".join(f"use {name}; use {name}; use {name}" for name in names)


def named(program, name):
    return next(variable for variable in program.variables if variable.name == name)


def allocate(program, chosen=None):
    """Run the model, and have the checker confirm its result."""
    history = run_model(program, chosen or Options())
    assert history.failure is None
    assert check(history.prepared, stage_after(history, "allocate").program).failures == ()
    return history


def rules(decisions, variable=None, pass_name=None):
    return [
        each.rule
        for each in decisions
        if (variable is None or each.value == variable.id) and pass_name in (None, each.pass_name)
    ]


def mnemonics(program):
    return [each.mnemonic for each in program.instructions() if each.is_real]
