"""PySolFC's saved games (``.pso``)."""

from collections.abc import Iterator

from .._cards import Card
from .._core import Deal, Move, Record
from .._errors import IllegalMoveError, ParseError
from .._positions import refuse_other_games, to_position
from ._unpickle import Box, read_pickles

_SIMPLE_SIMON = 50
_OTHER_GAMES = {
    1: "Gypsy",
    2: "Klondike",
    8: "FreeCell",
    9: "Seahaven Towers",
    10: "Relaxed Spider",
    11: "Spider",
    13: "Forty Thieves",
    19: "Yukon",
    20: "Russian Solitaire",
    24: "Spiderette",
    29: "Scorpion",
    36: "Golf",
    38: "Pyramid",
    45: "Baker's Game",
    98: "Black Hole",
    105: "Canfield",
    258: "Eight Off",
    309: "Mrs. Mop",
    366: "Simon Jester",
}
_NAMES = frozenset({
    "builtins.getattr",
    "__builtin__.getattr",
    "pysol_cards.random.LCRandom31",
    "pysol_cards.random.LCRandom64",
    "pysol_cards.random.MTRandom",
    "pysollib.game.GameGlobalSaveInfo",
    "pysollib.game.GameGlobalStatsStruct",
    "pysollib.game.GameMoves",
    "pysollib.game.GameSaveInfo",
    "pysollib.game.GameStatsStruct",
    "pysollib.mfxutil.Struct",
    "pysollib.move.AMoveMove",
    "pysollib.pysolrandom.LCRandom31",
    "pysollib.pysolrandom.LCRandom64",
    "pysollib.pysolrandom.MTRandom",
})  # fmt: skip

_MS_BIT = 1 << 1000
"""Marks the seed of an ``ms`` deal. An imported layout also sets the bit below it."""
_STACKS = 15
_FIRST_COLUMN = 5
"""Stack 0 is the talon, and 1 to 4 are the foundations."""

Transfer = tuple[int, int, int]
"""The stack that cards leave, the stack that they go to, and how many they are."""


def recognises(data: bytes) -> bool:
    """Whether `data` is a pickle, and not a text whose title names the program."""
    return data.startswith((b"\x80", b"X\x07\0\0\0PySolFC", b"U\x07PySolFC"))


def read(data: bytes) -> Record:
    values = read_pickles(data, _NAMES)
    seed = _header(values)
    stacks = _stacks(values)
    rest = list(values)
    if rest[-1:] != ["EOF"]:
        raise ParseError("the save is cut off before its end mark")
    turns = _turns(rest)
    saved = to_position(stacks[_FIRST_COLUMN:])

    # An imported layout has no number, so the start is found by taking the moves back.
    for turn in reversed(turns):
        for src, dst, count in reversed(turn):
            stacks[src] += stacks[dst][-count:]
            del stacks[dst][-count:]
    start, deal = to_position(stacks[_FIRST_COLUMN:]), _deal(seed)
    # Until 2021, a restart could keep the number and change the cards.
    record = Record(start, str(deal) if deal and deal.position().key() == start.key() else None)

    for number, turn in enumerate(turns, 1):
        try:
            for i, (src, dst, count) in enumerate(turn):
                column = dst - _FIRST_COLUMN if dst >= _FIRST_COLUMN else None
                record.play_pile(Move(src - _FIRST_COLUMN, column, count), continues_turn=i > 0)
        except IllegalMoveError as error:
            raise ParseError(f"move {number}: {error}") from None
    if record.position.key() != saved.key():
        raise ParseError("the save is damaged: its moves do not lead to its cards")
    return record


def _deal(seed: int) -> Deal | None:
    """The deal, if it has an id. Imported layouts, deal 0 and very large seeds have none."""
    try:
        return Deal("ms" if seed & _MS_BIT else "", seed & ~_MS_BIT)
    except ParseError:
        return None


def _header(values: Iterator[object]) -> int:
    """Checks that this is a game of Simple Simon, and returns its seed."""
    if _next(values, "header") != "PySolFC":
        raise ParseError("this is a pickle, but not a PySolFC save")
    for _ in "version", "version numbers", "bookmark", "game version":
        _next(values, "header")
    game = _number(_next(values, "header"), "the game's number", range(1 << 31))
    if game != _SIMPLE_SIMON:
        name = _OTHER_GAMES.get(game, f"its game number {game}")
        raise ParseError(f"this is a PySolFC save of {name}, not of Simple Simon")
    seed = _next(values, "seed")
    if not isinstance(seed, int):
        raise _damaged("the seed")
    _next(values, "generator state")
    return seed


def _stacks(values: Iterator[object]) -> list[list[Card]]:
    def card() -> Card:
        suit, rank = divmod(_number(_next(values, "cards"), "a card", range(52)), 13)
        _next(values, "cards")  # Whether it is face up.
        return Card(rank + 1, "CSHD"[suit])

    _number(_next(values, "cards"), "the number of stacks", range(_STACKS, _STACKS + 1))
    stacks = [
        [card() for _ in range(_number(_next(values, "cards"), "a stack's size", range(53)))]
        for _ in range(_STACKS)
    ]
    cards = [card for stack in stacks[1:] for card in stack]
    refuse_other_games(cards)
    if stacks[0] or len(cards) != 52 or len(set(cards)) != 52:
        raise ParseError("the save is damaged: its stacks do not hold each card once")
    return stacks


def _turns(values: list[object]) -> list[list[Transfer]]:
    """The moves up to the current one. Those after it were undone."""
    moves = next((box for box in values if isinstance(box, Box) and box.get("history")), None)
    history = _items(moves and moves.get("history"), "the move history")
    index = _number(moves and moves.get("index"), "the current move", range(len(history) + 1))
    return [
        [_transfer(part, f"move {number}") for part in _items(turn, f"move {number}", most=4)]
        for number, turn in enumerate(history[:index], 1)
    ]


def _transfer(part: object, place: str) -> Transfer:
    if not isinstance(part, Box) or part.name != "AMoveMove":
        raise _damaged(place)
    return (
        _number(part.get("from_stack_id"), place, range(_FIRST_COLUMN, _STACKS)),
        _number(part.get("to_stack_id"), place, range(1, _STACKS)),
        _number(part.get("ncards"), place, range(1, 14)),
    )


def _next(values: Iterator[object], what: str) -> object:
    for value in values:
        return value
    raise ParseError(f"the save is cut off in its {what}")


def _number(value: object, what: str, allowed: range) -> int:
    if not isinstance(value, int) or value not in allowed:
        raise _damaged(what)
    return value


def _items(value: object, what: str, most: int | None = None) -> list[object]:
    if not isinstance(value, Box) or (most and not 0 < len(value.items) <= most):
        raise _damaged(what)
    return value.items


def _damaged(what: str) -> ParseError:
    return ParseError(f"the save is damaged: {what} is missing or impossible")
