"""Ways to damage an allocation. Each returns None if it finds nothing to work on."""

from itertools import compress

from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.ir import Form
from grfscope.target.types import File
from grfscope.views.stage import Role


def _edit(program, rng, fits, change):
    """Replace one instruction by the list that `change` makes of it."""
    candidates = [each for each in program.instructions() if fits(each)]
    if not candidates:
        return None
    chosen = rng.choice(candidates)
    return program.with_code(
        [new for each in block.instructions for new in (change(each) if each is chosen else [each])]
        for block in program.blocks
    )


def _drop(*roles):
    return lambda program, rng: _edit(program, rng, lambda each: each.role in roles, lambda _: [])


def _share_place(file):
    def mutate(program, rng):
        named = {op.var for each in program.instructions() for op in each.operands()}
        movable = [
            v for v in program.places if v.file is file and v.precoloured is None and v in named
        ]
        if not movable:
            return None
        moved = rng.choice(movable)
        places = {
            program.places[v] for v in movable if (v.size, v.align) == (moved.size, moved.align)
        }
        others = sorted(p for p in places - {program.places[moved]} if p < 112 * 32)
        if not others:
            return None
        return replace(program, places={**program.places, moved: rng.choice(others)})

    return mutate


def _other_slot(program, rng):
    def change(operand):
        is_slot = operand.form is Form.SCRATCH
        return replace(operand, start=operand.start ^ 64) if is_slot else operand

    transfers = (opcodes.SPILL, opcodes.FILL)
    return _edit(program, rng, lambda e: e.opcode in transfers, lambda e: [e.mapped(change)])


def _ignore_mask(program, rng):
    blocks = compress(program.blocks, ControlFlow(program).divergent)
    divergent = {each for block in blocks for each in block.instructions}

    def fits(each):
        is_store = each.role in (Role.SPILL, Role.COPY)
        return is_store and each in divergent and not (each.no_mask or each.predicate)

    return _edit(program, rng, fits, lambda each: [replace(each, no_mask=True)])


def _ignore_predicate(program, rng):
    def fits(each):
        return each.role is Role.COPY and each.predicate

    return _edit(program, rng, fits, lambda each: [replace(each, predicate=None)])


def _swap(program, rng):
    """Move an inserted instruction behind its successor."""
    spots = [
        (at, position)
        for at, block in enumerate(program.blocks)
        for position, each in enumerate(block.instructions[:-2])
        if each.id != each.anchor and each.is_real
    ]
    if not spots:
        return None
    at, position = rng.choice(spots)
    code = [list(block.instructions) for block in program.blocks]
    code[at].insert(position + 1, code[at].pop(position))
    return program.with_code(code)


MUTATIONS = {
    "shared register": _share_place(File.GRF),
    "shared flag": _share_place(File.FLAG),
    "shared address": _share_place(File.ADDRESS),
    "lost fill": _drop(Role.FILL),
    "lost spill": _drop(Role.SPILL),
    "lost copy": _drop(Role.COPY),
    "lost recomputation": _drop(Role.REMAT),
    "lost flag move": _drop(Role.FLAG_FILL, Role.FLAG_SPILL),
    "lost address move": _drop(Role.ADDRESS_FILL, Role.ADDRESS_SPILL),
    "another slot": _other_slot,
    "mask ignored": _ignore_mask,
    "predicate ignored": _ignore_predicate,
    "too late": _swap,
}
