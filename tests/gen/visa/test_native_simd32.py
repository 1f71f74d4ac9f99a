import pytest

from gen.visa.listings import kernel, lowered


@pytest.mark.parametrize(
    ("platform", "source", "lanes"),
    [("cri", "A", [32]), ("ptl", "A", [16, 16]), ("cri", "N", [16, 16])],
)
def test_only_xe3p_runs_32_consecutive_qwords_in_one_instruction(platform, source, lanes):
    text = kernel(
        ["A q 32 align=GRF", "N d 32 align=GRF", "B q 32 align=GRF attrs={Output}"],
        f"shl (M1, 32) B(0,0)<1> {source}(0,0)<1;1,0> 0x3:q",
    )
    code = lowered(text, platform=platform, simd=32, current=True).program.instructions()
    assert [each.lanes for each in code if each.opcode == "shl"] == lanes
