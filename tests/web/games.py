"""Games such as a fair player leaves behind."""

import random
from functools import cache

import simple_simon as ss
from support import after

SLIPS = 0.15
"""The share of turns that are chosen by chance, among those that keep the win."""


def piles_of(game):
    """The games after each turn that moves a pile of mixed suits."""
    for src, column in enumerate(game.columns):
        for count in range(2, len(column) + 1):
            for move in game._record.destinations(src, count):
                other = game.copy()
                other.push_pile(src, move.dst, count) if move.dst is not None else other.push(move)
                if len(other.turns[-1]) > 1:
                    yield other


@cache
def _played(deal):
    game, chance = ss.Game.deal(deal), random.Random(deal)
    while not game.is_won and (hint := ss.hint(game)):
        slip = after(game, [chance.choice(game.legal_moves)])
        slip = chance.choice([slip, *list(piles_of(game))[:2]])
        is_slip = chance.random() < SLIPS and ss.solve(slip).winnable
        game = slip if is_slip else after(game, [hint])
    return game


def played(deal):
    """A win with some wasted moves, and some piles."""
    return _played(deal).copy()


def thrown_away(deal, turns=4):
    """`played` for so many turns or more, until a turn loses, if one can, and then one more."""
    game = played(deal)
    while len(game.turns) > turns:
        game.pop()
    while game.legal_moves and ss.solve(game).winnable:
        tries = (after(game, [move]) for move in game.legal_moves)
        losing = (it for it in tries if it.legal_moves and not ss.solve(it).winnable)
        game = next(losing, None) or after(game, [ss.hint(game)])
    return after(game, game.legal_moves[:1])
