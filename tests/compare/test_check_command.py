import gzip
import io
import json
import zipfile
from pathlib import Path

import pytest

from compare.builds import build, dump, edited, sample_file
from loading.made_up import MODULE, SAMPLES, stem, visaasm, write, zeinfo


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


@pytest.mark.parametrize(("budget", "status"), [(8192, 0), (8191, 1)])
def test_private_memory_has_a_budget_per_thread(grfscope, tmp_path, budget, status):
    write(tmp_path, {f"{stem()}.asm": dump("blur", extra="//.private memory size 8192")})
    ended = grfscope("check", tmp_path, "--max-private-bytes", budget)
    assert (ended.status, "8,192 B of private memory" in ended.out) == (status, bool(status))


def test_unknown_private_memory_never_passes_its_gate(grfscope, tmp_path):
    thread_id = "(W)     and (1|M0)   r2.4<1>:ud    sr0.0<0;1,0>:ud   16383:w  // $1\n"
    write(tmp_path, {f"{stem()}.asm": dump("blur").replace("(W) ", f"{thread_id}(W) ", 1)})
    assert grfscope("check", tmp_path).status == 0
    ended = grfscope("check", tmp_path, "--max-private-bytes", 1 << 20)
    assert ended.status == 2 and "how much private memory" in ended.err


def test_a_private_budget_does_not_lift_the_one_on_spills(grfscope, tmp_path):
    assert grfscope("check", build(tmp_path, blur=256), "--max-private-bytes", 0).status == 1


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


WARNING = "warning: kernel {}  compiled SIMD16 allocated 128 regs and spilled around 20\n"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


@pytest.mark.parametrize(
    "files",
    [
        {"more.zip": zipped({"b.asm": dump("blur", 640)})},
        {"b.asm.gz": gzip.compress(dump("blur", 640).encode())},
        {"b.json": dump("blur", 640)},
        {"build.log": WARNING.format("blur")},
        {"build.log": WARNING.format("tidy")},
    ],
)
def test_what_lies_beside_a_clean_dump_is_judged(grfscope, tmp_path, files):
    ended = grfscope("check", write(build(tmp_path, tidy=0), files))
    assert (ended.status, "Failed: 1 of 2 kernels" in ended.out) == (1, True)


def test_linked_folders_are_judged_once(grfscope, tmp_path):
    dumps, other = build(tmp_path / "dumps", tidy=0), build(tmp_path / "other", blur=64)
    for name, target in {"a": other, "b": other, "here": dumps, "up": tmp_path}.items():
        (dumps / name).symlink_to(target)
    assert "Failed: 1 of 2 kernels" in grfscope("check", dumps).out


def test_a_link_to_a_missing_folder_is_named(grfscope, tmp_path):
    (build(tmp_path, tidy=0) / "nightly").symlink_to(tmp_path / "gone")
    ended = grfscope("check", tmp_path)
    assert (ended.status, "nightly: this link leads nowhere" in ended.err) == (2, True)


def test_files_without_a_compilers_result_are_no_cause(grfscope, tmp_path):
    files = {
        "README.md": "Dumps of the nightly build.\n",
        "empty.log": "",
        "picture.png": b"\x89PNG\0\0\0\x01",
        "docs.zip": zipped({"notes.txt": "Nothing here.\n"}),
        "tidy.cl": "kernel void tidy(global int *p) { *p = 0; }\n",
        "tidy.ll": 'target triple = "spir64"\n'
        "define spir_kernel void @tidy(i32 addrspace(1)* %p) {\n  ret void\n}\n",
        f"{stem()}.visa.ll": "define spir_kernel void @tidy() {\n  ret void ; visa id: 2\n}\n",
        f"{stem()}.dat": b"\0\x01\x02",
        f"{stem(simd=32)}.visaasm": visaasm("tidy"),
    }
    write(build(tmp_path, tidy=0), files)
    for paths in ([tmp_path], sorted(set(tmp_path.iterdir()) - {tmp_path / "docs.zip"})):
        ended = grfscope("check", *paths)
        assert (ended.status, ended.out) == (0, "Passed: 1 kernel.\n"), ended.err


