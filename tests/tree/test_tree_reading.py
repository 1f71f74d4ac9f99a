import random

import pytest

from grfscope.support.errors import InputError
from grfscope.tree.logs import is_body, is_log
from grfscope.tree.printer import print_body
from tree.bodies import CASES, HEAD, case, kernels, model, options, read

EVERY_FORM = """\
n.s32 = (nil)
x.f32 = (nil)
lane.u16x16.simd = (nil)
src.byte.ptr = (nil)
alloc slm[4096](mem_usage: 0)
alloc acc[128](mem_usage: 128)
alloc v[64](mem_usage: 192)
v[0:8].s32x8.mut = bcast8(-1)
v[8].s32.mut = (v[0] - -5)
kernel {
  for (i = 0; i < div_up(n, 4); i += 2) [unroll: 4] {
    acc[4].f16x8<4> = f16x8.sat(bcast8(((x * 1e-05) prelu -inf)))
    acc.s32(((i * 4) / 4)) = idiv(n, i, 4294967296)
    acc.f32x2(1) = (x, 2), mask = (true, false) [FILL]
    if ((((lane[3]) + ((lane + lane)[1])) != acc[8].s16<4>)) {
      reorder[f32:16a:8b (x), bf16:[8]b](acc, acc[64])
    } else {
      load_2d.u16.1x32x16.v.nofill.cache:load_once(src, acc, acc[i], (nil), 0, n, (nil)) {Fwd, $3}
    }
    while (bool(n)) {
      store.owordx2(slm, acc, acc[32], (nil), (nil), (nil), (nil))
      alloc(acc)
      barrier()
    }
  }
}
"""
UP_TO_3_7 = """\
n.s32 = (nil)
src.byte* = (nil)
alloc h[8] (mem_usage: 8)
if ((n + 1) < 4) {
  h.u64(0) = u64(src)
}
if (bool(n)) {
  barrier()
}
"""


def ends(text, width="wide"):
    """Return the last line of each scope, by name."""
    body = getattr(read(text).scopes, width)
    return {
        each.variable.name: body.statements[end - 1].line
        for each, end in zip(body.statements, body.ends, strict=True)
        if each.variable
    }


@pytest.mark.parametrize("text", [EVERY_FORM, UP_TO_3_7])
def test_every_form_is_printed_as_it_was_read(text):
    assert is_body(text) and not is_log(text)
    assert print_body(read(text).body) == text
    assert model(text).outcome.verified


def test_recorded_bodies_are_printed_as_they_were_read():
    for each in CASES[:40]:
        reading = read(each["after"])
        assert print_body(reading.body) == each["after"]
        assert not (reading.scopes.unexplained or reading.mistyped or reading.free)


def test_an_old_condition_keeps_its_style_when_it_is_shared():
    text = UP_TO_3_7 + "if (((n < 1) && (n > -9)) && ((n * n) < 7)) {\n  barrier()\n}\n" * 2
    assert model(text).text("cse").count("if (bool(tmp)) {") == 2


def test_c_source_is_no_body():
    assert not is_body("kernel void f() {\n  for (i = 0; i < n; i += 1) {\n    x[i] = 1;\n  }\n}\n")


def test_a_falling_figure_closes_the_scopes_that_nothing_uses_later():
    text = """\
    alloc h[8](mem_usage: 8)
    h.s32(0) = 1
    kept.s64 = 4294967296
    alloc g[8](mem_usage: 16)
    g.s64(0) = kept
    """
    assert ends(text) == {"h": 2, "kept": 5, "g": 5}


def test_a_figure_inside_a_block_closes_a_scope_before_it():
    text = HEAD + "t.s32 = a\nout.s32(0) = t\nmul {\nalloc h[8](mem_usage: 40)\nf(h, out)\n}\n"
    assert ends(text)["t"] == 5


def test_an_alloc_that_adds_nothing_is_in_memory():
    body = read(case("gemm_4096")["before"]).body
    assert [each.variable.name for each in body.statements if not each.in_grf] == ["a_slm"]


