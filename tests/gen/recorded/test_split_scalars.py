"""IGC 1.0.12504 splits scalars without a dump of its own."""

from gen.recorded.compiles import kernel, value
from grfscope.gen.kernel import GenFiles

DECLARE = "//.declare {} ({})  rf=r size={} type=d align={} words{}"
KERNEL = [DECLARE.format(f"V{n}", 50 + n, size, 16, "") for n, size in enumerate((4, 4, 64))]
USE = "add (16) V2(0,0)<1>:d V2(0,0)<1;1,0>:d {}(0,0)<0;1,0>:d // ${}:"
HEADER = "r0.0<1;1,0>:ud"
END = "(W) send (8) null:ud V2(0,0) 0x2000010:ud {EOT} // $9:; end, dstLen=0, src0Len=1"


def write(path, declarations, code):
    lines = [".kernel k", *KERNEL, *declarations, "BB0\tPreds: \tSuccs:", "_main:", *code, END, ""]
    path.write_text("\n".join(lines))
    return path


def test_a_spilled_copy_stands_for_the_scalar_that_it_was_split_from(tmp_path):
    before = [f"(W) mov (1) V{n}(0,0)<1>:d {n}:d // ${n + 1}:" for n in range(2)]
    before += [USE.format(f"V{n}", n + 3) for n in range(2)]
    declared, stores, uses = [], [], []
    for n in range(2):
        slot = f"Scratch[{n}x32]"
        declared += [
            DECLARE.format("", 60 + n, 4, 2, f" (spilled -> {slot})"),
            DECLARE.format("SP_GRF__0", 70 + 2 * n, 32, 16, ""),
            DECLARE.format("FL_GRF__0", 71 + 2 * n, 32, 16, ""),
        ]
        stores += [
            f"(W) mov (1) SP_GRF__0(0,0)<1>:d {n}:d // ${n + 1}:",
            f"(W) intrinsic.spill.1 (1) {slot} {HEADER} SP_GRF__0(0,0)<1;1,0>:d // ${n + 1}:",
        ]
        uses += [
            f"(W) intrinsic.fill.1 (16) FL_GRF__0(0,0)<1>:ud {HEADER} {slot} // ${n + 3}:",
            USE.format("FL_GRF__0", n + 3),
        ]
    dumps = (
        write(tmp_path / "k.040.before.regAlloc.g4", [], before),
        write(tmp_path / "k.041.after.Spill_GRF.1.g4", declared, stores + uses),
    )
    run = kernel("bvh", GenFiles(dumps)).recorded()
    assert [run.values[value(run, f"%{60 + n}").parent].name for n in range(2)] == ["V0", "V1"]
