"""oneDNN's pass."""

from __future__ import annotations

from grfscope.options.declare import Group, PassSpec, choice, number, switch

PASSES = (PassSpec("cse", "Shares oneDNN's repeated expressions, as far as registers allow."),)


class CseOptions(Group, frozen=True):
    limit_bytes: int = number(-1, -1, 10**10, "Most live bytes; -1: the log's, or what is free.")
    reserved_regs: int = number(-1, -1, 512, "Reserved registers; -1: 16 in a convolution's log.")
    gmem_bufs: int = number(-1, -1, 16, "Copies of the buffers that g2s_load fills; -1: the log's.")
    grf_bytes: str = choice("auto", "32", "64", about="Size of a register; auto: the platform's.")
    scopes: str = choice(
        "wide", "narrow", about="End a let or alloc as late, or as early, as the text allows."
    )
    min_uses: int = number(2, 1, 1000, "Fewest uses of an expression that is shared.")
    granularity: int = number(4, 1, 64, "Bytes to which a let is rounded up.")
    operation_cost: int = number(1, 0, 100, "Cost of a unary or binary operation.")
    lane_cost: int = number(1, 0, 100, "Cost of each lane of a shuffle.")
    flag_save_cost: int = number(1, 0, 100, "Cost of moving a boolean out of its flag register.")
    flag_load_cost: int = number(1, 0, 100, "Cost of moving a boolean back into a flag, per use.")
    bool_bits: int = number(16, 8, 64, "Fewest bits of the integer that holds a boolean.")
    broadcasts: bool = switch(False, "Share broadcasts of variables and expressions too.")
    ternary_stores: bool = switch(False, "Rewrite stores that hold a three-operand call too.")
    before_while: bool = switch(False, "Define what a while condition shares before its loop.")
    first_name: int = number(-1, -1, 999999, "N of the first tmp_N; -1: the log's, or the next.")
