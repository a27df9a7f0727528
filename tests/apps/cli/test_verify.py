"""`verify` on a certificate: its limits, its progress and its messages."""

import gzip
import json
import sys
import time

import pytest

import simple_simon as ss
from simple_simon.reference import _proof
from simple_simon_apps.cli import output
from support import LOST_DEAL, TESTS

LOST = ss.Game.deal(LOST_DEAL)


def test_verify_names_an_unpacked_certificate(cli):
    code, out, _ = cli("verify", LOST_DEAL, "-", stdin=gzip.decompress(ss.prove(LOST)))
    assert (code, "is unpacked; gzip it" in out) == (3, True)


def test_verify_stops_at_its_time_limit(cli, monkeypatch):
    def slow(*arguments, check=ss.reference.check_proof):
        time.sleep(0.3)  # A small check could otherwise end before the clock is looked at.
        return check(*arguments)

    monkeypatch.setattr(ss.reference, "check_proof", slow)
    arguments, proof = ["verify", LOST_DEAL, "-", "--timeout"], ss.prove(LOST)
    code, text, err = cli(*arguments, 0, stdin=proof)
    assert (code, "--timeout" in text, err) == (4, True, "")
    code, out, _ = cli(*arguments, 0, "--json", stdin=proof)
    unfinished = {"holds": None, "fault": None, "limit": "time", "text": text.strip()}
    assert (code, json.loads(out)) == (4, unfinished)
    code, out, _ = cli(*arguments, 600, "--json", stdin=proof)
    assert (code, json.loads(out)["holds"], json.loads(out)["limit"]) == (0, True, None)


def test_verify_says_when_memory_runs_out(cli, monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr(_proof.Diagram, "levels", exhausted)
    code, out, _ = cli("verify", LOST_DEAL, "-", "--json", stdin=ss.prove(LOST))
    assert (code, json.loads(out)["limit"], "not enough memory" in out) == (4, "memory", True)


@pytest.mark.parametrize("is_terminal", [True, False])
def test_verify_shows_progress_at_a_terminal(cli, monkeypatch, is_terminal):
    monkeypatch.setattr(output, "QUIET_SECONDS", 0.001)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    monkeypatch.setenv("TERM", "xterm")
    code, _, err = cli("verify", 30001040, TESTS / "golden" / "proof-1.gz")
    assert (code, "Checking the certificate" in err, bool(err)) == (0, is_terminal, is_terminal)
