"""Draws the README's picture: deal 24 some way in, with the hint marked.

python tools/readme_picture.py
"""

from pathlib import Path

import simple_simon as ss


def main() -> None:
    game = ss.Game.deal(24)
    for move in ss.solve(game, shortest=True).moves[:14]:
        game.push(move)
    path = Path(__file__).parent.parent / "docs" / "game.svg"
    path.write_text(game.svg(ss.hint(game)) + "\n", "utf-8")


if __name__ == "__main__":
    main()
