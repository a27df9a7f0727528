"""What the page of ``solve --html`` says about a win or a loss, and that of ``review``."""

from collections.abc import Sequence
from dataclasses import replace

from ... import Move
from ..._analysis.explain import Explanation
from ..._analysis.review import Review
from ..._cards import Card
from ..._game import Game, record_of
from ..._limits import reached
from ..._render.page import Chapter, Scene, Tint, page
from ..._words import Text, count
from ..games import along


def page_of_win(game: Game, moves: Sequence[Move]) -> str:
    """The moves in their steps."""
    games = along(game, moves)
    scenes, length = _move_scenes(games, moves), count(len(moves), "move")
    steps = record_of(game).position.steps(moves)
    chapters = [Chapter(heading, scenes[start:stop]) for heading, start, stop in steps]
    text = f"Won in {length}." if moves else "This game is already won."
    end = Chapter("The end", [Scene(games[-1].columns, "Won", text)])
    return page(
        record_of(game).title(), f"Winnable in {length}" if moves else "Won", [*chapters, end]
    )


def page_of_loss(game: Game, why: Explanation) -> str:
    """The heart of the loss, its reasons one at a time, and then its best try."""
    heart, reasons, moves, ending = why._text, why._reasons, why._best_try, why._ending
    note = "Press Play for the best try." if moves else ""
    if why._limit:
        note = f"There are no details, as {reached(why._limit)}."
    scenes = [Scene(game.columns, "In short", heart, note, tints=_tints(heart))]
    scenes += [
        Scene(
            game.columns,
            label=f"Reason {number} of {len(reasons)}",
            text=reason._text,
            number=str(number),
            tints=_tints(reason._text),
        )
        for number, reason in enumerate(reasons, 1)
    ]
    chapters = [Chapter("Why it is lost", scenes)]
    if moves:
        games = along(game, moves)
        chapters.append(
            Chapter("The best try", [*_move_scenes(games, moves), _end(games[-1], ending)])
        )
    return page(record_of(game).title(), "Unwinnable", chapters)


def page_of_review(before: Game, turn: Sequence[Move], found: Review, plan: Sequence[Move]) -> str:
    """The losing `turn` and the table after it, and then the better `plan` from the same table."""
    number, words, lost, better = (
        found.move_number,
        found._text,
        along(before, turn),
        along(before, plan),
    )
    played = [
        replace(scene, label=f"Move {number}", number=str(number), note="This turn lost the game.")
        for scene in _move_scenes(lost, turn)
    ]
    result = Scene(lost[-1].columns, f"After move {number}", words, tints=_tints(words))
    back = Scene(before.columns, f"Back to before move {number}", "The game can still be won.")
    end = Scene(better[-1].columns, "Where that leads", "The game can still be won from here.")
    chapters = [
        Chapter("What went wrong", [*played, result]),
        Chapter("The better plan", [back, *_move_scenes(better, plan), end]),
    ]
    return page(record_of(before).title(), f"Lost at move {number}", chapters)


def _tints(text: Text) -> dict[Card, Tint]:
    return {card: Tint[role.name] for card, role in text.roles.items()}


def _end(game: Game, ending: Text) -> Scene:
    tints = dict.fromkeys(ending.roles, Tint.LEFT)
    return Scene(game.columns, "How it ends", ending, tints=tints)


def _move_scenes(games: Sequence[Game], moves: Sequence[Move]) -> list[Scene]:
    purposes = record_of(games[0]).position.purposes(moves)
    return [
        Scene(
            game.columns,
            label=f"Move {number} of {len(moves)}",
            text=record_of(game).position.describe(move),
            note=purposes[number - 1],
            number=str(number),
            move=move,
        )
        for number, (game, move) in enumerate(zip(games, moves, strict=False), 1)
    ]
