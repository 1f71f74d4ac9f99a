"""Source variables, and the subscripts and members that lead to some of their bits."""

from __future__ import annotations

from math import prod

from grfscope.gen.debug.metadata import Metadata, Node
from grfscope.views.locations import Location
from grfscope.views.variables import SourceVariable

_TRANSPARENT = {
    f"DW_TAG_{each}"
    for each in ("typedef", "const_type", "volatile_type", "restrict_type", "atomic_type")
}
_PARTS = ("DW_TAG_member", "DW_TAG_inheritance")
_COMPONENTS = "xyzw"
_DEEPEST = 64


def source_variable(metadata: Metadata, reference: str) -> SourceVariable | None:
    """Read a `DILocalVariable`. Return None for one that the author cannot have named."""
    node = metadata.node(reference)
    name = node.text("name")
    if node.kind != "DILocalVariable" or not name:
        return None
    scopes = metadata.chain(node, "scope")
    function = next((each.text("name") for each in scopes if each.kind == "DISubprogram"), "")
    line = node.number("line")
    location = Location(metadata.path(node), line) if line else None
    type_ = _plain(metadata, metadata.follow(node, "type"))
    dimensions: list[int] = []
    inner = type_
    while _is_array(inner) and not _is_vector(inner) and len(dimensions) < _DEEPEST:
        dimensions += _counts(metadata, inner) or [0]
        inner = _plain(metadata, metadata.follow(inner, "baseType"))
    known = tuple(dimensions) if all(dimensions) else ()
    return SourceVariable(name, function, location, known, _bits(metadata, type_) // 8)


def stated_and_true_bits(metadata: Metadata, reference: str) -> tuple[int, int]:
    """Return a variable's size as its type states it, and as it is."""
    type_ = _plain(metadata, metadata.follow(metadata.node(reference), "type"))
    return type_.number("size"), _bits(metadata, type_)


def path_to(metadata: Metadata, reference: str, offset: int, bits: int) -> str:
    """Return the path to bits of a variable, such as `[3]`, `.dir.x`, or `[4..7]` for several."""
    type_, path = metadata.follow(metadata.node(reference), "type"), ""
    for _ in range(_DEEPEST):
        type_ = _plain(metadata, type_)
        if type_.kind != "DICompositeType" or (not offset and bits >= _bits(metadata, type_)):
            break
        step = (_into_array if _is_array(type_) else _into_struct)(metadata, type_, offset, bits)
        text, type_, offset = step
        path += text
    return path


def _into_array(metadata: Metadata, array: Node, offset: int, bits: int) -> tuple[str, Node, int]:
    """Return the subscripts, the element's type and the offset in it. No type ends the path."""
    element, counts = metadata.follow(array, "baseType"), _counts(metadata, array)
    nothing = metadata.node(None)
    if not counts or not all(counts):
        return "", nothing, 0
    size = _bits(metadata, element)
    path = ""
    for depth, count in enumerate(counts):
        stride = size * prod(counts[depth + 1 :])
        if not stride or offset >= stride * count:
            return path, nothing, 0
        first, last = offset // stride, min((offset + bits - 1) // stride, count - 1)
        if (first, last) == (0, count - 1) and count > 1:
            return path, nothing, 0
        if _is_vector(array) and count <= len(_COMPONENTS):
            path += f".{_COMPONENTS[first : last + 1]}"
        else:
            path += f"[{first}]" if first == last else f"[{first}..{last}]"
        if first != last:
            return path, nothing, 0
        offset -= first * stride
    return path, element, offset


def _into_struct(metadata: Metadata, struct: Node, offset: int, bits: int) -> tuple[str, Node, int]:
    """Of a union's members, the first that holds all the bits is taken."""
    for member in metadata.elements(struct):
        if member.fields.get("tag") in _PARTS and "Static" not in member.fields.get("flags", ""):
            type_, start = metadata.follow(member, "baseType"), member.number("offset")
            size = member.number("size") or _bits(metadata, type_)
            if start <= offset and offset + bits <= start + size:
                name = member.text("name")  # Base classes and anonymous members have none.
                return f".{name}" * bool(name), type_, offset - start
    return "", metadata.node(None), 0


def _bits(metadata: Metadata, type_: Node) -> int:
    """A vector of three takes the room of four, which the sizes of arrays can fail to say."""
    elements = 1
    for each in metadata.chain(type_, "baseType"):
        if _is_array(each):
            count = prod(_counts(metadata, each))
            elements *= 4 if count == 3 and _is_vector(each) else count
        elif each.fields.get("tag") not in _TRANSPARENT:
            return elements * each.number("size")
    return 0


def _plain(metadata: Metadata, type_: Node) -> Node:
    """Return the type without its typedefs and qualifiers."""
    bases = metadata.chain(type_, "baseType")
    return next((t for t in bases if t.fields.get("tag") not in _TRANSPARENT), metadata.node(None))


def _is_array(type_: Node) -> bool:
    return type_.fields.get("tag") == "DW_TAG_array_type"


def _is_vector(type_: Node) -> bool:
    return "DIFlagVector" in type_.fields.get("flags", "")


def _counts(metadata: Metadata, array: Node) -> list[int]:
    return [each.number("count") for each in metadata.elements(array)]
