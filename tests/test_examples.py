"""The programs in ``examples`` run as a user would run them."""

import json
import re
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

import simple_simon as ss
from support import LOST_DEAL, TESTS, data_rows

EXAMPLES = TESTS.parent / "examples"


def output_of(name, *arguments):
    command = [sys.executable, EXAMPLES / name, *arguments]
    return subprocess.check_output(command, encoding="utf-8", timeout=120)


@pytest.fixture(scope="module")
def post():
    command = [sys.executable, EXAMPLES / "hint_service.py", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as server:

        def post(text, headers=()):
            with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
                connection.request("POST", "/", text.encode(), dict(headers))
                response = connection.getresponse()
                return response.status, json.load(response)

        try:
            port = int(server.stdout.readline().rpartition("127.0.0.1:")[2])
            yield post
        finally:
            server.kill()


def test_the_services_hints_win(post):
    game = ss.Game.deal(24)
    layout = game.to_text("table")
    while not game.is_won and len(game.history) < 200:
        status, answer = post(layout)
        game.push(ss.Move(**answer["move"]))
        layout = answer["after"]
        assert (status, ss.Game.parse(layout)) == (200, game)
    assert post(layout) == (200, {"move": None, "text": "You have won."})


def test_the_service_explains_a_loss_and_names_a_fault(post):
    game = ss.Game.deal(LOST_DEAL)
    assert post(game.to_text()) == (200, {"move": None, **ss.explain(game).to_dict()})
    status, answer = post(game.to_text().replace("JH", "JS"))
    assert (status, "duplicate card JS" in answer["error"]) == (400, True)
    status, answer = post("", {"Content-Length": "-1"})
    assert (status, "Content-Length" in answer["error"]) == (400, True)


def lost_among(count):
    return sum(int(row[0]) <= count for row in data_rows("verdicts.tsv"))


def test_the_study_finds_that_few_moves_predict_a_loss():
    lines = output_of("what_predicts_a_loss.py").splitlines()
    assert lines[0] == f"{lost_among(3000)} of 3000 deals are lost."
    assert re.fullmatch(r"legal moves +-0\.\d\d", lines[1])
