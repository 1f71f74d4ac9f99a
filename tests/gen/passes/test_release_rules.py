"""The rules that depend on a finalizer option, the register banks or the compiler's release."""

import pytest
from msgspec.structs import replace

from gen.passes.sketches import LOOP, allocate, crowd, kernel, machine, named, options, rules
from gen.passes.test_spill_code import LOAD, across, plain, transfers
from gen.small_kernels import general
from grfscope.gen.allocation import Allocation
from grfscope.gen.analyses.augmentation import is_sliced
from grfscope.gen.model import run_model
from grfscope.gen.passes.colour.banks import Banks
from grfscope.gen.replay import replay_choice, replay_colouring
from grfscope.target.compilers import COMPILERS
from grfscope.target.types import File
from grfscope.views.decisions import Verdict

GLOBAL = ("colour.local_first=off",)


def release(name, *arguments, **keywords):
    return replace(machine(*arguments, **keywords), rules=COMPILERS[name])


def register(history, name):
    program = history.stages[-1].program
    return program.places[named(program, name)] // program.machine.grf_bytes


def large_and_small(target):
    """One of L, which is large and seldom used, and S, which is small and often used, must go."""
    start, finish = crowd(123)
    rows = "; ".join(f"(W) mov L({n},0)<1>:d 1" for n in range(4))
    uses = f"use L(3,0)<1;1,0>:d; {'use S; ' * 6}"
    busy = LOOP.format(f"{finish}; mov V 1; use V")
    return kernel(f"{rows}; mov S 2; {start}; {busy}; {uses}", target, L=general(128))


def test_the_new_spill_cost_ignores_size():
    def first_spill(target, *settings):
        chosen = plain(*GLOBAL, *settings, off=["split-loops"])
        return allocate(large_and_small(target), chosen).spilled[0].name

    assert first_spill(machine()) == "S"
    assert first_spill(machine(options="-newspillcost")) == "L"
    assert first_spill(machine(), "colour.new_spill_cost=on") == "L"


def test_the_new_spill_cost_counts_a_loop_ten_times():
    program = across("mov X 1", LOOP.format("use X"), machine("TGL", options="-newspillcost"))
    decisions = allocate(program, plain()).decisions
    x = named(program, "X").id
    numbers = next(dict(e.numbers) for e in decisions if (e.value, e.verdict) == (x, "spilled"))
    assert numbers["references"] == 11
    assert numbers["cost"] == pytest.approx(11**3 / (numbers["neighbours"] + 1) ** 2)


def test_only_the_spills_of_a_loaded_value_keep_the_wide_window():
    def merges(gap, low="1", high="2"):
        writes = f"(W) mov X(0,0)<1>:d {low}; pad {gap}; (W) mov X(1,0)<1>:d {high}"
        uses = "use X(0,0)<1;1,0>:d; use X(1,0)<1;1,0>:d"
        code = f"mov A 1; {LOAD.format('B', 2)}; {writes}; pad 30; {uses}; use A"
        program = kernel(code, X=general(64), B=general(64))
        chosen = plain("spill-cleanup.spill_pressure=0").with_override("spill", "X")
        return rules(allocate(program, chosen).decisions).count("merge-spills")

    loaded = "B(0,0)<1;1,0>:d", "B(1,0)<1;1,0>:d"
    assert (merges(1), merges(6), merges(6, *loaded)) == (1, 0, 1)


def test_sources_of_one_instruction_get_different_banks():
    code = "mov A 1; mov U 1; mov B 2; mov W 1; mov C 3; mad D A B C; use D; use U; use W"

    def parities(target):
        history = allocate(kernel(code, target), options(*GLOBAL, "colour.round_robin=on"))
        return register(history, "C") % 2, register(history, "B") % 2

    assert parities(release("2.40", "PVC", 16)) == parities(machine("TGL")) == (0, 1)


def test_the_steps_of_a_division_choose_no_banks():
    def parities(opcode):
        code = f"mov A 1; mov B 2; mov C 3; {opcode} D A B C; use D"
        program = kernel(code, release("2.40", "XE2", 16))
        return Banks(run_model(program, options()).liveness).parity

    assert parities("mad") and not parities("madm")


