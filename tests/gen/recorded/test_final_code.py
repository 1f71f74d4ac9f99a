"""The .asm as the last stage of a series of dumps."""

import pytest

from gen.recorded.compiles import files_of, kernel, recorded
from grfscope.views.samples import SAMPLES, StallSamples
from grfscope.views.stage import Fate, Role


@pytest.mark.parametrize("name", ["bvh", "current", "flags_dg2"])
def test_the_final_code_has_the_values_and_lines_of_the_stage_before(name):
    run = recorded(name)
    allocated, final = run.view("allocate"), run.view(run.stages[-1].name)
    assert final.name == "asm"
    placed = [live for live in final.ranges if live.place]
    kept = [(live, allocated.range_of.get(live.value.id)) for live in placed]
    kept = [(live.place, old.place) for live, old in kept if old and old.place]
    assert len(kept) > 0.8 * len(placed)
    assert all(new[0] < old[1] and old[0] < new[1] for new, old in kept)
    assert all(allocated.locate(line.id, line.anchor) is not None for line in final.lines[30:])
    for role in (Role.SPILL, Role.FILL):
        ids = [{line.id for line in view.lines if line.role is role} for view in (allocated, final)]
        assert ids[0] == ids[1]


def test_a_spilled_value_is_one_value_from_the_dumps_to_the_final_code():
    run = recorded("bvh")
    earlier, final = kernel("bvh").recorded().values, run.view("asm")
    spilled = [live.value for live in final.ranges if live.value.fate is Fate.SPILLED]
    assert sorted(each.name for each in spilled) == sorted(run.outcome.spilled)
    assert all(earlier[each.id] == each for each in spilled)


def test_every_value_of_the_final_code_can_be_explained():
    run = recorded("bvh")
    ranges = run.view("asm").ranges
    for live in (*ranges[:10], *ranges[::40]):
        assert run.explain(live.value.id, "asm").value == live.value


def test_samples_reach_the_earlier_stages_whole():
    samples = StallSamples(files_of("bvh").asm, {at: {"Active": 2} for at in range(400)})
    run = kernel("bvh", samples=samples).recorded()
    for stage in ("input", "allocate", "asm"):
        assert sum(run.view(stage).metrics[SAMPLES].figures.values()) == 800
    charged = {run.values[each].name for each in run.outcome.samples.by_value}
    assert charged and charged <= set(run.outcome.spilled)
    costliest = max(run.outcome.samples.by_value, key=run.outcome.samples.by_value.get)
    assert run.explain(costliest).sections[-1].title == "Measured time"


def test_a_file_without_machine_code_is_no_stage(tmp_path):
    text = files_of("bvh").asm.read_text()
    (asm := tmp_path / "k.asm").write_text(text[: text.index("// B000")] + ".code\n")
    assert kernel("bvh", asm=asm).recorded().stages[-1].name == "allocate"
