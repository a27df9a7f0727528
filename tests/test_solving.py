import itertools
import pickle

import pytest

import simple_simon as ss
from simple_simon import Verdict
from support import HARD_LOST_DEAL, LOST_DEAL, after, assert_wins, data_rows, game_of, names


def test_a_win():
    game = ss.Game.deal(24)
    result = ss.solve(game)
    assert (result.verdict, result.limit) == (Verdict.WINNABLE, None)
    assert 0 < result.lower_bound <= 67 <= len(result.moves)
    assert result.optimal == (result.lower_bound == len(result.moves))
    assert (game, game.history) == (ss.Game.deal(24), ())
    assert_wins(game, result.moves)
    assert pickle.loads(pickle.dumps(result)) == result
    assert repr(result).startswith(f"<Result: winnable in {len(result.moves)} moves")
    with pytest.raises(TypeError, match="verdict"):
        bool(result)


@pytest.mark.parametrize("deal", [LOST_DEAL, HARD_LOST_DEAL])
def test_a_loss(deal):
    result = ss.solve(ss.Game.deal(deal))
    assert (result.verdict, result.moves, result.limit) == (Verdict.UNWINNABLE, (), None)


def test_a_finished_game_is_won_in_no_moves():
    result = ss.solve(game_of("|||||||||"), shortest=True)
    assert (result.verdict, result.moves, result.optimal) == (Verdict.WINNABLE, (), True)


def test_the_known_verdicts():
    lost = {int(deal) for deal, _ in data_rows("verdicts.tsv")}
    for deal, result in enumerate(ss.solve_many(range(1, 16001)), 1):
        assert result.verdict == ("unwinnable" if deal in lost else "winnable"), deal
        assert after(ss.Game.deal(deal), result.moves).is_won == (deal not in lost)


def test_the_known_hard_deals_and_positions():
    cases = [(ss.Game.deal(row[0]), row[1]) for row in data_rows("hard.tsv")]
    cases += [(game_of(row[2]), row[1]) for row in data_rows("positions.tsv")]
    for game, verdict in cases:
        result = ss.solve(game)
        assert result.verdict == verdict, names(game)
        if verdict == "winnable":
            assert_wins(game, result.moves)


def test_a_result_does_not_depend_on_what_was_solved_before():
    deals = [24, HARD_LOST_DEAL, 1141, LOST_DEAL, 5387]
    forwards = [ss.solve(ss.Game.deal(deal)) for deal in deals]
    assert [ss.solve(ss.Game.deal(deal)) for deal in reversed(deals)] == forwards[::-1]


def test_shortest_wins_are_no_longer_than_the_known_ones():
    rows = data_rows("shortest.tsv")
    results = ss.solve_many((deal for deal, _ in rows), shortest=True)
    for (deal, length), result in zip(rows, results, strict=True):
        assert result.optimal
        assert len(result.moves) <= int(length), deal
        assert_wins(ss.Game.deal(deal), result.moves)


def test_the_shortest_win_may_keep_a_finished_suit_on_the_table():
    (text,) = (row[2] for row in data_rows("positions.tsv") if "43 moves" in row[0])
    result = ss.solve(game_of(text), shortest=True)
    assert (len(result.moves), result.optimal) == (43, True)


def test_a_shortest_search_improves_as_it_is_given_more():
    game = ss.Game.deal(20)
    first, best = ss.solve(game), ss.solve(game, shortest=True)
    budgets = [first.nodes + (best.nodes - first.nodes) // share for share in (100, 4)]
    results = [*(ss.solve(game, shortest=True, max_nodes=nodes) for nodes in budgets), best]
    assert (results[0].limit, results[0].optimal) == ("nodes", False)
    for earlier, later in itertools.pairwise(results):
        assert earlier.lower_bound <= later.lower_bound <= len(later.moves) <= len(earlier.moves)
    assert (len(best.moves), best.optimal, best.limit) == (71, True, None)


@pytest.mark.parametrize("threads", [None, 1, 3])
def test_solve_many_equals_solve(threads):
    inputs = [HARD_LOST_DEAL, "ms40000", ss.Game.deal(3), *range(1, 300)]
    games = [item if isinstance(item, ss.Game) else ss.Game.deal(item) for item in inputs]
    assert list(ss.solve_many(inputs, threads=threads)) == [ss.solve(game) for game in games]


def test_solve_many_reads_an_endless_input_lazily():
    deals = itertools.count(1)
    results = ss.solve_many(deals, threads=2)
    assert next(deals) == 1
    assert len(list(itertools.islice(results, 100))) == 100
    results.close()
    assert next(deals) < 40_000


def test_solve_many_takes_each_game_as_it_was_when_read():
    game = ss.Game.deal(24)
    line = ss.solve(game).moves

    def positions():
        for move in line:
            yield game
            game.push(move)

    expected = [ss.solve(after(game, line[:played])) for played in range(len(line))]
    assert list(ss.solve_many(positions())) == expected


def test_solve_many_answers_the_games_before_a_bad_one():
    results = ss.solve_many([1, 2, "x", 4])
    assert [next(results).verdict, next(results).verdict] == ["winnable"] * 2
    with pytest.raises(ss.ParseError, match="'x' is not a deal id"):
        next(results)


def test_a_game_squeezed_out_of_memory_is_retried_alone():
    game, memory = ss.Game.deal(HARD_LOST_DEAL), 2**16
    while (alone := ss.solve(game, max_memory=memory)).limit == "memory":
        memory *= 2
    assert ss.solve(game, max_memory=memory // 16).limit == "memory"
    assert list(ss.solve_many([game] * 3, threads=16, max_memory=memory)) == [alone] * 3
