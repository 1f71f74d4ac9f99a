"""Whether the allocator was given other code, or only chose otherwise."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable

from msgspec import Struct

from grfscope.compare.align import masked, opcode
from grfscope.compare.sides import Side
from grfscope.compare.texts import tree_words, visa_variables, visa_words
from grfscope.support.numbers import count
from grfscope.views.runs import Run
from grfscope.views.stage import Origin, Role, StageView

_INPUT = "input"
_WAITS = ("sync", "nop")
_MOST_OPCODES = 5


class InputVerdict(Struct, frozen=True):
    changed: bool | None
    """None where the files do not settle it."""
    text: str


def judge_input(a: Side, b: Side) -> InputVerdict:
    assert a.run and b.run
    level = b.kernel.facts.level
    if a.kernel.facts.level != level:
        return InputVerdict(True, "The two sides start from different kinds of IR.")
    if level.is_lowered and Origin.RECORDED in (a.origin, b.origin):
        text = "A .regalloc dump has no code. To see whether the input changed, compare the .ll."
        return InputVerdict(None, text)
    # Code that we lowered from vISA never equals the compiler's own.
    if not (a.is_allocated or b.is_allocated) and a.kernel.is_estimate == b.kernel.is_estimate:
        if level.allocates:
            how = _change(_input_of(a.run), _input_of(b.run))
        else:
            how = _tree_change(a.run, b.run)
        if how:
            return InputVerdict(True, f"{level.input_label} changed: {how}.")
        whose = "the compiler's" if level.is_lowered else "its"
        text = f"{level.input_label} is the same, names aside, so only {whose} choices can differ."
        return InputVerdict(False, text)
    first, second = visa_words(a.kernel), visa_words(b.kernel)
    if first and second:
        if first == second:
            text = (
                "The vISA input is the same, names aside, so any change is the finalizer's choice."
            )
        else:
            text = "The input changed before the finalizer: the .visaasm differ, names aside."
        return InputVerdict(first != second, text)
    verdict = _from_declarations(a, b)
    if not (a.is_allocated and b.is_allocated):
        return verdict
    old, new = (_opcodes(run.view(run.final_stage)) for run in (a.run, b.run))
    code = "the same opcodes" if old == new else _tally(old, new)
    hint = f" Apart from spills, fills and waits, the final code has {code}."
    return InputVerdict(verdict.changed, verdict.text + hint)


def _from_declarations(a: Side, b: Side) -> InputVerdict:
    """The finalizer drops the variables that it optimizes away, and alters none of the others."""
    old, new = visa_variables(a.kernel), visa_variables(b.kernel)
    proof = "A .visaasm or .g4 on both sides would settle it."
    if old and Counter(old.values()) == Counter(new.values()):
        text = (
            f"The input is probably the same: both .asm declare {count(len(old), 'vISA variable')}"
            f" of the same sizes and types. {proof}"
        )
        return InputVerdict(None, text)
    common = old.keys() & new.keys()
    if altered := sum(old[name] != new[name] for name in common):
        text = (
            f"The input changed before the finalizer: the .asm declare {len(old):,} → "
            f"{count(len(new), 'vISA variable')}, {altered:,} of them with another size or type."
        )
        return InputVerdict(True, text)
    text = "The files do not show whether the input changed"
    if common:
        text += (
            f": the .asm agree on {count(len(common), 'vISA variable')}, and the other "
            f"{len(old.keys() ^ new.keys()):,} may have been optimized away on one side"
        )
    return InputVerdict(None, f"{text}. {proof}")


def _input_of(run: Run) -> StageView:
    return run.view(_INPUT if any(each.name == _INPUT for each in run.stages) else run.main_stage)


def _tree_change(a: Run, b: Run) -> str | None:
    if tree_words(a) == tree_words(b):
        return None
    old, new = (len(run.view(run.main_stage).lines) for run in (a, b))
    return "the statements differ" if old == new else f"{old:,} → {count(new, 'line')}"


def _change(a: StageView, b: StageView) -> str | None:
    first, second = masked(a), masked(b)
    if list(first.values()) == list(second.values()):
        if _data_flow(a) == _data_flow(b):
            return None
        return "the instructions are the same, but their values or the sizes of those differ"
    if Counter(first.values()) == Counter(second.values()):
        return "the same instructions come in another order"
    if (old := _opcodes(a)) == (new := _opcodes(b)):
        others = (Counter(second.values()) - Counter(first.values())).total()
        return (
            f"{others:,} of {new.total():,} instructions differ in width, type, region or constant"
        )
    return f"{old.total():,} → {count(new.total(), 'instruction')} ({_tally(old, new)})"


def _data_flow(view: StageView) -> list[Hashable]:
    """Number the values by their first mention, which no renaming changes."""
    numbers: dict[int, int] = {}
    flow: list[Hashable] = [block.successors for block in view.blocks]
    for line in view.lines:
        for mention in line.mentions if line.role is not Role.MARKER else ():
            live = view.range_of.get(mention.value)
            flow.append((numbers.setdefault(mention.value, len(numbers)), live and live.value.size))
    return flow


def _opcodes(view: StageView) -> Counter[str]:
    names = (opcode(text) for at, text in masked(view).items() if view.lines[at].role is Role.CODE)
    return Counter(name for name in names if not name.startswith(_WAITS))


def _tally(old: Counter[str], new: Counter[str]) -> str:
    changes = {name: new[name] - old[name] for name in old | new if new[name] != old[name]}
    largest = sorted(changes, key=lambda name: -abs(changes[name]))[:_MOST_OPCODES]
    parts = [f"{changes[name]:+,} {name}".replace("-", "−", 1) for name in largest]
    return ", ".join(parts + ["…"] * (len(changes) > len(largest)))
