"""What the whole compiler does to a kernel, beyond regions."""

import re

import pytest

from vector.modules import model
from vector_agreement.builder import TRIPS, Builder, Value, number, numbers
from vector_agreement.kernels import kernel

LEGAL, LAST = "legalize-regions", "virtual-registers"


def operations(run, stage):
    body = run.text(stage).partition("@k(")[2].partition("\n}")[0]
    names = re.findall(r"= (?:call [^@]*@llvm\.(?:genx\.)?)?([a-z]\w*)", body)
    return [name for name in names if not name.startswith(("oword", "rdregion", "convert"))]


def computed(formula, scalar="i32", platform="tgllp", **chosen):
    b = Builder()
    b.store(formula(b, *(b.load(16, scalar, 4 * at) for at in range(3))), 0)
    return model(b.text(), platform, **chosen)


def lanes(value):
    return number(value, count=16)


@pytest.mark.parametrize(
    ("formula", "left"),
    [
        (lambda b, x, y, z: b.op("sub", b.op("add", x, y), y), []),
        (lambda b, x, y, z: b.op("sub", b.op("add", x, y), b.op("add", z, x)), ["sub"]),
        (lambda b, x, y, z: b.op("xor", b.op("xor", b.op("xor", x, y), z), x), ["xor"]),
        (lambda b, x, y, z: b.op("mul", b.op("mul", x, lanes(2)), lanes(4)), ["shl"]),
        (lambda b, x, y, z: b.op("add", b.op("mul", x, z), b.op("mul", y, z)), ["add", "mul"]),
    ],
)
def test_algebra_shortens_integer_arithmetic(formula, left):
    assert operations(computed(formula), "simplify-regions") == left
    kept = computed(formula, simplify_regions__optimize=False)
    assert len(operations(kept, "simplify-regions")) > len(left)


def test_a_repeated_addend_becomes_a_product():
    run = computed(lambda b, x, y, z: b.op("add", b.op("add", b.op("add", x, y), y), y))
    assert operations(run, "simplify-regions") == ["mul", "add"]


@pytest.mark.parametrize(("stores", "loads"), [(False, 1), (True, 2)])
def test_a_block_is_read_once_until_the_next_store(stores, loads):
    b = Builder()
    first = b.load(16, "i32", 0)
    if stores:
        b.store(first, 0)
    b.store(b.op("mul", first, b.load(16, "i32", 0)), 4)
    assert model(b.text()).text("simplify-regions").count("= call") == loads


def test_a_sum_starts_with_the_values_that_exist_first():
    run = computed(lambda b, x, y, z: b.op("add", b.op("add", z, y), x))
    assert "add <16 x i32> %t2, %t1" in run.text("simplify-regions")


def rotated(b, x, y, z):
    return b.op("or", b.op("shl", x, lanes(5)), b.op("lshr", x, lanes(27)))


def clamped(b, x, y, z):
    return b.select(b.op("fcmp ogt", x, y), y, x)


@pytest.mark.parametrize(
    ("formula", "scalar", "platform", "left"),
    [
        (lambda b, x, y, z: b.op("add", b.op("add", x, y), z), "i32", "tgllp", ["add", "add"]),
        (lambda b, x, y, z: b.op("add", b.op("add", x, y), z), "i32", "dg2", ["add3"]),
        (lambda b, x, y, z: b.op("and", b.op("or", x, y), z), "i32", "pvc", ["bfn"]),
        (lambda b, x, y, z: b.op("add", b.op("mul", x, y), z), "i16", "tgllp", ["ssmad"]),
        (lambda b, x, y, z: b.op("add", b.op("mul", x, y), z), "i32", "tgllp", ["mul", "add"]),
        (rotated, "i32", "tgllp", ["rol"]),
        (rotated, "i32", "skl", ["shl", "lshr", "or"]),
        (clamped, "float", "tgllp", ["fmin"]),
    ],
)
def test_operations_join_where_the_target_has_one_instruction(formula, scalar, platform, left):
    run = computed(formula, scalar, platform)
    assert operations(run, LEGAL) == left
    assert run.outcome.failure is None


