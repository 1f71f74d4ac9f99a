"""Every kind of kernel answers the whole of `Kernel`, so that no caller tests its class."""

import pickle

import pytest

from grfscope import loading
from grfscope.options.settings import Options
from grfscope.views.runs import Level, Overrides, Runner, no_progress
from grfscope.views.stage import Origin

KERNELS = [k for path in loading.samples().values() for k in loading.load([path]).kernels]
LOGGED = "warning: kernel blur  compiled SIMD16 allocated 128 regs and spilled around 9"


@pytest.mark.parametrize("level", Level)
def test_each_level_answers_without_reading_code(level):
    kernel = next(k for k in KERNELS if k.facts.level is level and k.has_model)
    assert kernel.summary.contents and not (kernel.left_out or kernel.is_compiled)
    assert bool(kernel.finalizer_options(Origin.RECORDED)) == level.records_spills
    assert pickle.loads(pickle.dumps(level)) is Level(level.value)


def test_a_kernel_of_a_log_has_figures_and_nothing_else():
    (kernel,) = loading.load_text(LOGGED).kernels
    assert kernel.summary.spill_registers == 9 and not (kernel.has_model or kernel.is_estimate)
    asked = kernel.model, kernel.allocator_input, kernel.trade_off
    assert [ask(Options(), no_progress) for ask in asked] == [None] * 3
    assert kernel.recorded() is kernel.preview() is kernel.assembly(no_progress) is None


def test_a_copy_for_another_target_leaves_the_kernel_alone():
    kernel = loading.load([loading.default_sample()]).kernels[0]
    other = kernel.with_model_target(Overrides(grf_count=256, finalizer_options="-noremat"))
    assert (other.facts.budget(Origin.MODEL), kernel.facts.budget(Origin.MODEL)) == (256, 128)
    assert other.finalizer_options(Origin.MODEL) == "-noremat"
    assert other.finalizer_options(Origin.RECORDED) == kernel.finalizer_options(Origin.MODEL)


def test_the_assembly_is_read_in_this_process_and_without_the_dumps(monkeypatch):
    monkeypatch.setattr("grfscope.loading.kernels._LARGE_BYTES", 0)
    kernel = loading.load([loading.default_sample()]).kernels[0]
    kernel.set_apart(lambda _: Runner())
    run = kernel.assembly(no_progress)
    assert run.main_stage == run.final_stage and kernel.g4
    assert kernel.recorded() is None  # The empty runner answered.
