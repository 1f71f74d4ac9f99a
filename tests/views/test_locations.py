"""How a location is written, and which line inlined code is charged to."""

from grfscope.queries.pressure_by_source import group_by_source
from grfscope.target.types import File
from grfscope.views.locations import Charge, Location, located, location_json
from grfscope.views.stage import Fate, Value

CALLS = Location("/src/rows.h", 20), Location("/src/tile.h", 4), Location("/src/attend.cl", 33)
INLINED = Location("/src/rows.h", 9, CALLS)


def test_a_location_is_written_with_its_calls_and_a_guess_says_so():
    assert str(INLINED) == "rows.h:9"
    assert INLINED.as_guess().with_calls == (
        "rows.h:9 (guessed), inlined at rows.h:20, inlined at tile.h:4, inlined at attend.cl:33"
    )
    assert Location("/src/m17400_a3-optimized.cl", 7).brief == "m1740…ed.cl:7"
    assert str(Location("", 7)) == "line 7"
    assert location_json(Location("/src/rows.h", 9, CALLS[2:], guessed=True)) == {
        "file": "rows.h", "line": 9, "inlined_at": [{"file": "attend.cl", "line": 33}],
        "guessed": True,
    }  # fmt: skip


def test_a_long_chain_is_cut_to_its_ends():
    assert Location("k.h", 1, (INLINED.own_line, *CALLS)).with_calls == (
        "k.h:1, inlined at rows.h:9, … inlined at attend.cl:33 (4 calls deep)"
    )


def test_a_path_has_one_spelling_and_line_zero_is_none():
    assert located("/src/./lib/../rows.h", 9) == INLINED.own_line
    assert located("C:\\src\\rows.h", 9).file == "rows.h"
    assert located("rows.h", 0) is None


def test_each_file_charges_inlined_code_to_its_outermost_call():
    assert INLINED.charged(Charge.OWN_LINE) == Location("/src/rows.h", 9)
    assert INLINED.charged(Charge.OWN_LINE, "/src/tile.h") is None
    assert INLINED.charged(Charge.CALL_SITE) == CALLS[2]
    assert [INLINED.charged(Charge.CALL_SITE, each.path) for each in CALLS] == list(CALLS)


def test_the_wrapper_of_a_sycl_kernel_is_no_call_site():
    wrapper = Location("/opt/oneapi/include/sycl/handler.hpp", 1700)
    assert Location("/src/rows.h", 9, (*CALLS, wrapper)).charged(Charge.CALL_SITE) == CALLS[2]


def test_lines_of_one_number_stay_apart_and_a_group_counts_its_guesses():
    places = INLINED, INLINED.as_guess(), Location("/src/tile.h", 9, guessed=True), None
    values = [Value(n, "V", File.GRF, 32, 4 - n, Fate.REGISTER, at) for n, at in enumerate(places)]
    assert [each.place for each in group_by_source(values)] == [
        "rows.h:9 (1 of 2 guessed)", "tile.h:9 (guessed)", "no source line",
    ]  # fmt: skip
