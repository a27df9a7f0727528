"""Advice as a series of marked tables: why a game is lost, a plan, or the moves that lose."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from simple_simon import Game, Move
from simple_simon._core import count, record_of

from ..games import Loss, Words, along, reached
from .table.view import Mark, View

_MARKS = {"stuck": Mark.STUCK, "buried": Mark.NEEDED, "needed": Mark.NEEDED, "named": Mark.NAMED}
_KEY = {Mark.STUCK: "stuck", Mark.NEEDED: "what it needs", Mark.NAMED: "named"}


class Scene(NamedTuple):
    label: str
    text: str
    view: View
    key: Sequence[tuple[Mark, str]] = ()
    """What the marks mean."""


class Tour(NamedTuple):
    """Points to read one at a time, and then moves that can play by themselves."""

    points: Sequence[Scene]
    moves: Sequence[Scene] = ()
    """The table before each move, and after the last."""
    name: str = ""
    """What those moves are."""

    @property
    def invitation(self) -> str:
        return f"The {self.name} takes {count(len(self.moves) - 1, 'move')}."


def of_loss(game: Game, loss: Loss, view: View) -> Tour:
    (story, *reasons), view = loss.points, replace(view, status="✗ lost")
    points = [_point("Why it is lost", story, view)]
    if loss.limit:
        note = f"{story[0]} There are no details, as {reached(loss.limit)}."
        return Tour([points[0]._replace(text=note)])
    for number, (words, reason) in enumerate(zip(reasons, loss.why.reasons, strict=True), 1):
        label, sighted = f"Reason {number} of {len(reasons)}", replace(view, in_sight=reason.card)
        points.append(_point(label, words, sighted))
    if not (loss.best_try and loss.ending):
        return Tour(points)
    *scenes, end = _line("best try", game, loss.best_try, [""] * len(loss.best_try), view)
    marks = dict.fromkeys(loss.ending[1], Mark.STUCK)
    end = Scene(end.label, loss.ending[0], replace(end.view, marks=marks))
    return Tour(points, [*scenes, end], "best try")


def of_plan(game: Game, moves: Sequence[Move], view: View) -> Tour:
    *scenes, end = _line("plan", game, moves, record_of(game).purposes(moves), view)
    text = "That wins the game." if not any(end.view.columns) else "The game can still be won."
    return Tour([], [*scenes, end._replace(text=f"{text} Your own cards have not moved.")], "plan")


def of_traps(game: Game, trap: str, losing: Sequence[Move], view: View) -> Tour:
    """All the cards that must not move, and if there are several moves, each on its own."""
    view, key = replace(view, status="traps"), [(Mark.STUCK, "loses if it moves now")]
    cards = (card for move in losing for card in game.columns[move.src][-move.count :])
    points = [Scene("Traps", trap, replace(view, marks=dict.fromkeys(cards, Mark.STUCK)), key)]
    for number, move in enumerate(losing if len(losing) > 1 else [], 1):
        label, text = f"Trap {number} of {len(losing)}", f"Moving {game.describe(move)} now loses."
        points.append(Scene(label, text, _pointing(view, move, Mark.STUCK)))
    return Tour(points)


def _point(label: str, words: Words, view: View) -> Scene:
    marks = {card: _MARKS[role] for card, role in words[1].items()}
    key = [(mark, words) for mark, words in _KEY.items() if mark in marks.values()]
    return Scene(label, words[0], replace(view, marks=marks), key)


def _pointing(view: View, move: Move, mark: Mark) -> View:
    cards = view.columns[move.src][-move.count :]
    marks, targets = dict.fromkeys(cards, mark), frozenset([move.dst])
    return replace(view, marks=marks, targets=targets, in_sight=cards[0])


def _line(
    name: str, game: Game, moves: Sequence[Move], notes: Sequence[str], view: View
) -> list[Scene]:
    """The table before each move, and after the last."""
    games = along(game, moves)
    views = [
        replace(view, columns=g.columns, foundations=g.foundations, status=name) for g in games
    ]
    scenes = [
        Scene(
            f"{name.capitalize()}, move {at + 1} of {len(moves)}",
            f"Move {games[at].describe(move)}. {notes[at]}".rstrip(),
            _pointing(views[at], move, Mark.CHOSEN),
        )
        for at, move in enumerate(moves)
    ]
    return [*scenes, Scene(f"The end of the {name}", "", views[-1])]
