"""Open the bundled samples, and the compiles in compiles.tar.xz, as kernels.

The archive holds `current` (the ray traversal through today's compiler), `addresses`,
`stack_calls`, `subroutines` without its spill rounds, and `outer`: dumps of passes before and after
allocation that belong with the sample `bvh`.
"""

import tarfile
import tempfile
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from grfscope.gen.asm.header import header_of
from grfscope.gen.kernel import GenFiles, GenKernel
from grfscope.loading import default_sample
from grfscope.support.source_files import SourceSearch
from grfscope.target.machine import Machine
from grfscope.target.platforms import find_platform
from grfscope.views.runs import Facts, Level


@cache
def _unpacked():
    scratch = tempfile.TemporaryDirectory()
    with tarfile.open(Path(__file__).with_name("compiles.tar.xz")) as archive:
        # Python 3.11.2, which Debian 12 ships, has no extraction filters.
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(scratch.name)
    return scratch


def folder(name):
    sample = default_sample().with_name(name)
    return sample if sample.is_dir() else Path(_unpacked().name, name)


def machine_of(name):
    header = header_of(next(folder(name).glob("*.asm")))
    platform = find_platform(header.platform)
    return Machine(platform, header.simd, header.grf_count, header.full_options, header.rules)


def files_of(name):
    def one(pattern):
        return next(folder(name).glob(pattern), None)

    stem = "moments." if name == "stack_calls" else ""
    return GenFiles(
        tuple(sorted(folder(name).glob(f"{stem}*.g4"))), one("trace.log"), one("*.rpe"),
        one("*.asm"), one("*.visaasm"), SourceSearch(name, folder(name)),
    )  # fmt: skip


def dump_of(name, stage):
    return next(path for path in files_of(name).g4 if path.name.endswith(f".{stage}.g4"))


def kernel(name, files=None, **changes):
    """Open a compile, with other files in place of some of its own."""
    machine = machine_of(name)
    facts = Facts(
        name, Level.GEN, machine.platform.name, machine.simd, machine.grf_count, True,
        machine.rules.name, folder(name),
    )  # fmt: skip
    return GenKernel(facts, machine, replace(files or files_of(name), **changes))


def only(name, *stages, **others):
    return kernel(name, GenFiles(tuple(dump_of(name, stage) for stage in stages), **others))


@cache
def recorded(name):
    return kernel(name).recorded()


def value(run, name):
    return next(each for each in run.values.values() if each.name == name)


def told(run, name, stage=None):
    """Return the text of each section of a value's explanation, by title."""
    return {
        section.title: " ".join("".join(s.text for s in spans) for spans in section.paragraphs)
        for section in run.explain(value(run, name).id, stage).sections
    }
