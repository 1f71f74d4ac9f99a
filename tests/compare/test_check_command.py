import json

import pytest

from compare.builds import build, dump, edited, sample_file
from loading.made_up import MODULE, SAMPLES, stem, write, zeinfo


@pytest.fixture
def baseline_of(grfscope, tmp_path):
    def store(path, *words):
        file = tmp_path / "baseline.json"
        assert grfscope("report", path, "--format", "json", "-o", file, *words).status == 0
        return file

    return store


@pytest.mark.parametrize(("budget", "status"), [(256, 0), (255, 1), (None, 1)])
def test_the_budget_is_per_kernel_and_inclusive(grfscope, tmp_path, budget, status):
    words = [] if budget is None else ["--max-spill-bytes", budget]
    ended = grfscope("check", build(tmp_path, blur=256, tidy=0, soft=128), *words)
    assert ended.status == status
    assert ("blur" in ended.out, "tidy" in ended.out) == (bool(status), False)


def test_only_spills_of_the_shipped_attempt_count(grfscope, tmp_path):
    files = {
        f"{stem()}.asm": dump("blur", 4096),
        f"{stem(retry=1)}.asm": dump("blur", 0, extra="//.private memory size 8192"),
        f"{MODULE}.zeinfo": zeinfo(("blur", 16, {"private_size": 8192})),
    }
    assert grfscope("check", write(tmp_path, files), "--max-spill-bytes", 0).status == 0


def test_the_kernels_that_got_worse_are_named(grfscope, baseline_of, tmp_path):
    old = build(tmp_path / "old", blur=64, gain=512, calm=32, gone=0)
    baseline = baseline_of(old)
    assert grfscope("check", old, "--baseline", baseline).status == 0
    new = build(tmp_path / "new", calm=32, gain=0, blur=96)
    ended = grfscope("check", new, "--baseline", baseline)
    assert ended.status == 1
    failures = [line for line in ended.out.splitlines() if line.startswith("FAIL")]
    assert failures == ["FAIL  blur (DG2 SIMD16, Recorded) got worse: 64 → 96 B of spills"]
    result = json.loads(grfscope("check", new, "--baseline", baseline, "--format", "json").out)
    assert (result["passed"], result["only_baseline"]) == (False, ["gone"])
    assert [(k["name"], k["baseline_bytes"]) for k in result["kernels"] if k["failures"]] == [
        ("blur", 64)
    ]


def test_a_new_kernel_may_spill_only_within_a_budget(grfscope, baseline_of, tmp_path):
    baseline = baseline_of(build(tmp_path / "old", blur=0))
    words = ("check", build(tmp_path / "new", blur=0, fresh=64), "--baseline", baseline)
    assert grfscope(*words).status == 1
    assert grfscope(*words, "--max-spill-bytes", 64).status == 0


def test_a_baselines_abandoned_attempt_gives_no_allowance(grfscope, tmp_path):
    kernels = [
        {"name": "blur", "shipped": shipped, "recorded": {"spill_bytes": size}}
        for shipped, size in ((False, 4096), (True, 64))
    ]
    write(tmp_path, {"base.json": json.dumps({"schema": 1, "kernels": kernels})})
    new = build(tmp_path / "new", blur=128)
    assert grfscope("check", new, "--baseline", tmp_path / "base.json").status == 1


def test_a_kernel_known_only_from_its_zeinfo_is_gated(grfscope, baseline_of, tmp_path):
    for side, size in (("a", 64), ("b", 192)):
        write(tmp_path / side, {f"{MODULE}.zeinfo": zeinfo(("blur", 16, {"spill_size": size}))})
    baseline = baseline_of(tmp_path / "a")
    assert json.loads(baseline.read_text())["kernels"][0]["recorded"] is None
    assert [grfscope("check", tmp_path / s, "--baseline", baseline).status for s in "ab"] == [0, 1]


def test_the_model_is_gated_where_nothing_is_recorded(grfscope, tmp_path):
    alone = edited(sample_file("bvh", "*.before.regAlloc.g4"), tmp_path, str)
    ended = grfscope("check", alone, "--platform", "dg2")
    assert (ended.status, "Model" in ended.out) == (1, True)


def test_an_option_gates_the_model(grfscope):
    assert grfscope("check", SAMPLES["lagrange"]).status == 0
    assert grfscope("check", SAMPLES["lagrange"], "--disable", "remat").status == 1


@pytest.mark.parametrize(("budget", "status"), [(300, 1), (400, 2), (640, 0)])
def test_a_logs_registers_decide_only_where_their_size_cannot_matter(
    grfscope, tmp_path, budget, status
):
    line = "warning: kernel blur  compiled SIMD16 allocated 128 regs and spilled around 10\n"
    log = write(tmp_path, {"build.log": line}) / "build.log"
    assert grfscope("check", log, "--max-spill-bytes", budget).status == status


def test_a_broken_dump_does_not_pass(grfscope, tmp_path):
    write(build(tmp_path, blur=0), {f"{stem(entry=2)}.asm": "//.kernel cut\n//.platform DG2\n"})
    ended = grfscope("check", tmp_path)
    assert (ended.status, "Passed" in ended.out) == (2, False)
    assert "entry_0002.asm" in ended.err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "base.json:1: this is not JSON"),
        ('{"schema": 1,\n"kernels": [}', "base.json:2: this is not JSON"),
        pytest.param("[" * 100_000, "too deep", id="nested"),
        ("[]", 'no "schema"'),
        ('{"schema": 2, "kernels": []}', "its schema is 2"),
        ('{"schema": 1, "pairs": []}', 'no list of "kernels"'),
        ('{"schema": 1, "kernels": [3]}', 'kernels[0] should be an object with a "name"'),
        (
            '{"schema": 1, "kernels": [{"name": "k", "recorded": 4}]}',
            "recorded should be an object",
        ),
        (
            '{"schema": 1, "kernels": [{"name": "k", "model": {"spill_bytes": "4"}}]}',
            "kernels[0].model.spill_bytes should be a whole number",
        ),
    ],
)
def test_a_bad_baseline_gets_a_clear_error(grfscope, tmp_path, text, message):
    write(tmp_path, {"base.json": text})
    ended = grfscope("check", build(tmp_path / "new", blur=0), "--baseline", tmp_path / "base.json")
    assert (ended.status, ended.out) == (2, "")
    assert message in ended.err


def test_a_negative_budget_is_refused(grfscope, tmp_path):
    assert grfscope("check", build(tmp_path, blur=0), "--max-spill-bytes=-1").status == 2


def test_the_baseline_is_not_overwritten(grfscope, baseline_of, tmp_path):
    baseline = baseline_of(old := build(tmp_path / "old", blur=0))
    before = baseline.read_text()
    assert grfscope("check", old, "--baseline", baseline, "-o", baseline).status == 2
    assert baseline.read_text() == before
