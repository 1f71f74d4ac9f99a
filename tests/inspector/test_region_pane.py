"""The region pane follows the selection, and its own fields."""

from grfscope.queries.values import find_value
from grfscope.views.stage import Line, Mention, Role
from grfscope_qt.viewdata.short_code import shortened


def select(user, name):
    value = find_value(user.stage_data.run, name).id
    model = user.workspace.selection
    model.select(model.current.of_value(value, user.stage_data.view))
    user.wait()


def test_it_draws_a_read_of_llvm_code_and_redraws_it_after_an_edit(newcomer):
    newcomer.open_sample("denoise")
    newcomer.workspace.show_stage("input")
    pane = newcomer.pane("region")
    select(newcomer, "%t03")
    assert (str(pane.query()), pane.query().offset) == ("<32;16,1>:b", 3)
    assert [part.lanes for part in pane.parts] == [32]
    assert pane.grid.cells[35] == [(16, 0)]
    pane.numbers["stride"].setValue(3)
    pane.numbers["vector_elements"].setValue(0)
    assert len(pane.parts) == 32 and "power of two" in pane.reasons.text()
    pane.numbers["width"].setValue(0)
    assert "No such region" in pane.reasons.text() and not pane.grid.isVisible()


def test_it_finds_the_regions_of_a_split_value_and_of_a_bale(newcomer):
    newcomer.open_sample("denoise")
    pane = newcomer.pane("region")
    select(newcomer, "%t03")
    assert (str(pane.query()), pane.query().elements) == ("<32;16,1>:b", 32)
    line = next(
        each for each in newcomer.stage_data.view.lines if each.text.startswith("%b01.split0 =")
    )
    newcomer.workspace.selection.select(newcomer.workspace.selection.current.at(line))
    newcomer.wait()
    assert pane.operand.itemText(0) == "read of %w01"


def test_it_lists_the_operands_of_a_gen_instruction(user):
    pane = user.pane("region")
    line = next(each for each in user.stage_data.view.lines if "mad (" in each.text)
    user.workspace.selection.select(user.workspace.selection.current.at(line))
    user.wait()
    assert pane.operand.count() == 4 and pane.query().writes
    user.choose(pane.operand, pane.operand.itemText(1))
    assert not pane.query().writes and pane.parts


def test_llvm_lines_are_shortened_and_keep_their_mentions():
    text = "%r = tail call <4 x i32> @llvm.genx.rdregioni.v4i32.i16(<8 x i32> %v, i32 0), !dbg !4"
    mention = Mention(text.index("%v"), text.index("%v") + 2, 7, False)
    short = shortened(Line(1, 1, text, Role.CODE, 0, None, (mention,)))
    assert short.text == "%r = <4 x i32> rdregioni(%v, 0)"
    assert short.text[short.mentions[0].start : short.mentions[0].end] == "%v"
