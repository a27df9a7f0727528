"""What the page of ``solve --html`` says about a win or a loss."""

from collections.abc import Sequence

from .._analysis.purpose import purpose
from .._analysis.steps import steps
from .._core import Move
from .._game import Game
from .._game_tools import along, title
from .._render.page import Chapter, Scene, page
from .._words import count, describe


def page_of_win(game: Game, moves: Sequence[Move]) -> str:
    """The moves in their steps."""
    games = along(game, moves)
    scenes, length = _move_scenes(games, moves), count(len(moves), "move")
    chapters = [Chapter(heading, [scenes[i] for i in span]) for heading, span in steps(game, moves)]
    text = f"Won in {length}." if moves else "This game is already won."
    end = Chapter("The end", [Scene(games[-1].columns, "Won", text)])
    return page(title(game), f"Winnable in {length}" if moves else "Won", [*chapters, end])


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
