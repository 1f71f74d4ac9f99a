"""The debug metadata of an LLVM module. A node is parsed when it is first asked for."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from grfscope.support.patterns import regex
from grfscope.views.locations import Location, normal_path

_DEFINITION = regex(r"^!(\d{1,9}) = (?:distinct )?![D{]", re.MULTILINE)
_CODE_SCOPE = regex(r"^(!\d{1,9}) = (?:distinct )?!DI(?:Subprogram|LexicalBlockFile)\(", re.M)
_KIND = regex(r"DI\w+")
_FIELD = regex(r'\b(\w+): ("[^"]*"|[^,)]*)')
_REFERENCE = regex(r"!\d{1,9}")
_ESCAPE = regex(rb"\\([0-9A-Fa-f]{2}|\\)")
_LONGEST_CHAIN = 500  # A damaged file can have a cycle of references.


class Node(Struct, frozen=True):
    """A node that the module lacks has no kind and no fields."""

    kind: str
    fields: Mapping[str, str]
    items: tuple[str, ...] = ()
    """The references in a list."""

    def number(self, field: str) -> int:
        value = self.fields.get(field, "")
        return int(value) if value.isdecimal() and len(value) < 20 else 0

    def text(self, field: str) -> str:
        """LLVM writes each byte that is not printable ASCII as a backslash and two digits."""
        quoted = self.fields.get(field, "").strip('"').encode()
        plain = _ESCAPE.sub(lambda m: m[1] if m[1] == b"\\" else bytes([int(m[1], 16)]), quoted)
        return plain.decode(errors="replace")


_MISSING = Node("", {})


class Metadata:
    """Nodes go by their references, such as `!372`."""

    def __init__(self, module: str) -> None:
        self._module = module
        self._starts = {f"!{each[1]}": each.end() - 1 for each in _DEFINITION.finditer(module)}
        self._nodes: dict[str, Node] = {}
        self._locations: dict[str, Location | None] = {}

    def node(self, reference: str | None) -> Node:
        if reference is None or reference not in self._starts:
            return _MISSING
        if reference not in self._nodes:
            start = self._starts[reference]
            end = self._module.find("\n", start)
            text = self._module[start:end] if end > 0 else self._module[start:]
            if kind := _KIND.match(text):
                is_whole = text.rstrip().endswith(")")
                node = Node(kind[0], dict(_FIELD.findall(text))) if is_whole else _MISSING
            else:
                node = Node("list", {}, tuple(_REFERENCE.findall(text)))
            self._nodes[reference] = node
        return self._nodes[reference]

    def follow(self, node: Node, field: str) -> Node:
        return self.node(node.fields.get(field))

    def chain(self, node: Node, field: str) -> Iterator[Node]:
        """Yield a node, the one that its field refers to, and so on."""
        for _ in range(_LONGEST_CHAIN):
            if not node.kind:
                return
            yield node
            node = self.follow(node, field)

    def elements(self, node: Node) -> list[Node]:
        return [self.node(each) for each in self.follow(node, "elements").items]

    def location(self, reference: str) -> Location | None:
        """Return the place of a `DILocation`, or None for line 0, which marks generated code."""
        if reference not in self._locations:
            places = [
                Location(self.path(self.follow(each, "scope")), each.number("line"))
                for each in self.chain(self.node(reference), "inlinedAt")
            ]
            found = None
            if places and places[0].line:
                calls = tuple(each for each in places[1:] if each.line)
                found = Location(places[0].path, places[0].line, calls)
            self._locations[reference] = found
        return self._locations[reference]

    def code_paths(self) -> list[str]:
        """Return the paths of the files that hold the module's functions."""
        scopes = map(self.node, _CODE_SCOPE.findall(self._module))
        return [*dict.fromkeys(filter(None, map(self.path, scopes)))]

    def path(self, node: Node) -> str:
        """Return the path of the file that a scope or a variable is in."""
        file = self.follow(node, "file")
        name, folder = file.text("filename"), file.text("directory")
        # The compiler joins the two for a `.visaasm` in this way, even if the name is absolute.
        return normal_path(f"{folder}/{name}" if folder else name)
