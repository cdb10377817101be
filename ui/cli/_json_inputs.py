"""JSON files that hold one input, or a list of them."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json, to_json

from companion.errors import BadInput, first_fault
from companion.store.files import read_text

Model = TypeVar("Model", bound=BaseModel)


def read_inputs(path: Path, model: type[Model]) -> Iterator[Model | BadInput]:
    """Each input in order. A bad one in a list costs only its own place."""
    text = read_text(path)
    try:
        parsed = from_json(text)
    except ValueError as error:
        raise BadInput(f"not valid JSON: {error}") from error
    several = isinstance(parsed, list)
    if several and not parsed:
        raise BadInput("the list is empty")
    for number, item in enumerate(parsed if several else [parsed], 1):
        try:
            yield model.model_validate_json(to_json(item), strict=True)
        except ValidationError as error:
            yield BadInput(f"item {number}: " * several + first_fault(error))
