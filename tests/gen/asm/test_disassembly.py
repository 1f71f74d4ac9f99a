import json
import re

import pytest

from grfscope import loading
from grfscope.support.errors import InputError

LOOP = """\
byte offset 0x120: warning: unexpected padding at end of kernel
L0:
/* [0000]  */ (W) mov (8|M0) r11.0<1>:ud r0.0<1;1,0>:ud
        mov (8|M0) r2.0<1>:ud 0x0:ud {@1}
        mov (8|M0) r3.0<1>:ud 0x7:ud
        send.dc0 (8|M0) null r11 r2 0x40 0x020F0004 {$3} // wr:1h+1, rd:0
L64:
(W)     send.dc0 (16|M0) r4 r11 null 0x0 0x022C1004 {$1} // wr:1h+0, rd:2
        cmp (8|M0) (gt)f0.0 null<1>:d r4.0<8;8,1>:d r3.0<8;8,1>:d
(f0.0)  break (8|M0) L128 L128
L112:
        add (8|M0) r3.0<1>:d r3.0<8;8,1>:d r5.0<8;8,1>:d
L128:
        while (8|M0) L64
L144:
(W)     mov (8|M0) r112.0<1>:ud r11.0<8;8,1>:ud
(W)     send.ts (8|M0) null r112 null 0x0 0x02000010 {EOT} // wr:1+0, rd:0; end of thread
L176:
        illegal
"""
LSC = """\
(W) mov (1|M0) r4.0<1>:f 0x10000:f
(W) mov (16|M0) r3.0<1>:d r1.0<1;1,0>:uw
(W) send.ugm (1|M0) null r4 r3:1 0x80800000:a0.2 0x4200D504 \
// wr:1+1, rd:0; store.ugm.d32x16t.a32.ss[a0.2][A-0xFF00]
(W) load.ugm.d32x32t.a32 (1|M0) r10:2 ss[a0.2][r4:1-0xFF00] // ex_desc:a0.2; desc:0x4220E500
    load.ugm.d32.a32.ca.ca (16|M0) r50:1 ss[a0.2][r10:1] // ex_desc:a0.2; desc:0x42180500
(W) send.gtwy (1|M0) null r112 null:0 0x0 0x02000010 {EOT} // wr:1+0, rd:0; end of thread
"""


def opened(folder, text, name="blur_KernelHeap.asm"):
    (folder / name).write_text(text)
    (kernel,) = loading.load([folder]).kernels
    return kernel


@pytest.mark.parametrize("name", ["blur_KernelHeap.asm", ".text.blur.asm", "blur.txt"])
def test_blocks_and_scratch_traffic_come_from_the_instructions(tmp_path, name):
    kernel = opened(tmp_path, LOOP, name)
    assert (kernel.facts.name, kernel.facts.platform, kernel.facts.simd) == ("blur", "TGLLP", 8)
    assert (kernel.summary.spill_bytes, kernel.summary.private_bytes) == (64, None)
    run = kernel.recorded()
    outcome = run.outcome
    assert (outcome.spills, outcome.fills, outcome.fills_in_loops) == (1, 1, 1)
    assert (outcome.spilled, outcome.peak) == (None, 4)
    blocks = run.analysis.listing.blocks
    assert [each.succs for each in blocks] == [(1,), (2, 4), (3,), (1,), ()]


def test_block_messages_to_the_scratch_surface_are_spills_and_others_are_not(tmp_path):
    kernel = opened(tmp_path, LSC)
    outcome = kernel.recorded().outcome
    assert (kernel.facts.platform, outcome.spill_bytes) == ("XE2", 128)
    assert (outcome.spills, outcome.fills) == (1, 1)


@pytest.mark.parametrize(
    "text",
    [
        LSC.replace("0x10000:f", "r9.0<0;1,0>:f"),
        LOOP.replace("L176:", "L176:\n(W) ret (1|M0) r125.0"),
    ],
)
def test_a_size_that_the_code_does_not_tell_is_unknown_and_passes_no_gate(grfscope, tmp_path, text):
    kernel = opened(tmp_path, text)
    assert (kernel.summary.spill_bytes, kernel.recorded().outcome.spill_bytes) == (None, None)
    assert grfscope("check", tmp_path, "--max-spill-bytes", 9999).status == 2


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (LOOP.partition("L112:")[0], 10, "leads to L128, which is missing"),
        (LOOP.partition("(W)     send.ts")[0], 16, "does not end the thread"),
        (LOOP.replace("while (8|M0) L64", "while (8|M0) -64"), 14, "without -n"),
        (LOOP + LOOP, 21, "its own file"),
        (LOOP.replace("L112:", "L112:\nSegmentation fault"), 12, "not an instruction"),
    ],
)
def test_damage_is_named_with_its_line(tmp_path, text, line, cause):
    with pytest.raises(InputError, match=cause) as raised:
        opened(tmp_path, text).recorded()
    assert raised.value.line == line


@pytest.mark.parametrize("sample", ["bvh", "sgemm"])
def test_a_dump_without_its_comments_gives_the_same_figures(grfscope, tmp_path, sample):
    dump = next((loading.default_sample().parent / sample).glob("*.asm"))
    code = re.sub(r"(?m)//(?! wr:).*", "", dump.read_text().partition("// B000")[2])
    (tmp_path / "bare.asm").write_text(code.partition("\n")[2])
    whole, bare = (
        json.loads(grfscope("report", each, "--no-model", "--format", "json").out)["kernels"][0]
        for each in (dump, tmp_path / "bare.asm")
    )
    for key in ("spills", "fills", "fills_in_loops"):
        assert bare["recorded"][key] == whole["recorded"][key]
    assert bare["recorded"]["fills"] > 0
