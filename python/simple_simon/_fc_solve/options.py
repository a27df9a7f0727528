"""Freecell Solver's command line, as far as it bears on Simple Simon."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from .output import Style

_STYLES = {
    ("-p", "--parseable-output"): {"parseable": True},
    ("-t", "--display-10-as-t"): {"ten_as_t": True},
    ("-m", "--display-moves"): {"moves": True, "positions": False},
    ("-sam", "--display-states-and-moves"): {"moves": True, "positions": True},
    ("-sn", "--standard-notation"): {"notation": True, "notation_counts": False},
    ("-snx", "--standard-notation-extended"): {"notation": True, "notation_counts": True},
}
_SHAPE = {"--freecells-num": "0", "--stacks-num": "10", "--decks-num": "1"}
_RULE_CHANGES = {"--sequences-are-built-by", "--sequence-move", "--empty-stacks-filled-by"}

# These steer Freecell Solver's own search or display, and mean nothing to ours.
_IGNORED_FLAGS = """
    -c --canonized-order-output -pi --display-parent-iter -sel --show-exceeded-limits -hoi
    --hint-on-intractable --reparent-states --calc-real-depth -nst --next-soft-thread -nht
    --next-hard-thread -ni --next-instance -nf --next-flare -s --state-output --reset
"""
_IGNORED_WITH_VALUE = """
    -md --max-depth -mss --max-stored-states -tmss --trim-max-stored-states -to --tests-order -dto
    --depth-tests-order -dto2 --depth-tests-order2 -me --method -asw --a-star-weight
    --a-star-weights -seed -sp --set-pruning -opt-to --optimization-tests-order --patsolve-x-param
    --patsolve-y-param -step --soft-thread-step --st-name --prelude --scans-synergy --flare-name
    --flares-plan --flares-choice -fif --flares-iters-factor --cache-limit --read-from-file -l
    --load-config --iter-output-step
"""


@dataclass
class Request:
    game: str = "freecell"
    changed_rules: bool = False
    style: Style = field(default_factory=Style)
    board: str = "-"
    output: str | None = None
    max_iterations: int | None = None
    optimize: bool = False
    show_iterations: bool = False
    asks: str | None = None
    """``"help"`` or ``"version"``."""
    fault: str | None = None
    """What is wrong with the command line. The real program may know better."""

    @property
    def is_ours(self) -> bool:
        return self.game == "simple_simon" and not self.changed_rules


def parse(arguments: Sequence[str]) -> Request:
    request, rest = Request(), iter(arguments)

    def value() -> str:
        text = next(rest, None)
        if text is None:
            request.fault = f'The option "{option}" needs a value.'
        return text or ""

    for option in rest:
        if style := next((s for names, s in _STYLES.items() if option in names), None):
            request.style = request.style._replace(**style)
        elif option in ("-g", "--game", "--preset"):
            request.game, request.changed_rules = value(), False
        elif option in _SHAPE or option in _RULE_CHANGES:
            request.changed_rules |= value() != _SHAPE.get(option)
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
        elif option == "-" or not option.startswith("-"):
            request.board = option
        elif option not in _IGNORED_FLAGS.split():
            request.fault = f'Unknown option "{option}". Type "fc-solve --help" for usage.'
    return request
