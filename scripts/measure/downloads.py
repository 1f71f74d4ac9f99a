"""Download and unpack a project's packages, with apt-get or pip.  Nothing is installed."""

from __future__ import annotations

import shutil
import subprocess
import sys
from pathlib import Path

from measure.dumps import MeasureError
from measure.recipes import Origin, Project


def _output(argv: list[str], folder: Path) -> str:
    done = subprocess.run(argv, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        raise MeasureError(f"{' '.join(argv)} failed: {done.stderr.strip()}")
    return done.stdout


def _binaries(packages: tuple[str, ...], work: Path) -> str:
    _output(["apt-get", "download", *packages], work)
    versions = ""
    for package in sorted(work.glob("*.deb")):
        _output(["dpkg", "-x", package.name, "."], work)
        versions += _output(["dpkg-deb", "--show", package.name], work)
    return versions


def _source_settings(work: Path) -> list[str]:
    """Return apt's options for a private index of the sources of the system's own packages."""
    entry = "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(REPO_URI) "
    chosen = ["Created-By: Packages", "Label: Debian", "Component: main"]
    entries = _output(
        ["apt-get", "indextargets", "--format", f"{entry}$(RELEASE) main", *chosen], work
    )
    if not entries.strip():
        raise MeasureError("apt knows no Debian archive; run apt-get update")
    (work / "lists" / "partial").mkdir(parents=True)
    (work / "sources.list").write_text(entries, encoding="utf-8")
    places = {
        "Etc::sourcelist": work / "sources.list",
        "Etc::sourceparts": "-",
        "State::lists": work / "lists",
        "Cache": work,
    }
    return [f"-oDir::{name}={place}" for name, place in places.items()]


def _sources(packages: tuple[str, ...], work: Path) -> str:
    apt = ["apt-get", *_source_settings(work)]
    _output([*apt, "update"], work)
    _output([*apt, "source", "--download-only", "--tar-only", *packages], work)
    archives = [path.name for path in sorted(work.glob("*.orig.tar.*")) if path.suffix != ".asc"]
    for archive in archives:
        _output(["tar", "xf", archive], work)
    return " ".join(archives)


def _wheels(packages: tuple[str, ...], work: Path) -> str:
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:"]
    _output([*pip, *packages], work)
    for wheel in work.glob("*.whl"):
        shutil.unpack_archive(wheel, work, "zip")
    return " ".join(packages)


def unpack(project: Project, work: Path) -> str:
    """Fill `work` with the files of the project's packages, and return their versions."""
    ways = {Origin.DEBIAN: _binaries, Origin.DEBIAN_SOURCE: _sources, Origin.WHEEL: _wheels}
    return ways[project.origin](project.packages, work)
