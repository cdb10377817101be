"""Hypothesis strategies that spoil a sound file, so that the fault lies deep inside it."""

import copy
import json

from hypothesis import strategies as st

_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 12) | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


def _places_in(value):
    """Every (container, key) in a JSON value."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places_in(value[key])


@st.composite
def changed_values(draw, sound):
    """A JSON value with one part replaced, borrowed from elsewhere, dropped or repeated."""
    value = copy.deepcopy(sound)
    places = list(_places_in(value))
    any_place = st.integers(0, len(places) - 1).map(places.__getitem__)
    container, key = draw(any_place)
    match draw(st.sampled_from(["number", "anything", "borrow", "drop", "repeat"])):
        case "number":
            container[key] = draw(st.integers(-2, 12))
        case "anything":
            container[key] = draw(_JSON)
        case "borrow":
            other, other_key = draw(any_place)
            container[key] = copy.deepcopy(other[other_key])
        case "drop":
            del container[key]
        case "repeat" if isinstance(container, list):
            container += [container[key]] * draw(st.integers(1, 40))
        case "repeat":
            container[draw(st.text() | st.integers(0, 300).map(str))] = container[key]
    return value


@st.composite
def changed_bytes(draw, sound):
    at, length = draw(st.integers(0, len(sound))), draw(st.integers(0, 30))
    return sound[:at] + draw(st.binary(max_size=8)) + sound[at + length :]


def spoilt_json(sound):
    """A JSON file's bytes, with a value changed or with the text itself damaged."""
    by_value = changed_values(sound).map(lambda value: json.dumps(value).encode())
    return by_value | changed_bytes(json.dumps(sound).encode())
