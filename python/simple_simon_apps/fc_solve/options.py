"""Freecell Solver's command line, as far as it bears on Simple Simon."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from simple_simon import ParseError

from . import presets
from .output import Style

_STYLES = {
    ("-p", "--parseable-output"): {"parseable": True},
    ("-t", "--display-10-as-t"): {"ten_as_t": True},
    ("-m", "--display-moves"): {"moves": True, "positions": False},
    ("-sam", "--display-states-and-moves"): {"moves": True, "positions": True},
    ("-sn", "--standard-notation"): {"notation": True, "notation_counts": False},
    ("-snx", "--standard-notation-extended"): {"notation": True, "notation_counts": True},
}
_RULES = {
    "--freecells-num": "0+",
    "--stacks-num": "0*10",
    "--decks-num": "0*1",
    "--sequences-are-built-by": "suit|rank",
    "--sequence-move": "(un)?limited",
    "--empty-stacks-filled-by": "any|all",
}
"""The flags that change a game's rules, each with the values that leave Simple Simon as it is."""

_MAX_INCLUDES = 100

# These steer Freecell Solver's own search or display, and mean nothing to ours.
_IGNORED_FLAGS = """
    -c --canonized-order-output -pi --display-parent-iter -sel --show-exceeded-limits -hoi
    --hint-on-intractable --reparent-states --calc-real-depth -nst --next-soft-thread -nht
    --next-hard-thread -ni --next-instance -nf --next-flare -s --state-output
"""
_IGNORED_WITH_VALUE = """
    -md --max-depth -mss --max-stored-states -tmss --trim-max-stored-states -to --tests-order -dto
    --depth-tests-order -dto2 --depth-tests-order2 -me --method -asw --a-star-weight
    --a-star-weights -seed -sp --set-pruning -opt-to --optimization-tests-order --patsolve-x-param
    --patsolve-y-param -step --soft-thread-step --st-name --prelude --scans-synergy --flare-name
    --flares-plan --flares-choice -fif --flares-iters-factor --cache-limit --iter-output-step
"""


@dataclass
class Request:
    game: str = "freecell"
    changed_rules: frozenset[str] = frozenset()
    """The flags whose last value, since the game was named, is not Simple Simon's."""
    style: Style = field(default_factory=Style)
    board: str | None = None
    output: str | None = None
    flag_files: tuple[str, ...] = ()
    max_iterations: int | None = None
    optimize: bool = False
    show_iterations: bool = False
    asks: str | None = None
    """``"help"`` or ``"version"``."""
    fault: str | None = None
    """What is wrong with the command line. The real program may know better."""

    @property
    def is_simple_simon(self) -> bool:
        return self.game == "simple_simon"

    @property
    def is_ours(self) -> bool:
        return self.is_simple_simon and not self.changed_rules


def parse(arguments: Sequence[str]) -> Request:
    """Raises `ParseError` if a file of flags cannot be read, as the game is then unknown."""
    parser = _Parser()
    parser.read(arguments)
    return parser.request


class _Parser:
    def __init__(self) -> None:
        self.request = Request()
        self._includes = 0
        self._folder = ""
        """Where the preset that is being read keeps its files."""

    def read(self, words: Sequence[str], *, included: bool = False) -> None:
        rest = iter(words)
        for word in rest:
            before = replace(self.request)
            if word != "-" and word.startswith("-"):
                self._option(word, rest)
            elif included:
                self._unknown(word)
            elif self.request.board is None:
                self.request.board = word
            if before.board is not None and before.is_ours:
                # The real program stops reading at the board, so it would play Simple Simon.
                self.request.game, self.request.changed_rules = before.game, before.changed_rules

    def _option(self, option: str, rest: Iterator[str]) -> None:
        request = self.request

        def value() -> str:
            text = next(rest, None)
            if text is None:
                request.fault = f'The option "{option}" needs a value.'
            return text or ""

        if style := next((s for names, s in _STYLES.items() if option in names), None):
            request.style = request.style._replace(**style)
        elif option in ("-g", "--game", "--preset"):
            request.game, request.changed_rules = value(), frozenset()
        elif option in _RULES:
            request.changed_rules -= {option}
            if not re.fullmatch(_RULES[option], value()):
                request.changed_rules |= {option}
        elif option == "--reset":
            self.request = Request(board=request.board, asks=request.asks, fault=request.fault)
        elif option == "--read-from-file":
            request.flag_files += (name := value(),)
            self._include(presets.read_flags(name, self._folder))
        elif option in ("-l", "--load-config"):
            self._preset(value())
        elif option in ("-mi", "--max-iters"):
            if re.fullmatch("-?[0-9]{1,30}", limit := value()):
                request.max_iterations = int(limit) if int(limit) >= 0 else None
            else:
                request.fault = f'The option "{option}" needs a whole number.'
        elif option in ("-o", "--output"):
            request.output = value()
        elif option in ("-opt", "--optimize-solution"):
            request.optimize = True
        elif option in ("-i", "--iter-output"):
            request.show_iterations = True
        elif option in ("-h", "--version") or option.startswith("--help"):
            request.asks = "version" if option == "--version" else "help"
        elif option in _IGNORED_WITH_VALUE.split():
            value()
        elif option not in _IGNORED_FLAGS.split():
            self._unknown(option)

    def _preset(self, name: str) -> None:
        """A preset tunes the real program's search, so its -opt and unknown flags are dropped."""
        optimize, fault, outer = self.request.optimize, self.request.fault, self._folder
        words, folder = presets.find(name)
        self._folder = folder or outer
        self._include(words)
        self.request.optimize, self.request.fault, self._folder = optimize, fault, outer

    def _include(self, words: Sequence[str]) -> None:
        self._includes += 1
        if self._includes > _MAX_INCLUDES:
            raise ParseError("a preset or a file of flags includes itself")
        self.read(words, included=True)

    def _unknown(self, word: str) -> None:
        self.request.fault = f'Unknown option "{word}". Type "fc-solve --help" for usage.'