def test_evenly_spaced_constants_are_made_of_small_ones():
    run = computed(lambda b, x, y, z: b.op("xor", x, numbers(range(100, 164, 4))))
    assert operations(run, LAST)[:3] == ["constanti", "mul", "add"]


def looped(limit, hint=None):
    b = Builder()
    (total,) = b.loop(
        [b.load(16, "float", 0)],
        lambda counter, phis: [b.op("fdiv", phis[0], b.load(16, "float", counter))],
        limit,
    )
    b.store(total, 0)
    text = b.text()
    if hint:
        text = re.sub(r"(br i1 .*)", r"\1, !llvm.loop !8", text)
        text += f'!8 = distinct !{{!8, !9}}\n!9 = !{{!"llvm.loop.unroll.{hint}"}}\n'
    return operations(model(text), "simplify-regions").count("fdiv")


def test_a_loop_is_written_out_if_it_is_short_or_asks_for_it():
    assert [looped(TRIPS), looped(number(28)), looped(number(28), "disable")] == [1, 4, 1]
    assert [looped(number(512)), looped(number(512), "full")] == [1, 64]


def test_a_constant_leaves_its_loop_only_if_no_store_comes_first():
    def body(counter, phis):
        value = b.load(16, "float", counter)
        early = b.call("fma", value, [value], value, number("1.5", "float", 16), phis[0])
        b.store(early, counter)
        return [b.call("fma", value, [value], early, number("2.5", "float", 16), value)]

    b = Builder()
    b.store(b.loop([b.load(16, "float", 0)], body)[0], 0)
    text = model(b.text()).text(LAST)
    assert text.index("1.5") < text.index(" phi ") < text.index("2.5")
    text = model(b.text(), virtual_registers__reorder=False).text(LAST)
    assert text.index(" phi ") < text.index("1.5")


def test_a_value_that_is_stored_at_once_is_computed_in_its_global():
    b = Builder()
    b.functions.append('@g = global <16 x i32> zeroinitializer "genx_volatile"')
    b.add(0, "void", f"store volatile {b.load(16, 'i32', 0)}, ptr @g")
    b.store(b.add(16, "i32", "load volatile <16 x i32>, ptr @g"), 0)
    assert "] (64 bytes" not in model(b.text()).text("regalloc")


def test_predicates_beyond_the_flags_are_computed_again():
    b = Builder()
    value = first = b.load(16, "i32", 0)
    masks = [b.op("icmp sgt", b.load(16, "i32", 4 + 4 * at), first) for at in range(8)]
    for mask in masks * 2:
        value = b.select(mask, b.op("mul", value, value), Value(16, "i32", "zeroinitializer"))
    b.store(value, 0)
    run = model(b.text())
    assert run.outcome.vector.virtual_registers["predicate"] > 8
    assert not run.outcome.flag_spill.loads
    assert model(b.text(), virtual_registers__reorder=False).outcome.flag_spill.loads


# What IGC 1.0.12504.6 makes of these: general, predicate and address registers, and peak bytes.
@pytest.mark.parametrize(
    ("family", "seed", "platform", "figures"),
    [
        ("arithmetic", 8, "tgllp", (12, 3, 0, 514)),
        ("matrix", 8, "tgllp", (19, 1, 0, 648)),
        ("transpose", 5, "pvc", (6, 0, 0, 512)),
        ("histogram", 2, "tgllp", (6, 1, 1, 168)),
        ("lookup", 7, "pvc", (15, 0, 4, 384)),
        ("gather", 4, "tgllp", (9, 1, 0, 194)),
        ("polynomial", 3, "pvc", (12, 1, 0, 400)),
        ("sorting", 2, "tgllp", (9, 0, 0, 192)),
        ("sorting", 4, "tgllp", (24, 0, 0, 368)),
        ("convolution", 4, "tgllp", (15, 0, 0, 290)),
    ],
)
def test_a_source_gets_the_compilers_registers(family, seed, platform, figures):
    outcome = model(kernel(family, seed), platform).outcome
    counts = [outcome.vector.virtual_registers[k] for k in ("general", "predicate", "address")]
    assert (*counts, outcome.peak_bytes) == figures
