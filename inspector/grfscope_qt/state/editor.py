"""The command that opens a line in the user's editor.

It comes from the user's own settings or environment, and never from a file that was opened. No
shell runs it, and the path is one argument whatever characters it has.
"""

from __future__ import annotations

import os
import re
import shlex
import shutil
from pathlib import Path

from PySide6.QtCore import QProcess

from grfscope.support.errors import GrfscopeError

_GOTO, _SUFFIX = "--goto {file}:{line}", "{file}:{line}"
_OPTION, _PLUS = "--line {line} {file}", "+{line} {file}"
_WITH_WINDOWS = {
    "code": _GOTO, "codium": _GOTO, "cursor": _GOTO, "code-insiders": _GOTO, "subl": _SUFFIX,
    "zed": _SUFFIX, "qtcreator": _SUFFIX, "clion": _OPTION, "kate": _OPTION, "kwrite": _OPTION,
    "gvim": _PLUS, "emacs": _PLUS, "gedit": _PLUS, "geany": _PLUS, "notepad++": "-n{line} {file}",
}  # fmt: skip
_IN_TERMINALS = {
    "nvim": _PLUS, "vim": _PLUS, "vi": _PLUS, "nano": _PLUS, "pico": _PLUS, "micro": _PLUS,
    "joe": _PLUS, "kak": _PLUS, "mcedit": _PLUS, "editor": _PLUS, "hx": _SUFFIX,
}  # fmt: skip
_TERMINALS = ("x-terminal-emulator -e", "gnome-terminal --", "konsole -e", "xterm -e")
_PLACEHOLDER = re.compile(r"\{(file|line)\}")


def from_environment() -> str:
    return os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()


def installed_editors() -> list[str]:
    """Return a command for each known editor on the PATH."""
    known = {**_WITH_WINDOWS, **_IN_TERMINALS}
    return [f"{name} {known[name]}" for name in known if shutil.which(name)]


def editor_arguments(command: str, file: Path, line: int) -> list[str]:
    """A command without `{file}` gets the arguments that its program is known to take."""
    words = _split(command)
    if not words:
        raise GrfscopeError("No editor is chosen.")
    if (program := shutil.which(str(Path(words[0]).expanduser()))) is None:
        raise GrfscopeError(f"The editor {words[0]} is not a program that can be run.")
    name = Path(program).stem.lower()
    if not any("{file}" in each for each in words):
        words += {**_WITH_WINDOWS, **_IN_TERMINALS}.get(name, _PLUS).split()
    # An absolute path cannot be taken for an option.
    values = {"file": str(file.absolute()), "line": str(line)}
    arguments = [_PLACEHOLDER.sub(lambda found: values[found[1]], each) for each in words[1:]]
    needs_terminal = os.name != "nt" and (name in _IN_TERMINALS or "-nw" in words)
    return [*(_terminal(name) if needs_terminal else ()), program, *arguments]


def open_in_editor(command: str, file: Path, line: int) -> None:
    """The editor outlives the window."""
    program, *arguments = editor_arguments(command, file, line)
    if not QProcess.startDetached(program, arguments)[0]:
        raise GrfscopeError(f"{program} could not be started.")


def _split(command: str) -> list[str]:
    try:
        return QProcess.splitCommand(command) if os.name == "nt" else shlex.split(command)
    except ValueError as error:
        raise GrfscopeError(f"The editor's command cannot be read: {str(error).lower()}.") from None


def _terminal(editor: str) -> list[str]:
    for words in map(str.split, _TERMINALS):
        if shutil.which(words[0]):
            return words
    raise GrfscopeError(
        f"{editor} needs a terminal, and none was found. Put your terminal's command before it."
    )
