"""The tasks on which the Rust engine and the reference are compared.

A `Game` has its cards checked once, when it is made, while the reference's public functions check
them on every call. So both sides' positions are made before the clock starts, and the reference is
called below its check.
"""

import functools
from collections.abc import Callable, Sequence
from typing import NamedTuple

from simple_simon import Game, perft, solve
from simple_simon.reference._cards import as_position
from simple_simon.reference._rules import after_checking, moves_in, sequences
from simple_simon.reference._search import decide

from .race import Attempt, Solver
from .timing import DisagreementError, Times, compare, timed

REFERENCE_NODES = 5_000
"""Where the reference gives up on a deal, unless it is told otherwise."""

MOST_WINS = 100
"""Listing and playing follow the wins of at most this many deals, which bounds their memory."""


class Task(NamedTuple):
    """Work that both engines can be given. Each side returns an answer, and they must agree."""

    size: int
    """How many positions or moves it has, or for perft how many starts."""
    rust: Callable[[], object]
    python: Callable[[], object]


def measure(task: Task) -> tuple[Times, object]:
    """Both sides' times, and their common answer."""
    answer, check = task.rust(), task.python()
    if answer != check:
        raise DisagreementError(f"a count, {answer} against {check}")
    return compare(task.rust, task.python), answer


def listing(games: Sequence[Game]) -> Task:
    """Lists the legal moves of each position along the games' wins, and counts them."""
    stops = []
    for start in games[:MOST_WINS]:
        game = start.copy()
        for move in solve(start).moves:
            stops.append(Game.from_columns(game.columns))
            game.push(move)
    positions = [as_position(game.columns) for game in stops]
    return Task(
        len(stops),
        lambda: sum(len(game.legal_moves) for game in stops),
        lambda: sum(len(moves_in(position)) for position in positions),
    )


def playing(games: Sequence[Game]) -> Task:
    """Plays the games' wins, checking that each move is legal, and counts the games won."""
    wins = [(game, solve(game).moves) for game in games[:MOST_WINS]]
    plain = [
        (as_position(game.columns), [(it.src, it.dst, it.count) for it in line])
        for game, line in wins
    ]

    def rust() -> int:
        won = 0
        for start, line in wins:
            game = start.copy()
            for move in line:
                game.push(move)
            won += game.is_won
        return won

    def python() -> int:
        return sum(not any(functools.reduce(after_checking, line, start)) for start, line in plain)

    return Task(sum(len(line) for _, line in wins), rust, python)


def counting(games: Sequence[Game], depth: int) -> Task:
    """Perft from each game. Both sides take the same shortcuts."""
    positions = [as_position(game.columns) for game in games]
    return Task(
        len(games),
        lambda: sum(perft(game, depth) for game in games),
        lambda: sum(sequences(position, depth) for position in positions),
    )


def reference_solver(max_nodes: int = REFERENCE_NODES) -> Solver:
    def attempt(game: Game) -> Attempt:
        position = as_position(game.columns)
        seconds, (verdict, _, nodes) = timed(lambda: decide(position, max_nodes))
        return Attempt(seconds, verdict, nodes)

    return attempt
