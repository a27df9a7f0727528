"""Takes the README's screenshot: deal 24 some way in, with a hint.

python tools/readme_picture.py
"""

import asyncio
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from textual.app import App

import simple_simon as ss
from simple_simon_apps.play.app import SimpleSimonApp
from simple_simon_apps.play.screens.board import BoardScreen

FONTS = "'DejaVu Sans Mono', Menlo, Consolas, monospace"


def screenshot(app: App[None]) -> str:
    """The screen as SVG that asks for no font from elsewhere."""
    svg = re.sub(r"@font-face \{.*?\}\s*", "", app.export_screenshot(), flags=re.DOTALL)
    svg = re.sub(r"<!--.*?-->", "", svg).replace("Fira Code, monospace", FONTS)
    return "".join(f"{line.strip()}\n" for line in svg.splitlines() if line.strip())


async def picture(folder: Path) -> str:
    game = ss.Game.deal(24)
    for move in ss.solve(game, shortest=True).moves[:14]:
        game.push(move)
    BoardScreen.SECONDS_PER_TICK = 3600  # The picture is the same every time.
    app = SimpleSimonApp(game, folder)
    app.board.session.seconds = 102
    async with app.run_test(size=(122, 36)) as pilot:
        await pilot.press("l", "h")
        while app.workers or not app.board.rating.par:
            await pilot.pause(0.1)
        await pilot.pause()
        return screenshot(app)


def main() -> None:
    with TemporaryDirectory() as folder:
        svg = asyncio.run(picture(Path(folder)))
    (Path(__file__).parent.parent / "docs" / "game.svg").write_text(svg, "utf-8")


if __name__ == "__main__":
    main()
