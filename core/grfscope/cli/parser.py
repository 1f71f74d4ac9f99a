"""The commands' arguments."""

from __future__ import annotations

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from grfscope import __version__

WINDOW = "window"
REGION_PLATFORM = "TGLLP"
SUMMARIES = {
    "report": "list the kernels, and what they spill",
    "why": "tell why a kernel spills, or what became of one variable or value",
    "compare": "rank what got worse between two builds, or two sets of options",
    "check": "fail if a kernel spills more than a budget or a baseline allows",
    "tune": "search for what would spill less, and tell how far zero is",
    "matrix": "compile one source over defines, devices, SIMD widths and register counts",
    "dump": "print the model's code after a stage",
    "screenshot": "save a picture of the window or a pane; needs no display",
    "capture": "run a program with the compiler's dumps on",
    "region": "split a move from a region into legal pieces",
    "options": "list every pass and option",
}

_PATH_HELP = (
    "dumps, a folder or archive of them, a binary, "
    ".cl or .spv source, a log, or - for standard input"
)
_NAME_HELP = (
    "a source variable, or a value such as V0212 or %%345; without it, tell why the kernel spills"
)
_FORMATS = {
    "report": ("html", "markdown", "csv", "spills-csv"),
    "compare": ("html",),
    "why": (),
    "check": (),
    "tune": (),
}
_OVERRIDES = {
    "keep": "keep it in a register",
    "spill": "force its spill",
    "waive": "waive remat's heuristics for it; VALUE:RULE waives one",
}
# argparse would take a value such as `-DN=4` for a flag.
_TAKES_FLAGS = ("--finalizer-options", "--build-options")


def parse(argv: Sequence[str]) -> Namespace:
    command = argv[0] if argv and argv[0] in SUMMARIES else WINDOW
    rest = list(argv if command == WINDOW else argv[1:])
    parser = _window() if command == WINDOW else _command(command)
    parser.set_defaults(command=command)
    if command == "capture":
        return _parse_capture(parser, rest)
    words = iter(rest)
    joined = [f"{word}={next(words, '')}" if word in _TAKES_FLAGS else word for word in words]
    parsed = parser.parse_args(joined) if "--" in joined else parser.parse_intermixed_args(joined)
    return _with_name(parsed) if command == "why" else parsed


def _with_name(arguments: Namespace) -> Namespace:
    """The last of several words is a name, unless it is spelled like a path and there is one."""
    words = [*arguments.paths, *filter(None, [arguments.value])]
    is_path = bool(re.search(r"[./]", words[-1])) and Path(words[-1]).exists()
    arguments.value = words.pop() if len(words) > 1 and not is_path else None
    arguments.paths = [*map(Path, words)]
    return arguments


def _window() -> ArgumentParser:
    commands = "".join(f"\n  {name:<12}{about}" for name, about in SUMMARIES.items())
    parser = ArgumentParser(
        prog="grfscope",
        usage="%(prog)s [PATH ...] [flags]\n       %(prog)s COMMAND ...",
        description="Inspect register allocation on Intel GPUs. Without a command, open the window."
        f"\n\ncommands (each has --help):{commands}",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help=_PATH_HELP)
    parser.add_argument("--version", action="version", version=f"grfscope {__version__}")
    _add_common(parser)
    return parser


