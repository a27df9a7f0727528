"""Threads that share one game. The tests hold with or without the GIL."""

import contextlib
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import simple_simon as ss
from support import PILE, after, game_of


@pytest.fixture(autouse=True)
def _switch_threads_often():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


@contextlib.contextmanager
def written_to(step, threads):
    """Calls `step` over and over on other threads, and raises whatever it raised."""
    stop = threading.Event()

    def write():
        while not stop.is_set():
            step()

    with ThreadPoolExecutor(threads) as pool:
        writers = [pool.submit(write) for _ in range(threads)]
        try:
            yield
        finally:
            stop.set()
    for writer in writers:
        writer.result()


def assert_is_whole(game):
    assert after(game.start, game.history) == game
    assert sum(game.turns, ()) == game.history
    assert all(game.turns)


def saved(game, path):
    game.save(path)
    return ss.load(path)


VIEWS = {
    "copy": lambda game, _: repr(game.copy()),
    "pickle": lambda game, _: repr(pickle.loads(pickle.dumps(game))),
    "save": lambda game, path: repr(saved(game, path)),
    "repr": lambda game, _: repr(game),
    "table": lambda game, _: game.table(),
    "svg": lambda game, _: game.svg("5-7"),
    "describe": lambda game, _: game.describe("2-10"),
    "history": lambda game, _: game.history,
    "turns": lambda game, _: game.turns,
    "equality": lambda game, _: game == game,
    "solve": lambda game, _: ss.solve(game).moves,
    "hint": lambda game, _: ss.hint(game),
}


@pytest.mark.parametrize("name", VIEWS)
def test_a_reader_sees_a_pile_moved_whole_or_not_at_all(name, tmp_path):
    game, moved, path, view = game_of(PILE), game_of(PILE), tmp_path / "game.json", VIEWS[name]
    moved.push_pile(0, 1, 3)
    allowed = {view(game, path), view(moved, path)}

    def there_and_back():
        game.push_pile(0, 1, 3)
        game._record.undo_to(0)

    with written_to(there_and_back, threads=1):
        seen = {view(game, path) for _ in range(30)}
    assert seen <= allowed


def test_many_writers_keep_the_game_whole_and_lose_no_move():
    game, changes = game_of(PILE), []

    def step():
        for move in game.legal_moves[:2]:
            with contextlib.suppress(ss.IllegalMoveError):  # Another thread came first.
                game.push(move)
                changes.append(1)
        for _ in range(3):
            with contextlib.suppress(IndexError):
                game.pop()
                changes.append(-1)

    with written_to(step, threads=3):
        for _ in range(300):
            assert_is_whole(game.copy())
    assert_is_whole(game)
    assert len(game.history) == sum(changes)
