"""Emit vISA for messages, matrix operations and unknown intrinsics."""

from __future__ import annotations

import re

from grfscope.vector import operations as ops
from grfscope.vector.baling import Bale
from grfscope.vector.ir import Local, Operand
from grfscope.vector.lowering.operands import Writer
from grfscope.vector.lowering.variables import Sign, storable
from grfscope.vector.passes.operands import state_operands
from grfscope.vector.regions.access import RegionAccess
from grfscope.vector.regions.legal import floor_power, is_power
from grfscope.vector.regions.pieces import MOST_LANES
from grfscope.vector.types import I32

_BLOCKS = {
    "genx.oword.ld": "oword_ld", "genx.oword.ld.unaligned": "oword_ld_unaligned",
    "genx.oword.st": "oword_st", "genx.svm.block.ld": "svm_block_ld",
    "genx.svm.block.ld.unaligned": "svm_block_ld", "genx.svm.block.st": "svm_block_st",
}  # fmt: skip
_OWORD = 16
_MOST_ROWS = 64
_PLAIN = {"genx.barrier": "barrier", "genx.fence": "fence_global", "genx.yield": "yield"}
_SILENT = ("llvm.lifetime", "llvm.assume", "llvm.experimental.noalias", "genx.simdcf.")
_THREAD = {"genx.group.id.x": "%group_id_x", "genx.group.id.y": "%group_id_y",
           "genx.group.id.z": "%group_id_z", "genx.thread.x": "%thread_x",
           "genx.thread.y": "%thread_y"}  # fmt: skip


def write_other(out: Writer, bale: Bale, results: list[Local]) -> str | None:
    """Emit the bale. Return the name of its operation if the model does not know it."""
    main, head = bale.main or bale, bale.instruction
    each, out.start, out.lanes = main.instruction, 0, 1
    written = out.baling.access(head) if main is not bale else None
    results = [part for part in results if out.variables.has(part)]
    if each.op in _PLAIN:
        out.statement(_PLAIN[each.op])
    elif each.op in _THREAD and results:
        out.emit("mov", out.target(results[0]), f"{_THREAD[each.op]}(0,0)<0;1,0>")
    elif not each.op.startswith(_SILENT) or results:
        is_known = (
            ops.message_of(each.op) or each.op in ops.DPAS or each.op in ops.LOADS | ops.STORES
        )
        has_target = results and not results[0].type.is_predicate
        target = _raw(out, results[0], written) if has_target else "%null.0"
        if not is_known or not (_block(out, main, target) or _send(out, main, target, results)):
            _opaque(out, main, results, written)
            is_usual = is_known or each.op in ops.PURE or each.op.startswith(_SILENT)
            return None if is_usual else each.op
    return None


def _raw(out: Writer, vector: Operand, access: RegionAccess | None) -> str:
    if not out.variables.has(vector):
        return "%null.0"
    return f"{out.variables.raw(vector)}.{access.offset if access else 0}"


def _payload(out: Writer, bale: Bale, at: int) -> str:
    part = bale.parts.get(at)
    if part is None:
        return _raw(out, bale.instruction.operands[at], None)
    return _raw(out, part.instruction.operands[0], out.baling.access(part.instruction))


def _block(out: Writer, bale: Bale, target: str) -> bool:
    each = bale.instruction
    name, operands = _BLOCKS.get(each.op, ""), each.operands
    is_store, is_svm = name.endswith("st"), name.startswith("svm")
    if not name or len(operands) != (1 + is_store if is_svm else 3):
        return False
    owords, rest = divmod((operands[-1].type if is_store else each.type).size, _OWORD)
    data = _payload(out, bale, len(operands) - 1) if is_store else target
    if rest or not is_power(owords) or owords > MOST_LANES or data == "%null.0":
        return False
    surfaces = [out.variables.root(operands[at]) for at in state_operands(each)]
    if not all(surface[0] == "T" for surface in surfaces) or len(surfaces) == is_svm:
        return False
    offset = out.source(bale, len(operands) - 1 - is_store, Sign.UNSIGNED)
    out.statement(f"{name} ({owords}) {' '.join([*surfaces, offset, data])}")
    return True


def _send(out: Writer, bale: Bale, target: str, results: list[Local]) -> bool:
    """Send the vectors as payloads, and the scalars in a header."""
    each, merged = bale.instruction, ops.merged_operand(bale.instruction)
    payloads, scalars, guard, lanes = [], [], ("", 0), 0
    for at, operand in enumerate(each.operands):
        if operand.type.is_predicate:
            guard, lanes = out.predicate(bale, at), operand.type.count
        elif isinstance(operand, Local) and at != merged and operand.type.has_lanes:
            is_data = operand.type.is_vector or (each.op in ops.STORES and not at)
            if not is_data and not _is_constant_state(out, operand):
                scalars.append(out.source(bale, at))
            elif is_data and (text := _payload(out, bale, at)) != "%null.0":
                payloads.append((text, storable(operand.type).size))
    sizes = [size for _, size in payloads] + [each.type.size if target != "%null.0" else 0]
    if each.op in ops.DPAS or len(payloads) + bool(scalars) > 2 or len(results) > 1:
        return False
    if max(sizes) > _MOST_ROWS * out.grf_bytes or (results and target == "%null.0"):
        return False
    if scalars or not payloads:
        header = out.variables.temporary(I32.times(out.grf_bytes // 4))
        out.emit("mov", f"{header}(0,0)<1>", "0x0:d", lanes=out.grf_bytes // 4)
        for at, scalar in enumerate(scalars):
            out.emit("mov", f"{header}(0,{at % 8})<1>", scalar)
        payloads.insert(0, (f"{header}.0", out.grf_bytes))
    payloads += [("%null.0", 0)] * (2 - len(payloads))
    rows = ".".join(
        str(-(-size // out.grf_bytes)) for size in (payloads[0][1], payloads[1][1], sizes[-1])
    )
    if results and merged is None and guard[0] and each.result is results[0]:
        out.begin(results[0])
    out.emit(
        f"raw_sends.0.{rows}", "0x0:ud", "0x0:ud", payloads[0][0], payloads[1][0], target,
        lanes=min(floor_power(lanes or 8), MOST_LANES), predicate=guard[0], bit=guard[1],
    )  # fmt: skip
    return True


def _is_constant_state(out: Writer, operand: Local) -> bool:
    load = out.baling.index.made_by(operand, ops.CONVERT, ops.PREDEFINED_SURFACE)
    return load is not None and not isinstance(load.operands[0], Local)


def _opaque(out: Writer, bale: Bale, results: list[Local], written: RegionAccess | None) -> None:
    """Read every operand, and write each result."""
    name = "op_" + re.sub(r"\W", "_", bale.instruction.op.removeprefix("genx."), flags=re.ASCII)
    values = (user.operands[at] for user, at in bale.inputs())
    registers = dict.fromkeys(filter(None, map(out.variables.register, values)))
    sources = [
        r.name.upper() + ("" if r.name[0] == "p" else ".0" if r.name[0] == "v" else "(0)")
        for r in registers
    ]
    is_partial = written is not None or ops.merged_operand(bale.instruction) is not None
    for result in results:
        if not is_partial and out.variables.register(result) not in registers:
            out.begin(result)
        root = out.variables.root(result)
        out.emit(name, root if result.type.is_predicate else f"{root}.0", *sources)
    if not results:
        out.emit(name, "%null(0,0)<1>", *sources)
