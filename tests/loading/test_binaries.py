import re
import shutil
import subprocess

import pytest

from grfscope import loading
from grfscope.loading.binaries import images
from grfscope.loading.binaries.modules import read_modules
from grfscope.loading.formats import identify
from grfscope.support.errors import UnrelatedFileError
from loading.made_up import zeinfo
from loading.made_up_binaries import ar, elf, host, patch_tokens, zebin, zstd

CLEAN_TEXT, SPILLING_TEXT = zeinfo(("clean", 32, {})), zeinfo(("blur", 16, {"spill_size": 896}))
CLEAN, SPILLING = zebin(CLEAN_TEXT), zebin(SPILLING_TEXT)
FAT = ar({"pad_0": b" " * 8, "64.12.55.8": CLEAN, "pad_1": b" " * 8, "64.bmg-g21": SPILLING})
BOTH = {
    "joined": CLEAN + SPILLING,
    "joined .zeinfo": (CLEAN_TEXT + SPILLING_TEXT).encode(),
    "ar": FAT,
    "host": host(CLEAN, bytes(5), SPILLING),
    "any section": host(CLEAN, SPILLING, section=".data"),
    "compressed": host(zstd(CLEAN), zstd(SPILLING)),
    "ar in host": host(FAT, b"text that follows"),
    "compressed ar": host(zstd(FAT)),
    "static library": ar({"a.o": host(CLEAN), "b.o": host(b""), "c.o": host(zstd(SPILLING))}),
    "Windows": b"MZ\x90\0" + bytes(60) + CLEAN + b"other data" + SPILLING,
}


@pytest.fixture
def read(tmp_path):
    def read(data):
        problems = []
        (tmp_path / "program").write_bytes(data)
        return read_modules(tmp_path / "program", problems), problems

    return read


def spills(modules):
    return [(entry.name, entry.spill_bytes) for each in modules for entry in each.entries]


@pytest.mark.parametrize("kind", BOTH)
def test_every_module_is_read(read, kind):
    modules, problems = read(BOTH[kind])
    assert (spills(modules), problems) == ([("clean", 0), ("blur", 896)], [])
    assert len({each.label for each in modules}) == 2


@pytest.mark.parametrize("kind", ["joined", "ar", "host", "compressed ar", "static library"])
def test_a_cut_off_binary_is_never_read_as_whole(read, kind):
    data = BOTH[kind]
    # Cut exactly between two images, a file without a table of contents is a whole one.
    whole = {len(CLEAN), data.find(b"pad_1/"), data.find(b"b.o/"), data.find(b"c.o/")}
    for end in range(8, len(data) - 1, 23):
        assert read(data[:end])[1] or end in whole, end


@pytest.mark.parametrize(
    "data",
    [
        CLEAN + b"????" + SPILLING[4:] + CLEAN,
        host(CLEAN, b"????" + SPILLING[4:], CLEAN),
        host(CLEAN, SPILLING[:100], CLEAN),
        host(CLEAN, SPILLING[:-40], CLEAN),
        host(zstd(CLEAN), zstd(SPILLING)[:20] + bytes(30), section=".data"),
        host(zstd(CLEAN), zstd(SPILLING[:200])),
        host(zstd(CLEAN), b"????" + zstd(zebin(SPILLING_TEXT, bytes(range(256))))[4:]),
        ar({"64.dg2": CLEAN, "64.pvc": b"overwritten"}),
        ar({"64.dg2": CLEAN, "64.pvc": patch_tokens(scratch=1024)[:-16]}),
    ],
    ids=range(9),
)
def test_a_damaged_image_among_good_ones_is_named(read, data):
    modules, problems = read(data)
    assert ("clean", 0) in spills(modules)
    assert re.match("its module `.*` cannot be read: .*cut off", problems[0].cause)


def test_devices_are_named_as_in_the_archive(read):
    named = [(each.device, each.platform.name) for each in read(FAT)[0]]
    assert named == [("12.55.8", "DG2"), ("bmg-g21", "XE2")]


@pytest.mark.parametrize(
    ("notes", "platform"),
    [({1: 1271}, "PVCXT"), ({1: 1273, 6: 0x03128004}, "ARL"), ({2: 18}, "TGLLP")],
)
def test_the_notes_tell_the_platform(read, notes, platform):
    assert read(zebin(CLEAN_TEXT, notes=notes))[0][0].platform.name == platform


def test_a_module_gives_its_sections(read):
    more = {".spv": b"spirv", ".misc.buildOptions": b"-DX=1\0", ".text.clean": b"code"}
    (module,), _ = read(host(zstd(zebin(CLEAN_TEXT, more=more))))
    assert (module.spirv, module.options) == (b"spirv", "-DX=1")
    assert (module.section(".text.clean"), module.section(".debug_line")) == (b"code", None)


def test_uncompiled_members_and_the_symbol_table_are_no_kernels(read):
    text = zeinfo(("Intel_Symbol_Table_Void_Program", 8, {}), ("clean", 32, {}))
    generic = elf({"SPIRV Object": b"spirv"}, machine=0, kind=0xFF02)
    modules, problems = read(ar({"64.dg2": zebin(text), "generic_ir": generic}))
    assert (spills(modules), problems) == ([("clean", 0)], [])


