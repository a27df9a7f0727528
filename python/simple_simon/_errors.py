"""The exceptions that callers may catch."""


class ParseError(ValueError):
    """A text, file, card name or deal id that is not what it should be."""

    __module__ = "simple_simon"


class IllegalMoveError(ValueError):
    """A move that the rules do not allow."""

    __module__ = "simple_simon"


class SurveyError(ValueError):
    """A survey's folder or cluster that cannot be used."""

    __module__ = "simple_simon"
