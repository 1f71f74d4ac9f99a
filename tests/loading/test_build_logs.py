import pytest

from grfscope import loading
from grfscope.support.errors import InputError
from grfscope.views.runs import Overrides
from loading.made_up import SAMPLES, only, write

SPILL = "compiled SIMD16 allocated 128 regs and spilled around"
RETRY = "[RetryManager] Start recompilation of the kernel"
OVERFLOW = "total scratch space exceeds HW supported limit"
LIMIT = "300000 bytes (max permitted PTSS 262144 bytes)"


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (f"warning: kernel blur  {SPILL} 9", "blur"),
        (f"warning: kernel blur {SPILL} 9", "blur"),
        (f"warning: in kernel 'blur': {SPILL} 9", "blur"),
        (f"warning: in kernel 'blur': {SPILL} 9".replace(" ", "\xa0"), "blur"),
        (f"warning: in kernel 'f(int)::'lambda'(id<1>)': {SPILL} 9", "f(int)::'lambda'(id<1>)"),
        (f"2026-01-02T03:04:05Z [3/9] \x1b[35mwarning: \x1b[0mkernel blur  {SPILL} 9\r", "blur"),
    ],
)
def test_every_spelling(line, name):
    (kernel,) = loading.load_text(f"noise\n{line}\n{line}\nBuild succeeded.").kernels
    assert (kernel.facts.name, kernel.facts.simd, kernel.facts.grf_count) == (name, 16, 128)
    assert kernel.summary.spill_registers == 9


@pytest.mark.parametrize(
    "text", [f"warning: {RETRY}\nin kernel: 'blur'", f"warning: in kernel 'blur': {RETRY}"]
)
def test_a_retry_is_told_with_or_without_a_warning(text):
    (alone,) = loading.load_text(text).kernels
    assert (alone.facts.name, alone.summary.retry, alone.summary.spill_rank) == ("blur", 1, 0)
    (warned,) = loading.load_text(f"{text}\nwarning: kernel blur  {SPILL} 9").kernels
    assert (warned.summary.retry, warned.summary.spill_registers) == (1, 9)


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (f"error: {OVERFLOW} for kernel blur: {LIMIT}", "300,000 B of at most 262,144"),
        (f"error: in kernel 'blur': {OVERFLOW}: {LIMIT}", "300,000 B of at most 262,144"),
        ("error: Spills detected in kernel: blur", "igc-do-not-spill"),
    ],
)
def test_errors_are_kept(text, remark):
    (found,) = loading.load_text(text).kernels
    assert found.facts.name == "blur"
    assert remark in found.summary.failure


def test_warnings_are_ranked_and_sized_once_the_platform_is_known():
    text = "".join(f"warning: kernel k{size}  {SPILL} {size}\n" for size in (9, 120, 33))
    kernels = loading.load_text(text).kernels
    assert [(k.facts.name, k.summary.spill_bytes) for k in kernels] == [
        ("k120", None), ("k33", None), ("k9", None),
    ]  # fmt: skip
    assert str(kernels[0].facts.path) == "pasted text"
    worst = loading.load_text(text, Overrides(platform="pvc")).kernels[0].summary
    assert (worst.spill_bytes, worst.dwords_per_lane) == (7680, 120)


def test_a_warning_at_the_end_of_a_long_log_is_found(tmp_path):
    write(tmp_path, {"build.txt": "noise\n" * 50_000 + f"warning: kernel blur  {SPILL} 9\n"})
    assert only(tmp_path).summary.spill_registers == 9


def test_a_real_log():
    assert only(SAMPLES["bvh"] / "trace.log").summary.spill_registers == 8


def test_silence_is_not_taken_for_proof():
    with pytest.raises(
        InputError, match=r"pasted text: this log has no spill warning.*stack calls"
    ):
        loading.load_text("Build succeeded.\n")
