"""The widget that shows the table, and turns the mouse's events into clicks, drags and drops."""

from dataclasses import replace
from typing import Protocol

from textual import events
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widget import Widget

from .layout import Layout, Scale, Spot
from .painter import Drag, paint
from .view import View


class Hand(Protocol):
    """Whoever moves the cards. It is called at once, so the next event meets the new position."""

    def clicked(self, spot: Spot | None, is_double: bool) -> None: ...

    def dragged(self, column: int, cards: int, over: Spot | None) -> None:
        """Cards were picked up, or have come over another column."""

    def dropped(self, column: int, cards: int, onto: Spot | None) -> None: ...


class Table(Widget):
    """Without a `hand`, the cards are only to be looked at."""

    ALLOW_SELECT = False

    def __init__(self, hand: Hand | None = None) -> None:
        super().__init__()
        self.view = View()
        self._hand = hand
        self._grip: Drag | None = None
        """The cards that the button was pressed on, as they lay."""
        self._pressed_at = Offset()
        self._drag: Drag | None = None
        self._was_dragged = False
        self._scrolled = 0
        self._strips: list[Strip] = []

    @property
    def places(self) -> Layout:
        scale = Scale.of(self.size.width, self.app.size.height, self.view.large_cards)
        return Layout(self.size, scale, list(map(len, self.view.columns)), self._scrolled)

    def show(self, view: View) -> None:
        old, self.view = self.view, view
        if view.columns != old.columns:
            self.let_go()
        if (view.columns, view.in_sight) != (old.columns, old.in_sight):
            self._bring_into_sight()
        self._paint()

    def let_go(self) -> None:
        """Ends a drag, with the cards back where they were."""
        if self._grip:
            self._grip = self._drag = None
            self.release_mouse()
            self._paint()

    def scroll_back(self, rows: int) -> None:
        most = max(map(self.places.overflow, range(len(self.view.columns))))
        self._scrolled = max(0, min(most, self._scrolled + rows))
        self._paint()

    def _bring_into_sight(self) -> None:
        places = replace(self.places, scrolled=0)
        self._scrolled = 0
        for column, cards in enumerate(self.view.columns):
            if self.view.in_sight in cards:
                region = places.cards(column)[cards.index(self.view.in_sight)]
                self._scrolled = max(0, places.top - region.y)

    def _paint(self) -> None:
        old, self._strips = self._strips, paint(self.view, self.places, self._drag)
        for y, strip in enumerate(self._strips):
            if y >= len(old) or strip != old[y]:
                self.refresh(Region(0, y, self.size.width, 1))

    def render_line(self, y: int) -> Strip:
        if y >= len(self._strips):  # The table is drawn before it hears of its new size.
            self._strips = paint(self.view, self.places, self._drag)
        return self._strips[y]

    def on_resize(self) -> None:
        self._bring_into_sight()
        self._paint()

    def on_mouse_scroll_up(self) -> None:
        self.scroll_back(1)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_back(-1)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.let_go()
        self._was_dragged = False
        spot = self.places.spot_at(event.offset)
        if self._hand and event.button == 1 and spot and spot.column is not None and spot.cards:
            corner = self.places.cards(spot.column)[-spot.cards].offset
            self._grip, self._pressed_at = Drag(spot.column, spot.cards, corner), event.offset
            self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        grip, old = self._grip, self._drag
        if not (self._hand and grip):
            return
        shift = event.offset - self._pressed_at
        if old or abs(shift.x) > 1 or abs(shift.y) > 1:  # A hand may tremble in a click.
            over = self._place_under(event.offset)
            self._drag = Drag(grip.column, grip.cards, grip.corner + shift, over)
            self._was_dragged = True
            if not old or old.over != over:
                self._hand.dragged(grip.column, grip.cards, over)
            self._paint()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        grip = self._grip
        self.let_go()
        if self._hand and grip:
            onto = self._place_under(event.offset)
            self._was_dragged |= onto != Spot(grip.column)  # Some terminals report no motion.
            if self._was_dragged:
                self._hand.dropped(grip.column, grip.cards, onto)

    def _place_under(self, point: Offset) -> Spot | None:
        spot = self.places.spot_at(point)
        return spot and Spot(spot.column)

    def on_click(self, event: events.Click) -> None:
        if self._hand and not self._was_dragged:
            self._hand.clicked(self.places.spot_at(event.offset), event.chain == 2)
        self._was_dragged = False
