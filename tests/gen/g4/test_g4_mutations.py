"""A damaged dump gives a result or an InputError, whatever is then asked of it."""

import random
import re

import pytest
from msgspec.structs import replace

from gen.recorded.compiles import files_of, kernel
from grfscope.options.settings import Options
from grfscope.support.errors import InputError

WORDS = ["", "0", "7", "64", "99999", "(0,0)", "r0.0", "null", "BB0", "P01", "A0", "<", "//", "mov"]


def mutated(text, dice):
    lines = text.split("\n")
    for _ in range(dice.choice([1, 1, 3])):
        at, other = (dice.randrange(len(lines)) for _ in range(2))
        words = re.split(r"(\W)", lines[at])
        match dice.randrange(6):
            case 0:
                del lines[at : at + dice.choice([1, 1, 5])]
            case 1:
                lines.insert(other, lines[at])
            case 2:
                lines[at] = lines[at][: dice.randrange(len(lines[at]) + 1)]
            case 3:
                fields = lines[at].split(" ")
                fields[dice.randrange(len(fields))] = dice.choice(lines[other].split(" "))
                lines[at] = " ".join(fields)
            case _:
                named = [index for index, word in enumerate(words) if word.isalnum()] or [0]
                words[dice.choice(named)] = dice.choice(WORDS)
                lines[at] = "".join(words)
    return "\n".join(lines)


def try_damaged(name, seed, scratch):
    """Damage one file of a compile, use every part of its runs, and return the error if any."""
    dice, files = random.Random(seed), files_of(name)
    victim = dice.choice([*files.g4, *filter(None, [files.trace, files.listing])])
    damaged = scratch / victim.name
    damaged.write_text(mutated(victim.read_text(), dice))
    is_alone = victim in files.g4 and dice.random() < 0.3
    files = replace(
        files,
        g4=(damaged,) if is_alone else tuple(damaged if p == victim else p for p in files.g4),
        **{key: damaged for key in ("trace", "listing") if getattr(files, key) == victim},
    )
    opened = kernel(name, files, visaasm=None)
    try:
        runs = [opened.recorded(), opened.model(Options()) if "before" in victim.name else None]
        for run in filter(None, runs):
            assert all(run.view(stage.name).lines for stage in run.stages)
            chosen = [run.costliest_spill, *dice.sample(sorted(run.values), 5)]
            assert all(run.explain(each).sections for each in chosen if each is not None)
            assert run.effects is not None
    except InputError as error:
        return error
    return None


@pytest.mark.parametrize(("name", "seeds"), [("addresses", 24), ("bvh", 4), ("current", 3)])
def test_damage_never_crashes(name, seeds, tmp_path):
    errors = [try_damaged(name, seed, tmp_path) for seed in range(seeds)]
    assert all(error.path.parent == tmp_path and error.line for error in errors if error)
