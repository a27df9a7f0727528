import json
import re
from xml.etree import ElementTree

import pytest

import simple_simon as ss
from simple_simon._render import svg
from support import LOST_DEAL, random_game


@pytest.mark.parametrize("seed", range(10))
def test_the_picture_shows_each_card_in_its_column(seed):
    game = random_game(seed)
    groups = ElementTree.fromstring(game._repr_svg_()).iterfind(".//*[@data-card]")
    at = {
        g.get("data-card"): tuple(map(int, re.findall(r"\d+", g.get("transform")))) for g in groups
    }
    assert len(at) == 52
    on_table = [str(card) for column in game.columns for card in column]
    assert sorted(on_table, key=at.get) == on_table


def test_a_marked_move(cli):
    picture = ElementTree.fromstring(cli("show", 24, "--format", "svg", "--mark", "3-6").out)
    frame = picture.find("*[@class='from']")
    assert (
        picture.find(".//*[@data-card='8D']").get("transform")
        == f"translate({frame.get('x')} {frame.get('y')})"
    )


def test_a_title_stays_text():
    title = "</text><script>alert(1)</script>"
    assert ElementTree.fromstring(svg.draw(ss.Game.deal(1).columns, title))[0].text == title


def test_the_page_is_self_contained_and_has_every_step(cli, tmp_path):
    solved = cli("solve", 24, "--json", "--html", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    steps = json.loads(re.search("const steps = (.*);", page)[1])
    game = ss.Game.deal(24)
    moves = [ss.Move(**move) for move in json.loads(solved.out)["moves"]]
    assert (len(steps), steps[0]["next"]) == (len(moves) + 1, game.describe(moves[0]))
    assert not re.search(r"\b(src|href)=|url\(", page)


def test_no_page_without_a_win(cli, tmp_path):
    assert cli("solve", LOST_DEAL, "--html", tmp_path / "page.html").code == 3
    assert not list(tmp_path.iterdir())
