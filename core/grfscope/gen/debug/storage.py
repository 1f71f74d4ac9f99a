"""Find the vISA variables that hold the values of an LLVM function."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from grfscope.gen.debug.functions import DEBUG_CALL, VALUE, LlvmFunction, LlvmLine
from grfscope.gen.debug.visa_code import MOVES, Place, VisaCode, VisaInstruction
from grfscope.support.patterns import regex

CASTS = ("bitcast", "inttoptr", "ptrtoint", "addrspacecast", "freeze")
"""These keep a value's bits."""

_MAY_NEED_NO_CODE = (*CASTS, "extractelement", "insertelement", "extractvalue")
_MOST_ROUNDS = 3
_INCOMING = regex(rf"\[ ((?:[^\[\],<]|<[^>]*>)*), ({VALUE}) \]")


def incoming(phi: LlvmLine) -> list[tuple[str, str]]:
    """Return each value of a phi with the block that it comes from."""
    return _INCOMING.findall(phi.text)


def code_of(
    function: LlvmFunction, code: VisaCode, assembly: Iterator[range]
) -> dict[LlvmLine, range]:
    """Return the instructions of each line that has an id: all up to those of the next one."""
    lines = [each for each in function.lines if each.visa is not None]
    starts = sorted((code.index_of(each.visa or 0), at) for at, each in enumerate(lines))
    ends = [*(start for start, _ in starts[1:]), starts[-1][0] + 1] if starts else []
    ranges = {
        lines[at]: range(start, min(end, len(code.ids)))
        for (start, at), end in zip(starts, ends, strict=True)
    }
    if code.assembly:
        for line, own in ranges.items():
            last = next((at for at in own if code.ids[at] is None), own.stop)
            ranges[line] = (
                next(assembly, range(0)) if line.is_inline_assembly else own[: last - own.start]
            )
    return ranges


