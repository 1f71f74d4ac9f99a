"""Tell apart the variables that share a name, as those of inline assembly do.

Each expansion of the assembly declares its names again. The declarations stand in program order,
and the statements of one expansion have neighbouring `$` numbers.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from msgspec import Struct, field

from grfscope.gen import opcodes
from grfscope.gen.g4.dump import Dump
from grfscope.gen.ir import Program
from grfscope.support.grouping import grouped
from grfscope.support.patterns import regex

Scopes = Mapping[tuple[str, int | None], int]
"""The number of the declaration that a name means in the statement with a `$` number."""

OFFSET_SUFFIX = regex(r"(.*)_(\d{1,6})")
_NAME = regex(r"([\w%$]+)(?=\(\d|\.\d|\+)")
_SPILL_TEMPORARY = regex(r"_GRF_|_Send_|^(?:SP|FL|TM|COAL|REMAT)_")


class _Statement(Struct):
    """What the instructions of one `$` number do with one name."""

    opcodes: set[str] = field(default_factory=set)
    reads: bool = False


def find_scopes(dump: Dump) -> tuple[Scopes, int]:
    """Also return how many names have fewer statements than declarations, and so are in doubt."""
    declared = Counter([each.name for _, each in dump.declarations])
    repeats = [each for _, each in dump.declarations if declared[each.name] > 1]
    shared = {
        name: sorted(numbers)
        for name, numbers in grouped((each.name, each.number) for each in repeats).items()
        if name and not _SPILL_TEMPORARY.search(name)
    }
    statements: dict[str, dict[int, _Statement]] = defaultdict(lambda: defaultdict(_Statement))
    for line in dump.lines if shared else ():
        targets = 1 + (line.opcode not in opcodes.WITHOUT_DESTINATION)
        for at, text in enumerate((line.condition, *line.operands, line.predicate)):
            if line.visa is not None and (match := _NAME.search(text)):
                suffixed = match[1] not in declared and OFFSET_SUFFIX.fullmatch(match[1])
                if (name := suffixed[1] if suffixed else match[1]) in shared:
                    statement = statements[name][line.visa]
                    statement.opcodes.add(line.opcode)
                    statement.reads |= at >= targets
    scopes: dict[tuple[str, int | None], int] = {}
    for name, found in statements.items():
        visas = sorted(found)
        bounds = pairwise([0, *_cuts(visas, found, len(shared[name])), len(visas)])
        for number, (first, end) in zip(shared[name], bounds, strict=False):
            scopes |= {(name, visa): number for visa in visas[first:end]}
    return scopes, sum(len(found) < len(shared[name]) for name, found in statements.items())


def _cuts(visas: Sequence[int], found: Mapping[int, _Statement], groups: int) -> Sequence[int]:
    """Split the uses evenly if the code repeats, or else where a new value starts after a gap."""
    length, left_over = divmod(len(visas), groups)
    if not left_over and all(
        found[first] == found[second] for first, second in zip(visas, visas[length:], strict=False)
    ):
        return range(length, len(visas), length)

    def likelihood(at: int) -> tuple[bool, int]:
        before, after = visas[at - 1], visas[at]
        return found[before].reads and not found[after].reads, after - before

    return sorted(sorted(range(1, len(visas)), key=likelihood, reverse=True)[: groups - 1])


def scopes_of(program: Program) -> Scopes:
    """Return the choices that were made for a program, to read its later stages by them."""
    scopes = {}
    for each in program.instructions():
        for operand in each.operands() if each.visa is not None else ():
            if operand.alias and operand.alias.number:
                scopes[operand.alias.name, each.visa] = operand.alias.number
            elif operand.var and operand.var.name and not operand.var.name_is_unique:
                scopes[operand.var.name, each.visa] = operand.var.number
    return scopes
