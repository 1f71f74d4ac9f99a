"""A source's pass dumps come from GenX_IR, but only where it repeats the driver's allocation."""

import gc
import os
import re
import shutil
import sys
from functools import partial

import pytest

from grfscope import loading
from grfscope.loading import CompileSettings
from grfscope.loading.pass_dumps import NOT_REPEATED
from grfscope.loading.toolchain import finalizer
from grfscope.loading.toolchain.declaration_order import as_the_driver_built_it
from grfscope.loading.toolchain.faithful_replay import FinalMessages, Replay, is_same_allocation
from grfscope.loading.toolchain.programs import RunningTool, is_trace
from grfscope.options.settings import Options
from grfscope.views.runs import no_progress
from loading.made_up import SAMPLES
from tiled_kernel import TILE

needs_tools = pytest.mark.skipif(
    not (shutil.which("ocloc") and shutil.which("GenX_IR")) or sys.platform == "win32",
    reason="needs ocloc, GenX_IR and scripts",
)
OTHER = "kernel void fill(global int *p) { p[get_global_id(0)] = 7; }\n"


def code(dump):
    """Without the quoted source lines, which depend on the folder."""
    return re.findall(r"^(?://\.declare|[^/\n]).*", dump.read_text(), re.MULTILINE)


def wrap(tmp_path, monkeypatch, program, body):
    """Put a script before the program on the PATH. Return the file that lists its pass dumps."""
    folder, log = tmp_path / "bin", tmp_path / f"{program}.log"
    folder.mkdir(exist_ok=True)
    log.touch()
    note = f'case "$* $IGC_VISAOptions" in *-dumpPasses*) echo "$*" >> "{log}";; esac'
    (folder / program).write_text(f'#!/bin/sh\n{note}\nreal="{shutil.which(program)}"\n{body}\n')
    (folder / program).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=":")
    return log


def load(tmp_path, **wanted):
    source = tmp_path / "tile.cl"
    source.write_text(TILE + OTHER)
    build = CompileSettings(device="tgllp", build_options="-DN=120")
    return loading.load([source], build=build, wanted=loading.Wanted(**wanted)).kernels


@needs_tools
@pytest.mark.parametrize("sample", ["bvh", "flags_dg2", "lagrange"])
def test_a_replay_writes_the_drivers_own_dumps(sample, tmp_path):
    kernel = loading.load([SAMPLES[sample]]).kernels[0]
    replay = Replay(kernel.visaasm, kernel.asm, kernel.machine, tmp_path)
    dumps = replay.passes(no_progress, lambda *_: None)
    assert list(map(code, dumps.g4)) == list(map(code, kernel.g4))


def test_a_sampler_message_is_serialized_only_where_the_driver_says_so(tmp_path):
    line = "    sends (16) r59:w r14 r6 0x82:ud 0x4858000:ud{} // #20:${}:; sampler\n"
    final = "   send.smpl (16|M0) r59 r14 r6 0x80 0x04858000 {{{}@2,$2}} // wr:2+2, rd:8 // ${}\n"
    dump = tmp_path / "k.g4"
    dump.write_text(line.format(" {Serialize}", 25) + line.format(" {Serialize}", 29))
    assert FinalMessages(final.format("", 25) + final.format("Serialize,", 29)).restore(dump)
    assert dump.read_text() == line.format("", 25) + line.format(" {Serialize}", 29)


@needs_tools
def test_only_the_kernel_that_is_read_has_its_passes_dumped(tmp_path, monkeypatch):
    traces = wrap(tmp_path, monkeypatch, "ocloc", 'exec "$real" "$@"')
    replays = wrap(tmp_path, monkeypatch, "GenX_IR", 'exec "$real" "$@"')
    tile, *_ = load(tmp_path)
    assert "g4" in " ".join(tile.summary.contents) and not replays.read_text()
    run = tile.recorded()
    assert run.outcome.spill_bytes == tile.summary.spill_bytes > 0
    assert "grf-spill" in {each.pass_name for each in run.stages}
    assert "acc" in {part.variable.name for each in run.values.values() for part in each.parts}
    tile.forget()
    assert [each.name for each in tile.recorded().stages] == [each.name for each in run.stages]
    assert len(replays.read_text().splitlines()) == 1 and not traces.read_text()


