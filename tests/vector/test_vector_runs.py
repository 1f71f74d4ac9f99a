import json
import shutil

import pytest

from grfscope import loading
from grfscope.cli import main
from grfscope.options.settings import Options
from grfscope.queries.values import find_value
from grfscope.views.stage import Fate, Origin, Role
from vector.modules import RECORDED, options

SAMPLE = next(path for path in loading.samples().values() if path.name == "denoise")


@pytest.fixture(scope="module")
def kernel():
    return loading.load([SAMPLE]).kernels[0]


@pytest.fixture(scope="module")
def run(kernel):
    return kernel.model(Options())


def report(capsys, *arguments):
    assert main(["report", *map(str, arguments), "--format", "json"]) == 0
    captured = capsys.readouterr()
    return json.loads(captured.out)["kernels"], captured.err


def test_every_kind_of_pass_fires_in_the_sample(run):
    outcome = run.outcome
    assert (
        outcome.verified
        and outcome.spill_bytes
        and outcome.remat_added
        and outcome.flag_spill.loads
    )
    assert {"simplify-regions", "legalize-regions", "virtual-registers", "extra-coalescing"} <= set(
        run.effects
    )
    assert outcome.notes[0].startswith("Estimate")


def test_a_spill_leads_back_to_the_value_and_line_of_the_file(run):
    spilled = run.values[run.costliest_spill]
    original = find_value(run, spilled.name.partition(".split")[0])
    explanation = run.explain(original.id)
    assert original.fate is Fate.SPILLED and explanation.source_text.strip().startswith(
        original.name
    )
    assert {"legalize-regions", "colour"} <= {each.pass_name for each in explanation.decisions}


def test_the_stages_find_each_others_instructions(run):
    above, below = run.view("input"), run.view("allocate")
    for line in below.lines:
        if line.location and line.role is Role.CODE:
            assert above.lines[above.locate(line.id, line.anchor)].location == line.location
    load = next(line for line in above.lines if "oword.ld" in line.text)
    assert "send" in below.lines[below.locate(load.id)].text


def test_every_stage_is_a_consistent_view(run):
    for stage in run.stages:
        view = run.view(stage.name)
        assert all(len(figures) == len(view.lines) for figures in view.pressure.values())
        assert {m.value for line in view.lines for m in line.mentions} <= set(run.values)
        assert view.blocks[-1].end == len(view.lines)
        assert view.loops or stage.name == "regalloc"


def test_a_toggle_above_changes_the_spills_below(kernel, run):
    other = kernel.model(options(off=["simplify-regions"])).outcome
    assert other.verified and other.spill_bytes != run.outcome.spill_bytes


def test_a_dump_opens_as_recorded_and_with_its_code_as_both(capsys):
    dump = RECORDED / "calls.tgllp.regalloc"
    (alone,), _ = report(capsys, dump)
    (both,), _ = report(capsys, dump, RECORDED / "calls.ll")
    counts = {"general": 6, "predicate": 2, "address": 0, "surface": 3, "sampler": 0}
    assert (alone["level"], alone["model"], alone["recorded"]["peak_bytes"]) == (
        "vector",
        None,
        198,
    )
    assert both["recorded"]["virtual_registers"] == both["model"]["virtual_registers"] == counts


def test_a_folder_pairs_dump_and_code_whatever_they_are_called(tmp_path):
    shutil.copy(RECORDED / "chain.tgllp.regalloc", tmp_path / "M_.txt")
    shutil.copy(RECORDED / "chain.ll", tmp_path / "final.ll")
    (kernel,) = loading.load([tmp_path]).kernels
    recorded = kernel.recorded()
    assert recorded.view(recorded.main_stage).pressure_origin is Origin.RECORDED
    assert find_value(recorded, "%y").name == "v35"


def test_the_commands_warn_refuse_and_print(capsys, tmp_path):
    path = tmp_path / "kernel.txt"
    path.write_text("declare void @f()\n")
    entries, errors = report(capsys, path)
    assert len(entries) == 1 and "warning" in errors and "no kernels" in errors
    path.write_text("define void @f() {\n  ret void\n  nonsense\n}\n")
    assert main(["report", str(path)]) == 2
    assert "kernel.txt:3: expected an instruction" in capsys.readouterr().err
    assert main(["dump", str(RECORDED / "regions.ll"), "--after", "legalize-regions"]) == 0
    assert "%wide.split16 = xor <16 x i32>" in capsys.readouterr().out
    assert main(["dump", str(RECORDED / "regions.ll"), "--after", "nothing"]) == 2
