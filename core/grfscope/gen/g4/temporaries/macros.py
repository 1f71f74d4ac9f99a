"""Identify the temporaries of exactly rounded divisions and square roots.

The compiler expands each into a fixed sequence of `madm`, whose operands print the extra bits of
precision that they use (`.acc3`). Those marks tell the steps apart, and so their operands.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import groupby

from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.g4.temporaries.accesses import Expected, Maker, TempAccess, join
from grfscope.gen.g4.temporaries.statements import (
    Origin,
    Place,
    Statement,
    Statements,
    VisaOperand,
    constant,
)
from grfscope.gen.ir import Alias, Instruction, Operand
from grfscope.support.patterns import regex
from grfscope.target.types import File

# A step is its destination and its sources, each with its mark. x and y are the statement's
# operands, numbers are constants, and other letters are temporaries in the order of declaration.
# The copies of x and y, if any, are a and b. An immediate operand gets a variable of its own.
_SEQUENCES = (
    "c2 x y; d3 0 x c2; e4 1 y c2; f5 e4 e4 e4; g6 0 d3 f5; c g6 x c2",
    "c2 x y; d3 0 x c2; e4 1 y c2; f5 x y d3; g6 c2 e4 c2; h7 1 y g6; c8 c2 e4 g6; d9 d3 f5 g6; "
    "g2 g6 c8 h7; f3 x y d9; c d9 f3 g2",
    "c2 x y; d3 0 x c2; e4 1 y c2; g5 c2 e4 c2; f6 x y d3; d7 d3 f6 g5; a8 x y d7; c d7 a8 g5",
    "b2 x; c3 0 .5 b2; e4 0 x b2; d5 .5 e4 c3; c6 c3 d5 c3; b7 e4 d5 e4; d8 x b7 b7; b b7 c6 d8",
    "b2 x; f4 0 x b2; d3 0 .5 b2; e5 .5 f4 d3; b8 f4 e5 f4; c7 x b8 b8; b b8 d3 c7",
    "b2 x; d3 0 .5 b2; f4 0 x b2; e5 .5 f4 d3; c7 1 1.5 e5; b8 0 e5 f4; e9 0 e5 d3; b8 f4 c7 b8; "
    "c7 d3 c7 e9; d3 x b8 b8; b b8 d3 c7",
)
_CONSTANTS = {
    "0": (0,),
    ".5": (0x3F000000, 0x3FE0000000000000),
    "1": (0x3F800000, 0x3FF0000000000000),
    "1.5": (0x3FF8000000000000,),
}
_COPIES = {"x": "a", "y": "b"}
_FLAG, _IMMEDIATE, _UNUSED = "flag", "immediate", "unused"
_ROLE = regex(r"([a-z])(\d?)|(\S+)")
_MARK = regex(r"\.acc(\d)")
_STARTS = ("math.invm", "math.rsqrtm")

_Marks = tuple[str, str]
"""Those of a step's destination and last source, which no other step of its sequence has."""
_Roles = dict[str, list[TempAccess]]


def _steps(sequence: str) -> dict[_Marks, list[str]]:
    steps = [_ROLE.findall(step) for step in sequence.split(";")]
    return {
        (step[0][1], step[-1][1]): [letter or number for letter, _, number in step]
        for step in steps
    }


_STEPS = [_steps(each) for each in _SEQUENCES]


def settle_macros(
    accesses: list[TempAccess], statements: Statements | None
) -> dict[TempAccess, TempAccess]:
    """Return the repeated reads of the statements' own operands, each with the first such read."""
    starts = {each.visa for each in accesses if each.instruction.mnemonic in _STARTS}
    expansions = defaultdict(list)
    for access in accesses if starts else ():
        expansions[access.visa].append(access)
    pool = [a for a in accesses if a.block == 0 and a.writes and a.instruction.no_mask]
    repeated: dict[TempAccess, TempAccess] = {}
    copies: dict[object, TempAccess] = {}
    for visa in sorted(starts):
        statement = statements.get(visa) if statements else None
        roles = _roles(expansions[visa], statements)
        if statements and statement:
            _note_slots(roles, statement, expansions[visa])
            _share_copies(roles, statement, statements, copies)
        results = (
            a.operand for a in expansions[visa] if a.writes and a.instruction.opcode == "madm"
        )
        widest = max(results, key=lambda operand: operand.end, default=None)
        for rank, (role, group) in enumerate(sorted(roles.items())):
            if role in ("x", "y"):
                firsts = {a.instruction.first_lane: a for a in reversed(group)}
                repeated |= {a: firsts[a.instruction.first_lane] for a in group}
            elif role in _CONSTANTS:
                _share_constant(role, group, pool)
            elif widest:
                _declare(group, rank, widest)
        if statement and statement.lanes == 1:
            repeated |= _take_moved_definitions(roles)
    return {read: first for read, first in repeated.items() if read is not first}


