"""Numbers, as sentences and tables give them."""

from __future__ import annotations


def count(number: float, noun: str) -> str:
    return f"{figure(number)} {noun}{'' if number == 1 else 's'}"


def figure(number: float) -> str:
    return f"{number:,.2f}".rstrip("0").rstrip(".")
