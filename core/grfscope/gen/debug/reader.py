"""Join a `.visaasm` with the LLVM dumps of the same compile."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from grfscope.gen.debug.bindings import Bindings
from grfscope.gen.debug.functions import LlvmFunction, LlvmLine, Module, function_name
from grfscope.gen.debug.pieces import Piece
from grfscope.gen.debug.source_types import path_to, source_variable
from grfscope.gen.debug.storage import Storage, code_of
from grfscope.gen.debug.visa_code import VisaCode
from grfscope.support.collector import collector_paused
from grfscope.support.errors import InputError
from grfscope.support.pasted import read_dump
from grfscope.support.patterns import regex
from grfscope.support.text import read_text
from grfscope.views.locations import Location
from grfscope.views.variables import SourceVariable, VariablePart

_SUBROUTINE_NUMBER = regex(r"(?:_BB_\d+)?_\d+$")
_PADDING = regex(r"(?<=^[A-Z])0+(?=\d)")
_MOST_NAMES = 16


class DebugFiles(Struct, frozen=True):
    visaasm: Path
    functions: tuple[Path, ...]
    """The `.visa.ll` files of the kernel and of the functions that it calls."""
    modules: tuple[Path, ...]
    """The `_codegen.ll` files that may be of this compile, the likeliest first."""
    inline: Path | None = None
    """Where there is inline assembly, the ids of a `.visa.ll` are those of this file."""


class _Joined(NamedTuple):
    function: LlvmFunction
    module: Module
    ranges: Mapping[LlvmLine, range]


class _Claim(NamedTuple):
    """A piece of a source variable is in a part of a vISA variable. The best claim is least."""

    order: tuple[int, ...]
    part: tuple[str, int]
    piece: Piece
    module: Module


class DebugInfo:
    """Nothing is read until it is asked for. Missing, damaged or stale files give empty answers."""

    def __init__(self, files: DebugFiles | None = None) -> None:
        self._files = files
        self._named: dict[str, tuple[VariablePart, ...]] = {}
        self._variables: dict[tuple[Module, str], SourceVariable | None] = {}

    def __reduce__(self) -> tuple[type[DebugInfo], tuple[DebugFiles | None]]:
        """A worker process reads the files itself, if it needs them."""
        return DebugInfo, (self._files,)

    def parts_of(self, name: str) -> tuple[VariablePart, ...]:
        """Return what the vISA variable of this name holds, the best name first."""
        if not self._claims or (name := _plain(name)) not in self._claims:
            return ()
        if name not in self._named:
            self._named[name] = self._parts(sorted(self._claims[name], key=lambda e: e.order))
        return self._named[name]

    def name_all(self) -> None:
        """Work out every answer of `parts_of` now."""
        for name in self._claims.keys() - self._named.keys():
            self.parts_of(name)

    @cached_property
    def locations(self) -> Mapping[int, Location]:
        """The place and the inlined calls of each vISA instruction, by its `$` id."""
        found = {}
        for _, module, ranges in self._joined:
            for line, indices in ranges.items():
                if indices and (location := module.metadata.location(line.location)):
                    ids = self._final_ids[indices.start : indices.stop]
                    found.update({id_: location for id_ in ids if id_ is not None})
        return found

    def code_in(self, visaasm: Path) -> VisaCode:
        """Read a `.visaasm`, unless it is the one that is joined anyway."""
        is_joined = self._files is not None and visaasm == (
            self._files.inline or self._files.visaasm
        )
        return self._code if is_joined else VisaCode(_text(visaasm))

    @cached_property
    def _code(self) -> VisaCode:
        files = self._files
        return VisaCode(_text(files.inline or files.visaasm) if files else "")

    @cached_property
    def _final_ids(self) -> list[int | None]:
        """The finalizer numbers the code again after it has read the inline assembly."""
        if self._files is None or self._files.inline in (None, self._files.visaasm):
            return self._code.ids
        final = VisaCode(_text(self._files.visaasm)).ids
        return final if len(final) == len(self._code.ids) else []

    @cached_property
    @collector_paused()
    def _joined(self) -> list[_Joined]:
        if self._files is None:
            return []
        found = []
        for text in map(_text, self._files.functions):
            if "!dbg" in text and function_name(text) in self._function_names:
                paired = ((m.function(text), m) for m in map(_module, self._files.modules))
                found += next(([(f, module)] for f, module in paired if f), [])
        found.sort(key=lambda each: next((n.visa for n in each[0].lines if n.visa), 0))
        assembly = iter(self._code.assembly) if found else iter(())
        joined = [_Joined(f, module, code_of(f, self._code, assembly)) for f, module in found]
        return [each for each in joined if self._fits(each)]

    @cached_property
    def _function_names(self) -> set[str]:
        """A subroutine's name has a number added. A stack function has a file of its own."""
        names = self._code.functions
        return {*names, *(_SUBROUTINE_NUMBER.sub("", each) for each in names)}

    def _fits(self, joined: _Joined) -> bool:
        """Return whether the ids are of this `.visaasm`: each block must start at a label."""
        firsts: dict[str, range] = {}
        for line, indices in joined.ranges.items():
            firsts.setdefault(line.block, indices)
        later = [each.start for each in firsts.values()][1:]
        # Moves for phis can stand between a label and a block's first id.
        misses = sum(not self._follows_label(each) for each in later)
        ends = all(own.start < len(self._code.ids) for own in joined.ranges.values())
        return ends and 4 * misses <= len(later)

    def _follows_label(self, index: int) -> bool:
        return self._code.labels[index - len(self._code.moves_before(index))] > 0

    @cached_property
    @collector_paused()
    def _claims(self) -> Mapping[str, list[_Claim]]:
        claims = defaultdict(list)
        for joined in self._joined:
            for root, claim in self._claims_in(joined):
                claims[_plain(root)].append(claim)
        return claims

    def _claims_in(self, joined: _Joined) -> Iterator[tuple[str, _Claim]]:
        """A vISA variable can hold several values in turn. The one that stays longest names it."""
        function, module, ranges = joined
        bindings = Bindings(function, module.metadata)
        if not bindings.pieces:
            return
        storage = Storage(function, self._code, ranges)
        for value, pieces in bindings.pieces.items():
            start = function.defined_at.get(value, 0)
            is_phi = start >= 0 and function.lines[start].opcode == "phi"
            length = len(function.lines) if is_phi else bindings.last_use.get(value, start) - start
            for place in storage.places.get(value, ()):
                for piece in pieces:
                    order = piece.steps, -length, *piece.rank
                    yield place.root, _Claim(order, (place.part, piece.start), piece, module)

    def _parts(self, claims: list[_Claim]) -> tuple[VariablePart, ...]:
        """The elements that a vector holds side by side make one name, such as `acc[0..7]`."""
        claims = [each for each in claims if self._variable(each)]
        if not claims:
            return ()
        best = claims[0]
        same = (each for each in reversed(claims) if each.piece.variable == best.piece.variable)
        start, end = best.piece.offset, best.piece.offset + best.piece.bits
        beside = sorted({each.part: each.piece for each in same}.values(), key=lambda p: p.offset)
        for piece in (*beside, *reversed(beside)):
            if piece.offset <= end and start <= piece.offset + piece.bits:
                start, end = min(start, piece.offset), max(end, piece.offset + piece.bits)
        whole = best._replace(piece=best.piece._replace(offset=start, bits=end - start))
        # The best claim of each variable comes before the further claims of any.
        firsts = {each.piece.variable: each for each in reversed((whole, *claims))}.values()
        ordered = (*sorted(firsts, key=lambda each: each.order), *claims)
        distinct = {each.piece[:3]: each for each in (whole, *ordered)}.values()
        return tuple(dict.fromkeys(map(self._part, [*distinct][:_MOST_NAMES])))

    def _part(self, claim: _Claim) -> VariablePart:
        piece, variable = claim.piece, self._variable(claim)
        assert variable is not None
        path = path_to(claim.module.metadata, piece.variable, piece.offset, piece.bits)
        return VariablePart(variable, path, piece.offset)

    def _variable(self, claim: _Claim) -> SourceVariable | None:
        key = claim.module, claim.piece.variable
        if key not in self._variables:
            self._variables[key] = source_variable(claim.module.metadata, claim.piece.variable)
        return self._variables[key]


def _plain(name: str) -> str:
    """The same flag is `P01` in one file and `P1` in another."""
    return _PADDING.sub("", name)


def _text(path: Path) -> str:
    try:
        return read_dump(path)
    except InputError:
        return ""


def _module(path: Path) -> Module:
    """The kernels of a program share a module, which is read once for all of them."""
    try:
        status = path.stat()
        return _read_module(path, status.st_mtime_ns, status.st_size)
    except (OSError, InputError):
        return Module("")


@lru_cache(maxsize=2)
def _read_module(path: Path, modified: int, size: int) -> Module:
    return Module(read_text(path))
