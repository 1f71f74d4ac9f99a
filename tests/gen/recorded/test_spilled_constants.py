"""IGC 2.x sets a spilled constant again, for a use or before a loop, in a nameless temporary."""

from gen.recorded.compiles import kernel
from gen.recorded.test_split_scalars import DECLARE, USE, write
from grfscope.gen.kernel import GenFiles

NO_SLOT = " (spilled -> Scratch[134217727x32])"


def setting(name, value, number=None):
    return f"(W) mov (1) {name}(0,0)<1>:d {value}:d" + (f" // ${number}:" if number else "")


def scalar(name, number, mark=""):
    return DECLARE.format(name, number, 4, 2, mark)


def run_of(folder, *stages):
    names = ["040.before.regAlloc", "041.after.Spill_GRF.1", "042.after.Spill_GRF.2"]
    dumps = [write(folder / f"k.{n}.g4", *stage) for n, stage in zip(names, stages, strict=False)]
    return kernel("current", GenFiles(tuple(dumps))).recorded()


def copies(run, stage):
    """For each use: the value that its scalar stands for, and the place of the move that set it."""
    code = [each for each in run._code(stage).program.instructions() if each.is_real]
    places = {each.dst.var: at for at, each in enumerate(code) if each.opcode == "mov"}
    scalars = [each.srcs[1].var for each in code if each.opcode == "add"]
    return [(each.origin.name, places.get(each)) for each in scalars]


BEFORE = (
    [scalar("A", 60), scalar("B", 61)],
    [setting("A", "0x7", 1), setting("B", "0x9", 2), *map(USE.format, "ABA", (3, 4, 5))],
)
SPILLED = [scalar("A", 60, NO_SLOT), scalar("B", 61, NO_SLOT)]
USES = [USE.format("", number) for number in (3, 4, 5)]
HELD = (
    [*SPILLED, scalar("", 70), scalar("", 71)],
    [setting("", "0x9"), setting("", "0x7"), *USES],
)


def test_a_copy_for_one_use_serves_the_next_one_too(tmp_path):
    code = [setting("", "0x7", 3), USES[0], setting("", "0x9", 4), *USES[1:]]
    run = run_of(tmp_path, BEFORE, (HELD[0], code))
    assert copies(run, "grf-spill") == [("A", 0), ("B", 2), ("A", 0)]


def test_the_copies_before_a_loop_are_found_by_their_values(tmp_path):
    assert copies(run_of(tmp_path, BEFORE, HELD), "grf-spill") == [("A", 1), ("B", 0), ("A", 1)]


def test_the_copy_that_spills_next_is_the_one_whose_move_is_gone(tmp_path):
    declared = [*SPILLED, scalar("", 70), scalar("", 71, NO_SLOT), scalar("", 72)]
    code = [setting("", "0x7"), USES[0], setting("", "0x9", 4), *USES[1:]]
    run = run_of(tmp_path, BEFORE, HELD, (declared, code))
    assert copies(run, "grf-spill.2") == [("A", 0), ("B", 2), ("A", 0)]
    again = [each for each in run.decisions if ("round", 2) in each.numbers]
    assert [run.values[each.value].name for each in again] == ["B"]


def test_the_copies_before_a_loop_were_declared_before_any_spill_code(tmp_path):
    declared = [*SPILLED, *(scalar("", number) for number in (70, 71))]
    before = [*BEFORE[1][:2], USE.format("A", 3), USE.format("B", 4)]
    code = [setting("", "0x7", 3), USES[0], setting("", "0x9"), USES[1]]
    run = run_of(tmp_path, (BEFORE[0], before), (declared, code))
    uses = (each for each in run._code("grf-spill").program.instructions() if each.opcode == "add")
    assert [each.srcs[1].var.label for each in uses] == ["%71", "%70"]
