import pytest


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    """The clock stands still, moves play themselves at once, and par gets a short search."""
    from simple_simon_apps.play.screens.board import BoardScreen
    from simple_simon_apps.play.screens.tour import TourScreen

    monkeypatch.setattr(BoardScreen, "SECONDS_PER_TICK", 10_000)
    monkeypatch.setattr(BoardScreen, "SECONDS_PER_SOLVER_MOVE", 0.001)
    monkeypatch.setattr(BoardScreen, "SECONDS_PER_FINISHING_MOVE", 0.001)
    monkeypatch.setattr(TourScreen, "SECONDS_PER_MOVE", 0.001)
    monkeypatch.setattr("simple_simon_apps.play.rating.NODES_FOR_PAR", 1_000_000)
