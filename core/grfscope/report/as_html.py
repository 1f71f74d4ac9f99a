"""One self-contained page on the kernels of a report."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from markupsafe import Markup

from grfscope.loading import kernel_labels
from grfscope.loading.toolchain.reproduction import reproduction
from grfscope.options.settings import Options, options_of, passes_of
from grfscope.queries.diff import diff_stages
from grfscope.queries.pressure_by_source import group_by_source
from grfscope.queries.results import Result, model_arguments, result_stage
from grfscope.queries.spills import arf_spills, explanation_of, reason_for, spills_by_cost
from grfscope.report import plots, traffic
from grfscope.report.as_text import built_for, figure_rows, notes_on, paragraph_text
from grfscope.report.authors_view import authors_view
from grfscope.report.expressions import expression_tables
from grfscope.report.listing import listing_rows, tally
from grfscope.report.pages import listing, render
from grfscope.report.resources import resource_parts
from grfscope.report.spill_rows import folded
from grfscope.report.wording import verdict
from grfscope.views.decisions import Verdict
from grfscope.views.lazy_decisions import own_decisions
from grfscope.views.lazy_values import with_fate
from grfscope.views.runs import Kernel, Run
from grfscope.views.stage import Fate, Origin, StageView

_MOST_EXPLANATIONS = 3
_MOST_NAMED = 8
_MOST_EXPRESSIONS, _LONGEST_EXPRESSION = 100, 240


def report_page(
    kernels: Sequence[Kernel], sections: Mapping[Kernel, Markup], problems: Sequence[str]
) -> str:
    told = {at: sections[kernel] for at, kernel in enumerate(kernels) if sections.get(kernel)}
    names = list(dict.fromkeys(kernel_labels(kernels)))
    rows, align = listing_rows(kernels)
    title = names[0] if len(names) == 1 else f"{len(names):,} kernels"
    table = {"tally": tally(kernels), "rows": rows, "align": align}
    return str(render("report.html", title=title, sections=told, problems=problems, **table))


def kernel_section(result: Result, run: Run, options: Options) -> Markup:
    kernel, may_replay = result.kernel, bool(result.model)
    first, final = run.view(run.main_stage), run.view(run.final_stage)
    views = [first] if run.main_stage == run.final_stage else [first, final]
    changed = run.view(result_stage(run))
    ceiling, spills = plots.highest(*views), folded(spills_by_cost(run))
    moved = folded(arf_spills(run))
    step, is_tree = kernel.facts.level.step, not kernel.facts.level.allocates
    # CSE makes the values that matter, and the allocator takes them away.
    drawn, moment = (final, "after") if is_tree else (first, "before")
    told = _skips(run) if is_tree else [row.first.id for row in (*spills, *moved)]
    return render(
        "kernel.html",
        name=kernel.summary.display_name,
        short_name=kernel.facts.short_name,
        path=kernel.facts.path,
        built=built_for(kernel),
        run=run,
        verdict=verdict(kernel.facts, run),
        authors_view=authors_view(kernel, run, may_replay=may_replay) + resource_parts(kernel, run),
        figures=figure_rows(result),
        peak=traffic.peak_place(run),
        loops=traffic.loop_rows(run),
        charts=[(_caption(run, v, step), plots.pressure_chart(v, ceiling)) for v in views],
        drawn=drawn,
        when=f" {moment} {step}" * (len(views) > 1),
        is_tree=is_tree,
        ranges=plots.range_chart(drawn),
        graph=plots.flow_graph(drawn, final),
        expressions=[
            (title, heads, rows[:_MOST_EXPRESSIONS], len(rows) - _MOST_EXPRESSIONS)
            for title, (heads, *rows) in expression_tables(run, _LONGEST_EXPRESSION)
        ],
        spills=spills,
        moved=moved,
        sources=first.sources,
        reason_for=partial(reason_for, may_replay=may_replay),
        reproduction=reproduction(kernel),
        explanations=[
            explanation_of(run, each, may_replay=may_replay) for each in told[:_MOST_EXPLANATIONS]
        ],
        has_more_explanations=len(told) > _MOST_EXPLANATIONS,
        paragraph_text=paragraph_text,
        remats=[] if is_tree else _remats(run, first),
        diff=listing((first, changed), diff_stages(first, changed)),
        finalizer=kernel.finalizer_options(Origin.RECORDED),
        arguments=model_arguments(kernel, options),
        settings=_settings(kernel.facts.level, options) if result.model else [],
        notes=list(dict.fromkeys([*kernel.facts.assumed, *notes_on(result)])),
    )


def _caption(run: Run, view: StageView, step: str) -> str:
    computed = view.origin is Origin.RECORDED and view.pressure_origin is Origin.MODEL
    moment = "Final code" if view.name == run.final_stage else f"Before {step}"
    return f"{moment}, stage {view.name} ({view.origin}{' code, pressure computed' * computed})"


def _skips(run: Run) -> list[int]:
    skips = (each for each in own_decisions(run) if each.verdict is Verdict.SKIPPED)
    ranked = sorted(skips, key=lambda each: -dict(each.numbers)["cost"])
    return [each.value for each in ranked if each.value is not None]


def _remats(run: Run, view: StageView) -> list[list[str]]:
    made = (each for each in own_decisions(run) if each.verdict is Verdict.REMATERIALIZED)
    copies = Counter(each.value for each in made)
    values = with_fate(run.values, Fate.REMATERIALIZED)
    rows = []
    for group in sorted(group_by_source(values), key=lambda each: -len(each.values)):
        own = group.values
        named = list(dict.fromkeys(str(value.variable or value.name) for value in own))
        names = named[:_MOST_NAMED] + ["…"] * (len(named) > _MOST_NAMED)
        total = sum(copies[value.id] for value in own)
        place = f"{group.place}  {view.sources.text(group.location).strip()}".rstrip()
        rows.append([place, f"{len(own):,}", f"{total:,}", ", ".join(names)])
    return rows


def _settings(level: str, options: Options) -> list[tuple[str, str, bool]]:
    """Return each pass and option with its value, and whether that is not the default."""
    passes = [
        (each.name, "on" if options.enabled(each.name) else "off", each.name in options.toggled)
        for each in passes_of(level)
    ]
    values = [(spec, options.value(spec.key)) for spec in options_of(level)]
    return passes + [
        (spec.key, str(value).lower(), value != spec.default) for spec, value in values
    ]