def _operands(instruction: Instruction) -> list[Operand]:
    return [op for op in (instruction.dst, *instruction.srcs) if op and op.text[:4] != "null"]


def _marks(instruction: Instruction) -> _Marks:
    marks = ["".join(_MARK.findall(operand.text)) for operand in _operands(instruction)]
    return marks[0], marks[-1]


def _roles(expansion: list[TempAccess], statements: Statements | None) -> _Roles:
    """Sort an expansion's accesses by their roles. An unknown sequence has none."""
    code = [a for a in expansion if a.instruction.mnemonic in (*_STARTS, "madm")]
    marks = {each.instruction: _marks(each.instruction) for each in code}
    steps = next((each for each in _STEPS if each.keys() == {*marks.values()}), None)
    if steps is None or any(len(_operands(each)) != len(steps[marks[each]]) for each in marks):
        return {}
    roles: _Roles = defaultdict(list)
    result, copies, kills = [*steps.values()][-1][0], [], []
    is_done: dict[int, bool] = {}
    """For each first lane whose steps have begun, whether they have ended."""
    for access in expansion:
        each, operand = access.instruction, access.operand
        if access.file is File.FLAG:
            roles[_FLAG].append(access)
        elif each in marks:
            roles[steps[marks[each]][_operands(each).index(operand)]].append(access)
            is_done[each.first_lane] = not marks[each][0]
        elif each.opcode == opcodes.KILL:
            kills.append(access)
        elif operand.type in ("uw", "ud"):
            if each.opcode == "mov" and constant(each.srcs[0].text) is not None:
                roles[_FLAG].append(access)
        elif is_done.get(each.first_lane):
            if not access.writes and operand is each.srcs[0]:
                roles[result].append(access)
        elif access.writes:
            copies.append(access)
    if statements and statements.opcode(expansion[0].visa) == "inv":
        roles["1"] += roles.pop("x", [])
    _take_copies(roles, copies, statements)
    # A scalar's variable that a later step reuses has its kill before the statement that sets it.
    statement = statements.get(expansion[0].visa) if statements else None
    is_scalar = statement is not None and statement.lanes == 1
    set_before = [copy for role, copy in _COPIES.items() if is_scalar and roles.get(role)]
    _take_kills(roles, kills, set_before)
    return {role: group for role, group in roles.items() if group}


def _take_copies(roles: _Roles, copies: list[TempAccess], statements: Statements | None) -> None:
    """An operand is copied if it is a scalar, has a modifier or is not aligned."""
    operands = [pair for pair in _COPIES.items() if roles[pair[0]]]
    by_start = sorted(copies, key=lambda access: access.operand.start)
    rows = [[*row] for _, row in groupby(by_start, key=lambda access: access.operand.start)]
    if statements and rows and _is_divisor_first(rows[0], statements):
        operands.reverse()
    statement = statements.get(copies[0].visa) if statements and copies else None
    sources = _sources(statement) if statement else {}
    for row in rows:
        for (operand, copy), write in zip(operands, row, strict=False):
            is_constant = isinstance(sources.get(operand), int)
            role = f"{_IMMEDIATE} {operand}" if is_constant else copy
            roles[role] += [write, *roles.pop(operand, ())]


def _sources(statement: Statement) -> dict[str, VisaOperand | int]:
    return dict(zip([*_COPIES][statement.opcode == "inv" :], statement.srcs, strict=False))


def _is_divisor_first(copies: list[TempAccess], statements: Statements) -> bool:
    """Go by what the moves read. Failing that, a dividend that is a plain vector needs no copy."""
    statement = statements.get(copies[0].visa)
    if statement is None or len(statement.srcs) != len(_COPIES):
        return False
    chains = [statements.origins(each, 0, statement.number) for each in statement.srcs]
    straight, crossed = (sum(map(_reads, copies, order)) for order in (chains, chains[::-1]))
    if straight != crossed:
        return crossed > straight
    first = statement.srcs[0]
    return not isinstance(first, int) and first.at(0) != first.at(1) and not first.has_modifier


def _reads(copy: TempAccess, chain: list[Origin]) -> bool:
    """Return whether a move's source is at one of these places, as far as the dump shows it."""
    for source in copy.instruction.srcs[:1]:
        if source.var:
            return Place(source.var, source.start) in chain
        if (value := constant(source.text)) is not None:
            return value in chain
    return any(isinstance(each, Place) and isinstance(each.owner, Alias) for each in chain)


