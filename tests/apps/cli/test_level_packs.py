"""``deals --shortest``."""

import json

import simple_simon as ss
from support import SLOW_DEAL, assert_wins, names

DRAW = ["deals", "--difficulty", "easy", "--seed", 7, "--count", 4]


def test_a_pack_has_the_same_deals_with_their_cards_and_shortest_wins(cli):
    plain, pack = (json.loads(cli(*DRAW, "--json", *more).out) for more in ([], ["--shortest"]))
    lines = cli(*DRAW, "--shortest").out.splitlines()
    for entry, level, line in zip(plain["deals"], pack["deals"], lines, strict=True):
        game, moves = ss.Game.deal(entry["deal"]), [ss.Move(**move) for move in level["moves"]]
        assert level.items() > entry.items()
        assert tuple(map(tuple, level["columns"])) == names(game)
        assert_wins(game, moves)
        assert level["lower_bound"] == len(moves)
        assert line == f"{entry['deal']}\teasy\t{len(moves)}"


def test_a_par_that_is_not_proved_is_a_range(cli):
    result = ss.solve(SLOW_DEAL, shortest=True, max_nodes=400_000)
    code, out, _ = cli("deals", f"{SLOW_DEAL}-{SLOW_DEAL}", "--shortest", "--max-nodes", 400_000)
    assert (code, out.split()[-1]) == (0, f"{result.lower_bound}-{len(result.moves)}")


def test_a_deal_that_a_limit_stops_is_left_out_aloud(cli):
    code, out, err = cli("deals", "1-2", "--shortest", "--max-nodes", 0)
    assert (code, out, err.count("is left out")) == (4, "", 2)
