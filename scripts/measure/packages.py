"""Take OpenCL C from a project's packages, and cut a source down to one kernel."""

from __future__ import annotations

import re
import shutil
import tempfile
from pathlib import Path

from measure import downloads, dumps
from measure.dumps import MeasureError
from measure.recipes import Project, Recipe

_ATTRIBUTES = r"(?:__attribute__\s*\(\(.*?\)\)\s*)*"
_KERNEL = re.compile(
    rf"{_ATTRIBUTES}\b(?:__kernel|kernel|KERNEL|KERNEL_FQ)\s+{_ATTRIBUTES}"
    r"(?P<void>void)\s+(?P<name>\w+)\s*\("
)
_COMMENT = re.compile(r"//.*|/\*[\s\S]*?\*/")
_VERSIONS = "VERSIONS"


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
        work = Path(name)
        versions = downloads.unpack(project, work)
        if project.libraries:
            _write_strings(list(work.glob(project.libraries)), out)
        elif found := next(work.glob(project.folder), None):
            shutil.copytree(found, out, symlinks=True, dirs_exist_ok=True)
        else:
            raise MeasureError(f"the packages of {project.name} have no {project.folder}")
    for header in project.empty_headers:
        (out / header).parent.mkdir(parents=True, exist_ok=True)
        (out / header).touch()
    (out / _VERSIONS).write_text(versions, encoding="utf-8")
    return out


def versions(folder: Path) -> str:
    return " ".join(dumps.read(folder / _VERSIONS).split())


def _joined(project: Project, recipe: Recipe, folder: Path) -> str:
    if not project.libraries:
        files = [dumps.read(folder / part).removesuffix("\n") + "\n" for part in recipe.parts]
        joined = "".join(files) + recipe.caller
        # An included source brings kernels of its own, which isolate() must see.
        return re.sub(r'(?m)^#include "(\w+\.cl?)"', lambda m: dumps.read(folder / m[1]), joined)
    strings = [dumps.read(path) for path in sorted(folder.glob("*.cl"))]
    texts = []
    for part in recipe.parts:
        whole_words = re.compile(r"\s+".join(map(re.escape, part.split())) + r"(?<!\w(?=\w))")
        text = next(filter(whole_words.search, strings), None)
        if text is None:
            raise MeasureError(f"no string of {project.name} contains {part!r}")
        texts.append(text)
    return "\n".join(texts)


def source(project: Project, recipe: Recipe, folder: Path) -> str:
    text = _joined(project, recipe, folder)
    for pattern, replacement in project.edits:
        text = re.sub(pattern.replace("{kernel}", recipe.kernel), replacement, text)
    return text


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
