"""The exceptions that callers may catch."""


class ParseError(ValueError):
    """A text, file, card name or deal id that is not what it should be."""

    __module__ = "simple_simon"


class IllegalMoveError(ValueError):
    """A move that the rules do not allow."""

    __module__ = "simple_simon"

    # When a position refuses a move, the extension sets these: the reason with a ``{}`` for each
    # card that it names, and the numbers of those cards. `_words.why_illegal` reads them.
    _reason: str | None = None
    _cards: bytes = b""


class SurveyError(ValueError):
    """A survey's folder or cluster that cannot be used."""

    __module__ = "simple_simon"
