"""Name the arrays in a kernel's private memory, from the LLVM modules in the driver's dump folder.

`_optimized.ll` still has an `alloca` for every array, of which the smaller are later moved into
registers. `_codegen.ll` states how many bytes stayed in memory, and has the code that uses them.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grfscope.gen.debug.metadata import Metadata
from grfscope.gen.debug.source_types import source_variable
from grfscope.loading.names import file_name
from grfscope.loading.private.accesses import Access, LlvmLoop, private_accesses, shows_offsets
from grfscope.loading.private.layout import Layout, rounded_up
from grfscope.support.errors import InputError
from grfscope.support.pasted import read_dump
from grfscope.support.patterns import regex
from grfscope.views.locations import Location, located, names_of_namesakes
from grfscope.views.private import PrivateArray, TouchingLoop

_NAME = r'(?:"[^"\n]*"|[\w.$-]+)'
_FUNCTION = regex(rf"^define [^@\n]*@({_NAME})\(.*\n(?:[^}}\n].*\n|\n)*", re.MULTILINE)
_CALLEE = regex(rf"call [^@\n]*@({_NAME})\(")
_TYPE = regex(rf"^(%{_NAME}) = type (.*)", re.MULTILINE)
_ALLOCA = regex(rf"^\s+%({_NAME}) = alloca (.*)", re.MULTILINE)
_ALIGN = regex(r", align ([1-9]\d{0,8})")
_DECLARE = regex(rf"dbg[._]declare\([^!\n]*?(?:%({_NAME}))?, (?:metadata )?(!\d+)")
_VECTOR = regex(r"<\d+ x \w+>")
_TOTAL = regex(
    rf'"PrivateMemoryPerFGMap\[\d+\]", [^@\n]*@({_NAME})\}}\n'
    r'!\d+ = !\{!"PrivateMemoryPerFGValue\[\d+\]", i32 (\d{1,10})'
)
_OFFSET = "!StorageOffset "
_MOST_PADDING = 63
"""Fewer bytes than this between the arrays' sum and the total are taken for alignment."""


class _Alloca(Struct, frozen=True):
    array: PrivateArray
    align: int


class _Module:
    def __init__(self, text: str) -> None:
        self.text, self.metadata = text, Metadata(text)
        self.functions = {match[1].strip('"'): match[0] for match in _FUNCTION.finditer(text)}
        self.layout = Layout(dict(_TYPE.findall(text)))

    def reached_from(self, kernel: str) -> list[str]:
        """Return the text of the kernel, and of every function that it calls."""
        names = [kernel] if kernel in self.functions else []
        for name in names:
            called = (each.strip('"') for each in _CALLEE.findall(self.functions[name]))
            names += [e for e in dict.fromkeys(called) if e in self.functions and e not in names]
        return [self.functions[name] for name in names]

    def name_of(self, variable: str) -> str | None:
        return self.metadata.node(variable).text("name") or None

    def declaration_of(self, variable: str) -> Location | None:
        node = self.metadata.node(variable)
        return located(self.metadata.path(node), node.number("line"))


def private_arrays(dump: Path, kernel: str) -> tuple[PrivateArray, ...] | None:
    """Return the largest first, or None if the modules beside the dump do not tell."""
    final = _module(dump, "codegen")
    totals = _TOTAL.findall(final.text)
    total = next((int(size) for name, size in totals if name.strip('"') == kernel), None)
    if not total:
        return None if total is None else ()
    allocas = [*_allocas(_module(dump, "optimized"), kernel)]
    is_ordered = bool(allocas) or _OFFSET in final.text
    chosen = _in_memory(allocas or _declared(final, kernel), total, final, kernel)
    arrays = [each.array for each in chosen]
    rest = total - sum(each.size for each in arrays)
    if rest > _MOST_PADDING * len(arrays):
        arrays.append(PrivateArray(None, rest))
        chosen = [] if chosen else [_Alloca(arrays[0], 1)]
    bodies = final.reached_from(kernel)
    # A callee gets its arrays as pointers, so its accesses tell only where there is one array.
    can_tell_apart = is_ordered and len(bodies) == 1 and shows_offsets(bodies[0])
    if len(chosen) == 1 or (chosen and can_tell_apart):
        accesses = [each for body in bodies for each in private_accesses(body)]
        arrays = _with_loops(chosen, accesses, final)
    names = names_of_namesakes(final.metadata.code_paths())
    return tuple(sorted((_named(each, names) for each in arrays), key=lambda each: -each.size))


