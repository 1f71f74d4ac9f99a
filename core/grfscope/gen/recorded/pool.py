"""Variables for the temporaries that a pass of the compiler added."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from grfscope.gen.builder import RECORDED_IDS
from grfscope.gen.g4.declarations import INVENTED
from grfscope.gen.ir import Variable
from grfscope.target.types import WORD, File

_UNDECLARED_IDS = RECORDED_IDS + (1 << 24)


class NamelessPool:
    """Hands out a dump's new nameless declarations, the last first.

    The compiler makes them in program order, after some that a colouring leaves behind unused.
    """

    def __init__(
        self, fresh: Iterable[Variable], row: int, highest: int, serials: Iterator[int]
    ) -> None:
        self._row, self._highest, self._serials = row, highest, serials
        self._free: dict[tuple[File, bool, str, int], list[Variable]] = defaultdict(list)
        for each in fresh:
            self._free[each.file, each.is_output, each.name, each.size].append(each)

    def take(self, file: File, size: int, name: str = "", is_output: bool = False) -> Variable:
        shapes = [
            shape
            for shape, left in self._free.items()
            if left
            and shape[:3] == (file, is_output, name)
            and size <= shape[3] <= max(2 * size, self._row)
        ]
        if not shapes:
            return self.invent(file, size)
        return self._free[min(shapes, key=lambda shape: shape[3])].pop()

    def invent(self, file: File, size: int) -> Variable:
        serial = next(self._serials)
        self._highest += 1
        size = -(-max(size, 1) // WORD) * WORD
        return Variable(
            _UNDECLARED_IDS + serial, self._highest, f"{INVENTED}{serial}", file, size, "uw",
            self._row if size >= self._row else WORD, bits=size * 8 * (file is File.FLAG),
        )  # fmt: skip
