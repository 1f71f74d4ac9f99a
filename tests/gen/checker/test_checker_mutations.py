"""Damage the model's results. Whatever the checker lets pass must still run right."""

import random
from functools import cache

import pytest

from gen.lane_machine import behaves_alike
from gen.mutations import MUTATIONS
from gen.random_kernels import random_kernel
from grfscope.gen.asm.header import header_of
from grfscope.gen.checker import check
from grfscope.gen.g4.dump import parse_dump
from grfscope.gen.g4.reader import read_input
from grfscope.gen.model import run_model, stage_after
from grfscope.loading import default_sample
from grfscope.options.settings import Options
from grfscope.target.machine import Machine
from grfscope.target.platforms import find_platform


def allocate(program):
    history = run_model(program, Options())
    return history.prepared, stage_after(history, "allocate").program


@cache
def generated(seed):
    return allocate(random_kernel(seed))


@cache
def sample():
    header = header_of(next(default_sample().glob("*.asm")))
    platform = find_platform(header.platform)
    machine = Machine(platform, header.simd, header.grf_count, header.full_options)
    dump = next(default_sample().glob("*.before.regAlloc.g4"))
    return allocate(read_input(parse_dump(dump.read_text(), dump), machine).program)


@pytest.mark.parametrize("kind", MUTATIONS)
def test_damage_is_caught_unless_it_is_harmless(kind):
    caught = 0
    for seed in range(60):
        before, after = generated(seed)
        damaged = MUTATIONS[kind](after, random.Random(seed))
        if damaged and check(before, damaged).failures:
            caught += 1
        elif damaged:
            assert behaves_alike(before, damaged, seed), seed
        if caught == 2:
            return
    pytest.fail("too few of the damaged allocations were caught")


def test_the_second_opinion_notices_damage():
    noticed = 0
    for seed in range(6):
        before, after = generated(seed)
        damaged = MUTATIONS["lost fill"](after, random.Random(seed))
        noticed += bool(damaged and not behaves_alike(before, damaged, seed))
    assert noticed


@pytest.mark.parametrize("kind", ["shared register", "lost fill", "lost spill", "another slot"])
def test_damage_to_a_compiled_kernel_is_caught(kind):
    before, after = sample()
    assert check(before, after).failures == ()
    damaged = (MUTATIONS[kind](after, random.Random(seed)) for seed in range(10))
    assert any(check(before, each).failures for each in damaged)
