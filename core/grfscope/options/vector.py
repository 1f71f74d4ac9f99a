"""The vector compiler's passes."""

from __future__ import annotations

from grfscope.options.declare import Group, PassSpec, number, switch

PASSES = (
    PassSpec("simplify-regions", "Folds, merges and removes region reads and writes."),
    PassSpec("legalize-regions", "Splits operations into pieces that one instruction can do."),
    PassSpec("virtual-registers", "Gives values vISA variables, shared where that saves a copy."),
    PassSpec("extra-coalescing", "Lets a result reuse the variable of an operand that dies there."),
    PassSpec("acc-split", "Gives a chain of fma a variable that stays in its block.", False),
)


class SimplifyOptions(Group, frozen=True):
    constant_indices: bool = switch(True, "Make a region with regular constant indices direct.")
    collapse: bool = switch(True, "Fold a region read into the read or write that feeds it.")
    loads: bool = switch(True, "Reuse the load of a global until the next store to it.")
    optimize: bool = switch(True, "Shorten arithmetic, short loops and small branches first.")


class LegalizeOptions(Group, frozen=True):
    alignment: bool = switch(True, "Use what is known of the low bits of a variable index.")
    decompose: bool = switch(True, "Break up a vector that is only used piece by piece.")


class VirtualRegisterOptions(Group, frozen=True):
    coalesce: bool = switch(True, "Share a variable where that saves a copy.")
    reorder: bool = switch(True, "Move code out of loops, ahead of writes, and nearer its uses.")


class ExtraCoalescingOptions(Group, frozen=True):
    limit: int = number(1_000_000, 0, 1_000_000, "Most results that reuse an operand's variable.")


class AccSplitOptions(Group, frozen=True):
    min_chain: int = number(4, 1, 1000, "Fewest fma instructions in a chain that is split off.")
