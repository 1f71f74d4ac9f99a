"""Describe values by the instructions that make and use them. No debug information is needed."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct

from grfscope.gen import opcodes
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


def describe(operations: Iterable[Operation], flags: Collection[int]) -> dict[int, Description]:
    """Describe each value that the operations mention."""
    flow = _DataFlow(operations, flags)
    return {value: flow.description(value) for value in flow.makers.keys() | flow.users}


class _DataFlow:
    def __init__(self, operations: Iterable[Operation], flags: Collection[int]) -> None:
        self._flags = flags
        self.makers: dict[int, list[Operation]] = defaultdict(list)
        self.users: dict[int, list[tuple[Operation, Use]]] = defaultdict(list)
        for each in operations:
            for value in each.writes:
                self.makers[value].append(each)
            for value, use in each.reads:
                self.users[value].append((each, use))
        self._addressed = self._leading_to(is_address=True)
        self._consumed = self._leading_to(is_address=False)

    def _leading_to(self, *, is_address: bool) -> dict[int, Operation]:
        """Return the values from which an address, or else data, is computed, with its user."""
        found = {
            value: user
            for value, users in self.users.items()
            for user, use in reversed(users)
            if (use is _ADDRESS if is_address else self._consumes(user, use))
        }
        pending, left_out = list(found), set(self._flags)
        if is_address:
            left_out.update(v for v, own in self.makers.items() if any(m.is_float for m in own))
        for value in pending:
            for maker in self.makers.get(value, ()):
                for source, _ in () if maker.is_message else maker.reads:
                    if source not in found and source not in left_out:
                        found[source] = found[value]
                        pending.append(source)
        return found

    def _consumes(self, user: Operation, use: Use) -> bool:
        if user.is_message:
            return use is not Use.ADDRESS
        return user.action in ("dpas", "comparison", "branch")

    def description(self, value: int) -> Description:
        makers, users = self.makers.get(value, []), self.users.get(value, [])
        maker = next((m for m in makers if m.action != _MOVE), makers[0] if makers else None)
        if value in self._flags:
            text = f"flag set by {maker.named}" if maker else "flag"
            return Description(text, "flags", is_flag=True)
        if maker is None:
            return INPUT
        uses = [use for _, use in users]
        if maker.action == "dpas" or _ACCUMULATOR in uses:
            return Description("dpas accumulator", "dpas accumulators")
        dpas = "dpas" in [user.action for user, _ in users]
        if load := self._load_behind(makers):
            if load.action == _ATOMIC:
                return Description(f"result of {load.named}", "results of atomics", is_load=True)
            text = load.action + ", repacked" * (load not in makers) + ", for a dpas" * dpas
            return Description(text, load.action.replace(_LOAD, "loads", 1), is_load=True)
        if value in self._addressed and value not in self._consumed:
            text = f"address for {self._addressed[value].named}"
            return Description(text, "addresses", is_address=True)
        if dpas:
            return Description("dpas operand", "dpas operands")
        if users and uses.count(_DATA) == len(uses):
            return Description(f"data for {users[0][0].named}", "data to store")
        return self._computed(value, maker)

    def _computed(self, value: int, maker: Operation) -> Description:
        makers, users = self.makers[value], self.users.get(value, [])
        own = set(map(id, makers))
        user = next((each for each, _ in users if id(each) not in own), None)
        purpose = f" for {user.named}" if user else ""
        if maker.action == _MOVE and not any(each.reads for each in makers):
            return Description(f"constant{purpose}", "constants")
        is_stepped = maker.action == "addition" and {each for each, _ in maker.reads} == {value}
        if is_stepped and any(each.action == "comparison" for each, _ in users):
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
            makers = [maker for each in sources for maker in self.makers.get(each, ())[:1]]
        is_loaded = all(each.is_message and each.action != "message" for each in makers)
        return makers[0] if makers and is_loaded else None
