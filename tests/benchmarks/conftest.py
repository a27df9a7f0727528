"""Benchmarks measure and report. None of them fails for being slow."""

import pytest

FIGURES = []


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run those that take minutes")


@pytest.fixture
def long(request):
    if not request.config.getoption("--long"):
        pytest.skip("takes minutes; pass --long")


@pytest.fixture
def once(benchmark):
    """Times one run of a whole experiment."""
    return lambda experiment: benchmark.pedantic(experiment, rounds=1)


@pytest.fixture
def figure(benchmark):
    """Reports a figure beside the timings."""

    def report(name, text):
        benchmark.extra_info[name] = text
        FIGURES.append(f"{name}: {text}")

    return report


def pytest_terminal_summary(terminalreporter):
    if FIGURES:
        terminalreporter.section("figures")
        terminalreporter.line("\n".join(FIGURES))
