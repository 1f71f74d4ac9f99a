"""Private arrays lie before the spill slots. Messages count them, and declarations do not."""

import pytest
from msgspec.structs import replace

from gen.recorded.compiles import kernel
from gen.recorded.test_nameless_spill_code import ALL, define, spill, use
from gen.recorded.test_split_scalars import DECLARE, write
from grfscope.gen.asm.header import header_of
from grfscope.gen.kernel import GenFiles
from grfscope.gen.present.traffic import slot_of
from grfscope.support.errors import InputError
from grfscope.views.stage import Role

UNSET = "Scratch[4294967294x32]"
INPUT = [DECLARE.format(name, 60 + at, 64, 16, "") for at, name in enumerate("AB")]
SPILLED = [
    DECLARE.format(name, 60 + at, 64, 16, f" (spilled -> Scratch[{2 * at}x32])")
    for at, name in enumerate("AB")
]


def code_after(folder, temporaries, code, private_bytes):
    before = [define("A", 1), define("B", 2), use("B", 3), use("A", 4)]
    declared = [DECLARE.format(*each, 16, "") for each in temporaries]
    dumps = (
        write(folder / "k.040.before.regAlloc.g4", INPUT, before),
        write(folder / "k.041.after.Spill_GRF.1.g4", SPILLED + declared, code),
    )
    opened = kernel("current", GenFiles(dumps))
    opened.machine = replace(opened.machine, private_bytes=private_bytes)
    run = opened.recorded()
    return [each for each in run._code(run.final_stage).program.instructions() if each.is_real]


def assert_each_message_moves_its_value(code):
    messages = [each for each in code if each.role in (Role.SPILL, Role.FILL)]
    assert [slot_of(each).start for each in messages] == [0, 64, 64, 0]
    moved = [each.dst.var or each.srcs[1].var for each in messages]
    assert [each.origin.name for each in moved] == [*"ABBA"]
    assert [each.srcs[1].var for each in code if each.opcode == "xor"] == moved[2:]
    assert [each.dst.var for each in code if each.opcode == "not"] == moved[:2]
    return messages


@pytest.mark.parametrize(("first_row", "stated"), [(512, 512 * 32), (512, 0), (1, 32), (1, 0)])
def test_messages_are_read_from_the_start_of_the_slots(tmp_path, first_row, stated):
    fill = "(W) intrinsic.fill.2 (16) (0,0)<1>:ud r0.0<1;1,0>:ud Scratch[{}x32] // ${}:".format
    code = [
        define("", 1), spill(first_row, 1), define("", 2), spill(first_row + 2, 2),
        fill(first_row + 2, 3), use("", 3), fill(first_row, 4), use("", 4),
    ]  # fmt: skip
    temporaries = [("", 70 + at, 64) for at in range(4)]
    assert_each_message_moves_its_value(code_after(tmp_path, temporaries, code, stated))


def oword_code(has_names):
    temporaries, code = [], []
    for number, name in enumerate("ABBA", 1):
        is_spill = number < 3
        prefix = "SP" if is_spill else "FL"
        value, header = (f"{prefix}_{kind}_{name}_0" * has_names for kind in ("GRF", "MSG"))
        temporaries += [(value, 70 + 2 * number, 64), (header, 71 + 2 * number, 32 + 64 * is_spill)]
        moves = [
            f"(W) mov (8) {header}(0,0)<1>:ud r0.0<8;8,1>:ud // ${number}:",
            f"(W) mov (1) {header}(0,2)<1>:ud {0x8000 + 4 * (name == 'B'):#x}:ud // ${number}:",
        ]
        if is_spill:
            store = f"intrinsic.spill.2 (16) {UNSET} {header}{ALL}:ud {value}{ALL}:d // ${number}:"
            code += [define(value, number), *moves, store]
        else:
            load = f"(W) intrinsic.fill.2 (16) {value}(0,0)<1>:uw {header}{ALL}:ud {UNSET}"
            code += [*moves, f"{load} // ${number}:", use(value, number)]
    return temporaries, code


@pytest.mark.parametrize("has_names", [True, False])
@pytest.mark.parametrize("stated", [0x8000 * 16, 0])
def test_an_oword_message_has_the_offset_that_its_header_holds(tmp_path, has_names, stated):
    code = code_after(tmp_path, *oword_code(has_names), stated)
    messages = assert_each_message_moves_its_value(code)
    assert slot_of(messages[1]).text == "Scratch[16386x32]"
    for message in messages:
        at = code.index(message)
        assert {each.dst.var for each in code[at - 2 : at]} == {message.srcs[0].var}
    assert len({each.srcs[0].var for each in messages}) == 4


@pytest.mark.parametrize("sets_offset_again", [True, False])
def test_a_read_modify_write_has_one_header_for_both_messages(tmp_path, sets_offset_again):
    temporaries, (definition, copy, offset, store, *rest) = oword_code(has_names=False)
    load = f"(W) intrinsic.fill.2 (16) (0,0)<1>:uw {ALL}:ud {UNSET} // $1:"
    lines = [copy, offset, load, definition, *[offset] * sets_offset_again, store, *rest]
    code = code_after(tmp_path, temporaries, lines, 0)
    fill, spill, other, *_ = (each for each in code if each.role in (Role.SPILL, Role.FILL))
    assert slot_of(fill).start == slot_of(spill).start == 0
    assert code[0].dst.var is fill.srcs[0].var is spill.srcs[0].var is not other.srcs[0].var


def test_an_oword_message_whose_header_is_not_set_is_refused(tmp_path):
    temporaries, code = oword_code(has_names=True)
    del code[2]
    with pytest.raises(InputError, match=r"Spill_GRF.1.g4:\d+: intrinsic.spill.2 has no offset"):
        code_after(tmp_path, temporaries, code, 0)


@pytest.mark.parametrize(
    ("platform", "private_bytes", "size"),
    [("TGLLP", 80 * 1024, 128), ("TGLLP", 1024, 0), ("DG2", 80 * 1024, 0), ("NEW", 80 * 1024, 0)],
)
def test_the_slots_give_the_size_of_oword_spills(tmp_path, platform, private_bytes, size):
    """Elsewhere, slots without a size mean that fill propagation has left no message."""
    fields = ["//.kernel k", f"//.platform {platform}", f"//.private memory size {private_bytes}"]
    others = [DECLARE.format("%retval", 24, 0, 16, "")] * 500
    path = tmp_path / "k_simd16_entry.asm"
    path.write_text("\n".join([*fields, *others, *SPILLED, ""]))
    assert header_of(path).spill_bytes == size
