"""Damaged vISA text gives a result or an InputError, through lowering and the model."""

import random
import re

import pytest

from gen.visa.listings import EVERYTHING, lowered
from grfscope.gen.g4.printer import print_program
from grfscope.gen.model import run_model
from grfscope.options.settings import Options
from grfscope.support.errors import InputError

NUMBERS = ["0", "1", "2", "3", "4", "8", "16", "31", "32", "64", "99", "255", "4096", "9" * 30]


def mutate(text, rng):
    def swap(pattern, choices=None):
        found = list(re.finditer(pattern, text))
        if not found:
            return text
        match = rng.choice(found)
        new = rng.choice(choices) if choices else rng.choice(found)[0]
        return text[: match.start()] + new + text[match.end() :]

    for _ in range(rng.choice([1, 1, 2, 3])):
        lines = text.split("\n")
        first, second = rng.randrange(len(lines)), rng.randrange(len(lines))
        text = rng.choice(
            [
                text[: rng.randrange(len(text) + 1)],
                "\n".join(lines[:first] + lines[first + 1 :]),
                "\n".join([*lines[:first], lines[second], *lines[first:]]),
                swap(r"\d+", NUMBERS),
                swap(r"(?<=[(,<;=.])\d+", NUMBERS),
                swap(r"%?[A-Za-z_]\w*"),
                swap(r"(?<= )[A-Z]\w*"),
                swap(r"(?<= )[^\s/]+"),
                swap(r"(?<=\n    )[a-z]\S*"),
                swap(r"\S", ["", "(", ")", "[", "<", ">", ";", ",", ".", ":", '"', "/*", "²", "}"]),
            ]
        )
    return text


@pytest.mark.parametrize("first_seed", range(0, 300, 100))
def test_damage_gives_a_result_or_an_input_error(first_seed):
    results, errors = 0, []
    for seed in range(first_seed, first_seed + 100):
        text = mutate(EVERYTHING, random.Random(seed))
        try:
            program = lowered(text, options="-enablePreemption", current=seed % 3 == 0).program
        except InputError as error:
            errors.append((error.line, text.count("\n") + 1))
            continue
        assert print_program(program).startswith(".kernel")
        assert run_model(program, Options()).pressure.peak > 0
        results += 1
    assert results > 10
    assert len(errors) > 10
    assert all(1 <= line <= last for line, last in errors)


def test_a_cut_anywhere_is_reported():
    for end in range(0, EVERYTHING.rindex("ret (M1, 16)") + len("ret (M1, 16"), 7):
        with pytest.raises(InputError):
            lowered(EVERYTHING[:end])
