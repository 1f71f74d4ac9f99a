"""Give operands that the compiler prints as registers the variables that they had before."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping

from grfscope.gen.g4.declarations import FIRST_DECLARED, INVENTED
from grfscope.gen.g4.operands import bind
from grfscope.gen.ir import Form, Kind, Operand, Variable
from grfscope.gen.recorded.pairing import Pairing, is_anonymous
from grfscope.gen.recorded.pool import NamelessPool
from grfscope.support.patterns import regex
from grfscope.target.types import WORD, File
from grfscope.views.stage import Role

_FLAG = regex(r"f(\d)\.(\d)")
# Looking an enum's member up is slow.
_DIRECT, _PHYSICAL, _ARCHITECTURE, _GRF = Form.DIRECT, Form.PHYSICAL, Form.ARCHITECTURE, File.GRF


class Registers:
    """Finds each variable's register. That of a nameless one comes from the code that uses it."""

    def __init__(
        self,
        declared: Mapping[Variable, int],
        earlier: Mapping[Variable, int],
        spilled: Collection[Variable],
        pool: NamelessPool,
        row: int,
    ) -> None:
        self.places = {v: place for v, place in declared.items() if not is_anonymous(v)}
        self.places |= earlier
        self._declared = declared
        """A nameless variable may have another's declaration, so the code must confirm these."""
        self._spilled, self._pool, self._row = spilled, pool, row
        self._holders: dict[int, list[Variable]] = defaultdict(list)
        """The variables that were written to each register, in order."""

    def follow(self, pairing: Pairing) -> None:
        if not pairing.now.is_real:
            return
        for operand, was, writes in pairing.accesses():
            if operand.form is _PHYSICAL:
                self._general(pairing, operand, was, writes)
            elif operand.form is _ARCHITECTURE and was and was.var and was.var.file is not _GRF:
                self._small(operand, was, was.var)

    def _small(self, operand: Operand, was: Operand, variable: Variable) -> None:
        if variable.file is File.FLAG:
            register = _FLAG.search(operand.text)
            if register is None:
                return
            half = was.start // 16 if was.type else 0
            place = (2 * int(register[1]) + max(int(register[2]) - half, 0)) * WORD
        elif "a0." in operand.text:
            place = max(operand.start - was.start, 0)
        else:
            return
        if variable.precoloured is None:
            self.places.setdefault(variable, place)
        operand.form, operand.var = was.form, variable
        operand.start, operand.touched = was.start, was.touched

    def _general(
        self, pairing: Pairing, operand: Operand, was: Operand | None, writes: bool
    ) -> None:
        before = was.var if was is not None and was.form is _DIRECT else None
        before = before if before is not None and before.file is _GRF else None
        if was and before and self._is_there(before, was, operand, writes):
            variable, start = before, was.start
        elif (holder := self._holder(operand)) and (
            not writes or self._continues(holder, before, operand)
        ):
            variable, start = holder, max(operand.start - self._place(holder), 0)
        elif writes:
            variable, start = self._pool.invent(File.GRF, operand.end - operand.start), 0
            is_carrier = pairing.now.role is Role.FILL or before in self._spilled
            variable.kind = Kind.TRANSIENT if is_carrier else Kind.ORDINARY
            self.places[variable] = operand.start
            copied = pairing.now.srcs[0].var if pairing.now.is_plain_move and was is None else None
            variable.parent = copied and copied.parent
        else:
            return
        if variable is not before and before in self._spilled and variable.parent is None:
            variable.parent = before if (start, variable.kind) == (0, Kind.TRANSIENT) else None
        if writes or variable.is_input:
            for row in range(operand.start // self._row, (operand.end - 1) // self._row + 1):
                if not (holders := self._holders[row]) or holders[-1] is not variable:
                    holders.append(variable)
        operand.form, operand.start = _DIRECT, start
        bind(operand, variable)

    def _is_there(self, variable: Variable, was: Operand, operand: Operand, writes: bool) -> bool:
        """Compare whole registers, since IGC 1.0.12504 misprints sub-registers of another type."""
        place = self.places.get(variable, variable.precoloured)
        if place is None:
            is_undeclared = is_anonymous(variable) or variable.number < FIRST_DECLARED
            may_set = writes or variable.is_input or self._holder(operand) is None
            # A write through an alias is printed without its register.
            may_set |= self._declared.get(variable) == operand.start - was.start
            if (
                not (is_undeclared and may_set)
                or variable in self._spilled
                or operand.start < was.start
            ):
                return False
            place = self.places[variable] = operand.start - was.start
        return (place + was.start) // self._row == operand.start // self._row

    def _continues(self, holder: Variable, before: Variable | None, operand: Operand) -> bool:
        """Return whether a write adds to an existing temporary, such as a field of a header."""
        if (
            not 0
            <= operand.start - self._place(holder)
            <= holder.size - operand.touched.bit_length()
        ):
            return False
        if before is None:
            is_part = operand.end - operand.start < holder.size
            return is_part and (holder.precoloured is not None or holder.name.startswith(INVENTED))
        return holder.parent is before

    def _place(self, variable: Variable) -> int:
        return self.places.get(variable, variable.precoloured or 0)

    def _holder(self, operand: Operand) -> Variable | None:
        for variable in reversed(self._holders[operand.start // self._row][-16:]):
            if operand.start - variable.size < self._place(variable) < operand.end:
                return variable
        return None
