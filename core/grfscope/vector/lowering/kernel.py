"""Write a group as vISA text, which the reader of `.visaasm` files turns into Gen IR."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grfscope.gen.ir import Program
from grfscope.gen.visa.lower import lower as lower_visa
from grfscope.target.machine import Machine
from grfscope.vector import operations as ops
from grfscope.vector.baling import Bale
from grfscope.vector.ir import Block, Function, Instruction, Local, Operand
from grfscope.vector.lowering.arithmetic import write_planned
from grfscope.vector.lowering.messages import write_other
from grfscope.vector.lowering.operands import Writer
from grfscope.vector.lowering.variables import MOST_ADDRESSES, Sign, Variables, storable, visa_type
from grfscope.vector.passes.addresses import addressed_vector
from grfscope.vector.passes.plan import plan_of
from grfscope.vector.regions.legal import floor_power
from grfscope.vector.registers.allocation import Register, VirtualAllocation
from grfscope.vector.registers.code import Category
from grfscope.views.locations import Location

_ESTIMATE = (
    "Estimate from LLVM IR: the code is lowered by grfscope, not by the compiler, so pressure and "
    "spills may differ from the compiler's."
)


class Lowering(Struct, frozen=True):
    program: Program
    served: dict[int, Instruction]
    """The vector instruction behind each Gen instruction, by its id."""
    aliases: dict[Register, list[str]]
    alignments: dict[Register, int]
    """In bytes, of the general registers."""
    notes: tuple[str, ...]


def lower(
    allocation: VirtualAllocation,
    machine: Machine,
    path: Path,
    line_of: Callable[[Instruction], Location | None],
) -> Lowering:
    """Lower a group. Each variable takes the name and id of its register's leader."""
    writer = KernelWriter(allocation, machine.grf_bytes)
    program = lower_visa(writer.text(), path, machine).program
    served, registers = {}, {}
    near = writer.out.served[0]
    for instruction in program.instructions():
        if instruction.visa is not None and instruction.visa < len(writer.out.served):
            near = writer.out.served[instruction.visa]
        served[instruction.id], instruction.location = near, line_of(near)
        for operand in instruction.operands():
            operand.alias = None  # It only gives the type, and would hide the value's name.
    known = writer.out.variables.registers
    for variable in program.variables:
        # The reader of vISA spells P1 as P01.
        name = variable.name[:1] + (variable.name[1:].lstrip("0") or "0")
        if (register := known.get(name)) and variable.name_is_unique:
            variable.id, variable.name = register.leader.id, register.leader.name
            registers[variable.id] = register
    repeats = Counter(variable.name for variable in program.variables)
    for variable in program.variables:
        if repeats[variable.name] > 1 and variable.id in registers:
            variable.name += f".{registers[variable.id].name}"
    notes = [_ESTIMATE]
    if writer.unknown:
        names = ", ".join(f"{name} ({times}×)" for name, times in writer.unknown.most_common(8))
        notes.append(
            f"Kept as opaque operations, which read every operand and write the result: {names}."
        )
    named = replace(program, name=allocation.code.group.entry.name)
    variables = writer.out.variables
    general = (each for each in allocation.registers if each.category is Category.GENERAL)
    alignments = {each: variables.alignment(each) for each in general}
    return Lowering(named, served, variables.aliases(), alignments, tuple(notes))