@needs_tools
def test_the_kernel_that_is_read_first_is_replayed_before_the_compile_ends(tmp_path, monkeypatch):
    replays = wrap(tmp_path, monkeypatch, "GenX_IR", 'exec "$real" "$@"')
    wait = f'for _ in $(seq 600); do [ -s "{replays}" ] && exit 0; sleep 0.1; done; exit 1'
    wrap(tmp_path, monkeypatch, "ocloc", f'"$real" "$@"; case "$*" in *"-g "*) {wait};; esac')
    tile, *_ = load(tmp_path, first_read=partial(loading.choose_kernel, name=None))
    run = tile.recorded()
    assert "acc" in {part.variable.name for each in run.values.values() for part in each.parts}
    assert len(replays.read_text().splitlines()) == 1


@needs_tools
def test_a_replay_that_nobody_reads_ends_with_its_kernel(tmp_path, monkeypatch):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    endless = f'[ "$1" = replay.visaasm ] && exec sleep 600 > "{pipe}"; exec "$real" "$@"'
    wrap(tmp_path, monkeypatch, "GenX_IR", endless)
    kernels = load(tmp_path, first_read=partial(loading.choose_kernel, name=None))
    folder = kernels[0].scratch.folder
    with pipe.open() as output:
        del kernels
        gc.collect()
        assert not output.read() and not folder.exists()


@needs_tools
def test_a_program_that_nobody_holds_is_stopped(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    tool = RunningTool(["sh", "-c", "exec sleep 600 > pipe"], tmp_path, {})
    with pipe.open() as output:
        del tool
        assert not output.read()


@needs_tools
def test_a_replay_that_allocates_otherwise_gives_way_to_the_driver(tmp_path, monkeypatch):
    faithful = load(tmp_path)[0]
    faithful.recorded()
    traces = wrap(tmp_path, monkeypatch, "ocloc", 'exec "$real" "$@"')
    wrap(tmp_path, monkeypatch, "GenX_IR", 'exec "$real" "$@" -reservedGRFNum 4 -nocopyprop')
    tile = load(tmp_path)[0]
    (tmp_path / "tile.cl").write_text(OTHER)  # The trace must be of what was compiled.
    assert tile.model(Options()).text("input") == faithful.model(Options()).text("input")
    assert list(map(code, tile.g4)) == list(map(code, faithful.g4))
    assert len(traces.read_text().splitlines()) == 1


@needs_tools
def test_without_the_finalizer_the_driver_dumps_the_passes(tmp_path, monkeypatch):
    monkeypatch.setattr(finalizer, "PROGRAM", "no-such-program")
    assert load(tmp_path)[0].g4


@needs_tools
def test_where_nothing_repeats_the_build_the_final_code_is_left(tmp_path, monkeypatch):
    wrap(tmp_path, monkeypatch, "ocloc", '[ "$3" = module.spv ] || exec "$real" "$@"')
    wrap(tmp_path, monkeypatch, "GenX_IR", '[ "$1" = replay.visaasm ] || exec "$real" "$@"')
    tile = load(tmp_path)[0]
    assert tile.recorded().outcome.spill_bytes == tile.summary.spill_bytes
    assert NOT_REPEATED in tile.facts.assumed
    assert tile.is_estimate and "g4" not in " ".join(tile.summary.contents)


def test_a_replay_may_name_the_temporaries_but_not_move_them():
    listed = (
        "//.declare {0} (40)  rf=r size=32 type=d align=16 words (r{1}.0)\n"
        "//.declare V1 (41)  rf=r size=4 type=d alias={0}+0 align=2 words (r6.0)\n"
        "//.declare P1 (42)  rf=f32  size=4 type=uw align=2 words (spilled -> {0})\n"
    )
    assert is_same_allocation(listed.format("TV0", 6), listed.format("", 6))
    assert not is_same_allocation(listed.format("TV0", 7), listed.format("", 6))


def test_a_traced_instruction_without_a_comment_is_no_message_of_the_compiler():
    assert is_trace("\t    join (32)             _0_023")
    assert not is_trace("\t    join (a, b);")


def test_a_closing_comment_does_not_swallow_an_input():
    text = '.version 4.1\n.kernel "k"\n.decl V1 v_type=G\n.input V1 offset=32\n//Build option: ""'
    assert ".input V1 offset=32" in as_the_driver_built_it(text, "").splitlines()