def _command(name: str) -> ArgumentParser:
    about = SUMMARIES[name]
    parser = ArgumentParser(
        prog=f"grfscope {name}", description=f"{about.capitalize()}.", allow_abbrev=False
    )
    add = parser.add_argument
    if name == "options":
        return parser
    if name == "region":
        _add_region(parser)
        return parser
    if name == "matrix":
        _add_matrix(parser)
        return parser
    if name == "capture":
        parser.usage = "%(prog)s [-o FOLDER] -- COMMAND ..."
        add(
            "-o",
            "--output",
            type=Path,
            metavar="FOLDER",
            help="new or empty; default: grfscope-dumps",
        )
        return parser
    if name == "compare":
        _add_sides(parser)
    else:
        add(
            "paths", nargs="+", type=str if name == "why" else Path, metavar="PATH", help=_PATH_HELP
        )
    if name == "check":
        add("--max-spill-bytes", type=_bytes, metavar="N", help="per kernel; 0 without --baseline")
        add("--max-private-bytes", type=_bytes, metavar="N", help="of private memory, per thread")
        add("--baseline", type=Path, metavar="REPORT.json", help="from `report --format json`")
    if name == "why":
        add("value", nargs="?", metavar="NAME", help=_NAME_HELP)
    if name in _FORMATS:
        add("--format", choices=("text", "json", *_FORMATS[name]), default="text")
    if name == "tune":
        add("--sweep", metavar="KEY", help="instead, list the spills over one option's range")
        add_one = parser.add_mutually_exclusive_group().add_argument
        add_one("--no-confirm", action="store_true", help="do not run ocloc or GenX_IR")
        add_one("--compiler-only", action="store_true", help="do not run the model; this is faster")
        add("--jobs", type=_jobs, metavar="N", help="processes; default: one per core")
    if name == "dump":
        add("--after", required=True, metavar="STAGE", help="a pass, a stage, or `input`")
    if name == "screenshot":
        add("-o", "--output", required=True, type=Path, metavar="FILE", help=".png or .svg")
        add("--pane", metavar="NAME", help="one pane, such as code, cfg, pressure, ranges or why")
        add("--select", metavar="VALUE", help="the value to select")
        add("--stage", metavar="STAGE", help="the stage to show")
        add(
            "--layout", choices=("allocator", "source"), help="by default, source for a .cl or .spv"
        )
        add("--theme", choices=("light", "dark"))
        add("--size", type=_size, metavar="WxH", help="in pixels")
    else:
        add("-o", "--output", type=Path, metavar="FILE", help="instead of standard output")
    _add_common(parser)
    return parser


def _add_sides(parser: ArgumentParser) -> None:
    parser.add_argument("a", type=Path, metavar="A", help=f"the earlier build: {_PATH_HELP}")
    parser.add_argument("b", nargs="?", type=Path, metavar="B", help="the later one; default: A")
    parser.add_argument("--diff", action="store_true", help="print the whole diff, not its start")
    add = parser.add_argument_group("for B only, on top of the other flags").add_argument
    add("--kernel-b", metavar="NAME")
    add("--grf-b", type=int, metavar="N")
    add("--set-b", action="append", default=[], metavar="KEY=VALUE", dest="settings_b")
    add("--enable-b", action="append", default=[], type=_on, metavar="PASS", dest="passes_b")
    add("--disable-b", action="append", default=[], type=_off, metavar="PASS", dest="passes_b")
    add("--options-b", action="append", default=[], type=Path, metavar="FILE.toml", dest="files_b")


def _add_matrix(parser: ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="SOURCE", help="OpenCL C or SPIR-V")
    axes = parser.add_argument_group("axes; every combination is compiled, up to 1,000")
    add = partial(axes.add_argument, action="append", default=[])
    add("--define", metavar="NAME=A,B,…", dest="defines", help="a macro's values; may be repeated")
    add("--device", metavar="A,B", dest="devices", help="as for ocloc's -device; default: dg2")
    add("--simd", metavar="A,B", dest="widths", help="8, 16, 32 or auto, which is the default")
    add("--grf", metavar="A,B", dest="counts", help="registers per thread, or auto, likewise")
    shared = parser.add_argument_group("for every variant").add_argument
    shared("--kernel", metavar="NAME", help="list only this one; * matches any text")
    shared("--compiler", type=Path, metavar="OCLOC", help="default: the PATH's")
    shared("--build-options", default="", metavar="TEXT", help="ocloc's -options")
    shared(
        "--igc", action="append", default=[], metavar="NAME=VALUE", dest="switches",
        help="one of the IGC_ variables that tune suggests; may be repeated",
    )  # fmt: skip
    parser.add_argument("--jobs", type=_jobs, metavar="N", help="compiles; default: one per core")
    parser.add_argument("--format", choices=("text", "json", "csv", "html"), default="text")
    where = parser.add_mutually_exclusive_group().add_argument
    where("-o", "--output", type=Path, metavar="FILE", help="instead of standard output")
    where("--window", action="store_true", help="show a sortable table and heat maps instead")


