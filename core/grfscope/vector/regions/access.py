"""The region that a read or write describes."""

from __future__ import annotations

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from msgspec import Struct
from msgspec.structs import replace

from grfscope.vector import operations as ops
from grfscope.vector.constants import Constant, linear
from grfscope.vector.ir import Instruction, Operand, number_of
from grfscope.vector.types import I16, Type

INDEX_OPERAND = {ops.READ: 4, ops.WRITE: 5, ops.WRITE_CONSTANT: 5}
MASK_OPERAND = 7


# Never changed. A frozen one takes four times as long to make, and a module has many.
class RegionAccess(Struct, frozen=True):
    """Strides count elements, and the offset bytes. Of a predicate, each bit counts as a byte."""

    count: int
    vertical: int
    width: int
    stride: int
    element_bytes: int
    offset: int = 0
    index: Operand | None = None
    """The variable part of the start. A vector holds one start per row."""
    parent_width: int = 0
    mask: Operand | None = None

    def __str__(self) -> str:
        if self.is_multi:
            return f"<{self.width},{self.stride}> with an address per row"
        start = f"byte {self.offset}"
        if self.index is not None:
            start = self.index.text + f"{self.offset:+}" * bool(self.offset)
        return f"<{self.vertical};{self.width},{self.stride}> at {start}"

    @property
    def is_multi(self) -> bool:
        return self.index is not None and self.index.type.is_vector

    @property
    def is_2d(self) -> bool:
        return not self.is_multi and self.width != self.count

    @property
    def is_contiguous(self) -> bool:
        return self.count == 1 or (self.width == self.count and self.stride == 1)

    def is_whole(self, type_: Type) -> bool:
        is_plain = self.index is None and self.mask is None and not self.offset
        return is_plain and self.is_contiguous and self.count == type_.count

    def step(self, lane: int) -> int:
        """Return how many elements a lane lies after its start."""
        row, column = divmod(lane, self.width)
        return (0 if self.is_multi else row * self.vertical) + column * self.stride

    def elements(self) -> list[int]:
        """Return the element of each lane, for an index of 0."""
        first = self.offset // self.element_bytes
        if self.is_contiguous:
            return list(range(first, first + self.count))
        return [first + self.step(lane) for lane in range(self.count)]

    @property
    def repeats(self) -> bool:
        """Whether two lanes may touch the same element."""
        return self.is_multi or len(set(self.elements())) < self.count

    def canonical(self, keep_parent_width: bool = False) -> RegionAccess:
        """Return the canonical form of the region, which is a single row where possible."""
        vertical, width, stride, parent = self.vertical, self.width, self.stride, self.parent_width
        may_flatten = self.index is None or not (self.is_multi or keep_parent_width)
        if self.count == 1:
            vertical, width, stride = 0, 1, 1
        elif self.count <= width:
            vertical, width = 0, self.count
        elif may_flatten and (vertical == width * stride or width == 1):
            vertical, width, stride, parent = 0, self.count, vertical // width, 0
        if stride == 0 and width == self.count and not self.is_multi:
            vertical, width = 0, 1
        return RegionAccess(
            self.count, vertical, width, stride, self.element_bytes, self.offset, self.index,
            parent, self.mask,
        )  # fmt: skip

    def piece(self, start: int, lanes: int) -> RegionAccess:
        """Return whole rows, a part of one row, or the end of a row and the start of the next."""
        vertical, width = self.vertical, self.width
        column = start % width
        if column or lanes % width:
            if column + lanes > width:
                vertical, width = vertical + (lanes // 2 - width) * self.stride, lanes // 2
            else:
                vertical, width = lanes * self.stride, lanes
        offset = self.offset + self.step(start) * self.element_bytes
        return RegionAccess(
            lanes, vertical, width, self.stride, self.element_bytes, offset, self.index,
            self.parent_width, self.mask,
        )  # fmt: skip

    def retyped(self, element_bytes: int) -> RegionAccess | None:
        """Return the same bytes as elements of another size, if a direct region can say that."""
        if self.index is not None or self.mask is not None:
            return None
        size = self.element_bytes
        touched = [size * element + byte for element in self.elements() for byte in range(size)]
        starts = touched[::element_bytes]
        if touched != [start + byte for start in starts for byte in range(element_bytes)]:
            return None
        if any(start % element_bytes for start in starts):
            return None
        return fitted([start // element_bytes for start in starts], element_bytes)


def whole(type_: Type) -> RegionAccess:
    return RegionAccess(type_.count, 0, type_.count, 1, type_.element_bytes or 1)


def fitted(elements: Sequence[int], element_bytes: int) -> RegionAccess | None:
    """Return the direct region that touches exactly these elements, in this order."""
    count, first = len(elements), elements[0]
    stride = elements[1] - first if count > 1 else 1
    width = next((at for at, each in enumerate(elements) if each != first + at * stride), count)
    rows = linear(list(elements[::width]))
    if rows is None or count % width or min(stride, rows[1]) < 0:
        return None
    access = RegionAccess(count, rows[1], width, stride, element_bytes, first * element_bytes)
    return access.canonical() if access.elements() == list(elements) else None


def access_of(instruction: Instruction, keep_parent_width: bool = False) -> RegionAccess | None:
    """Return the region of a read or write. Return None if it is neither, or is invalid."""
    if instruction.op not in _REGION_OPS:
        return None
    if keep_parent_width and isinstance(found := _read(instruction), RegionAccess):
        return found.canonical(keep_parent_width)
    if instruction not in _KNOWN:
        found = _read(instruction)
        _KNOWN[instruction] = found.canonical() if isinstance(found, RegionAccess) else None
    return _KNOWN[instruction]


def problem_of(instruction: Instruction) -> str | None:
    if instruction.op.removesuffix(".malformed") not in _REGION_OPS:
        return None
    found = _read(instruction) if instruction.op in _REGION_OPS else "has the wrong operands"
    if isinstance(found, RegionAccess):
        return None if found.width > 0 else f"has width {found.width}"
    return found


_REGION_OPS = ops.READS | ops.WRITES
_KNOWN: WeakKeyDictionary[Instruction, RegionAccess | None] = WeakKeyDictionary()


def _read(instruction: Instruction) -> RegionAccess | str:
    operands, op = instruction.operands, instruction.op
    part = instruction.type if op in ops.READS else operands[1].type
    if op not in INDEX_OPERAND:
        offset = number_of(operands[-1])
        if offset is None:
            return "has an offset that is not constant"
        return _inside(replace(whole(part), offset=offset), operands[0].type)
    at = INDEX_OPERAND[op]
    vertical, width, stride = map(number_of, operands[at - 3 : at])
    index, mask = operands[at], operands[MASK_OPERAND] if op != ops.READ else None
    if vertical is None or width is None or stride is None:
        return "has strides or a width that are not constant"
    if width <= 0 and part.count > 1:
        return f"has width {width}"
    if index.type.scalar != I16 or (
        index.type.is_vector and index.type.count * width != part.count
    ):
        return f"cannot take an index of type {index.type}"
    if mask is not None and not (mask.type.is_predicate and mask.type.count in (1, part.count)):
        return f"cannot take a mask of type {mask.type}"
    if isinstance(mask, Constant) and mask.is_all_ones:
        mask = None
    offset = None if index.type.is_vector else number_of(index)
    if offset is None:
        parent = max(number_of(operands[at + 1]) or 0, 0)
        access = RegionAccess(
            part.count, vertical, width, stride, part.element_bytes, 0, index, parent
        )
    else:
        access = RegionAccess(part.count, vertical, width, stride, part.element_bytes, offset)
    return _inside(replace(access, mask=mask) if mask else access, operands[0].type)


def _inside(access: RegionAccess, vector: Type) -> RegionAccess | str:
    if access.offset % access.element_bytes:
        return f"starts at byte {access.offset}, inside an element"
    if access.index is None:
        first, last, width = access.offset // access.element_bytes, access.count - 1, access.width
        corners = [0]
        if last:
            row_ends = (
                min(width - 1, last),
                last // width * width,
                access.count // width * width - 1,
            )
            corners += [access.step(max(lane, 0)) for lane in (last, *row_ends)]
        for element in (first + min(corners), first + max(corners)):
            if not 0 <= element < vector.count:
                return f"reaches element {element}, outside its vector of {vector.count}"
    return access
