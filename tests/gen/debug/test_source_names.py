import json
import pickle
import random
import re
import shutil

import pytest

from grfscope import Options, load
from grfscope.cli import main
from grfscope.compare.holders import growth_by_source
from grfscope.gen.debug.metadata import Metadata
from grfscope.gen.debug.reader import DebugInfo
from grfscope.gen.debug.source_types import path_to, source_variable
from grfscope.loading import default_sample
from grfscope.loading.debug_files import debug_files
from grfscope.queries.values import find_values
from grfscope.queries.variables import variables_at
from grfscope.report.comparison.wording import growth_cells
from grfscope.support.errors import GrfscopeError


def info(folder, pattern="*[0-9].visaasm"):
    return DebugInfo(debug_files(next(folder.glob(pattern))))


def names(debug, *variables):
    return [str(parts[0]) if (parts := debug.parts_of(each)) else None for each in variables]


def as_json(capsys, *words):
    assert main([*map(str, words), "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_second_kernel_is_named_down_to_elements_and_members(compiles):
    debug = info(compiles / "attend")
    assert names(debug, "V0676", "V0707", "V0100", "V0713", "V0107", "V0035", "V0098") == [
        "acc[3][7]", "acc[0][0]", "ray.origin", "ray.dir.y", "ray.hits", "steps", None,
    ]  # fmt: skip
    acc = debug.parts_of("V0676")[0].variable
    assert (acc.declared, acc.function, str(acc.location)) == ("acc[4][8]", "attend", "attend.cl:8")
    assert names(debug, "P4", "P04") == ["big", "big"]


def test_a_callers_variable_comes_before_that_of_an_inlined_function(compiles):
    debug = info(compiles / "attend")
    assert [str(each) for each in debug.parts_of("V0724")] == ["query[1]", "x"]
    chains = {each.with_calls for each in debug.locations.values()}
    assert "rows.h:3, inlined at attend.cl:15" in chains


def test_both_halves_of_a_simd32_value_have_its_name(compiles):
    debug = info(compiles / "halves")
    assert names(debug, "V0204", "V0205", "V0122", "V0123") == 2 * ["query[0]"] + 2 * ["acc[3][7]"]


def test_a_subroutine_and_an_array_in_registers_are_named(compiles):
    debug = info(compiles / "calls", "*0001.visaasm")
    assert names(debug, "V0055", "V0069", "V0090") == ["small", "small[1]", "z"]
    assert debug.parts_of("V0090")[0].variable.function == "helper"


def test_variables_that_pass_their_values_on_keep_their_own_names(compiles):
    debug = info(compiles / "delay")
    assert names(debug, "V0051", "V0063", "V0064") == ["oldest", "older", "newest"]


def test_inline_assembly_shifts_no_name_and_no_line(compiles):
    debug = info(compiles / "calls", "*0002.visaasm")
    assert names(debug, "V0050") == ["b"]
    assert [debug.locations[each].line for each in (16, 19, 20, 23, 27)] == [6, 7, 7, 8, 9]


def test_a_newer_llvms_spelling_and_windows_line_ends_give_the_same_names(compiles):
    call = r"call void @llvm.dbg.(\w+)\(\w+ (.*), \w+ (!\d+), \w+ (.*)\), !dbg (!\d+).*"
    every = [f"V{number}" for number in range(1100)]
    before = names(info(compiles / "attend"), *every)
    for path in compiles.glob("attend/*.ll"):
        text, count = re.subn(call, r"  #dbg_\1(\2, \3, \4, \5)", path.read_text())
        assert count
        path.write_text(text.replace("float addrspace(1)*", "ptr addrspace(1)"), newline="\r\n")
    assert names(info(compiles / "attend"), *every) == before


TYPES = """
!1 = !DILocalVariable(name: "caf\\C3\\A9", scope: !9, type: !2)
!2 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 1024, elements: !3)
!3 = !{!10}
!10 = !DISubrange(count: 4)
!4 = !DICompositeType(tag: DW_TAG_class_type, size: 256, elements: !5)
!5 = !{!6, !7}
!6 = !DIDerivedType(tag: DW_TAG_inheritance, baseType: !11)
!7 = !DIDerivedType(tag: DW_TAG_member, name: "v", baseType: !14, size: 128, offset: 128)
!11 = !DICompositeType(tag: DW_TAG_structure_type, size: 128, elements: !12)
!12 = !{!13}
!13 = !DIDerivedType(tag: DW_TAG_member, name: "base", baseType: !8, size: 32)
!14 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 128, flags: DIFlagVector, \
elements: !3)
!8 = !DIBasicType(name: "float", size: 32)
!9 = distinct !DILexicalBlock(scope: !9)
"""


@pytest.mark.parametrize(
    ("offset", "bits", "path"),
    [(0, 1024, ""), (256, 512, "[1..2]"), (256, 32, "[1].base"), (416, 64, "[1].v.yz"),
     (256, 192, "[1]"), (2048, 32, "")],
)  # fmt: skip
def test_bits_are_spelled_as_in_the_source(offset, bits, path):
    metadata = Metadata(TYPES)
    assert path_to(metadata, "!1", offset, bits) == path
    assert source_variable(metadata, "!1").declared == "café[4]"


def test_a_release_drivers_files_give_names_to_the_record_and_the_model(compiles, capsys):
    kernel = as_json(capsys, "report", compiles / "attend")["kernels"][0]
    spilled = {each["name"]: each for each in kernel["recorded"]["spilled_values"]}
    assert spilled["V0721"]["variable"] == "query[0]"
    assert spilled["V0721"]["other_variables"] == ["x"]
    assert spilled["V0098"]["variable"] is None
    assert spilled["V0098"]["description"] == "address for the load at attend.cl:11"
    query = next(each for each in kernel["recorded"]["variables"] if each["name"] == "query")
    assert query["registers"] == 64 >= query["registers_in_memory"] > 0
    largest = [(v["name"], v["registers"], v["kind"]) for v in kernel["model"]["variables"][:2]]
    assert largest == [("acc", 64, "loop-carried"), ("query", 64, "invariant")]


def test_why_takes_a_variable_or_a_part_of_one(compiles, capsys):
    answer = as_json(capsys, "why", compiles / "attend", "query")
    assert (answer["fate"], len(answer["values"])) == ("spilled", 32)
    run = load(compiles / "attend").kernels[0].recorded()
    assert {str(v.variable)[:6] for v in find_values(run, "acc[2]")} == {"acc[2]"}
    assert "ray.dir" in {str(each.variable) for each in find_values(run, "ray.dir.y")}
    assert len(find_values(run, "query[32]")) == 32
    with pytest.raises(GrfscopeError, match="did you mean query"):
        find_values(run, "querry")
    with pytest.raises(GrfscopeError, match="no register holds that part of acc"):
        find_values(run, "acc[7]")


def test_compare_follows_a_variable_from_build_to_build(compiles):
    runs = [load(compiles / each).kernels[0].model(Options()) for each in ("attend", "halves")]
    rows = growth_by_source(*(run.view(run.main_stage) for run in runs))
    acc = next(each for each in rows if each.variable == "acc")
    assert growth_cells(acc) == ["acc[4][8]", "64", "128", "+64", "declared at attend.cl:8"]


def test_the_kinds_tell_why_each_variable_is_live(compiles):
    run = load(compiles / "attend").kernels[0].model(Options())
    view = run.view(run.main_stage)
    kinds = {each.name: each.kind for each in variables_at(view, view.peak_position)}
    assert [kinds[each] for each in ("total", "query", "addresses")] == [
        "loop-carried", "invariant", "address",
    ]  # fmt: skip
    after = variables_at(view, len(view.lines) - 100)
    assert "loop-carried" not in {each.kind for each in after}


def _cut(path, share):
    path.write_text(path.read_text()[: int(path.stat().st_size * share)])


@pytest.mark.parametrize(
    "damage",
    [
        lambda code, module: code.unlink(),
        lambda code, module: module.unlink(),
        lambda code, module: _cut(code, 0.5),
        lambda code, module: _cut(module, 0.3),
        lambda code, module: module.write_bytes(b"\0\1" * 99),
        lambda code, module: shutil.copy(next(code.parents[1].glob("halves/*codegen*")), module),
        lambda code, module: code.write_text(code.read_text().replace("visa id: ", "visa id: 1")),
    ],
    ids=["no ids", "no module", "cut ids", "cut module", "binary", "other module", "other ids"],
)
def test_damaged_debug_information_costs_the_names_and_nothing_else(compiles, damage):
    def run():
        kernel = load(compiles / "attend").kernels[0]
        return kernel.recorded(), kernel

    whole = run()[0]
    assert any(each.variable for each in whole.values.values())
    damage(*(next(compiles.glob(f"attend/*{end}")) for end in (".visa.ll", "_codegen.ll")))
    damaged, kernel = run()
    assert damaged.outcome == whole.outcome
    assert not any(each.variable for each in damaged.values.values())
    assert all(each.description.text for each in damaged.values.values())
    assert not kernel.left_out


def test_no_garbling_of_the_dumps_raises(compiles):
    rng, folder = random.Random(7), compiles / "calls"
    texts = {each: each.read_text() for each in folder.iterdir() if each.suffix != ".cl"}
    named = 0
    for _ in range(40):
        for path, text in texts.items():
            words = re.split(r"( |\n)", text)
            for _ in range(rng.choice([0, 0, 3, 30])):
                words[rng.randrange(len(words))] = rng.choice(words)
            path.write_text("".join(words))
        for pattern in ("*0001.visaasm", "*0002.visaasm"):
            debug = info(folder, pattern)
            named += any(names(debug, *(f"V{n}" for n in range(100))))
            assert all(each.line for each in debug.locations.values())
    assert named


def test_a_worker_is_sent_the_paths_and_not_the_text(compiles):
    debug = info(compiles / "attend")
    assert names(debug, "V0708") == ["total"]
    assert len(sent := pickle.dumps(debug)) < 2000
    assert names(pickle.loads(sent), "V0708") == ["total"]


def test_the_main_sample_has_its_variables_names(capsys):
    kernel = as_json(capsys, "report", default_sample())["kernels"][0]
    for outcome in (kernel["recorded"], kernel["model"]):
        largest = {each["name"]: each["registers"] for each in outcome["variables"][:4]}
        assert largest == {"best": 32, "dir": 24, "from": 24, "inv": 24}
        assert all(each["variable"] or each["description"] for each in outcome["spilled_values"])


def test_vectors_that_the_compiler_split_get_their_names_back():
    assert names(info(default_sample()), "V0073", "V0078", "V0097", "V0179") == [
        "from[1]", "inv[1].y", "inv[3].z", "a.y",
    ]  # fmt: skip


def test_the_reports_chart_folds_an_array_by_fate(compiles, capsys):
    assert main(["report", str(compiles / "attend"), "--no-model", "--format", "html"]) == 0
    chart = capsys.readouterr().out.partition('aria-label="Live ranges"')[2].partition("</svg>")[0]
    rows = re.findall(r"<title>query\[32\] &#215;(\d+): \d+ B, (\w+)</title>", chart)
    assert "spilled" in dict(map(reversed, rows)) and len(rows) <= 2
    assert chart.count("<title>") < 30
