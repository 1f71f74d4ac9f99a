"""What a run takes over or leaves for later gives the same answers as doing it all afresh."""

import pytest
from msgspec.structs import replace

from gen.recorded.compiles import kernel
from grfscope.gen.model import run_model
from grfscope.gen.present.model_run import GenModelRun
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
