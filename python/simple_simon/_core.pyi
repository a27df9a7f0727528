"""The extension, which the library and the applications share. Only `Move` and `Result` are public.

Their docstrings repeat those in the Rust source, for editors.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from threading import Event
from types import ModuleType
from typing import Any, Final, Literal, Self, TypeAlias, final

from typing_extensions import disjoint_base

from . import Card, DealId, Difficulty, Explanation, Game, Limit, Note, Plan, Review, Suit, Verdict
from ._game import AnyCard, AnyGame, AnyMove

_Words: TypeAlias = tuple[str, dict[Card, Literal["named", "needed", "buried", "stuck"]]]
"""A text, and the role of each card in it."""

VERSION: str
DEFAULT_MAX_MEMORY: int
MAX_THREADS: int
MOST_BYTES: int
"""The size of the largest file that is read."""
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
    verdict: Final[Verdict]
    """Winnable, unwinnable, or unknown."""
    winnable: Final[bool]
    """Whether the game can be won. For an unknown verdict it raises `UndecidedError`."""
    moves: Final[tuple[Move, ...]]
    """The win, foundation moves included; empty for any other verdict."""
    nodes: Final[int]
    """The effort of the search, in steps that do not depend on the machine."""
    seconds: Final[float]
    """The time that the search took."""
    limit: Final[Limit | None]
    """What stopped the search early, if anything did."""
    lower_bound: Final[int]
    """No win has fewer moves than this."""
    optimal: Final[bool]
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
class Record:
    """What a `Game` wraps: a start and the legal moves played from it. Each call is atomic."""

    @staticmethod
    def of_deal(id: DealId) -> Record: ...
    @staticmethod
    def from_columns(columns: Iterable[Iterable[AnyCard]]) -> Record: ...
    @staticmethod
    def from_deck(deck: Iterable[AnyCard]) -> Record: ...
    @staticmethod
    def decode(data: bytes) -> Record: ...
    @staticmethod
    def from_json(text: str) -> Record: ...
    @staticmethod
    def unpack(data: bytes) -> Record: ...
    def pack(self) -> bytes: ...
    def write(self, format: str) -> str: ...
    def game(self) -> Game: ...
    def copy(self) -> Record: ...
    def start(self) -> Record: ...
    def without_history(self) -> Record: ...
    def deal_id(self) -> str | None: ...
    def columns(self) -> tuple[tuple[Card, ...], ...]: ...
    def foundations(self) -> frozenset[Suit]: ...
    def pinned(self) -> frozenset[Card]: ...
    def key(self) -> bytes: ...
    def canonical_key(self) -> bytes: ...
    def encode(self) -> bytes: ...
    def moves(self) -> tuple[Move, ...]: ...
    def turns(self) -> tuple[tuple[Move, ...], ...]: ...
    def is_won(self) -> bool: ...
    def legal_moves(self) -> tuple[Move, ...]: ...
    def is_legal(self, move: AnyMove) -> bool: ...
    def is_reversible(self, move: AnyMove) -> bool: ...
    def play(self, move: AnyMove) -> None: ...
    def play_pile(self, pile: Move) -> None: ...
    def undo(self) -> Move: ...
    def undo_to(self, length: int) -> tuple[Move, ...]:
        """Takes back whole turns until at most `length` moves are left, and gives the earliest."""

    def perft(self, depth: int) -> int: ...
    def title(self) -> str: ...
    def table(self, marked: Iterable[Card], color: bool) -> str: ...
    def verdict_text(self, is_lost: bool) -> str: ...
    def describe(self, pile: AnyMove) -> str: ...
    def refusal(self, pile: Move) -> str | None:
        """Why a run or a pile cannot move now, if it cannot."""

    def purposes(self, line: Iterable[Move]) -> list[str]:
        """A sentence on what each move of a legal line achieves."""

    def steps(self, line: Iterable[Move]) -> list[tuple[str, int, int]]:
        """A legal line in steps: each one's heading, and where its moves start and stop."""

    # The core's `gestures` and `finishing` explain these.
    def destinations(self, column: int, count: int) -> list[Move]: ...
    def natural_count(self, column: int) -> int: ...
    def fitted(self, pile: Move) -> Move: ...
    def finished_suit(self) -> Move | None: ...
    def plain_finish(self) -> list[Move]: ...

@final
class Deals:
    """The ids of a range of deals: in order, or as `seed` draws them in every release."""

    def __new__(cls, span: str | range | None, seed: int | None) -> Self: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> str: ...

@disjoint_base
class Session:
    """A game in play, from a saved game or from `to_json`. The core's `Session` has its rules."""

    seconds: int
    def __new__(cls, stored: str) -> Self: ...
    def to_json(self) -> str: ...
    record: Final[Record]
    hints: Final[int]
    is_from_start: Final[bool]
    solver_won: Final[bool]
    opened_won: Final[bool]
    has_solvers_moves: Final[bool]
    is_players_own: Final[bool]
    is_unaided: Final[bool]
    has_steps: Final[bool]
    def play(self, pile: Move, *, by_solver: bool = False) -> None: ...
    def restart(self) -> None: ...
    def undo(self) -> Literal["turn", "restart"] | None: ...
    def undo_to(self, length: int) -> int: ...
    def redo(self) -> Literal["turn", "restart"] | None: ...
    def count_hint(self) -> None: ...
    def count_verdict(self) -> bool: ...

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
    timeout: Final[float | None]
    max_nodes: Final[int | None]
    max_memory: Final[int | None]
    cancel: Final[Event | None]
    def budget(self) -> Budget: ...

@final
class Budget:
    """Limits that searches share: each takes its time and its nodes from what is left."""

