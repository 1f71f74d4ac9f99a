"""Finding source files that have moved, and the driver's nameless copy."""

from grfscope.loading.builds import captured_source
from grfscope.loading.toolchain.capture.command import Command
from grfscope.support.source_files import SourceFolders, SourceSearch

KERNEL = '#include "lib/rows.h"\nkernel void k() {}\n'


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def first_lines(search, quoted):
    return {path: each.lines[1] for path, each in search.find(quoted).items()}


def under(folder, **more):
    return SourceSearch("k", folder / "dumps", folders=SourceFolders((folder / "src",)), **more)


def test_files_of_one_name_are_told_apart_by_their_folders(tmp_path):
    write(tmp_path, {"src/a/util.h": "a;", "src/deep/b/util.h": "b;"})
    quoted = {"/ci/b/util.h": {}, "/ci/a/util.h": {}}
    assert first_lines(under(tmp_path), quoted) == {"/ci/b/util.h": "b;", "/ci/a/util.h": "a;"}


def test_a_file_that_has_changed_gives_way_to_the_one_that_was_compiled(tmp_path):
    write(tmp_path, {"src/new/util.h": "new;", "src/old/util.h": "old;"})
    assert first_lines(under(tmp_path), {"/new/util.h": {1: "old;"}}) == {"/new/util.h": "old;"}
    assert first_lines(under(tmp_path), {"/new/util.h": {1: "older;"}}) == {}


def test_a_named_folder_gives_only_its_own_source_files(tmp_path):
    write(tmp_path, dict.fromkeys(["src/notes.txt", "src/.git/x.h", "outside.h"], "private;"))
    (tmp_path / "src/link.h").symlink_to(tmp_path / "outside.h")
    names = "notes.txt", ".git/x.h", "link.h", "../outside.h", str(tmp_path / "outside.h")
    assert under(tmp_path).find({name: {} for name in names}) == {}


def test_a_source_vouches_for_the_header_beside_it_that_it_includes(tmp_path):
    write(tmp_path, {"k.cl": KERNEL, "rows.h": "rows;", "other.h": "private;"})
    found = SourceSearch("k", tmp_path).find({"/ci/rows.h": {}, "other.h": {}, "/ci/k.cl": {}})
    assert found.keys() == {"/ci/rows.h", "/ci/k.cl"}


def test_the_drivers_copy_is_the_kernels_file_even_after_an_edit(tmp_path):
    write(tmp_path, {"dumps/OCL_asm1.cl": KERNEL, "src/k.cl": "// new\n" + KERNEL})
    search = under(tmp_path, copy=tmp_path / "dumps/OCL_asm1.cl")
    quoted = {"/ci/rows.h": {}, "/ci/k.cl": {}, "/ci/other.cl": {}}
    assert first_lines(search, quoted) == {"/ci/k.cl": '#include "lib/rows.h"'}


def test_a_nameless_text_is_named_after_the_file_with_the_same_text(tmp_path):
    write(tmp_path, {"dumps/OCL_asm1.cl": KERNEL + "\0", "src/a.cl": "// a", "src/k.cl": KERNEL})
    copy = tmp_path / "dumps/OCL_asm1.cl"
    alone = SourceSearch("k", copy.parent, copy=copy)
    assert alone.find({"/ci/1": {}})["/ci/1"].real_path == "OCL_asm1.cl"
    assert under(tmp_path, copy=copy).find({"/ci/1": {}})["/ci/1"].real_path.endswith("src/k.cl")
    command = Command(("./app",), tmp_path)
    command.write(copy.parent)
    command.name_source(copy.parent, copy)
    assert captured_source(copy.parent) == str(tmp_path / "src/k.cl")
