"""What a run builds lazily has no locks, so only the worker's thread may build it."""

import threading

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