@pytest.mark.parametrize(
    ("version", "simd", "sizes", "buffer", "expected"),
    [
        ("1.20", 16, {}, "scratch single_space", None),
        ("1.52", 1, {}, "scratch spill_fill_space", None),
        ("1.52", 16, {}, "scratch single_space", None),
        ("1.52", 16, {"private_size": 8192}, "scratch single_space", 0),
        ("1.52", 16, {"spill_size": 640}, "scratch single_space", 640),
        ("1.20", 16, {}, "scratch private_space", 0),
        ("1.20", 16, {}, "global private_space", 0),
    ],
)
def test_scratch_memory_without_a_purpose_is_unknown(read, version, simd, sizes, buffer, expected):
    kind, usage = buffer.split()
    buffers = f"    per_thread_memory_buffers:\n      - type: {kind}\n        usage: {usage}\n"
    text = zeinfo(("k", simd, sizes), version=version)
    (module,), _ = read(text.replace("...", f"{buffers}        size: 8192\n...").encode())
    assert module.entries[0].spill_bytes == expected
    assert ("8,192 B of scratch" in module.entries[0].why_unknown) == (expected is None)


@pytest.mark.parametrize(
    ("kind", "usage", "more", "expected"),
    [
        ("global", "private_space", "        is_simt_thread: true\n", 800 * 16),
        ("scratch", "private_space", "", 800),
        ("scratch", "spill_fill_space", "", 0),
        ("scratch", "single_space", "", None),
    ],
)
def test_an_old_zeinfo_gives_private_memory_by_its_buffers(read, kind, usage, more, expected):
    buffers = f"    per_thread_memory_buffers:\n      - type: {kind}\n        usage: {usage}\n"
    text = zeinfo(("k", 16, {}), version="1.20")
    (module,), _ = read(text.replace("...", f"{buffers}        size: 800\n{more}...").encode())
    assert module.entries[0].private_bytes == expected


def test_a_cut_off_zeinfo_is_never_zero(read):
    for end in range(SPILLING_TEXT.index("- name"), len(SPILLING_TEXT) - 4):
        modules, problems = read(SPILLING_TEXT[:end].encode())
        assert problems and spills(modules) in ([], [("blur", None)], [("blur", 896)])


def test_patch_tokens_tell_only_whether_there_is_scratch_memory(read):
    modules, problems = read(patch_tokens("clean") + patch_tokens("blur", scratch=2048))
    assert (spills(modules), problems) == ([("clean", 0), ("blur", None)], [])


def test_compressed_images_have_a_limit(read, monkeypatch):
    monkeypatch.setattr(images, "MAX_FILE_BYTES", 5000)
    assert "over the limit of 512 MB" in str(read(host(zstd(CLEAN + bytes(9000))))[1][0])


def test_a_program_without_gpu_code_is_unrelated(tmp_path):
    (tmp_path / "app").write_bytes(host(b"\x03\x02\x23\x07 spirv"))
    with pytest.raises(UnrelatedFileError, match="grfscope capture"):
        identify(tmp_path / "app")


def test_an_ar_of_other_files_is_to_be_unpacked(read):
    assert "unpack it first" in str(read(ar({"k.asm": b"//.kernel k\n"}))[1][0])


@pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")
@pytest.mark.parametrize("binary_format", [[], ["--format", "zebin"]])
def test_what_ocloc_builds_for_two_devices(tmp_path, binary_format):
    (tmp_path / "k.cl").write_text("kernel void fill(global int *out) { out[0] = 1; }")
    command = ["ocloc", "compile", "-file", "k.cl", "-device", "tgllp,pvc", "-output", "k"]
    subprocess.run([*command, "-output_no_suffix", *binary_format], cwd=tmp_path, check=True)
    kernels = loading.load([tmp_path / "k"]).kernels
    found = {(k.facts.name, k.facts.platform, k.summary.spill_bytes) for k in kernels}
    assert found == {("fill", "TGLLP", 0), ("fill", "PVCXT", 0)}


@pytest.mark.parametrize("name", ["app", "app.elf", "libapp.so.1"])
def test_a_host_program_in_a_folder_is_listed(tmp_path, name):
    (tmp_path / name).write_bytes(BOTH["compressed ar"])
    (tmp_path / "main.o").write_bytes(host(b""))
    opened = loading.load([tmp_path])
    found = [(each.summary.device, each.summary.spill_bytes) for each in opened.kernels]
    assert (found, opened.problems) == ([("bmg-g21", 896), ("12.55.8", 0)], ())


def test_a_kernel_that_may_spill_is_listed_before_one_that_does_not(tmp_path):
    (tmp_path / "program").write_bytes(patch_tokens("a") + patch_tokens("b", scratch=2048))
    assert [each.facts.name for each in loading.load([tmp_path]).kernels] == ["b", "a"]
