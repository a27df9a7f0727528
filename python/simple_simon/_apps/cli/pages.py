"""What the page of ``solve --html`` says about a win or a loss."""

from collections.abc import Sequence

from ... import Move
from ..._analysis.explain import Explanation
from ..._analysis.pointing import Point, end_of_best_try, tour
from ..._analysis.purpose import purpose
from ..._analysis.steps import steps
from ..._cards import Card
from ..._game import Game
from ..._game_tools import along, title
from ..._limits import reached
from ..._render.page import Chapter, Scene, Tint, page
from ..._words import count, describe


def page_of_win(game: Game, moves: Sequence[Move]) -> str:
    """The moves in their steps."""
    games = along(game, moves)
    scenes, length = _move_scenes(games, moves), count(len(moves), "move")
    chapters = [Chapter(heading, [scenes[i] for i in span]) for heading, span in steps(game, moves)]
    text = f"Won in {length}." if moves else "This game is already won."
    end = Chapter("The end", [Scene(games[-1].columns, "Won", text)])
    return page(title(game), f"Winnable in {length}" if moves else "Won", [*chapters, end])


def page_of_loss(game: Game, why: Explanation) -> str:
    """The heart of the loss, its reasons one at a time, and then its best try."""
    heart, reasons, moves, limit = tour(game, why)
    note = "Press Play for the best try." if moves else ""
    if limit:
        note = f"There are no details, as {reached(limit)}."
    scenes = [Scene(game.columns, "In short", heart.text, note, tints=_tints(heart))]
    scenes += [
        Scene(
            game.columns,
            label=f"Reason {number} of {len(reasons)}",
            text=reason.text,
            number=str(number),
            tints=_tints(reason),
        )
        for number, reason in enumerate(reasons, 1)
    ]
    chapters = [Chapter("Why it is lost", scenes)]
    if moves:
        games = along(game, moves)
        chapters.append(Chapter("The best try", [*_move_scenes(games, moves), _end(games[-1])]))
    return page(title(game), "Unwinnable", chapters)


def _tints(point: Point) -> dict[Card, Tint]:
    return {card: Tint[role.name] for card, role in point.roles.items()}


def _end(game: Game) -> Scene:
    tints = dict.fromkeys(game.pinned, Tint.LEFT)
    return Scene(game.columns, "How it ends", end_of_best_try(game), tints=tints)


def _move_scenes(games: Sequence[Game], moves: Sequence[Move]) -> list[Scene]:
    return [
        Scene(
            game.columns,
            label=f"Move {number} of {len(moves)}",
            text=describe(game.columns, move),
            note=purpose(game, move, *moves[number : number + 1]),
            number=str(number),
            move=move,
        )
        for number, (game, move) in enumerate(zip(games, moves, strict=False), 1)
    ]
