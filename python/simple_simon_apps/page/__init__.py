"""What the page of ``solve --html`` says about a win or a loss, and that of ``review``."""

from collections.abc import Sequence
from dataclasses import replace

from simple_simon import Game, Move
from simple_simon._core import count, record_of

from ..games import Loss, Words, along, reached
from .document import Chapter, Scene, page


def page_of_win(game: Game, moves: Sequence[Move]) -> str:
    """The moves in their steps."""
    record, games = record_of(game), along(game, moves)
    scenes, length = _move_scenes(games, moves), count(len(moves), "move")
    chapters = [Chapter(title, scenes[start:stop]) for title, start, stop in record.steps(moves)]
    text = f"Won in {length}." if moves else "This game is already won."
    end = Chapter("The end", [Scene(games[-1], "Won", text)])
    return page(record.title(), f"Winnable in {length}" if moves else "Won", [*chapters, end])


def page_of_loss(game: Game, loss: Loss) -> str:
    """The heart of the loss, its reasons one at a time, and then its best try."""
    ((heart, roles), *reasons), moves = loss.points, loss.best_try
    note = "Press Play for the best try." if moves else ""
    if loss.limit:
        note = f"There are no details, as {reached(loss.limit, remedy=False)}."
    scenes = [Scene(game, "In short", heart, note, tints=roles)]
    scenes += [
        Scene(game, f"Reason {number} of {len(reasons)}", text, number=str(number), tints=roles)
        for number, (text, roles) in enumerate(reasons, 1)
    ]
    chapters = [Chapter("Why it is lost", scenes)]
    if moves and loss.ending:
        games, (text, left) = along(game, moves), loss.ending
        end = Scene(games[-1], "How it ends", text, tints=dict.fromkeys(left, "left"))
        chapters.append(Chapter("The best try", [*_move_scenes(games, moves), end]))
    return page(record_of(game).title(), "Unwinnable", chapters)


def page_of_review(game: Game, lessons: Sequence[tuple[int, Words, Sequence[Move]]]) -> str:
    """For the number, the words and the better plan of each turn: that turn, and then the plan."""
    chapters, turns = [], game.turns
    for number, (text, roles), plan in lessons:
        before = game.copy()
        record_of(before).undo_to(sum(map(len, turns[: number - 1])))
        played, better = along(before, turns[number - 1]), along(before, plan)
        scenes = [
            replace(scene, label=f"Turn {number}", number=str(number), note="As it was played.")
            for scene in _move_scenes(played, turns[number - 1])
        ]
        result = Scene(played[-1], f"After turn {number}", text, tints=roles)
        back = Scene(before, f"Back to before turn {number}", "There is a better way from here.")
        end = Scene(better[-1], "Where that leads", "The game can still be won from here.")
        chapters += [
            Chapter(f"What went wrong at turn {number}", [*scenes, result]),
            Chapter("The better plan", [back, *_move_scenes(better, plan), end]),
        ]
    return page(record_of(game.start).title(), "Review", chapters)


def _move_scenes(games: Sequence[Game], moves: Sequence[Move]) -> list[Scene]:
    steps = zip(games, moves, record_of(games[0]).purposes(moves), strict=False)
    return [
        Scene(game, f"Move {n} of {len(moves)}", record_of(game).describe(move), why, str(n), move)
        for n, (game, move, why) in enumerate(steps, 1)
    ]
