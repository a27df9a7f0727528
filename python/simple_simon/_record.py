"""A game's start, moves and deal: what `Game` wraps and what the formats read and write."""

from ._core import Record

__all__ = ["Record"]
