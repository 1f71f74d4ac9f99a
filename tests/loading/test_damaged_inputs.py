"""Files as other programs save them give the same result, and damaged ones a clear error."""

import codecs
import io
import random
import zipfile

import pytest
from msgspec.structs import replace

from grfscope import loading
from grfscope.loading import formats
from grfscope.options.settings import Options
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.support.text import decode
from loading.made_up import SAMPLES, asm, copy_of, g4, only, visaasm, write, zeinfo

NOISE = "[12:00:01] Compiling café.cl for a kernel\n"
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "latin-1": lambda text: text.encode("latin-1"),
}
EDITED = {
    "spaces": lambda text: text.expandtabs(4).encode(),
    "noise": lambda text: (NOISE * 1000 + text + "\n" + NOISE).encode("latin-1"),
}
ZEINFO = zeinfo(("a", 16, {"spill_size": 64}), ("_ZTSN2fx4BlurIfEE", 32, {"private_size": 8}))
LOG = (
    "warning: kernel _ZTS1a  compiled SIMD16 allocated 128 regs and spilled around 9\n"
    "warning: in kernel 'b': [RetryManager] Start recompilation of the kernel\n"
    "error: total scratch space exceeds HW supported limit for kernel c: 300000 bytes\n"
)


def zip_bytes():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as file:
        for name, text in {"a/k.asm": asm(), "a/k.g4": g4(), "a/k.zeinfo": ZEINFO}.items():
            file.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return data.getvalue()


ORIGINALS = {
    "zeinfo": ZEINFO.encode(),
    "log": LOG.encode(),
    "zip": zip_bytes(),
    "binary": b"\x7fELF" + bytes(40) + ZEINFO.encode() + bytes(8),
    "asm": asm(spill=64).encode(),
    "g4": g4().encode(),
    "visaasm": visaasm(tail=".kernel_attr SimdSize=16\n//Platform: XE2\n").encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_encodings(how):
    assert decode(SAVED[how]("// Line 1: café\nmov\n"), "file") == "// Line 1: café\nmov\n"


def listed(path):
    return [
        (replace(k.facts, path=None), replace(k.summary, program=None, build=None))
        for k in loading.load([path]).kernels
    ]


@pytest.mark.parametrize("how", [*SAVED, *EDITED])
@pytest.mark.parametrize("kind", ["zeinfo", "log", "asm", "g4", "visaasm"])
def test_a_saved_file_lists_like_the_clean_one(tmp_path, kind, how):
    saved = (SAVED | EDITED)[how](ORIGINALS[kind].decode())
    write(tmp_path, {f"clean/k.{kind}": ORIGINALS[kind], "Übung 测试/k.txt": saved})
    assert listed(tmp_path / "Übung 测试/k.txt") == listed(tmp_path / f"clean/k.{kind}")


def test_a_folder_saved_on_windows_gives_the_same_run(tmp_path):
    folder = copy_of("lagrange", tmp_path)
    for path in list(folder.iterdir()):
        text = path.read_text().expandtabs(8).replace("\n", "\r\n")
        path.with_name(f"{path.name}.txt").write_bytes(text.encode("utf-16"))
        path.unlink()
    assert only(folder).recorded().outcome == only(SAMPLES["lagrange"]).recorded().outcome


def test_a_cut_off_stage_is_left_out_of_a_folder_but_not_when_named(tmp_path):
    folder = copy_of("lagrange", tmp_path)
    dump = next(folder.glob("*before.regAlloc.g4"))
    dump.write_text(dump.read_text()[:40_000])
    kernel = only(folder)
    assert kernel.recorded().outcome.spill_bytes == 0
    assert dump.name in " ".join([*kernel.facts.assumed, *kernel.recorded().outcome.notes])
    with pytest.raises(InputError, match=rf"{dump.name}:\d+: "):
        only(dump).model(Options())


def mutate(data, rng):
    start = rng.randrange(len(data))
    end = start + rng.choice([1, 1, 4, 40])
    junk = rng.choice([b"9" * 30, b"\n", b": ", b"- ", b"*a", b"&a ", b"'", b"[", b"\xff\xff"])
    middle = rng.choice([b"", data[start:end] * 3, rng.randbytes(end - start), junk])
    return data[:start] if rng.random() < 0.1 else data[:start] + middle + data[end:]


@pytest.mark.parametrize("kind", ORIGINALS)
def test_mutations_give_kernels_or_an_error_that_names_the_file(tmp_path, kind):
    rng = random.Random(kind)
    path = tmp_path / "mutant"
    opened = refused = 0
    for _ in range(150):
        path.write_bytes(mutate(ORIGINALS[kind], rng))
        try:
            opened += all(k.summary.display_name for k in loading.load([path]).kernels)
        except GrfscopeError as error:
            assert str(error).startswith(str(path))
            refused += 1
    assert opened > 0
    assert refused > 0


@pytest.mark.parametrize("pattern", ["*before.regAlloc.g4", "*.asm", "*.visaasm"])
def test_too_many_instructions_are_refused_before_the_file_is_decoded(monkeypatch, pattern):
    path = next(SAMPLES["bvh"].glob(pattern))
    monkeypatch.setattr(formats, "MAX_INSTRUCTIONS", 900)
    assert formats.identify(path).kernel == "trace"
    monkeypatch.setattr(formats, "MAX_INSTRUCTIONS", 400)
    with pytest.raises(InputError, match="over the limit of 1,000,000 instructions"):
        formats.identify(path)
