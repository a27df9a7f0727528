"""The extension. A card is a number, 16 × suit + rank, and a column is `bytes` of them.

Only `Move` and `Result` are public. Their docstrings repeat those in the Rust source for editors,
and a test keeps the two alike.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from threading import Event
from typing import Any, ClassVar, Literal, Self, TypeAlias, final

from typing_extensions import disjoint_base

from ._limits import Limit
from ._result import Verdict

__all__ = [
    "SHORTEST_NODES",
    "VERSION",
    "Advice",
    "Batch",
    "Boards",
    "Budget",
    "Deal",
    "Details",
    "Draw",
    "Finding",
    "Limits",
    "Move",
    "Position",
    "Record",
    "Result",
    "Runner",
    "Session",
    "advise",
    "analyze",
    "as_move",
    "certificate",
    "check_count",
    "deal_ids",
    "details",
    "difficulty",
    "faces",
    "hint",
    "is_lost",
    "reached",
    "review",
    "short_win",
    "shortest_win",
    "solve",
    "stuck",
    "use_classes",
    "wins_in",
]

_AnyMove: TypeAlias = Move | tuple[int, int | None, int] | dict[str, Any] | str
_Words: TypeAlias = tuple[str, list[tuple[int, str]]]
"""A text, and the role of each card in it."""

VERSION: str
SHORTEST_NODES: int
"""What a shortest win gets when there is neither a time limit nor a node limit."""

# Only a tuple's type can give each part its own. At run time a move is a sequence and no tuple, so
# that ``"%s" % move`` works.
@final
class Move(tuple[int, int | None, int]):
    """The last `count` cards of column `src` go to column `dst`, or with `None` to the foundation.

    Columns count from 0. A move equals its tuple ``(src, dst, count)``, and hashes, unpacks and is
    indexed like it. Moves sort with the foundation after the columns. `str` gives a text for
    people, which counts from 1: ``8-3``, ``8-3x2`` or ``8-F``.

    >>> src, dst, count = move = ss.Move(7, 2, 2)
    >>> f"{move:>6} takes {count} cards"
    ' 8-3x2 takes 2 cards'
    """

    __match_args__ = ("src", "dst", "count")
    def __new__(cls, src: int, dst: int | None, count: int) -> Self: ...
    @staticmethod
    def parse(text: str) -> Move:
        """The move that `text` names, in the form that `str` gives. Raises `ParseError` if none.

        >>> ss.Move.parse("8-F")
        Move(src=7, dst=None, count=13)
        """

    @property
    def src(self) -> int:
        """The column that the cards leave, from 0 to 9."""

    @property
    def dst(self) -> int | None:
        """The column that they go to, from 0 to 9, or `None` for the foundation."""

    @property
    def count(self) -> int:  # type: ignore[override]
        """How many cards move. A move to the foundation takes 13."""

    def to_dict(self) -> dict[str, Any]:
        """The move as plain data, which `json.dumps` takes.

        >>> ss.Move.parse("8-F").to_dict()
        {'src': 7, 'dst': None, 'count': 13}
        """

    def __format__(self, spec: str, /) -> str: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Result:
    """The answer of `solve`. It is immutable, and equal to another if all but their `seconds` are.

    `bool(result)` raises `TypeError`, so that an unknown verdict is never taken for a loss.

    >>> result = ss.solve(ss.Game.deal(6))
    >>> result.verdict, result.moves, result.limit
    (<Verdict.UNWINNABLE: 'unwinnable'>, (), None)
    """

    # Only pickles call this: with the verdict, moves, nodes, seconds, limit and lower bound.
    def __new__(
        cls, _stored: tuple[str, tuple[Move, ...], int, float, str | None, int], /
    ) -> Self: ...
    @property
    def verdict(self) -> Verdict:
        """Winnable, unwinnable, or unknown."""

    @property
    def winnable(self) -> bool:
        """Whether the game can be won. For an unknown verdict it raises `UndecidedError`."""

    @property
    def moves(self) -> tuple[Move, ...]:
        """The win, foundation moves included; empty for any other verdict."""

    @property
    def nodes(self) -> int:
        """The effort of the search, in steps that do not depend on the machine."""

    @property
    def seconds(self) -> float:
        """The time that the search took."""

    @property
    def limit(self) -> Limit | None:
        """What stopped the search early, if anything did."""

    @property
    def lower_bound(self) -> int:
        """No win has fewer moves than this."""

    @property
    def optimal(self) -> bool:
        """Whether `moves` is proved to be a shortest win."""

    def to_dict(self) -> dict[str, Any]:
        """The result's fields as plain data, which `json.dumps` takes.

        >>> ss.solve(ss.Game.deal(6)).to_dict()
        {'verdict': 'unwinnable', 'moves': [], 'nodes': ..., 'optimal': False}
        """

    # It always raises, but `NoReturn` would make type checkers skip the code after it.
    def __bool__(self) -> bool: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Position:
    """Ten columns. It has no lock, so a position is not for threads to share."""

    def __new__(cls, columns: Sequence[bytes]) -> Self:
        """Raises `ParseError` unless the columns are ten, and hold whole suits."""

    @staticmethod
    def from_deck(deck: bytes) -> Position:
        """Deals 52 cards, or raises `ParseError`."""

    @staticmethod
    def decode(data: bytes) -> Position: ...
    def copy(self) -> Position: ...
    def columns(self) -> list[bytes]:
        """Each column's cards, deepest first."""

    def key(self) -> bytes:
        """Equal for equal layouts, column order included."""

    def canonical_key(self) -> bytes:
        """Equal for layouts that have the same columns, in any order."""

    def encode(self) -> bytes: ...
    def pinned(self) -> bytes:
        """The cards that rest on a card not one rank higher."""

    def is_reversible(self, move: _AnyMove) -> bool:
        """Raises `IllegalMoveError` unless `move` is legal."""

    def foundations(self) -> bytes:
        """The numbers of the suits that have gone up."""

    def run_length(self, column: int) -> int: ...
    def destinations(self, column: int, count: int) -> list[Move]:
        """Where the last `count` cards of `column` can go, the most obvious place first."""

    def natural_count(self, column: int) -> int:
        """How many cards of `column` a player most likely means."""

    def fitted(self, pile: Move) -> Move:
        """`pile`, or if that cannot move, however many cards can go between the same places."""

    def finished_suit(self) -> Move | None: ...
    def plain_finish(self) -> list[Move]:
        """The moves that win a game which needs no more thought; otherwise none."""

    def is_won(self) -> bool: ...
    def legal_moves(self) -> tuple[Move, ...]: ...
    def play(self, move: _AnyMove) -> None:
        """Plays a single move, or raises `IllegalMoveError` and changes nothing."""

    def expand_pile(self, pile: _AnyMove) -> tuple[Move, ...]:
        """The single moves that carry a run or a pile. Raises `IllegalMoveError` if none do."""

    def describe(self, pile: _AnyMove) -> str:
        """A run's or a pile's move in words. Raises `IllegalMoveError` unless it can be played."""

    def purposes(self, line: Iterable[Move]) -> list[str]:
        """A sentence on what each move of a legal line achieves."""

    def steps(self, line: Iterable[Move]) -> list[tuple[str, int, int]]:
        """A legal line in steps: each one's heading, and where its moves start and stop."""

    def perft(self, depth: int) -> int:
        """The number of legal move sequences of length `depth`."""

