"""Whether the allocator was given other code, or only chose otherwise."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass

from grfscope.compare.align import masked, opcode
from grfscope.compare.sides import Side
from grfscope.errors import InputError
from grfscope.loading.kernels import DumpedKernel
from grfscope.runs import Run
from grfscope.text import read_text
from grfscope.view import Role, StageView
from grfscope.wording import count

_INPUT = "input"
_WAITS = ("sync", "nop")
_MOST_OPCODES = 5
_VISA_NOISE = re.compile(
    r"//.*|^\s*(?:\.version|\.kernel|\.function|\.kernel_attr \w*Asm\w*|FILE|LOC)\b.*|\bv_name=\S+",
    re.MULTILINE,
)
_VISA_NAME = re.compile(r"^\s*(?:\.decl (\S+)|([\w.$@-]+):\s*$)", re.MULTILINE)
_VISA_WORD = re.compile(r"[\w$@]+|\S")


@dataclass(frozen=True)
class InputVerdict:
    changed: bool | None
    """None where the files do not settle it."""
    text: str


def judge_input(a: Side, b: Side) -> InputVerdict:
    assert a.run and b.run
    if not (a.is_allocated or b.is_allocated) and _is_estimate(a) == _is_estimate(b):
        return _from_input(_input_of(a.run), _input_of(b.run))
    first, second = _visa_words(a), _visa_words(b)
    if first and second:
        if first == second:
            text = (
                "The vISA input is the same, names aside, so any change is the finalizer's choice."
            )
        else:
            text = "The input changed before the finalizer: the .visaasm differ, names aside."
        return InputVerdict(first != second, text)
    lacking = "The files do not show whether the allocator's input changed"
    if not (a.is_allocated and b.is_allocated):
        return InputVerdict(None, f"{lacking}: the two sides have different kinds of dumps.")
    old, new = (_opcodes(run.view(run.final_stage)) for run in (a.run, b.run))
    if old == new:
        hint = "Probably not: apart from spill code and waits, the final code has the same opcodes."
    else:
        hint = f"Apart from spills, fills and waits, the final code has {_tally(old, new)}."
    return InputVerdict(None, f"{lacking}; that takes .visaasm or .g4 on both sides. {hint}")


def _is_estimate(side: Side) -> bool:
    """Code that we lowered from vISA never equals the compiler's own."""
    return isinstance(side.kernel, DumpedKernel) and not side.kernel.g4


def _input_of(run: Run) -> StageView:
    return run.view(_INPUT if any(each.name == _INPUT for each in run.stages) else run.main_stage)


def _from_input(a: StageView, b: StageView) -> InputVerdict:
    first, second = masked(a), masked(b)
    if list(first.values()) == list(second.values()):
        if _data_flow(a) == _data_flow(b):
            text = "The allocator's input is the same, names aside, so only its choices can differ."
            return InputVerdict(False, text)
        how = "the instructions are the same, but their values or the sizes of those differ"
    elif Counter(first.values()) == Counter(second.values()):
        how = "the same instructions come in another order"
    elif (old := _opcodes(a)) == (new := _opcodes(b)):
        others = (Counter(second.values()) - Counter(first.values())).total()
        how = (
            f"{others:,} of {new.total():,} instructions differ in width, type, region or constant"
        )
    else:
        how = f"{old.total():,} → {count(new.total(), 'instruction')} ({_tally(old, new)})"
    return InputVerdict(True, f"The allocator's input changed: {how}.")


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


def _visa_words(side: Side) -> list[str | int]:
    """Return the finalizer's input with its names numbered, or nothing if there is none."""
    if not isinstance(side.kernel, DumpedKernel) or side.kernel.visaasm is None:
        return []
    try:
        text = _VISA_NOISE.sub("", read_text(side.kernel.visaasm))
    except InputError:
        return []
    names = (found[1] or found[2] for found in _VISA_NAME.finditer(text))
    numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
    return [numbers.get(word, word) for word in _VISA_WORD.findall(text)]