@final
class Batch:
    """A pool of threads that solves games, and gives their results in order."""

    def __new__(cls, threads: int | None, limits: Limits, shortest: bool) -> Self: ...
    def feed(self, jobs: Iterator[AnyGame]) -> None:
        """Takes as many of `jobs` as the workers need now."""

    def take(self) -> list[Result] | None:
        """The next results, perhaps none yet, after a short wait; `None` when all are taken."""

    def close(self) -> None:
        """Stops the workers."""

@final
class Runner:
    """Makes a survey's rows on the threads that call it, which share the limit of memory."""

    def __new__(
        cls, threads: int, limits: Limits, shortest: bool, grade: bool, moves: bool
    ) -> Self: ...
    def rows(
        self, prefix: str, first: int, places: bytes, boards: Sequence[str] | None, seconds: float
    ) -> tuple[int, dict[str, list[bytes]]]:
        """Solves deals in turn, and begins none after `seconds`.

        Each deal's number is `first` plus a little-endian 16-bit number in `places`. With `boards`,
        it only names the board. Returns the count of rows, and the Arrow buffers of each column.
        """

    def cancel(self) -> None:
        """Ends every call of `rows`, with the rows that it has finished."""

def use_package(package: ModuleType) -> None:
    """Hands the extension the classes that are written in Python, so that it imports nothing."""

def record_of(game: AnyGame) -> Record: ...
def as_move(value: AnyMove) -> Move: ...
def card(name: str) -> Card: ...
def runs(cards: Iterable[Card]) -> list[tuple[Card, ...]]: ...
def is_deal_id(text: str) -> bool: ...
def deal_range(span: str | range) -> tuple[str, int, int]:
    """The numbering's prefix, the first number, and the number after the last."""

def deal_ids(prefix: str, first: int, count: int) -> list[bytes]:
    """The ids of consecutive deals, as the buffers of an Arrow column."""

def check_count(name: str, value: float, least: int = 0) -> int:
    """`value` as an int that the extension can hold. A whole float such as ``1e6`` will do."""

def check_threads(threads: int | None) -> int | None: ...
def check_boards(lines: Sequence[str], first: int) -> list[bool]:
    """Whether each line of a file of boards holds one. Raises `ParseError` for a bad line."""

def read(data: str | bytes, *, is_columns: bool = False) -> tuple[Record, str | None]:
    """The game in any format, and for a board, how its lines were taken."""

def decode(data: bytes) -> str: ...
def as_seen(text: str) -> str: ...
def encoding_of(start: bytes) -> str: ...
def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Replaces a file, so that a crash or a full disk leaves the old one or the new."""

def faces(cards: Iterable[Card]) -> str: ...
def count(number: int, noun: str) -> str: ...
def listed(items: Sequence[str]) -> str: ...
def reached(limit: str) -> str: ...
def in_ascii(text: str) -> str: ...
def printable(text: str, stream: object) -> str:
    """`text`, with suit letters and hyphens if the encoding of `stream` has no symbols."""

def solve(
    game: AnyGame,
    timeout: float | None,
    max_nodes: int | None,
    max_memory: int | None,
    cancel: Event | None,
    shortest: bool,
) -> Result: ...
def short_win(game: AnyGame, nodes: int, budget: Budget) -> Result:
    """`solve`, and then at most so many `nodes` of shortening. A win never reports a limit."""

def shortest_win(
    game: AnyGame, watch: Callable[[int | None, int], object], budget: Budget
) -> Result:
    """Now and then, `watch` is given the length of the best win so far, and the lower bound."""

def analyze(game: AnyGame, budget: Budget) -> dict[Move, Verdict]: ...
def review(game: AnyGame, budget: Budget) -> tuple[Review, _Words, tuple[Move, ...], str | None]:
    """Also its words, the start of its advice's win, and words for the table before the loss."""

# The others raise `UndecidedError` at a limit. A game called `lost` must be known to be lost.
def hint(game: AnyGame, budget: Budget) -> Move | None: ...
def advise(game: AnyGame, budget: Budget) -> tuple[Plan | None, str, str | None, Limit | None]:
    """Also the words, with or without a plan; those of its trap; and what cut it short."""

def distances(game: AnyGame, budget: Budget) -> dict[Move, int | None]: ...
def annotate(
    game: AnyGame, budget: Budget
) -> tuple[tuple[Note, ...], str | None, list[tuple[int, _Words, tuple[Move, ...]]]]:
    """Also how it compares with par; and the costliest turns' numbers, words and better plans."""

def is_lost(game: AnyGame, budget: Budget) -> bool: ...
def explain(
    lost: AnyGame, budget: Budget
) -> tuple[Explanation, list[_Words], _Words | None, Limit | None]:
    """Also its words and each reason's; those after the best try; and what left those two open."""

def certificate(lost: AnyGame, budget: Budget) -> str | None: ...
def difficulty(game: AnyGame, budget: Budget) -> Difficulty | None: ...
def wins_in(games: int, game: AnyGame, budget: Budget) -> int | None:
    """How many of `games` games the simulated player wins, or `None` for a loss."""

@final
class Episodes:
    """Games for agents. A call gives the bytes of their observations, masks and endings."""

    def __new__(
        cls,
        seeds: Sequence[int],
        difficulty: str | None,
        end_when_lost: bool,
        most_steps: int | None,
        restarts: bool,
    ) -> Self: ...
    def reset(
        self, seeds: Sequence[int | None], deals: Sequence[DealId], limits: Limits
    ) -> list[bytearray]: ...
    def step(self, actions: bytes, limits: Limits) -> list[bytearray]:
        """Each of the `actions` has 16 bits."""

    def look(self, limits: Limits) -> list[bytearray]: ...
    def has_begun(self) -> bool: ...
    def deals(self) -> list[str]: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...

def action_of(game: AnyGame, move: AnyMove) -> int: ...
