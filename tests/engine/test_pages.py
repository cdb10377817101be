from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.pages import PAGE_SIZE, Pages

sizes = st.sampled_from([1, PAGE_SIZE - 1, PAGE_SIZE, PAGE_SIZE + 1, 2 * PAGE_SIZE, 700])


def pages_of(items):
    return reduce(Pages.plus, items, Pages())


@given(sizes, st.data())
def test_pages_behave_like_a_tuple_and_never_change(size, data):
    items, pages = list(range(size)), pages_of(range(size))
    index, part = data.draw(st.integers(-size, size - 1)), data.draw(st.slices(size))
    changed = pages.replacing(index, "new").plus("last")
    assert (list(pages), len(pages), pages[index]) == (items, size, items[index])
    assert (list(pages[part]), list(reversed(pages))) == (items[part], items[::-1])
    items[index] = "new"
    expected = pages_of([*items, "last"])
    assert changed == expected != pages and hash(changed) == hash(expected)


@pytest.mark.parametrize(("size", "index"), [(0, 0), (0, -1), (3, 3), (3, -4), (PAGE_SIZE, 256)])
def test_there_is_nothing_past_either_end(size, index):
    with pytest.raises(IndexError):
        pages_of(range(size)).replacing(index, "new")
