import errno
import gc
import os
import shutil
import sys
import threading
import weakref
from pathlib import Path

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from grfscope import loading
from grfscope.loading import kernels
from grfscope.options.settings import Options
from grfscope.target.types import File
from grfscope.views.stage import Origin
from grfscope.workers.process import WAITING
from grfscope.workers.proxy import RemoteKernel
from grfscope_qt.viewdata.stage_data import prepare
from grfscope_qt.windows import launcher


@pytest.fixture
def apart(monkeypatch):
    """Every kernel counts as large."""
    monkeypatch.setattr(kernels, "_LARGE_BYTES", 0)


def process_of(user):
    return user.stage_data.kernel._remote.process


def edited(distance):
    return Options().with_value("remat.min_distance", distance)


def test_a_large_kernel_shows_its_input_first_and_then_the_same_run(newcomer, samples, apart):
    seen = []
    newcomer.workspace.stage_changed.connect(lambda: seen.append(newcomer.stage_data.is_preview))
    newcomer.open(samples / "bvh")
    assert seen == [True, False]
    assert newcomer.window.opener.request is not None
    run, local = newcomer.stage_data.run, loading.load([samples / "bvh"]).kernels[0].recorded()
    assert process_of(newcomer).is_alive
    assert (run.outcome, run.decisions) == (local.outcome, local.decisions)
    assert run.view(run.final_stage) == local.view(local.final_stage)
    assert newcomer.value.id == local.costliest_spill
    assert run.explain(newcomer.value.id) == local.explain(newcomer.value.id)


def test_the_second_curve_comes_from_the_process_without_its_stage(samples, apart):
    remote, local = (loading.load([samples / "bvh"]).kernels[0] for _ in range(2))
    remote.set_apart(RemoteKernel)
    data = prepare(remote, remote.recorded(), "colour")
    pressure = local.recorded().view(data.other.name).pressure[File.GRF]
    assert data.other.peak == max(pressure) == data.other.figures.max()
    assert len(data.other.figures) == len(data.view.lines) != len(pressure)
    assert list(data.run._views) == [data.view.name]


def test_only_the_last_edit_is_shown_and_the_process_outlives_cancels(newcomer, samples, apart):
    newcomer.open(samples / "lagrange")
    workspace, process, shown = newcomer.workspace, process_of(newcomer), []
    workspace.stage_changed.connect(lambda: shown.append(workspace.shown_options))
    workspace.set_options(edited(3))
    workspace.cancel()
    assert workspace.worker.idle and workspace.options == Options()
    for distance in (5, 7, 500):
        workspace.set_options(edited(distance))
    newcomer.wait()
    local = loading.load([samples / "lagrange"]).kernels[0].model(edited(500))
    assert shown == [edited(500)]
    assert newcomer.stage_data.run.outcome == local.outcome
    assert process_of(newcomer) is process


def test_a_killed_worker_gives_a_message_and_is_replaced(newcomer, samples, apart, monkeypatch):
    newcomer.open(samples / "lagrange")
    process, before = process_of(newcomer), newcomer.stage_data
    monkeypatch.setattr(process, "_send", lambda _: process._child.kill())
    newcomer.workspace.set_options(edited(5))
    newcomer.wait()
    assert "worker process has ended" in newcomer.error
    assert newcomer.stage_data is before
    newcomer.workspace.set_options(edited(5))
    newcomer.wait()
    assert (
        newcomer.stage_data.run.origin is Origin.MODEL and newcomer.stage_data.run.outcome.verified
    )
    newcomer.workspace.show_origin(Origin.RECORDED)
    newcomer.wait()
    assert newcomer.stage_data.run.explain(newcomer.value.id).origin is Origin.RECORDED


def test_a_kernel_that_is_left_frees_its_process(newcomer, samples, apart, qtbot):
    newcomer.open(samples / "lagrange")
    child, run = process_of(newcomer)._child, weakref.ref(newcomer.stage_data.run)
    newcomer.open(samples / "sgemm")
    gc.collect()
    assert run() is None
    qtbot.waitUntil(lambda: child.poll() is not None)


