import re

import pytest

from grfscope.queries.diff import Change, diff_stages
from grfscope.queries.values import find_value
from grfscope.target.types import File
from grfscope.views.decisions import Verdict
from grfscope.views.stage import Origin
from tree.bodies import CASES, HEAD, case, kernels, model, options

LOGGED = [each for each in CASES if each["log"] and each["name"] != "scope_narrow"]


def why(run, name):
    return run.explain(find_value(run, name).id).decisions


def without_prefixes(log):
    """As up to oneDNN 3.7."""
    return re.sub(r"^\[TRACE\](\[[^\]]*\]\n|\[[^\]]*\] |  )", "", log, flags=re.MULTILINE)


@pytest.mark.parametrize("logged", LOGGED, ids=lambda each: each["name"])
def test_a_log_gives_both_runs_and_they_agree(logged):
    (kernel,) = kernels(logged["log"], platform="pvc" if "grf64" in logged["name"] else None)
    recorded, replayed = kernel.recorded(), kernel.model(options())
    assert recorded.text("cse") == logged["after"] and recorded.outcome.peak == logged["peak"]
    assert recorded.outcome.cse == replayed.outcome.cse
    assert recorded.view("cse").lines[-1].mentions == replayed.view("cse").lines[-1].mentions
    rows = diff_stages(recorded.view("cse"), replayed.view("cse"))
    assert {row.change for row in rows} == {Change.SAME}


@pytest.mark.parametrize("convert", [str, without_prefixes])
def test_a_log_is_split_into_kernels_and_stages(convert):
    basic, tight = case("basic"), case("budget_192")
    later = "".join(f"[TRACE]  {line}\n" for line in basic["after"].splitlines()[:-1])
    log = (
        "  Exec config:   XeHPC, stepping: 0, EUs: 448, SIMD: 16, regs: 256\n"
        + basic["log"]
        + f"[TRACE]  === After simplify_pass\n{later}[TRACE]  \n" * 2
        + f"[DEBUG]  Convolution kernel body:\n{later}"
        + tight["log"]
        + basic["log"]
    )
    first, second, third = kernels(convert(log))
    assert [each.facts.name for each in (first, second, third)] == [
        "convolution_1",
        "body_2",
        "body_3",
    ]
    run = first.recorded()
    names = ["build_input", "cse", "simplify_pass", "simplify_pass 2"]
    assert [stage.name for stage in run.stages] == names
    changes = [row.change for row in diff_stages(run.view("cse"), run.view("simplify_pass 2"))]
    assert changes == [Change.SAME] * 15 + [Change.REMOVED]
    assert (first.facts.platform, run.outcome.cse.limit_bytes) == ("PVCXT", 240 * 64)
    assert second.model(options()).text("cse") == tight["after"]
    assert third.recorded().outcome.cse.limit_bytes == 4096


def test_the_logged_count_of_load_buffers_lowers_the_limit_of_its_own_kernel():
    body = "".join(f"[TRACE]  {line}\n" for line in case("gemm_4096")["before"].splitlines())
    one = f"[TRACE]  === After build\n{body}[TRACE]  \n"
    first, second = kernels(f"  GRF buffers for GMEM load:  3\n{one}{one}")
    limits = [
        each.model(chosen).outcome.cse.limit_bytes
        for each, chosen in ((first, options()), (first, options(gmem_bufs=1)), (second, options()))
    ]
    assert limits == [4096 - 512, 4096, 4096]


def test_a_log_that_starts_after_the_pass_has_no_model():
    log = case("basic")["log"]
    (kernel,) = kernels(log[log.index("[TRACE]  === After elim") :])
    assert kernel.model(options()) is None and kernel.recorded().outcome.peak == 2


def test_a_body_opens_with_its_prefixes_and_from_a_log_of_lower_verbosity():
    before = case("basic")["before"]
    prefixed = "".join(f"[DEBUG]  {line}\n" for line in before.splitlines())
    assert model(prefixed).text("input") == before
    found = kernels(f"[DEBUG]  Reorder kernel body:\n{prefixed}[DEBUG]  \n" * 2)
    assert [(each.facts.name, each.recorded().text("final")) for each in found] == [
        ("reorder_1", before),
        ("reorder_2", before),
    ]


def test_why_tells_of_a_shared_expression_by_any_spelling():
    run = model(case("basic")["before"])
    (decision,) = why(run, "b+a")
    assert decision == why(run, "tmp")[0] and "2 uses, 1 operation saved" in decision.text
    assert "loop over j" in why(model(case("scopes")["before"]), "(row + (j * 4))")[0].text


