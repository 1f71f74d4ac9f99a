"""The text of a .visaasm: header, names, scopes, control flow, and what is wrong with it."""

import subprocess
import sys

import pytest

from gen.visa.listings import EVERYTHING, PATH, allocate, declare, kernel, lowered, machine, shown
from grfscope.gen.g4.dump import parse_dump
from grfscope.gen.g4.printer import print_program
from grfscope.gen.g4.reader import read_input
from grfscope.gen.ir import Kind
from grfscope.gen.visa import syntax
from grfscope.gen.visa.header import header_of, read_header
from grfscope.gen.visa.lower import lower
from grfscope.support.errors import InputError
from grfscope.support.text import read_text

VECTORS = ["X f 16", "Y f 16", "P1 P 16"]
ADD = "add (M1, 16) X(0,0)<1> X(0,0)<1;1,0> Y(0,0)<1;1,0>"


def test_header_of_an_old_and_a_current_file(tmp_path):
    old = read_header(EVERYTHING, PATH)
    assert (old.name, old.simd, old.target, old.platform) == ("everything", 16, "3d", None)
    assert not old.has_new_syntax
    assert read_header(EVERYTHING.replace("X:d32", "X:d16u32"), PATH).has_new_syntax
    sample = "\nsample_lz.R (M1, 8) 0x0:uw S0 T6 A.0 {}B.0"
    assert read_header(EVERYTHING + sample.format("%null.0 "), PATH).has_new_syntax
    assert not read_header(EVERYTHING + sample.format(""), PATH).has_new_syntax
    path = tmp_path / "k.visaasm"
    path.write_text(EVERYTHING + '\n//Platform: XE2\n//Build option: "-TotalGRFNum 256 -x "')
    new = header_of(path)
    assert (new.platform, new.grf_count, new.options) == ("XE2", 256, "-TotalGRFNum 256 -x ")
    assert new.has_new_syntax


def test_the_header_needs_no_heavy_library():
    code = "import sys, grfscope.gen.visa.header; print({'numpy', 'networkx'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "set()"


def test_the_program_has_the_shape_of_an_allocator_input():
    result = lowered(EVERYTHING)
    program = result.program
    code = list(program.instructions())
    assert [each.id for each in code] == [each.anchor for each in code] == list(range(len(code)))
    assert all(block.instructions[0].opcode == "label" for block in program.blocks)
    assert sum(each.ends_thread for each in code) == 1
    named = {variable.name: variable for variable in program.variables}
    assert [named[name].precoloured for name in ("ID", "BASE", "N", "X")] == [32, 64, 72, None]
    assert (named["P01"].bits, named["A00"].size) == (16, 2)
    maximum = next(each for each in code if each.visa == 20 and each.opcode == "sel")
    assert (maximum.srcs[1].var, maximum.srcs[1].start) == (named["RGBA"], 128)
    assert str(maximum.location) == "everything.cl:5"
    assert "an estimate" in result.notes[0]
    allocate(program)


def test_the_printed_program_reads_back_with_the_same_peak():
    program = lowered(EVERYTHING).program
    again = read_input(parse_dump(print_program(program), PATH), program.machine).program
    assert allocate(again).pressure.peak == allocate(program).pressure.peak


def test_subroutines_are_connected_as_in_the_dumps():
    blocks = lowered(EVERYTHING).program.blocks
    call, back, entry, exit_ = (
        next(at for at, block in enumerate(blocks) if tag in block.tags)
        for tag in ("CALL", "RETURN", "INIT", "EXIT")
    )
    assert (blocks[call].succs, blocks[exit_].succs, back) == ((entry,), (back,), call + 1)
    assert len(blocks[exit_].preds) == 2


def test_between_two_calls_the_empty_block_comes_first():
    call = "call (M1, 16) sub"
    text = kernel(VECTORS, call, ADD, call) + f'.function "sub"\nsub:\n{ADD}\nret (M1, 16)\n'
    blocks = lowered(text).program.blocks
    found = [(each.tags, [e.opcode for e in each.instructions[1:]]) for each in blocks[:3]]
    assert found == [(("CALL",), ["call"]), (("RETURN",), []), (("CALL",), ["add", "call"])]


def test_early_returns_share_one_end_and_unreachable_code_goes():
    text = kernel(VECTORS, "(P1) ret (M1, 16)", "goto (M1, 16) last", ADD, "last:", ADD)
    program = lowered(text).program
    assert [line.split()[-1] for line in shown(program)][:3] == [
        "main.exit",
        "last",
        "Y(0,0)<1;1,0>:f",
    ]
    assert [block.succs for block in program.blocks] == [(1, 3), (2,), (3,), ()]


def test_a_jump_table_leads_to_each_label():
    code = ["switchjmp (M1, 1) N(0,0)<0;1,0> (a, b)", "a:", ADD, "b:"]
    assert lowered(kernel([*VECTORS, "N ud 1"], *code)).program.blocks[0].succs == (1, 2)


def test_a_stack_call_and_its_callee():
    variables = ["X f 16", "IN f 16 alias=<%arg, 0>", "OUT f 16 alias=<%retval, 0>"]
    code = [
        "mov (M1, 16) IN(0,0)<1> 0x0:f",
        "fcall (M1, 16) callee 2 2",
        "add (M1, 16) OUT(0,0)<1> OUT(0,0)<1;1,0> 0x0:f",
    ]
    caller = lowered(kernel(variables, *code)).program
    assert caller.uses_stack
    assert {v.name for v in caller.variables if v.kind is Kind.CALL_ARGUMENTS} == {
        "%arg",
        "%retval",
    }
    allocate(caller)
    text = kernel(variables, *code, end="fret (M1, 16)").replace(".kernel", ".global_function")
    assert lowered(text).program.blocks[-1].last_opcode == "pseudo_fret"


