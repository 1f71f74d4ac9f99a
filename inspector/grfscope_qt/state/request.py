"""What the user asks to open."""

from __future__ import annotations

from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from grfscope import loading
from grfscope.support.errors import InputError
from grfscope.views.runs import Opened, Overrides, Progress


class OpenRequest(Struct, frozen=True):
    paths: tuple[Path, ...]
    overrides: Overrides = field(default_factory=Overrides)
    build: loading.CompileSettings = field(default_factory=loading.CompileSettings)
    source_dirs: tuple[Path, ...] = ()
    samples: Path | None = None

    @property
    def compiles(self) -> bool:
        return all(map(loading.needs_compiler, self.paths))

    @property
    def settings_text(self) -> str:
        """The device, build options and target that were chosen for a compile."""
        build = self.build
        words = build.device, build.build_options.strip(), *self.overrides.arguments()
        return " ".join(filter(None, (*words, str(build.compiler or ""))))

    def load(self, progress: Progress, wanted: loading.Wanted = loading.EVERYTHING) -> Opened:
        """Samples stop fitting when the kernel is edited, which must not keep it from opening."""
        opened = loading.load(
            self.paths, self.overrides, progress, self.build, self.source_dirs, wanted
        )
        try:
            return with_samples(opened, self.samples)
        except InputError as error:
            return replace(opened, problems=(*opened.problems, str(error)))


def with_samples(opened: Opened, samples: Path | None) -> Opened:
    if samples:
        loading.attach_samples(opened.kernels, samples)
    return opened
