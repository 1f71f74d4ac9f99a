"""How a pass or an option is declared."""

from __future__ import annotations

from dataclasses import field
from typing import TypeVar

from msgspec import Struct

_Number = TypeVar("_Number", int, float)


def number(default: _Number, low: _Number, high: _Number, about: str) -> _Number:
    return field(default=default, metadata={"low": low, "high": high, "help": about})


def switch(default: bool, about: str) -> bool:
    return field(default=default, metadata={"help": about})


def choice(*choices: str, about: str) -> str:
    return field(default=choices[0], metadata={"choices": choices, "help": about})


class PassSpec(Struct, frozen=True):
    name: str
    help: str
    on_by_default: bool = True