class Storage:
    """Each value is in one place, or in two if it is split into halves of 16 lanes."""

    def __init__(
        self, function: LlvmFunction, code: VisaCode, ranges: Mapping[LlvmLine, range]
    ) -> None:
        self._function, self._code, self._ranges = function, code, ranges
        self.places: dict[str, tuple[Place, ...]] = {}
        self._copies: dict[str, dict[str | None, set[str]]] = {}
        self._find_results()
        self._find_aliases_and_phis()
        for _ in range(_MOST_ROUNDS):
            if not self._find_by_elimination():
                break
            self._find_aliases_and_phis()

    def _find_results(self) -> None:
        lines = [each for each in self._function.lines if each in self._ranges]
        for at, line in enumerate(lines):
            if not line.result or not self._ranges[line]:
                continue
            own = self._own_code(line)
            if line.opcode == "extractvalue":
                self._share_pair(lines[at - 1], line, own)
            elif places := self._last_written(own):
                self.places[line.result] = places

    def _own_code(self, line: LlvmLine) -> list[VisaInstruction]:
        """The moves for phis and constants come before a branch's id, and are not the line's."""
        indices = self._ranges[line]
        own = [self._code[at] for at in indices]
        if indices.stop not in self._branches or line.is_inline_assembly:
            return own
        ids = [self._code.ids[at] or 0 for at in indices]
        # A gap in the ids is the branch's change of line.
        own = own[: next((n for n, id_ in enumerate(ids) if id_ != ids[0] + n), len(ids))]
        computing = [n for n, each in enumerate(own) if each.opcode not in MOVES]
        moves = [each for each in own[computing[-1] + 1 if computing else 0 :] if each.written]
        if computing:
            last = own[computing[-1]]
            # After a call or a message, moves can bring the result to its variable.
            is_direct = line.opcode not in ("load", "call", "extractvalue")
            return own[: computing[-1] + 1] + ([] if is_direct else _copies_of(last, moves))
        if line.opcode in _MAY_NEED_NO_CODE:
            operands = self._function.operands(line)
            roots = {place.root for each in operands for place in self.places.get(each, ())}
            if moves and roots.isdisjoint((*moves[0].read, *_root(moves[0]))):
                return []
        second = next((each for each in moves[1:3] if each.is_second_half), None)
        return [*moves[:1], *filter(None, [second])]

    def _last_written(self, own: Sequence[VisaInstruction]) -> tuple[Place, ...]:
        """The last instruction for each half of the lanes writes the result."""
        last = {each.is_second_half: each.written for each in own if each.written}
        return tuple({each.root: each for each in reversed(last.values())}.values())

    def _share_pair(self, before: LlvmLine, line: LlvmLine, own: list[VisaInstruction]) -> None:
        """Both halves of an emulated 64-bit result have one id. The low one is finished first."""
        if before.opcode != "extractvalue" or before.visa != line.visa:
            self.places[line.result] = self._last_written(own)
            return
        for is_second in (False, True):
            unread: dict[str, Place] = {}
            for each in (each for each in own if each.is_second_half is is_second):
                for root in each.read:
                    unread.pop(root, None)
                if each.written:
                    unread.setdefault(each.written.root, each.written)
            if len(unread) == 2:
                for half in (before, line):
                    place = [*unread.values()][half.text.partition(", !")[0].endswith("1")]
                    self.places[half.result] = (*self.places.get(half.result, ()), place)

    def _find_aliases_and_phis(self) -> None:
        """A line without code shares its operand's variable. A phi's is told by its edges."""
        waiting: dict[str, list[LlvmLine]] = defaultdict(list)
        pending = deque(
            each
            for each in self._function.lines
            if each.opcode in (*_MAY_NEED_NO_CODE, "phi") and each.result not in self.places
        )
        for line in pending:
            for operand in set(self._function.operands(line)):
                waiting[operand].append(line)
        while pending:
            line = pending.popleft()
            if line.result not in self.places:
                places = self._of_phi(line) if line.opcode == "phi" else self._of_alias(line)
                if places:
                    self.places[line.result] = places
                    pending += waiting.pop(line.result, ())

    def _of_alias(self, line: LlvmLine) -> tuple[Place, ...]:
        operands = self._function.operands(line)
        places = self.places.get(operands[0], ()) if operands and line.visa is not None else ()
        if line.opcode == "extractelement":
            index = line.text.partition(", ")[2].partition(",")[0]
            return tuple(Place(each.root, f"{each.part}[{index}]") for each in places)
        return () if line.opcode == "extractvalue" else places

    def _of_phi(self, phi: LlvmLine) -> tuple[Place, ...]:
        """On each edge, the value is either in the phi's variable already, or is moved there."""
        candidates: set[str] | None = None
        halves = 0
        for value, block in incoming(phi):
            roots = {each.root for each in self.places.get(value, ())}
            if roots:
                copies = self._copies_in(block)
                is_own = self._block_of(value) == block  # Its own code can be one of the moves.
                kept = roots if is_own else {each for each in roots if each not in copies[None]}
                found = kept.union(*(copies.get(root, ()) for root in roots))
                candidates = found if candidates is None else candidates & found
                halves = max(halves, len(roots))
        if candidates and len(candidates) > halves:
            for value, block in incoming(phi):
                if not value.startswith("%") and value not in ("undef", "poison"):
                    candidates &= self._copies_in(block)[None]
        is_certain = candidates and len(candidates) <= halves
        return tuple(map(Place, sorted(candidates))) if candidates and is_certain else ()

    def _block_of(self, value: str) -> str | None:
        """Return None for an argument or a phi, which have no code."""
        at = self._function.defined_at.get(value, -1)
        line = self._function.lines[at]
        return None if at < 0 or line.opcode == "phi" else line.block

    def _copies_in(self, block: str) -> dict[str | None, set[str]]:
        """Return where each variable's value is after the moves before a block's branch.

        None has all the variables that they write. Those lose the value that they had.
        """
        if block not in self._copies:
            moves = []
            if branch := self._branch_of.get(block):
                at = self._ranges[branch].start
                # A branch that falls through has no code, so the next block's label comes first.
                falls_through = self._code.ids[at : at + 1] != [branch.visa]
                moves = self._code.moves_before(at, skipped_labels=falls_through)
            origins: dict[str, str] = {}
            for move in moves:
                source = move.read[0] if move.read else ""
                origins.update(dict.fromkeys(_root(move), origins.get(source, source)))
            copies = self._copies[block] = defaultdict(set)
            copies[None] = set(origins)
            for root, origin in origins.items():
                copies[origin].add(root)
        return self._copies[block]

    def _find_by_elimination(self) -> bool:
        """An argument or a phi is the variable that its user reads and no other operand is in.

        Return whether any was found.
        """
        function = self._function
        votes: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
        phis = {each.result for each in function.lines if each.opcode == "phi"}
        wanted = phis.union(function.arguments) - self.places.keys()
        for line, indices in self._ranges.items():
            if not indices or line.opcode == DEBUG_CALL or not line.result:
                continue
            operands = set(function.operands(line))
            unknown = [each for each in operands if each not in self.places]
            if len(unknown) == 1 and unknown[0] in wanted:
                own = self._own_code(line)
                known = {place.root for each in operands for place in self.places.get(each, ())}
                read: set[str] = set()
                for each in own:
                    read.update(root for root in each.read if root not in known)
                    known.update(_root(each))
                if 0 < len(read) <= len({each.is_second_half for each in own}):
                    votes[unknown[0]][tuple(sorted(read))] += 1
        for value, counts in votes.items():
            self.places[value] = tuple(map(Place, counts.most_common(1)[0][0]))
        return bool(votes)

    @cached_property
    def _branch_of(self) -> dict[str, LlvmLine]:
        """The branch of each block that has code."""
        return {line.block: line for line in self._ranges if line.opcode == "br"}

    @cached_property
    def _branches(self) -> set[int]:
        """The index at which each of those starts."""
        return {self._ranges[each].start for each in self._branch_of.values()}


def _root(instruction: VisaInstruction) -> tuple[str, ...]:
    return (instruction.written.root,) if instruction.written else ()


def _copies_of(last: VisaInstruction, moves: list[VisaInstruction]) -> list[VisaInstruction]:
    """Return the moves that follow an instruction and unpack its result into one variable."""
    own: list[VisaInstruction] = []
    for move in moves:
        is_same = not own or _root(move) == _root(own[0]) or move.is_second_half
        if not is_same or (last.written and last.written.root not in move.read):
            break
        own.append(move)
    return own
