"""No output replaces what the user has opened."""

import shutil

import pytest

from grfscope import loading

COMMANDS = (
    ["report"], ["check"], ["tune"], ["dump", "--after", "input"], ["compare", "--disable-b=remat"],
)  # fmt: skip


@pytest.fixture
def dumps(tmp_path):
    return shutil.copytree(loading.default_sample().parent / "lagrange", tmp_path / "dumps")


def assert_refused(grfscope, victim, *words, output=None):
    before = victim.read_bytes()
    ended = grfscope(*words, "-o", output or victim)
    assert ended.status == 2 and "would overwrite" in ended.err
    assert victim.read_bytes() == before


@pytest.mark.parametrize("command", COMMANDS, ids=lambda words: words[0])
def test_no_file_of_the_input_folder_is_overwritten(grfscope, dumps, command):
    for victim in dumps.iterdir():
        assert_refused(grfscope, victim, *command, dumps)


def test_nor_is_one_beside_a_named_dump(grfscope, dumps):
    for victim in dumps.iterdir():
        assert_refused(grfscope, victim, "report", next(dumps.glob("*.visaasm")))


def test_links_do_not_hide_a_dump(grfscope, dumps, tmp_path):
    asm, farm = next(dumps.glob("*.asm")), tmp_path / "farm"
    (tmp_path / "link.png").symlink_to(asm)
    assert_refused(grfscope, asm, "screenshot", dumps, output=tmp_path / "link.png")
    farm.mkdir()
    (farm / "a.asm").symlink_to(asm)
    assert_refused(grfscope, asm, "report", farm)


def test_option_files_and_the_baseline_are_spared(grfscope, dumps, tmp_path):
    options, baseline = tmp_path / "mine.toml", tmp_path / "baseline.json"
    options.write_text("[remat]\nmax_uses = 8\n")
    grfscope("report", dumps, "--no-model", "--format", "json", "-o", baseline)
    assert_refused(grfscope, options, "report", dumps, "--options", options)
    assert_refused(grfscope, options, "compare", dumps, "--options-b", options)
    assert_refused(grfscope, baseline, "check", dumps, "--baseline", baseline)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("report.txt", ["report", "--no-model"]),
        ("report.log", ["report", "--no-model"]),
        ("report", ["report", "--no-model", "--format", "html"]),
        ("report.json", ["report", "--no-model", "--format", "json"]),
        ("mine.g4", ["dump", "--after", "allocate"]),
    ],
)
def test_an_earlier_output_in_the_input_folder_is_replaced(grfscope, dumps, name, words):
    assert [grfscope(*words, dumps, "-o", dumps / name).status for _ in range(2)] == [0, 0]
