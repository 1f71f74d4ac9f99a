import runpy
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_page_on_passes_is_what_its_script_writes(capsys):
    runpy.run_path(str(ROOT / "scripts" / "passes-doc"), run_name="__main__")
    assert capsys.readouterr().out == (ROOT / "docs" / "passes.md").read_text(encoding="utf-8")
