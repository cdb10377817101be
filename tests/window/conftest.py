from contextlib import ExitStack

import pytest

from tools.window.driver import App, virtual_display


@pytest.fixture(scope="session")
def display():
    """Without Xvfb this fails: a window test is never skipped."""
    with virtual_display() as name:
        yield name


@pytest.fixture
def launch(display, home):
    """Start the app in this test's home. The test fails if the app logs a fault."""
    with ExitStack() as running:
        apps = []

        def start(*arguments, **options):
            apps.append(running.enter_context(App(display, home, *arguments, **options)))
            return apps[-1]

        start.expects_faults = False
        yield start
        assert start.expects_faults or not apps or apps[-1].logged_faults() == ""
