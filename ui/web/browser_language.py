"""The language that a browser asks for."""

import re

from companion.language import CATALOGUES

_WISH = re.compile(r"\s*([A-Za-z-]+)\s*(?:;\s*q=([01](?:\.\d*)?))?\s*")


def browser_language(accept_language: str) -> str | None:
    """Pick the best of our languages for an `Accept-Language` header, if it names any."""
    wishes = filter(None, map(_WISH.fullmatch, accept_language.split(",")))
    weighted = [(wish[1].split("-")[0].lower(), float(wish[2] or 1)) for wish in wishes]
    ours = [(code, weight) for code, weight in weighted if weight and code in CATALOGUES.available]
    return max(ours, key=lambda wish: wish[1])[0] if ours else None
