"""Compare the pieces of moves with the compiler's."""

from __future__ import annotations

import csv
from collections.abc import Iterator
from pathlib import Path, PurePath
from random import Random

from grfscope.queries.region_split import Query, split
from grfscope.target.vector import find_target
from grfscope.vector import operations as ops
from grfscope.vector.flow import Index
from grfscope.vector.llvm.reader import read_module
from vector_agreement.builder import Builder, number
from vector_agreement.compiler import compile_ll

Case = tuple[str, Query, list[int]]

_SCALARS = {"b": "i8", "w": "i16", "hf": "half", "d": "i32", "f": "float", "q": "i64"}
_VECTOR = 128


def modelled(case: Case) -> list[int]:
    return [part.lanes for part in split(case[1], find_target(case[0]))]


def tabled(path: Path) -> Iterator[Case]:
    for row in csv.DictReader(path.read_text().splitlines(), delimiter="\t"):
        shift = row["index"].partition("<<")[2]
        vertical, width, stride, count, vector = (
            int(row[key]) for key in ("vstride", "width", "stride", "elems", "input_elems")
        )
        start = (0, 1 << int(shift)) if shift else (int(row["index"]), None)
        query = Query(vertical, width, stride, "d", count, vector, *start)
        yield row["device"], query, [int(each) for each in row["pieces"].split(",")]


def _query(random: Random, writes: bool, per_row: bool) -> Query:
    while True:
        count, type_ = random.choice([4, 8, 12, 16, 24, 32, 64]), random.choice(list(_SCALARS))
        width = random.choice([each for each in (1, 2, 3, 4, 8, 16, 32) if not count % each])
        shape = (
            random.choice([0, 1, 2, 3, 4, 8, 12, 16, 32]),
            width,
            random.choice([0, 1, 1, 1, 2, 3, 4, 8]),
        )
        query = Query(*shape, type_, count, _VECTOR, writes=writes)
        size = query.element_bytes
        if per_row and width < count <= 32 and (width == 1 or shape[2]):
            return Query(0, *shape[1:], type_, count, _VECTOR, writes=writes, per_row=True)
        if per_row:
            continue
        if random.random() < 0.3:
            place = 0, random.choice([1, 4, 8, 16, 32, 64]), random.choice([0, 0, 0, 8, 16])
        else:
            place = size * random.choice([0, 0, 1, 2, 4, 5, 8, 13, 16]), None, 0
        query = Query(*shape, type_, count, _VECTOR, *place, writes)
        starts = query.starts()
        # A message takes whole registers as they are, and other passes undo repeats first.
        packed = list(range(starts[0], starts[0] + count * size, size))
        is_block = query.is_direct and starts == packed and not starts[0] % 32
        may_repeat = query.is_direct and not writes
        if (
            max(starts) < _VECTOR * size
            and not is_block
            and (may_repeat or len(set(starts)) == count)
        ):
            return query


def swept(
    device: str, writes: bool, count: int, seed: int, per_row: bool = False
) -> Iterator[Case]:
    """Compile random moves, and read their pieces off the IR after legalization."""
    random, builder = Random(f"{device} {writes} {seed}"), Builder()
    queries = [_query(random, writes, per_row) for _ in range(count)]
    for at, query in enumerate(queries):
        scalar, shape = _SCALARS[query.type], (query.vertical, query.width, query.stride)
        vector = builder.load(_VECTOR, scalar, 3 * at)
        index = number(query.offset, "i16")
        if query.index_align is not None:
            unknown = builder.read(builder.load(8, "i16", 3 * at + 1), 0, (0, 1, 1), 0)
            index = builder.op("shl", unknown, number(query.index_align.bit_length() - 1, "i16"))
        if per_row:
            index = builder.load(query.elements // query.width, "i16", 3 * at + 1)
        if writes:
            new = builder.load(query.elements, scalar, 3 * at + 2)
            builder.store(builder.write(vector, new, shape, index, query.parent_width), at)
        else:
            builder.store(
                builder.read(vector, query.elements, shape, index, query.parent_width), at
            )
    dump = compile_ll(builder.text(), device, "GenXLegalization#1")[".ll"]
    function = read_module(dump, PurePath("dump")).functions["@k"]
    index_ = Index(function)
    stores = (each for each in function.instructions() if each.op == "genx.oword.st")
    for query, store in zip(queries, stores, strict=True):
        pieces, value = [], store.operands[-1]
        while step := index_.made_by(value, ops.WRITE, "bitcast"):
            pieces += (
                [step.operands[1].type.size // query.element_bytes] if step.op == ops.WRITE else []
            )
            value = step.operands[0]
        yield device, query, pieces[::-1] or [query.elements]
