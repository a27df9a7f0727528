"""Finding a save among the titles, comments and code fences that come with it when it is pasted.

A text that shows a sign of a save or a solution is never a board: the cards in it are those of
some earlier position, and reading them alone would drop the moves.
"""

import re

from .._errors import ParseError
from ._text import replace

_XML_START = re.compile(r"<\?xml|<!DOCTYPE|<kpat-game\b|<dealer\b")
_XML_END = re.compile(r"</(?:kpat-game|dealer)\s*>")
_XML_SIGN = re.compile(r"</?(?:kpat-game|dealer)\b|<(?:state|move|pile|card) [^<>=]{1,20}=")
_JSON_START = re.compile(
    r"""\{ \s*+ ["'“}]                          # An object,
    | \A \s*+ \{ (?! [^\n{]* \} \s* \n )        # even a damaged one, but not a title in braces;
    | \[ \s*+ (?: \[ \s*+ [\["\]] | \{ )        # a list of lists or of objects;
    | \A \s*+ \[ \s*+ " [^\[\]]*+ \] \s*+ \Z    # a list of texts, with nothing around it.
    """,
    re.VERBOSE,
)
_JSON_SIGN = re.compile(
    r"""["'“](?:format|version|start|turns|moves|tableau piles|foundations)["'”]\s*+:"""
    r"|\[\s*+\d,\s*+(?:\d|null),\s*+\d\d?\s*+\]"  # A move.
    r'|["\[]\s*+\]\s*+\]'  # The end of a list of columns.
)
_FENCE_OR_COMMENT = re.compile(r"^[ \t]*+(?:(?:```|~~~)\w*+[ \t]*+$|(?://|#).*)", re.MULTILINE)
_MOVE = r"(?:10|[1-9])-(?:10|[1-9]|F)(?:x\d\d?)?"
_SOLUTION_SIGN = re.compile(
    rf"""-=-=-=-=-=-=-=-=-=-=-=- | This\ game\ is\ solveable
    | Move\s(?:a|\d\d?)\scards?\sfrom\s | Move\sthe\ssequence\s | Move:\s\d
    | ^[ \t]*+ (?: \d++\.[ \t]++{_MOVE}\b
                 | (?:\w++:)? (?:[ \t,]*+{_MOVE}\b)++ [ \t,.]*+$
                 | (?:(?:(?:10|[1-9]){{2}}(?:v\w)?|\dh(?=\ +\d\d))\b[ \t]*+){{4,}}+$ )""",
    re.VERBOSE | re.MULTILINE,
)
_CARD = re.compile(r"(?<!\w)(?:10|[2-9ATJQK])[CDHS♠-♧](?!\w)", re.IGNORECASE)
_MOST_CARDS_IN_A_TITLE = 12
_LONGEST_TITLE = 100_000


def xml(text: str) -> str | None:
    """The XML in `text`, with as many lines above it as before, or `None` if it has none."""
    sign = _XML_SIGN.search(text)
    start = _XML_START.search(text)
    if start is None or not (sign or text[: start.start()].isspace() or start.start() == 0):
        if sign:
            raise _part(text, sign, "a KPat save")
        return None
    end = _XML_END.search(text, start.start())
    stop = end.end() if end else len(text)
    check_around(text, start.start(), stop)
    return "\n" * text.count("\n", 0, start.start()) + text[start.start() : stop]


def json(text: str) -> tuple[str, int] | None:
    """`text` without its comments, and where its JSON starts, or `None` if it has none."""
    bare = replace(_FENCE_OR_COMMENT, "", text)
    if start := _JSON_START.search(bare):
        return bare, start.end() - len(start[0].lstrip())
    if sign := _JSON_SIGN.search(text):
        raise _part(text, sign, "a saved game")
    return None


def check_around(text: str, start: int, end: int) -> None:
    """Refuses `text` if what lies around the document in it may hold more of the game."""
    for first, last in (0, start), (end, len(text)):
        if len(text[first:last].strip()) > _LONGEST_TITLE:
            raise ParseError(f"over {_LONGEST_TITLE:,} characters lie outside the saved game")
        for pattern in _XML_SIGN, _JSON_SIGN, _JSON_START, _SOLUTION_SIGN:
            if sign := pattern.search(text, first, last):
                raise _more(text, sign)
        for count, card in enumerate(_CARD.finditer(text, first, last)):
            if count == _MOST_CARDS_IN_A_TITLE:
                raise _more(text, card)


def refuse_solution(text: str) -> None:
    if sign := _SOLUTION_SIGN.search(text, 0, _LONGEST_TITLE):
        raise ParseError(
            f"{_place(text, sign)} belongs to a solution, which is not a game. "
            "Give the board alone; 'simple-simon verify' checks a solution against it"
        )


def _part(text: str, sign: re.Match[str], name: str) -> ParseError:
    return ParseError(f"{_place(text, sign)} belongs to {name} whose start is missing or damaged")


def _more(text: str, sign: re.Match[str]) -> ParseError:
    return ParseError(
        f"{_place(text, sign)} lies outside the saved game: either that is damaged, "
        "or the text holds more than one game"
    )


def _place(text: str, found: re.Match[str]) -> str:
    line = text.count("\n", 0, found.start()) + 1
    return f"line {line}: {found[0].strip()[:40]!r}"
