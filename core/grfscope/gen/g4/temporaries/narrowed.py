"""Without the vISA text, guess which reads go through a nameless alias of a named variable.

Where IGC 1.0.12504 removes a truncating move, each use of its result reads the low parts of
the source's elements instead. It declares an alias for each such use, and prints that as `(0,0)`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from grfscope.gen.g4.declarations import Declarations
from grfscope.gen.g4.operands import bind
from grfscope.gen.g4.temporaries.accesses import TempAccess
from grfscope.gen.ir import Block, Form, Variable
from grfscope.target.types import TYPE_SIZES


def bind_narrowed(
    blocks: Sequence[Block], declarations: Declarations, accesses: list[TempAccess]
) -> None:
    """Bind a read to the value last used with its other operands, else to the oldest unread."""
    narrow: dict[Variable | None, set[int]] = defaultdict(set)
    for alias, root in declarations.aliases:
        if root.name and not alias.name and not alias.offset:
            narrow[root].add(TYPE_SIZES.get(alias.type, 0))
    open_ = {access.operand for access in accesses if not (access.has_source or access.is_named)}
    for block in blocks if narrow else ():
        unread: dict[tuple[int, int], dict[Variable, None]] = defaultdict(dict)
        newest: dict[tuple[int, int], Variable] = {}
        met: dict[frozenset[str], Variable] = {}
        for each in block.instructions:
            for source in filter(open_.__contains__, each.srcs):
                size, layout = source.type_size, source.layout
                shape = size, size * layout.element(1) if layout else 0
                if shape in newest and source.form is Form.DIRECT:
                    company = frozenset(op.text for op in each.srcs if op.var)
                    if company in met:
                        root = met.pop(company)
                    else:
                        root = next(iter(unread[shape]), newest[shape])
                        unread[shape].pop(root, None)
                        met |= {company: root} if company else {}
                    bind(source, root)
            if (dst := each.dst) and dst.var:
                for size in narrow.get(dst.var, ()):
                    if size < dst.type_size:
                        unread[size, dst.type_size][dst.var] = None
                        newest[size, dst.type_size] = dst.var
