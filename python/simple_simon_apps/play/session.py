"""A game being played. Its undo, its restart and the help that it has had are the core's."""

import json
from typing import Self

from simple_simon import Game, _core


class Session(_core.Session):
    """It also knows what it was when it was opened, and when it was last saved."""

    def __init__(self, stored: str) -> None:
        self.opened = self.state
        self.saved: object = None
        """The `state` in which the game was last read or written."""

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(game.to_text("json"))

    @property
    def game(self) -> Game:
        """A copy of the game on the table."""
        return self.record.game()

    @property
    def state(self) -> object:
        """What tells this game from any other: its start, and its steps taken and undone."""
        document = json.loads(self.to_json())
        play = document.pop("play")
        return document, play["earlier"], play["redo"]

    @property
    def was_played(self) -> bool:
        return self.state != self.opened

    @property
    def holds_work(self) -> bool:
        """Whether it is more than a deal's number would bring back."""
        return self.has_steps or self.game.deal_id is None


def clock(seconds: int) -> str:
    """Such as ``4:05`` or ``1:04:05``."""
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def name_of(game: Game) -> str:
    return "Position" if game.deal_id is None else f"Deal {game.deal_id}"
