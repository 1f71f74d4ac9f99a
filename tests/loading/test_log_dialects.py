"""Every tool's way to speak of spills, as it reaches a bug report."""

import random
import textwrap

import pytest

from grfscope import loading
from grfscope.loading.formats import Format, identify
from grfscope.support.errors import InputError, UnrelatedFileError
from grfscope.views.runs import Overrides
from loading.made_up import asm, write

SPILL = "compiled SIMD16 allocated 128 regs and spilled around"
RETRY = "[RetryManager] Start recompilation of the kernel"
PREVIOUS = "[RetryManager] Used previous version of the kernel, reason : NO_Retry_Pick_Prv"
OVERFLOW = "total scratch space exceeds HW supported limit"
LIMIT = "300000 bytes (max permitted PTSS 262144 bytes)"
ADVICE = " Compiling kernel with spill code may degrade performance. Please consider rewriting it."
MANGLED = "_ZTSN2fx4BlurIfEE"


def rows(text, *fields, platform=None):
    opened = loading.load_text(text, Overrides(platform=platform))
    assert opened.problems == ()
    return [
        tuple(getattr(k.summary if hasattr(k.summary, f) else k.facts, f) for f in fields)
        for k in opened.kernels
    ]


def test_the_vector_compiler_counts_bytes():
    text = f"warning: kernel a  {SPILL} 1\nSpill memory used = 2560 bytes for kernel b\n{ADVICE}\n"
    assert rows(text, "name", "spill_bytes", "spill_registers", platform="pvc") == [
        ("b", 2560, 40), ("a", 64, 1),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("notes", "expected"),
    [
        (
            ["Detected 4160 spills, recompiling the kernel using large GRF mode",
             "Kernel has now 192 spills"],
            [("(unnamed)", 192, 256, True), ("(unnamed)", 4160, 0, False)],
        ),
        (
            ['Detected 4160 spills, recompiling kernel "f" using large GRF mode',
             "Kernel has now 0 spills"],
            [("f", 0, 256, True), ("f", 4160, 0, False)],
        ),
        (
            ["Detected 4160 spills, recompiling the kernel using large GRF mode",
             "Kernel has now 192 spills", 'Detected 192 spills for  "f"',
             'Detected 64 spills for  "g"'],
            [("f", 192, 256, True), ("f", 4160, 0, False), ("g", 64, 0, True)],
        ),
        (
            ['Detected spills for "f", retrying with large GRF mode',
             "Retry with large GRF succeeded, kernel has 640 spills",
             'Detected 640 spills for  "f"'],
            [("f", 640, 256, True)],
        ),
        (
            ['Detected spills for "f", retrying with large GRF mode (256, spill 2048 '
             "B/hardware-thread = 32 dword-equivalents/lane at SIMD16, rebuild at 1024 "
             "B/hardware-thread)",
             "Retry with large GRF succeeded, kernel has 128 spill bytes per hardware thread",
             "Detected 128 spill bytes per hardware thread; n_spills 2 dword-equivalents/lane "
             '(SIMD16), rebuild at 1024 B/hardware-thread for "f"'],
            [("f", 128, 256, True), ("f", 2048, 0, False)],
        ),
        (
            ["Detected 4160 spills, recompiling the kernel using large GRF mode"],
            [("(unnamed)", None, 256, True), ("(unnamed)", 4160, 0, False)],
        ),
    ],
)  # fmt: skip
def test_tritons_notes_of_every_year(notes, expected):
    text = "".join(f"(I): {note}\n" for note in notes)
    assert rows(text, "name", "spill_bytes", "grf_count", "shipped") == expected


def test_tritons_unnamed_kernels_stay_apart():
    pair = "(I): Detected {} spills, recompiling the kernel using large GRF mode\n"
    pair += "(I): Kernel has now {} spills\n"
    kernels = loading.load_text(pair.format(2000, 0) + pair.format(9000, 64) * 2).kernels
    sizes = [[k.summary.spill_bytes for k in each] for each in loading.attempts_by_kernel(kernels)]
    assert sizes == [[64, 9000], [64, 9000], [0, 2000]]


