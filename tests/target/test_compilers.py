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
        ("6cf36b7b97350cc07149a285f84685325287b49e", "2.19"),
        ("98fff7164", "current"),
        ("cd6c33fbee6ccc897657c64b11eae6917cc8ff5e", "2.40"),
        ("a2e9", "2.40"),
        ("", "2.40"),
    ],
)
def test_a_dump_is_matched_by_its_commit_and_else_taken_for_the_latest_release(git_hash, name):
    assert identify(True, git_hash).name == name


def declared(*variables):
    rest = "rf=r size=4 type=ud align=2 words"
    return ".kernel k" + "".join(f"\n//.declare {each}  {rest}" for each in variables)


def visa(following, options):
    return f'// .decl V20 v_type=G v_name=%msg0\n// .decl {following}\n//Build option: "{options}"'


@pytest.mark.parametrize(
    ("dump", "name"),
    [
        (declared("%null (9)", "%msg0 (33)", "V1 (40)"), "2024"),
        (declared("%null (10)", "%msg0 (34)", "V1 (40)"), "2.19"),
        (declared("%null (10)", "%msg0 (34)", "%scratchloc (35)", "V1 (40)"), "2.40"),
        (declared(" (35)", " (36)", " (37)", "T006 (38)"), "2024"),
        (declared(" (35)", " (36)", " (37)", " (38)", "T006 (39)"), "2.19"),
        (declared("%scratchloc (35)", " (36)", " (37)", " (38)", " (39)", "T006 (40)"), "2.40"),
        (visa("T0 v_type=T v_name=%slm", "-output"), "2024"),
        (visa("T0 v_type=T v_name=%slm", "-PVCSendWARWA"), "2.19"),
        (visa("V21 v_type=G v_name=%scratchloc", "-output"), "2.40"),
    ],
)
def test_without_a_known_commit_the_built_in_variables_tell_the_age(dump, name):
    assert identify(True, "a-distribution's", dump).name == name
    assert identify(False, "", dump) is IGC_2022


def test_reports_name_families():
    assert identify(False) is IGC_2022
    assert (IGC_2022.family, IGC_2_40.family, IGC_2026.family) == ("2022", "current", "current")
