"""Take OpenCL C from Debian's packages, and cut a source down to one kernel."""

from __future__ import annotations

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from measure import dumps
from measure.dumps import MeasureError
from measure.recipes import Project, Recipe

_ATTRIBUTES = r"(?:__attribute__\s*\(\(.*?\)\)\s*)*"
_KERNEL = re.compile(
    rf"{_ATTRIBUTES}\b(?:__kernel|kernel|KERNEL|KERNEL_FQ)\s+{_ATTRIBUTES}"
    r"(?P<void>void)\s+(?P<name>\w+)\s*\("
)
_COMMENT = re.compile(r"//.*|/\*[\s\S]*?\*/")
_VERSIONS = "VERSIONS"


def _output(argv: list[str], folder: Path) -> str:
    done = subprocess.run(argv, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        raise MeasureError(f"{' '.join(argv)} failed: {done.stderr.strip()}")
    return done.stdout


def _write_strings(libraries: list[Path], out: Path) -> None:
    """Write each string that looks like OpenCL C to a file, the shortest first."""
    strings = {text for path in libraries for text in path.read_bytes().split(b"\0")}
    sources = [text for text in strings if re.search(rb"kernel\s|#ifndef ", text) and b"{" in text]
    for number, text in enumerate(sorted(sources, key=lambda text: (len(text), text))):
        (out / f"string{number:04}.cl").write_bytes(text)


def fetch(project: Project, parent: Path) -> Path:
    """Return the project's source folder under `parent`, downloading it unless it is there."""
    out = (parent / project.name).resolve()
    if (out / _VERSIONS).exists():
        return out
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        work, versions = Path(name), ""
        _output(["apt-get", "download", *project.packages], work)
        for package in sorted(work.glob("*.deb")):
            _output(["dpkg", "-x", package.name, "."], work)
            versions += _output(["dpkg-deb", "--show", package.name], work)
        if project.libraries:
            _write_strings(list(work.glob(project.libraries)), out)
        else:
            shutil.copytree(work / project.folder, out, symlinks=True, dirs_exist_ok=True)
    for header in project.empty_headers:
        (out / header).parent.mkdir(parents=True, exist_ok=True)
        (out / header).touch()
    (out / _VERSIONS).write_text(versions, encoding="utf-8")
    return out


def versions(folder: Path) -> str:
    return " ".join(dumps.read(folder / _VERSIONS).split())


def source(project: Project, recipe: Recipe, folder: Path) -> str:
    if not project.libraries:
        joined = "".join(dumps.read(folder / part) for part in recipe.parts) + recipe.caller
        # An included source brings kernels of its own, which isolate() must see.
        return re.sub(r'(?m)^#include "(\w+\.cl)"', lambda m: dumps.read(folder / m[1]), joined)
    strings = [dumps.read(path) for path in sorted(folder.glob("*.cl"))]
    texts = []
    for part in recipe.parts:
        whole_words = re.compile(r"\s+".join(map(re.escape, part.split())) + r"(?<!\w(?=\w))")
        text = next(filter(whole_words.search, strings), None)
        if text is None:
            raise MeasureError(f"no string of {project.name} contains {part!r}")
        texts.append(text)
    return "\n".join(texts)


def _end_of_function(code: str, start: int) -> int:
    depth = 0
    for brace in re.finditer(r"[{}]", code[start:]):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return start + brace.end()
    raise MeasureError("a kernel's braces do not balance")


def isolate(text: str, kernel: str, simd: int) -> str:
    """Force the SIMD width of `kernel` and blank out the others.  Lines keep their numbers."""
    code = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    heads = list(_KERNEL.finditer(code))
    if not any(head["name"] == kernel for head in heads):
        raise MeasureError(f"the source has no kernel {kernel}")
    pieces, position = [], 0
    for head in heads:
        if head.start() < position:  # An #else branch's head of the kernel just removed.
            continue
        if head["name"] == kernel:
            forced = f"__attribute__((intel_reqd_sub_group_size({simd}))) "
            pieces += [text[position : head.start("void")], forced]
            position = head.start("void")
        else:
            end = _end_of_function(code, head.start())
            # Macros and conditions stay, since later code may need them.
            kept = r"(?m)^(\s*#(?!\s*(?:pragma|include))(?:.*\\\n)*.*)|.+"
            rest = re.sub(kept, r"\1", text[head.start() : end])
            pieces += [text[position : head.start()], rest]
            position = end
    return "".join([*pieces, text[position:]])