def test_a_failure_that_triton_recovers_from_is_no_failure():
    text = (
        f"L0 build module failed. Log:\nwarning: in kernel 'f': {RETRY}\n"
        f"error: in kernel 'f': {OVERFLOW}: {LIMIT}\nerror: backend compiler failed build.\n"
        '(I): Build failed for "f", retrying with large GRF mode\n'
    )
    assert rows(text, "failure")[0] != ("",)
    text += '(I): Build failure recovered by retrying with large GRF mode for "f"\n'
    text += "(I): Retry with large GRF succeeded, kernel has 512 spills\n"
    assert rows(text, "name", "failure", "spill_bytes") == [("f", "", 512)]


def test_closing_lines_name_the_device_of_the_warnings_before_them():
    warning = f"\nwarning: kernel mix  {SPILL} 10\n\n"
    devices = ("tgllp", "adl-p", "20.1.0", "abc-g99")
    text = "".join(f"{warning}Build succeeded for : {each}.\n" for each in devices)
    text = f"warning: kernel a  {SPILL} 1\nBuild succeeded.\nBuild succeeded for : pvc.\n{text}"
    assert set(rows(text, "name", "device", "spill_bytes")) == {
        ("mix", "tgllp", 320), ("mix", "adl-p", 320), ("mix", "20.1.0", 640),
        ("mix", "abc-g99", None), ("a", "", None),
    }  # fmt: skip


@pytest.mark.parametrize(
    ("prefix", "device", "size"),
    [
        ("[bmg-g21] ", "bmg-g21", 192),
        ("[build] [bmg-g21] ", "bmg-g21", 192),
        ("2026-01-02T03:04:05.6Z [lnl-m] ", "lnl-m", 192),
        ("job\tstep\t[pvc] ", "pvc", 192),
        ("[INFO] ", "", 96),
        ("[12.55] ", "", 96),
    ],
)
def test_a_prefix_that_names_a_device_wins_over_the_given_platform(prefix, device, size):
    text = f"{prefix}warning: in kernel 'k': {SPILL} 3\n"
    assert rows(text, "device", "spill_bytes", platform="dg2") == [(device, size)]


@pytest.mark.parametrize(
    "text",
    [
        f"warning: in kernel 'k': {RETRY}\nwarning: in kernel 'k': {SPILL} 400\n"
        f"warning: in kernel 'k': {PREVIOUS}\n",
        f"warning: {RETRY}\nin kernel: 'typeinfo name for fx::Blur<float>'\n\n"
        f"warning: kernel {MANGLED}  {SPILL} 400\n\n"
        f"warning: {PREVIOUS}\nin kernel: 'typeinfo name for fx::Blur<float>'\n",
    ],
)
def test_the_figure_before_a_return_to_the_previous_version_is_the_discarded_retrys(text):
    assert rows(text, "retry", "shipped", "spill_registers") == [(0, True, None), (1, False, 400)]
    assert len(loading.attempts_by_kernel(loading.load_text(text).kernels)) == 1


def test_a_failed_build_ranks_first_and_takes_its_warning():
    text = (
        f"warning: kernel big  {SPILL} 900\nwarning: kernel f<1, 2>  {SPILL} 20\n"
        f"error: {OVERFLOW} for kernel f<1, 2>: {LIMIT}\n"
        "Build failed for : acm-g10 with error code: -11\n"
    )
    failure = "Its scratch space is over the hardware's limit: 300,000 B of at most 262,144."
    assert rows(text, "name", "device", "failure") == [
        ("f<1, 2>", "acm-g10", failure), ("big", "acm-g10", ""),
    ]  # fmt: skip


