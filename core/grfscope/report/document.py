"""The frame of every JSON output."""

from __future__ import annotations

import json

from grfscope.compare.baseline import SCHEMA


def document(**keys: object) -> str:
    return json.dumps({"schema": SCHEMA, **keys}, indent=2) + "\n"
