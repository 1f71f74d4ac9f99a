"""The `$` number of each instruction, which says what vISA statement it comes from.

An instruction that a pass inserts after another one is printed with the number of what follows it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from grfscope.gen.g4.operands import is_unresolved
from grfscope.gen.g4.temporaries.accesses import TempAccess
from grfscope.gen.g4.temporaries.matching import are_scalar_pieces
from grfscope.gen.g4.temporaries.statements import Statements
from grfscope.gen.ir import Block, Instruction

PRODUCT_ENDS = ("mach", "macl")


def visa_numbers(blocks: Sequence[Block]) -> dict[Instruction, int]:
    """Leaves out the instructions that have no number."""
    code = [each for block in blocks for each in block.instructions]
    numbers = {each: each.visa for each in code}
    products = set(filter(starts_product, [each for each in code if each.opcode == "mul"]))
    for block in blocks:
        if not products.isdisjoint(block.instructions):
            numbers.update(zip(block.instructions, _with_products(block), strict=True))
    return {each: number for each, number in numbers.items() if number is not None}


def mend_numbers(
    accesses: list[TempAccess], numbers: dict[Instruction, int], statements: Statements
) -> None:
    """Give an integer `mad` the `add` after its `mul`, and a statement the move of its result."""
    _mend_first_pieces(numbers, statements)
    products: dict[int | None, int] = {}
    for each, number in numbers.items():
        if each.opcode in PRODUCT_ENDS and each.dst and each.dst.var is None:
            products[each.visa] = number
        elif each.opcode == "mov" and each.visa in products and is_unresolved(each.srcs[0]):
            statement = statements.get(number)
            if statement is None or statement.opcode != "mov":
                numbers[each] = products.pop(each.visa)
    before = {later: earlier for earlier, later in pairwise(sorted(set(numbers.values())))}
    _mend_result_moves(numbers, before, statements)
    unfinished: Counter[tuple[int, int]] = Counter()
    for each, number in numbers.items():
        if each.opcode == "mul" and statements.opcode(number) == "mad":
            unfinished[number, each.first_lane] += 1
        elif each.opcode == "add" and unfinished:
            for owner in (before.get(number, number), number):
                if unfinished[owner, each.first_lane] and any(s.var is None for s in each.srcs):
                    unfinished[owner, each.first_lane] -= 1
                    numbers[each] = owner
                    break
    for access in accesses:
        access.visa = numbers.get(access.instruction, access.visa)


def _mend_first_pieces(numbers: dict[Instruction, int], statements: Statements) -> None:
    """Where a function is cut up, its first pieces and their moves may have the last number."""
    code, later = [*numbers], None
    for at in reversed([at for at, each in enumerate(code) if each.opcode == "math"]):
        each, stale = code[at], numbers[code[at]]
        if later and statements.opcode(stale) == "ret" and _are_pieces(each, later):
            numbers[each] = numbers[later]
            while at and code[at - 1].opcode == "mov" and numbers[code[at - 1]] == stale:
                at -= 1
                numbers[code[at]] = numbers[later]
        later = each


def _are_pieces(first: Instruction, second: Instruction) -> bool:
    is_next = first.first_lane + first.lanes == second.first_lane
    return (is_next and first.mnemonic == second.mnemonic) or are_scalar_pieces(first, second)


def _mend_result_moves(
    numbers: dict[Instruction, int], before: dict[int, int], statements: Statements
) -> None:
    """A move from a temporary to a named variable belongs to the statement that writes that."""
    for each, number in numbers.items():
        target = each.dst.var if each.opcode == "mov" and each.dst else None
        if target and number in before and is_unresolved(each.srcs[0]):
            candidates = (number, before[number])
            numbers[each] = next((n for n in candidates if target in statements.targets(n)), number)


def starts_product(instruction: Instruction) -> bool:
    return instruction.opcode == "mul" and _writes_accumulator(instruction)


def _writes_accumulator(instruction: Instruction) -> bool:
    dst = instruction.dst
    return "AccWrEn" in instruction.options or (dst is not None and dst.text.startswith("acc"))


def _with_products(block: Block) -> list[int | None]:
    """Mend the `$` numbers of a product that goes through the accumulator.

    Its last instructions carry the number of the next statement, and its first lanes may have none.
    """
    code = block.instructions
    numbers = [each.visa for each in code]
    products: list[list[int]] = []
    for at, each in enumerate(code):
        if starts_product(each):
            products.append([at])
        elif products and each.opcode in PRODUCT_ENDS:
            products[-1].append(at)
        elif products and each.opcode == "mov" and each.srcs[0].text.startswith("acc"):
            last = products[-1][-1]
            is_overwritten = any(map(_writes_accumulator, code[last + 1 : at]))
            if "AccWrEn" in code[last].options and not is_overwritten:
                products[-1].append(at)
    visa = None
    for product in reversed(products):
        visa = visa if numbers[product[0]] is None else numbers[product[0]]
        for at in product:
            numbers[at] = visa
    return numbers
