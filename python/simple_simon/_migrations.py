"""The pickles of earlier releases, brought to today's form."""

from typing import Any

from . import _core

EXPLANATION_VERSION = 4


def game(document: dict[str, Any]) -> _core.Record:
    """Until version 4, a game's pickle held its saved game."""
    import json

    return _core.Record.from_json(json.dumps(document))


def explanation(state: dict[str, Any]) -> dict[str, Any]:
    """The fields of an `Explanation`, from a pickle of any version."""
    version = state.pop("_version", 1)
    if version > EXPLANATION_VERSION:
        raise ValueError(f"an explanation of version {version} needs a newer simple-simon")
    if not state.get("_columns"):  # Version 1 has only `stuck` and its text.
        return state
    record = _core.Record.from_columns(state["_columns"])
    if state["_found"] is None:  # Versions 2 and 3 put the search for the reasons off.
        budget = _core.Limits(None, None, _core.DEFAULT_MAX_MEMORY).budget()
        return vars(_core.explain(record.game(), budget)[0])
    text, reasons, best_try = state["_found"]
    fields = {"_text": text, "_position": record.key(), "_reasons": reasons, "_best_try": best_try}
    return {"stuck": state["stuck"], **fields}