def test_sources_of_one_instruction_get_different_bundles():
    def bundles(finalizer_options):
        target = release("2.40", "XE2", 16, options=f"{finalizer_options} -noroundrobin")
        program = kernel("mov A 1; mov B 2; mov C 3; mad D A B C; use D", target)
        history = allocate(program, options(*GLOBAL))
        a, b, c = (register(history, name) // 2 for name in "ABC")
        return a != b != c

    assert bundles("-enableBundleCR 3")
    assert not bundles("")


def test_a_fill_is_served_from_the_register_that_was_spilled():
    def run(name, off=()):
        target = release(name, "TGL")
        after = "(W) mov X 1; pad 30; use X"
        chosen = plain(off=off).with_override("spill", "X")
        history = allocate(kernel(after, target), chosen)
        return history.spill_bytes, rules(history.decisions, pass_name="fill-propagation")

    size, done = run("2.40")
    assert size == 0
    assert done in (["in-place", "unread"], ["from-registers", "unread"])
    assert run("2.30") == (32, [])
    assert run("2.40", ["fill-propagation"]) == (32, ["switched-off"])


def test_a_masked_spill_serves_no_fill():
    program = kernel("mov X 1; pad 30; use X", release("2.40", "TGL"))
    history = allocate(program, plain().with_override("spill", "X"))
    assert transfers(history, named(program, "X"), "allocate") == ["spill.1 masked", "fill.1"]


def test_nearby_uses_share_the_copy_of_a_spilled_constant():
    program = across("mov s1 7", "use s1; use s1; pad 12; use s1", release("2.40", "TGL"))
    assert rules(allocate(program, plain()).decisions, named(program, "s1")).count("constant") == 2


def test_a_constant_is_set_again_before_a_loop():
    program = across("mov s1 7", LOOP.format("use s1"), release("2.40", "TGL"))
    history = allocate(program, plain())
    assert "around-loop" in rules(history.decisions, named(program, "s1"))
    assert transfers(history, named(program, "s1")) == []


@pytest.mark.parametrize(("name", "is_split"), [("2022", False), ("2.40", True)])
def test_a_pair_of_dwords_gives_up_its_alignment(name, is_split):
    names = [f"s{n}" for n in range(140)]
    writes = (f"(W) mov (1) {n}(0,0)<1>:d 1; (W) mov (1) {n}(0,1)<1>:d 2" for n in names)
    code = "; ".join([*writes, "pad 200", *(f"use {n}" for n in names)])
    history = allocate(kernel(code, release(name), **dict.fromkeys(names, general(8))), plain())
    assert ("aligned-scalar" in rules(history.decisions)) is is_split


def test_a_narrow_message_puts_its_short_address_on_an_even_register():
    load = "(W) send (1) B(0,0):d s1(0,0) 0x1:ud // ~ read, dstLen=1, src0Len={}"

    def place(length):
        code = f"mov A 1; use A; mov s1 1; {load.format(length)}; use B; use A; use A"
        program = kernel(code, machine(options="-noroundrobin"), s1=general(8))
        history = allocate(program, options(*GLOBAL))
        return register(history, "s1") % 2, register(history, "A") % 2

    assert place(2)[0] == 0
    assert place(1) in ((0, 1), (1, 0))


def test_a_replay_can_follow_the_compiler_s_choice():
    program = large_and_small(machine())
    large, brief = named(program, "L"), named(program, "END")
    assert large.id not in [each.value for each in replay_colouring(program, options())]
    (decision,) = replay_choice(program, [large, brief], (), File.GRF)
    assert (decision.value, decision.verdict, decision.rule) == (
        large.id,
        Verdict.SPILLED,
        "pressure",
    )
    assert "follows the compiler's choice" in decision.text


@pytest.mark.parametrize(("name", "is_late"), [("2022", False), ("2.40", True)])
def test_without_remat_the_listed_pressure_is_that_after_scalars_are_split(name, is_late):
    names = [f"s{n}" for n in range(140)]
    code = "; ".join([*(f"mov {n} 1" for n in names), "pad 200", *(f"use {n}" for n in names)])
    target = replace(release(name), simd=32)
    history = allocate(kernel(code, target, **dict.fromkeys(names, general(4, align=32))), plain())
    stages = [each.name for each in history.stages]
    assert (stages.index("colour") > stages.index("split-scalars")) is is_late
    assert (history.pressure.peak < 20) is is_late  # Each scalar counts 4 bytes, and not 8.


def test_the_copy_of_a_split_scalar_keeps_a_declared_even_register():
    names = [f"s{n}" for n in range(140)]
    loads = (LOAD.format("L", 1).replace("A(0,0)", f"{name}(0,0)") for name in names[:2])
    code = [*(f"mov {n} 1" for n in names), "pad 200", *loads, *(f"use {n}" for n in names)]
    program = kernel("; ".join(code), **dict.fromkeys(names, general(4, align=32)))
    named(program, "s0").is_even = True
    last = allocate(program, plain()).stages[-1].program
    copies = [each.srcs[0].var for each in last.instructions() if each.message and each.dst.var]
    assert [(each.parent.name, each.is_even) for each in copies] == [("s0", True), ("s1", False)]


def test_the_temporaries_of_merged_fills_still_move_round_robin_on():
    def distance(*off):
        """The merged spill and the merged fill take two registers each, on top of the rest."""
        code = "(W) mov X 1; (W) mov Y 2; mov K 3; pad 30; add V X Y; pad 2; use V; use K"
        chosen = plain(off=off).with_override("spill", "X").with_override("spill", "Y")
        return register(allocate(kernel(code, release("2.40", "TGL")), chosen), "K")

    assert distance() - distance("spill-cleanup") >= 4


def test_fills_are_merged_in_all_blocks_before_any_spills():
    writes, read = "(W) mov X 1; (W) mov Y 2", "add V X Y; use V"
    program = kernel(f"{writes}; {LOOP.format(read)}")
    chosen = plain(off=["split-loops"]).with_override("spill", "X").with_override("spill", "Y")
    code = allocate(program, chosen).stages[-1].program.instructions()
    spill, fill = (each for each in code if each.mnemonic.endswith((".spill.2", ".fill.2")))
    assert fill.dst.var.number < spill.srcs[1].var.number


def test_an_input_that_one_block_reads_takes_its_bank_like_a_local_value():
    def bank(later):
        code = f"mov A 1; mad D A A I; use D; {LOOP.format(later)}"
        target = machine("TGL", options="-noroundrobin")
        program = kernel(f"mov s9 1; {code}", target, I=general(32, precoloured="r4.0"))
        named(program, "I").is_input = True
        return register(allocate(program, options(*GLOBAL)), "A") % 2

    assert (bank("nop"), bank("use I")) == (1, 0)


@pytest.mark.parametrize(("name", "is_even"), [("2022", True), ("2024", False)])
def test_gen9_forgets_the_alignment_that_local_allocation_assumed(name, is_even):
    """An upper half has an irregular layout, which the first scan cannot know."""
    start, finish = crowd(70)
    half = "mov (16|M16) H(0,0)<1>:d 1"
    code = f"{start}; {half}; {LOOP.format('mov (16|M16) null<1>:d H(0,0)<1;1,0>:d')}; {finish}"
    program = kernel(code, release(name, "SKL", 16), H=general(64))
    allocation = Allocation(program)
    allocation.enter()
    assert (named(program, "H") in allocation.context.demands.even) is is_even


def test_gen9_too_keeps_the_halves_of_a_simd32_kernel_apart():
    assert is_sliced(kernel("mov (16) X(0,0)<1>:d 1", release("2024", "SKL", 32)))


@pytest.mark.parametrize(("name", "are_apart"), [("2024", False), ("2.9", True)])
def test_pvc_keeps_a_loads_result_from_its_address_since_igc_2(name, are_apart):
    assert release(name, "PVC", 16).separates_send_operands is are_apart


@pytest.mark.parametrize(("name", "count"), [("2024", 128), ("2.9", 256)])
def test_the_file_grows_after_a_failed_colouring_since_igc_2(name, count):
    start, finish = crowd(127)
    target = release(name, "XE2", 16, options="-autoGRFSelection -enablePreemption")
    program = replace(kernel(f"{start}; {finish}", target), scheduled_peak=120)
    assert run_model(program, plain()).prepared.machine.grf_count == count


@pytest.mark.parametrize(
    ("constant", "is_repeated"),
    [
        ("0x7:d", True),
        ('@R_SYM_ADDR_32_HI(".str.1",0x6E10CA2E):ud', False),
        ('@R_SYM_ADDR("g"):ud', False),
    ],
)
def test_the_address_of_a_global_is_read_and_never_recomputed(constant, is_repeated):
    start, finish = crowd(128)
    code = f"mov X {constant}; {start}; {finish}; {finish}; use X"
    history = allocate(kernel(code, release("2024")), options())
    assert (history.remat_added > 0) is is_repeated
