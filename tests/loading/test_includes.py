from grfscope.loading.toolchain.includes import read_inputs
from loading.made_up import write


def read(folder, files, options=""):
    write(folder, files)
    inputs = read_inputs([folder / "k.cl"], options)
    return inputs, {path.resolve().relative_to(folder).as_posix() for path in inputs.texts}


def test_includes_are_followed_beside_their_file_and_in_the_include_folders(tmp_path):
    files = {
        "k.cl": '#include "lib/a.h"\n# include \\\n<c.h>\n// #include "d.h"\n/*\n#include "d.h" */',
        "lib/a.h": '#include "b.inc"', "lib/b.inc": '#include "../lib/a.h"', "my inc/c.h": "",
        "d.h": "",
    }  # fmt: skip
    _, found = read(tmp_path, files, f'-I "{tmp_path}/my inc"')
    assert found == {"k.cl", "lib/a.h", "lib/b.inc", "my inc/c.h"}


def test_a_name_may_come_from_macros(tmp_path):
    files = {
        "k.cl": '#include "names.h"\n#include BODY\n#include STRING(ROOT/common.h)\n',
        "names.h": '#define BODY "body.cl"\n#define LOOP LOOP', "body.cl": "#include LOOP",
        "lib/common.h": "", "other.h": "",
    }  # fmt: skip
    assert read(tmp_path, files, "-D ROOT=lib")[1] == {"k.cl", "names.h", "body.cl", "lib/common.h"}


def test_making_a_missing_header_is_a_change_and_another_file_is_none(tmp_path):
    inputs, _ = read(tmp_path, {"k.cl": '#include "new.h"'})
    write(tmp_path, {"other.h": ""})
    assert inputs.restamped() == inputs
    write(tmp_path, {"new.h": ""})
    assert inputs.restamped() != inputs
