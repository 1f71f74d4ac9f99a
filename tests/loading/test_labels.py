import pytest

from grfscope import loading
from grfscope.compare.pairs import ComparedBuild, pair_up
from grfscope.compare.sides import Basis
from grfscope.views.labels import labels

PAGED = "PagedDecodeKernel<ProblemShape<false>, Mainloop<Stages<2>, HeadTile<{}>>>"
PADDING = "SomeArgumentWithAVeryLongNameThatAllOfTheInstancesShare"


def log(names, registers=2):
    spill = f"compiled SIMD16 allocated 128 regs and spilled around {registers}"
    return "".join(f"warning: in kernel '{name}': {spill}\n" for name in names)


@pytest.mark.parametrize(
    "expected",
    [
        {"blur": "blur", "fx::Tile<8, 4>": "fx::Tile<8, 4>", "fx::Tile<8, 2>": "fx::Tile<8, 2>"},
        {PAGED.format(n): f"PagedDecodeKernel<…, Mainloop<…, HeadTile<{n}>>>" for n in (64, 128)},
        {f"at::K<{n}, {PADDING}, 1, {t}>": f"K<{n}, …, {t}>" for n in "12" for t in "TU"},
        {f"K<{PADDING}, {n}::Op>": f"K<…, {n}::Op>" for n in ("fast", "exact")},
        {f"f({PADDING})::{{lambda(int)#{n}}}": f"f(…)::{{lambda(…)#{n}}}" for n in (1, 2)},
        {f"K<{PADDING}, {op}<{PADDING}>>": f"K<…, {op}<…>>" for op in ("Min", "Max")},
        {f"K<Loop<{n}>, {PADDING}, End<Loop<{n}>>>": f"K<Loop<{n}>, …>" for n in "12"},
        {f"{'x' * 50}{n}{'y' * 30}": f"{'x' * 39}…{'y' * 20} #{n}" for n in (1, 2)},
    ],
)  # fmt: skip
def test_labels_show_what_differs(expected):
    assert labels(expected) == expected


def test_every_label_chooses_its_kernel():
    names = [PAGED.format(n) for n in (6, 64, 640, "64, 1", "<" * 3000)]
    names += [f"{'x' * 50}{n}{'y' * 30}" for n in (1, 2)] + [f"a::b::Alone<c::{PADDING}, 1>"]
    kernels = loading.load_text(log(names)).kernels
    for kernel, label in zip(kernels, loading.kernel_labels(kernels), strict=True):
        assert loading.named_kernels(kernels, label) == [kernel]
        assert loading.named_kernels(kernels, label.replace("…", "...")) == [kernel]


def test_a_label_still_chooses_where_the_other_instances_are_missing():
    kernels = loading.load_text(log([PAGED.format(64), "blur"])).kernels
    (found,) = loading.named_kernels(kernels, "PagedDecodeKernel<…, Mainloop<…, HeadTile<64>>>")
    assert found.facts.name == PAGED.format(64)


def test_a_comparison_labels_both_sides_together():
    a, b = (
        ComparedBuild(title, loading.load_text(log(map(PAGED.format, tiles))).kernels, Basis())
        for title, tiles in (("a", (64, 128)), ("b", (64,)))
    )
    compared = pair_up(a, b)
    label = "PagedDecodeKernel<…, Mainloop<…, HeadTile<{}>>>".format
    assert [pair.title for pair in compared.pairs] == [label(64)]
    assert [side.label for side in compared.only_a] == [label(128)]
