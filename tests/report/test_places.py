import pytest

from grfscope.report.places import Places
from grfscope.views.locations import Location
from grfscope.views.stage import Line, Origin, Role, StageView

CODE = [
    Location("b/util.h", 5),
    Location("a/util.h", 9),
    Location("a/util.h", 7, inlined_at=(Location("main.cl", 30),)),
    None,
    Location("a/util.h", 7),
    Location("b/util.h", 12),
]


@pytest.mark.parametrize(
    ("path", "line", "position"),
    [
        ("a/util.h", 7, 2),
        ("a/util.h", 4, 2),
        ("a/util.h", 8, 1),
        ("a/util.h", 10, 5),
        ("main.cl", 30, 2),
        ("main.cl", 31, None),
        ("other.cl", 1, None),
    ],
)
def test_a_place_links_to_the_first_code_of_its_line_or_of_the_next(path, line, position):
    lines = [Line(at, at, "", Role.CODE, 0, each, ()) for at, each in enumerate(CODE)]
    view = StageView("input", Origin.MODEL, lines, [], [], [], {}, {}, Origin.MODEL)
    (link,) = Places(view).link(Location(path, line))
    assert link.instruction == position