@final
class Deal:
    """A numbered deal. `str` gives its id."""

    def __new__(cls, prefix: str, number: int) -> Self:
        """`prefix` is ``""``, ``"ms"`` or ``"solvitaire:"``. Raises `ParseError` out of range."""

    def position(self) -> Position: ...

@final
class Draw:
    """Each number from `start` up to `stop` once, in an order that no release changes."""

    USUAL_DEALS: ClassVar[tuple[int, int]]
    def __new__(cls, start: int, stop: int, seed: Sequence[int]) -> Self:
        """`seed` is a number in words of 32 bits, the lowest first."""

    def __iter__(self) -> Self: ...
    def __next__(self) -> int: ...

@final
class Record:
    """A start and the legal moves played from it, grouped in turns.

    Each call is atomic between threads; take a `copy` to read several things of one moment. A
    refused move raises `IllegalMoveError` and changes nothing. With `continues_turn`, moves join
    the last turn instead of beginning one.
    """

    deal_id: str | None
    def __new__(cls, start: Position, deal_id: str | None = None) -> Self: ...
    @staticmethod
    def of_deal(deal: Deal) -> Record: ...
    @staticmethod
    def from_json(text: str) -> Record:
        """Reads a saved game, or raises `ParseError`."""

    def to_json(self) -> str: ...
    def copy(self) -> Record: ...
    @property
    def start(self) -> Position:
        """A copy of the position before the first move."""

    @property
    def position(self) -> Position:
        """A copy of the position after the last move."""

    @property
    def moves(self) -> tuple[Move, ...]:
        """The single moves. The tuple is made anew each time."""

    def turns(self) -> tuple[tuple[Move, ...], ...]: ...
    def title(self) -> str:
        """Such as ``Deal 24 after 3 moves``."""

    def verdict_text(self, is_lost: bool) -> str:
        """The first answer to why the game is lost, which may be that it is not."""

    def is_won(self) -> bool: ...
    def legal_moves(self) -> tuple[Move, ...]: ...
    def is_legal(self, move: _AnyMove) -> bool: ...
    def allows(self, pile: Move) -> bool:
        """Whether a run or a pile can move now."""

    def play(self, move: _AnyMove, *, continues_turn: bool = False) -> None: ...
    def play_turn(self, moves: Iterable[_AnyMove], *, continues_turn: bool = False) -> None:
        """Plays all of `moves` in one turn, or none of them."""

    def play_pile(self, pile: Move, *, continues_turn: bool = False) -> None:
        """Moves a run, or a descending pile of mixed suits, in one turn."""

    def undo(self) -> Move:
        """Takes back the last single move. Raises `IndexError` if there is none."""

    def undo_to(self, length: int) -> tuple[tuple[Move, ...], ...]:
        """Takes back whole turns until at most `length` moves are left; gives them, last first."""

