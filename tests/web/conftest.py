import pytest

from tests.web.tables import hosting, invite, start
from tools.phones.client import PlainPhone


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    monkeypatch.setattr("hw.network.local_address", lambda: "127.0.0.1")


@pytest.fixture
def table(home):
    with hosting(home) as table:
        yield table


@pytest.fixture
def link(table):
    """The link to a game of High Teas for Ann, Bob and Cy."""
    start(table)
    return invite(table)


@pytest.fixture
def ann(link):
    return PlainPhone(link, seat=0)


@pytest.fixture
def bob(link):
    return PlainPhone(link, seat=1)
