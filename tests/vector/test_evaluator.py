from pathlib import Path

import pytest
from msgspec.structs import replace

from grfscope.options.settings import Options
from grfscope.target.vector import find_target
from grfscope.vector.compilation import differences
from grfscope.vector.editor import Context
from grfscope.vector.group import group_of
from grfscope.vector.llvm.metadata import Metadata
from grfscope.vector.llvm.reader import read_module
from grfscope.vector.passes import simplify
from grfscope.vector.pipeline import compile_group
from grfscope.vector.regions.access import RegionAccess
from grfscope.vector.registers.liveness import VectorLiveness
from vector.modules import model, verified_by_llvm
from vector.random_programs import random_program

TARGETS = ("tgllp", "pvc", "bdw", "Xe2")


def checked(seed):
    module = read_module(random_program(seed), Path("k.ll"))
    metadata, context = Metadata(module), Context(module, find_target(TARGETS[seed % 4]), Options())
    compiled = compile_group(group_of(metadata.kernels[0], module, metadata), context, metadata)
    return [*differences(compiled).failures], {each.rule for each in context.decisions}


def test_every_rewrite_keeps_the_results():
    fired = set()
    for seed in (*range(24), 39):
        failures, rules = checked(seed)
        assert failures == [], seed
        fired |= rules
    assert fired >= {
        "constant", "constant-index", "read-of-read", "read-of-write", "write-of-read",
        "write-of-write", "repeated-load", "element-operation", "register-span", "indirect-span",
        "multi-indirect", "move-type", "separate-predicate", "unbaled", "decomposed", "in-place",
        "phi", "argument", "volatile", "operand-dies", "shared-address", "predicated-write",
        "algebra", "regrouped", "select-operand", "unrolled", "branch-to-select", "vectorized",
        "multiply-add", "add3", "bfn", "dead-lanes", "read-back", "repeated-flag", "loop-invariant",
    }  # fmt: skip


@pytest.mark.parametrize("off", [(), ("simplify-regions",), ("legalize-regions",)])
def test_generated_programs_print_as_llvm_and_are_allocated(off):
    for seed in range(100, 104):
        run = model(random_program(seed), TARGETS[seed % 4], off=off)
        assert run.outcome.failure is None
        assert "define" in verified_by_llvm(run.text("virtual-registers"))


_piece, _composed, _clash = RegionAccess.piece, simplify._composed, VectorLiveness.clash


@pytest.mark.parametrize(
    ("owner", "name", "broken"),
    [
        (RegionAccess, "piece", lambda self, start, lanes: _piece(self, 0, lanes)),
        (
            simplify,
            "_composed",
            lambda outer, inner: outer and _composed(replace(outer, offset=0), inner),
        ),
        (
            VectorLiveness,
            "clash",
            lambda self, first, second, at_writes=False: (
                None if at_writes else _clash(self, first, second)
            ),
        ),
    ],
)
def test_the_evaluator_notices_a_broken_pass(monkeypatch, owner, name, broken):
    monkeypatch.setattr(owner, name, broken)
    assert any(checked(seed)[0] for seed in range(60))


def test_blocks_that_no_trial_reaches_are_listed_as_unchecked():
    def unchecked(test):
        lines = [
            "define i32 @f(i32 %a) {",
            f"  %c = icmp {test} i32 %a, 123456789",
            "  br i1 %c, label %rare, label %done",
            "rare:",
            "  %b = mul i32 %a, %a",
            "  br label %done",
            "done:",
            "  %r = phi i32 [ %b, %rare ], [ %a, %0 ]",
            "  ret i32 %r",
            "}",
        ]
        outcome = model("\n".join(lines)).outcome
        assert outcome.verified
        return [each for each in outcome.unchecked if "never leads there" in each]

    assert unchecked("ne") == []
    assert "1 of 3 blocks, from line 5" in unchecked("eq")[0]
