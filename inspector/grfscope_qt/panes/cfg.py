"""The control-flow graph: blocks coloured by pressure, loops, and what was inserted where."""

from __future__ import annotations

from functools import partial

from grfscope.support.numbers import count
from grfscope.target.types import File
from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import faded
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.viewdata.wording import tip
from grfscope_qt.widgets.controls import IconButton, column, row
from grfscope_qt.widgets.graph_scene import GraphScene, build_graph
from grfscope_qt.widgets.graph_view import MARGIN, GraphView
from grfscope_qt.widgets.legend import Legend, LegendKey, Shape
from grfscope_qt.widgets.pane import Pane


class CfgPane(Pane):
    name, title = "cfg", "CFG"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self.view = GraphView(context)
        self.legend = Legend()
        self.fit = IconButton(context.themes, "fit", "Whole graph, or back", self.view.toggle_fit)
        about = "Fold every loop, or unfold them (a double click folds one)"
        self.fold = IconButton(context.themes, "fold", about, self._toggle_all)
        self.tools = [self.fold, self.fit]
        self._folded: frozenset[str] = frozenset()
        """The headers of the folded loops."""
        stripe = "A stripe: the selected value is live there."
        self._about = tip("A block's colour is its peak pressure.", stripe)
        self.view.toggled.connect(self._toggle)
        self.view.picked.connect(self._pick)
        column(self, self.view, row(self.legend, margin=3), stretch=self.view)

    def missing_height(self) -> int:
        whole = self.view.graph.layout.bounds.bottom * self.view.scale if self.view.graph else 0
        return round(whole) + 2 * MARGIN - self.view.height()

    def show_stage(self, data: StageData) -> None:
        theme, budget, em = self.theme, data.view.budget[File.GRF], self.view.em
        self.caption.setText(count(len(data.view.blocks), "block"))
        heats = (1, theme.heat_over), (0.8, theme.heat_high), (0.5, theme.heat_mid)
        keys = [LegendKey(Shape.BOX, heat, f">{int(budget * share)}") for share, heat in heats]
        keys.append(LegendKey(Shape.BOX, faded(theme.loop, 0.25), "loop"))
        self.legend.set_entries([*keys, LegendKey(Shape.TICK, theme.accent, "live")])
        self.legend.setToolTip(self._about)
        self.fold.setEnabled(bool(data.view.loops))
        if self.view.graph and self.view.graph.stage_data.kernel is not data.kernel:
            self._folded = frozenset()
        self.compute(partial(build_graph, data, em, self._folded), self._show_graph)

    def show_selection(self, data: StageData) -> None:
        if self.view.graph is None or self.view.graph.stage_data is not data:
            return
        lines, position = data.view.lines, self.selection.position(data.view)
        value, live = self.selection.value, set[int]()
        node_of = self.view.graph.node_of
        if value in data.view.range_of:
            for start, end in data.view.range_of[value].segments:
                live.update(node_of[lines[start].block : lines[end - 1].block + 1])
        self.view.set_current(None if position is None else node_of[lines[position].block], live)

    def _show_graph(self, graph: GraphScene) -> None:
        self.view.set_graph(graph)
        self.show_selection(graph.stage_data)

    def _toggle(self, node: int) -> None:
        """Unfold a folded loop, or fold the innermost one around a block."""
        assert self.view.graph
        graph, view = self.view.graph, self.view.graph.stage_data.view
        around = (loop for loop in view.loops if graph.nodes[node][0] in loop.blocks)
        if loop := graph.folded.get(node) or max(around, key=lambda each: each.depth, default=None):
            self._folded ^= {view.blocks[loop.header].name}
            self.invalidate()

    def _toggle_all(self) -> None:
        if data := self.workspace.stage_data:
            headers = (data.view.blocks[loop.header].name for loop in data.view.loops)
            self._folded = frozenset(() if self._folded else headers)
            self.invalidate()

    def _pick(self, block: int) -> None:
        if graph := self.view.graph:
            self.select(self.selection.at(graph.stage_data.view.lines[graph.peaks[block]]))
