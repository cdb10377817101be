"""The page's own files, which are all that is served without a key."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from pydantic_core import to_json

from ui.art import fonts
from ui.art.artworks import IconArt
from ui.text.phones import page_words
from ui.web.gallery import artwork_png
from ui.web.limits import with_limits

_STATIC = Path(__file__).with_name("static")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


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
        "/": files["/index.html"],
        "/icon.png": ("image/png", partial(artwork_png, IconArt("ship"), 180, 180, 1)),
        "/words.json": ("application/json", lambda: to_json(with_limits(page_words()))),
    }
