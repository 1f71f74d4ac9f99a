"""A frozen choice of passes and settings, and how flags, files and editors change it."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping
from types import ModuleType
from typing import Any, NoReturn, Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from grfscope.options import gen, tree, vector
from grfscope.options.declare import Declaration, Group, PassSpec
from grfscope.options.declare import Setting as Setting
from grfscope.options.overrides import KINDS, ValueOverrides
from grfscope.support.errors import GrfscopeError

PASSES = (*tree.PASSES, *vector.PASSES, *gen.PASSES)
_PASSES = {spec.name: spec for spec in PASSES}


class OptionSpec(Declaration, frozen=True, kw_only=True):
    key: str

    @property
    def group(self) -> str:
        return self.key.partition(".")[0]

    @property
    def allowed(self) -> str:
        if isinstance(self.default, bool):
            return "true or false"
        return " or ".join(self.choices) or f"{self.low:.12g} to {self.high:.12g}"

    def convert(self, value: object) -> Setting:
        """Return a typed or written value as this option's type, or say why it is wrong."""
        text = str(value).strip().lower()
        if isinstance(self.default, bool):
            if text in ("true", "on", "yes", "1", "false", "off", "no", "0"):
                return text in ("true", "on", "yes", "1")
        elif self.choices:
            if text in self.choices:
                return text
        else:
            try:
                number = float(text)
            except ValueError:
                number = math.nan
            if self.low is not None and self.high is not None and self.low <= number <= self.high:
                if isinstance(self.default, float):
                    return number
                if number.is_integer():
                    return int(number)
        whole = "a whole number from " if type(self.default) is int else ""
        raise GrfscopeError(f"{self.key} must be {whole}{self.allowed}, not {text or 'empty'}")


class _Withheld(Struct, frozen=True):
    """Takes the place of options that a cached phase must not read."""

    name: str = ""

    def _fail(self, *_: object) -> NoReturn:
        raise AttributeError(f"a cached phase reads {self.name}, which is not in its key")

    __getattr__ = __bool__ = __contains__ = _fail


class Options(Struct, frozen=True):
    cse: tree.CseOptions = tree.CseOptions()
    simplify_regions: vector.SimplifyOptions = vector.SimplifyOptions()
    legalize_regions: vector.LegalizeOptions = vector.LegalizeOptions()
    virtual_registers: vector.VirtualRegisterOptions = vector.VirtualRegisterOptions()
    extra_coalescing: vector.ExtraCoalescingOptions = vector.ExtraCoalescingOptions()
    acc_split: vector.AccSplitOptions = vector.AccSplitOptions()
    compiler: gen.CompilerOptions = gen.CompilerOptions()
    flag_spill: gen.FlagSpillOptions = gen.FlagSpillOptions()
    colour: gen.ColourOptions = gen.ColourOptions()
    remat: gen.RematOptions = gen.RematOptions()
    split_scalars: gen.SplitScalarsOptions = gen.SplitScalarsOptions()
    split_loops: gen.SplitLoopsOptions = gen.SplitLoopsOptions()
    grf_spill: gen.GrfSpillOptions = gen.GrfSpillOptions()
    spill_cleanup: gen.CleanupOptions = gen.CleanupOptions()
    toggled: frozenset[str] = frozenset()
    """The passes that are not in their default state."""
    overrides: ValueOverrides = ValueOverrides()
    withheld: frozenset[str] = frozenset()

    def only(self, *names: str) -> Self:
        """Return the named passes, groups and kinds of override. Reading any other one fails.

        A cached phase runs on the result and is stored under it, so it cannot go stale.
        """
        withheld = frozenset({*_GROUPS, *KINDS, *_PASSES} - {*names})
        groups: dict[str, Any] = {_GROUPS[n]: _Withheld(n) for n in withheld & _GROUPS.keys()}
        kinds: dict[str, Any] = {name: _Withheld(name) for name in withheld & {*KINDS}}
        toggled, overrides = self.toggled - withheld, replace(self.overrides, **kinds)
        return replace(self, toggled=toggled, overrides=overrides, withheld=withheld, **groups)

    def value(self, key: str) -> Setting:
        group, name = _attributes(option_spec(key))
        setting: Setting = getattr(getattr(self, group), name)
        return setting

    def with_value(self, key: str, value: object) -> Self:
        spec = option_spec(key)
        group, name = _attributes(spec)
        changed: Any = replace(getattr(self, group), **{name: spec.convert(value)})
        return replace(self, **{group: changed})

    def enabled(self, name: str) -> bool:
        toggled = _Withheld(name) if name in self.withheld else self.toggled
        return _pass_spec(name).on_by_default != (name in toggled)

    def with_pass(self, name: str, enabled: bool) -> Self:
        others = self.toggled - {name}
        as_default = enabled == _pass_spec(name).on_by_default
        return replace(self, toggled=others if as_default else others | {name})

    def with_override(self, kind: str, override: str) -> Self:
        return self.with_overrides(self.overrides.with_override(kind, override))

    def with_overrides(self, overrides: ValueOverrides) -> Self:
        return replace(self, overrides=overrides)

    def with_tables(self, tables: Mapping[str, object]) -> Self:
        """Apply a table per option group, `passes` and `values`."""
        options = self
        for group, table in tables.items():
            if not isinstance(table, dict):
                raise GrfscopeError(f"{group} must be a table, or stand in one such as [remat]")
            for name, value in table.items():
                if group == "values":
                    if name not in KINDS or not isinstance(value, list):
                        raise GrfscopeError(f"[values] takes the lists {', '.join(KINDS)}")
                    for override in value:
                        options = options.with_override(name, str(override))
                elif group != "passes":
                    options = options.with_value(f"{group}.{name}", value)
                elif isinstance(value, bool):
                    options = options.with_pass(name, value)
                else:
                    raise GrfscopeError(f"passes.{name} must be true or false, not {value!r}")
        return options

    def tables(self) -> dict[str, dict[str, object]]:
        """Return what differs from the defaults, as `with_tables` takes it."""
        tables: dict[str, dict[str, object]] = defaultdict(dict)
        for name in sorted(self.toggled):
            tables["passes"][name] = self.enabled(name)
        for key, spec in OPTIONS.items():
            if self.value(key) != spec.default:
                tables[spec.group][key.partition(".")[2]] = self.value(key)
        for kind in KINDS:
            if overrides := getattr(self.overrides, kind):
                tables["values"][kind] = sorted(overrides)
        return dict(tables)

    def arguments(self) -> list[str]:
        """Return the command-line arguments that give these options."""
        words = []
        for spec in PASSES:
            if spec.name in self.toggled:
                words += ["--disable" if spec.on_by_default else "--enable", spec.name]
        for key, option in OPTIONS.items():
            if self.value(key) != option.default:
                words += ["--set", f"{key}={str(self.value(key)).lower()}"]
        return words + self.overrides.arguments()


