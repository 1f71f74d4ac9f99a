"""What was set otherwise for the two sides: target, compiler and options."""

from __future__ import annotations

import shlex

from msgspec import Struct

from grfscope.compare.pairs import Pair
from grfscope.compare.sides import Side
from grfscope.options.settings import options_of, passes_of
from grfscope.support.patterns import regex
from grfscope.views.stage import Origin

ABSENT = "–"

_OPTION = regex(r"(?<!\S)(-[A-Za-z]\S*)((?:\s+(?!-[A-Za-z])\S+)*)")
# These choose or name what a compile writes, and leave its allocation alone.
_OUTPUT_OPTIONS = ("-asm", "-dump", "-shaderDump", "-ratrace", "-hashmovs", "-platform")


class Difference(Struct, frozen=True):
    name: str
    a: str
    b: str


def differences(pair: Pair) -> list[Difference]:
    """A fact that only one side states is no difference. An option that only one has is."""
    found = []
    for describe in (_facts, _finalizer_options, _model_options):
        a, b = describe(pair.a), describe(pair.b)
        names = [name for name in a if name in b] if describe is _facts else list(a | b)
        if a and b:
            rows = (Difference(name, a.get(name, ABSENT), b.get(name, ABSENT)) for name in names)
            found += [row for row in rows if row.a != row.b]
    return found


def _facts(side: Side) -> dict[str, str]:
    facts, about, sharing = side.kernel.facts, side.kernel.summary, side.outcome.cse
    known = {
        "Figures": side.origin.value,
        "Platform": facts.platform,
        "SIMD width": str(facts.simd or ""),
        "Registers": str(facts.budget(side.origin, side.outcome) or ""),
        "Limit of CSE": _size(sharing.limit_bytes if sharing else None),
        "Compiler profile": facts.profile * about.can_open,
        "Compiler": about.compiler,
        "Attempt": about.attempt * about.can_open,
        "Shipped": {True: "yes", False: "no", None: ""}[facts.shipped],
        "Private memory per thread": _size(about.private_bytes),
        "Reserved stack (no spill)": _size(about.stack_bytes),
    }
    return {name: text for name, text in known.items() if text}


def _size(size: int | None) -> str:
    return "" if size is None else f"{size:,} B"


def _finalizer_options(side: Side) -> dict[str, str]:
    given = _OPTION.findall(side.kernel.finalizer_options(side.origin).replace('"', " "))
    return {
        name: " ".join(rest.split()) or "set"
        for name, rest in given
        if not name.startswith(_OUTPUT_OPTIONS)
    }


def _model_options(side: Side) -> dict[str, str]:
    if side.origin is not Origin.MODEL:
        return {}
    options, level = side.basis.options, side.kernel.facts.level
    passes = {
        f"pass {p.name}": "on" if options.enabled(p.name) else "off" for p in passes_of(level)
    }
    overrides = shlex.join(options.overrides.arguments())
    passes |= {"what if": overrides} if overrides else {}
    return passes | {spec.key: str(options.value(spec.key)).lower() for spec in options_of(level)}
