"""Private arrays in memory, in words and as JSON."""

from __future__ import annotations

from grfscope.support.numbers import count
from grfscope.views.locations import location_json
from grfscope.views.private import PrivateArray, TouchingLoop
from grfscope.views.runs import Kernel


def array_text(array: PrivateArray) -> str:
    """Return words such as `bins (800 B per work item, table.cl:2)`."""
    place = f", {array.location}" if array.location else ""
    return f"{array.name} ({array.size:,} B per work item{place})"


def loop_traffic(loop: TouchingLoop) -> str:
    counts = ((loop.loads, "load"), (loop.stores, "store"))
    return " and ".join(count(number, noun) for number, noun in counts if number)


def private_arrays_json(kernel: Kernel) -> list[dict[str, object]] | None:
    arrays = kernel.private_arrays()
    return None if arrays is None else [_array_json(each) for each in arrays]


def _array_json(array: PrivateArray) -> dict[str, object]:
    loops = [
        {"location": location_json(each.location), "loads": each.loads, "stores": each.stores}
        for each in array.loops or ()
    ]
    return {
        "name": array.name,
        "bytes": array.size,
        "location": location_json(array.location),
        "loops": None if array.loops is None else loops,
    }
