"""Take a rule out of the allocator. The checker must reject what it then makes."""

import pytest

from gen.lane_machine import behaves_alike
from gen.random_kernels import random_kernel
from grfscope.gen.analyses import augmentation, interference, overlap
from grfscope.gen.checker import check
from grfscope.gen.model import run_model, stage_after
from grfscope.gen.passes import local
from grfscope.options.settings import Options


def allocate(seed):
    history = run_model(random_kernel(seed), Options())
    return history.prepared, stage_after(history, "allocate").program


def without_augmentation(monkeypatch):
    monkeypatch.setattr(
        interference._Builder,
        "add_augmentation_edges",
        lambda self, intervals, layouts, during: during,
    )


def without_even_alignment(monkeypatch):
    def align(liveness, layouts, demands):
        augmentation.align_regular_variables(liveness, layouts, demands)
        demands.even.clear()

    for module in (interference, local):
        monkeypatch.setattr(module, "align_regular_variables", align)


def without_the_overlap_rule(monkeypatch):
    def none_to_avoid(liveness, demands):
        written, sources = overlap.sources_to_avoid(liveness, demands)
        return written[:0], sources.where(written[:0])

    for module in (interference, local):
        monkeypatch.setattr(module, "sources_to_avoid", none_to_avoid)


@pytest.mark.parametrize(
    ("damage", "seed", "complaint"),
    [
        (without_augmentation, 119, "switched off"),
        (without_even_alignment, 100, "must start at an even one"),
        (without_even_alignment, 105, "must start at an even one"),
        (without_even_alignment, 113, "must start at an even one"),
        (without_the_overlap_rule, 107, "overlaps its source"),
        (without_the_overlap_rule, 116, "overlaps its source"),
    ],
)
def test_an_allocator_that_lacks_a_rule_is_rejected(monkeypatch, damage, seed, complaint):
    assert check(*allocate(seed)).failures == ()
    damage(monkeypatch)
    assert any(complaint in each for each in check(*allocate(seed)).failures)


def test_what_passes_without_lane_edges_runs_right(monkeypatch):
    without_augmentation(monkeypatch)
    for seed in (101, 107, 109, 112, 119):
        before, after = allocate(seed)
        assert check(before, after).failures or behaves_alike(before, after, seed), seed
