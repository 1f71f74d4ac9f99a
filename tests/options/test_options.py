import pytest

from grfscope.options.settings import OPTIONS, Options, options_of, passes_of
from grfscope.saved.option_file import read_options
from grfscope.support.errors import GrfscopeError, InputError


def test_arguments_reproduce_a_choice():
    options = Options().with_value("remat.max_uses", "8").with_pass("remat", False)
    assert options.arguments() == ["--disable", "remat", "--set", "remat.max_uses=8"]
    assert options.with_value("remat.max_uses", 6).with_pass("remat", True) == Options()


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("remat.max_use", 1, "did you mean remat.max_uses"),
        ("remat.max_uses", "2.5", "whole number from 0 to 1000"),
        ("remat.loop_share", "nan", "0 to 100"),
        ("remat.samplers", "perhaps", "true or false"),
        ("compiler.profile", "2019", "auto or 2022 or .* or current"),
    ],
)
def test_a_wrong_setting_says_what_is_allowed(key, value, message):
    with pytest.raises(GrfscopeError, match=message):
        Options().with_value(key, value)


def test_every_default_is_allowed():
    assert all(spec.convert(spec.default) == spec.default for spec in OPTIONS.values())


def test_an_option_file_sets_options_and_passes(tmp_path):
    path = tmp_path / "options.toml"
    path.write_text("version = 1\n[passes]\nremat = false\n[grf-spill]\nfail_safe = false\n")
    assert read_options(path).arguments() == [
        "--disable",
        "remat",
        "--set",
        "grf-spill.fail_safe=false",
    ]


@pytest.mark.parametrize(
    "text",
    ["version = 99", "max_uses = 3", "[remat", "[passes]\nremat = 3", "a = " + "[" * 5000],
    ids=lambda text: text[:12],
)
def test_a_wrong_option_file_is_named(tmp_path, text):
    path = tmp_path / "options.toml"
    path.write_text(text)
    with pytest.raises(InputError, match=r"options\.toml"):
        read_options(path)


def test_a_level_has_its_own_passes_and_options():
    assert passes_of("gen")[0].name == "address-spill"
    assert "remat.max_uses" in [spec.key for spec in options_of("vector")]
    assert "remat.max_uses" not in [spec.key for spec in options_of("tree")]