def _piece(target):
    return declare(f"T f 16 alias=<{target}, 0>"), "add (M1, 16) T(0,0)<1> T(0,0)<1;1,0> 0x1:f"


def _written(result):
    return [each.dst.var.name for each in result.program.instructions() if each.opcode == "add"]


def test_inline_scopes_keep_their_names_apart():
    result = lowered(kernel(VECTORS, "{", *_piece("Y"), "}", "{ /* next", "*/", *_piece("X"), "}"))
    assert _written(result) == ["Y", "X"]
    assert len(result.notes) == 1


def test_flattened_inline_scopes_are_guessed_and_reported():
    variables = [*VECTORS, "T f 16 alias=<Y, 0>", "T f 16 alias=<X, 0>"]
    result = lowered(kernel(variables, *[_piece("")[1]] * 4))
    assert _written(result) == ["Y", "Y", "X", "X"]
    assert ".inline.visaasm" in result.notes[1]


def test_each_line_is_under_its_own_file():
    code = ['FILE "k.cl"', "LOC 7", 'FILE "lib.h"', "LOC 90", ADD, 'FILE "k.cl"', "LOC 8", ADD]
    adds = [i for i in lowered(kernel(VECTORS, *code)).program.instructions() if i.opcode == "add"]
    assert [(str(each.location), each.visa) for each in adds] == [("lib.h:90", 5), ("k.cl:8", 8)]


@pytest.mark.parametrize("name", ["frobnicate", "shfl"])
@pytest.mark.parametrize("operands", ["X(0,0)<1> Y(0,0)<1;1,0>", "X:d32 somewhere[Y+4]"])
def test_an_unknown_opcode_is_kept_and_reported(name, operands):
    result = lowered(kernel(VECTORS, f"{name}.x (M1, 16) {operands}"))
    unknown = result.program.blocks[0].instructions[1]
    assert (unknown.dst.var.name, unknown.srcs[-1].var.name) == ("X", "Y")
    assert unknown.writes_some_lanes
    assert f"opcode {name} (1×)" in result.notes[1]
    allocate(result.program)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("    ", "\t"),
        lambda text: text.replace(" ", "  "),
        lambda text: f"[ 50%] Building\nwarning: x\n{text}\nBuild succeeded.\nwarning:\nadd more\n",
    ],
)
def test_harmless_changes_give_the_same_program(change, tmp_path):
    path = tmp_path / "k.visaasm"
    path.write_bytes(change(EVERYTHING).encode())
    changed = lower(read_text(path), path, machine())
    assert print_program(changed.program) == print_program(lowered(EVERYTHING).program)


def test_only_the_first_kernel_of_a_file_is_read():
    result = lowered(kernel(VECTORS, ADD) + EVERYTHING)
    assert result.program.name == "k"
    assert "further kernels" in result.notes[1]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("num_elts=1 align=qword", "align=qword", "BASE needs a number of elements"),
        ("type=q num_elts=16", "type=q num_elts=999999", "over the limit of 1 MB"),
        ("type=hf", "type=zz", "unknown type"),
        ("N offset=72", "N offset=7200", "beyond the 128 registers"),
        ("P1 X(0,0)<1;1,0> 0x0:f", "P1 Z(0,0)<1;1,0> 0x0:f", "Z is not declared"),
        ("P1 X(0,0)<1;1,0> 0x0:f", "P1 X(0,0)<1;1,0>", "takes 3 operands"),
        ("P1 X(0,0)<1;1,0> 0x0:f", "P1 X(2,0)<1;1,0> 0x0:f", "--platform"),
        ("(!P1) goto (M1, 16)", "(!X) goto (M1, 16)", "X is not a predicate"),
        ("(!P1) goto (M1, 16)", "(!P1) goto (M1, 12)", "cannot run on 12 lanes"),
        ("16) done", "16) gone", "the label gone is missing"),
        ("16) scale", "16) again", "again is not a subroutine"),
        ("(P1) ret (M1, 16)", "call (M1, 16) scale", "scale calls itself"),
        ("done:", "again:", "again appears twice"),
        ("barrier    /// $28", "make: *** Error 1", "not an instruction"),
        ("X:d32 ", "X:d33 ", "data shape is malformed"),
    ],
)
def test_an_error_names_its_line_and_cause(old, new, cause):
    with pytest.raises(InputError, match=cause) as caught:
        lowered(EVERYTHING.replace(old, new))
    assert caught.value.line == EVERYTHING.count("\n", 0, EVERYTHING.index(old)) + 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), ("hello\n", "no .kernel line"), (kernel(VECTORS, end=ADD), "cut off")],
)
def test_a_file_without_whole_code_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        lowered(text)


def test_the_instruction_limit_counts_instructions_only(monkeypatch):
    with pytest.raises(InputError, match="1,000,000 instructions"):
        lowered(kernel([], *["barrier"] * 1_000_000))
    monkeypatch.setattr(syntax, "MAX_INSTRUCTIONS", 5)
    assert len(shown(lowered(kernel(VECTORS, *["LOC 1", "// a note", ADD] * 4)).program)) == 4
