import csv
import io
import re
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

from compare.builds import HOSTILE, build, dump, edited, hostile_sample, sample_file
from grfscope import loading
from grfscope.options.settings import Options
from grfscope.queries.results import Result
from grfscope.report.formats import Report
from loading.made_up import MODULE, SAMPLES, write, zeinfo

NAME = "=A1<b>|x"
KINDS = ("html", "markdown", "csv", "spills-csv")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    (kernel,) = loading.load([hostile_sample(tmp_path_factory.mktemp("hostile"))]).kernels
    assert kernel.facts.name == NAME
    return Result(kernel, kernel.recorded(), kernel.model(Options()))


def exported(result, kind, options=None):
    report = Report(kind, options or Options())
    report.add(result)
    return report.text([result.kernel], [])


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def assert_inert(html):
    page = Page(html)
    assert not page.tags & {"script", "img", "link", "iframe", "object"}
    assert all(value.startswith("#") for key, value in page.attributes if key in ("href", "src"))
    assert not [key for key, _ in page.attributes if key.startswith("on")]
    assert html.isascii()
    assert "url(" not in html
    for picture in re.findall(r"<svg.*?</svg>", html, re.DOTALL):
        assert len(ElementTree.fromstring(picture)) > 0
    return page


def test_the_page_is_self_contained_and_shows_hostile_text_as_text(result):
    page = assert_inert(exported(result, "html"))
    assert NAME in page.text
    assert HOSTILE in page.text


def test_the_page_tells_the_whole_story(result):
    html = exported(result, "html")
    page, outcome = Page(html), result.recorded.outcome
    pictures = {value.split(".")[0] for key, value in page.attributes if key == "aria-label"}
    assert {"Register pressure", "Live ranges", "Control flow, part 1"} <= pictures
    assert f"Spills {outcome.spill_bytes} B" in page.text
    assert all(name in page.text for name in outcome.spilled)
    assert "cheapest to spill" in page.text
    assert 'class="new"' in html
    assert "remat.max_uses" in page.text


def test_the_page_tells_of_the_model_once_an_option_is_set(grfscope):
    out = grfscope("report", SAMPLES["lagrange"], "--format", "html", "--disable", "remat").out
    assert re.search(r'<b>Spills [^<]*</b> <span class="Model">', out)
    assert '<li class="changed">remat = off</li>' in out


def test_the_comparison_page_is_as_safe(grfscope, tmp_path):
    out = grfscope(
        "compare", hostile_sample(tmp_path), "--disable-b", "remat", "--format", "html"
    ).out
    page = assert_inert(out)
    assert NAME in page.text
    assert "only its choices" in page.text


def test_csv_has_the_figures_and_no_formula(result):
    (row,) = rows_of(exported(result, "csv"))
    assert row["name"] == f"'{NAME}"
    assert row["recorded_spill_bytes"] == str(result.recorded.outcome.spill_bytes)
    spills = [row for row in rows_of(exported(result, "spills-csv")) if row["origin"] == "recorded"]
    assert {row["value"] for row in spills} == set(result.recorded.outcome.spilled)
    assert f"'{HOSTILE}" in {row["source_text"] for row in spills}
    assert all(row["reason"] for row in spills)
    inputs = [row for row in spills if not row["value"].startswith("%")]
    fills = [int(row["fills"]) for row in inputs]  # One fill can serve several values.
    assert max(fills) < result.recorded.outcome.fills <= sum(fills)


@pytest.mark.parametrize("name", ["+1", "-1+2", "@SUM(A1)", "=cmd|' /C calc'!A0"])
def test_every_start_of_a_formula_is_defused(grfscope, tmp_path, name):
    out = grfscope("report", write(tmp_path, {"k.asm": dump(name)}), "--format", "csv").out
    assert rows_of(out)[0]["name"] == f"'{name}"


def test_markdown_keeps_hostile_text_in_code_spans(result):
    text = exported(result, "markdown")
    assert text.startswith(f"### `{NAME}`: spills")
    prose = re.sub(r"(`+)(?!`).*?(?<!`)\1(?!`)", "", text)
    assert not re.search(r"<|\]\(|\*b|#\d", prose)
    for table in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE):
        assert len({len(re.findall(r"(?<!\\)\|", line)) for line in table.splitlines()}) == 1


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("pattern", ["*.asm", "*.visaasm"])
def test_each_format_serves_a_lone_file(grfscope, tmp_path, kind, pattern):
    alone = edited(sample_file("lagrange", pattern), tmp_path, str)
    ended = grfscope("report", alone, "--format", kind)
    assert ended.status == 0
    assert ("source_line" if kind == "spills-csv" else "interpolate") in ended.out


@pytest.mark.parametrize("kind", ["html", "markdown", "csv"])
def test_kernels_without_code_are_listed(grfscope, tmp_path, kind):
    kernels = [("blur", 16, {"spill_size": 192}), ("tidy", 8, {})]
    write(tmp_path, {f"{MODULE}.zeinfo": zeinfo(*kernels)})
    out = grfscope("report", tmp_path, "--format", kind).out
    assert all(word in out for word in ("blur", "192", "tidy"))


def test_a_failed_export_leaves_the_old_file_whole(grfscope, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    folder, page = build(tmp_path / "dumps", blur=0), tmp_path / "out" / "page.html"
    write(page.parent, {page.name: "the old page"})
    monkeypatch.setattr(Path, "replace", full)
    ended = grfscope("report", folder, "--format", "html", "-o", page)
    assert (ended.status, "No space left" in ended.err) == (2, True)
    assert [path.read_text() for path in page.parent.iterdir()] == ["the old page"]


def test_a_onednn_kernel_is_told_by_its_expressions(grfscope):
    log = SAMPLES["bvh"].parent / "conv"
    text = assert_inert(grfscope("report", log, "--format", "html").out).text
    for words in ("Given up to fit the limit", "tmp_24 = (bcast8(ow_idx)", "It stays at a limit"):
        assert words in text
    assert not re.search("[Rr]emat|[Ss]pill|allocation", text)
    assert "Given up to fit the limit" in grfscope("report", log, "--format", "markdown").out
