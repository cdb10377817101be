import pytest
from babel.messages import Catalog

from companion.language import CATALOGUES, DOMAIN
from tests.web.tables import hosting, invite, start
from tools.catalogues import compiled, source_sentences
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


@pytest.fixture(scope="session")
def marked_catalogues(tmp_path_factory):
    """A "German" and a "French" in which each sentence is the English one, between marks."""
    folder, sentences = tmp_path_factory.mktemp("locale"), source_sentences()
    for code, marked in {"de": "„{}“", "fr": "«{}»"}.items():
        catalogue = Catalog(code, fuzzy=False)
        for message in filter(lambda message: message.id, sentences):
            forms = message.id if message.pluralizable else [message.id]
            words = tuple(map(marked.format, forms))
            catalogue.add(
                message.id, words if message.pluralizable else words[0], context=message.context
            )
        (folder / code / "LC_MESSAGES").mkdir(parents=True)
        (folder / code / "LC_MESSAGES" / f"{DOMAIN}.mo").write_bytes(compiled(catalogue))
    return folder


@pytest.fixture
def marked_languages(marked_catalogues):
    real = CATALOGUES.folder
    CATALOGUES.open(marked_catalogues)
    yield
    CATALOGUES.open(real)