@pytest.mark.parametrize("large", [False, True])
def test_vanished_files_give_a_message(user, samples, tmp_path, request, large):
    if large:
        request.getfixturevalue("apart")
    folder, before = shutil.copytree(samples / "lagrange", tmp_path / "gone"), user.stage_data
    opened = loading.load([folder])
    shutil.rmtree(folder)
    user.workspace.open(lambda _: opened)
    user.wait()
    assert "gone" in user.error and "Internal" not in user.error
    assert user.stage_data is before


def test_a_full_disk_gives_a_message(user, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "replace", refuse)
    monkeypatch.setattr(user.window.exporter, "_ask", lambda *_: tmp_path / "report.html")
    user.window.commands["export"].trigger()
    user.wait()
    assert os.strerror(errno.ENOSPC) in user.error
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")
def test_a_killed_compiler_gives_a_message(user, samples, tmp_path):
    compiler, before = tmp_path / "ocloc", user.stage_data
    compiler.write_text("#!/bin/sh\nkill -KILL $$\n")
    compiler.chmod(0o755)
    source, build = samples / "bvh" / "bvh_trace.cl", loading.CompileSettings(compiler)
    user.workspace.open(lambda progress: loading.load([source], progress=progress, build=build))
    user.wait()
    assert "ocloc" in user.error and "Internal" not in user.error
    assert user.stage_data is before


@pytest.mark.skipif(sys.platform != "linux", reason="needs a freedesktop.org desktop")
def test_the_desktop_entry_starts_this_installation(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", "/my $tools/100%/python")
    launcher.install()
    entry = (tmp_path / "applications" / "grfscope.desktop").read_text()
    assert r'Exec="/my \\$tools/100%%/python" -P -m grfscope %F' in entry
    assert list(tmp_path.rglob("grfscope.svg"))
    launcher.remove()
    assert not list(tmp_path.rglob("grfscope.*"))


def test_the_collector_skips_a_large_kernel_whose_runs_are_freed_without_it(
    newcomer, samples, apart, monkeypatch
):
    newcomer.open(samples / "lagrange")
    newcomer.workspace.set_options(edited(5))
    newcomer.wait()
    assert gc.get_freeze_count()
    run = weakref.ref(newcomer.stage_data.run)
    newcomer.workspace.set_options(edited(7))
    newcomer.wait()
    assert run() is None
    monkeypatch.undo()
    newcomer.open(samples / "sgemm")
    assert not gc.get_freeze_count()


def test_a_job_that_waits_for_the_process_lets_others_pass(newcomer):
    worker, passed, order = newcomer.workspace.worker, threading.Event(), []

    def wait(_):
        for _ in range(1000):
            WAITING.get()("")
            if passed.wait(0.01):
                break
        return "waiting"

    worker.submit("one", wait, order.append, order.append)
    worker.submit("last", lambda _: "patient", order.append, order.append, patient=True)
    worker.submit("two", lambda _: passed.set() or "passing", order.append, order.append)
    newcomer.wait()
    assert order == ["passing", "waiting", "patient"]


@pytest.mark.parametrize("keys", ["Tab", "Shift+Tab"])
def test_tab_reaches_no_pane_behind_another(user, keys):
    docks, reached = user.window.area.docks, set()
    for _ in range(120):
        QTest.keySequence(QApplication.focusWidget(), QKeySequence(keys))
        focused = QApplication.focusWidget()
        reached |= {name for name, dock in docks.items() if dock.isAncestorOf(focused)}
    assert {"code", "why", "options"} <= reached
    assert not [name for name in reached if docks[name].visibleRegion().isEmpty()]


def test_a_pane_loses_the_focus_when_a_tab_covers_it(user):
    field = user.pane("region").numbers["width"]
    field.setFocus()
    user.window.area.docks["annotations"].raise_()
    user.wait()
    assert not field.hasFocus()


def test_saving_spares_the_open_dumps(newcomer, samples, tmp_path):
    dumps = shutil.copytree(samples / "lagrange", tmp_path / "dumps")
    newcomer.open(dumps)
    newcomer.window.saved_work.save_options(dumps / "lagrange.cl")
    assert "would overwrite" in newcomer.error
    assert "kernel" in (dumps / "lagrange.cl").read_text()
