"""A dump that was copied from a CI log or a mail gives the result of the clean file."""

import pytest

from grfscope.loading.formats import identify
from grfscope.support.errors import InputError
from grfscope.support.pasted import as_written
from loading.made_up import SAMPLES

PREFIXES = [
    "2026-01-02T03:04:05.{}Z ",
    "[2026-01-02T03:04:05.{}Z] ",
    "build\tRun the tests\t2026-01-02T03:04:05.{}Z ",
    "03:04:05 ",
    "#12 {}.25 ",
    "7: ",
    "> ",
]


@pytest.mark.parametrize("pattern", ["*before.regAlloc.g4", "*.asm", "*.visaasm"])
@pytest.mark.parametrize("prefix", PREFIXES)
def test_the_prefix_of_every_line_is_dropped(prefix, pattern):
    lines = ["cc -c a.c", *next(SAMPLES["bvh"].glob(pattern)).read_text().split("\n")]
    logged = "\n".join((prefix.format(at) + line).rstrip() for at, line in enumerate(lines))
    assert as_written(logged).split("\n") == [line.rstrip() for line in lines]


@pytest.mark.parametrize(
    "text", ["// 1. .kernel k\n// 2. more\n", "step 1 .kernel k\nother\n", "a.kernel = 1\na.b\n"]
)
def test_other_text_stays(text):
    assert as_written(text) == text


def test_a_dump_that_cannot_be_read_is_not_taken_for_the_source_that_it_quotes(tmp_path):
    lines = next(SAMPLES["bvh"].glob("*.asm")).read_text().split("\n")
    path = tmp_path / "log"
    path.write_text("\n".join(f"noise {line}" for line in [*lines, "// kernel void k()"]))
    with pytest.raises(InputError, match="a part of a dump"):
        identify(path)
