"""A key that stands twice in one JSON object, of which a parser would silently keep the last."""

import json
from collections import Counter

from companion.errors import BadInput, clipped
from companion.language import _


def refuse_repeated_keys(json_text: str) -> None:
    """Raise BadInput for the first repeated key. Other faults are left to the file's parser."""
    try:
        _CHECKER.decode(json_text)
    except (json.JSONDecodeError, RecursionError):
        return


def _check(pairs: list[tuple[str, object]]) -> None:
    if len(dict(pairs)) < len(pairs):
        ((key, _count),) = Counter(key for key, _value in pairs).most_common(1)
        raise BadInput(_('the key "{key}" is repeated').format(key=clipped(key)))


_CHECKER = json.JSONDecoder(object_pairs_hook=_check, parse_int=len, parse_float=len)
