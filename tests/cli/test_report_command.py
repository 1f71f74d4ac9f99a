import io
import json
import shutil

import pytest

from grfscope import loading
from grfscope.report.as_text import report_text
from loading.made_up import MODULE, SAMPLES, asm, copy_of, stem, write, zeinfo

OUTCOME_KEYS = {
    "pressure", "peak", "spill_bytes", "spilled", "spills", "fills", "remat", "flag_spill",
    "address_spill", "virtual_registers", "peak_bytes", "verified", "unchecked",
}  # fmt: skip
INPUT = next(SAMPLES["lagrange"].glob("*before.regAlloc.g4"))


@pytest.fixture
def report(grfscope):
    def run(*words):
        status, out, err = grfscope("report", *words, "--format", "json")
        assert status == 0, err
        document = json.loads(out)
        assert document["schema"] == 1
        return document["kernels"]

    return run


def test_json_has_the_compilers_figures(report):
    (kernel,) = report(SAMPLES["bvh"], "--no-model")
    facts = [kernel[key] for key in ("name", "level", "platform", "simd", "grf_count", "shipped")]
    assert facts == ["trace", "gen", "DG2", 16, 128, None]
    recorded = kernel["recorded"]
    assert set(recorded) >= OUTCOME_KEYS
    assert (recorded["peak"], recorded["spill_bytes"], len(recorded["pressure"])) == (153, 256, 499)
    assert recorded["remat"] == {"added": 12, "removed": 12}
    assert {"V0104", "V0130", "V0105", "V0060"} <= set(recorded["spilled"])
    assert (kernel["model"], recorded["verified"], recorded["peak_bytes"]) == (None, None, None)


def test_flag_spills_are_the_headers(report):
    flags = report(SAMPLES["flags_dg2"], "--no-model")[0]["recorded"]["flag_spill"]
    assert (flags["stores"], flags["loads"]) == (37, 110)
    assert flags["variables"]


def test_options_reach_the_model_and_flags_win_over_the_file(report, tmp_path):
    write(tmp_path, {"o.toml": "[passes]\nremat = false\n"})
    (without,) = report(INPUT, "--options", tmp_path / "o.toml")
    (again,) = report(INPUT, "--enable", "remat", "--options", tmp_path / "o.toml")
    assert without["recorded"] is None
    assert without["model"]["spill_bytes"] > 0 == again["model"]["spill_bytes"]
    assert again["model"]["verified"] is True


def test_text_sets_recorded_and_model_apart(grfscope):
    status, out, _ = grfscope("report", SAMPLES["bvh"])
    lines = [line.split() for line in out.splitlines()]
    assert status == 0
    assert out.startswith("trace  DG2 SIMD16 · spills 256 B (")
    assert ["Recorded", "Model"] in lines
    assert any(line[:4] == ["Spill", "size", "256", "B"] for line in lines)
    assert "Spills and fills by loop" in out


def test_text_shows_what_was_assumed(grfscope, tmp_path):
    shutil.copy(INPUT, tmp_path / "k")
    out = grfscope("report", tmp_path / "k", "--simd", 16).out
    assert "TGLLP is assumed" in out
    assert "SIMD16 is assumed" not in out
    assert "Recorded" not in out


def test_many_kernels_are_listed_from_their_headers(grfscope, report, tmp_path):
    # These files have no code, so reading any would fail.
    write(tmp_path, {f"{stem(entry=n)}.asm": asm(f"k{n}", 32 * n) for n in range(30)})
    assert [k["recorded"]["spill_bytes"] for k in report(tmp_path)] == [*range(29 * 32, -1, -32)]
    status, out, err = grfscope("report", tmp_path)
    assert (status, out.split("\n")[0][:21]) == (0, "30 kernels; 29 spill.")
    assert out.split("\n")[3].split() == [
        "k29",
        "DG2",
        "16",
        "128",
        "first",
        "928",
        "29",
        "14.5",
        "8",
        ".asm",
    ]
    assert "--kernel" in err
    assert grfscope("report", tmp_path, "--kernel", "k7").status == 2


def test_a_kernel_known_from_the_zeinfo_has_no_record(report, tmp_path):
    (kernel,) = report(write(tmp_path, {f"{MODULE}.zeinfo": zeinfo(("k", 32, {"spill_size": 64}))}))
    assert (kernel["recorded"], kernel["model"], kernel["platform"]) == (None, None, None)
    assert (kernel["shipped"], kernel["stated"]["spill_bytes"]) == (True, 64)


def test_a_broken_kernel_is_reported_and_the_rest_open(grfscope, tmp_path):
    folder = write(copy_of("lagrange", tmp_path), {f"{stem()}.asm": asm("cut")})
    status, out, err = grfscope("report", folder, "--no-model", "--format", "json")
    document = json.loads(out)
    assert (status, [kernel["name"] for kernel in document["kernels"]]) == (0, ["interpolate"])
    assert f"{stem()}.asm:" in document["problems"][0]
    assert err == f"grfscope: left out {document['problems'][0]}\n"


def test_a_log_from_standard_input_cannot_steer_the_terminal(grfscope, monkeypatch):
    log = b"warning: kernel a\x1b]0;x\x07  compiled SIMD8 allocated 128 regs and spilled around 9\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(log)))
    status, out, _ = grfscope("report", "-")
    assert (status, out.splitlines()[-1].split()) == (0, ["a?]0;x?", "8", "128", "9", "log"])


def test_the_output_file_is_replaced_whole_or_not_at_all(grfscope, tmp_path):
    output = write(tmp_path, {"report.txt": "old"}) / "report.txt"
    assert grfscope("report", tmp_path / "absent", "-o", output).status == 2
    assert output.read_text() == "old"
    assert grfscope("report", SAMPLES["bvh"] / "trace.log", "-o", output) == (0, "", "")
    assert output.read_text().startswith("1 kernel; 1 spills.")
    assert list(tmp_path.iterdir()) == [output]
    assert "would overwrite" in grfscope("report", output, "-o", output).err


def test_a_kernel_that_had_to_be_compiled_again_comes_before_those_that_never_spilled(
    tmp_path,
):
    files = {
        f"{MODULE}.zeinfo": zeinfo(("aaa", 16, {}), ("blur", 32, {})),
        f"{stem()}.asm": asm(spill=64),
        f"{stem(32, retry=1)}.asm": asm(),
    }
    kernels = loading.ranked(loading.load([write(tmp_path, files)]).kernels)
    text = report_text(kernels, {})
    assert [kernel.facts.name for kernel in kernels] == ["blur", "blur", "aaa"]
    assert "none spills as shipped, and 1 discarded attempt spilled" in text
    assert f"open its file: {tmp_path / stem()}.asm" in text


def test_spilled_values_are_listed_with_their_traffic(grfscope):
    rows = [
        line.split() for line in grfscope("report", SAMPLES["bvh"], "--no-model").out.split("\n")
    ]
    assert ["V0130", "64", "1", "4", "1", "depth", "bvh_trace.cl:26"] in [row[:7] for row in rows]
    # V0104, V0105 and the temporary that was split from V0104 share their five fills.
    assert ["V0104", "+2", "192", "4", "5", "1", "3", "addresses"] in [row[:8] for row in rows]
