"""The reader and the printer of .g4 dumps."""

from pathlib import Path

import pytest
from msgspec import structs
from msgspec.structs import replace

from gen.recorded.compiles import dump_of, kernel, machine_of
from grfscope.gen.g4.dump import parse_dump, parse_outline
from grfscope.gen.g4.printer import print_program, render
from grfscope.gen.g4.reader import read_input
from grfscope.gen.ir import Form
from grfscope.gen.kernel import GenFiles
from grfscope.options.settings import Options
from grfscope.support.errors import InputError
from grfscope.target.machine import Machine
from grfscope.target.platforms import find_platform

MACHINE = Machine(find_platform("DG2"), 8, 128)
SMALL = """\
.kernel small
//.declare N (40)  rf=r size=4 type=d align=2 words (r5.3)
//.declare A (41)  rf=r size=64 type=d align=16 words
//.declare H (42)  rf=r size=32 type=uw alias=A+32 align=16 words

BB0\tPreds: \tSuccs:
_main:

// Line 7:  a = n + 1;
    add (16)             A(0,0)<1>:d  r5.3<0;1,0>:d  0x1:w // #7:$1:
    mov (8)              H(0,1)<2>:uw  r0.1<0;1,0>:uw // #7:$2:
(W) send (8)             null:ud A(0,0) 0x2000010:ud {EOT} // $3:; end, dstLen=0, src0Len=2
"""


def read(text, machine=MACHINE):
    return read_input(parse_dump(text, Path("k.g4")), machine)


def code(text):
    """Return the words of each instruction, and the numbers in its comment."""
    lines = parse_dump(text, Path("k.g4")).lines
    return [structs.astuple(structs.replace(line, note="")) for line in lines]


def operands(text, at, machine=MACHINE):
    each = list(read(text, machine).program.instructions())[at]
    return [(op.var and op.var.label, op.start, op.end) for op in each.operands()]


def test_operands_resolve_to_bytes_of_root_variables():
    assert operands(SMALL, 1)[:2] == [("A", 0, 64), ("N", 0, 4)]
    assert operands(SMALL, 2)[0] == ("A", 34, 64)
    assert operands(SMALL, 3)[1] == ("A", 0, 64)
    assert [*parse_dump(SMALL, Path()).quotes.files.values()] == [{7: "a = n + 1;"}]


@pytest.mark.parametrize("options", ["", "-enablePreemption"])
def test_r0_is_an_input(options):
    program = read(SMALL, replace(MACHINE, finalizer_options=options)).program
    source = list(program.instructions())[2].srcs[0]
    assert (source.var.precoloured, source.var.is_input, source.start) == (0, True, 2)


def test_only_the_current_compiler_scales_an_inputs_sub_register():
    old = SMALL.replace("r5.3<0;1,0>:d", "r5.3<0;1,0>:uw")
    current = SMALL.replace("r5.3<0;1,0>:d", "r5.6<0;1,0>:uw").replace(
        "\nBB0", "// simdSize = 8\nBB0"
    )
    assert operands(old, 1)[1] == operands(current, 1)[1] == ("N", 0, 2)


def test_a_narrow_read_of_overlapping_inputs_takes_the_low_half_of_an_element():
    inputs = """//.declare S (38)  rf=r size=12 type=d align=2 words (r6.1)
//.declare G (39)  rf=r size=12 type=d align=2 words (r6.4)
//.declare N"""
    text = SMALL.replace("//.declare N", inputs).replace("r5.3<0;1,0>:d", "r6.5<0;1,0>:uw")
    assert operands(text, 1)[1] == ("S", 8, 10)


@pytest.mark.parametrize("name", ["bvh", "flags_dg2", "current", "addresses", "subroutines"])
def test_round_trip(name):
    text = dump_of(name, "before.regAlloc").read_text()
    program = read(text, machine_of(name)).program
    printed = print_program(program)
    assert code(printed) == code(text)
    assert print_program(read(printed, machine_of(name)).program) == printed
    assert not any(op.form is Form.PHYSICAL for i in program.instructions() for op in i.operands())


def test_an_undeclared_temporary_gets_a_short_name_and_reads_back():
    text = SMALL.replace("A(0,0)<1>:d", "(0,0)<1>:d").replace("null:ud A(0,0)", "null:ud (0,0)")
    program = read(text).program
    assert "%tmp1(0,0)<1>:d" in render(list(program.instructions())[1], program)[0]
    assert max(each.number for each in program.variables) == 43
    assert operands(print_program(program), 3) == operands(text, 3)


def test_an_unknown_opcode_is_kept_and_reported(tmp_path):
    text = dump_of("lagrange", "before.regAlloc").read_text().replace(" mul (16)", " twirl (16)", 1)
    (tmp_path / "k.g4").write_text(text)
    run = kernel("lagrange", GenFiles((tmp_path / "k.g4",))).model(Options())
    assert "Unknown opcode twirl (1×)" in run.outcome.notes[0]
    assert run.text("allocate").count("twirl") == 1
    assert run.outcome.verified


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.expandtabs(),
        lambda text: "Compiling...\nwarning: unused variable\n" + text + "Build succeeded.\n",
        lambda text: "\n".join("  " + line + " " for line in text.split("\n")),
    ],
)
def test_pasted_text_reads_the_same(change):
    text = dump_of("bvh", "after.Spill_GRF.1").read_text()
    assert code(change(text)) == code(text)
    marks = [
        [d for _, d in parse_outline(each, Path()).declarations if "spilled" in d.location]
        for each in (text, change(text))
    ]
    assert marks[0] == marks[1] != []


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "empty"),
        ("int main() {}\n", 1, "no .kernel line"),
        (SMALL[:100], 3, "declaration is malformed or cut off"),
        (SMALL[: SMALL.index("BB0")], 4, "no code"),
        (SMALL[: SMALL.index("(W) send")], 11, "does not end the thread"),
        (SMALL.replace("Succs:", "Succs: BB4"), 12, "BB4, which is missing"),
        (SMALL.replace("H(0,1)", "Q(0,1)"), 11, "Q is not declared"),
        (SMALL.replace("<2>:uw", "<2>:xy"), 11, "unknown type"),
        (SMALL.replace("r5.3<0;1,0>:d", "r5.3<0;"), 10, "operand is malformed"),
        (SMALL.replace("    mov (8)", "what?\n    mov (8)"), 11, "not an instruction"),
        (SMALL.replace("size=64", "size=999999999"), 3, "over the limit"),
        (SMALL + SMALL[SMALL.index("BB0") :], 6, "BB0 appears twice"),
    ],
)
def test_bad_input_names_line_and_cause(text, line, cause):
    with pytest.raises(InputError, match=f"^k.g4:{line}: .*{cause}"):
        read(text)


def test_a_binary_file(tmp_path):
    (tmp_path / "k.g4").write_bytes(b"\x7fELF\x02\x01\x01\x00" + bytes(range(256)))
    with pytest.raises(InputError, match="binary"):
        kernel("bvh", GenFiles((tmp_path / "k.g4",))).recorded()


def test_a_stack_call_takes_only_the_argument_registers_that_it_writes():
    declared = "//.declare P (43)  rf=r size=384 type=d alias=%arg+0 align=16 words\n\nBB0"
    text = SMALL.replace("\nBB0", declared).replace("H(0,1)<2>:uw", "P(2,0)<1>:d")
    (arguments,) = (each for each in read(text).program.variables if each.name == "%arg")
    assert arguments.size == 3 * 32
