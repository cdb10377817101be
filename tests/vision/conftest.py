from functools import cache

import pytest

from tools.scenes.printed import taught_pictures
from ui.demo.made_up_decks import made_up_deck


@cache
def _taught(style, keys):
    return taught_pictures(style, keys)


@pytest.fixture(scope="session")
def taught():
    """Pictures by key, as the product cuts them from handfuls under a warm lamp."""
    return lambda style, keys=None: _taught(style, tuple(keys or made_up_deck(style)))
