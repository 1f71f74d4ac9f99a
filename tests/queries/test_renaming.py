from collections import Counter

import pytest

from grfscope import loading
from grfscope.queries.diff import Change, diff_stages
from grfscope.views.stage import Role


@pytest.fixture(scope="module")
def run():
    return loading.load([loading.default_sample()]).kernels[0].recorded()


def test_allocation_changes_only_the_spill_code_that_it_lowers(run):
    before, after = run.view("spill-cleanup.2"), run.view("allocate")
    rows = diff_stages(before, after)
    changed = {after.lines[row.after].role for row in rows if row.change is Change.CHANGED}
    assert changed == {Role.SPILL, Role.FILL}
    assert sum(row.is_renamed for row in rows) > len(rows) / 2


def test_a_value_that_gives_way_to_a_temporary_is_a_change(run):
    rows = diff_stages(run.view("remat"), run.view("grf-spill"))
    assert any(row.change is Change.CHANGED for row in rows)
    assert not any(row.is_renamed for row in rows)


def test_the_syntax_of_assembly_is_no_change(run):
    changes = Counter(row.change for row in diff_stages(run.view("allocate"), run.view("asm")))
    assert changes[Change.SAME] > 10 * changes[Change.CHANGED]
