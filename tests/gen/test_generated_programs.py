"""The model on generated kernels under random options: it is verified, or it says why not."""

import pytest

from gen.lane_machine import behaves_alike
from gen.random_kernels import random_kernel, random_options
from grfscope.gen.checker import check
from grfscope.gen.model import run_model, stage_after
from grfscope.options.settings import Options

SEEDS = range(30)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_result_is_verified_or_explained(seed):
    options = random_options(seed)
    history = run_model(random_kernel(seed, may_be_cm=True), options)
    if history.failure is not None:
        assert history.failure.endswith(".")
    elif options.enabled("allocate"):
        assert check(history.prepared, stage_after(history, "allocate").program).failures == ()
    else:
        assert history.stages[-1].name != "allocate"


def test_default_options_allocate_and_need_every_pass():
    passes = set()
    for seed in range(100, 108):
        history = run_model(random_kernel(seed), Options())
        assert history.failure is None, seed
        after = stage_after(history, "allocate").program
        assert check(history.prepared, after).failures == (), seed
        assert behaves_alike(history.prepared, after, seed), seed
        passes |= {stage.pass_name for stage in history.stages}
    assert passes >= {"address-spill", "flag-spill", "remat", "grf-spill", "spill-cleanup"}
