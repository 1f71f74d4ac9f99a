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


def test_a_copy_that_is_filled_before_a_loop_is_known_by_its_spill(tmp_path):
    slot = "Scratch[0x32]"
    declared = [
        DECLARE.format("", 60, 4, 2, f" (spilled -> {slot})"),
        DECLARE.format("SP_GRF__0", 70, 32, 16, ""),
        DECLARE.format("FL_GRF__0", 71, 32, 16, ""),
        DECLARE.format("", 72, 4, 2, ""),
    ]
    setting = "(W) mov (1) {}(0,0)<1>:d 7:d // $1:".format
    after = [
        setting("SP_GRF__0"),
        f"(W) intrinsic.spill.1 (1) {slot} {HEADER} SP_GRF__0(0,0)<1;1,0>:d // $1:",
        f"(W) intrinsic.fill.1 (2) FL_GRF__0(0,0)<1>:ud {HEADER} {slot}",
        "(W) mov (2) (0,0)<1>:w FL_GRF__0(0,0)<1;1,0>:w",
        USE.format("", 3),
    ]
    dumps = (
        write(tmp_path / "k.040.before.regAlloc.g4", [], [setting("V0"), USE.format("V0", 3)]),
        write(tmp_path / "k.041.after.Spill_GRF.1.g4", declared, after),
    )
    run = kernel("bvh", GenFiles(dumps)).recorded()
    assert run.values[value(run, "%60").parent].name == "V0"
