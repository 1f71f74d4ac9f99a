import pytest

from grfscope.gen.present.descriptions import Operation, Use, describe, message
from grfscope.views.locations import Location

AT = Location("k.cl", 58)


def computes(action, result, *sources):
    return Operation(action, None, [result], [(each, Use.OPERAND) for each in sources])


def loads(result, address, action="load"):
    return Operation(action, None, [result], [(address, Use.ADDRESS)], is_message=True)


def stores(address, data):
    return Operation("store", AT, [], [(address, Use.ADDRESS), (data, Use.DATA)], is_message=True)


def test_values_are_described_by_what_makes_and_uses_them():
    code = [
        computes("move or conversion", 1),
        computes("addition", 1, 1),
        computes("comparison", 9, 1),
        computes("shift", 2, 1),
        computes("addition", 3, 2, 0),
        loads(4, 0, "2D block load"),
        computes("move or conversion", 5, 4),
        Operation("dpas", None, [6], [(6, Use.ACCUMULATOR), (5, Use.OPERAND)]),
        computes("multiplication", 7, 6),
        stores(3, 7),
    ]
    found = describe(code, flags={9})
    assert {value: each.text for value, each in found.items()} == {
        0: "kernel argument or thread payload",
        1: "loop counter",
        2: "address for the store at k.cl:58",
        3: "address for the store at k.cl:58",
        4: "2D block load",
        5: "2D block load, repacked, for a dpas",
        6: "dpas accumulator",
        7: "data for the store at k.cl:58",
        9: "flag set by a comparison",
    }
    assert [value for value in sorted(found) if found[value].is_address] == [2, 3]
    assert [value for value in sorted(found) if found[value].is_load] == [4, 5]


def test_numbers_that_lead_to_an_index_are_no_indices_themselves():
    code = [
        computes("move or conversion", 1, 0),
        Operation("multiplication", None, [2], [(1, Use.OPERAND)], is_float=True),
        computes("move or conversion", 3, 2),
        stores(3, 2),
    ]
    found = describe(code, flags=())
    groups = [found[value].group for value in (1, 2, 3)]
    assert groups == ["moves", "multiplications", "addresses"]


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("send.dc0 byte scattered read", "load"),
        ("sends a64 scattered write", "store"),
        ("load_block2d.ugm.d16v.a64", "2D block load"),
        ("sends.slm load.slm.d32x4.a32", "load from local memory"),
        ("sends.dc1 a64 untyped atomic operation", "atomic operation"),
        ("send.gtwy wr:1+0, rd:0; end of thread", "message"),
    ],
)
def test_messages_are_told_apart_in_every_spelling(text, action):
    assert message(text, has_result=False) == action
