"""Cutting a source down to one kernel, and scoring invented compiles against the targets."""

import json
from pathlib import Path

import pytest

from measure import cli, downloads, goals, packages, trials
from measure.dumps import MeasureError
from measure.recipes import ADJUST, HELD_OUT, PROJECTS, Project, Recipe

SOURCE = """\
__attribute__((reqd_work_group_size(8, 1, 1)))
__kernel void first(global int *p) { // }
#define TWICE(x) \\
    (2 * x)
    if (p) { *p = 1; }
}
/* kernel void wanted() is next. */
kernel __attribute__((vec_type_hint(int)))
void wanted(global int *p) { *p = TWICE(1); }
"""
ASM = """\
//.kernel k
//.platform XE3
//.thread_config numGRF=160, numAcc=4
//.full_options "{options} "
//.spill size 1024
"""
SPILLS = """\
origin,value,reason,reason_origin
recorded,V1,It is the cheapest.,model
recorded,V2,Spilled in round 1 to scratch 0-63.,recorded
recorded,V3,,recorded
model,V4,It is the cheapest.,model
"""


def write_case(folder, options="-TotalGRFNum 160"):
    truth = {"compiler": "newer", "platform": "XE3", "simd": 16, "grf_count": 160}
    truth |= {"spill_bytes": 1000, "spill_bytes_with": {"-noremat": 1024, "-newspillcost": 512}}
    files = {
        "k.asm": ASM.format(options=options),
        "k.visaasm": ".kernel_attr SimdSize=16\n",
        "k.001.before.regAlloc.g4": ".kernel k\n",
        "k.rpe": "[4] mov (16) V1 0x0:f\n[6] mov (16) V2 0x0:f\n",
        "truth.json": json.dumps(truth),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def scored(path, rows, spill_bytes=1000, grf_count=160):
    """Return the scores by row, and the files and arguments of each report."""
    calls = []

    def main(argv):
        calls.append((sorted(file.name for file in Path(argv[1]).iterdir()), argv[2:]))
        model = {"pressure": [4, 8], "spill_bytes": spill_bytes}
        report = {"kernels": [{"name": "k", "model": model, "model_grf_count": grf_count}]}
        print(SPILLS if "spills-csv" in argv else json.dumps(report))
        return 0

    trial = trials.load(path)
    trial.main = main
    return {key: marks[0] for key, marks in goals.score(trial, rows).marks.items()}, calls


def test_one_kernel_stays_on_its_lines_with_its_width_and_macros():
    lines = packages.isolate(SOURCE, "wanted", 32).splitlines()
    assert lines[:6] == ["", "", "#define TWICE(x) \\", "    (2 * x)", "", ""]
    assert lines[6:8] == SOURCE.splitlines()[6:8]
    assert lines[8].startswith("__attribute__((intel_reqd_sub_group_size(32))) void wanted(")


def test_a_missing_kernel_is_named():
    with pytest.raises(MeasureError, match="no kernel third"):
        packages.isolate(SOURCE, "third", 16)


def test_a_library_string_is_found_by_whole_words(tmp_path):
    (tmp_path / "string0.cl").write_text("kernel void blur5() {}")
    (tmp_path / "string1.cl").write_text("kernel void blur() {}")
    recipe = Recipe("blur", ("void blur",), "blur", "dg2/16")
    project = Project("p", ADJUST, (), (recipe,), libraries="*.so")
    assert packages.source(project, recipe, tmp_path) == "kernel void blur() {}"


def test_parts_are_joined_on_lines_of_their_own_and_then_edited(tmp_path):
    (tmp_path / "head.h").write_text("#endif")
    (tmp_path / "body.c").write_text("KERN void blur() {}\nKERN void sharpen() {}\n")
    recipe = Recipe("blur", ("head.h", "body.c"), "blur", "dg2/16")
    edits = ((r"KERN(?= void {kernel})", "kernel"), ("KERN", "static"))
    text = packages.source(Project("p", ADJUST, (), (recipe,), edits=edits), recipe, tmp_path)
    assert text.splitlines() == ["#endif", "kernel void blur() {}", "static void sharpen() {}"]


def test_a_package_without_the_projects_folder_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "unpack", lambda project, work: "1.0")
    with pytest.raises(MeasureError, match=r"packages of p have no p-\*/src"):
        packages.fetch(Project("p", ADJUST, ("p",), (), folder="p-*/src"), tmp_path)


def test_no_two_cases_share_a_name_and_no_package_is_in_both_groups():
    names = [(p.name, r.name, t) for p in PROJECTS for r in p.recipes for t in r.targets.split()]
    taken = {(package, project.group) for project in PROJECTS for package in project.packages}
    assert (len(set(names)), len(dict(taken))) == (len(names), len(taken))


def test_pressure_and_bytes_share_one_report_that_sees_no_answer(tmp_path):
    scores, calls = scored(write_case(tmp_path), ["pressure", "bytes"], spill_bytes=1064)
    assert scores == {"pressure": [(1, 2), (2, 2)], "bytes": [(1, 1), (0, 1)]}
    assert [files for files, _ in calls] == [["k.001.before.regAlloc.g4", "k.visaasm"]]


def test_only_a_flag_that_changes_the_size_is_tried(tmp_path):
    scores, [(_, arguments)] = scored(write_case(tmp_path), ["noremat", "newspillcost"])
    assert scores == {"newspillcost": [(0, 1)]}
    assert "--finalizer-options=-TotalGRFNum 160 -newspillcost" in arguments


@pytest.mark.parametrize(
    ("count", "size", "hits"), [(160, 1000, [1, 1]), (160, 0, [0, 1]), (128, 1000, [0, 0])]
)
def test_a_chosen_register_count_is_withheld_and_scored(tmp_path, count, size, hits):
    case = write_case(tmp_path, "-autoGRFSelection")
    scores, [(_, arguments)] = scored(case, ["bytes", "xe3"], size, count)
    assert scores == {"xe3": [(hit, 1) for hit in hits]}
    assert "--grf" not in arguments


def test_a_recorded_spill_that_the_replay_lacks_has_no_reason(tmp_path):
    assert scored(write_case(tmp_path), ["reasons"])[0] == {"reasons": [(1, 3)]}


def test_a_drivers_dump_is_predicted_from_its_visaasm_alone(tmp_path):
    (write_case(tmp_path) / "truth.json").unlink()
    [asm] = trials.find(tmp_path)
    scores, [(files, _)] = scored(asm, goals.ROWS, spill_bytes=1281)
    assert (scores, files) == ({"driver": [(1, 1), (0, 1)]}, ["k.visaasm"])


def test_a_crash_misses_every_goal_and_is_listed(tmp_path):
    trial = trials.load(write_case(tmp_path))
    trial.main = lambda argv: 1 // 0
    sets = {"set": [goals.score(trial, ["pressure", "bytes"])]}
    assert ["**missed**" in line for line in goals.figures(sets)[2:]] == [True] * 4
    assert "ZeroDivisionError" in goals.failures(sets)[0]


def test_held_out_cases_are_scored_only_when_named(tmp_path, capsys):
    write_case(tmp_path / ADJUST / "seen")
    write_case(tmp_path / HELD_OUT / "unseen")
    for folder, name in ((tmp_path, "seen"), (tmp_path / HELD_OUT, "unseen")):
        assert cli.main(["--production", str(folder), "--rows", "bytes", "--cases"]) == 0
        listing = capsys.readouterr().out.split("```")[1].strip().splitlines()
        assert [line.split()[0] for line in listing] == [f"{folder.name}/{name}"]
