"""The part of LLVM's optimizer that changes which values a kernel keeps in registers."""

from __future__ import annotations

from grfscope.vector.editor import Context
from grfscope.vector.ir import Function
from grfscope.vector.optimizer.algebra import combine
from grfscope.vector.optimizer.control import straighten
from grfscope.vector.optimizer.reassociate import reassociate
from grfscope.vector.passes.motion import sink_into_successors


def optimize(function: Function, context: Context) -> Function:
    function = reassociate(combine(straighten(function, context), context), context)
    return sink_into_successors(combine(function, context))
