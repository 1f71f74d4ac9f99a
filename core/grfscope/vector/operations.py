"""Classes of opcodes and intrinsics. Whatever is in none of them is an opaque operation."""

from __future__ import annotations

import re
from functools import cache

from msgspec import Struct

from grfscope.vector.ir import Instruction, is_undefined


def _names(text: str, prefix: str = "") -> frozenset[str]:
    return frozenset(prefix + name for name in text.split())


READ, WRITE, WRITE_CONSTANT = "genx.rdregion", "genx.wrregion", "genx.wrconstregion"
READ_PREDICATE, WRITE_PREDICATE = "genx.rdpredregion", "genx.wrpredregion"
WRITE_PREDICATED_PREDICATE = "genx.wrpredpredregion"
CONSTANT, CONSTANT_PREDICATE = "genx.constant", "genx.constantpred"
CONVERT, TO_ADDRESS, ADD_ADDRESS = "genx.convert", "genx.convert.addr", "genx.add.addr"
READ_PREDEFINED, WRITE_PREDEFINED = "genx.read.predef.reg", "genx.write.predef.reg"
PREDEFINED_SURFACE = "genx.predefined.surface"
GOTO, JOIN = "genx.simdcf.goto", "genx.simdcf.join"
FMA, INTEGER_MAD, ADD3, BFN = "llvm.fma", "genx.ssmad", "genx.add3", "genx.bfn"

READS = frozenset({READ, READ_PREDICATE})
WRITES = frozenset({WRITE, WRITE_CONSTANT, WRITE_PREDICATE})
LOADS, STORES = _names("load genx.vload"), _names("store genx.vstore")
REDUCTIONS = _names("genx.any genx.all")
LOGIC = _names("and or xor")
SHIFTS = _names("shl lshr ashr")
BINARY = LOGIC | SHIFTS | _names("add sub mul udiv sdiv urem srem fadd fsub fmul fdiv frem")
COMMUTATIVE = LOGIC | _names("add mul fadd fmul")
COMPARES = _names("icmp fcmp")
CASTS = _names(
    "trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint inttoptr bitcast "
    "addrspacecast"
)
TERMINATORS = _names("ret br switch unreachable indirectbr")
DPAS = _names("dpas dpas2 dpasw dpas.nosrc0 dpasw.nosrc0", "genx.")
ROTATE = "genx.rol"
CARRIES = _names("addc subb simad uimad", "genx.")
MULTIPLY_ADDS = _names("llvm.fma llvm.fmuladd") | _names("ssmad sumad usmad uumad", "genx.")
ABSOLUTE = _names("genx.absi genx.absf llvm.fabs")

_SIGNED_PAIRS = "mad add3 dp4a avg add mul shl trunc sad2add"
ARITHMETIC = (
    ABSOLUTE
    | _names(
        "sat fptosi.sat fptoui.sat sqrt rsqrt ieee.sqrt inv log exp sin cos lzd rndd rnde rndu "
        "rndz frc tf32.cvt bf.cvt qf.cvt bfrev cbit sfbh ufbh fbl sbfe ubfe bfn bfi lrp smax umax "
        "fmax smin umin fmin pow smulh umulh rol ror srnd ieee.div add3",
        "genx.",
    )
    | {
        f"genx.{signs}{name}{saturated}"
        for signs in ("ss", "su", "us", "uu")
        for name in _SIGNED_PAIRS.split()
        for saturated in ("", ".sat")
    }
    | _names(
        "fma fmuladd sqrt sin cos exp2 log2 pow floor ceil trunc roundeven minnum maxnum smax smin "
        "umax umin ctpop bitreverse",
        "llvm.",
    )
    | _names("cast.to.bf16 cast.from.bf16 round.to.tf32", "llvm.vc.internal.")
)
"""The intrinsics that compute each lane from the same lane of their operands."""

LANEWISE = BINARY | COMPARES | ARITHMETIC | (CASTS - {"bitcast"}) | _names("select fneg freeze")
PURE = (
    LANEWISE | READS | WRITES | REDUCTIONS
    | {CONSTANT, CONSTANT_PREDICATE, CONVERT, TO_ADDRESS, ADD_ADDRESS}
    | _names("bitcast phi extractelement insertelement shufflevector extractvalue insertvalue")
)  # fmt: skip
"""The pure operations. The evaluator computes them, and a pass may remove or share them."""

