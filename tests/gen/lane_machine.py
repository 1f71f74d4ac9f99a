"""Run a generated kernel and its allocation lane by lane: a second opinion on the checker.

Branches go where a seeded choice sends them. A result is a hash of what was read, and `None`
stands for a value that the kernel cannot rely on.
"""

import random

from grfscope.gen import opcodes
from grfscope.gen.ir import Form, Kind
from grfscope.target.types import TYPE_SIZES, File

_MARKERS = opcodes.SAVES | {opcodes.LABEL, opcodes.KILL, opcodes.USE}
_FUEL = 60


def behaves_alike(before, after, seed):
    path = list(_path(before, random.Random(seed), 0, range(before.machine.simd), [_FUEL]))
    repeated = {each.copy_of for each in after.instructions()}
    old, new = _Machine(before, repeated), _Machine(after, repeated)
    known = {each.id: each for each in before.instructions()}
    for at, lanes in path:
        records = {each.id: old.original(each, lanes) for each in _code(before, at)}
        for each in _code(after, at):
            if each.id not in known:
                new.inserted(each, lanes, known.get(each.copy_of))
            elif not new.replay(each, known[each.id], lanes, *records[each.id]):
                return False
    return True


def _code(program, at):
    return [each for each in program.blocks[at].instructions if each.opcode not in _MARKERS]


def _path(program, rng, entry, lanes, fuel):
    """Like the hardware, run the earliest block that any lane waits for."""
    waiting = {entry: set(lanes)}
    while waiting:
        at = min(waiting)
        active, block = waiting.pop(at), program.blocks[at]
        yield at, sorted(active)
        fuel[0] -= 1
        succs = [] if block.last_opcode == "return" else block.succs
        if block.last_opcode == "call":
            yield from _path(program, rng, succs[0], active, fuel)
            succs = [at + 1]
        succs = [each for each in succs if each > at or fuel[0] > 0]
        if block.last_opcode == "jmpi":
            succs = [rng.choice(succs)]
        for lane in sorted(active) if succs else ():
            waiting.setdefault(rng.choice(succs), set()).add(lane)


