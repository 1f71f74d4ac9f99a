"""The menu commands that edit options, run experiments, and save or restore work."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from grfscope_qt.state.undo import Edits
from grfscope_qt.state.workspace import Workspace
from grfscope_qt.windows.actions import Commands
from grfscope_qt.windows.saved_work import SavedWork


def add_saving(commands: Commands, menu: QMenu, saved_work: SavedWork) -> None:
    add = partial(commands.add, menu)
    recent = menu.addMenu("Recen&t")
    recent.aboutToShow.connect(partial(saved_work.list_recent, recent))
    add("open_workspace", "Open a &workspace…", saved_work.ask_open_workspace)
    add("save_workspace", "S&ave the workspace…", saved_work.ask_save_workspace, "Ctrl+S")


def add_editing(
    commands: Commands, menu: QMenu, workspace: Workspace, saved_work: SavedWork
) -> None:
    add, edits = partial(commands.add, menu), Edits(workspace)
    add("undo", "&Undo the edit", partial(edits.step, -1), "Ctrl+Z")
    add("redo", "&Redo the edit", partial(edits.step, 1), "Ctrl+Shift+Z")
    commands["redo"].setShortcuts([commands["redo"].shortcut(), QKeySequence("Ctrl+Y")])
    menu.addSeparator()
    add("load_options", "&Load options…", saved_work.ask_load_options)
    add("save_options", "&Save the options…", saved_work.ask_save_options)

    def enable() -> None:
        commands["undo"].setEnabled(edits.can_step(-1))
        commands["redo"].setEnabled(edits.can_step(1))

    edits.changed.connect(enable)
    enable()


def add_experiments(commands: Commands, menu: QMenu, reveal: Callable[[str], None]) -> None:
    add = partial(commands.add, menu)
    add("tune", "&Tune: search for fewer spills", partial(reveal, "tune"), "Ctrl+T")
    add("distance", "&Distance to zero spills", partial(reveal, "distance"))
    add("sweep", "S&weep an option", partial(reveal, "sweep"))
