import re
from pathlib import Path

import pytest

import grfscope

PAGE = (Path(__file__).parents[1] / "docs" / "api.md").read_text(encoding="utf-8")


def test_the_example_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], {})
    recorded, without_remat, *reasons = capsys.readouterr().out.splitlines()
    assert (recorded, without_remat) == ("trace spills 256 B", "without remat: 1024 B")
    assert reasons and all("cheapest to spill" in reason for reason in reasons)


def test_every_documented_attribute_exists():
    kernel = grfscope.load().kernels[0]
    run = kernel.model(grfscope.Options())
    objects = {
        "kernel": kernel,
        "`facts`": kernel.facts,
        "run": run,
        "`outcome`": run.outcome,
        "decision": run.decisions[0],
        "value": next(iter(run.values.values())),
    }
    for row, instance in objects.items():
        names = re.findall(r"`([a-z_]+)", re.search(rf"^\| {row} \|(.*)", PAGE, re.MULTILINE)[1])
        assert names
        assert [name for name in names if not hasattr(instance, name)] == []


def test_decisions_and_values_join_copy_and_print_as_lists_and_dicts_do():
    kernel = grfscope.load().kernels[0]
    recorded, model = kernel.recorded(), kernel.model(grfscope.Options())
    assert recorded.decisions + model.decisions == [*recorded.decisions, *model.decisions]
    assert model.decisions + recorded.decisions == [*model.decisions, *recorded.decisions]
    assert recorded.values.copy() == dict(recorded.values)
    assert repr(recorded.decisions) == repr(list(recorded.decisions))
    assert repr(recorded.values) == repr(dict(recorded.values))


def test_a_missing_file_is_an_input_error(tmp_path):
    with pytest.raises(grfscope.InputError) as caught:
        grfscope.load(tmp_path / "absent.g4")
    assert Path(caught.value.path).name == "absent.g4"
