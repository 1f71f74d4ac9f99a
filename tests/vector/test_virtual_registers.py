import pytest

from grfscope.queries.values import find_value
from grfscope.vector.lowering.kernel import KernelWriter
from grfscope.vector.registers.dump import read_dumps
from grfscope.views.decisions import Verdict
from vector.modules import RECORDED, function, model, rules
from vector_agreement.builder import Builder, Value, number

V8 = "<8 x i32>"
DUMPS = sorted(RECORDED.glob("*.regalloc"))
EXTRA = "extra-coalescing"


def modelled(dump):
    source = RECORDED / f"{dump.name.partition('.')[0]}.ll"
    return model(
        source.read_text(),
        on=["acc-split"] * ("acc" in dump.name),
        off=[EXTRA] * ("no_extra" in dump.name),
    )


@pytest.mark.parametrize("path", DUMPS, ids=lambda path: path.stem)
def test_counts_and_peak_are_within_a_tenth_of_the_compilers(path):
    (dump,), outcome = read_dumps(path.read_text(), path), modelled(path).outcome
    assert outcome.vector.virtual_registers == pytest.approx(dump.counts, rel=0.1)
    assert outcome.peak_bytes == pytest.approx(dump.peak_bytes, rel=0.1)


@pytest.mark.parametrize(
    "path", [p for p in DUMPS if p.name.startswith(("chain", "fma"))], ids=lambda path: path.stem
)
def test_the_dump_is_the_compilers_up_to_the_order_of_ties(path):
    assert sorted(modelled(path).text("regalloc").split("\n")) == sorted(
        path.read_text().split("\n")
    )


def test_a_short_chain_stays_and_offers_the_threshold():
    run = model((RECORDED / "fma_loop.ll").read_text(), on=["acc-split"], acc_split__min_chain=6)
    (decision,) = [each for each in run.decisions if each.pass_name == "acc-split"]
    assert (decision.verdict, decision.flip) == (Verdict.REFUSED, 5)


@pytest.mark.parametrize(
    ("line", "end", "rule"),
    [
        (f"%r = add {V8} %a, %v", f"%s = add {V8} %r, %v", "operand-dies"),
        (f"%r = add {V8} %a, %v", f"%s = add {V8} %r, %a", "interference"),
        (f"%r = add {V8} %v, splat (i32 1)", f"%s = add {V8} %r, %a", "argument"),
        (
            f"%r = add {V8} %a, %v",
            f"%s = call {V8} @llvm.genx.svm.block.ld({V8} %r)",
            "used-by-message",
        ),
        (
            f"%r = call {V8} @llvm.genx.svm.gather({V8} %a, {V8} undef)",
            f"%s = add {V8} %r, %v",
            "undefined-old-value",
        ),
        (
            f"%r = call {V8} @llvm.genx.dpas.nosrc0({V8} %a, {V8} undef, i32 0)",
            f"%s = add {V8} %r, %v",
            "dpas-overlap",
        ),
    ],
)
def test_why_tells_why_a_result_reuses_an_operand_or_not(line, end, rule):
    load = f"%a = call {V8} @llvm.genx.svm.block.ld(i64 0)"
    run = model(function(V8, f"{V8} %v", load, line, end, f"ret {V8} %s"))
    value = next(each.id for each in run.values.values() if each.name == "%r")
    assert next(d.rule for d in run.explain(value).decisions if d.value == value) == rule


def test_the_limit_stops_extra_coalescing():
    text = (RECORDED / "fma_loop.ll").read_text()
    counts = [
        model(text, extra_coalescing__limit=n).outcome.vector.virtual_registers["general"]
        for n in (0, 1, 99)
    ]
    assert counts == [10, 9, 6]


def test_coalescing_can_be_switched_off():
    run = model((RECORDED / "calls.ll").read_text(), off=[EXTRA], virtual_registers__coalesce=False)
    assert run.outcome.vector.virtual_registers["general"] > 6


def test_constant_surfaces_and_samplers_share_a_variable_or_run_out():
    builder = Builder()
    for at in range(32):
        like = Value(8, "i32", "")
        builder.store(
            builder.call("genx.sample", like, [like], number(15), number(at), number(at)), at
        )
    assert model(builder.text()).outcome.vector.virtual_registers["sampler"] == 1
    assert (
        "limit reached for [sampler], ID = 31" in model(builder.text(), off=[EXTRA]).outcome.failure
    )


def test_a_variable_may_not_be_too_big():
    run = model(function("<16385 x i8>", "<16385 x i8> %v", "ret <16385 x i8> %v"))
    assert run.outcome.failure.startswith("Variable too big: %v")
    assert run.view(run.main_stage).lines


def test_aliases_are_made_once_per_type_and_sign_and_always_for_predefined_registers():
    lines = [f"%a = lshr {V8} %v, %v", f"%b = lshr {V8} %v, %a", f"%c = ashr {V8} %v, %b"]
    lines += [
        f"%p = call {V8} @llvm.genx.read.predef.reg(i32 8, {V8} undef)",
        f"%r = add {V8} %c, %p",
    ]
    run = model(function(V8, f"{V8} %v", *lines, f"ret {V8} %r"))
    text = KernelWriter(run._allocation, 32).text()
    assert [line.split()[3] for line in text.splitlines() if "alias=<V32," in line] == [
        "type=ud",
        "type=d",
    ]
    assert text.count("alias=<%arg, 0>") == 1


def test_a_volatile_global_keeps_its_register_and_an_outdated_load_gets_another():
    lines = [f"%a = load volatile {V8}, ptr @g", f"store volatile {V8} %v, ptr @g"]
    lines += [f"%b = load volatile {V8}, ptr @g", f"%r = add {V8} %a, %b", f"ret {V8} %r"]
    run = model(f'@g = global {V8} undef "genx_volatile"\n' + function(V8, f"{V8} %v", *lines))
    verdicts = [
        each.verdict
        for each in run.decisions
        if each.rule == "volatile" and each.pass_name != EXTRA
    ]
    assert verdicts == [Verdict.REFUSED, Verdict.SHARED]


def test_a_member_that_is_not_set_takes_no_register():
    pair = f"{{ {V8}, {V8} }}"
    run = model(
        function(pair, f"{V8} %v", f"%s = insertvalue {pair} undef, {V8} %v, 0", f"ret {pair} %s")
    )
    assert (run.outcome.vector.virtual_registers["general"], run.outcome.failure) == (1, None)


def test_why_names_the_aliases_of_a_register():
    run = model(function(V8, f"{V8} %v", f"%r = lshr {V8} %v, %v", f"ret {V8} %r"))
    sections = run.explain(find_value(run, "%v").id).sections
    spans = (span for each in sections for paragraph in each.paragraphs for span in paragraph)
    assert "v32 is also used as V35 (8 × ud)" in "".join(span.text for span in spans)


def test_a_shared_address_is_computed_at_its_first_use():
    assert not model((RECORDED / "regions.ll").read_text()).outcome.address_spill.variables


def test_regions_of_one_vector_share_their_addresses():
    assert "shared-address" in rules(
        model((RECORDED / "regions.ll").read_text()), "virtual-registers"
    )
