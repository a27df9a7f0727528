"""The game's files as earlier releases wrote them, brought to the current version."""

from bisect import bisect_right
from itertools import accumulate
from typing import Any

import msgspec

from simple_simon import ParseError


def autosave(document: dict[str, Any]) -> dict[str, Any]:
    """Version 1 knows no restart, and only where the solver's first move is."""
    play = document.get("play")
    if not isinstance(play, dict) or play.get("version") != 1:
        return document
    redo, first = document.get("redo", []), play.get("solver_from")
    try:
        ends = list(accumulate(map(len, document["turns"] + redo)))
        solver = [] if first is None else [bisect_right(ends, first)]
    except (KeyError, TypeError):
        raise ParseError('"turns" and "redo" should be lists, and "solver_from" a number') from None
    usual = {"seconds": 0, "hints": 0, "from_start": True, "solver_won": False, "opened_won": False}
    new = {"version": 2, "earlier": [], "redo": redo, "solver": solver}
    return document | {
        "play": usual | play | new | {"saw_verdict": bool(document.get("saw_verdict"))}
    }


def profile(document: dict[str, Any]) -> dict[str, Any]:
    """Version 1 has `unaided_moves` apart or not at all, and the times of wins with hints too."""
    if (document.get("format"), document.get("version")) != ("simple-simon-profile", 1):
        return document
    unaided = msgspec.convert(document.get("unaided_moves"), dict[str, Any] | None)
    games = msgspec.convert(document.get("games"), dict[str, dict[str, Any]])
    for name, game in games.items():
        if game.get("hints") != 0:
            game["seconds"] = None
        elif unaided is None:  # It is the nearest that was recorded.
            game["unaided_moves"] = game.get("moves")
        game.setdefault("unaided_moves", (unaided or {}).get(name))
    return document | {"version": 2, "games": games}