def test_an_unknown_size_neither_passes_nor_counts_as_no_spills(grfscope, tmp_path):
    scratch = "    per_thread_memory_buffers:\n      - type: scratch\n        size: 8192\n...\n"
    text = zeinfo(("blur", 16, {}), version="1.8").replace("...\n", scratch)
    write(build(tmp_path, tidy=0), {"old/a.zeinfo": text})
    ended = grfscope("check", tmp_path, "--format", "json")
    sizes = {each["name"]: each["spill_bytes"] for each in json.loads(ended.out)["kernels"]}
    assert (ended.status, sizes, "blur" in ended.err) == (2, {"blur": None, "tidy": 0}, True)
    for kind in ("text", "markdown", "html"):
        report = grfscope("report", tmp_path, "--format", kind).out
        assert "2 kernels; 1 without spills, 1 with no recorded spill size" in report


def test_a_failed_build_fails_first_whatever_is_allowed(grfscope, baseline_of, tmp_path):
    error = "error: total scratch space exceeds HW supported limit for kernel wide: 700416 bytes\n"
    log = write(tmp_path, {"build.log": WARNING.format("blur") + error}) / "build.log"
    for words in ([], ["--max-spill-bytes", 10**9], ["--baseline", baseline_of(log)]):
        ended = grfscope("check", log, *words)
        assert (ended.status, ended.out.split()[:2]) == (1, ["FAIL", "wide"])
    assert "1 failed to build" in grfscope("report", log).out


