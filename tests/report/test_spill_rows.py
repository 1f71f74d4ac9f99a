import csv
import io
import json
import re
import shutil

from grfscope import loading
from grfscope.queries.spills import spills_by_cost
from grfscope.report.spill_rows import folded
from loading.made_up import SAMPLES


def report(grfscope, path, kind):
    return grfscope("report", path, "--no-model", "--format", kind).out


def test_the_elements_of_an_array_are_one_row_that_counts_each_message_once():
    run = loading.load([SAMPLES["sgemm"]]).kernels[0].recorded()
    (row,) = folded(spills_by_cost(run))
    outcome = run.outcome
    assert row.meaning == f"{len(outcome.spilled)} values of acc[8][8]"
    assert row.figures == [f"{outcome.spill_bytes:,}", str(outcome.spills), str(outcome.fills), "1"]


def test_all_formats_give_a_row_the_same_figures(grfscope):
    path = SAMPLES["flags_dg2"]
    row = folded(spills_by_cost(loading.load([path]).kernels[0].recorded()))[0]
    for kind in ("text", "markdown", "html"):
        words = " ".join(re.sub(r"<[^<>]+>|[|`]", " ", report(grfscope, path, kind)).split())
        last = {"text": row.names, "markdown": row.meaning}.get(kind, row.members[-1].value.name)
        assert f"{last} {' '.join(row.figures)}" in words


def test_a_flags_moves_are_not_counted_as_scratch_traffic(grfscope):
    rows = list(csv.DictReader(io.StringIO(report(grfscope, SAMPLES["flags_dg2"], "spills-csv"))))
    counts = {each["value"]: (each["spills"], each["fills"]) for each in rows}
    assert counts["%963"] == counts["P32"] == ("1", "3")
    assert sum(int(each["fills"]) for each in rows if each["file"] == "flag") == 110


def test_the_command_comes_from_the_best_input_at_hand(grfscope, tmp_path):
    def command():
        return json.loads(report(grfscope, tmp_path, "json"))["kernels"][0]["command"]

    asm = next(SAMPLES["bvh"].glob("*.asm"))
    module = tmp_path / asm.name.partition("_1_")[0]
    shutil.copy(asm, tmp_path)
    assert command() is None
    shutil.copy(asm.with_suffix(".visaasm"), tmp_path)
    assert f" && GenX_IR {asm.stem}.visaasm -platform DG2" in command()
    module.with_suffix(".spv").write_bytes(b"\x03\x02\x23\x07")
    options, elsewhere = tmp_path / f"{module.name}_options.txt", tmp_path / ".elsewhere"
    elsewhere.write_text('-DN=4; -s "k.cl"')
    options.symlink_to(elsewhere)
    assert " && GenX_IR " in command()
    elsewhere.replace(options)
    assert command().endswith(f"{module.name}.spv -device dg2 -spirv_input -options '-DN=4;'")