def test_names_that_went_through_a_demangler():
    names = ("main::{lambda(sycl::item<1, true>)#1}", "Tile<unsigned int, 4>")
    text = "".join(f"warning: kernel typeinfo name for {name}  {SPILL} 3\n" for name in names)
    assert {name for (name,) in rows(text, "display_name")} == set(names)


LONG = "_ZTSN2fx" + "4Blur" * 30 + "IfEE"
UNWRAPPED = (
    f"warning: kernel {LONG}  {SPILL} 12345",
    f"warning: in kernel 'Tile<{'Shape<64, 32>, ' * 9}true>': {SPILL} 678",
    f"error: {OVERFLOW} for kernel {LONG}1: {LIMIT}",
    f"Spill memory used = 1280 bytes for kernel {LONG}2",
    "2 warnings generated.",
)
FIGURES = ("name", "spill_registers", "spill_bytes", "failure")


def test_a_terminal_of_any_width_may_cut_the_lines():
    expected = rows("\n".join(UNWRAPPED), *FIGURES)
    for width in range(60, 140):
        cut = (line[at : at + width] for line in UNWRAPPED for at in range(0, len(line), width))
        assert rows("\n".join(cut), *FIGURES) == expected, width


@pytest.mark.parametrize("prefix", ["", "> ", "[10:11:12] ", "#7 41.25 "])
def test_a_mail_program_may_wrap_the_lines(prefix):
    expected = rows("\n".join(UNWRAPPED), *FIGURES)
    for width in range(40, 100, 3):
        pieces = (
            each
            for line in UNWRAPPED
            for each in textwrap.wrap(line, width, break_long_words=False)
        )
        assert rows("".join(f"{prefix}{each}\n" for each in pieces), *FIGURES) == expected, width


def test_unitraces_table():
    text = """\
=== Device Timing Summary ===
  Kernel,  Calls, Time (ns), Time (%), Average (ns), Min (ns), Max (ns)
"zeCommandListAppendMemoryCopy(M2D)[64]", 1, 2, 3, 4, 5, 6

=== Kernel Properties ===

  Kernel, Compiled, SIMD, Number of Arguments, SLM Per Work Group, Private Memory Per Thread, \
Spill Memory Per Thread, Register File Size Per Thread
"Norm<float, 4>[SIMD16 {4; 1; 1} {64; 1; 1}]", JIT, 16, 5, 0, 32, 1728, 128
"Norm<float, 4>[SIMD16 {8; 1; 1} {64; 1; 1}]", JIT, 16, 5, 0, 32, 1728, 128
  "copy", AOT, 32, 2, 0, 0, 0, unknown
  "esimd", AOT, 1, 2, 0, 0, 0, 128

=== Kernel Properties ===

  Kernel, Number of Arguments, SLM Per Work Group, Private Memory Per Thread, \
Spill Memory Per Thread
  Old<1, 2>[SIMD32 {1; 1; 1} {1; 1; 1}], 2, 0, 0, 64
"""
    assert rows(text, "name", "simd", "grf_count", "spill_bytes", "private_bytes") == [
        ("Norm<float, 4>", 16, 128, 1728, 32), ("Old<1, 2>", 32, 0, 64, 0),
        ("esimd", 1, 128, None, 0), ("copy", 32, 0, 0, 0),
    ]  # fmt: skip


def test_cliloaders_table():
    text = """\
   Function Name,  Calls, Time (ns), Time (%)
blur SIMD16 REG128 SLM=64 TPM=256 SPILL=896 GWS[ 512 x 1 ] LWS[ 16 x 1 ], 4, 80000, 90.00%
   copy SIMD32,  4, 800, 5.00%
   clEnqueueReadBuffer, 4, 800, 5.00%
"""
    assert rows(text, "name", "simd", "grf_count", "spill_bytes", "private_bytes") == [
        ("blur", 16, 128, 896, 256), ("copy", 32, 0, 0, 0),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "line",
    [
        "warning: kernel b  compiled SIMD16 alloc",
        "warning: in kernel 'b",
        f"warning: kernel b  {SPILL}",
        f"warning: kernel b  {SPILL} 1,200",
        "Spill memory used =",
        "warning: in kernel 'b': spilled 40 registers",
        "(I): The kernel spills a lot",
        "        Spill Mem Size: 896",
        "Build failed with error code: -11",
    ],
)
def test_a_line_that_cannot_be_read_is_named(line):
    opened = loading.load_text(f"warning: kernel a  {SPILL} 1\n\n{line}")
    assert [k.facts.name for k in opened.kernels] == ["a"]
    (problem,) = opened.unread
    assert problem.startswith("pasted text:3: ")


