"""Run by each wheel's Python: prints what the wheel answers, a line for each question."""

import sys
import sysconfig

import simple_simon as ss

DEALS = [*range(1, 301), 32000, 10**19, "ms8589934591", "solvitaire:0"]


def main() -> None:
    if sysconfig.get_config_var("Py_GIL_DISABLED") and vars(sys)["_is_gil_enabled"]():
        sys.exit("importing the package turned the GIL on")
    games = [ss.Game.deal(deal) for deal in DEALS]
    for game in games:
        show(f"deal {game.deal_id}", ss.solve(game))
    for game, result in zip(games[:20], ss.solve_many(games[:20]), strict=True):
        show(f"deal {game.deal_id} in a batch", result)
    for game in games[:5]:
        show(f"deal {game.deal_id} shortest", ss.solve(game, shortest=True, max_nodes=200_000))
        print(f"deal {game.deal_id} grade:", ss.difficulty(game))
        print(f"deal {game.deal_id} distances:", *ss.distances(game).values())


def show(question: str, result: ss.Result) -> None:
    print(f"{question}: {result.verdict.value}, {result.nodes} nodes,", *result.moves)


if __name__ == "__main__":
    main()
