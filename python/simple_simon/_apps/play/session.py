"""A game being played: its undo and redo, its clock, and the help that it has had."""

from dataclasses import dataclass

from ... import Game, Move
from ..._game import record_of


@dataclass
class Progress:
    """What a game's moves do not tell. It is saved with them."""

    seconds: int = 0
    hints: int = 0
    from_start: bool = True
    """Whether the time and the hints cover the whole game, unlike those of an opened save."""
    solver_from: int | None = None
    """How many moves had been made when the solver took over, if its moves are in the game."""
    solver_won: bool = False
    """Once the solver has shown the whole win, no way of making it again is the player's."""
    opened_won: bool = False


class Session:
    def __init__(self, game: Game, progress: Progress | None = None) -> None:
        self.game = game
        self.progress = progress or Progress(from_start=not game.history, opened_won=game.is_won)
        self.undone: list[tuple[Move, ...]] = []
        """The turns that redo would play, the next one last."""
        self.saw_verdict = False
        """Whether the solver has told, after a move, if the game can still be won."""
        self.opened = self.state
        self.saved: object = None
        """The `state` in which the game was last read or written."""
        self._hinted: set[object] = set()

    @property
    def state(self) -> object:
        """What tells this game from any other: its start, and its turns played and undone."""
        return self.game.to_dict(), tuple(self.undone)

    @property
    def was_played(self) -> bool:
        return self.state != self.opened

    @property
    def is_players_own(self) -> bool:
        """Whether a win would be the player's and not the solver's."""
        progress = self.progress
        return progress.solver_from is None and not (progress.solver_won or progress.opened_won)

    @property
    def is_unaided(self) -> bool:
        """Whether the whole game is known to have had no help, so that a win may set a record."""
        progress = self.progress
        return progress.from_start and not (progress.hints or self.saw_verdict)

    @property
    def holds_work(self) -> bool:
        """Whether it is more than a deal's number would bring back."""
        return bool(self.game.history or self.undone) or self.game.deal_id is None

    def play(self, move: Move) -> None:
        """Plays a run or a pile as one turn."""
        made, solver_from = len(self.game.history), self.progress.solver_from
        self.game.push_pile(move.src, move.dst, move.count)
        self.undone.clear()
        if solver_from is not None and made <= solver_from:
            self.progress.solver_from = None

    def play_for_solver(self, move: Move) -> None:
        """The move also counts as a hint, since the player may take it back and make it again."""
        made = len(self.game.history)
        self.count_hint()
        self.play(move)
        if self.progress.solver_from is None:
            self.progress.solver_from = made
        self.progress.solver_won |= self.game.is_won

    def count_hint(self) -> None:
        """Asking twice in one position is one hint."""
        self.progress.hints += self.game.key not in self._hinted
        self._hinted.add(self.game.key)

    def undo(self) -> bool:
        if turn := record_of(self.game).undo_turn():
            self.undone.append(turn)
        return bool(turn)

    def undo_to(self, length: int) -> int:
        """Takes back whole turns until at most `length` single moves are left, and counts them."""
        turns = record_of(self.game).undo_to(length)
        self.undone += turns
        return len(turns)

    def redo(self) -> bool:
        if not self.undone:
            return False
        record_of(self.game).play_turn(self.undone.pop())
        return True


def clock(seconds: int) -> str:
    """Such as ``4:05`` or ``1:04:05``."""
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def name_of(game: Game) -> str:
    return "Position" if game.deal_id is None else f"Deal {game.deal_id}"
