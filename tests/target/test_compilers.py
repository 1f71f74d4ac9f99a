"""The rules of each compiler version."""

import pytest

from grfscope.options.settings import OPTIONS
from grfscope.target.compilers import COMPILERS, IGC_2_40, IGC_2022, IGC_2026, identify


def test_every_version_can_be_chosen_by_name():
    assert OPTIONS["compiler.profile"].choices == ("auto", *COMPILERS)
    assert (COMPILERS["2022"], COMPILERS["current"]) == (IGC_2022, IGC_2026)


@pytest.mark.parametrize(
    ("git_hash", "name"),
    [
        ("a2e9152282c593dea434d529e73aed2c6e638eab", "2.30"),
        ("98fff7164", "current"),
        ("cd6c33fbee6ccc897657c64b11eae6917cc8ff5e", "2.40"),
        ("a2e9", "2.40"),
        ("", "2.40"),
    ],
)
def test_a_dump_is_matched_by_its_commit_and_else_taken_for_the_latest_release(git_hash, name):
    assert identify(True, git_hash).name == name


def test_reports_name_two_families():
    assert identify(False) is IGC_2022
    assert (IGC_2022.family, IGC_2_40.family, IGC_2026.family) == ("2022", "current", "current")
