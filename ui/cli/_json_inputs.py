"""JSON files that hold one input, or a list of them."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from companion.errors import BadInput, first_fault
from companion.store.files import has_too_many_values, read_text
from companion.store.json_keys import refuse_repeated_keys
from ui.text import _

MAX_FAULTS = 10_000  # in a list; beyond them it is the file that is wrong, and not its items
_BETWEEN_ITEMS = re.compile(r"\s*[\[,]\s*")

Model = TypeVar("Model", bound=BaseModel)


def read_inputs(path: Path, model: type[Model], limits: str) -> list[Model | BadInput]:
    """Each input in order. A bad one in a list costs only its own place.

    `limits` says how much one input may hold, for one that is too large even to be checked.
    """
    whole = read_text(path)
    parsed = _parse(whole)
    several = isinstance(parsed, list)
    if several and not any(isinstance(item, dict) for item in parsed):
        raise BadInput(_("the list holds no objects") if parsed else _("the list is empty"))
    inputs: list[Model | BadInput] = []
    faults = 0
    for number, text in enumerate(_items_as_written(whole) if several else [whole], 1):
        place = _("item {number}: ").format(number=number) * several
        if has_too_many_values(text):
            inputs.append(
                BadInput(_("{place}far too large: {limits}").format(place=place, limits=limits))
            )
            continue
        try:
            refuse_repeated_keys(text)
            inputs.append(model.model_validate_json(text, strict=True))
        except ValidationError as error:
            inputs.append(BadInput(place + first_fault(error)))
            faults += error.error_count()
        except BadInput as error:
            inputs.append(BadInput(f"{place}{error}"))
            faults += 1
        if several and faults > MAX_FAULTS:
            first = next(bad for bad in inputs if isinstance(bad, BadInput))
            raise BadInput(
                _("over the limit of {max_faults:,} faults, beginning with {first}").format(
                    max_faults=MAX_FAULTS, first=first
                )
            )
    return inputs


def _parse(text: str) -> Any:
    try:
        return from_json(text)
    except ValueError as error:
        raise BadInput(_("not valid JSON: {error}").format(error=error)) from error


def _items_as_written(valid_list: str) -> Iterator[str]:
    """The text of each item, in which a repeated key can still be seen."""
    decoder, end = json.JSONDecoder(parse_int=len), 0
    while gap := _BETWEEN_ITEMS.match(valid_list, end):
        _item, end = decoder.raw_decode(valid_list, gap.end())
        yield valid_list[gap.end() : end]
