"""Small modules, and the model's run on them."""

from pathlib import Path

import llvmlite.binding as llvm

from grfscope.options.settings import Options
from grfscope.vector.kernel import read_ll
from grfscope.views.runs import Overrides

RECORDED = Path(__file__).parent / "recorded"


def options(*, on=(), off=(), **settings):
    chosen = Options()
    for name in (*on, *off):
        chosen = chosen.with_pass(name, name in on)
    for key, value in settings.items():
        group, name = key.split("__")
        chosen = chosen.with_value(f"{group.replace('_', '-')}.{name}", value)
    return chosen


def kernels(text, platform=None):
    return read_ll(text, Path("k.ll"), Overrides(platform))


def model(text, platform="tgllp", **chosen):
    run = kernels(text, platform)[0].model(options(**chosen))
    assert run.outcome.verified is not False, run.outcome.check
    return run


def function(result, arguments, *lines):
    return "\n".join([f"define {result} @f({arguments}) {{", *lines, "}", ""])


def read(part, vector, name, shape, index="i16 0", parent="undef"):
    strides = ", ".join(f"i32 {each}" for each in shape)
    return f"call {part} @llvm.genx.rdregioni({vector} {name}, {strides}, {index}, i32 {parent})"


def write(vector, old, part, new, shape, index="i16 0", mask="i1 true"):
    strides = ", ".join(f"i32 {each}" for each in shape)
    operands = f"{vector} {old}, {part} {new}, {strides}, {index}, i32 undef, {mask}"
    return f"call {vector} @llvm.genx.wrregioni({operands})"


def rules(run, pass_name, verdict=None):
    return {
        d.rule for d in run.decisions if d.pass_name == pass_name and verdict in (None, d.verdict)
    }


def verified_by_llvm(text):
    module = llvm.parse_assembly(text, llvm.create_context())
    module.verify()
    return str(module)
