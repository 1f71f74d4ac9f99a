"""What a run takes over or leaves for later gives the same answers as doing it all afresh."""

import pytest
from msgspec.structs import replace

from gen.recorded.compiles import files_of, kernel, recorded
from grfscope.gen.model import run_model
from grfscope.gen.present.model_run import GenModelRun
from grfscope.gen.recorded.link import Linker
from grfscope.gen.replay import RematReplay
from grfscope.options.settings import Options
from grfscope.queries.spills import spills_by_cost
from grfscope.views.lazy_decisions import own_decisions
from grfscope.views.runs import no_progress
from grfscope.views.stage import Origin


@pytest.mark.parametrize("name", ["bvh", "subroutines"])
def test_the_allocators_own_analysis_gives_the_view_of_a_new_one(name):
    reading, source = kernel(name).allocator_input(Options(), no_progress)
    history = run_model(reading.program, Options())
    taken, fresh = (
        GenModelRun(each, (), source, no_progress).view("colour")
        for each in (history, replace(history, liveness=None))
    )
    assert dict(taken.pressure) == dict(fresh.pressure)
    for part in ("ranges", "blocks", "loops"):
        assert list(getattr(taken, part)) == list(getattr(fresh, part))


def test_ranking_the_recorded_spills_replays_no_pass(monkeypatch):
    run = kernel("bvh").recorded()
    with monkeypatch.context() as patch:
        patch.delattr(RematReplay, "__init__")
        assert spills_by_cost(run)[0].messages
        own = own_decisions(run)
    assert own == [each for each in run.decisions if each.origin is Origin.RECORDED]
    assert len(own) < len(run.decisions)


def shown(run):
    views = [run.view(stage.name) for stage in run.stages]
    return [(list(view.lines), list(view.ranges)) for view in views], list(run.decisions)


@pytest.mark.parametrize("name", ["bvh", "current"])
def test_a_series_that_is_linked_as_it_grows_links_each_stage_once(name, monkeypatch):
    files, growing, steps = files_of(name), kernel(name, g4=()), []
    expected, follow = shown(recorded(name)), Linker.follow
    monkeypatch.setattr(Linker, "follow", lambda *args: steps.append(args[-1]) or follow(*args))
    for count in range(1, len(files.g4) + 1):
        growing.add_passes(files.g4[:count], files.trace)
        growing.work_ahead(no_progress)
    ahead, run = len(steps), growing.recorded()
    assert ahead == len(steps) == [stage.name for stage in run.stages].index("allocate")
    assert shown(run) == expected


def test_stages_are_linked_again_if_the_trace_has_changed_since():
    files = files_of("bvh")
    growing = kernel("bvh", g4=files.g4[:-1])
    growing.work_ahead(no_progress)
    growing.add_passes(files.g4, None)
    assert shown(growing.recorded()) == shown(kernel("bvh", trace=None).recorded())
