"""The hosted form. ``SIMPLE_SIMON_SITE`` names a folder from ``tools/web --site``."""

import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import simple_simon as ss
from support import after
from web.driving import TALL_PHONE, board


class Host:
    """Serves a copy of the site under a path."""

    def __init__(self, folder):
        self.site = shutil.copytree(os.environ["SIMPLE_SIMON_SITE"], folder / "some" / "path")
        handler = partial(SimpleHTTPRequestHandler, directory=folder)
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}/some/path/"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()


@pytest.fixture
def host(tmp_path):
    if not os.environ.get("SIMPLE_SIMON_SITE"):
        pytest.skip("the site is not built: set SIMPLE_SIMON_SITE to a folder of tools/web --site")
    host = Host(tmp_path)
    yield host
    host.stop()


@pytest.fixture
def visitor(visit, host):
    tab = visit("#deal=1", TALL_PHONE, host=host.url)
    tab.page.wait_for_function("navigator.serviceWorker.controller")
    tab.devtools.send("Network.clearBrowserCache")
    return tab


def test_it_can_be_installed(visitor):
    assert visitor.devtools.send("Page.getAppManifest")["errors"] == []
    faults = visitor.devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}


def test_after_one_visit_it_opens_and_advises_with_no_host(host, visitor):
    host.stop()
    for address in "#deal=24", "index.html?from=home#deal=24":
        tab = visitor.another(address)
        assert (tab.game, tab.plan()) == (ss.Game.deal(24), str(ss.plan(24)))


def test_the_next_visit_takes_a_new_release_and_keeps_it_when_the_host_fails(host, visitor):
    page = host.site / "index.html"
    page.write_text(page.read_text().replace("<body>", "<body data-release=next>"))
    os.utime(page, (2**32, 2**32))
    for trouble in None, partial(shutil.rmtree, host.site), host.stop:
        if trouble:
            trouble()
        assert visitor.another().page.get_attribute("body", "data-release") == "next"


def test_its_links_open_again_and_after_a_win_lead_to_the_deal(host, visitor):
    game = ss.Game.deal(1)
    visitor.play(game, ss.hint(game))
    start, position, line = visitor.shared()
    assert (start, line) == (f"{host.url}#deal=1", game.to_text())
    assert position == host.url + board(game)
    for text, opened in (start, game.start), (position, game):
        visitor.paste(text)
        assert visitor.game == opened
    visitor.paste(after(game, ss.solve(game).moves).to_text("json"))
    assert visitor.shared() == [start]
