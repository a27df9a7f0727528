"""What the player has done with each deal, and the totals of that by grade."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

import msgspec

from simple_simon import Difficulty

from ..rating import Rating
from ..session import Session

GRADES = tuple(map(str, Difficulty))

_Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]


class Score(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The best that was done with one starting position. Each is counted once, however often it
    is played, so that neither undo nor a second terminal can count a win twice."""

    grade: str | None = None
    par: _Count | None = None
    """The par, if it is proved."""
    moves: _Count | None = None
    """The fewest moves of the player's own wins; `None` when there is no such win."""
    seconds: _Count | None = None
    """The least time of an unaided win."""
    hints: _Count | None = None
    unaided_moves: _Count | None = None

    def with_best_of(self, other: "Score") -> "Score":
        return Score(
            self.grade or other.grade,
            self.par or other.par,
            _least([self.moves, other.moves]),
            _least([self.seconds, other.seconds]),
            _least([self.hints, other.hints]),
            _least([self.unaided_moves, other.unaided_moves]),
        )


def score_of(session: Session, rating: Rating) -> tuple[str, Score]:
    """The name of the game's starting position, and its score as the game stands.

    Only a numbered deal keeps its grade, as the last moves of any game would make an easy one.
    """
    game = session.game
    name = game.deal_id or game.start.to_text()
    grade = str(rating.grade) if rating.grade and game.deal_id else None
    par = rating.par.proved if rating.par else None
    if not (game.is_won and session.is_players_own):
        return name, Score(grade, par)
    moves = len(game.history)
    if session.is_unaided:
        return name, Score(grade, par, moves, session.seconds, 0, moves)
    return name, Score(grade, par, moves, hints=session.hints if session.is_from_start else None)


class Totals(NamedTuple):
    played: int
    won: int
    without_hints: int
    at_par: int
    best_seconds: int | None


def totals(scores: Iterable[Score], grade: str | None) -> Totals:
    played = [score for score in scores if score.grade == grade]
    won = [score for score in played if score.moves is not None]
    return Totals(
        len(played),
        len(won),
        sum(score.hints == 0 for score in won),
        sum(score.par is not None and score.unaided_moves == score.par for score in won),
        _least(score.seconds for score in won),
    )


def _least(numbers: Iterable[int | None]) -> int | None:
    return min((number for number in numbers if number is not None), default=None)
