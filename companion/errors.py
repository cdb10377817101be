"""The one exception that is the user's to fix."""

from pydantic import ValidationError


class BadInput(ValueError):
    """A file, value or setting cannot be used. The message is one line and names the cause."""


def first_fault(error: ValidationError) -> str:
    """Word a validation failure as one line: where the first fault is, and what it is."""
    fault = error.errors(include_url=False)[0]
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in fault["loc"])
    cause = fault["msg"].removeprefix("Value error, ")
    return " ".join((f"{place.lstrip('.')}: {cause}" if place else cause).split())
