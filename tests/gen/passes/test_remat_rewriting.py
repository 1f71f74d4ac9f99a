"""What remat does to the code once its rules agree."""

from msgspec.structs import replace

from gen.passes.sketches import (
    SAMPLE,
    allocate,
    crowd,
    kernel,
    machine,
    mnemonics,
    named,
    options,
    rules,
)
from gen.small_kernels import general
from grfscope.gen.model import run_model, stage_after
from grfscope.gen.replay import RematReplay
from grfscope.views.decisions import Verdict
from grfscope.views.stage import Role


def squeezed(code, target=None, **declared):
    """Return the kernel with too many values live at `HERE`."""
    start, finish = crowd(126)
    return kernel(code.replace("HERE", f"{start}; {finish}"), target, **declared)


def copies(history):
    return [e for e in stage_after(history, "remat").program.instructions() if e.role is Role.REMAT]


def read_rows(name):
    return "; ".join(f"use {name}({row},0)<1;1,0>:d" for row in range(4))


def test_remat_can_remove_all_spills():
    program = squeezed("mov X 1; mov Y 2; HERE; use X; use Y", machine(options="-preserver0"))
    history = allocate(program)
    assert (history.remat_added, history.remat_removed, history.spill_bytes) == (2, 2, 0)
    assert allocate(program, options(off=["remat"])).spill_bytes > 0


def test_near_uses_share_a_copy_and_far_ones_do_not():
    program = squeezed(
        "mov X 1; mov Y 2; mov V 3; HERE; use X; pad 39; use X; pad 40; use X; use Y; use V"
    )
    history, x = allocate(program), named(program, "X")
    assert rules(history.decisions, x, "remat") == ["recompute", "reuse", "recompute", "unused"]
    history = allocate(program, options("remat.reuse_distance=41"))
    assert rules(history.decisions, x, "remat") == ["recompute", "reuse", "reuse", "unused"]


def test_no_copy_is_shared_between_blocks():
    program = squeezed("mov X 1; mov Y 2; mov V 3; HERE; use X; next:; use X; use Y; use V")
    assert rules(allocate(program).decisions, named(program, "X"), "remat").count("recompute") == 2


def test_a_copy_holds_only_the_rows_of_its_definition():
    code = "mov X(0,0)<1>:d 1; mov X(1,0)<1>:d 2; mov Y 3; HERE; use X(1,0)<1;1,0>:d; use Y"
    old = allocate(squeezed(code, X=general(64)))
    assert copies(old)[0].dst.var.size == 32
    assert old.remat_removed == 3
    today = allocate(squeezed(code, machine(current=True), X=general(64)))
    assert today.remat_removed == 2


def test_the_shared_sampler_header_is_set_again_only_where_it_changes():
    header = "(W) mov (1) samplerHeader(0,2)<1>:ud {}:ud"
    first, second = (SAMPLE.format(name, "samplerHeader") for name in "TU")
    code = (
        f"(W) mov (8) samplerHeader(0,0)<1>:ud 0:ud; mov Y 1; {header.format(1)}; {first}; "
        f"{header.format(2)}; {second}; HERE; {read_rows('U')}; {read_rows('T')}"
    )
    history = allocate(squeezed(code, machine("SKL"), T=general(128), U=general(128)))
    steps = [
        each.srcs[0].text if each.opcode == "mov" else each.dst.var.origin.name
        for each in stage_after(history, "remat").program.instructions()
        if each.is_sampler or (each.dst and each.dst.text.startswith("samplerHeader(0,2)"))
    ]
    assert steps == ["2:ud", "U", "1:ud", "T"]


def test_a_sampler_s_own_header_is_rebuilt():
    code = f"mov Y 1; mov H 7; {SAMPLE.format('T', 'H')}; HERE; {read_rows('T')}"
    move, message = copies(allocate(squeezed(code, machine("SKL"), T=general(128))))
    assert message.srcs[0].var is move.dst.var
    assert move.dst.var.origin.name == "H"


def test_the_allocator_s_own_copies_stay():
    program = kernel("mov X 1; pad 20; use X")
    code = [
        [replace(e, role=Role.COPY) if e.opcode == "mov" else e for e in program.instructions()]
    ]
    x = named(program, "X")
    assert rules(RematReplay(program.with_code(code), [x], options()).about(x.id), x) == [
        "alignment-copy"
    ]


def test_remat_does_not_run_at_the_widest_simd_unless_forced():
    start, finish = crowd(32)
    program = kernel(f"mov X 1; {start}; {finish}; use X", machine(simd=32))
    (skipped,) = [d for d in run_model(program, options()).decisions if d.pass_name == "remat"]
    assert (skipped.rule, skipped.verdict) == ("simd-width", Verdict.SKIPPED)
    assert allocate(program, options("remat.any_width=on")).remat_added == 1


def test_the_finalizer_s_noremat_is_obeyed():
    program = squeezed(
        "mov X 1; mov Y 2; mov V 3; HERE; use X; use Y; use V", machine(options="-noremat")
    )
    history = allocate(program)
    assert mnemonics(stage_after(history, "remat").program) == mnemonics(program)
    assert history.spill_bytes > 0
