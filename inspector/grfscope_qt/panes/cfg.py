"""The control-flow graph: blocks coloured by pressure, loops, and what was inserted where."""

from __future__ import annotations

from functools import partial

from grfscope.support.numbers import count
from grfscope.target.types import File
from grfscope_qt.state.context import Context
from grfscope_qt.theme import faded
from grfscope_qt.viewdata.stage_data import Shown
from grfscope_qt.viewdata.wording import tip
from grfscope_qt.widgets.controls import IconButton, column, row
from grfscope_qt.widgets.graph_scene import Graph, build_graph
from grfscope_qt.widgets.graph_view import MARGIN, GraphView
from grfscope_qt.widgets.legend import Entry, Legend, Shape
from grfscope_qt.widgets.pane import Pane


class CfgPane(Pane):
    name, title = "cfg", "CFG"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.view = GraphView(context)
        self.legend = Legend()
        self.fit = IconButton(context.themes, "fit", "Whole graph, or back", self.view.toggle_fit)
        about = "Fold every loop, or unfold them (a double click folds one)"
        self.fold = IconButton(context.themes, "fold", about, self._toggle_all)
        self.tools = [self.fold, self.fit]
        self._folded: frozenset[str] = frozenset()
        """The headers of the folded loops."""
        self.view.toggled.connect(self._toggle)
        self.view.picked.connect(self._pick)
        column(self, self.view, row(self.legend, margin=3), stretch=self.view)

    def missing_height(self) -> int:
        whole = self.view.graph.layout.bounds.bottom * self.view.scale if self.view.graph else 0
        return round(whole) + 2 * MARGIN - self.view.height()

    def show_stage(self, shown: Shown) -> None:
        theme, budget, em = self.theme, shown.view.budget[File.GRF], self.view.em
        self.caption.setText(count(len(shown.view.blocks), "block"))
        self.legend.set_entries(
            [
                Entry(Shape.BOX, theme.heat_over, f">{budget}"),
                Entry(Shape.BOX, theme.heat_high, f">{int(budget * 0.8)}"),
                Entry(Shape.BOX, theme.heat_mid, f">{budget // 2}"),
                Entry(Shape.BOX, faded(theme.loop, 0.25), "loop"),
                Entry(Shape.TICK, theme.accent, "live"),
            ]
        )
        self.legend.setToolTip(
            tip(
                "A block's colour is its peak pressure.",
                "A stripe: the selected value is live there.",
            )
        )
        self.fold.setEnabled(bool(shown.view.loops))
        if self.view.graph and self.view.graph.shown.kernel is not shown.kernel:
            self._folded = frozenset()
        self.compute(partial(build_graph, shown, em, self._folded), self._show_graph)

    def show_selection(self, shown: Shown) -> None:
        if self.view.graph is None or self.view.graph.shown is not shown:
            return
        lines, position = shown.view.lines, self.selection.position(shown.view)
        value, live = self.selection.value, set[int]()
        node_of = self.view.graph.node_of
        if value in shown.view.range_of:
            for start, end in shown.view.range_of[value].segments:
                live.update(node_of[lines[start].block : lines[end - 1].block + 1])
        self.view.set_current(None if position is None else node_of[lines[position].block], live)

    def _show_graph(self, graph: Graph) -> None:
        self.view.set_graph(graph)
        self.show_selection(graph.shown)

    def _toggle(self, node: int) -> None:
        """Unfold a folded loop, or fold the innermost one around a block."""
        assert self.view.graph
        graph, view = self.view.graph, self.view.graph.shown.view
        around = (loop for loop in view.loops if graph.nodes[node][0] in loop.blocks)
        if loop := graph.folded.get(node) or max(around, key=lambda each: each.depth, default=None):
            self._folded ^= {view.blocks[loop.header].name}
            self.invalidate()

    def _toggle_all(self) -> None:
        if shown := self.workspace.shown:
            headers = (shown.view.blocks[loop.header].name for loop in shown.view.loops)
            self._folded = frozenset(() if self._folded else headers)
            self.invalidate()

    def _pick(self, block: int) -> None:
        if graph := self.view.graph:
            self.select(self.selection.at(graph.shown.view.lines[graph.peaks[block]]))
