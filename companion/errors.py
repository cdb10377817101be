"""The exceptions that are the user's to fix."""

from pydantic import ValidationError

_KEY_LENGTH, _CAUSE_LENGTH = 40, 300


class BadInput(ValueError):
    """A file, value or setting cannot be used. The message is one line and names the cause."""


class TooNew(BadInput):
    """A later release wrote this file, which is therefore left as it is."""


def first_fault(error: ValidationError) -> str:
    """Word a validation failure as one line: where the first fault is, and what it is."""
    fault = error.errors(include_url=False, include_context=False, include_input=False)[0]
    place = "".join(
        f"[{step}]" if isinstance(step, int) else f".{clipped(step)}" for step in fault["loc"]
    )
    cause = clipped(fault["msg"].removeprefix("Value error, "), _CAUSE_LENGTH)
    return " ".join((f"{place.lstrip('.')}: {cause}" if place else cause).split())


def clipped(text: str, length: int = _KEY_LENGTH) -> str:
    """As much of a file's own words as a message can quote."""
    return text if len(text) <= length else f"{text[:length]}..."
