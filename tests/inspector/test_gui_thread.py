"""The GUI thread works in short turns, and builds nothing lazy, since that has no locks."""

import threading

from PySide6.QtCore import QEvent, QObject, QTimer

from grfscope.gen.present import values
from grfscope.views.stage import Origin


def test_the_values_of_both_runs_are_described_by_the_worker(newcomer, samples, monkeypatch):
    threads, describe = set(), values._Describer.value

    def noting(*arguments):
        threads.add(threading.current_thread().name)
        return describe(*arguments)

    monkeypatch.setattr(values._Describer, "value", noting)
    newcomer.open(samples / "lagrange")
    newcomer.pane("agreement")
    assert newcomer.workspace.run(Origin.MODEL)
    assert "Model: input" in map(newcomer.pane("diff").before.itemText, range(20))
    assert threads == {"worker"}


def test_the_event_loop_turns_between_filling_showing_and_painting(newcomer, samples):
    window, seen = newcomer.window, []

    class Watcher(QObject):
        def eventFilter(self, _, event):
            if event.type() in (QEvent.Type.Show, QEvent.Type.Paint):
                note(event.type().name)
            return False

    def note(what):
        seen.append(what)
        QTimer.singleShot(0, window, lambda: seen.append("turn"))

    watcher = Watcher()
    window.area.panes["code"].installEventFilter(watcher)
    newcomer.workspace.stage_changed.connect(lambda: note("filled"))
    newcomer.open(samples / "lagrange")
    assert seen[:5] == ["filled", "turn", "Show", "turn", "Paint"]