def test_an_asm_cut_in_its_first_kernel_does_not_pass(grfscope, tmp_path):
    text = sample_file("lagrange", "*.asm").read_text()
    ended = grfscope("check", write(tmp_path, {"all.asm": text[: len(text) // 2]}))
    assert (ended.status, "all.asm" in ended.err) == (2, True)


@pytest.mark.parametrize(("dg2", "tgllp", "status"), [(64, 512, 0), (96, 256, 1)])
def test_each_build_is_held_to_its_own_entry(grfscope, baseline_of, tmp_path, dg2, tgllp, status):
    def both(folder, first, second):
        files = {"a.asm": dump("blur", first), "b.asm": dump("blur", second, platform="TGLLP")}
        return write(tmp_path / folder, files)

    baseline = baseline_of(both("old", 64, 512))
    assert grfscope("check", both("new", dg2, tgllp), "--baseline", baseline).status == status


def test_of_two_widths_that_may_have_shipped_the_worse_is_judged(grfscope, tmp_path):
    files = {f"{stem(16)}.asm": dump("blur", 0), f"{stem(32)}.asm": dump("blur", 640)}
    assert grfscope("check", write(tmp_path, files)).status == 1


def test_vector_code_beside_another_kernels_dump_is_judged(grfscope, tmp_path):
    code = (Path(__file__).parents[1] / "vector" / "recorded" / "chain.ll").read_text()
    for name, judged in (("tidy", ["chain", "tidy"]), ("chain", ["chain"])):
        folder = write(build(tmp_path / name, **{name: 0}), {"chain.ll": code})
        result = json.loads(grfscope("check", folder, "--format", "json").out)
        assert sorted(each["name"] for each in result["kernels"]) == judged


@pytest.mark.parametrize(
    ("message", "status"),
    [("total scratch space exceeds HW supported limit for kernel k: 700416 bytes", 1), ("typo", 2)],
)
def test_a_source_fails_if_its_scratch_space_does_not_fit(grfscope, tmp_path, message, status):
    files = {
        "k.cl": "kernel void k() {}\n",
        "ocloc": f"#!/bin/sh\necho 'error: {message}'; exit 1\n",
    }
    (write(tmp_path, files) / "ocloc").chmod(0o755)
    assert grfscope("check", tmp_path / "k.cl", "--compiler", tmp_path / "ocloc").status == status


def test_a_clean_build_does_not_answer_for_one_that_it_overwrote(grfscope, tmp_path):
    both = zeinfo(("blur", 16, {"spill_size": 1856})) + zeinfo(("blur", 16, {}))
    assert grfscope("check", write(build(tmp_path, blur=0), {f"{MODULE}.zeinfo": both})).status == 1


def first_release_baseline(folder, **entry):
    """Write a report without the key `primary`."""
    text = json.dumps({"schema": 1, "kernels": [entry]})
    return write(folder, {"baseline.json": text}) / "baseline.json"


@pytest.mark.parametrize(
    ("registers", "words", "status"),
    [(400, (), 0), (401, (), 2), (400, ("--max-spill-bytes", 9), 2)],
)
def test_a_stored_figure_of_a_discarded_retry_passes_while_it_stays(
    grfscope, tmp_path, registers, words, status
):
    messages = (
        "[RetryManager] Start recompilation of the kernel",
        f"compiled SIMD16 allocated 128 regs and spilled around {registers}",
        "[RetryManager] Used previous version of the kernel",
    )
    write(tmp_path, {"a.log": "".join(f"warning: in kernel 'k': {each}\n" for each in messages)})
    baseline = first_release_baseline(tmp_path, name="k", simd=16, stated={"spill_registers": 400})
    assert grfscope("check", tmp_path / "a.log", "--baseline", baseline, *words).status == status


@pytest.mark.parametrize(("spills", "size", "status"), [(77, 2112, 0), (77, 2144, 1), (0, 2112, 1)])
def test_a_stored_zero_beside_spills_yields_to_the_models_size(
    grfscope, tmp_path, spills, size, status
):
    recorded, model = {"spill_bytes": 0, "spills": spills}, {"spill_bytes": 2112}
    baseline = first_release_baseline(tmp_path, name="k", recorded=recorded, model=model)
    assert (
        grfscope("check", build(tmp_path / "new", k=size), "--baseline", baseline).status == status
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_warning_after_a_long_dump_is_judged(grfscope, tmp_path, encoding):
    clean = sample_file("lagrange", "*.asm").read_text()
    warning = "warning: kernel mix  compiled SIMD16 allocated 128 regs and spilled around 9\n"
    (tmp_path / "a.asm").write_text(clean + warning + "Linking\n" * 4000, encoding=encoding)
    ended = grfscope("check", tmp_path / "a.asm")
    assert (ended.status, "FAIL  mix" in ended.out) == (1, True)


def test_a_lone_asm_has_the_exact_size_of_its_slots(grfscope, tmp_path):
    slot = "//.declare V9 (41)  rf=r size=4 type=d align=2 words (spilled -> Scratch[1x32])"
    folder = write(tmp_path, {f"{stem()}.asm": dump("blur", 64, extra=slot)})
    (kernel,) = json.loads(grfscope("report", folder, "--format", "json").out)["kernels"]
    assert (kernel["stated"]["spill_bytes"], kernel["recorded"]["spill_bytes"]) == (36, 36)
    assert grfscope("check", folder, "--max-spill-bytes", 36).status == 0


@pytest.mark.parametrize(("spilling", "clean"), [(32, 8), (16, 32)])
def test_a_build_at_another_width_is_no_discarded_attempt(grfscope, tmp_path, spilling, clean):
    files = {
        f"{stem(spilling)}.asm": dump("blur", 640),
        f"{stem(spilling, retry=1)}.asm": dump("blur", 512),
        f"{stem(clean)}.asm": dump("blur", 0),
        f"{MODULE}.zeinfo": zeinfo(("blur", clean, {})),
    }
    write(
        tmp_path, {name: text.replace("-linker", "-output -linker") for name, text in files.items()}
    )
    ended = grfscope("check", tmp_path)
    assert (ended.status, "1 of 2 kernels" in ended.out) == (1, True)
    assert "overwritten" in grfscope("report", tmp_path).out


def test_builds_that_differ_in_registers_alone_are_told_apart(grfscope, tmp_path):
    files = {"a.asm": dump("blur", 64), "b.asm": dump("blur", 64).replace("GRF=128", "GRF=256")}
    assert grfscope("check", write(tmp_path, files)).out.count("256 registers") == 1


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (b"loading\0\n" + WARNING.format("wide").encode(), 2),
        (b"started\r\n" + WARNING.format("wide").encode("utf-16-le"), 2),
        (WARNING.format("wide").encode("utf-16")[:-1], 2),
        (dump("wide", 64).encode("utf-16-be"), 2),
        (b"loading\0\ndone\n", 0),
        (b"\1\2\0" + WARNING.format("wide").encode(), 0),
    ],
    ids=["nul", "appended", "cut", "dump", "silent", "binary"],
)
def test_text_on_spills_is_not_taken_for_unrelated_data(grfscope, tmp_path, data, status):
    (build(tmp_path, calm=0) / "nohup.out").write_bytes(data)
    ended = grfscope("check", tmp_path)
    assert (ended.status, "nohup.out" in ended.err) == (status, bool(status))


@pytest.mark.parametrize(
    ("now", "status"),
    [
        ({"acm-g10": 40, "bmg-g21": 30}, 0),
        ({"acm-g10": 40, "bmg-g21": 30, "lnl-m": 30}, 0),
        ({"acm-g10": 40}, 0),
        ({"acm-g10": 40, "bmg-g21": 31}, 1),
        ({"acm-g10": 41, "bmg-g21": 30}, 1),
    ],
)
@pytest.mark.parametrize("platform", [None, "DG2"])
def test_stored_warnings_without_devices_pair_by_size(grfscope, tmp_path, now, status, platform):
    kernels = [
        {
            "name": "k", "platform": platform, "simd": 16, "grf_count": 128, "path": "a.log",
            "stated": {"spill_registers": size, "spill_bytes": platform and size * 32},
        }
        for size in (40, 30)
    ]  # fmt: skip
    lines = (f"[{d}] {WARNING.format('k').replace('20', str(size))}" for d, size in now.items())
    stored = json.dumps({"schema": 1, "kernels": kernels})
    write(tmp_path, {"a.log": "".join(lines), "a.json": stored})
    assert grfscope("check", tmp_path / "a.log", "--baseline", tmp_path / "a.json").status == status


@pytest.mark.parametrize("order", [1, -1])
def test_a_zeinfo_pasted_with_a_dump_is_read_too(grfscope, tmp_path, order):
    listed = zeinfo(("blur", 16, {"spill_size": 64}), ("wide", 16, {"spill_size": 512}))
    write(tmp_path, {"issue.txt": "".join([dump("blur", 64), listed][::order])})
    result = json.loads(grfscope("check", tmp_path / "issue.txt", "--format", "json").out)
    sizes = sorted((each["name"], each["spill_bytes"]) for each in result["kernels"])
    assert (sizes, result["problems"]) == ([("blur", 64), ("wide", 512)], [])


def test_a_folder_of_scalar_ir_is_refused_with_its_cause(grfscope, tmp_path):
    write(tmp_path, {"k.ll": "define spir_kernel void @k() {\n  ret void\n}\n"})
    ended = grfscope("check", tmp_path)
    assert ended.status == 2 and "scalar LLVM IR" in ended.err and "capture" in ended.err


def test_a_stored_symbol_table_is_not_missed(grfscope, tmp_path):
    baseline = first_release_baseline(tmp_path, name="Intel_Symbol_Table_Void_Program")
    ended = grfscope("check", build(tmp_path / "new", k=0), "--baseline", baseline)
    assert ended.status == 0 and "Symbol_Table" not in ended.out