@disjoint_base
class Session:
    """A game in play, from a saved game or from `to_json`. The core's `Session` has its rules."""

    seconds: int
    def __new__(cls, stored: str) -> Self: ...
    def to_json(self) -> str: ...
    @property
    def record(self) -> Record: ...
    @property
    def hints(self) -> int: ...
    @property
    def is_from_start(self) -> bool: ...
    @property
    def solver_won(self) -> bool: ...
    @property
    def opened_won(self) -> bool: ...
    @property
    def has_solvers_moves(self) -> bool: ...
    @property
    def is_players_own(self) -> bool: ...
    @property
    def is_unaided(self) -> bool: ...
    @property
    def has_steps(self) -> bool: ...
    def play(self, pile: Move, *, by_solver: bool = False) -> None: ...
    def restart(self) -> None: ...
    def undo(self) -> Literal["turn", "restart"] | None: ...
    def undo_to(self, length: int) -> int: ...
    def redo(self) -> Literal["turn", "restart"] | None: ...
    def count_hint(self) -> None: ...
    def count_verdict(self) -> None: ...

@final
class Limits:
    """The limits of a search, checked. A bad one raises an error that names its keyword."""

    def __new__(
        cls,
        timeout: float | None,
        max_nodes: int | None,
        max_memory: int | None,
        cancel: Event | None = None,
    ) -> Self: ...
    @property
    def timeout(self) -> float | None: ...
    @property
    def max_nodes(self) -> int | None: ...
    @property
    def max_memory(self) -> int | None: ...
    @property
    def cancel(self) -> Event | None: ...
    def budget(self) -> Budget: ...

@final
class Budget:
    """Limits that searches share: each takes its time and its nodes from what is left."""

@final
class Batch:
    """A pool of threads that solves games, and gives their results in order."""

    def __new__(cls, threads: int | None, limits: Limits, shortest: bool) -> Self: ...
    def feed(self, jobs: Iterator[Record | Deal]) -> None:
        """Takes as many of `jobs` as the workers need now."""

    def take(self) -> list[Result] | None:
        """The next results, perhaps none yet, after a short wait; `None` when all are taken."""

    def close(self) -> None:
        """Stops the workers."""

@final
class Boards:
    """The boards on some lines. `read_other` gets the index of each line that the core refuses."""

    def __new__(cls, lines: Sequence[str], read_other: Callable[[int], Record]) -> Self: ...

