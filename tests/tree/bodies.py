"""Bodies from text, and the cases for which oneDNN's own output is on record."""

import json
import lzma
from pathlib import Path
from textwrap import dedent

from grfscope.options.settings import Options
from grfscope.tree.kernel import read_kernels
from grfscope.tree.logs import body_lines
from grfscope.tree.reader import read_body
from grfscope.views.runs import Overrides

PATH = Path("body.txt")
CASES = json.loads(lzma.decompress(Path(__file__).with_name("recorded_cases.json.xz").read_bytes()))
HEAD = "a.s32 = (nil)\nb.s32 = (nil)\nalloc out[32](mem_usage: 32)\n"


def case(name):
    return next(each for each in CASES if each["name"] == name)


def read(text):
    return read_body(body_lines(dedent(text)), PATH)


def kernels(text, **overrides):
    return read_kernels(text, PATH, Overrides(**overrides))


def options(**settings):
    chosen = Options()
    for name, value in settings.items():
        chosen = chosen.with_value(f"cse.{name}", value)
    return chosen


def model(text, **settings):
    return kernels(text)[0].model(options(**settings))


def rewritten(code, **settings):
    """Return the lines that follow HEAD after the pass."""
    text = model(HEAD + dedent(code), **settings).text("cse")
    return [line.strip() for line in text.splitlines()[3:]]