class _Machine:
    def __init__(self, program, repeated):
        self.program, self.repeated, self.simd = program, repeated, program.machine.simd
        self.memory, self.targets = {}, {}
        for variable in program.variables:
            if variable.is_input and variable.kind is not Kind.SCRATCH_SETUP:
                for byte in range(variable.size):
                    self.memory[self.cell(variable, byte)] = hash((variable.id, byte))

    def cell(self, variable, byte):
        if variable is None:
            return "scratch", byte
        place = self.program.place(variable) if self.program.places else None
        return (variable, byte) if place is None else (variable.file, place + byte)

    def cells(self, instruction, operand, lane, like=None):
        """Return where a lane's element lies: bytes, or (byte, bit) for a flag's bit.

        `like` is the operand as it was before allocation.
        """
        like, index = like or operand, lane - instruction.first_lane
        variable, start = operand.var, operand.start
        if operand is instruction.predicate or operand is instruction.condition:
            return [(self.cell(variable, (start + index) // 8), (start + index) % 8)]
        if operand.form is Form.INDIRECT:
            variable, start = self.targets[like.var], 0
        elif variable.file is File.FLAG:
            start //= 8
        if instruction.is_send:
            size = TYPE_SIZES[like.var.type]
            is_header = instruction.no_mask or like.var.name == "samplerHeader"
            offsets = range(like.end - like.start)
            offsets = [at for at in offsets if is_header or at // size % self.simd == lane]
        else:
            first = operand.layout.element(index) * operand.type_size
            offsets = range(first, first + operand.type_size)
        return [(self.cell(variable, start + at), None) for at in offsets]

    def get(self, cell, bit):
        value = self.memory.get(cell)
        return value if bit is None else _bits(value)[bit]

    def put(self, cell, bit, value):
        if bit is not None:
            bits = _bits(self.memory.get(cell))
            value = (*bits[:bit], value, *bits[bit + 1 :])
        self.memory[cell] = value

    def lanes(self, instruction, active):
        lanes = range(instruction.first_lane, instruction.first_lane + instruction.lanes)
        is_all = instruction.no_mask or instruction.opcode in ("call", "return")
        return [lane for lane in lanes if is_all or lane in active]

    def read(self, instruction, like, lane):
        values = []
        for operand, was in zip(instruction.operands(), like.operands(), strict=True):
            is_result = was is like.dst or was is like.condition
            if was.form is Form.ADDRESS:
                self.targets[like.dst.var] = operand.var
            elif was.form is Form.INDIRECT:
                values += [
                    self.get(self.cell(operand.var, operand.start + b), None) for b in (0, 1)
                ]
            if not is_result and was.form in (Form.DIRECT, Form.INDIRECT):
                values += [self.get(*at) for at in self.cells(instruction, operand, lane, was)]
        return values

    def write(self, instruction, like, lane, result):
        for operand, was in ((instruction.dst, like.dst), (instruction.condition, like.condition)):
            if was and was.var:
                for number, at in enumerate(self.cells(instruction, operand, lane, was)):
                    self.put(*at, result and hash((result, number)))

    def is_enabled(self, instruction, lane):
        if not instruction.writes_some_lanes:
            return True
        value = self.get(*self.cells(instruction, instruction.predicate, lane)[0])
        return value and (value % 2 == 0) == (instruction.predicate.modifier == "!")

    def original(self, instruction, active):
        """Return what each lane read, and what the enabled ones wrote."""
        lanes = self.lanes(instruction, active)
        reads = {lane: self.read(instruction, instruction, lane) for lane in lanes}
        results = {}
        # What NoMask code does to the lanes that wait is no part of the kernel's meaning.
        dst = instruction.dst and instruction.dst.var
        is_shared = instruction.no_mask and len(active) < self.simd and instruction.lanes > 1
        is_flag = len(active) < self.simd and dst and dst.file is File.FLAG
        for lane in lanes:
            is_enabled = self.is_enabled(instruction, lane)
            is_known = None not in reads[lane] or instruction.id not in self.repeated
            if is_flag or (is_shared and lane not in active) or is_enabled is None:
                results[lane], reads[lane] = None, []
            elif is_enabled:
                results[lane] = _result(instruction, reads[lane]) if is_known else None
        self.store(instruction, instruction, results)
        return reads, results

    def store(self, instruction, like, results):
        for lane, result in results.items():
            self.write(instruction, like, lane, result)
        for variable in self.program.variables if like.opcode == opcodes.STACK_CALL else ():
            for byte in range(variable.size) if variable.name == "%retval" else ():
                self.memory[self.cell(variable, byte)] = None

    def replay(self, instruction, like, active, reads, results):
        for lane in self.lanes(instruction, active):
            seen = self.read(instruction, like, lane)
            if not all(map(_agrees, reads[lane], seen)):
                return False
        self.store(instruction, like, results)
        return True

    def inserted(self, instruction, active, like):
        lanes, dst = self.lanes(instruction, active), instruction.dst
        if like is not None:
            results = {lane: _result(like, self.read(instruction, like, lane)) for lane in lanes}
            self.store(instruction, like, results)
            return
        source = instruction.srcs[-1]
        if dst.form is Form.ARCHITECTURE:
            return  # It restores the flags, which a stack call leaves alone here.
        if source.form is Form.ARCHITECTURE:
            for at in self.cells(instruction, dst, 0):
                self.put(*at, None)
            return
        if instruction.opcode in (opcodes.SPILL, opcodes.FILL):
            owner = {at: instruction.first_lane + at // 4 % instruction.lanes for at in range(256)}
            moved = [
                (
                    (self.cell(dst.var, dst.start + at), None),
                    self.cell(source.var, source.start + at),
                )
                for at in range(dst.end - dst.start)
                if owner[at] in lanes
            ]
        elif dst.var.kind is Kind.SCRATCH_SETUP:
            moved = [(at, None) for at in self.cells(instruction, dst, 0)]
        else:
            moved = [
                (target, origin)
                for lane in lanes
                if self.is_enabled(instruction, lane)
                for target, (origin, _) in zip(
                    self.cells(instruction, dst, lane),
                    self.cells(instruction, source, lane),
                    strict=True,
                )
            ]
        for target, value in [(target, self.memory.get(origin)) for target, origin in moved]:
            self.put(*target, value)


def _result(instruction, values):
    """Like instructions give like results."""
    constants = [sum(map(ord, op.text)) for op in instruction.srcs if op.form is Form.IMMEDIATE]
    return hash((*constants, *_numbers(values))) | 2


def _numbers(values):
    return (hash(tuple(_numbers(v))) if isinstance(v, tuple) else v or 0 for v in values)


def _bits(value):
    if isinstance(value, tuple):
        return value
    return tuple(value and hash((value, bit)) for bit in range(8))


def _agrees(old, new):
    if isinstance(old, tuple) or isinstance(new, tuple):
        return all(map(_agrees, _bits(old), _bits(new)))
    return old is None or old == new
