"""Write small kernels, and allocations of them, in a short form of the .g4 syntax."""

import re
from pathlib import Path

from msgspec.structs import replace

from grfscope.gen.builder import MODEL_IDS, Builder
from grfscope.gen.g4.dump import parse_dump
from grfscope.gen.g4.reader import read_input
from grfscope.gen.ir import Kind
from grfscope.gen.passes.prepare import prepare
from grfscope.target.machine import Machine
from grfscope.target.platforms import find_platform
from grfscope.target.types import File

SIMD8 = Machine(find_platform("DG2"), 8, 128, "-nosplitonspill")
_EITHER = re.compile(r"(\S+)\|(?!M\d)(\S+)")
_BRANCH = re.compile(r"(\(\S+\) )?(goto|jmpi|call|return|pseudo_fcall|pseudo_fret)\b")


def read_program(declarations, lines, machine):
    """Split `lines` into blocks at labels and branches, and read them as a dump."""
    blocks = [["start:"]]
    for line in lines:
        if line.endswith(":"):
            blocks.append([line])
        elif _BRANCH.match(blocks[-1][-1]):
            blocks.append([f"next{len(blocks)}:", line])
        else:
            blocks[-1].append(line)
    succs = _edges(blocks)
    text = [".kernel test"]
    for number, (name, about) in enumerate(declarations.items(), 40):
        text.append(f"//.declare {name} ({number})  {about}")
    for at, block in enumerate(blocks):
        preds = " ".join(f"BB{other}" for other, targets in enumerate(succs) if at in targets)
        text += [f"BB{at} Preds: {preds} Succs: {' '.join(f'BB{s}' for s in succs[at])}", *block]
    return read_input(parse_dump("\n".join(text), Path("test.g4")), machine).program


def _edges(blocks):
    labels = {block[0][:-1]: at for at, block in enumerate(blocks)}
    succs, sites = [], {}
    for at, block in enumerate(blocks):
        branch = _BRANCH.match(block[-1])
        opcode = branch and branch[2]
        target = labels.get(block[-1].split()[-1])
        if opcode == "call":
            sites.setdefault(target, []).append(at + 1)
            succs.append([target])
        elif opcode == "return":
            succs.append(sites[max(entry for entry in sites if entry <= at)])
        elif opcode in ("goto", "jmpi"):
            succs.append([at + 1, target] if branch[1] not in (None, "(W) ") else [target])
        else:
            succs.append([] if opcode == "pseudo_fret" or "EOT" in block[-1] else [at + 1])
    return succs


def general(size, type_="d", align=32, precoloured=""):
    place = precoloured and f"({precoloured})"
    return f"rf=r size={size} type={type_} align={align // 2} words {place}".strip()


def flag(bits):
    return f"rf=f{bits} size={max(bits // 8, 2)} type=uw align={max(bits // 16, 1)} words"


def address(words=1):
    return f"rf=a size={2 * words} type=uw align=1 words"


def allocation(code, machine=SIMD8, declare=None, **places):
    """Return a kernel and an allocation of it.

    A line that starts with `+` is inserted and one with `-` dropped; `+=N` repeats the line with
    index N, and `A|T` is A before and T after. A bare name is a vector of eight dwords, `P…` a
    flag and `a…` an address. `use X` stores X, `spill N T` and `fill T N` go through slot N, and
    `end` ends the thread. A place is a register; for a flag or an address, a word.
    """
    lines = [line.strip() for line in code.strip().splitlines()]
    if "end" not in lines and not lines[-1].startswith("pseudo_fret"):
        lines.append("end")
    names = re.findall(r"(?<![\w.])(?:[A-Z]\d?|a\d)\b", code.replace("(W", "("))
    declarations = {n: {"P": flag(8), "a": address()}.get(n[0], general(32)) for n in names}
    declarations |= {"H": general(32), "E": general(32), **(declare or {})}
    marked = [re.fullmatch(r"(?:([+-])(?:=(\d+))? )?(.*)", line).groups() for line in lines]
    old, new = (
        [_expand(_EITHER.sub(side, text)) for *_, text in marked] for side in (r"\1", r"\2")
    )
    first, second = (read_program(declarations, each, machine) for each in (old, new))
    return _split(first, second, marked, places)


