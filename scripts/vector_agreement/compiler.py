"""Run ocloc on LLVM text."""

from __future__ import annotations

import subprocess
import tempfile
from pathlib import Path

HEADER = (
    'target datalayout = "e-p:64:64-i64:64-n8:16:32:64"\ntarget triple = "genx64-unknown-unknown"\n'
)


def compile_ll(text: str, device: str, after: str, *options: str) -> dict[str, str]:
    """Return the dumps by their suffix, with the IR after the named pass as `.ll`."""
    flags = " ".join(
        ["-genx-dump-regalloc -vc-dump-ir-split", f"-vc-dump-ir-after-pass={after}", *options]
    )
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["llvm-as-14", "-o", "k.bc"], input=text, text=True, cwd=folder, check=True)
        command = ["ocloc", "compile", "-file", "k.bc", "-llvm_input", "-device", device]
        command += [
            "-options",
            "-vc-codegen",
            "-internal_options",
            f"-dump-asm -llvm-options='{flags}'",
        ]
        subprocess.run(command, cwd=folder, capture_output=True, check=False)
        wanted = (
            p for p in sorted(Path(folder).iterdir()) if p.suffix in (".ll", ".regalloc", ".asm")
        )
        return {path.suffix: path.read_text() for path in wanted}
