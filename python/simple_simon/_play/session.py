"""A game being played: its undo and redo, and the choices that a player's gestures stand for."""

from .. import Game, Move, _game_tools


class Session:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._undone: list[tuple[Move, ...]] = []

    def play(self, move: Move) -> None:
        """Plays a run or a pile as one turn."""
        self.game.push_pile(move.src, move.dst, move.count)
        self._undone.clear()

    def undo(self) -> bool:
        if turn := _game_tools.undo_turn(self.game):
            self._undone.append(turn)
        return bool(turn)

    def undo_to(self, length: int) -> int:
        """Takes back whole turns until at most `length` single moves are left, and counts them."""
        turns = _game_tools.undo_to(self.game, length)
        self._undone += turns
        return len(turns)

    def redo(self) -> bool:
        if not self._undone:
            return False
        _game_tools.play_turn(self.game, self._undone.pop())
        return True

    def allows(self, move: Move) -> bool:
        return _game_tools.allows(self.game, move)

    def moves_of(self, column: int, count: int) -> list[Move]:
        """Where the last `count` cards of `column` can go, the most obvious place first."""
        columns = self.game.columns
        suit = columns[column][-count].suit

        def obviousness(move: Move) -> int:
            if move.dst is None:
                return 0
            if not columns[move.dst]:
                return 3
            return 1 if columns[move.dst][-1].suit is suit else 2

        moves = (Move(column, dst, count) for dst in [None, *range(len(columns))])
        return sorted(filter(self.allows, moves), key=obviousness)

    def natural_count(self, column: int) -> int:
        """How much of a column a player most likely means: a whole suit, else the longest pile
        that fits on a card, else the longest run that can move at all, else one card."""
        columns = self.game.columns
        counts = range(1, min(13, len(columns[column])) + 1)
        moves = [move for count in counts for move in self.moves_of(column, count)]
        onto_cards = [move for move in moves if move.dst is None or columns[move.dst]]
        runs = [move for move in moves if move in self.game.legal_moves]
        return max((move.count for move in onto_cards or runs), default=1)

    def fitting(self, src: int, dst: int | None, count: int) -> Move:
        """The move of `count` cards, or of however many from `src` fit on `dst` if those do not."""
        moves = (Move(src, dst, size) for size in [count, *range(1, 14)])
        return next(filter(self.allows, moves), Move(src, dst, count))

    def finished_suit(self) -> Move | None:
        return next((move for move in self.game.legal_moves if move.dst is None), None)