def _named(array: PrivateArray, names: dict[str, str]) -> PrivateArray:
    loops = array.loops and tuple(
        replace(each, location=each.location and each.location.named(names)) for each in array.loops
    )
    return replace(array, location=array.location and array.location.named(names), loops=loops)


def _module(dump: Path, stage: str) -> _Module:
    name = file_name(dump)
    retry = f"_{name.retry}" * bool(name.retry)
    with suppress(InputError):  # A missing or damaged module costs the names, and nothing else.
        if name.module:
            return _Module(read_dump(dump.parent / f"{name.module}_{stage}{retry}.ll"))
    return _Module("")


def _allocas(module: _Module, kernel: str) -> Iterator[_Alloca]:
    for body in module.reached_from(kernel):
        declared = dict(_DECLARE.findall(body))
        for name, rest in _ALLOCA.findall(body):
            if (shape := module.layout.shape(rest)) is None or not shape.size:
                continue
            node, align = declared.get(name, ""), _ALIGN.search(rest)
            # Inlining and splitting add suffixes, as in `table.i` and `ray.sroa.0`.
            stem = name.strip('"').partition(".")[0]
            known = module.name_of(node) or (stem if stem and not stem.isdecimal() else None)
            array = PrivateArray(known, shape.size, module.declaration_of(node))
            yield _Alloca(array, int(align[1]) if align else shape.align)


def _declared(final: _Module, kernel: str) -> list[_Alloca]:
    """Return the variables that the final code still declares, by their offsets if it has those."""
    found: dict[tuple[int, str, str], _Alloca] = {}
    for line in "".join(final.reached_from(kernel)).splitlines():
        declare = _DECLARE.search(line)
        if declare and (variable := source_variable(final.metadata, declare[2])) and variable.size:
            node = line.partition(_OFFSET)[2].partition(",")[0].strip()
            offset = node and re.search(rf"^{re.escape(node)} = !\{{i32 (\d+)", final.text, re.M)
            array = PrivateArray(variable.name, variable.size, final.declaration_of(declare[2]))
            # Each inlined copy of a function has its own memory for the same variable.
            found[int(offset[1]) if offset else 0, declare[2], declare[1] or ""] = _Alloca(array, 1)
    return [found[key] for key in sorted(found)]


def _in_memory(
    allocas: Sequence[_Alloca], total: int, final: _Module, kernel: str
) -> list[_Alloca]:
    """Choose the arrays that make up the total, and return them in the order of their offsets."""
    code = "".join(final.reached_from(kernel))
    still_declared = {final.name_of(node) for _, node in _DECLARE.findall(code)} - {None}
    shapes = map(final.layout.shape, set(_VECTOR.findall(code)))
    vectors = {shape.size for shape in shapes if shape}

    def doubt(at: int) -> tuple[bool, bool, int]:
        """An array that was moved into registers lost its declaration, and became a vector."""
        array = allocas[at].array
        as_vector = 1 << (array.size - 1).bit_length()
        return array.name not in still_declared, as_vector in vectors, -array.size

    chosen = []
    for at in sorted(range(len(allocas)), key=doubt):
        if allocas[at].array.size <= total:
            chosen.append(at)
            total -= allocas[at].array.size
    return [allocas[at] for at in sorted(chosen, key=lambda at: (allocas[at].align, at))]


def _with_loops(
    allocas: Sequence[_Alloca], accesses: Sequence[Access], final: _Module
) -> list[PrivateArray]:
    starts, end = [], 0
    for each in allocas:
        starts.append(rounded_up(end, each.align))
        end = starts[-1] + each.array.size
    counts: dict[int, dict[LlvmLoop, Counter[bool]]] = defaultdict(lambda: defaultdict(Counter))
    for offset, is_store, loop in accesses:
        if loop is not None:
            counts[bisect_right(starts, offset) - 1][loop][is_store] += 1

    def loops(at: int) -> Iterator[TouchingLoop]:
        """The compiler makes several loops of one when it unrolls or inlines it."""
        merged: dict[Location | str, TouchingLoop] = {}
        for loop, stores in counts[at].items():
            place = final.metadata.location(loop.debug)
            place = place and place.own_line
            old = merged.get(place or loop.label, TouchingLoop(place, loop.label, 0, 0))
            new = replace(old, loads=old.loads + stores[False], stores=old.stores + stores[True])
            merged[place or loop.label] = new
        yield from merged.values()

    return [replace(each.array, loops=tuple(loops(at))) for at, each in enumerate(allocas)]
