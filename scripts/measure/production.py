"""Record the production kernels as case folders.  Cases that are there already are kept."""

from __future__ import annotations

import re
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from measure import compiler, finalizer, packages, record
from measure.compiler import Job
from measure.dumps import MeasureError
from measure.recipes import PROJECTS, Project, Recipe


def _compile(project: Project, recipe: Recipe, target: str, sources: Path, out: Path) -> None:
    device, simd = target.split("/")
    folder = packages.fetch(project, sources)
    text = packages.isolate(packages.source(project, recipe, folder), recipe.kernel, int(simd))
    is_file = not (project.libraries or recipe.caller)
    file_name = f"{Path(recipe.parts[-1]).stem if is_file else recipe.name}.cl"
    options = f"{project.options.format(folder=folder)} {recipe.options}".strip()
    job = Job(file_name, text, device, options)
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        done = compiler.run(job, work, record.DUMP_FLAGS)
        if done.kernel != recipe.kernel:
            raise MeasureError(f"the source still has another kernel, {done.kernel}")
        facts = {
            "origin": [project.name, packages.versions(folder), file_name, recipe.kernel, options],
            "source_folder": str(folder),
        }
        record.keep(job, done, work, out, facts)


def _ensure(out: Path, write: Callable[[Path], None]) -> bool:
    """Return whether `out` holds a case, after recording it if it did not."""
    if not (out / "truth.json").exists():
        print(f"compiling {out.name}", file=sys.stderr)
        try:
            write(out)
        except MeasureError as error:
            print(f"left out {out.name}: {error}", file=sys.stderr)
            return False
    return True


def record_all(folder: Path, newer: Path | None, only: re.Pattern[str]) -> None:
    """Fill `folder` with GROUP/2022/CASE, GROUP/newer/CASE and sources/PROJECT.

    The cases of a later ocloc go to GROUP/later and GROUP/later-newer.
    """
    own, refinalized = ("2022", "newer") if compiler.is_of_2022() else ("later", "later-newer")
    plan = [(p, r, target) for p in PROJECTS for r in p.recipes for target in r.targets.split()]
    for project, recipe, target in plan:
        name = f"{project.name}_{recipe.name}_{target.replace('/', '_s')}"
        case = folder / project.group / own / name
        write = partial(_compile, project, recipe, target, folder / "sources")
        if only.search(name) and _ensure(case, write) and newer:
            for platform in finalizer.PLATFORMS.get(target.partition("/")[0], ()):
                out = folder / project.group / refinalized / f"{name}_{platform.lower()}"
                _ensure(out, partial(finalizer.keep, newer, case, platform))