class KernelWriter:
    def __init__(self, allocation: VirtualAllocation, grf_bytes: int) -> None:
        self._code = allocation.code
        self.out = Writer(Variables(allocation, grf_bytes), grf_bytes)
        self.unknown: Counter[str] = Counter()
        self._labels: dict[Local, str] = {}
        self._blocks = {b.label: b for each in self._code.group.functions for b in each.blocks}

    def text(self) -> str:
        for function in self._code.group.functions:
            self._function(function)
        head = ['.kernel "kernel"', *self.out.variables.declarations(), '.kernel_attr Target="cm"']
        return "\n".join([".version 4.1", *head, *self.out.lines, ""])

    def _label(self, label: Local) -> str:
        """Return a jump's target, skipping blocks that only branch and need no phi copies."""
        block = self._blocks[label]
        if self._is_skipped(block):
            label = block.instructions[0].labels[0]
        return self._labels.setdefault(label, f"BB_{len(self._labels)}")

    def _is_skipped(self, block: Block) -> bool:
        if block.label.parent is None or len(block.instructions) > 1:
            return False
        return not self._phi_copies(block, block.instructions[0].labels[0])

    def _function(self, function: Function) -> None:
        out = self.out
        out.baling = self._code.balings[function]
        out.lines.append(f'.function "{self._label(function.blocks[0].label)}"')
        blocks = [block for block in function.blocks if not self._is_skipped(block)]
        for block, following in zip(blocks, [*blocks[1:], None], strict=True):
            out.lines.append(f"{self._label(block.label)}:")
            for each in self._in_order(block):
                if each in self._code.bales and each.op != "phi":
                    out.head, out.start, out.lanes = each, 0, 1
                    if each.op in ops.TERMINATORS:
                        self._leave(function, block, following)
                    else:
                        self._bale(self._code.bales[each])

    def _in_order(self, block: Block) -> list[Instruction]:
        """A shared address is numbered from its indices on, but computed at its first use."""
        index = self.out.baling.index

        def place(each: Instruction) -> tuple[int, bool]:
            users = [user for user, _ in index.users(each)] if each.op == ops.TO_ADDRESS else []
            if users and users[0].op == ops.READ and users[0].operands[0] is each.result:
                is_near = index.block_of[users[0]] == index.block_of[each]
                return index.position[users[0] if is_near else each], False
            return index.position[each], True

        return sorted(block.instructions, key=place)

    def _bale(self, bale: Bale) -> None:
        out, code, head = self.out, self._code, bale.instruction
        result, merged = head.result, ops.merged_operand(head)
        if result and merged is not None:
            out.copy(result, head.operands[merged])
        if copies := code.copies(head):
            self._copy_all(copies)
        elif callee := code.group.callee(head):
            pairs = zip(callee.arguments, head.operands, strict=True)
            self._copy_all(
                [copy for pair in pairs if pair[0] in code.uses for copy in code.pairs(*pair)]
            )
            out.emit("call", self._label(callee.blocks[0].label), lanes=1)
            self._copy_all(code.pairs(result, code.results[callee]) if result else [])
        elif result and head.op == ops.WRITE_PREDEFINED:
            out.copy(result, head.operands[-1])
        elif head.op in (ops.READ_PREDEFINED, ops.PREDEFINED_SURFACE):
            return
        elif result and head.op in (ops.TO_ADDRESS, ops.ADD_ADDRESS):
            self._address(bale, result)
        elif result and head.op == ops.CONVERT and result.type.count == 1:
            out.emit("movs", out.target(result), out.source(bale, 0, Sign.UNSIGNED))
        elif result and (head.op == ops.CONSTANT_PREDICATE or head.op == "bitcast"):
            out.emit("mov", out.target(result), out.source(bale, 0))
        elif result and not out.variables.has(result) and not result.type.members:
            return
        elif plan := plan_of(bale, out.baling):
            write_planned(out, plan)
        elif name := write_other(out, bale, code.locals(result)):
            self.unknown[name] += 1

    def _address(self, bale: Bale, result: Local) -> None:
        out, index = self.out, self.out.baling.index
        register = out.variables.register(result)
        vector = addressed_vector(bale.instruction, index)
        base = out.variables.register(vector) if vector else None
        if register is not None:
            out.lanes = min(floor_power(result.type.count), MOST_ADDRESSES)
            sources = [out.source(bale, at, Sign.UNSIGNED) for at in (0, 1)]
            if bale.instruction.op == ops.TO_ADDRESS and base and base.category is Category.GENERAL:
                sources = [f"&{base.name.upper()}", sources[0]]
            out.emit("addr_add", f"{register.name.upper()}(0)<1>", *sources)

    def _phi_copies(self, block: Block, successor: Local) -> list[tuple[Local, Operand]]:
        root = self.out.variables.root
        return [
            (target, source)
            for phi in self._blocks[successor].phis
            for value, label in phi.incoming()
            if label is block.label and phi.result
            for target, source in self._code.pairs(phi.result, value)
            if root(target) != root(source)
        ]

    def _copy_all(self, copies: list[tuple[Local, Operand]]) -> None:
        """Emit a parallel copy. A source that another copy overwrites is saved first."""
        out, root = self.out, self.out.variables.root
        variables, overwritten, saved = out.variables, set(), {}
        for target, source in copies:
            is_lost = root(source) in overwritten and root(source) != root(target)
            if is_lost and variables.has(source):
                type_, is_flag = storable(source.type), source.type.is_predicate
                name = variables.flag(source.type.count) if is_flag else variables.temporary(type_)
                saved[target] = name
                for start in out.moves(source.type):
                    place = out.place(name, start * type_.element_bytes, type_.element_bytes)
                    out.emit("mov", name if is_flag else f"{place}<1>", out.value(source))
            overwritten.add(root(target))
        for target, source in copies:
            if target not in saved:
                out.copy(target, source)
                continue
            size, name = storable(source.type).element_bytes, saved[target]
            for start in out.moves(source.type):
                region = f"{out.place(name, start * size, size)}<1;1,0>"
                out.emit("mov", out.target(target), name if source.type.is_predicate else region)

    def _leave(self, function: Function, block: Block, following: Block | None) -> None:
        out, code, last = self.out, self._code, block.instructions[-1]
        labels = last.labels
        self._copy_all(
            [c for label in dict.fromkeys(labels) for c in self._phi_copies(block, label)]
        )
        out.start, out.lanes = 0, 1
        if not labels:
            if last.operands and function in code.results:
                self._copy_all(code.pairs(code.results[function], last.operands[0]))
            elif last.operands:
                write_other(out, code.bales[last], [])
            out.emit("ret", lanes=1)
            return
        next_label = following and self._label(following.label)
        targets = [self._label(label) for label in labels]
        if last.op == "br" and len(targets) == 2:
            guard = out.predicate(code.bales[last], 0)[0] or out.variables.flag(1)
            if targets[0] == next_label:
                targets.reverse()
                guard = guard[1:] if guard[0] == "!" else f"!{guard}"
            jump, lanes = ("goto", 16) if self._is_divergent(last) else ("jmp", 1)
            out.emit(jump, targets[0], lanes=lanes, predicate=guard)
        else:
            for target in targets[1:]:
                flag, case = out.variables.flag(1), f"0x0:{visa_type(last.operands[0].type)}"
                out.emit("cmp.eq", flag, out.value(last.operands[0]), case)
                out.emit("jmp", target, predicate=flag)
            targets.reverse()
        if targets[-1] != next_label:
            out.emit("jmp", targets[-1], lanes=1)

    def _is_divergent(self, branch: Instruction) -> bool:
        index = self.out.baling.index
        taken = index.made_by(branch.operands[0], "extractvalue")
        return taken is not None and index.made_by(taken.operands[0], ops.GOTO) is not None
