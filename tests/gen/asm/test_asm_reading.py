import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from grfscope.gen.asm import reader
from grfscope.gen.asm.header import header_of, read_header
from grfscope.gen.asm.run import asm_run
from grfscope.gen.present.source import SourceInputs
from grfscope.loading import samples
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.target.compilers import IGC_2_40, IGC_2022
from grfscope.target.machine import Machine
from grfscope.target.platforms import find_platform
from grfscope.target.types import File

SAMPLES = {folder.name: asm for folder in samples().values() for asm in folder.glob("*.asm")}
CODE = "mov (16|M0) r2.0<1>:d 1:w\nadd (16|M16) r3.0<1>:d r2.0<1;1,0>:d 1:w"


def open_sample(name, path=None, with_sibling=True):
    header = header_of(SAMPLES[name])
    machine = Machine(find_platform(header.platform), header.simd, header.grf_count)
    sibling = SAMPLES[name].with_suffix(".visaasm") if with_sibling else None
    return asm_run(path or SAMPLES[name], machine, SourceInputs(sibling, None))


def test_the_header_of_an_old_dump():
    header = header_of(SAMPLES["flags_dg2"])
    assert (header.name, header.platform, header.simd) == ("apply_rules", "DG2", 16)
    assert (header.spill_bytes, header.flag_stores, header.flag_loads) == (2464, 37, 110)
    assert header.rules is IGC_2022
    assert "-enablePreemption" in header.full_options.split()
    assert header == read_header(SAMPLES["flags_dg2"].read_text(), Path("renamed.txt"))


def test_the_header_of_a_new_dump(listing):
    header = read_header(listing(CODE), Path("k.asm"))
    assert (header.rules, header.simd, header.spill_bytes) == (IGC_2_40, 32, 0)


def test_a_reserved_stack_is_found_beyond_the_start_of_the_file(listing, tmp_path):
    declares = "//.declare %retval (23)  rf=r size=0 type=ud align=16 words (r26.0) Output\n" * 400
    declares += "//.declare be_fp (245)  rf=r size=4 type=ud align=2 words (r125.3)"
    path = tmp_path / "k_simd16_entry.asm"
    path.write_text(listing(CODE, "TGLLP", "//.spill size 131072", declares))
    header = header_of(path)
    assert (header.spill_bytes, header.stack_bytes) == (0, 131072)


def test_reading_headers_imports_no_heavy_library():
    script = "import sys, grfscope.gen.asm.header; print({'numpy', 'networkx'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize("name", SAMPLES)
def test_the_samples_agree_with_the_allocators_last_dump(name):
    run, header = open_sample(name), header_of(SAMPLES[name])
    last = next(SAMPLES[name].parent.glob("*after.regAlloc.g4")).read_text()
    outcome = run.outcome
    assert len(outcome.pressure) == header.instructions
    assert outcome.spills == last.count("scratch write")
    assert outcome.fills == last.count("scratch read")
    assert len(outcome.spilled) == last.count("spilled -> Scratch")
    assert all(each.value for each in run.decisions if each.pass_name == "grf-spill")
    view = run.view(run.main_stage)
    assert len({value.name for value in run.values.values()}) == len(run.values)
    for position, registers in enumerate(view.pressure[File.GRF]):
        places = [r.place for r in view.ranges if r.value.file is File.GRF and r.covers(position)]
        covered = {
            n for place in places if place for n in range(int(place[0]), -int(-place[1] // 1))
        }
        assert registers <= len(covered) <= header.grf_count
    assert all(run.explain(value).sections for value in run.values)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.expandtabs(4),
        lambda text: f"Build started\n$ ocloc -file k.cl\n{text}\nBuild succeeded.\nmov on\n",
    ],
)
def test_line_ends_tabs_and_log_noise_change_nothing(spoil, tmp_path):
    clean = open_sample("bvh")
    path = tmp_path / "copy.txt"
    path.write_bytes(spoil(SAMPLES["bvh"].read_text()).encode())
    run = open_sample("bvh", path)
    assert run.outcome == clean.outcome
    assert run.view("asm").lines == clean.view("asm").lines
    assert run.text("asm").split() == SAMPLES["bvh"].read_text().split()


@pytest.mark.parametrize("share", [0, 0.001, 0.1, 0.5, 0.7, 0.99])
def test_a_cut_off_file_is_refused_with_its_line(share, tmp_path):
    text = SAMPLES["lagrange"].read_text()
    path = tmp_path / "cut.asm"
    path.write_text(text[: int(len(text) * share)])
    with pytest.raises(InputError, match=r"cut\.asm:\d+: .*(empty|cut off|not an instr|lacks)"):
        open_sample("lagrange", path)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("add (16|M0) r3.0<1>:d r2.0<1;1", "malformed"),
        ("add (16|M0) r300.0<1>:d r2.0<1;1,0>:d 1:w", "r300.0 lies outside"),
        ("hello world", "not an instruction"),
        ("send.ugm (16|M0) r3", "lacks operands"),
        ("// B000: Preds:{},  Succs:{}", "B000 appears twice"),
        ("// B001: Preds:{B0", "malformed"),
    ],
)
def test_a_malformed_line_is_named(listing, run_text, line, cause):
    text = listing(f"// B000: Preds:{{}},  Succs:{{}}\n{CODE}\n{line}")
    with pytest.raises(InputError, match=cause) as caught:
        run_text(text)
    assert caught.value.line == text.count("\n", 0, text.rindex(line)) + 1


def test_the_instruction_limit(run, monkeypatch):
    monkeypatch.setattr(reader, "MAX_INSTRUCTIONS", 5)
    assert len(run("nop\n" * 4).outcome.pressure) == 5
    with pytest.raises(InputError, match="over the limit"):
        run("nop\n" * 5)


def test_a_second_kernel_in_the_file_is_reported(listing, run_text):
    outcome = run_text(listing(CODE) + listing(CODE + "\nnop")).outcome
    assert len(outcome.pressure) == 3
    assert "more than one kernel" in outcome.notes[0]


def test_an_earlier_stage_is_refused_with_advice(run):
    with pytest.raises(GrfscopeError, match="grfscope capture"):
        run(CODE).text("remat")


def mutate(text, rng):
    lines = text.split("\n")
    for _ in range(rng.randint(1, 4)):
        at = rng.choice([n for n, line in enumerate(lines) if rng.random() < 0.2 or "B0" in line])
        line, cut = lines[at], rng.randint(0, len(lines[at]))
        numbers = rng.choice(["0", "1", "33", "255", "9999", "9" * 30])
        lines[at] = rng.choice(
            [
                "",
                line[:cut],
                line[:cut] + rng.choice("[](){}<>:;,.$/ ²") + line[cut + 1 :],
                line[:cut] + re.sub(r"\d+", numbers, line[cut:], count=1),
                rng.choice(lines),
            ]
        )
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(4))
def test_mutations_give_a_result_or_an_input_error(seed, tmp_path):
    rng, path, results = random.Random(seed), tmp_path / "mutant.asm", 0
    text = SAMPLES["bvh"].read_text()
    for _ in range(10):
        path.write_text(mutate(text, rng), encoding="utf-8")
        try:
            run = open_sample("bvh", path, with_sibling=seed % 2)
        except InputError as error:
            assert error.line
            continue
        results += 1
        assert run.outcome.peak <= 128
        assert all(run.explain(live.value.id) for live in run.view("asm").ranges)
    assert results
