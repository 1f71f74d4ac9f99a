import json
import struct
import subprocess

import pytest

from grfscope import loading
from grfscope.loading.binaries.modules import read_modules
from grfscope.loading.binaries.options import sift_options
from loading.made_up_binaries import ar, elf, zebin
from loading.test_compilers import fake_compiler, needs_ocloc, needs_scripts

SCALE = "kernel void scale(global float *p) { int i = get_global_id(0); p[i] = p[i] / p[N]; }\n"
SPIRV = b"\x03\x02\x23\x07\0\0\1\0"
ZEINFO = (
    "---\nversion: '1.40'\nkernels:\n  - name: scale\n    execution_env:\n      simd_size: 16\n"
    "      grf_count: 128\n...\n"
)


def built(folder, *flags):
    (folder / "scale.cl").write_text(SCALE)
    command = ["ocloc", "compile", "-file", "scale.cl", "-output", "out", "-output_no_suffix"]
    subprocess.run([*command, *flags], cwd=folder, check=True, capture_output=True)
    return next(each for each in (folder / "out", folder / "out.bin") if each.exists())


@pytest.mark.parametrize(
    ("stored", "kept", "refused"),
    [
        (
            '-DN=4 -D M -I "/a b" -cl-std=CL2.0 -cl-mad-enable -g -s "/etc/a"',
            "-cl-mad-enable -g",
            0,
        ),
        ("-ze-opt-large-register-file -cl-intel-reqd-eu-thread-count 4", None, 0),
        ("-vc-codegen -disable-finalizer-msg -ze-exp-register-file-size=160", None, 0),
        ("-igc_opts 'DumpToCustomDir=/tmp/a, -g' -Xfinalizer -cl-a", "", 2),
        ("-igc_opts=A=1 -dump-opt-llvm=a -cl-x-dump-opt-llvm=1 -llvm-options=-a @a", "", 5),
        ("-cl-a=/tmp/b -cl-a=../b -cl-intel-large-grf-kernel /tmp/b", "", 3),
        ('"-cl-a -s /etc/a" -cl-a"b" -Xfinalizer "-cl-open', "", 3),
    ],
)
def test_only_options_that_cannot_name_a_file_are_kept(stored, kept, refused):
    options = sift_options(stored)
    assert options.kept == (stored if kept is None else kept)
    assert len(options.refused) == refused


@needs_scripts
def test_the_compiler_gets_the_stored_device_and_only_the_kept_options(grfscope, tmp_path):
    options = b"-cl-mad-enable -s /etc/passwd -igc_opts DumpToCustomDir=/tmp/a"
    stored = {".spv": SPIRV, ".misc.buildOptions": options}
    binary = tmp_path / "a.zebin"
    binary.write_bytes(zebin(ZEINFO, notes={6: 20 << 22 | 1 << 14 | 4}, more=stored))
    compiler = fake_compiler(tmp_path / "echoes", 'echo "$*"; exit 1')
    status, _, err = grfscope("report", binary, "--recompile", "--compiler", compiler)
    assert status == 2
    assert "-device 20.1.4 -spirv_input -options -cl-mad-enable --format zebin\n" in err
    assert "--recompile compiles" in grfscope("report", binary).err


@needs_scripts
@pytest.mark.parametrize("name", [b"../../a\0", b"/tmp/ab\0"])
def test_a_kernel_name_that_is_a_path_never_reaches_the_compiler(grfscope, tmp_path, name):
    entry_point = struct.pack("<HHII", 15, 5, 6, 1) + name
    binary = tmp_path / "a.zebin"
    spirv = SPIRV.ljust(20, b"\0") + entry_point
    binary.write_bytes(zebin(ZEINFO, notes={1: 29}, more={".spv": spirv}))
    compiler = fake_compiler(tmp_path / "marks", f'touch "{tmp_path}/ran"')
    assert "for a path" in grfscope("why", binary, "--recompile", "--compiler", compiler).err
    assert not (tmp_path / "ran").exists()


def test_an_archive_shares_its_spirv_and_names_single_devices_only(tmp_path):
    shared = elf({"SPIRV Object": SPIRV, "BuildOptions": b"-g"}, kind=0xFF01)
    members = {"64.12.55.8": zebin(ZEINFO), "64.*": zebin(ZEINFO), "generic_ir": shared}
    (tmp_path / "a.ar").write_bytes(ar(members))
    named, unnamed, _ = (each.stored_build for each in read_modules(tmp_path / "a.ar", []))
    assert (named.spirv, named.options, named.devices) == (SPIRV, "-g", ("12.55.8",))
    assert unnamed.devices == ()


def test_a_binary_without_spirv_says_so(grfscope, tmp_path):
    (tmp_path / "a.zebin").write_bytes(zebin(ZEINFO))
    status, _, err = grfscope("report", tmp_path / "a.zebin", "--recompile")
    assert status == 2
    assert "holds no SPIR-V" in err
    assert "no effect" in grfscope("check", loading.default_sample(), "--recompile").err


@needs_ocloc
@pytest.mark.parametrize("flags", [("-device", "dg1"), ("-device", "pvc", "--format", "zebin")])
def test_the_code_is_equal_with_the_stored_options_and_device(grfscope, tmp_path, flags):
    binary = built(tmp_path, *flags, "-options", "-DN=3 -cl-fast-relaxed-math")
    status, out, err = grfscope("report", binary, "--recompile", "--no-model", "--format", "json")
    (kernel,) = (each for each in json.loads(out)["kernels"] if each["shipped"])
    assert (status, kernel["equals_shipped"], kernel["recorded"]["spill_bytes"]) == (0, True, 0)
    assert "equals the shipped code" in err


@needs_ocloc
def test_other_code_is_called_so_and_does_not_replace_what_shipped(tmp_path):
    binary = built(tmp_path, "-device", "tgllp", "--format", "zebin", "-options", "-DN=3")
    data = binary.read_bytes()
    (module,) = read_modules(binary, [])
    at = module.sections[".text.scale"].start
    binary.write_bytes(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])
    kernels = loading.load([binary], build=loading.CompileSettings(recompile=("*",))).kernels
    shipped = [each.summary for each in kernels if each.facts.shipped]
    assert [(each.can_open, each.equals_shipped) for each in shipped] == [
        (True, False),
        (False, None),
    ]
    assert "differs from the shipped code" in shipped[0].remarks[0]
