"""Which skipped tests are expected. In CI (``CI=true``) any other skip is a failure.

A test that skips for want of a Python package is never expected there: CI installs them all.
"""

import os
import re
import sys

import pytest

OUTSIDE_PROGRAM = r"(fc-solve|Chromium) is not installed|Freecell Solver"
ITS_FILES = r"another program's file"
THE_PAGE = r"the page is not built"
ANOTHER_SYSTEM = r"Windows|macOS"
"""On Linux, a test for another system must name that system."""


def is_expected(reason, platform=sys.platform):
    if "could not import" in reason:
        return False
    # Elsewhere a test may lack signals, a shell, /proc and more. A skip with any other cause also
    # happens on Linux, and fails there.
    return platform != "linux" or bool(
        re.search("|".join([OUTSIDE_PROGRAM, ITS_FILES, THE_PAGE, ANOTHER_SYSTEM]), reason)
    )


def fail_if_unexpected(report):
    """Turns the report of an unexpected skip, of a test or a whole module, into a failure."""
    if os.environ.get("CI") == "true" and report.skipped and not hasattr(report, "wasxfail"):
        reason = report.longrepr[-1]
        if not is_expected(reason):
            report.outcome = "failed"
            report.longrepr = f"{reason}\nCI does not expect this skip; see tests/skips.py"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_unexpected((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_unexpected((yield))