def test_what_the_text_leaves_open_is_told_and_can_be_chosen():
    text = case("scope_narrow")["before"]
    assert (ends(text)["t"], ends(text, "narrow")["t"]) == (6, 5)
    assert any(
        "scope of t " in note and "scopes=narrow" in note for note in model(text).outcome.notes
    )


def test_a_figure_that_nothing_explains_is_told_once():
    text = "alloc p[8](mem_usage: 108)\nalloc q[8](mem_usage: 116)\nf(p, q)\n"
    assert read(text).scopes.unexplained == [1]


def test_free_variables_get_a_type_from_their_use():
    reading = read("y.f32 = scale\nbuf.s32(0) = (local_id0 + n)\n")
    types = {each.name: str(each.type) for each in reading.free}
    assert types == {"scale": "f32", "buf": "byte.ptr", "local_id0": "u16", "n": "s32"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("out.s32(0) = (a + )", "4: column 19: expected an expression, found `)`"),
        ("out.s32(0) = (a + b", "4: column 20: expected `)`, found the end of the line"),
        ("out.s32(0) = a + b", "4: column 16: expected the end of the line, found `+`"),
        ("out.s32(0) = (a @ b)", "4: column 17: expected an operator"),
        ("t.s33 = a", "4: column 3: expected a type"),
        ("t.s32 = mad(a, b)", "4: column 9: the number of operands of `mad`"),
        ("t.s32 = sqrt(a)", "4: column 9: `sqrt` is no operator"),
        ("t.s32 = " + "9" * 5000, "4: column 9: the number does not fit"),
        ("send(a b)", "4: column 8: expected `,` or `)`"),
        ("for (i = 0; j < a; i += 1) {", "4: column 13: expected `i`"),
        ("  }", "4: column 3: this `}` closes no block"),
        ("mul {\nf()", "5: column 4: the text ends before the `}` of the block at line 4"),
        ("hello there", "4: column 1: expected a statement"),
    ],
)
def test_bad_syntax_gets_line_and_column(line, message):
    with pytest.raises(InputError) as error:
        read(HEAD + line)
    assert str(error.value).startswith(f"body.txt:{message}")


@pytest.mark.parametrize("form", ["({} + b)", "-{}", "min(a, {})", "s32({})", "out.s32({})"])
def test_nesting_works_up_to_the_limit_and_is_refused_beyond(form):
    expr = "a"
    for _ in range(500):
        expr = form.format(expr)
    run = model(HEAD + f"t.s32 = {expr}\nu.s32 = {expr}\n", limit_bytes=0)
    assert run.outcome.verified and run.view("cse").lines
    with pytest.raises(InputError, match="deeper than the limit of 500"):
        read(HEAD + f"t.s32 = {form.format(expr)}\n")


def test_blocks_have_the_same_limit_and_lets_have_none():
    with pytest.raises(InputError, match=r"501: column 5: blocks are nested deeper"):
        read("mul {\n" * 2000)
    lets = "".join(f"v{index}.s32 = (a + {index // 2})\n" for index in range(3000))
    assert model(HEAD + lets, limit_bytes=99999).outcome.cse.shared == 1500


@pytest.mark.parametrize("seed", range(3))
def test_damaged_text_is_refused_or_runs(seed):
    chance, ran = random.Random(seed), 0
    text = [EVERY_FORM, case("masks")["before"], case("budget_192")["log"]][seed]
    for _ in range(80):
        start, other = chance.randrange(len(text)), chance.randrange(len(text))
        filler = chance.choice(["", text[other : other + chance.randrange(9)], "0", "é", "\n"])
        try:
            (kernel, *_) = kernels(text[:start] + filler + text[start + chance.randrange(4) :])
            for run in filter(None, (kernel.recorded(), kernel.model(options()))):
                assert run.outcome.peak is not None
                assert all(run.view(stage.name).lines for stage in run.stages)
                ran += 1
        except InputError as error:
            assert error.line and "column" in error.cause
    assert ran
