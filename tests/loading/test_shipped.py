import pytest

from grfscope import loading
from grfscope.options.settings import Options
from grfscope.support.errors import InputError
from loading.made_up import MODULE, asm, only, stem, visaasm, write, zeinfo

ATTEMPTS = {f"{stem(16)}.asm": asm(spill=256), f"{stem(16, 1)}.asm": asm(spill=512)}
ELF = b"\x7fELF" + bytes(14) + b"\xcd\0"


def shipped(folder):
    kernels = loading.load([folder]).kernels
    return [(k.summary.spill_bytes, k.facts.shipped, k.summary.can_open) for k in kernels]


@pytest.mark.parametrize(("size", "other"), [(256, 512), (512, 256)])
def test_the_zeinfo_tells_by_spill_size(tmp_path, size, other):
    write(tmp_path, {**ATTEMPTS, f"{MODULE}.zeinfo": zeinfo(("blur", 16, {"spill_size": size}))})
    assert shipped(tmp_path) == [(size, True, True), (other, False, True)]


def test_the_zeinfo_tells_by_simd_width(tmp_path):
    files = {f"{stem(32)}.visaasm": visaasm(), f"{stem(16)}.asm": asm()}
    write(tmp_path, {**files, f"{MODULE}.zeinfo": zeinfo(("blur", 16, {}))})
    assert shipped(tmp_path) == [(0, True, True), (None, False, True)]


def test_a_shipped_attempt_without_dumps_is_listed(tmp_path):
    write(tmp_path, {**ATTEMPTS, f"{MODULE}.zeinfo": zeinfo(("blur", 32, {}))})
    assert shipped(tmp_path) == [(512, False, True), (256, False, True), (0, True, False)]


def test_old_metadata_leaves_it_open(tmp_path):
    old = zeinfo(("blur", 16, {}), version="1.20")
    old = old.replace("...", "    per_thread_memory_buffers:\n      - type: scratch\n...")
    write(tmp_path, {**ATTEMPTS, f"{MODULE}.zeinfo": old})
    assert shipped(tmp_path) == [(512, None, True), (256, None, True)]


@pytest.mark.parametrize(("retry_code", "size"), [(b"\2\0other", 256), (b"\1\0first", 512)])
def test_the_binary_tells_by_its_code(tmp_path, retry_code, size):
    code = {f"{stem(16)}.dat": b"\1\0first", f"{stem(16, 1)}.dat": retry_code}
    write(tmp_path, {**ATTEMPTS, **code, f"{MODULE}.progbin": b"CTNI..\1\0first.."})
    assert shipped(tmp_path) == [(size, True, True), (768 - size, False, True)]


def test_another_programs_zeinfo_says_nothing(tmp_path):
    write(tmp_path, {**ATTEMPTS, "OCL_asm0123456789abcdef.zeinfo": zeinfo(("blur", 32, {}))})
    assert [each[1] for each in shipped(tmp_path)] == [None, None, True]


def test_a_single_asm_learns_from_the_zeinfo_beside_it(tmp_path):
    listed = zeinfo(("blur", 16, {"spill_size": 512}), ("other", 16, {}))
    write(tmp_path, {**ATTEMPTS, f"{MODULE}.zeinfo": listed})
    assert only(tmp_path / f"{stem(16)}.asm").facts.shipped is False


@pytest.mark.parametrize("wrap", [bytes, lambda text: ELF + text + b"\0"])
def test_private_memory_and_stack_never_rank(tmp_path, wrap):
    listed = zeinfo(
        ("private", 16, {"private_size": 8192}),
        ("stack", 16, {"has_stack_calls": "true", "spill_size": 131072}),
        ("_ZTS4Blur", 16, {"spill_size": 96}),
    )
    kernels = loading.load([write(tmp_path, {"program": wrap(listed.encode())})]).kernels
    figures = [
        (s.display_name, s.spill_bytes, s.dwords_per_lane, s.private_bytes, s.stack_bytes)
        for s in (kernel.summary for kernel in kernels)
    ]
    assert figures == [
        ("Blur", 96, 1.5, 0, 0),
        ("private", 0, 0, 8192, 0),
        ("stack", None, None, 0, 131072),
    ]
    assert (kernels[0].recorded(), kernels[0].model(Options())) == (None, None)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("simd_size:       32", "simd_size: wide", ":11: this kernel's entry is malformed"),
        ("simd_size:       32", "simd_size: a: b", ":14: the YAML is malformed"),
        (
            "simd_size:       32",
            f"simd_size: {'[' * 100_000}",
            "nested over the limit|maximum nesting depth",
        ),
    ],
    ids=["value", "syntax", "depth"],
)
def test_a_broken_zeinfo_names_the_line(tmp_path, old, new, message):
    write(tmp_path, {"z": zeinfo(("a", 16, {}), ("b", 32, {})).replace(old, new)})
    with pytest.raises(InputError, match=message):
        loading.load([tmp_path / "z"])
