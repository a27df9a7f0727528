"""A game's start, moves and deal: what `Game` wraps and what the formats read and write."""

from __future__ import annotations

from collections.abc import Iterable

from ._core import Deal, Move, Position
from ._errors import IllegalMoveError


class Record:
    """A start and the legal moves played from it, grouped in turns."""

    __slots__ = ("_heads", "deal_id", "moves", "position", "start", "turn_starts")

    def __init__(self, start: Position, deal_id: str | None = None) -> None:
        self.start = start
        self.deal_id = deal_id
        self.position = start.copy()
        self.moves: list[Move] = []
        self.turn_starts: list[int] = []
        """The index in `moves` at which each turn begins."""
        self._heads: list[int] = []

    @classmethod
    def of_deal(cls, deal: Deal) -> Record:
        return cls(deal.position(), str(deal))

    def play(self, move: Move, *, continues_turn: bool = False) -> None:
        self._heads.append(self.position.play(move))
        if not continues_turn:
            self.turn_starts.append(len(self.moves))
        self.moves.append(move)

    def play_turn(self, moves: Iterable[Move], *, continues_turn: bool = False) -> None:
        for i, move in enumerate(moves):
            self.play(move, continues_turn=continues_turn or i > 0)

    def play_pile(self, pile: Move, *, continues_turn: bool = False) -> None:
        self.play_turn(self.position.expand_pile(pile), continues_turn=continues_turn)

    def allows(self, pile: Move) -> bool:
        """Whether a run or a pile can move now."""
        try:
            self.position.expand_pile(pile)
        except IllegalMoveError:
            return False
        return True

    def undo(self) -> Move:
        move = self.moves.pop()
        self.position.undo(move, self._heads.pop())
        if self.turn_starts[-1] == len(self.moves):
            self.turn_starts.pop()
        return move

    def turns(self) -> tuple[tuple[Move, ...], ...]:
        ends = [*self.turn_starts[1:], len(self.moves)]
        return tuple(tuple(self.moves[a:b]) for a, b in zip(self.turn_starts, ends, strict=False))

    def copy(self) -> Record:
        twin = Record(self.start, self.deal_id)
        twin.position = self.position.copy()
        twin.moves = self.moves.copy()
        twin.turn_starts = self.turn_starts.copy()
        twin._heads = self._heads.copy()
        return twin