def test_the_savings_add_up():
    for name in ("masks", "random_3", "random_6"):
        run = model(case(name)["before"], **case(name)["options"])
        saved = [dict(each.numbers).get("operations_saved", 0) for each in run.decisions]
        assert sum(saved) == run.outcome.cse.operations_saved > 0


@pytest.mark.parametrize(
    ("name", "expression", "rule"),
    [
        ("excluded", "(out.s32(0) + (a * b))", "load"),
        ("excluded", "(k * 2)", "mutable"),
        ("excluded", "(a - b)", "three-operand-store"),
        ("excluded", "s64(a)", "not-an-operation"),
        ("excluded", "(a > b)", "boolean-cost"),
        ("masks", "bcast16(u64(src))", "broadcast"),
        ("basic", "(a * c)", "inside-a-repeat"),
        ("basic", "(b - a)", "too-few-uses"),
    ],
)
def test_why_names_the_rule_that_excludes(name, expression, rule):
    decision = why(model(case(name)["before"]), expression)[-1]
    assert (decision.verdict, decision.rule) == (Verdict.EXCLUDED, rule)


@pytest.mark.parametrize("name", ["budget_192", "many_96", "random_6"])
def test_a_skipped_expression_stays_at_the_limit_that_why_names(name):
    text, settings = case(name)["before"], case(name)["options"]
    run = model(text, **settings)
    skipped = [each for each in run.decisions if each.verdict is Verdict.SKIPPED]
    assert skipped
    for listed in skipped:
        lowest = run.explain(listed.value).decisions[0].flip
        for limit, standing in (
            (lowest - 4, "skipped"),
            (lowest, "shared"),
            (listed.flip, "shared"),
        ):
            assert model(text, limit_bytes=limit).values[listed.value].standing == standing


def test_a_recorded_skip_keeps_the_logs_figures_apart_from_the_replay():
    run = kernels(case("budget_192")["log"])[0].recorded()
    recorded, replayed = why(run, "(((a * c) - b) / 4)")
    assert (recorded.origin, replayed.origin) == (Origin.RECORDED, Origin.MODEL)
    assert "cost 9 for 4 B, or 2.25 per byte" in recorded.text


def test_a_replay_that_disagrees_says_so():
    log = case("budget_192")["log"].replace("limit: 192", "limit: 4096")
    assert why(kernels(log)[0].recorded(), "(a + b)")[-1].rule == "replay-disagrees"


def test_a_view_has_the_loops_the_branches_and_a_bar_per_scope():
    view = model(case("scopes")["before"]).view("cse")
    edges = {block.name: [view.blocks[to].name for to in block.successors] for block in view.blocks}
    assert edges["B1 for i"] == ["B2", "B9"] and edges["B3 for j"] == ["B4", "B5"]
    assert (edges["B5"], edges["B6"], edges["B8"]) == (["B6", "B7 else"], ["B8"], ["B1 for i"])
    assert [(loop.depth, len(loop.blocks)) for loop in view.loops] == [(1, 8), (2, 2)]
    for position, registers in enumerate(view.pressure[File.GRF]):
        assert registers == sum(r.value.registers for r in view.ranges if r.covers(position))


def test_mentions_cover_the_names():
    run = model(HEAD + "out.s32(0) = ((a * b) + (b * a))\n")
    for stage, spans in (("input", ["out", "a", "b", "(a * b)"]), ("cse", ["out", "tmp", "tmp"])):
        line = run.view(stage).lines[-1]
        assert [line.text[each.start : each.end] for each in line.mentions][:4] == spans
        assert [each.writes for each in line.mentions][:2] == [True, False]


def test_each_point_of_the_trade_off_is_what_its_limit_gives():
    text = case("budget_192")["before"]
    curve = kernels(text)[0].trade_off(options(limit_bytes=256))
    assert (curve.points[0].shared, curve.points[-1].skipped, curve.current.limit) == (0, 0, 256)
    for point in curve.points[::5]:
        figures = model(text, limit_bytes=point.limit).outcome.cse
        assert (figures.operations_saved, figures.shared) == (point.operations_saved, point.shared)
        assert point.registers * 32 <= point.limit


def test_a_large_body_gets_a_safe_limit_without_a_search(monkeypatch):
    monkeypatch.setattr("grfscope.tree.cse.run._MOST_SEARCHED", 3)
    run = model(case("budget_256")["before"], limit_bytes=256)
    assert "It stays at any limit from 296 B" in why(run, "(a + b)")[0].text
