"""What lies on the table once the cards have gone."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from simple_simon import Card, Rank, Suit

from ..look import PANEL, PAPER, ink
from ..rating import Rating
from ..session import Session, clock
from ..store.profile import Profile
from ..store.statistics import score_of, totals
from ..table.canvas import Canvas, Look, draw_card
from .parts import Line, commands


class _Kings(Widget):
    four_colors = False

    def render_line(self, y: int) -> Strip:
        canvas, width = Canvas(self.size, f"on {PANEL}"), 11
        left = (self.size.width - len(Suit) * (width + 1) + 1) // 2
        for index, suit in enumerate(Suit):
            region = Region(left + index * (width + 1), 0, width, self.size.height)
            look = Look(PAPER, ink(suit, self.four_colors))
            draw_card(canvas, region, Card(Rank.KING, suit), look, is_open=True)
        return canvas.strips()[y]


class Ending(Vertical):
    """It shows only when the game is won, and leaves the keys to the table."""

    def __init__(self) -> None:
        super().__init__()
        self._kings, self._heading = _Kings(), Line(classes="heading")
        self._figures, self._note = Line(classes="figures"), Line(classes="note")

    def compose(self) -> ComposeResult:
        yield from (self._kings, self._heading, self._figures, self._note)
        yield commands(
            ("n", "Next deal", "app.next_deal"),
            ("t", "Statistics", "app.statistics"),
            ("q", "Quit", "app.quit"),
        )

    def show(self, session: Session, rating: Rating, profile: Profile) -> None:
        self.display = session.game.is_won
        if not self.display:
            return
        moves = len(session.game.history)
        since = "" if session.is_from_start else " since the game was opened"
        heading, note = _credit(session, rating, profile)
        self._kings.four_colors = profile.settings.four_colors
        self._heading.show(heading)
        self._figures.show(
            f"Moves  {moves}{_against_par(moves, rating)}\n"
            f"Time   {clock(session.seconds)}{since}\n"
            f"Hints  {session.hints or 'none'}{since}"
        )
        self._note.show(note)


def _credit(session: Session, rating: Rating, profile: Profile) -> tuple[str, str]:
    """Whose win it is, and what it counts for."""
    uncounted = "It does not count among your wins."
    if session.opened_won:
        return "This game was won before it was opened", uncounted
    if not session.is_players_own:
        alone = session.solver_won and session.has_solvers_moves
        return "The solver won this game" if alone else "Won with the solver's help", uncounted
    grade = score_of(session, rating)[1].grade
    sums = totals(profile.scores.values(), grade)
    tally = f"Your {grade} deals: {sums.won} won of {sums.played} played."
    notes = [tally if grade else "", "" if session.is_unaided else _no_record(session)]
    return "★  You won!  ★", "\n".join(filter(None, notes))


def _no_record(session: Session) -> str:
    if not session.is_from_start:
        return "A game opened halfway sets no record."
    return f"A win with {'hints' if session.hints else 'verdicts shown'} sets no record."


def _against_par(moves: int, rating: Rating) -> str:
    if rating.par is None:
        return f" ({rating.note})" if rating.note else ""
    least, most = rating.par.least, min(rating.par.most, moves)
    if least < most:
        return f", against a par between {least} and {most}"
    return ", at par: no win is shorter" if moves == most else f", against par {most}"
