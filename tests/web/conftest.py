import pytest

from web.driving import browser, visit  # noqa: F401


@pytest.fixture
def tab(visit):  # noqa: F811
    """A phone that has opened deal 1."""
    return visit("#deal=1")


def pytest_configure(config):
    config.addinivalue_line("markers", "essential: the page's tests to run when time is short")
