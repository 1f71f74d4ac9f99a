"""Decide which of a binary's stored build options may go to the compiler.

They are a stranger's text, and the compiler has options that read files (-s, -I, -include), write
them (-dump-opt-llvm), or pass anything on (-igc_opts, -Xfinalizer). So an option is kept only if
it has one of the forms below, none of which has room for a path, a quote or a further option.
"""

from __future__ import annotations

import re

from msgspec import Struct

from grfscope.support.patterns import regex

_MOST_CHARACTERS = 100_000
_WORD = regex(r"""(?:[^\s"']|"[^"]*"?|'[^']*'?)+""")
_SWITCH = regex(
    r"-(?:cl|ze|igc|vc|fno)(?:-(?!dump|help)[A-Za-z0-9]+)+(?:=\d{1,9})?"
    r"|-(?:g|gline-tables-only|no-optimize|double-?GRF|disable-finalizer-msg"
    r"|ftranslate-legacy-memory-intrinsics|no[-_]vector[-_]decomposition"
    r"|ffp-contract=(?:on|off|fast)|(?:codegen-)?optimize=(?:none|full)"
    r"|(?:stateless-stack-mem-size|depressurizer-[a-z-]+)=\d{1,9})",
    re.ASCII,
)
_TAKES_WORD = regex(r"-(?:cl|ze|igc)-.*(?:-count|-size|-simd|-grf-kernel)")
_PLAIN_WORD = regex(r"\w+", re.ASCII)
# These have done their work by the time that there is SPIR-V.
_FRONT_END = regex(r"-(?:[DUIW].*|w|s|x|include|cl-std=.*|spir-std=.*)", re.DOTALL)
_TAKES_TEXT = frozenset({"-D", "-U", "-I", "-s", "-x", "-include", "-igc_opts", "-Xfinalizer"})


class StoredOptions(Struct, frozen=True):
    kept: str
    refused: tuple[str, ...]
    """Those that may have changed the code, and are not passed on."""


def sift_options(text: str) -> StoredOptions:
    words = iter(_WORD.findall(text[:_MOST_CHARACTERS]))
    kept: list[str] = []
    refused = ["…"] * (len(text) > _MOST_CHARACTERS)
    for word in words:
        value = [next(words, "")] if word in _TAKES_TEXT or _TAKES_WORD.fullmatch(word) else []
        is_plain = all(map(_PLAIN_WORD.fullmatch, value))
        if _SWITCH.fullmatch(word) and is_plain:
            kept += [word, *value]
        elif not _FRONT_END.fullmatch(word):
            refused.append(" ".join([word, *value]))
    return StoredOptions(" ".join(kept), tuple(refused))
