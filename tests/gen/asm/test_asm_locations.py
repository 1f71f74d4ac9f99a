"""The files and lines of final code."""

ADD = "add (16|M0) r8.0<1>:f r8.0<1;1,0>:f 0x1:f"
SPILLED = "//.declare V0050 (50)  rf=r size=64 type=f align=32 words (spilled -> Scratch[0x64])"


def places(run):
    return [str(line.location) for line in run.view("asm").lines[:-1]]


def test_a_new_file_keeps_the_line_number_unless_another_is_printed(run):
    code = f"// File: k.cl\n// Line 7:  a;\n{ADD} // $2\n// File: /lib/rows.h\n{ADD} // $3\n"
    result = run(f"{code}// Line 9:  b;\n{ADD} // $4\n{ADD}")
    assert places(result) == ["k.cl:7", "rows.h:7", "rows.h:9", "rows.h:9 (guessed)"]
    view = result.view("asm")
    assert [view.sources.text(line.location) for line in view.lines[:3]] == ["a;", "", "b;"]


def test_the_visaasm_tells_which_instruction_has_no_line_of_its_own(run):
    visa = 'FILE "k.cl"\nLOC 7\nadd (M1, 16) X X /// $2\nLOC 0\nadd (M1, 16) X X /// $3'
    result = run(f"// File: k.cl\n// Line 7\n{ADD} // $2\n{ADD} // $3", visa)
    assert places(result) == ["k.cl:7", "k.cl:7 (guessed)"]


def test_a_spilled_value_is_where_the_visaasm_computes_it_and_not_where_it_starts(run):
    visa = (
        ".decl V0050 v_type=G type=f num_elts=16\n"
        ".decl V0051 v_type=G type=f num_elts=16 alias=<V0050, 0>\n"
        'FILE "k.cl"\nLOC 7\nmov (M1, 16) V0050(0,0)<1> 0x0:f /// $2\n'
        'FILE "rows.h"\nLOC 9\nadd (M1, 16) V0051(0,0)<1> V0050(0,0)<1;1,0> 0x1:f /// $3\n'
    )
    values = run(f"{ADD} // $3", visa, declares=SPILLED).values.values()
    assert [str(each.location) for each in values if each.name == "V0050"] == ["rows.h:9"]


def test_an_added_instruction_does_not_keep_the_kernels_last_line(run):
    code = f"// File: k.cl\n// Line 7\n{ADD} // $2\n// Line 30\n{ADD} // $2\n{ADD} // $9"
    assert places(run(code)) == ["k.cl:7", "k.cl:7", "k.cl:30"]


def test_each_value_of_a_merged_store_has_the_line_of_its_own_part(run):
    second = SPILLED.replace("50", "51").replace("[0x64]", "[1x64]")
    result = run(
        "// File: k.cl\n// Line 7\nmov (16|M0) r9.0<1>:f 0x1:f // $2\n"
        "// Line 8\nmov (16|M0) r8.0<1>:f 0x0:f // $4\n"
        "(W) store.ugm.d32x32t.a32 (1|M0) ss[a0.2][r4:1-0x10000] r8:2 "
        "// ex_desc:a0.2; desc:0x4200E504 // spill to offset[0*64] of ?; $4",
        declares=f"{SPILLED}\n{second}",
    )
    found = {each.name: str(each.location) for each in result.values.values()}
    assert (found["V0050"], found["V0051"]) == ("k.cl:8", "k.cl:7")
