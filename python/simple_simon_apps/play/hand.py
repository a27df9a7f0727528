"""The player's hand: the cards chosen, and what each key, click and drop does with them."""

from collections.abc import Callable
from typing import NamedTuple

from simple_simon import Card, Game, Move
from simple_simon._core import Record, faces, record_of

from .table.layout import Spot


class Held(NamedTuple):
    column: int
    cards: int


class Hand:
    """It changes nothing itself. It calls `play` with a move that is allowed, or else `say`."""

    def __init__(
        self, game: Callable[[], Game], play: Callable[[Move], None], say: Callable[[str], None]
    ) -> None:
        self._game, self._play, self._say = game, play, say
        self.cursor = 0
        self.shows_cursor = False
        """The cursor stays out of sight while the mouse is in use."""
        self.held: Held | None = None
        self._suggested: Move | None = None

    @property
    def _position(self) -> Record:
        return record_of(self._game())

    @property
    def cards(self) -> tuple[Card, ...]:
        return self._game().columns[self.held.column][-self.held.cards :] if self.held else ()

    @property
    def moves(self) -> list[Move]:
        """What can be done with the cards held, the most obvious first."""
        if self._suggested:
            return [self._suggested]
        return self._position.destinations(*self.held) if self.held else []

    def empty(self) -> None:
        self.held = self._suggested = None

    def put_back(self) -> None:
        self.empty()
        self._say("")

    def suggest(self, move: Move) -> None:
        self.cursor, self.held, self._suggested = move.src, Held(move.src, move.count), move

    def _take(self, column: int, cards: int) -> None:
        self.cursor, self.held, self._suggested = column, Held(column, cards), None
        if moves := self.moves:
            gesture = "Enter" if self.shows_cursor else "Double click"
            self._say(f"{gesture}: {self._game().describe(moves[0])}.")
        else:
            self._say(f"There is nowhere for {faces(self.cards)} to go.")

    def _try(self, move: Move) -> None:
        self.empty()
        if refusal := self._position.refusal(move):
            self._say(f"Not allowed: {refusal}.")
        else:
            self._play(move)

    def choose(self, column: int | None = None) -> None:
        """Takes the cards of a column, or puts those held on it. `None` is the cursor's."""
        self.shows_cursor, game = True, self._game()
        self.cursor = column = self.cursor if column is None else column
        if self.held and self.held.column != column:
            self._try(self._position.fitted(Move(self.held.column, column, self.held.cards)))
        elif self.held or not game.columns[column]:
            self.put_back()
        else:
            self._take(column, self._position.natural_count(column))

    def move_cursor(self, step: int) -> None:
        self.shows_cursor = True
        self.cursor = (self.cursor + step) % len(self._game().columns)

    def take_more(self, step: int) -> None:
        self.shows_cursor = True
        column, cards = self.held or (self.cursor, 0)
        if size := len(self._game().columns[column]):
            self._take(column, max(1, min(size, cards + step)))

    def play_obvious(self) -> None:
        if not self.held:
            self.choose()
        if self.held and self.held.column != self.cursor:
            self.choose()
        elif moves := self.moves:
            self._try(moves[0])

    def send_up(self) -> None:
        chosen = (move for move in self.moves if move.dst is None)
        if move := next(chosen, None) or self._position.finished_suit():
            self._try(move)
        else:
            self._say("No suit is finished yet: it takes all 13 cards, from king down to ace.")

    def clicked(self, spot: Spot | None, is_double: bool) -> None:
        self.shows_cursor, held = False, self.held
        if spot is None:
            self.put_back()
        elif spot.column is None:
            self.send_up()
        elif held and held.column != spot.column:
            move = Move(held.column, spot.column, held.cards)
            if spot.cards and self._position.refusal(move):  # "Take these instead."
                self._take(spot.column, spot.cards)
            else:
                self._try(self._position.fitted(move))
        elif held == (spot.column, spot.cards) and is_double:
            self.cursor = spot.column
            self.play_obvious()
        elif spot.cards and held != (spot.column, spot.cards):
            self._take(spot.column, spot.cards)
        else:
            self.put_back()

    def dragged(self, column: int, cards: int, over: Spot | None) -> None:
        self.shows_cursor = False
        self.cursor, self.held, self._suggested = column, Held(column, cards), None
        move = next((move for move in self.moves if over and move.dst == over.column), None)
        self._say(f"Drop: {self._game().describe(move)}." if move else "")

    def dropped(self, column: int, cards: int, onto: Spot | None) -> None:
        if onto is None or onto.column == column:
            self.put_back()
        else:
            self._try(Move(column, onto.column, cards))
