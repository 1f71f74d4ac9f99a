"""The part of LLVM's optimizer that changes which values a kernel keeps in registers."""

from __future__ import annotations

from grfscope.vector.editor import Context
from grfscope.vector.ir import Function
from grfscope.vector.passes.algebra import combine
from grfscope.vector.passes.control import straighten
from grfscope.vector.passes.motion import sink_into_successors
from grfscope.vector.passes.reassociate import reassociate


def optimize(function: Function, context: Context) -> Function:
    function = reassociate(combine(straighten(function, context), context), context)
    return sink_into_successors(combine(function, context))
