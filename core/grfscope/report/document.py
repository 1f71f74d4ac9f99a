"""The frame of every JSON output."""

from __future__ import annotations

import json

import msgspec

from grfscope.compare.baseline import SCHEMA


def document(**keys: object) -> str:
    whole = {"schema": SCHEMA, **keys}
    try:
        # With `indent` the standard encoder runs in Python, and takes five times as long.
        return msgspec.json.format(json.dumps(whole), indent=2) + "\n"
    except msgspec.DecodeError:  # A file's name that is no UTF-8 has lone surrogates.
        return json.dumps(whole, indent=2) + "\n"
