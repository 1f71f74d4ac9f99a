"""What allocation adds to its input before it starts: preheaders, and the variables of calls."""

from __future__ import annotations

from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.builder import Builder
from grfscope.gen.ir import Block, Form, Instruction, Kind, Operand, Program, Variable
from grfscope.gen.ir import region_operand as operand
from grfscope.views.stage import Role

_RETURN_ADDRESS_BYTES = 8


def prepare(program: Program, builder: Builder) -> Program:
    """Add the preheaders and call variables that the program still lacks."""
    flow = ControlFlow(program)
    program = _add_return_addresses(program, flow, builder)
    program = _mark_stack_calls(program, builder)
    if program.machine.has("-nosplitonspill"):
        return program
    return _add_preheaders(program, flow, builder)


def first_callee_saved(grf_count: int) -> int:
    """Return the lowest register that a stack call leaves alone."""
    return (grf_count - 8) // 2


def _add_return_addresses(program: Program, flow: ControlFlow, builder: Builder) -> Program:
    callees = [
        entry for at, entry in flow.calls.items() if program.blocks[at].instructions[-1].dst is None
    ]
    if not callees:
        return program
    size = _RETURN_ADDRESS_BYTES
    addresses = {
        entry: builder.variable(Kind.RETURN_ADDRESS, None, size, "ud", size)
        for entry in dict.fromkeys(callees)
    }
    code = [list(block.instructions) for block in program.blocks]
    for at, entry in flow.calls.items():
        if entry in addresses:
            code[at][-1] = replace(
                code[at][-1], lanes=2, dst=operand(addresses[entry], 0, "ud", "1", 2)
            )
    for entry, address in addresses.items():
        for at in flow.function_of[entry].exits:
            if program.blocks[at].last_opcode == "return":
                source = operand(address, 0, "ud", "0;2,1", 2)
                code[at][-1] = replace(code[at][-1], lanes=2, srcs=(source,))
    return program.with_code(code, addresses.values())


def _mark_stack_calls(program: Program, builder: Builder) -> Program:
    """Add a variable across each call that covers the caller-saved registers."""
    if not program.uses_stack:
        return program
    machine = program.machine
    size = (first_callee_saved(machine.grf_count) - 1) * machine.grf_bytes
    code = [list(block.instructions) for block in program.blocks]
    clobbers: list[Variable] = []
    for at, block in enumerate(program.blocks):
        is_marked = any(each.opcode == opcodes.CALLER_SAVE for each in code[at][-3:])
        if block.last_opcode != opcodes.STACK_CALL or not block.succs or is_marked:
            continue
        call = block.instructions[-1]
        clobber = builder.variable(Kind.CALL_CLOBBER, None, size, "ud", machine.grf_bytes)
        clobbers.append(clobber)
        dst, src = operand(clobber, 0, "ud", "1", 1), operand(clobber, 0, "ud", "0;1,0", 1)
        code[at].insert(-1, builder.instruction(call, Role.MARKER, opcodes.CALLER_SAVE, 1, dst, ()))
        after = code[block.succs[0]]
        after.insert(
            bool(after) and after[0].opcode == opcodes.LABEL,
            builder.instruction(call, Role.MARKER, opcodes.CALLER_RESTORE, 1, None, (src,)),
        )
    return program.with_code(code, clobbers) if clobbers else program


def _add_preheaders(program: Program, flow: ControlFlow, builder: Builder) -> Program:
    old = program.blocks
    entering = {
        header: [at for at in old[header].preds if at not in body]
        for header, body in flow.bodies.items()
    }
    entering = {
        header: outside
        for header, outside in entering.items()
        if _lacks_preheader(program, header, outside)
    }
    if not entering:
        return program
    moved, shift = [], 0
    for at in range(len(old)):
        shift += at in entering
        moved.append(at + shift)
    blocks = []
    number = max(block.number for block in old)
    labels = {at: f"_{program.name}_{at}_preHeader" for at in entering}
    for at, block in enumerate(old):
        preds = tuple(moved[pred] for pred in block.preds if pred not in entering.get(at, ()))
        if at in entering:
            number += 1
            label = Instruction(
                builder.next_id(), block.instructions[0].anchor, opcodes.LABEL, labels[at], 0,
                role=Role.LABEL,
            )  # fmt: skip
            outside = tuple(moved[pred] for pred in entering[at])
            blocks.append(Block(number, [label], outside, (moved[at],)))
            preds = (*preds, moved[at] - 1)
        instructions = block.instructions
        for succ in block.succs:
            if at in entering.get(succ, ()) and _names(block, old[succ]):
                target = Operand(Form.LABEL, text=labels[succ])
                instructions = [*instructions[:-1], instructions[-1].with_operands(None, [target])]
        succs = tuple(moved[succ] - (at in entering.get(succ, ())) for succ in block.succs)
        blocks.append(Block(block.number, instructions, preds, succs, block.tags))
    return replace(program, blocks=blocks)


def _lacks_preheader(program: Program, header: int, outside: list[int]) -> bool:
    blocks = program.blocks
    if not outside or not blocks[header].instructions:
        return False
    if len(outside) == 1 and len(blocks[outside[0]].succs) == 1:
        return False
    # Only a plain jump can be pointed at another label.
    return all(
        blocks[at].last_opcode == "jmpi" or not _names(blocks[at], blocks[header]) for at in outside
    )


def _names(block: Block, target: Block) -> bool:
    if block.last_opcode not in opcodes.FLOW:
        return False
    label = target.instructions[0].mnemonic
    return any(source.text == label for source in block.instructions[-1].srcs)