def _attributes(spec: OptionSpec) -> tuple[str, str]:
    group, _, name = spec.key.partition(".")
    return group.replace("-", "_"), name


_DEFAULTS = {name: each for name, each in asdict(Options()).items() if isinstance(each, Group)}
_GROUPS = {attribute.replace("_", "-"): attribute for attribute in _DEFAULTS}
OPTIONS = {
    key: OptionSpec(key=key, **asdict(each))
    for group, attribute in _GROUPS.items()
    for name, each in _DEFAULTS[attribute].declared.items()
    for key in [f"{group}.{name}"]
}
# Vector code is lowered and goes on through the allocator. oneDNN's does not.
_PIPELINES = {"gen": (gen,), "vector": (vector, gen), "tree": (tree,)}


def passes_of(level: str) -> list[PassSpec]:
    """Return the passes that a kernel of this level goes through, in their order."""
    return [spec for part in _PIPELINES[level] for spec in part.PASSES]


def options_of(level: str) -> list[OptionSpec]:
    groups = [name for part in _PIPELINES[level] for name in groups_in(part)]
    return [spec for name in groups for spec in OPTIONS.values() if spec.group == name]


def groups_in(part: ModuleType) -> list[str]:
    """Return the names of the option groups that a module of this folder declares."""
    return [name for name, own in _GROUPS.items() if _DEFAULTS[own].__module__ == part.__name__]


def _unknown(kind: str, name: str, known: list[str]) -> GrfscopeError:
    from difflib import get_close_matches

    close = get_close_matches(name, known, n=1)
    hint = f"did you mean {close[0]}?" if close else "`grfscope options` lists them"
    return GrfscopeError(f"there is no {kind} {name!r}; {hint}")


def option_spec(key: str) -> OptionSpec:
    if key not in OPTIONS:
        raise _unknown("option", key, list(OPTIONS))
    return OPTIONS[key]


def _pass_spec(name: str) -> PassSpec:
    if name not in _PASSES:
        raise _unknown("pass", name, list(_PASSES))
    return _PASSES[name]
