import re
from xml.etree import ElementTree

import pytest

import simple_simon as ss
from simple_simon import _svg as svg
from support import random_game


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
