import json

import pytest

from grfscope.compare.baseline import SCHEMA
from grfscope.report.document import document


@pytest.mark.parametrize("path", ["käse.asm", "not-utf-8-\udc80.asm"])
def test_a_document_is_indented_ascii_whatever_a_file_is_called(path):
    keys = {"path": path, "empty": [], "figures": {"share": 0.25, "sizes": (1, None)}}
    assert document(**keys) == json.dumps({"schema": SCHEMA, **keys}, indent=2) + "\n"
