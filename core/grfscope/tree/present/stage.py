"""One body in the neutral form."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence

from msgspec import Struct, field

from grfscope.target.types import File
from grfscope.tree.cse.numbering import Numbering
from grfscope.tree.expressions import Expr, Op, text_of
from grfscope.tree.ir import Body, Sizes, Statement, StmtKind
from grfscope.tree.present.flow import blocks_and_loops
from grfscope.tree.printer import Pieces, lines_of
from grfscope.views.locations import Sources, located
from grfscope.views.stage import Line, LiveRange, Mention, Origin, Role, StageView, Value

_LABELS = (StmtKind.GROUP, StmtKind.ELSE, StmtKind.END)


class TreeListing(Struct, frozen=True):
    """A body with the ids of its statements."""

    body: Body
    ids: Sequence[int]
    free: Sequence[Expr]
    added: Container[int] = ()
    """The ids of the lets that CSE made."""
    source: Mapping[int, str] = field(default_factory=dict)
    """The lines of a log's stage."""

    def anchors(self) -> list[int]:
        """A new let is anchored at the statement of the input that follows it."""
        anchors = list(self.ids)
        for position in reversed(range(len(anchors) - 1)):
            if anchors[position] in self.added:
                anchors[position] = anchors[position + 1]
        return anchors


class Canvas(Struct, frozen=True):
    """What the stages of one run have in common."""

    origin: Origin
    numbering: Numbering
    notable: Container[int | None]
    """The expressions that are marked wherever they stand."""
    sizes: Sizes
    limit: int
    source_name: str
    source: Mapping[int, str]
    """The lines of the pass's input."""


def build_view(
    name: str, listing: TreeListing, canvas: Canvas, values: Mapping[int, Value]
) -> StageView:
    body, sizes = listing.body, canvas.sizes
    blocks, loops = blocks_and_loops(body)
    block_of = [index for index, each in enumerate(blocks) for _ in range(each.start, each.end)]
    lines = []
    defs: dict[int, dict[int, None]] = defaultdict(dict)
    uses: dict[int, dict[int, None]] = defaultdict(dict)
    rows = zip(body.statements, lines_of(body), listing.ids, listing.anchors(), strict=True)
    for position, (statement, pieces, own, anchor) in enumerate(rows):
        mentions = tuple(_mentions(statement, pieces, canvas))
        for mention in mentions:
            (defs if mention.writes else uses)[mention.value][position] = None
        role = Role.LABEL if statement.kind in _LABELS else Role.CODE
        role = Role.SHARED if own in listing.added else role
        text = text_of(pieces)
        location = located(canvas.source_name, statement.line)
        lines.append(Line(own, anchor, text, role, block_of[position], location, mentions))
    ranges = {}
    for position, statement in enumerate(body.statements):
        if statement.variable and sizes.of(statement):
            value = canvas.numbering.of(statement.variable)
            segments = ((position, body.ends[position]),)
            touched = tuple(defs[value]), tuple(uses[value])
            ranges[value] = LiveRange(values[value], segments, *touched)
    return StageView(
        name,
        canvas.origin,
        lines,
        blocks,
        loops,
        list(ranges.values()),
        {File.GRF: [used / sizes.alloc for used in body.usage(sizes)]},
        {File.GRF: max(canvas.limit // sizes.alloc, 1)},
        Origin.MODEL,
        Sources.of_one(canvas.source_name, {**canvas.source, **listing.source}),
    )


def _mentions(statement: Statement, pieces: Pieces, canvas: Canvas) -> Iterator[Mention]:
    """Inner ones come first, so that a click finds the smallest."""
    written = _written(statement)
    is_let = statement.kind is StmtKind.LET and statement.variable is not None
    defined = canvas.numbering.of(written) if written and is_let else None
    column = 0
    stack: list[str | Expr | tuple[int, int]] = list(reversed(pieces))
    while stack:
        piece = stack.pop()
        if isinstance(piece, str):
            column += len(piece)
        elif isinstance(piece, tuple):
            yield Mention(piece[0], column, piece[1], writes=False)
        elif piece.args:
            if (number := canvas.numbering.of(piece)) in canvas.notable and number != defined:
                stack.append((column, number))
            stack += reversed(piece.pieces())
        else:
            start, column = column, column + len(piece.text)
            if piece.op is Op.VARIABLE:
                yield Mention(start, column, canvas.numbering.of(piece), piece is written)
                written = None if piece is written else written


def _written(statement: Statement) -> Expr | None:
    """Return what a statement writes. For calls, only a load's destination is known."""
    target = statement.variable
    if statement.kind in (StmtKind.STORE, StmtKind.ASSIGN):
        target = statement.operands[0]
    elif statement.is_send and statement.name.startswith("load"):
        target = statement.operands[2]
    return target and target.base