def test_other_talk_of_spills_is_no_problem():
    text = (
        "[1/2] Building src/spill/no_spill.cpp, 300 bytes\n"
        "spill.cl:3:9: warning: unused variable 'spill'\n    3 | int spill; // 64 bytes\n"
        "ptxas info : 0 bytes stack frame, 8 bytes spill stores\n--spill size: 64 bytes\n"
    )
    assert rows(f"{text}warning: kernel a  {SPILL} 1\n", "name") == [("a",)]


def test_a_damaged_message_never_vanishes():
    rng = random.Random(0)
    for _ in range(200):
        line = rng.choice(UNWRAPPED[:4])
        at = rng.randrange(len(line))
        damaged = line[:at] + rng.choice(["\n", "\n[3/9] Linking\n", "?"]) + line[at:]
        opened = loading.load_text(f"warning: kernel a  {SPILL} 1\n\n{damaged}\n")
        assert len(opened.kernels) > 1 or opened.unread, damaged


@pytest.mark.parametrize(("registers", "sources"), [(2, [".asm"]), (9, [".asm", "log"])])
def test_a_dump_stands_for_a_warning_only_if_it_agrees(tmp_path, registers, sources):
    write(tmp_path, {"k_simd16_entry.asm": asm(spill=64)})
    (dumped,) = loading.load([tmp_path]).kernels
    registers += dumped.summary.spill_registers - 2
    write(tmp_path, {"build.log": f"warning: kernel {dumped.facts.name}  {SPILL} {registers}\n"})
    assert [k.summary.contents[0] for k in loading.load([tmp_path]).kernels] == sources


@pytest.mark.parametrize("name", ["k.cl", "k.txt"])
@pytest.mark.parametrize(
    "quote",
    ["// was: {}", "/* Before:\n{}\n*/", 'constant char note[] = "{}";', "// Build succeeded."],
)
def test_source_that_quotes_a_warning_is_source(tmp_path, name, quote):
    text = quote.format(f"warning: kernel k  {SPILL} 57") + "\nkernel void k() {}\n"
    assert identify(write(tmp_path, {name: text}) / name).format is Format.SOURCE


def test_a_script_that_quotes_a_warning_is_no_log(tmp_path):
    with pytest.raises(UnrelatedFileError):
        identify(write(tmp_path, {"tune.py": f"# kernel k  {SPILL} 57\n"}) / "tune.py")


def test_a_log_that_quotes_source_is_a_log():
    text = f"1:1: warning: unused\nkernel void k(int n) {{\n^\nwarning: kernel k  {SPILL} 57\n"
    assert rows(text, "spill_registers") == [(57,)]


def test_a_log_with_nothing_but_a_cut_line_names_it():
    with pytest.raises(InputError, match="pasted text:1: this line speaks of spills"):
        loading.load_text(f"warning: kernel b  {SPILL}")


@pytest.mark.parametrize("between", ["", " ", "\\n"])
def test_messages_that_share_a_line_are_all_read(between):
    parts = [
        f"[pvc] warning: in kernel 'a': {SPILL} 3",
        "Spill memory used = 128 bytes for kernel b",
        f"[dg2] warning: in kernel 'c': {SPILL} 400",
    ]
    found = rows(between.join(parts), "name", "device", "spill_bytes")
    assert found == [("c", "dg2", 12800), ("a", "pvc", 192), ("b", "", 128)]
