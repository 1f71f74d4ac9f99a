"""However the files of several builds are mishandled, `check` passes none that spills."""

import gzip
import io
import os
import random
import tarfile
import zipfile
from pathlib import Path

import pytest

from compare.builds import dump, sample_file
from loading.made_up import stem, write, zeinfo

SEEDS, CUTS = 60, 6
NAMES = ("blur", "blur", "sum")
PLATFORMS = ("DG2", "TGLLP")
WARNING = "warning: kernel {}  compiled SIMD16 allocated 128 regs and spilled around {}\n"


def one_build(chance, number, spill):
    """Builds share kernel names, targets and even the driver's hash."""
    name, module = chance.choice(NAMES), f"OCL_asm{chance.randrange(2):016x}"
    code = {f"{stem(module=module)}.asm": dump(name, spill, platform=chance.choice(PLATFORMS))}
    sizes = {"spill_size": spill} if spill else {}
    listed = {f"{module}.zeinfo": zeinfo((name, 16, sizes))}
    logged = {"build.log": WARNING.format(name, spill // 32)}
    files = chance.choice(
        [code, code, code | listed, listed, *[logged, code | logged] * bool(spill)]
    )
    return {f"build{number}/{name}": text.encode() for name, text in files.items()}


def renamed(chance, files):
    old = chance.choice(sorted(files))
    suffix = Path(old).suffix
    new = f"{chance.choice(['', 'build0/', 'old/'])}{chance.randrange(10**6)}"
    files[new + chance.choice([suffix, f"{suffix}.txt", "", ".out"])] = files.pop(old)


def moved(chance, files):
    old = chance.choice(sorted(files))
    if (new := f"build0/{Path(old).name}") not in files:
        files[new] = files.pop(old)


def merged(chance, files):
    first = chance.choice(sorted(files))
    suffix = Path(first).suffix
    alike = [name for name in sorted(files) if name != first and name.endswith(suffix)]
    if alike and suffix in (".asm", ".zeinfo", ".log"):
        files[first] += files.pop(chance.choice(alike))


def cut_short(chance, files, suffixes):
    """A log that ends before its warning starts is a whole log without one, so logs stay."""
    if names := [name for name in sorted(files) if name.endswith(suffixes)]:
        name = chance.choice(names)
        files[name] = files[name][: chance.randrange(len(files[name]))]
        return name
    return None


def packed(chance, files):
    names = chance.sample(sorted(files), chance.randint(1, len(files)))
    kind, data = chance.choice(["zip", "tar", "tar.gz", "gz"]), io.BytesIO()
    if kind == "gz":
        files[f"{names[0]}.gz"] = gzip.compress(files.pop(names[0]), mtime=0)
        return
    if kind == "zip":
        with zipfile.ZipFile(data, "w") as archive:
            for name in names:
                archive.writestr(name, files.pop(name))
    else:
        with tarfile.open(fileobj=data, mode="w:gz" if kind == "tar.gz" else "w") as archive:
            for name in names:
                member = tarfile.TarInfo(name)
                member.size, member.mtime = len(files[name]), chance.randrange(10**9)
                archive.addfile(member, io.BytesIO(files.pop(name)))
    files[f"{chance.randrange(10**6)}.{kind}"] = data.getvalue()


def mishandled(chance, spills, folder, *, may_cut):
    """Return the paths to check."""
    files = {}
    for number, spill in enumerate(spills):
        files |= one_build(chance, number, spill)
    # A cut file keeps its suffix: with neither that nor its first line, nothing tells what it was.
    cut = may_cut and chance.random() < 0.3 and cut_short(chance, files, (".asm", ".zeinfo"))
    apart = {f"cut/{cut}": files.pop(cut)} if cut else {}
    for _ in range(chance.randrange(5)):
        chance.choice([renamed, moved, merged])(chance, files)
    files |= apart
    for _ in range(chance.randrange(3)):
        packed(chance, files)
    if may_cut and chance.random() < 0.3:
        cut_short(chance, files, (".zip", ".tar", ".gz"))
    dumps = write(folder / "dumps", files | {"README.md": "Last night's dumps.\n"})
    for name in files:
        os.utime(dumps / name, (0, chance.randrange(10**9)))
    if (dumps / "build1").is_dir() and chance.random() < 0.3:
        (dumps / "build1").symlink_to((dumps / "build1").rename(folder / "elsewhere"))
    return chance.choice([[dumps], sorted(dumps.iterdir()), [dumps / name for name in files]])


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_build_that_spills_never_passes(grfscope, tmp_path, seed):
    chance = random.Random(seed)
    spills = [0] * chance.randint(1, 3)
    spills.insert(chance.randint(0, len(spills)), 32 * chance.randint(1, 200))
    ended = grfscope("check", *mishandled(chance, spills, tmp_path, may_cut=True))
    assert ended.status in (1, 2)
    assert "internal error" not in ended.err


@pytest.mark.parametrize("seed", range(SEEDS // 3))
def test_whole_builds_without_spills_always_pass(grfscope, tmp_path, seed):
    paths = mishandled(random.Random(seed), [0, 0, 0], tmp_path, may_cut=False)
    ended = grfscope("check", *paths)
    assert ended.status == 0, ended.err


@pytest.mark.parametrize(
    "pattern", ["*.asm", "*.visaasm", "*.before.regAlloc.g4", "*.after.regAlloc.g4"]
)
def test_a_real_dump_that_is_cut_short_never_passes(grfscope, tmp_path, pattern):
    source, chance = sample_file("sgemm", pattern), random.Random(pattern)
    lines = source.read_text().splitlines(keepends=True)
    for kept in [*range(8), *chance.sample(range(len(lines) - 20), CUTS)]:
        write(tmp_path, {"clean.asm": dump("sum"), source.name: "".join(lines[:kept])})
        assert grfscope("check", tmp_path).status in (1, 2), kept


def test_a_zeinfo_that_is_cut_short_never_passes(grfscope, tmp_path):
    text = zeinfo(("sum", 16, {}), ("blur", 16, {"spill_size": 4096}))
    for kept in range(0, len(text) - 5, 7):
        write(tmp_path, {"clean.asm": dump("sum"), "a/b.zeinfo": text[:kept]})
        assert grfscope("check", tmp_path, "--max-spill-bytes", 512).status in (1, 2), kept


def test_a_log_that_is_cut_inside_a_warning_never_passes(grfscope, tmp_path):
    text = WARNING.format("blur", 254)
    for kept in range(text.index("allocated"), len(text), 3):
        write(tmp_path, {"clean.asm": dump("sum"), "build.log": text[:kept]})
        assert grfscope("check", tmp_path).status in (1, 2), kept
