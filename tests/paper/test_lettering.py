"""Names in any script. Right shapes are known from the scripts' rules, not from stored pictures."""

import numpy as np
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ui.art import fonts, lettering
from ui.art.fonts import BODY_FILE
from ui.art.lettering import Lettering, fitted
from ui.art.pen import TITLE
from ui.art.raster import rasterise

NO_SUCH_LETTER = "\U0010fffd"


def ink(text):
    """The drawn pixels, without the blank columns at either end."""
    drawn = np.asarray(Lettering(text, BODY_FILE, 48, "#000000").picture())[..., 3] > 127
    columns = np.flatnonzero(drawn.any(axis=0))
    return drawn[:, columns[0] : columns[-1] + 1]


def alike(one, other):
    width = min(one.shape[1], other.shape[1])
    return (one[:, :width] & other[:, :width]).sum() > 0.7 * (
        one[:, :width] | other[:, :width]
    ).sum()


def gaps(text):
    return int((np.diff(ink(text).any(axis=0).astype(int)) == 1).sum())


@pytest.fixture(params=["after set-up", "after pip alone"])
def any_install(request, monkeypatch, tmp_path):
    if request.param == "after pip alone":
        monkeypatch.setattr(fonts, "_COLOUR_EMOJI", tmp_path / "absent")
    lettering._fonts.cache_clear()
    yield
    lettering._fonts.cache_clear()


def test_each_script_has_a_font(any_install):
    box = ink(NO_SUCH_LETTER)
    assert [letter for letter in "王華华ゆカ민عשकবதก🦜🏴" if alike(ink(letter), box)] == []


def test_hebrew_runs_from_the_right_and_latin_around_it_from_the_left():
    assert alike(ink("של"), ink("ל")) and not alike(ink("של"), ink("ש"))
    assert alike(ink("Hi של"), ink("H"))
    assert alike(ink("של!"), ink("!"))


def test_arabic_letters_join():
    assert (gaps("محمد"), gaps("م ح م د")) == (0, 3)


def test_a_devanagari_short_i_stands_before_its_consonant_and_a_cluster_is_one_sign():
    assert not alike(ink("कि"), ink("क"))
    assert ink("क्ष").shape[1] < 1.2 * ink("क").shape[1]


def test_an_emoji_sequence_is_one_sign(any_install):
    assert ink("🏴\u200d☠️").shape[1] < 1.3 * ink("🦜").shape[1]


@given(st.text(st.characters(codec=None), min_size=1, max_size=60), st.integers(30, 300))
def test_any_text_is_fitted_to_its_box(text, width):
    laid, _cut = fitted(text, BODY_FILE, [20, 13], "#000000", (width, 30), "center")
    assert laid.height <= 35 and laid.picture().height == laid.height + 2 * laid.margin


def test_on_paper_a_name_sits_on_its_line_and_is_shrunk_to_fit():
    def bounds(text):
        return rasterise(
            lambda pen: pen.text(text, 30, 10, 8, TITLE, fit=40), (60, 20), 10
        ).getbbox()

    left, top, right, foot = bounds("王" * 12)
    assert (left, right) == pytest.approx((100, 500), abs=5)
    assert (top + foot) / 2 == pytest.approx(100, abs=5)


def test_two_sets_with_chinese_names_print_differently(cli, tmp_path):
    (tmp_path / "set.csv").write_text(cli("sets", "export", "practice").stdout, "utf-8")
    pages = []
    for name in ("红茶", "绿茶"):
        cli("sets", "import", tmp_path / "set.csv", "--name", name)
        cli("print", "stickers", "--set", name, "-o", tmp_path / f"{name}.pdf")
        text = pypdfium2.PdfDocument(tmp_path / f"{name}.pdf")[0].get_textpage().get_text_range()
        assert f"Stickers for {name}" in text
        pages.append(pypdfium2.PdfDocument(tmp_path / f"{name}.pdf")[0].render(2).to_numpy().copy())
    assert (pages[0] != pages[1]).any(axis=2).sum() > 20
