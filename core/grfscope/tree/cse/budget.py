"""How many bytes of registers the pass may fill."""

from __future__ import annotations

from msgspec import Struct

from grfscope.options.tree import CseOptions
from grfscope.tree.ir import Body, Sizes, StmtKind


class Setup(Struct, frozen=True):
    """What the target and the log say about the pass's parameters."""

    grf_bytes: int = 32
    grf_count: int = 128
    reserved: int = 0
    limit: int | None = None
    """Logged only when it was exceeded."""
    load_buffers: int = 1
    first_name: int = 0

    def sizes(self, options: CseOptions) -> Sizes:
        register = self.grf_bytes if options.grf_bytes == "auto" else int(options.grf_bytes)
        return Sizes(register, options.granularity)


class Budget(Struct, frozen=True):
    limit: int
    source: str
    """Where the limit comes from, worded to follow it in a sentence."""


def budget(body: Body, setup: Setup, options: CseOptions) -> Budget:
    if options.limit_bytes >= 0:
        return Budget(options.limit_bytes, "set by cse.limit_bytes")
    if setup.limit is not None and options.reserved_regs < 0 and options.gmem_bufs < 0:
        return Budget(setup.limit, "stated by the log")
    reserved = setup.reserved if options.reserved_regs < 0 else options.reserved_regs
    register = setup.sizes(options).alloc
    buffers = setup.load_buffers if options.gmem_bufs < 0 else options.gmem_bufs
    copies = max(buffers - 1, 0) * _g2s_bytes(body)
    source = f"{setup.grf_count} registers of {register} B"
    source += f", less {reserved} reserved" * bool(reserved)
    source += f", less {copies:,} B for further copies of the g2s_load buffers" * bool(copies)
    return Budget(max((setup.grf_count - reserved) * register - copies, 0), source)


def _g2s_bytes(body: Body) -> int:
    loaded = set()
    group_end = 0
    for position, statement in enumerate(body.statements):
        if statement.kind is StmtKind.GROUP and statement.name == "g2s_load":
            group_end = body.ends[position]
        elif position < group_end and statement.is_send:
            loaded.add(statement.operands[2].base)
    return sum(each.size for each in body.statements if each.variable in loaded)
