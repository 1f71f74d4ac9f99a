"""How a pass or an option is declared."""

from __future__ import annotations

from typing import Any, ClassVar, TypeVar, cast

from msgspec import Struct, StructMeta

_Number = TypeVar("_Number", int, float)
Setting = bool | int | float | str


class Declaration(Struct, frozen=True):
    default: Setting
    help: str
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] = ()


def number(default: _Number, low: _Number, high: _Number, about: str) -> _Number:
    return cast(_Number, Declaration(default, about, low, high))


def switch(default: bool, about: str) -> bool:
    return cast(bool, Declaration(default, about))


def choice(*choices: str, about: str) -> str:
    return cast(str, Declaration(choices[0], about, choices=choices))


class _Declaring(StructMeta):
    """Gives each field the default of its declaration, and keeps the declarations."""

    def __new__(mcs, name: str, bases: tuple[type, ...], body: dict[str, Any], **flags: Any) -> Any:
        declared = {key: each for key, each in body.items() if isinstance(each, Declaration)}
        defaults = {key: each.default for key, each in declared.items()}
        body = {**body, **defaults, "declared": declared}
        return super().__new__(mcs, name, bases, body, **flags)


class Group(Struct, frozen=True, metaclass=_Declaring):
    """The options of a pass. Each field is declared by `number`, `switch` or `choice`."""

    declared: ClassVar[dict[str, Declaration]]


class PassSpec(Struct, frozen=True):
    name: str
    help: str
    on_by_default: bool = True
