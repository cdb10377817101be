"""Translated paper has the same markers, and its longer words stay in their places."""

from itertools import combinations

import pytest
from pypdfium2.raw import FPDF_PAGEOBJ_TEXT

from companion.language import CATALOGUES
from tests.paper.sheets import PT_PER_MM, printed
from tests.paper.test_pages import DOCUMENTS
from tools.catalogues import TRANSLATIONS


def collisions(sheet):
    """Count the pairs of lines that are printed over each other."""
    lines = sheet.page.get_objects([FPDF_PAGEOBJ_TEXT])
    boxes = [line.get_bounds() if hasattr(line, "get_bounds") else line.get_pos() for line in lines]
    return sum(
        all(min(a[i + 2], b[i + 2]) - max(a[i], b[i]) > PT_PER_MM for i in (0, 1))
        for a, b in combinations(boxes, 2)
    )


@pytest.mark.parametrize("language", TRANSLATIONS)
@pytest.mark.parametrize(("what", "game"), DOCUMENTS)
def test_a_translated_sheet_differs_only_in_its_words(what, game, language):
    arguments = (what, "--game", game, "--paper", "a4")
    english = printed(*arguments)
    CATALOGUES.choose(language)
    translated = printed.__wrapped__(*arguments)
    assert translated[0].text != english[0].text
    for page, (ours, theirs) in enumerate(zip(english, translated, strict=True), 1):
        assert collisions(theirs) <= collisions(ours), page
    for page in (0, len(english) // 2):
        ours, theirs = english[page], translated[page]
        assert [seen.id for seen in theirs.markers] == [seen.id for seen in ours.markers]
        left, top, right, foot = theirs.ink_bounds()
        assert min(left, top, theirs.size[0] - right, theirs.size[1] - foot) >= 5.5
