"""Our answer to a request, in Freecell Solver's words."""

from collections.abc import Iterator

from simple_simon import Game, Result, Verdict, solve

from .options import Request
from .output import solution_lines

_NODES_TO_OPTIMIZE = 500_000
_VERDICTS = {
    Verdict.WINNABLE: "This game is solveable.",
    Verdict.UNWINNABLE: "I could not solve this game.",
    Verdict.UNKNOWN: "Iterations count exceeded.",
}


def _solve(game: Game, request: Request) -> Result:
    cap = request.max_iterations
    result = solve(game, max_nodes=cap)
    if request.optimize and result.verdict is Verdict.WINNABLE:
        nodes = result.nodes + _NODES_TO_OPTIMIZE
        return solve(game, shortest=True, max_nodes=min(nodes, cap or nodes))
    return result


def answer(request: Request, game: Game) -> Iterator[str]:
    result = _solve(game, request)
    if request.show_iterations:
        yield f"Iteration: {result.nodes}\nDepth: {len(result.moves)}"
        yield f"Stored-States: {result.nodes}\nScan: \n"
    if result.verdict is Verdict.WINNABLE:
        yield from solution_lines(game, result.moves, request.style)
    yield _VERDICTS[result.verdict]
    yield f"Total number of states checked is {result.nodes}."
    yield f"This scan generated {result.nodes} states."
