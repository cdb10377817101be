"""The page's own files, which are all that is served without a key."""

from collections.abc import Callable
from functools import cache, partial
from html import escape
from pathlib import Path
from string import Template

from pydantic_core import to_json

from companion.language import language
from ui.art import fonts
from ui.art.artworks import IconArt
from ui.web.gallery import artwork_png
from ui.web.limits import words_with_limits

_STATIC = Path(__file__).with_name("static")
_TYPES = {".css": "text/css", ".js": "text/javascript"}


@cache
def page_files() -> dict[str, tuple[str, Callable[[], bytes]]]:
    """List each file's media type and the way to its bytes, by its path."""
    faces = {"body": fonts.BODY_FILE, "bold": fonts.SEMIBOLD_FILE, "title": fonts.TITLE_FILE}
    files = {
        f"/{file.name}": (f"{_TYPES[file.suffix]}; charset=utf-8", cache(file.read_bytes))
        for file in _STATIC.iterdir()
        if file.suffix in _TYPES
    }
    return {
        **files,
        **{f"/{name}.ttf": ("font/ttf", cache(Path(at).read_bytes)) for name, at in faces.items()},
        "/": ("text/html; charset=utf-8", _first_page),
        "/icon.png": ("image/png", partial(artwork_png, IconArt("ship"), 180, 180, 1, "en")),
    }


def _first_page() -> bytes:
    """The page brings its own words, so that it can say that it is out of touch from the start."""
    words = words_with_limits()
    blanks = {
        "language": language(),
        "title": words["title"],
        "no_script": words["no-script"],
        "words": to_json(words).decode(),
    }
    page = Template((_STATIC / "index.html").read_text(encoding="utf-8"))
    return page.substitute({name: escape(text) for name, text in blanks.items()}).encode()
