import pytest

from companion.store.home import Home


@pytest.fixture
def place(home):
    """The test's home, as the product sees it."""
    return Home(home)
