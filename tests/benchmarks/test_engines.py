"""The Rust engine beside the reference."""

import pytest

import simple_simon as ss
from simple_simon import reference
from support import names

GAMES = [ss.Game.deal(deal) for deal in range(1, 21)]
BOARDS = [names(game) for game in GAMES]
engines = pytest.mark.parametrize("engine", ["rust", "python"])


@engines
@pytest.mark.benchmark(group="move generation, 20 deals")
def test_move_generation(benchmark, engine):
    if engine == "rust":
        moves = benchmark(lambda: [game.legal_moves for game in GAMES])
    else:
        moves = benchmark(lambda: [reference.legal_moves(board) for board in BOARDS])
    assert sum(map(len, moves)) == sum(ss.perft(game, 1) for game in GAMES)


@engines
@pytest.mark.benchmark(group="perft(5), 20 deals")
def test_perft(benchmark, engine):
    perft, starts = (ss.perft, GAMES) if engine == "rust" else (reference.perft, BOARDS)
    assert benchmark(lambda: sum(perft(start, 5) for start in starts)) == 617_217


@engines
@pytest.mark.benchmark(group="solving, those of 20 deals that the reference decides")
def test_solving(benchmark, engine):
    verdicts = [reference.solve(board, max_nodes=5000)[0] for board in BOARDS]
    decided = [i for i, verdict in enumerate(verdicts) if verdict != "unknown"]
    if engine == "rust":
        found = benchmark(lambda: [ss.solve(GAMES[i]).verdict for i in decided])
    else:
        found = benchmark(lambda: [reference.solve(BOARDS[i])[0] for i in decided])
    assert found == [verdicts[i] for i in decided]
