"""The state that the passes of one run share, and an editor that rewrites a function."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from itertools import count

from msgspec.structs import replace

from grfscope.options.settings import Options
from grfscope.target.vector import Target
from grfscope.vector import operations as ops
from grfscope.vector.constants import TRUE, Constant, constant, splat, undefined
from grfscope.vector.flow import Flow, index_of
from grfscope.vector.ir import Function, Instruction, Local, Module, Operand, plain
from grfscope.vector.regions.access import RegionAccess, whole
from grfscope.vector.types import I16, I32, Type, TypeKind
from grfscope.views.decisions import Decision, Verdict

_BARE_NAME = re.compile(r"[-a-zA-Z$._][-\w$.]*", re.ASCII)


class Context:
    def __init__(self, module: Module, target: Target, options: Options) -> None:
        self.module, self.target, self.options = module, target, options
        self.ids = count(module.next_id)
        self.declared = dict(module.declared)
        self.decisions: list[Decision] = []
        self.concerning: dict[int, list[Decision]] = defaultdict(list)
        """The decisions that mention each input value, by the value's id."""

    def decide(
        self,
        pass_name: str,
        rule: str,
        verdict: Verdict,
        text: str,
        value: Local | None = None,
        at: Instruction | None = None,
        option: str | None = None,
        flip: float | None = None,
        other: Local | None = None,
        **numbers: float,
    ) -> None:
        about = value.origin.id if value else None
        id_, anchor = (at.id, at.anchor) if at else (None, None)
        found = tuple(numbers.items())
        decision = Decision(pass_name, rule, verdict, text, about, id_, anchor, found, option, flip)
        self.decisions.append(decision)
        for origin in {each.origin for each in (value, other) if each}:
            self.concerning[origin.id].append(decision)

    def is_off(self, pass_name: str) -> bool:
        """Return whether the user has switched a pass off, and record it if so."""
        if not self.options.enabled(pass_name):
            self.decide(pass_name, "switched-off", Verdict.SKIPPED, "It is switched off.")
        return not self.options.enabled(pass_name)


@cache
def i32(number: int) -> Constant:
    return constant(I32, [number])


