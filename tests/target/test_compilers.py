"""The rules of each compiler version."""

from dataclasses import replace

from grfscope.options.settings import OPTIONS
from grfscope.target.compilers import COMPILERS, IGC_2022, IGC_2026, identify


def test_every_version_can_be_chosen_by_name():
    assert OPTIONS["compiler.profile"].choices == ("auto", *COMPILERS)
    assert (COMPILERS["2022"], COMPILERS["current"]) == (IGC_2022, IGC_2026)


def test_a_dump_is_matched_by_its_commit_and_else_by_its_syntax(monkeypatch):
    added = replace(IGC_2026, name="next", commit="abc123")
    monkeypatch.setitem(COMPILERS, added.name, added)
    assert identify(True, "abc123ff") is added
    assert identify(True, "0123") is IGC_2026
    assert identify(False) is IGC_2022