def _note_slots(roles: _Roles, statement: Statement, expansion: list[TempAccess]) -> None:
    """Tell tracing which operand each copy reads."""
    for slot, role in enumerate(_sources(statement)):
        writes = (each.instruction for each in roles.get(_COPIES[role], ()) if each.writes)
        moves = {each for each in writes if each.opcode == "mov"}
        for access in expansion if moves else ():
            if access.instruction in moves and not access.writes:
                access.slot = slot


def _share_copies(
    roles: _Roles, statement: Statement, statements: Statements, copies: dict[object, TempAccess]
) -> None:
    """Value numbering lets an operand use the copy that an earlier sequence of its block made.

    A constant may also use, negated, the copy of its opposite.
    """
    for role, source in _sources(statement).items():
        reads = roles.get(role, [])
        own = roles.get(f"{_IMMEDIATE} {role}") or roles.get(_COPIES[role], [])
        if not (reads or own):
            continue
        where = (reads or own)[0].block, statement.first_lane, statement.lanes
        keys = [(source, where)]
        value = statements.origins(source, 0, statement.number)[-1]
        if isinstance(value, int) and (not reads or reads[0].operand.modifier):
            keys.append((value, where))
        if reads and (copy := next((copies[key] for key in keys if key in copies), None)):
            join([copy, *roles.pop(role)])
            for read in reads:
                read.is_settled, read.expected = True, copy.expected
        elif not reads and own[0].instruction.opcode == "mov":
            copies |= dict.fromkeys(keys, own[0])


def _take_kills(roles: _Roles, kills: list[TempAccess], but: list[str]) -> None:
    """Each temporary has a kill before its first access. The others are of unused ones."""
    own = [group for role, group in roles.items() if group and _is_own(role) and role not in but]
    for group in sorted(own, key=lambda group: -min(each.position for each in group)):
        start = min(each.position for each in group)
        if kill := next((each for each in reversed(kills) if each.position < start), None):
            kills.remove(kill)
            group.append(kill)
    roles |= {f"{_UNUSED} {at}": [kill] for at, kill in enumerate(kills)}


def _is_own(role: str) -> bool:
    return role not in _CONSTANTS and role not in _COPIES and not role.startswith(_IMMEDIATE)


def _declare(group: list[TempAccess], rank: int, widest: Operand) -> None:
    """Only the result stays open, since a removed move may leave its reads to other statements."""
    last = max(group, key=lambda access: (access.position, access.writes))
    order = Maker.TRANSLATION, last.visa, 0, rank
    join(group)
    for access in group:
        is_result = access.writes and not _MARK.search(access.operand.text)
        is_open = is_result and access.instruction.opcode == "madm" and last.writes
        access.is_settled = not is_open
        access.readers = [] if is_open else access.readers or [access]
        if not any(each.file for each in group):
            access.expected = Expected(order, widest.end, widest.type, no_spill=True)


def _take_moved_definitions(roles: _Roles) -> dict[TempAccess, TempAccess]:
    """A scalar operand is always copied. Its definition may have replaced the move, though.

    The copy is then the variable of a kill that seemed unused, and tracing finds its write.
    If a later step reuses that variable, return its accesses, each with the operand's read.
    """
    reused: dict[TempAccess, TempAccess] = {}
    moved = [role for role in _COPIES if role in roles]
    kills = [group[0] for role, group in roles.items() if role.startswith(_UNUSED)]
    for role, kill in zip(moved, kills, strict=False):
        roles[role][0].expected = kill.expected
        if kill.expected:
            kill.expected = replace(kill.expected, order=(Maker.WORKAROUND, kill.visa, 0, 0))
    for role in moved:
        for access in roles.get(_COPIES[role], ()):
            roles[role][0].expected, reused[access] = access.expected, roles[role][0]
    return reused


def _share_constant(role: str, reads: list[TempAccess], pool: list[TempAccess]) -> None:
    """The constants are set once, at the start of the kernel, the last declared first."""
    for write in pool:
        each, read = write.instruction, reads[0]
        is_alike = (write.operand.type, write.bytes) == (read.operand.type, read.bytes)
        if is_alike and each.srcs and constant(each.srcs[0].text) in _CONSTANTS[role]:
            order = Maker.TRANSLATION, read.visa, 1, -write.position
            expected = write.expected or Expected(order, write.operand.end, write.operand.type)
            join([write, *reads])
            for access in (write, *reads):
                access.is_settled, access.expected = True, expected
            return