@final
class Runner:
    """Makes a survey's rows on the threads that call it, which share the limit of memory."""

    def __new__(
        cls, threads: int, limits: Limits, shortest: bool, grade: bool, moves: bool
    ) -> Self: ...
    def rows(
        self, prefix: str, first: int, places: bytes, boards: Boards | None, seconds: float
    ) -> tuple[int, dict[str, list[bytes]]]:
        """Solves deals in turn, and begins none after `seconds`.

        Each deal's number is `first` plus a little-endian 16-bit number in `places`. With `boards`,
        it only names the board. Returns the count of rows, and the Arrow buffers of each column.
        """

    def cancel(self) -> None:
        """Ends every call of `rows`, with the rows that it has finished."""

@final
class Finding:
    """What `review` found. The fields mean what those of `simple_simon.Review` do."""

    @property
    def status(self) -> Literal["winnable", "thrown_away", "lost_from_start", "undecided"]: ...
    @property
    def text(self) -> _Words: ...
    @property
    def losing_move(self) -> int | None: ...
    @property
    def move_number(self) -> int | None: ...
    @property
    def better_move(self) -> Move | None: ...
    @property
    def advice(self) -> Move | None: ...
    @property
    def plan(self) -> list[Move]:
        """The advice, and the moves that following hints makes after it."""

    @property
    def suspects(self) -> tuple[int, int] | None: ...
    @property
    def limit(self) -> str | None: ...

@final
class Advice:
    """A hint with its plan. It has no moves when the game is won or cannot be."""

    @property
    def text(self) -> _Words: ...
    @property
    def moves(self) -> list[Move]: ...
    @property
    def purposes(self) -> list[str]: ...
    @property
    def losing_moves(self) -> list[Move] | None: ...
    @property
    def trap(self) -> _Words | None: ...
    @property
    def limit(self) -> str | None:
        """What cut the moves short or left the losing moves open, if anything did."""

@final
class Details:
    """What the second search of an explanation found."""

    @property
    def text(self) -> _Words: ...
    @property
    def reasons(self) -> list[tuple[int, bytes, _Words]]:
        """Each blocker, its buried cards, and the words."""

    @property
    def best_try(self) -> list[Move]: ...
    @property
    def ending(self) -> _Words: ...

def use_classes(
    parse_error: type[Exception],
    illegal_move_error: type[Exception],
    undecided_error: type[Exception],
    limit: type[Limit],
    verdict: type[Verdict],
) -> None:
    """Hands the extension the classes that are written in Python, so that it imports nothing."""

def as_move(value: _AnyMove) -> Move:
    """The move that a `Move`, a text or three numbers stand for."""

def check_count(name: str, value: float, least: int = 0) -> int:
    """`value` as an int that the extension can hold. A whole float such as ``1e6`` will do."""

def solve(
    record: Record,
    timeout: float | None,
    max_nodes: int | None,
    max_memory: int | None,
    cancel: Event | None,
    shortest: bool,
) -> Result: ...
def short_win(record: Record, nodes: int, budget: Budget) -> Result: ...
def shortest_win(
    record: Record, watch: Callable[[int | None, int], object], budget: Budget
) -> Result:
    """Now and then, `watch` is given the length of the best win so far, and the lower bound."""

def deal_ids(prefix: str, first: int, count: int) -> list[bytes]:
    """The ids of consecutive deals, as the buffers of an Arrow column."""

def faces(numbers: bytes) -> str: ...
def reached(limit: str) -> str: ...
def analyze(position: Position, budget: Budget) -> dict[Move, Verdict]: ...
def review(record: Record, budget: Budget) -> Finding: ...

# The others raise `UndecidedError` at a limit. A position called `lost` must be known to be lost.
def hint(record: Record, budget: Budget) -> Move | None: ...
def advise(record: Record, budget: Budget) -> Advice: ...
def is_lost(position: Position, budget: Budget) -> bool: ...
def stuck(lost: Position, budget: Budget) -> tuple[bytes, _Words]:
    """The pinned cards that never move, and what can be said with no more search."""

def details(lost: Position, stuck: bytes, budget: Budget) -> Details: ...
def certificate(lost: Position, budget: Budget) -> str | None: ...
def difficulty(position: Position, budget: Budget) -> int | None:
    """The grade from 1 to 4, or `None` for a loss."""

def wins_in(games: int, position: Position, budget: Budget) -> int | None:
    """How many of `games` games the simulated player wins, or `None` for a loss."""
