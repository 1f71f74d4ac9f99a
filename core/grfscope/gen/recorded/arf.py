"""Follow spilled flag and address variables into their slots and their short-lived registers."""

from __future__ import annotations

from grfscope.gen.g4.operands import bind, is_unresolved
from grfscope.gen.ir import Form, Kind, Operand, Variable
from grfscope.gen.recorded.pairing import Pairing, is_anonymous
from grfscope.gen.recorded.series import ADDRESS_SPILL, FLAG_SPILL
from grfscope.gen.recorded.webs import DumpWeb, DumpWebs
from grfscope.target.types import File
from grfscope.views.stage import Role

_FILES = {FLAG_SPILL: File.FLAG, ADDRESS_SPILL: File.ADDRESS}


class ArfSpills:
    def __init__(self, webs: DumpWebs, step: str | None) -> None:
        self._webs, self._file = webs, _FILES.get(step or "")
        self._spilled: set[Variable] = set()
        self._served: set[tuple[Operand, Role]] = set()

    def take_operand(self, user: Pairing, operand: Operand, was: Operand, writes: bool) -> None:
        """Identify a nameless operand that was a flag or address variable in the stage before."""
        variable = was.var
        assert variable is not None
        is_spilled = variable in self._spilled or not is_anonymous(variable)
        if not is_spilled and not (operand is user.now.condition and user.is_stored):
            bind(operand, variable)
        elif _needs_register(user, operand):
            self._spilled.add(variable)
            base, kind = (variable, "register"), Kind.RELOADED
            predicate = user.was.predicate if user.was else None
            if writes and predicate and predicate.var is variable and base in self._webs.latest:
                self._webs.latest[base].add(operand, variable, True)  # One flag serves as both.
            elif writes:
                self._webs.writing(base, operand, kind, variable.file).add(operand, variable, True)
            else:
                self._webs.reading(base, kind, variable.file).add(operand, variable, False)
        else:
            self._slot(variable).add(operand, variable, writes)

    def take_move(self, move: Pairing) -> bool:
        """Return whether a new move is a load or a store, and if so identify its operands."""
        now = move.now
        target, source = now.dst, now.srcs[0]
        if self._file is None or target is None:
            return False
        is_flag = self._file is File.FLAG
        variable = self._claim(move.previous, Role.SPILL) if move.follows_definition else None
        if variable is not None:
            now.role = Role.FLAG_SPILL
            register = self._webs.reading((variable, "register"), Kind.RELOADED, variable.file)
            into, out_of = self._slot(variable), register
            register.is_stored = True
        elif (variable := self._claim(move.next, Role.FILL)) is not None:
            now.role = Role.FLAG_FILL if is_flag else Role.ADDRESS_FILL
            base = variable, "register"
            # A wide address variable is loaded by several moves.
            begun = self._webs.latest.get(base) if target.start else None
            into = begun or self._webs.start(base, Kind.RELOADED, variable.file)
            out_of = self._slot(variable)
        else:
            return False
        self._spilled.add(variable)
        for web, operand, writes in ((out_of, source, False), (into, target, True)):
            web.parent = variable
            if is_unresolved(operand):
                web.add(operand, None, writes)
            elif operand.var is not None and operand.var.parent is None:
                operand.var.parent, operand.var.kind = variable, web.kind
        return True

    def _slot(self, variable: Variable) -> DumpWeb:
        return self._webs.reading((variable, "slot"), Kind.SLOT)

    def _claim(self, user: Pairing | None, role: Role) -> Variable | None:
        """Return the variable of the user's first operand that still waits for such a move."""
        waiting: list[tuple[bool, bool, int, Operand, Variable]] = []
        for operand, was, _ in user.accesses() if user else ():
            variable = was.var if was else None
            if user is None or variable is None or variable.file is not self._file:
                continue
            is_wanted = operand is user.now.condition or role is Role.FILL
            if is_wanted and operand.var is not variable and _needs_register(user, operand):
                is_served = (operand, role) in self._served
                waiting.append((is_served, is_anonymous(variable), len(waiting), operand, variable))
        if not waiting or (role is Role.SPILL and min(waiting)[0]):
            return None
        *_, operand, variable = min(waiting)
        self._served.add((operand, role))
        return variable


def _needs_register(user: Pairing, operand: Operand) -> bool:
    is_flag = operand is user.now.predicate or operand is user.now.condition
    return is_flag or operand.form is Form.INDIRECT or user.now.is_send