class Editor:
    """New instructions are appended to `code`, and are attributed to the instruction `near`."""

    near: Instruction

    def __init__(self, context: Context, function: Function) -> None:
        self.context, self.function = context, function
        self.code: list[Instruction] = []
        self.definitions: dict[Operand, Instruction] = {}
        self.block = 0
        self._replaced: dict[Operand, Operand] = {}
        self._repeats: dict[str, int] = {}

    @cached_property
    def _names(self) -> set[str]:
        function = self.function
        results = (each.result for each in function.instructions() if each.result)
        labels = (block.label for block in function.blocks)
        return {each.name for each in (*function.arguments, *labels, *results)}

    def rewrite(self, step: Callable[[Instruction], Instruction | Operand | None]) -> Function:
        """Visit definitions before their uses.

        `step` returns the instruction to keep, a value that takes the place of the result, or None
        if it has put all that is needed into `code`.
        """
        code: list[Sequence[Instruction]] = [block.instructions for block in self.function.blocks]
        for block in Flow(self.function).order:
            instructions, self.code, self.block = code[block], [], block
            for each in instructions:
                self.near = each
                outcome = step(self._resolved(each))
                if isinstance(outcome, Instruction):
                    self.keep(outcome)
                elif outcome is not None and each.result not in (None, outcome):
                    assert each.result is not None
                    self._replaced[each.result] = outcome
            code[self.block] = self.code
        if self._replaced:
            code = [[self._resolved(each) for each in part] for part in code]
        return self.function.with_code(code)

    def _resolved(self, instruction: Instruction) -> Instruction:
        replaced = self._replaced
        if not replaced or replaced.keys().isdisjoint(instruction.operands):
            return instruction
        return instruction.with_operands(
            replaced.get(each, each) if isinstance(each, Local) else each
            for each in instruction.operands
        )

    def keep(self, instruction: Instruction) -> None:
        self.code.append(instruction)
        if instruction.result is not None:
            self.definitions[instruction.result] = instruction

    def say(
        self, pass_name: str, rule: str, predicate: str, verdict: Verdict = Verdict.REWRITTEN
    ) -> None:
        """Record a decision about the result of `near`, whose name begins the sentence."""
        near = self.near
        text = f"{near.result} {predicate}."
        self.context.decide(pass_name, rule, verdict, text, near.result, near)

    def copy(self, original: Instruction) -> Instruction:
        result = original.result and self.fresh(original.type, "again", original.result)
        return replace(original, id=next(self.context.ids), result=result)

    def made_by(self, operand: Operand, *names: str) -> Instruction | None:
        definition = self.definitions.get(operand)
        return definition if definition and definition.op in names else None

    def only_input(self, operand: Operand, *names: str) -> Instruction | None:
        """Return what `made_by` does, but only if the unedited function uses the result once."""
        made = self.made_by(operand, *names)
        return made if made and len(index_of(self.function).users(made)) == 1 else None

    def fresh(self, type_: Type, suffix: str, like: Local | None = None) -> Local:
        """Return a new value, named after one that it is a part or a copy of."""
        like = like or self.near.result
        stem = name = f"{plain(like.name)}.{suffix}" if like else suffix
        while (
            spelled := f"%{name}" if _BARE_NAME.fullmatch(name) else f'%"{name}"'
        ) in self._names:
            self._repeats[stem] = self._repeats.get(stem, 0) + 1
            name = f"{stem}.{self._repeats[stem]}"
        self._names.add(spelled)
        return Local(next(self.context.ids), spelled, type_, like and like.origin)

    def emit(
        self, op: str, head: str, result: Local | None, operands: Sequence[Operand], *template: str
    ) -> Instruction:
        """The instruction that makes the result of `near` takes over its id."""
        near = self.near
        id_ = near.id if result is not None and result is near.result else next(self.context.ids)
        tail = template[-1] + f", !dbg {near.location}" * bool(near.location)
        made = Instruction(
            id_,
            near.anchor,
            op,
            result,
            tuple(operands),
            (*template[:-1], tail),
            head,
            (),
            near.line,
            near.location,
        )
        self.keep(made)
        return made

    def operation(self, result: Local, head: str, *operands: Operand) -> Local:
        """Add arithmetic, a comparison, a cast, a select or a phi, given its opcode and flags."""
        op = head.partition(" ")[0]
        first, end = f"{head} {operands[0].type} ", ""
        between = [f", {each.type} " for each in operands[1:]]
        if op in ops.BINARY or op in ops.COMPARES:
            between = [", "]
        elif op in ops.CASTS:
            end = f" to {result.type}"
        elif op == "phi":
            first, end = f"{first}[ ", " ]"
            between = [" ], [ " if at % 2 else ", " for at in range(len(operands) - 1)]
        self.emit(op, head, result, operands, first, *between, end)
        return result

    def call(self, result: Local, name: str, *operands: Operand) -> Local:
        """Call an intrinsic, under a name that no function of another type has."""
        signature = (result.type, *(each.type for each in operands))
        callee = f"@{name}"
        while self.context.declared.setdefault(callee, signature) != signature:
            callee += ".1"
        between = (f", {each.type} " for each in operands[1:])
        first = f"call {result.type} {callee}({operands[0].type} "
        self.emit(ops.intrinsic_of(name), callee, result, operands, first, *between, ")")
        return result

    def typed_call(
        self, result: Local, op: str, *operands: Operand, types: Sequence[Type] = ()
    ) -> Local:
        if op in (ops.READ, ops.WRITE, ops.CONSTANT):
            op += "f" if result.type.kind is TypeKind.FLOAT else "i"
        suffixes = ".".join(each.suffix for each in (result.type, *types))
        return self.call(result, f"llvm.{op.removeprefix('llvm.')}.{suffixes}", *operands)

    def read(self, result: Local, source: Operand, access: RegionAccess) -> Local:
        if source.type.is_predicate:
            offset = i32(access.offset)
            return self.typed_call(result, ops.READ_PREDICATE, source, offset, types=[source.type])
        shape = self._shape(access)
        return self.typed_call(result, ops.READ, source, *shape, types=[source.type, shape[3].type])

    def write(self, result: Local, old: Operand, new: Operand, access: RegionAccess) -> Local:
        if new.type.is_predicate:
            offset = i32(access.offset)
            return self.typed_call(result, ops.WRITE_PREDICATE, old, new, offset, types=[new.type])
        shape, mask = self._shape(access), access.mask or TRUE
        types = [new.type, shape[3].type, mask.type]
        return self.typed_call(result, ops.WRITE, old, new, *shape, mask, types=types)

    def part(self, source: Operand, access: RegionAccess, suffix: str) -> Local:
        """Read a region into a new value."""
        return self.read(self.fresh(source.type.times(access.count), suffix), source, access)

    def slice(self, vector: Operand, start: int, lanes: int) -> Operand:
        type_ = vector.type.times(lanes)
        if isinstance(vector, Constant) and vector.lanes is not None:
            return constant(type_, vector.lanes[start : start + lanes])
        result = self.fresh(type_, f"split{start}", vector if isinstance(vector, Local) else None)
        return self.read(result, vector, whole(vector.type).piece(start, lanes))

    def cast(self, value: Operand, type_: Type) -> Operand:
        """Return the same bits as another type."""
        if value.type == type_:
            return value
        if isinstance(value, Constant) and value.is_undefined:
            return undefined(type_)
        like = value if isinstance(value, Local) else None
        return self.operation(self.fresh(type_, "cast", like), "bitcast", value)

    def like(self, original: Instruction, result: Local, *operands: Operand) -> Local:
        """Emit a copy of an elementwise instruction that works on another number of lanes."""
        if original.head[0] != "@":
            return self.operation(result, original.head, *operands)
        name = re.sub(
            rf"\.v{original.type.count}(?=[a-z])", f".v{result.type.count}", plain(original.head)
        )
        return self.call(result, name, *operands)

    def _shape(self, access: RegionAccess) -> tuple[Operand, ...]:
        index = access.index
        start: Operand = splat(index.type if index else I16, access.offset)
        if index is not None and access.offset:
            start = self.operation(self.fresh(index.type, "index"), "add", index, start)
        elif index is not None:
            start = index
        parent = i32(access.parent_width) if access.parent_width and index else undefined(I32)
        return i32(access.vertical), i32(access.width), i32(access.stride), start, parent
