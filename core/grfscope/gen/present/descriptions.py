"""Describe values by the instructions that make and use them. No debug information is needed."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import starmap

from msgspec import Struct

from grfscope.gen import opcodes
from grfscope.support.grouping import grouped
from grfscope.views.locations import Location
from grfscope.views.variables import Description

INPUT = Description("kernel argument or thread payload", "arguments and payload")
SPILL_TEMPORARY = Description("temporary of the spill code", "spill temporaries")
UNUSED = Description("value that no instruction mentions", "other values")

_LOAD, _STORE, _ATOMIC = "load", "store", "atomic operation"
_MESSAGES = (
    (r"fence|gateway|spawner|barrier|end of thread|\.gtwy", "message"),
    (r"load_block2d|2d block (?:load|read)", "2D block load"),
    (r"store_block2d|2d block (?:store|write)", "2D block store"),
    (r"atomic", _ATOMIC),
    (r"sampl|\.smpl", "sampler load"),
    (r"slm.*(?:load|read)|load\S*slm", "load from local memory"),
    (r"slm.*(?:store|write)|store\S*slm", "store to local memory"),
    (r"store|write|scatter\d?_|scatter\b|_st\b", _STORE),
    (r"load|read|gather|_ld", _LOAD),
)
_COMPUTATIONS = {
    "addition": "add add3 addc avg",
    "subtraction": "subb",
    "multiplication": "mul mulh mach macl mullh madw",
    "multiply-add": "mad pseudo_mad mac madm lrp",
    "dot product": "dp2 dp3 dp4 dp4a dph",
    "shift": "shl shr asr",
    "rotation": "rol ror",
    "bitwise operation": "and or xor not bfn bfe bfi1 bfi2 bfrev cbit fbh fbl lzd",
    "selection": "sel csel min max",
    "comparison": "cmp cmpn",
    "math function": "math exp log inv div sqrt rsqrt sin cos pow",
    "rounding": "rndd rnde rndu rndz frc srnd",
    "move or conversion": "mov movi smov fcvt",
    "dpas": "dpas dpasw bdpas",
    "branch": " ".join(opcodes.FLOW),
}
_ACTIONS = {opcode: words for words, own in _COMPUTATIONS.items() for opcode in own.split()}
_MOVE = _ACTIONS["mov"]


class Use(Enum):
    OPERAND = auto()
    ADDRESS = auto()
    DATA = auto()  # what a message writes to memory
    ACCUMULATOR = auto()


_OPERAND, _ADDRESS, _DATA, _ACCUMULATOR = Use  # Looking an enum's member up is slow.


class Operation(Struct, frozen=True):
    """An instruction of the program itself, which spill code is not. Values go by their ids."""

    action: str
    """What it is in words, such as `multiply-add` or `2D block load`."""
    location: Location | None
    writes: Sequence[int]
    reads: Sequence[tuple[int, Use]]
    is_message: bool = False
    is_float: bool = False
    """Whether it computes a floating-point number, which is never an address or an index."""

    @property
    def named(self) -> str:
        """Such as `the store at attend.cl:58`, or `a store` where the line is not known."""
        if self.location:
            return f"the {self.action} at {self.location}"
        return f"{'an' if self.action[0] in 'aeiou' else 'a'} {self.action}"


def _plural(action: str) -> str:
    return "moves" if action == _MOVE else f"{action}s"


def computation(opcode: str) -> str:
    return _ACTIONS.get(opcode) or f"{opcode} instruction"


@lru_cache(maxsize=1024)
def message(text: str, has_result: bool) -> str:
    """Tell what a send does from its mnemonic and the compiler's words for it."""
    found = (words for pattern, words in _MESSAGES if re.search(pattern, text, re.IGNORECASE))
    return next(found, _LOAD if has_result else "message")


def uses_of(action: str, is_message: bool, count: int) -> list[Use]:
    """Return the use of each source. A message takes its address first."""
    if is_message:
        is_addressed = action != "message"
        later = Use.DATA if _STORE in action or action == _ATOMIC else Use.ADDRESS
        return [Use.ADDRESS, *[later] * count] if is_addressed else [Use.OPERAND] * count
    return [_ACCUMULATOR if action == "dpas" else _OPERAND, *[_OPERAND] * count]


class CodeIndex(Struct, frozen=True):
    """Positions among the operations, each list in the order of the code."""

    writers: Mapping[int, Sequence[int]]
    readers: Mapping[int, Sequence[int]]
    """By value, in the order of their first reads."""
    special: Iterable[int]
    """At least the dpas instructions, and all that use a value as an address."""


def describe(operations: Iterable[Operation], flags: Collection[int]) -> dict[int, Description]:
    """Describe each value that the operations mention."""
    code = list(operations)
    writers = grouped((value, at) for at, each in enumerate(code) for value in each.writes)
    readers = grouped((value, at) for at, each in enumerate(code) for value, _ in each.reads)
    flow = DataFlow(code, CodeIndex(writers, readers, range(len(code))), flags)
    return {value: flow.description(value) for value in writers.keys() | readers}


