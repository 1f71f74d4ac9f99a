"""Describe the values of final code by the instructions that make and use them."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence

from grfscope.gen.asm.code import Declared, Listing
from grfscope.gen.asm.syntax import MESSAGES
from grfscope.gen.asm.webs import Web, Webs
from grfscope.gen.present.descriptions import Operation, computation, describe, message, uses_of
from grfscope.target.types import FLOAT_TYPES, File
from grfscope.views.locations import Location
from grfscope.views.variables import Description

Owner = Declared | Web
"""The variable that a web holds, or the web itself where that is not known."""


def describe_owners(
    listing: Listing, webs: Webs, owners: Mapping[Web, Owner], spill_code: Collection[int],
    locations: Sequence[Location | None],
) -> dict[Owner, Description]:  # fmt: skip
    """`spill_code` has the positions of the moves that spill and fill flags and addresses."""
    listed = list(dict.fromkeys(owners.values()))
    numbers = {owner: number for number, owner in enumerate(listed)}
    number_of = {web: numbers[owner] for web, owner in owners.items()}

    def operations() -> Iterator[Operation]:
        for position, op in enumerate(listing.ops):
            if op.transfer or position in spill_code:
                continue
            touches = [each for each in webs.touches[position] if each.web in number_of]
            writes = [number_of[each.web] for each in touches if each.writes]
            reads = [each.web for each in touches if not each.writes]
            # A predicate is read first, and would take the place of the address.
            read = [number_of[web] for web in sorted(reads, key=lambda w: w.file is not File.GRF)]
            is_message = op.opcode.startswith(MESSAGES)
            if is_message:
                action = message(f"{op.head} {op.comment.partition('//')[0]}", bool(writes))
            else:
                action = computation(op.opcode)
            uses = uses_of(action, is_message, len(read))
            pairs = list(zip(read, uses, strict=False))
            result_type = op.writes[0].text.rpartition(":")[2] if op.writes else ""
            is_float = result_type in FLOAT_TYPES and op.opcode != "mov"
            yield Operation(action, locations[position], writes, pairs, is_message, is_float)

    flags = {number for number, owner in enumerate(listed) if owner.file is File.FLAG}
    return {listed[number]: each for number, each in describe(operations(), flags).items()}
