"""The `check` command."""

from __future__ import annotations

from argparse import Namespace

from grfscope import loading
from grfscope.cli.output import progress, say, write_result
from grfscope.cli.request import Request
from grfscope.compare.baseline import read_baseline
from grfscope.compare.gate import judge, tells_of_failed_build
from grfscope.compare.sides import Basis
from grfscope.report.gate import doubts, gate_json, gate_text
from grfscope.support.errors import GrfscopeError
from grfscope.views.runs import Opened

CHECK_FAILED, NOT_CHECKED = 1, 2


def run(arguments: Namespace) -> None:
    request, output = Request(arguments), arguments.output
    baseline, budget = None, arguments.max_spill_bytes
    if arguments.baseline is not None:
        baseline = read_baseline(arguments.baseline)
    elif budget is None:
        budget = 0
    if request.sets_options:
        request.require_model()
    basis = Basis(request.options, request.sets_options, request.use_model)
    try:
        opened = request.open(loading.Depth.STAGES if basis.needs_model else loading.Depth.VERDICT)
    except GrfscopeError as error:
        if not tells_of_failed_build(str(error)):
            raise
        opened = Opened((), (str(error),))
    if baseline and arguments.kernel is not None:
        baseline = baseline.of({kernel.facts.name for kernel in opened.kernels})
    gate = judge(
        opened.kernels, basis, budget, baseline, progress, opened.unread,
        arguments.max_private_bytes,
    )  # fmt: skip
    write_result((gate_json if arguments.format == "json" else gate_text)(gate), output)
    if gate.has_doubts:
        lead = "not checked" if gate.has_failed else "cannot pass what was not checked"
        say(f"{lead}:" + "".join(f"\n  {each}" for each in doubts(gate)))
    if gate.has_failed or gate.has_doubts:
        raise SystemExit(CHECK_FAILED if gate.has_failed else NOT_CHECKED)
