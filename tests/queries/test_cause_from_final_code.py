"""The demand and the advice for kernels whose right answers follow from their source."""

import json
import shutil
import subprocess

import pytest

import grfscope
from grfscope.cli import main
from grfscope.loading import default_sample
from grfscope.queries.cause import find_cause
from grfscope.report.authors_view import HELP, PRIVATE, authors_view
from grfscope.report.variables import variables_json

pytestmark = pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")

# A float4 of 16 lanes takes 8 registers, also while only three of its elements are in use.
BODIES = """\
typedef struct { float3 pos; float3 vel; float m[2][2]; } Body;
__attribute__((intel_reqd_sub_group_size(16)))
kernel void bodies(global const float4 *in, global float4 *out, int n) {
    int g = get_global_id(0);
    Body b[COUNT];
    #pragma unroll
    for (int i = 0; i < COUNT; i++) {
        b[i].pos = in[g * 21 + i].xyz;
        b[i].vel = in[g * 21 + 7 + i].xyz;
        float4 t = in[g * 21 + 14 + i];
        b[i].m[0][0] = t.x; b[i].m[0][1] = t.y; b[i].m[1][0] = t.z; b[i].m[1][1] = t.w;
    }
    for (int k = 0; k < n; k++) {
        #pragma unroll
        for (int i = 0; i < COUNT; i++) {
            b[i].pos += b[i].vel * b[i].m[0][0] + b[i].m[0][1];
            b[i].vel += b[i].pos * b[i].m[1][0] + b[i].m[1][1];
        }
    }
    float3 s = 0;
    #pragma unroll
    for (int i = 0; i < COUNT; i++) s += b[i].pos * b[i].vel;
    out[g] = s.xyzz;
}
"""
WEIGHTS = """\
static inline float weight(global const float *p, int i) { return sqrt(p[i] * 3); }
__attribute__((intel_reqd_sub_group_size(16)))
kernel void tile(global const float *in, global float *out, int n) {
    int g = get_global_id(0);
    float c[6][6], w[32], s = 1;
    #pragma unroll
    for (int i = 0; i < 32; i++) w[i] = weight(in, g + i * n);
    #pragma unroll
    for (int i = 0; i < 36; i++) c[i / 6][i % 6] = 0;
    for (int k = 0; k < n; k++) {
        float x = in[k * n + g];
        #pragma unroll
        for (int i = 0; i < 36; i++) c[i / 6][i % 6] += x * w[i % 32] + 0.5f;
    }
    #pragma unroll
    for (int i = 0; i < 36; i++) s = s * c[i / 6][i % 6] + 1;
    out[g] = s;
}
"""
# Only 3 of the 100 predicates get a flag register, and the others crowd the general ones.
MASKS = """\
__attribute__((intel_reqd_sub_group_size(16)))
kernel void masks(global const float *in, global float *out, int n) {
    int g = get_global_id(0);
    bool on[100];
    float w[59], s = 0;
    #pragma unroll
    for (int i = 0; i < 59; i++) w[i] = in[g * n + i];
    #pragma unroll
    for (int i = 0; i < 100; i++) on[i] = w[i % 59] > i;
    for (int k = 0; k < n; k++) {
        #pragma unroll
        for (int i = 0; i < 100; i++)
            w[i % 59] = on[i] ? w[i % 59] * w[(i + 1) % 59] : w[(i + 2) % 59];
    }
    #pragma unroll
    for (int i = 0; i < 59; i++) s = s * w[i] + 1;
    out[g] = s;
}
"""
_SAMPLE = default_sample().parent / "attention"
ATTENTION = (_SAMPLE / "attend.cl").read_text().replace('"rows.h"', f'"{_SAMPLE}/rows.h"')


@pytest.fixture
def dumped(tmp_path, monkeypatch):
    """Compile as a release driver does, which leaves no `.g4`, and open what shipped."""

    def dumped(source, retry=None):
        folder = tmp_path / str(len([*tmp_path.iterdir()]))
        folder.mkdir()
        (folder / "k.cl").write_text(source)
        monkeypatch.setenv("IGC_ShaderDumpEnable", "1")
        monkeypatch.setenv("IGC_DumpToCustomDir", str(folder / "dumps"))
        command = ["ocloc", "compile", "-q", "-file", "k.cl", "-device", "dg2", "-options", "-g"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        kernels = grfscope.load(folder / "dumps").kernels
        if retry is not None:
            return next(each for each in kernels if each.summary.retry == retry)
        return next(each for each in kernels if each.facts.shipped)

    return dumped


def part(kernel, title):
    return next(each for each in authors_view(kernel, kernel.recorded()) if each.title == title)


def test_an_array_is_shrunk_to_the_largest_size_that_fits_and_nothing_else_is_asked(dumped):
    kernel = dumped(BODIES.replace("COUNT", "7"))
    demand = find_cause(kernel, kernel.recorded()).registers
    assert demand.wanted == pytest.approx(7 * 24 + 9, abs=12)
    assert demand.wanted == pytest.approx(sum(each.registers for each in demand.variables), abs=3)
    edits = ["".join(span.text for span in row.name) for row in part(kernel, HELP).rows]
    assert edits[:-1] == ["Shrink b[7] to at most 4 elements"]
    assert dumped(BODIES.replace("COUNT", "4")).summary.spill_bytes == 0


def test_an_array_that_only_the_retry_keeps_in_memory_is_blamed_on_the_first_attempt(dumped):
    private = part(dumped(WEIGHTS), PRIVATE)
    assert [row.name[0].text for row in private.rows] == ["w"]
    assert private.note.startswith("This is the compiler's retry")


@pytest.mark.parametrize("source", [WEIGHTS, ATTENTION], ids=["read", "carried"])
def test_a_spilled_array_counts_once_and_whole(dumped, source):
    kernel = dumped(source, retry=0)
    run = kernel.recorded()
    wanted = {each.name: each.registers for each in find_cause(kernel, run).registers.variables}
    listed = {each["name"]: each for each in variables_json(run)}
    name = "w" if source is WEIGHTS else "acc"
    assert wanted[name] == listed[name]["registers"] == 64
    assert 0 < listed[name]["registers_in_memory"] < 64


def test_flags_are_the_cause_from_the_source_and_from_its_final_code(dumped, tmp_path, capsys):
    final = dumped(MASKS)
    assert find_cause(final, final.recorded()).kind == "flags"
    assert main(["why", str(tmp_path / "0" / "k.cl"), "--device", "dg2", "--format", "json"]) == 0
    cause = json.loads(capsys.readouterr().out)["cause"]
    assert (cause["kind"], cause["usable"]) == ("flags", 4) and cause["wanted"] >= 100
