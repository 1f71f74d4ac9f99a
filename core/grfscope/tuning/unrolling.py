"""Which loops of the source to try unroll hints on."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path

from grfscope.loading.recipes import Recipe
from grfscope.loading.toolchain.patches import UnrollHint, editable_file, hint_name
from grfscope.loading.toolchain.source_loops import SourceLoop, find_loops
from grfscope.support.errors import InputError
from grfscope.support.text import read_text
from grfscope.views.locations import Location, normal_path
from grfscope.views.stage import LOOP_WEIGHT, Role, StageView

_MOST_LOOPS = 12


def unroll_candidates(recipe: Recipe, final_code: StageView) -> list[UnrollHint]:
    """Return a hint not to unroll for each loop of the kernel, the most spill code first.

    An unrolled loop is no longer in the code, so loops are sought in the source's text. One without
    spill code counts too, as the values that it makes can be spilled elsewhere.
    """

    @cache
    def loops_in(path: str) -> tuple[str, list[SourceLoop]]:
        is_own = path == normal_path(recipe.label.as_posix())
        name = recipe.label.name if is_own else hint_name(recipe, Path(path))
        if name and (file := editable_file(recipe, name)):
            with suppress(InputError):
                return name, find_loops(read_text(file))
        return "", []

    by_place: Counter[Location] = Counter()
    for line in final_code.lines:
        if line.location:
            weight = LOOP_WEIGHT ** final_code.blocks[line.block].loop_depth
            by_place[line.location] += weight * (line.role in (Role.SPILL, Role.FILL))
    traffic: Counter[UnrollHint] = Counter()
    for location, weight in by_place.items():
        around = set()
        for place in (location, *location.inlined_at):
            name, loops = loops_in(place.path)
            lines = (each.line for each in loops if each.line <= place.line <= each.last_line)
            around |= {UnrollHint(name, line, 1) for line in lines}
        traffic.update(dict.fromkeys(around, weight))
    # Of loops with equal traffic, the inner one is more likely to have been unrolled.
    return sorted(traffic, key=lambda hint: (-traffic[hint], hint.file, -hint.line))[:_MOST_LOOPS]
