import bz2
import gc
import gzip
import io
import lzma
import shutil
import tarfile
import zipfile

import pytest

from grfscope import loading
from grfscope.loading.archives import unpack
from grfscope.options.settings import Options
from grfscope.support.errors import GrfscopeError, InputError
from loading.made_up import SAMPLES, asm, copy_of, g4, only, stem, write


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return path


def test_a_zip_file_opens_like_its_folder_and_leaves_nothing_behind(tmp_path):
    path = tmp_path / "dumps.bin"
    shutil.move(shutil.make_archive(tmp_path / "dumps", "zip", SAMPLES["lagrange"]), path)
    kernel, plain = only(path), only(SAMPLES["lagrange"])
    assert kernel.recorded().outcome == plain.recorded().outcome
    assert kernel.facts.path == path / plain.asm.name
    unpacked = kernel.asm.parent
    del kernel
    gc.collect()
    assert not unpacked.exists()


def test_members_stay_inside(tmp_path):
    outside = tmp_path / "outside.asm"
    names = [f"../../../../../..{outside}", str(outside), "..\\outside.asm", "C:\\outside.asm"]
    members = {**dict.fromkeys(names, asm("bad")), "sub\\good.asm": asm()}
    opened = loading.load([zipped(tmp_path / "a.zip", members)])
    assert [kernel.facts.path for kernel in opened.kernels] == [tmp_path / "a.zip/sub/good.asm"]
    assert sum("leads out of the zip file" in each for each in opened.problems) == len(names)
    assert not outside.exists()


def test_limits_hold_for_the_unpacked_size(tmp_path, monkeypatch):
    path = zipped(tmp_path / "a.zip", {"big.asm": asm("big") + " " * 5000, "small.asm": asm()})
    monkeypatch.setattr(unpack, "MAX_FILE_BYTES", 4000)
    assert loading.load([path]).problems == (
        f"{path}/big.asm: the file is over the limit of 512 MB",
    )
    monkeypatch.setattr(unpack, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(InputError, match="over the limit of 4 GB"):
        loading.load([path])


def test_errors_name_the_member(tmp_path):
    path = zipped(tmp_path / "a.zip", {"sub/cut.g4": g4(), "sub/empty.asm": ""})
    opened = loading.load([path])
    assert opened.problems == (f"{path / 'sub/empty.asm'}:1: the file is empty",)
    with pytest.raises(InputError) as raised:
        opened.kernels[0].model(Options())
    assert (raised.value.path, raised.value.line) == (path / "sub/cut.g4", 4)


def test_a_cut_off_zip_file_is_named(tmp_path):
    path = zipped(tmp_path / "a.zip", {"k.asm": asm()})
    path.write_bytes(path.read_bytes()[:60])
    with pytest.raises(InputError, match=r"a\.zip: the zip file is damaged or cut off"):
        loading.load([path])


PACKERS = {"tar": bytes, "tar.gz": gzip.compress, "tar.xz": lzma.compress}


def tarred(members):
    """A member is its content, or the fields of its header."""
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as tar:
        for name, content in members.items():
            header = tarfile.TarInfo(name)
            if isinstance(content, dict):
                for key, value in content.items():
                    setattr(header, key, value)
                tar.addfile(header)
            else:
                content = content.encode() if isinstance(content, str) else content
                header.size = len(content)
                tar.addfile(header, io.BytesIO(content))
    return data.getvalue()


def opened_from(tmp_path, data, name="a"):
    (tmp_path / name).write_bytes(data)
    return loading.load([tmp_path / name])


def spills(opened):
    return {each.facts.name: each.summary.spill_bytes for each in opened.kernels}


@pytest.mark.parametrize("kind", PACKERS)
def test_a_tar_file_opens_like_its_folder(tmp_path, kind):
    files = {f"./{each.name}": each.read_bytes() for each in SAMPLES["lagrange"].iterdir()}
    (kernel,) = opened_from(tmp_path, PACKERS[kind](tarred(files))).kernels
    assert kernel.recorded().outcome == only(SAMPLES["lagrange"]).recorded().outcome


def test_archives_in_archives(tmp_path):
    inner = zipped(tmp_path / "z", {"a.asm.gz": gzip.compress(asm("a", 64).encode())}).read_bytes()
    members = {"in.zip": inner, "b.tgz": gzip.compress(tarred({"b.asm": asm("b", 32)}))}
    opened = opened_from(tmp_path, lzma.compress(tarred(members | {"c.7z": b"7z\xbc\xaf'\x1c"})))
    assert spills(opened) == {"a": 64, "b": 32}
    assert opened.kernels[0].facts.path == tmp_path / "a/in.zip/a.asm"
    assert opened.problems == (
        f"{tmp_path}/a/c.7z: grfscope does not open 7z archives; unpack it first",
    )


def test_a_compressed_file_does_not_replace_its_namesake(tmp_path):
    members = {"k.asm.gz": gzip.compress(asm("packed", 64).encode()), "k.asm": asm("plain")}
    assert spills(opened_from(tmp_path, tarred(members))) == {"packed": 64, "plain": 0}


def test_another_archive_is_to_be_unpacked(tmp_path):
    with pytest.raises(InputError, match="bzip2 archives; unpack it first"):
        opened_from(tmp_path, bz2.compress(tarred({"k.asm": asm()})))


@pytest.mark.parametrize("kind", PACKERS)
def test_a_cut_off_tar_file_is_never_read_as_whole(tmp_path, kind):
    data = PACKERS[kind](tarred({"a.asm": asm("a"), "b.asm": asm("b", 64)})[:3072])
    for end in range(16, 2560, 128) if kind == "tar" else range(8, len(data), 19):
        try:
            assert "cut off" in opened_from(tmp_path, data[:end]).problems[0], end
        except GrfscopeError as error:
            assert str(tmp_path / "a") in str(error)


def test_a_damaged_header_is_not_the_end_of_a_tar_file(tmp_path):
    data = tarred({"a.asm": asm("a"), "b.asm": asm("b", 64)}).replace(b"b.asm", b"?.asm")
    assert "the tar file is damaged" in opened_from(tmp_path, data).problems[0]


def test_tar_members_and_links_stay_inside(tmp_path):
    outside = tmp_path / "outside.asm"
    outside.write_text(asm("secret"))
    members = {
        "sub/good.asm": asm(),
        "sub/copy.asm": {"type": tarfile.SYMTYPE, "linkname": "good.asm"},
        "soft.asm": {"type": tarfile.SYMTYPE, "linkname": str(outside)},
        "hard.asm": {"type": tarfile.LNKTYPE, "linkname": str(outside)},
        "../up.asm": asm("bad"),
        str(tmp_path / "absolute.asm"): asm("bad"),
    }
    (tmp_path / "a").write_bytes(tarred(members))
    left_out = unpack.unpack(tmp_path / "a", tmp_path / "out", lambda _: None)
    assert ["leads out of the tar file" in cause for _, cause in left_out] == [True] * 4
    made = {each.name for each in tmp_path.rglob("*.asm") if not each.is_symlink()}
    assert made == {"outside.asm", "good.asm", "copy.asm"}


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("MAX_MEMBERS", 4, "4 files"),
        ("MAX_UNPACKED_BYTES", 21000, "4 GB"),
        ("MAX_DEPTH", 0, "nested"),
    ],
)
def test_nested_archives_share_the_limits(tmp_path, monkeypatch, limit, value, message):
    inner = gzip.compress(tarred({"a.asm": asm() + " " * 9000, "b.asm": asm()}))
    monkeypatch.setattr(unpack, limit, value)
    with pytest.raises(InputError, match=message):
        opened_from(tmp_path, tarred({"1.tgz": inner, "2.tgz": inner}))


