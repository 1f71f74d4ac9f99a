"""IGC 2.x gives the temporaries of spill code no names, so their places must tell them apart."""

from gen.recorded.compiles import kernel
from gen.recorded.test_split_scalars import DECLARE, HEADER, write
from grfscope.gen.kernel import GenFiles

ALL = "(0,0)<1;1,0>"
INPUT = [DECLARE.format(name, 60 + at, 64, 16, "") for at, name in enumerate("AB")]
SPILLED = [
    DECLARE.format(name, 60 + at, 64, 16, f" (spilled -> Scratch[{2 * at}x32])")
    for at, name in enumerate("AB")
]
TEMPORARIES = [DECLARE.format("", 70 + at, 64, 16, "") for at in range(4)]


def define(name, number):
    return f"not (16) {name}(0,0)<1>:d V2{ALL}:d // ${number}:"


def use(name, number, row=0):
    return f"xor (16) V2(0,0)<1>:d V2{ALL}:d {name}({row},0)<1;1,0>:d // ${number}:"


def spill(row, number):
    return f"(W) intrinsic.spill.2 (16) Scratch[{row}x32] {HEADER} {ALL}:d // ${number}:"


def fill(row, number):
    return f"(W) intrinsic.fill.2 (16) (0,0)<1>:ud {HEADER} Scratch[{row}x32] // ${number}:"


def last_code(folder, **stages):
    dumps = [
        write(
            folder / f"k.04{at}.{'after' if at else 'before'}.{name.replace('__', '.')}.g4", *stage
        )
        for at, (name, stage) in enumerate(stages.items())
    ]
    run = kernel("current", GenFiles(tuple(dumps))).recorded()
    return [each for each in run._code(run.final_stage).program.instructions() if each.is_real]


def test_the_moves_that_replace_a_merged_fill_copy_each_value_from_where_it_was_computed(tmp_path):
    stored = [define("", 1), spill(0, 1), define("", 2), spill(2, 2)]
    moves = [f"(W) mov (16) ({row},0)<1>:ud {ALL}:ud // $3:" for row in (0, 2)]
    code = last_code(
        tmp_path,
        regAlloc=(INPUT, [define("A", 1), define("B", 2), use("B", 3), use("A", 4)]),
        Spill_GRF__1=(
            SPILLED + TEMPORARIES,
            [*stored, fill(2, 3), use("", 3), fill(0, 4), use("", 4)],
        ),
        spillCleanup__0=(
            [*SPILLED, *TEMPORARIES, DECLARE.format("", 80, 128, 16, "")],
            [*stored, *moves, use("", 3, row=2), use("", 4)],
        ),
    )
    first, _, second, _, low, high, *uses, _ = code
    assert [low.srcs[0].var, high.srcs[0].var] == [first.dst.var, second.dst.var]
    assert {low.dst.var, high.dst.var} == {each.srcs[1].var for each in uses}
    assert low.dst.var.label == high.dst.var.label == "%80"


def test_two_fills_of_one_value_serve_one_source_each(tmp_path):
    both = "sel (16) V2(0,0)<1>:d -{0}(0,0)<1;1,0>:d {0}(0,0)<1;1,0>:d // $2:".format
    code = last_code(
        tmp_path,
        regAlloc=(INPUT, [define("A", 1), both("A")]),
        Spill_GRF__1=(
            [SPILLED[0], INPUT[1], *TEMPORARIES[:3]],
            [define("", 1), spill(0, 1), fill(0, 2), fill(0, 2), both("")],
        ),
    )
    *_, one, other, user, _ = code
    assert {each.var for each in user.srcs} == {one.dst.var, other.dst.var}


def test_a_spilled_flag_that_is_both_predicate_and_condition_has_one_register(tmp_path):
    flag = "//.declare {} ({})  rf=f16  size=2 type=uw align=1 words{}".format
    compare = "cmp (16) (eq){}.0 null<1>:d V2(0,0)<1;1,0>:d 0x0:w // ${}:".format
    move = "(W) mov (1) (0,0)<1>:uw (0,0)<0;1,0>:uw // ${}:".format
    slot = "//.declare  (70)  rf=r size=2 type=uw align=1 words"
    code = last_code(
        tmp_path,
        regAlloc=([flag("P", 60, "")], [compare("P", 1), "(P.0) " + compare("P", 2)]),
        Flag_RA__0=(
            [flag("P", 60, " (spilled)"), slot, flag("", 71, ""), flag("", 72, "")],
            [compare("", 1), move(1), move(2), "(.0) " + compare("", 2), move(2)],
        ),
    )
    *_, load, user, store, _ = code
    assert load.dst.var is user.predicate.var is user.condition.var is store.srcs[0].var


def test_a_nameless_value_written_through_an_alias_is_found_in_its_register(tmp_path):
    def declared(*places):
        shapes = zip(("A", ""), (60, 70), places, strict=True)
        return [DECLARE.format(name, number, 64, 16, place) for name, number, place in shapes]

    def code(first, second):
        return [
            f"not (16) {first}<1>:d V2{ALL}:d // $1:",
            f"xor (16) V2(0,0)<1>:d V2{ALL}:d {first}<1;1,0>:d // $2:",
            define("", 3),
            f"or (16) V2(0,0)<1>:d V2{ALL}:d {second}<1;1,0>:d // $3:",
        ]

    *_, write_, read, _ = last_code(
        tmp_path,
        regAlloc=(declared("", ""), code("A(0,0)", "(0,0)")),
        spillFillPropagation=(declared(" (r8.0)", " (r8.0)"), code("r8.0", "r8.0")),
    )
    assert read.srcs[1].var is write_.dst.var