def _expand(line):
    if line == "end":
        return "(W) send (8) null<1>:ud E(0,0) 0x10:ud {EOT} // ; gateway, dstLen=0, src0Len=1"
    lanes = "1" if re.search(r"jmpi| a\d ", line) else "8"
    line = re.sub(r"\buse (.*)", r"mov null<1>:d \1", line)
    line = re.sub(r"\bspill (\d+) ", r"intrinsic.spill.1 Scratch[\1x32] H ", line)
    line = re.sub(r"\bfill (\S+) (\d+)", r"intrinsic.fill.1 \1 H Scratch[\2x32]", line)
    line = re.sub(r"\bkill (\S+)", r"intrinsic.pseudo_kill \1 0", line)
    if line.endswith(":"):
        return line
    predicate, opcode, size, operands = re.fullmatch(
        r"(\(\S+\) )?(\S+)( \(\d\S*\))?(.*)", line
    ).groups("")
    words = operands.split()
    dst = int(bool(words) and words[0].startswith("("))
    for at, word in enumerate(words):
        if re.fullmatch(r"[A-Z]\d?", word):
            words[at] += "(0,0)<1>:d" if at == dst else "(0,0)<1;1,0>:d"
        elif re.fullmatch(r"a\d", word):
            words[at] += "(0,0)<1>:uw"
        elif word.isdecimal():
            words[at] += ":d"
    return " ".join([f"{predicate}{opcode}{size or f' ({lanes})'}", *words])


def _split(first, second, marked, places):
    """Make the two programs from two readings of all the lines."""
    variables = {variable.number: variable for variable in first.variables}
    written = [
        each for each in first.instructions() if not re.fullmatch(r"start|next\d+", each.mnemonic)
    ]
    marks = {each.id: mark for each, mark in zip(written, marked, strict=True)}

    def mark(instruction):
        return marks.get(instruction.id, (None,))[0]

    def adopt(instruction):
        for operand in instruction.operands():
            operand.var = operand.var and variables[operand.var.number]
        if mark(instruction) != "+":
            return instruction
        repeated = marks[instruction.id][1]
        others = [each for each in written if mark(each) != "+"]
        loads = "fill" in instruction.mnemonic or repeated
        served = [e for e in others if e.id > instruction.id][:1] if loads else []
        served = served or [each for each in others if each.id < instruction.id][-1:] or others
        return replace(
            instruction,
            id=2 * MODEL_IDS + instruction.id,
            anchor=served[0].id,
            copy_of=repeated and written[int(repeated)].id,
        )

    before = first.with_code([e for e in b.instructions if mark(e) != "+"] for b in first.blocks)
    after = first.with_code(
        [adopt(each) for each in block.instructions if mark(each) != "-"] for block in second.blocks
    )
    before = prepare(before, Builder(before, MODEL_IDS))
    return before, _placed(_with_calls_of(before, after), {"H": 100, "E": 120, **places})


def _with_calls_of(before, after):
    """Carry over the return addresses that preparing the kernel has added."""
    calls = {each.id: each for each in before.instructions() if each.opcode in ("call", "return")}
    code = ([calls.get(each.id, each) for each in block.instructions] for block in after.blocks)
    return replace(after.with_code(code), variables=before.variables)


def _placed(program, places):
    found = {}
    for variable in program.variables:
        unit = program.machine.grf_bytes if variable.file is File.GRF else 2
        if variable.name in places:
            found[variable] = int(places[variable.name] * unit)
        elif variable.kind is Kind.RETURN_ADDRESS:
            found[variable] = places.get("returns", 101) * unit + 8 * (variable.number % 4)
    return replace(program, places=found)
