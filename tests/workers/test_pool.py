import os
import subprocess
import sys

import pytest

from grfscope.support.errors import CancelledError, GrfscopeError
from grfscope.views.runs import no_progress
from grfscope.workers.pool import Pool
from workers.tasks import Counter, count, die, refuse, spin


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_process_keeps_what_its_tasks_share(jobs):
    counter, results = Counter(), []
    with Pool(no_progress, jobs) as pool:
        for _ in range(6):
            pool.submit(counter, count, results.append)
        pool.finish()
    last_counts = dict(sorted(results))
    assert sum(last_counts.values()) == 6 and len(last_counts) <= jobs
    assert (os.getpid() in last_counts) == (jobs == 1)


def test_cancelling_lets_the_work_clean_up_and_ends_every_process(tmp_path):
    def progress(step):
        assert step == "Compiling: 0 of 3 done"
        if len(list(tmp_path.iterdir())) == 2:
            raise CancelledError

    with pytest.raises(CancelledError), Pool(progress, 2, "Compiling") as pool:
        for name in "abc":
            pool.submit(tmp_path / name, spin, print)
        pool.finish()
    assert not list(tmp_path.iterdir())
    assert [each.is_alive for each in pool._processes.values()] == [False, False]


@pytest.mark.parametrize(("work", "message"), [(refuse, "k.cl:3: wrong"), (die, "Fewer --jobs")])
def test_a_failure_reaches_the_caller(work, message):
    with pytest.raises(GrfscopeError, match=message), Pool(no_progress, 2) as pool:
        pool.submit("k.cl", work, print)
        pool.finish()


def test_nothing_is_imported_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    results = []
    with Pool(no_progress, 2) as pool:
        pool.submit(Counter(), count, results.append)
        pool.finish()
    assert results[0][1] == 1


def test_a_killed_parent_leaves_no_work_running(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(filter(None, sys.path)))
    script = (
        "import os, pathlib, sys; from workers.tasks import spin\n"
        "from grfscope.workers.pool import Pool\n"
        "marker = pathlib.Path(sys.argv[1])\n"
        "pool = Pool(lambda _: marker.exists() and os._exit(7), 2)\n"
        "pool.submit(marker, spin, print); pool.finish()"
    )
    # The output ends only when the worker, which shares it, has ended too.
    ended = subprocess.run(
        [sys.executable, "-c", script, tmp_path / "a"], capture_output=True, timeout=60
    )
    assert (ended.returncode, ended.stderr, list(tmp_path.iterdir())) == (7, b"", [])