class DataFlow:
    """Reads only the operations near the values that it is asked about, and those for addresses."""

    def __init__(self, code: Sequence[Operation], index: CodeIndex, flags: Collection[int]) -> None:
        self._code, self._index, self._flags = code, index, flags
        self._consumed: dict[int, bool] = {}
        self._addresses: dict[int, Operation] = {}
        """The values that are used as addresses, each with the first operation that does so."""
        self._accumulators: set[int] = set()
        self._dpas_operands: set[int] = set()
        for each in map(code.__getitem__, index.special):
            for value, use in each.reads:
                if use is _ADDRESS:
                    self._addresses.setdefault(value, each)
                elif use is _ACCUMULATOR:
                    self._accumulators.add(value)
                if each.action == "dpas":
                    self._dpas_operands.add(value)

    def mentions(self, value: int) -> bool:
        return value in self._index.writers or value in self._index.readers

    def description(self, value: int) -> Description:
        makers = self._makers(value)
        maker = next((m for m in makers if m.action != _MOVE), makers[0] if makers else None)
        if value in self._flags:
            text = f"flag set by {maker.named}" if maker else "flag"
            return Description(text, "flags", is_flag=True)
        if maker is None:
            return INPUT
        if maker.action == "dpas" or value in self._accumulators:
            return Description("dpas accumulator", "dpas accumulators")
        dpas = value in self._dpas_operands
        if load := self._load_behind(makers):
            if load.action == _ATOMIC:
                return Description(f"result of {load.named}", "results of atomics", is_load=True)
            text = load.action + ", repacked" * (load not in makers) + ", for a dpas" * dpas
            return Description(text, load.action.replace(_LOAD, "loads", 1), is_load=True)
        if value in self._addressed and not self._is_consumed(value):
            text = f"address for {self._addressed[value].named}"
            return Description(text, "addresses", is_address=True)
        if dpas:
            return Description("dpas operand", "dpas operands")
        first = next(self._users(value), None)
        if first and first.is_message and all(use is _DATA for _, use in self._uses(value)):
            return Description(f"data for {first.named}", "data to store")
        return self._computed(value, maker, makers)

    def _makers(self, value: int) -> list[Operation]:
        return [*map(self._code.__getitem__, self._index.writers.get(value, ()))]

    def _users(self, value: int) -> Iterator[Operation]:
        return map(self._code.__getitem__, self._index.readers.get(value, ()))

    def _uses(self, value: int) -> Iterator[tuple[Operation, Use]]:
        for user in self._users(value):
            yield from ((user, use) for read, use in user.reads if read == value)

    @cached_property
    def _addressed(self) -> dict[int, Operation]:
        """The values from which an address is computed, each with the address's user."""
        pending = [value for value in self._index.readers if value in self._addresses]
        found, seen = self._addresses.copy(), {*pending, *self._flags}
        for value in pending:
            for maker in self._makers(value):
                for source, _ in () if maker.is_message else maker.reads:
                    if source not in seen:
                        seen.add(source)
                        if not any(each.is_float for each in self._makers(source)):
                            found[source] = found[value]
                            pending.append(source)
        return found

    def _is_consumed(self, value: int) -> bool:
        """Return whether data is computed from a value, by a search for a use that consumes it."""
        known, came_from = self._consumed, {value: value}
        pending = [value]
        for current in pending:
            if known.get(current) is False:
                continue
            if current in known or any(starmap(_consumes, self._uses(current))):
                while not known.get(value):
                    known[current], current = True, came_from[current]
                return True
            for user in () if current in self._flags else self._users(current):
                for result in () if user.is_message else user.writes:
                    if result not in came_from:
                        came_from[result] = current
                        pending.append(result)
        known.update(dict.fromkeys(pending, False))
        return False

    def _computed(self, value: int, maker: Operation, makers: Sequence[Operation]) -> Description:
        user = next((each for each in self._users(value) if value not in each.writes), None)
        purpose = f" for {user.named}" if user else ""
        if maker.action == _MOVE and not any(each.reads for each in makers):
            return Description(f"constant{purpose}", "constants")
        is_stepped = maker.action == "addition" and {each for each, _ in maker.reads} == {value}
        if is_stepped and any(each.action == "comparison" for each in self._users(value)):
            return Description("loop counter", "loop counters")
        if value in self._addressed:
            return Description(f"index for {self._addressed[value].named}", "indices")
        if maker.is_message:
            return Description(f"result of {maker.named}", "results of messages")
        return Description(f"{maker.action} result{purpose}", _plural(maker.action))

    def _load_behind(self, makers: Sequence[Operation]) -> Operation | None:
        """Return the load that makes a value, itself or through moves and nothing else."""
        if not makers[0].is_message and makers[0].action != _MOVE:
            return None
        if all(each.action == _MOVE for each in makers):
            sources = {value for each in makers for value, _ in each.reads}
            writers = self._index.writers
            makers = [self._code[at] for each in sources for at in writers.get(each, ())[:1]]
        is_loaded = all(each.is_message and each.action != "message" for each in makers)
        return makers[0] if makers and is_loaded else None


def _consumes(user: Operation, use: Use) -> bool:
    if user.is_message:
        return use is not _ADDRESS
    return user.action in ("dpas", "comparison", "branch")
