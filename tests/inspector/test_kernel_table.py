import json

from loading.made_up import SAMPLES, write


def cells(table, title):
    column = next(each for each in table.rows.columns if each.title == title)
    return [column.text(row) for row in table.rows.rows]


def test_builds_of_one_kernel_are_told_apart_by_device_and_file(start, tmp_path):
    code = next(SAMPLES["lagrange"].glob("*.asm")).read_text()
    files = {"a.asm": code, "b.asm": code, "c.asm": code.replace("TGLLP", "DG2")}
    command = json.dumps({"command": ["ocloc", "-device", "tgllp,acm-g10"]})
    user = start()
    user.open(write(tmp_path, {**files, "capture.json": command}))
    table = user.window.kernels
    assert cells(table, "Device") == ["tgllp", "tgllp", "acm-g10"]
    assert cells(table, "File") == ["a.asm", "b.asm", ""]
    table.filter.setText("interpolate acm")
    assert cells(table, "Platform") == ["DG2"]