def _add_region(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("region", metavar="REGION", help='such as "<16;4,1>:d"; "<1,0>:d" has an address per row')
    add("--elements", type=int, metavar="N", help="of the region; default: one row")
    add("--vector-elements", type=int, metavar="N", help="of the vector that it lies in")
    add("--offset", type=int, default=0, metavar="BYTES", help="where it starts")
    add("--index-align", type=int, metavar="BYTES", help="for a variable index: a known divisor")
    add("--parent-width", type=int, default=0, metavar="N", help="no row crosses a multiple of it")
    add("--write", action="store_true", help="move into the region, not out of it")
    add("--platform", metavar="NAME", help=f"such as pvc or XeHPG; default: {REGION_PLATFORM}")
    add("--format", choices=("text", "json"), default="text")


def _add_common(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--kernel", metavar="NAME", help="a name or part of one; * matches any text"
    )
    parser.add_argument(
        "--source-dir", action="append", default=[], type=Path, metavar="DIR", dest="source_dirs",
        help="look for the kernel's source files in and below this folder; may be repeated",
    )  # fmt: skip
    parser.add_argument(
        "--samples", type=Path, metavar="FILE",
        help="the table of `unitrace --stall-sampling`, to show where the time goes",
    )  # fmt: skip
    add = parser.add_argument_group("target, where the files do not state it").add_argument
    add("--platform", metavar="NAME", help="such as tgllp, dg2, pvc or xe2")
    add("--simd", type=int, metavar="N")
    add(
        "--grf",
        type=int,
        metavar="N",
        help="registers per thread; if the files state others, the model's",
    )
    add("--finalizer-options", metavar="TEXT", help="an .asm header's full_options; likewise")
    add = parser.add_argument_group("model (`grfscope options` lists the names)").add_argument
    add("--set", action="append", default=[], metavar="KEY=VALUE", dest="settings")
    add("--enable", action="append", default=[], type=_on, metavar="PASS", dest="passes")
    add("--disable", action="append", default=[], type=_off, metavar="PASS", dest="passes")
    add("--options", action="append", default=[], type=Path, metavar="FILE.toml", dest="files")
    for kind, about in _OVERRIDES.items():
        add(
            f"--{kind}", action="append", default=[], type=partial(_override, kind),
            metavar="VALUE", dest="overrides", help=about,
        )  # fmt: skip
    add("--no-model", action="store_true", help="show only what the compiler recorded")
    add = parser.add_argument_group("compiling").add_argument
    add("--compiler", type=Path, metavar="OCLOC", help="for .cl and .spv; default: the PATH's")
    add("--device", metavar="NAME", help="ocloc's -device; default: --platform, or dg2")
    add("--build-options", default="", metavar="TEXT", help="ocloc's -options")
    add(
        "--igc", action="append", default=[], metavar="NAME=VALUE", dest="switches",
        help="compile with one of the IGC_ variables that tune suggests; may be repeated",
    )  # fmt: skip
    add(
        "--unroll", action="append", default=[], metavar="FILE:LINE=N",
        help="compile a copy with `#pragma unroll N` on that loop; may be repeated",
    )  # fmt: skip
    add("--recompile", action="store_true", help="compile a binary's SPIR-V with its own options")
    add("--replay", action="store_true", help="compile the .visaasm again with GenX_IR")


def _parse_capture(parser: ArgumentParser, words: list[str]) -> Namespace:
    end = words.index("--") if "--" in words else len(words)
    arguments, stray = parser.parse_known_args(words[:end])
    arguments.program = words[end + 1 :]
    if stray or not arguments.program:
        parser.error("give the command to run after --")
    return arguments


def _on(name: str) -> tuple[str, bool]:
    return name, True


def _off(name: str) -> tuple[str, bool]:
    return name, False


def _bytes(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", text):
        raise ArgumentTypeError(f"a budget is a whole number of bytes from 0, not {text}")
    return int(text)


def _override(kind: str, value: str) -> tuple[str, str]:
    return kind, value


def _jobs(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,3}", text):
        raise ArgumentTypeError(f"the number of processes is from 1 to 9999, not {text}")
    return int(text)


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,6})[x×]([0-9]{1,6})", text)
    if match is None:
        raise ArgumentTypeError(f"a size looks like 1600x950, not {text}")
    return int(match[1]), int(match[2])
