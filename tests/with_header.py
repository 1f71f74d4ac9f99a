"""The ray tracer's dumps, as if the lines of its loop were in a header that is not beside them."""

import re

from grfscope import loading

BVH = loading.default_sample().parent / "bvh"
SOURCE = (BVH / "bvh_trace.cl").read_text()
FIRST_OF_HEADER = 30
_PLACE = re.compile(r"^[ \t]*// Line (\d+).*$", re.MULTILINE)


def file_of(line):
    return "walk.h" if line >= FIRST_OF_HEADER else "bvh_trace.cl"


def _with_file(place):
    path = f"/ci/{file_of(int(place[1]))}"
    return f"// File: {path}\n{place[0]}"


def dumps(folder, *patterns):
    """Write the dumps into `folder/dumps`, and both source files below `folder/src`."""
    (folder / "src/lib").mkdir(parents=True)
    (folder / "dumps").mkdir()
    for name in ("src/bvh_trace.cl", "src/lib/walk.h"):
        (folder / name).write_text(SOURCE)
    for path in (each for pattern in patterns for each in BVH.glob(pattern)):
        text = re.sub(r"// File: .*", "", path.read_text())
        (folder / "dumps" / path.name).write_text(_PLACE.sub(_with_file, text))
    return folder / "dumps"
