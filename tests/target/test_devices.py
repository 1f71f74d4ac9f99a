import pytest

from grfscope.support.errors import GrfscopeError
from grfscope.target.devices import platform_of_device
from grfscope.target.machine import Machine
from grfscope.target.platforms import find_platform
from grfscope.target.types import File

NAMES = {
    "TGLLP": "xe-lp gen12lp tgllp rpl-s adl-n dg1 12.10.0",
    "DG2": "xe-hpg xe_hpg_core acm-g12 ats-m150 dg2-g11-b1 12.55.8",
    "PVCXT": "xe-hpc xe-hpc-vg pvc-sdv pvc-vg pvc-xl-a0p pvc-xt-c0-vg 12.61.7",
    "MTL": "xe-lpg mtl-u-b0 arl-u arl-s 12.70.4",
    "ARL": "xe-lpgplus arl-h-b0 12.74.4",
    "XE2": "xe2 xe2-hpg bmg-g31-a0 lnl-m lnl-b0 20.4.4",
    "XE3": "xe3 xe3-lpg ptl-h-b0 wcl-a1 nvl-s nvl-hx nvl-ul nvl-u nvl-h NVL_U_A1 30.5.4",
    "XE3P_CRI": "xe3p xe3p-xpc cri-a0 35.11.0",
    "NVL": "xe3p-lpg nvl-p nvl-p-b0 35.10.4",
}


@pytest.mark.parametrize(("platform", "names"), NAMES.items())
def test_every_kind_of_device_name_is_known(platform, names):
    for name in names.split():
        assert find_platform(name).name == platform_of_device(name).name == platform, name


@pytest.mark.parametrize(("name", "cause"), [("xe", "several"), ("40.0.0", "unknown platform")])
def test_a_name_of_no_single_platform_is_refused(name, cause):
    with pytest.raises(GrfscopeError, match=cause):
        find_platform(name)


@pytest.mark.parametrize(
    ("device", "threads"),
    [
        ("tgl", {128: 7, 256: None}),
        ("bmg", {128: 8, 160: None, 256: 4}),
        ("ptl", {96: 10, 128: 8, 160: 6, 192: 5, 256: 4, 512: None}),
        ("cri", {96: 8, 256: 4, 320: None, 512: 4}),
        ("nvl-p", {96: 10, 320: 3, 448: 2, 512: 2}),
    ],
)
def test_threads_per_eu_depend_on_the_platform(device, threads):
    assert {count: find_platform(device).threads_per_eu(count) for count in threads} == threads


@pytest.mark.parametrize(
    ("device", "options", "words"),
    [("ptl", "", 16), ("cri", "", 32), ("nvl-p", "-optimizeSIMD32", 16)],
)
def test_the_native_simd32_mode_doubles_the_address_file(device, options, words):
    assert Machine(find_platform(device), 32, 128, options).size(File.ADDRESS) == words