def test_a_compressed_file_has_the_limit_of_a_plain_one(tmp_path, monkeypatch):
    monkeypatch.setattr(unpack, "MAX_FILE_BYTES", 4000)
    with pytest.raises(InputError, match="over the limit of 512 MB"):
        opened_from(tmp_path, gzip.compress(asm().encode() + b" " * 5000))


def compress(*paths):
    for path in paths:
        path.with_name(f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes()))
        path.unlink()


@pytest.mark.parametrize("pattern", ["*", "*.g4", "*.asm"])
@pytest.mark.parametrize("is_named", [False, True])
def test_compressed_dumps_join_those_beside_them(tmp_path, pattern, is_named):
    folder = copy_of("lagrange", tmp_path)
    compress(*folder.glob(pattern))
    before = sorted(folder.iterdir())
    kernel, plain = only(*before if is_named else [tmp_path]), only(SAMPLES["lagrange"])
    assert kernel.summary.contents == plain.summary.contents
    assert kernel.recorded().outcome == plain.recorded().outcome
    assert kernel.facts.path in before
    del kernel
    gc.collect()
    assert sorted(folder.iterdir()) == before


def test_a_cut_off_compressed_dump_is_named(tmp_path):
    write(tmp_path, {"a.asm": asm(), "b.asm.gz": gzip.compress(asm("b", 64).encode())[:-12]})
    for paths in ([tmp_path], sorted(tmp_path.iterdir())):
        (problem,) = loading.load(paths).problems
        assert problem.startswith(f"{tmp_path}/b.asm.gz: the gzip file is damaged or cut off")


def test_an_archive_is_known_under_any_name(tmp_path):
    packed = {f"{stem()}.asm": gzip.compress(asm("b", 64).encode()), "c": tarred({"c": asm("c")})}
    write(tmp_path, {"a.asm": asm("a"), **packed})
    assert spills(loading.load([tmp_path])) == {"a": 0, "b": 64, "c": 0}


def test_an_endless_tar_header_is_not_read(tmp_path):
    members = {"a.asm": asm(), "b.asm": {"pax_headers": {"comment": "x" * 3_000_000}}}
    (problem,) = opened_from(tmp_path, gzip.compress(tarred(members), 1)).problems
    assert "a header is too long" in problem
