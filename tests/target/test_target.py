import pytest

from grfscope.support.errors import GrfscopeError
from grfscope.target.machine import Machine
from grfscope.target.platforms import find_platform
from grfscope.target.regions import footprint, parse_region
from grfscope.target.types import File


@pytest.mark.parametrize(
    ("name", "platform", "grf_bytes"),
    [
        ("pvc", "PVCXT", 64),
        ("Acm-G10", "DG2", 32),
        ("bmg", "XE2", 64),
        ("PTL", "XE3", 64),
        ("bdw", "BDW", 32),
    ],
)
def test_devices_are_known_by_all_their_names(name, platform, grf_bytes):
    assert (find_platform(name).name, find_platform(name).grf_bytes) == (platform, grf_bytes)


def test_an_unknown_platform_lists_the_known():
    with pytest.raises(GrfscopeError, match="DG2"):
        find_platform("voodoo")


@pytest.mark.parametrize(
    ("region", "lanes", "size", "touched"),
    [
        ("0;1,0", 16, 4, 0xF),
        ("1;1,0", 4, 2, 0xFF),
        ("2", 2, 2, 0b0011_0011),
        ("4;2,1", 4, 1, 0b0011_0011),
        ("1;0", 2, 4, 0xFF),
        ("0;2,1", 8, 1, 0b11),
    ],
)
def test_the_bytes_that_a_region_touches(region, lanes, size, touched):
    assert footprint(parse_region(region), lanes, size) == touched


def test_an_address_per_lane_has_no_layout():
    assert parse_region("1,0") is None


@pytest.mark.parametrize(
    ("options", "stack_calls", "reserved"),
    [
        ("", False, set()),
        ("-enablePreemption", False, {0, 1}),
        ("-enablePreemptionR0Only", True, {0, 125, 126, 127}),
        ("-reservedGRFNum 2", False, {110, 111}),
    ],
)
def test_reserved_registers(options, stack_calls, reserved):
    assert (
        Machine(find_platform("DG2"), 16, 128, options).reserved_registers(stack_calls) == reserved
    )


def test_wide_registers_come_with_more_flags():
    assert [Machine(find_platform(name), 16, 128).size(File.FLAG) for name in ("DG2", "PVC")] == [
        4,
        8,
    ]
