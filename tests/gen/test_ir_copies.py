"""A copy of an operand or an instruction keeps every field that it does not set."""

from dataclasses import fields

import pytest

from grfscope.gen.ir import Instruction, Operand


@pytest.mark.parametrize(
    ("kind", "copy", "changed"),
    [
        (Operand, lambda each: each.moved(None, 0), {"var", "start", "alias", "text"}),
        (Instruction, lambda each: each.with_operands(None, ()), {"dst", "srcs"}),
    ],
)
def test_a_copy_keeps_the_other_fields(kind, copy, changed):
    names = [each.name for each in fields(kind)]
    copied = copy(kind(*names))
    assert {name for name in names if getattr(copied, name) != name} == changed
