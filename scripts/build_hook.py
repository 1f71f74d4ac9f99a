"""Compile the colouring's C loops while the package is built. Without a compiler, do without."""

import os
import shlex
import subprocess
import zlib
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SOURCE = Path("core/grfscope/gen/analyses/compiled.c")


class CompileLoops(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        source = self.root / SOURCE
        for outdated in source.parent.glob("compiled-*.so"):
            outdated.unlink()
        library = source.with_name(f"compiled-{zlib.crc32(source.read_bytes()):08x}.so")
        compiler = shlex.split(os.environ.get("CC") or "cc")
        try:
            subprocess.run(
                [*compiler, "-O2", "-shared", "-fPIC", "-o", library, source], check=True
            )
        except (OSError, subprocess.CalledProcessError) as error:
            self.app.display_warning(f"Colouring will run in Python, which is slower: {error}")
            return
        build_data["artifacts"].append(library.name)
        build_data.update(pure_python=False, infer_tag=True)
