"""A player's questions: what now, why not, where did it go wrong, and how hard is it."""

from collections.abc import Iterator
from threading import Event

from . import _core
from ._answers import Difficulty, Explanation, Note, Plan, Review
from ._core import DEFAULT_MAX_MEMORY, Limits, Move
from ._errors import Limit, UndecidedError
from ._game import AnyGame
from ._solving import Verdict


def hint(
    game: AnyGame,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> Move | None:
    """The first move of a shortest win, or `None` when the `game` is won or cannot be.

    Where a fraction of a second proves no win shortest, it is that of a short one. It depends on
    the position alone, and following hints always wins, as long as no limit cuts one short. It
    takes the limits of `solve`, and raises `UndecidedError` if one leaves no answer.

    >>> game = ss.Game.deal(24)
    >>> while move := ss.hint(game):
    ...     game.push(move)
    >>> game.is_won
    True
    """
    return _core.hint(game, Limits(timeout, max_nodes, max_memory, cancel).budget())


def plan(
    game: AnyGame,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> Plan | None:
    """What to play next and what to avoid, or `None` when the `game` is won or cannot be.

    It takes the limits of `solve`, and raises `UndecidedError` if one leaves any part open. With
    neither `timeout` nor `max_nodes`, all but the first move gets about a second's worth of nodes.
    On a hard position the later moves may then be as good as hints without being the same, and
    `losing_moves` may be `None`.

    >>> found = ss.plan(1)
    >>> found.moves[0] == ss.hint(1), [ss.Game.deal(1).describe(it) for it in found.losing_moves]
    (True, ['2♥ onto 3♦'])
    """
    found, _, _, limit = _core.advise(game, Limits(timeout, max_nodes, max_memory, cancel).budget())
    if limit and not (timeout is None and max_nodes is None and limit is Limit.NODES):
        raise UndecidedError(limit)
    return found


def analyze(
    game: AnyGame,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> dict[Move, Verdict]:
    """The verdict after each legal move of the `game`.

    The moves share the limits of `solve`. The verdict is unknown for those that one leaves open.

    >>> verdicts = ss.analyze(ss.Game.deal(24))
    >>> verdicts[ss.Move.parse("3-6")]
    <Verdict.WINNABLE: 'winnable'>
    """
    return _core.analyze(game, Limits(timeout, max_nodes, max_memory, cancel).budget())


def distances(
    game: AnyGame,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> dict[Move, int | None]:
    """For each legal move of the `game`, the length of the shortest win that begins with it.

    That is `None` for a move that loses. It takes the limits of `solve` with ``shortest=True``,
    and raises `UndecidedError` if one leaves a length unproved.

    >>> ss.distances(24)[ss.hint(24)]
    67
    """
    return _core.distances(game, Limits(timeout, max_nodes, max_memory, cancel).budget())


def annotate(
    game: AnyGame,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> tuple[Note, ...]:
    """A `Note` of what each of the `game`'s turns cost, whether it is won, lost or unfinished.

    It takes the limits of `solve`, and with neither `timeout` nor `max_nodes` it ends within
    seconds. A note that a limit leaves unproved is not `exact`. It raises `UndecidedError` only if
    one leaves no win to go by, as when it is not known whether the game is lost.

    >>> game = ss.Game.deal(1)
    >>> game.push("9-4")
    >>> print(*ss.annotate(game))
    Turn 1, 2♥ onto 3♦, lost the game. Better was ...
    """
    return _core.annotate(game, Limits(timeout, max_nodes, max_memory, cancel).budget())[0]


def explain(
    game: AnyGame,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> Explanation | None:
    """Why a `game` is lost, or `None` if it is not.

    It takes the limits of `solve`, and raises `UndecidedError` if one leaves no answer. All its
    searching is done before it returns.

    >>> ss.Card.parse("JH") in ss.explain(ss.Game.deal(6)).stuck
    True
    """
    now, budget = _as_it_stands(game), Limits(timeout, max_nodes, max_memory, cancel).budget()
    return _core.explain(now, budget)[0] if _core.is_lost(now, budget) else None


def review(
    game: AnyGame,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> Review:
    """Finds the move after which a `game` could no longer be won, if there is one.

    The text also says what that move took away and what the better one would have led to, as far
    as the limits of `solve` allow. When one is reached before the move is found, the status is
    undecided, and `suspects` says how far it came.

    >>> print(ss.review(ss.Game.deal(6)))
    This game was lost from the start: no play could have won it.
    """
    return _core.review(game, Limits(timeout, max_nodes, max_memory, cancel).budget())[0]


def prove(
    game: AnyGame,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> bytes | None:
    """A certificate that a `game` is lost, or `None` if it can be won.

    `reference.check_proof` checks it in plain Python, from the rules alone. It takes the limits of
    `solve`, and raises `UndecidedError` if one leaves no answer.

    >>> game = ss.Game.deal(6)
    >>> ss.reference.check_proof(game.columns, ss.prove(game))
    True
    """
    import gzip

    now, budget = _as_it_stands(game), Limits(timeout, max_nodes, max_memory, cancel).budget()
    text = _core.certificate(now, budget) if _core.is_lost(now, budget) else None
    return None if text is None else gzip.compress(text.encode(), 6, mtime=0)


def _as_it_stands(game: AnyGame) -> AnyGame:
    """For a question of two searches, between which another thread could play."""
    return _core.record_of(game).without_history().game()


def difficulty(
    game: AnyGame,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> Difficulty | None:
    """How hard a `game` is for a person from its current position, or `None` when it is lost.

    A position has the same grade in every release. It takes the limits of `solve`, and raises
    `UndecidedError` if one leaves no answer.

    >>> ss.difficulty(ss.Game.deal(24)) in list(ss.Difficulty), ss.difficulty(ss.Game.deal(6))
    (True, None)
    """
    return _core.difficulty(game, Limits(timeout, max_nodes, max_memory, cancel).budget())


def win_rate(
    game: AnyGame,
    *,
    games: int = 200,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> float | None:
    """The share of so many `games` that the simulated player wins, or `None` if the `game` is lost.

    With 200 this is the number behind `difficulty`, and more give a finer measure. It takes the
    limits of `solve`, and raises `UndecidedError` if one leaves no answer.

    >>> ss.win_rate(ss.Game.deal(24)), ss.win_rate(ss.Game.deal(6))
    (0.595, None)
    """
    games = _core.check_count("games", games, 1)
    wins = _core.wins_in(games, game, Limits(timeout, max_nodes, max_memory, cancel).budget())
    return None if wins is None else wins / games


def find_deals(
    span: str | range | None = None,
    *,
    difficulty: Difficulty | str | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> Iterator[tuple[str, Difficulty]]:
    """Yields the id and the grade of each winnable deal, working only as far as it is read.

    The same arguments give the same deals in every release. The limits of `solve` hold for each
    deal, and it raises `UndecidedError` if one leaves a deal without a grade.

    Args:
        span: The deals, such as ``"ms1-1000"`` or ``range(1, 1001)``. `None` is 1 to 999,999,999.
        difficulty: The only grade to yield, or its name.
        seed: With one, the deals come in a random order that it fixes, each of them once.

    >>> next(ss.find_deals(difficulty="expert", seed=2026))
    ('343043870', <Difficulty.EXPERT: 4>)
    """
    wanted = None if difficulty is None else as_difficulty(difficulty)
    limits = Limits(timeout, max_nodes, max_memory, cancel)
    graded = ((deal, _core.difficulty(deal, limits.budget())) for deal in _core.Deals(span, seed))
    return ((deal, grade) for deal, grade in graded if grade and wanted in (None, grade))


def as_difficulty(value: Difficulty | str) -> Difficulty:
    """The grade that a `Difficulty`, its number or its name stands for."""
    names = ", ".join(repr(str(grade)) for grade in Difficulty)
    wanted = f"difficulty must be a Difficulty or one of {names}"
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise TypeError(f"{wanted}, not {type(value).__name__}")
    try:
        return Difficulty(value)
    except ValueError:
        raise ValueError(f"{wanted}, not {value!r}") from None