_TYPE_SUFFIX = re.compile(
    r"\.(?:v\d+[a-z]\w*|[if]\d+|p\d+\w*|(?<!to\.)(?<!from\.)bf16|\d+)(?:\.|$)"
)
_BY_ELEMENT = re.compile(r"(genx\.(?:rdregion|wrregion|constant))[if]")


@cache
def intrinsic_of(name: str) -> str:
    """Return the operation that a function of this name stands for."""
    if not name.startswith("llvm."):
        return "call"
    if conversion := re.match(r"llvm\.vc\.internal\.cast\.(?:to|from)\.bf16", name):
        return conversion[0]
    base = _TYPE_SUFFIX.split(name, 1)[0].replace("llvm.genx.", "genx.")
    return match[1] if (match := _BY_ELEMENT.fullmatch(base)) else base


class MessageOperands(Struct, frozen=True):
    """The role of each operand of a message."""

    surface: int | None = None
    sampler: int | None = None
    merges: bool = False
    """Whether the last operand holds what the result keeps in lanes that are not written."""
    only_reads: bool = False


_MESSAGES = {
    r".*\.predef\.surface": MessageOperands(),
    r"oword\.ld.*|media\.ld": MessageOperands(1, only_reads=True),
    r"oword\.st": MessageOperands(0),
    r"media\.st|dword\.atomic2\..*|typed\.atomic\..*": MessageOperands(1),
    r"dword\.atomic\..*": MessageOperands(1, merges=True),
    r"gather4?\.scaled": MessageOperands(3, merges=True, only_reads=True),
    r"gather4?(\.masked)?\.scaled2": MessageOperands(2, only_reads=True),
    r"scatter4?\.scaled": MessageOperands(3),
    r"gather4\.typed": MessageOperands(2, merges=True, only_reads=True),
    r"scatter4\.typed": MessageOperands(2),
    r"3d\.sample": MessageOperands(5, 4, only_reads=True),
    r"3d\.load": MessageOperands(4, only_reads=True),
    r"sample(\.unorm)?|avs": MessageOperands(2, 1, only_reads=True),
    r"load": MessageOperands(1, only_reads=True),
    r"va\.(hdc\.)?(minmax\.filter|convolve2d|erode|dilate|1d\..*|1pixel\..*)": MessageOperands(
        1, 0
    ),
    r"va\.(?!flood).*": MessageOperands(0),
    r"svm\.block\.ld.*": MessageOperands(only_reads=True),
    r"svm\.gather.*|lsc\.load\.merge\..*": MessageOperands(merges=True, only_reads=True),
    r"svm\.atomic\..*|lsc\.x?atomic\..*|raw\.sends?2?": MessageOperands(merges=True),
    r"lsc\.load.*": MessageOperands(only_reads=True),
    r"svm\..*|lsc\..*|raw\.send.*": MessageOperands(),
}


@cache
def message_of(op: str) -> MessageOperands | None:
    if op.startswith("llvm.vc.internal.lsc."):
        return MessageOperands(merges=".load." in op or ".atomic." in op)
    name = op.removeprefix("genx.")
    found = (kind for pattern, kind in _MESSAGES.items() if re.fullmatch(pattern, name))
    return next(found, None) if name != op else None


def is_block_load(instruction: Instruction) -> bool:
    """Return whether a message only reads, from a place that scalars give."""
    message = message_of(instruction.op)
    has_vectors = any(each.type.is_vector for each in instruction.operands)
    return message is not None and message.only_reads and not has_vectors


def merged_operand(instruction: Instruction) -> int | None:
    """Return the operand that is written in place, so that the result needs its register."""
    operands = instruction.operands
    if instruction.op in WRITES or instruction.op == WRITE_PREDICATED_PREDICATE:
        return 0 if operands and operands[0].type == instruction.type else None
    message = message_of(instruction.op)
    if message and message.merges and operands and operands[-1].type == instruction.type:
        return None if is_undefined(operands[-1]) else len(operands) - 1
    return None


def is_copy(instruction: Instruction) -> bool:
    """Return whether a cast leaves the bits, and their register file, as they are."""
    if instruction.op not in ("bitcast", "ptrtoint", "inttoptr", "addrspacecast"):
        return False
    source, result = instruction.operands[0].type, instruction.type
    return source.size == result.size and source.is_predicate == result.is_predicate
