from gen.recorded.test_live_ranges import END
from gen.small_kernels import SIMD8, general, read_program
from grfscope.gen.g4.printer import print_program


def test_values_of_which_none_stands_out_are_told_by_what_they_are(grfscope, tmp_path):
    names = [f"V{at}" for at in range(100, 250)]
    lines = ["mov (8) A(0,0)<1>:d 0:d"]
    lines += [f"mul (8) {name}(0,0)<1>:d A(0,0)<1;1,0>:d 3:d" for name in names]
    lines += [f"add (8) A(0,0)<1>:d A(0,0)<1;1,0>:d {name}(0,0)<1;1,0>:d" for name in names]
    located = [f"{line} // #{at}:${at}:" for at, line in enumerate(lines, 10)]
    program = read_program(dict.fromkeys(["A", *names], general(32)), [*located, END], SIMD8)
    dump = tmp_path / "wide.before.regAlloc.g4"
    dump.write_text(print_program(program))
    told = grfscope("why", dump, "--platform", "tgllp", "--simd", "8").out
    assert "no variable stands out: 150 in multiplications, 1 in additions" in told
    assert "more values" not in told
