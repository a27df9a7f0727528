"""What the two ways of reading a board, as columns and as rows, report."""

from collections.abc import Iterable
from typing import NamedTuple

from .words import Word

Layout = tuple[tuple[Word, ...], ...]
"""Ten columns of words, deepest first."""


class Readings(NamedTuple):
    """The layouts that the lines allow when they are taken one way. Two stand for any more."""

    layouts: frozenset[Layout]
    fault: str = ""
    """Why there is not exactly one, with the place and how to settle it."""
    how: str = ""
    """The way that the lines were taken, in words that follow "Read as"."""

    @classmethod
    def of(cls, layouts: Iterable[Layout] = (), fault: str = "", how: str = "") -> "Readings":
        return cls(frozenset(layouts), fault, how)
