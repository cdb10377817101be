"""A sheet with no sticker column is changed and imported again."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.high_teas.cards import CardSet
from companion.high_teas.practice import PRACTICE
from companion.store.card_sets import Sets
from companion.store.card_sets.spreadsheet import from_csv, to_csv
from tests.cards import dish

HEADER, *ROWS = (
    ",".join(cell for at, cell in enumerate(line.split(",")) if at != 1)
    for line in to_csv(PRACTICE).splitlines()
)
STICKERED = from_csv(to_csv(PRACTICE)).card_set
NEW_ROW, NEW_CARD = "dish,salt,pink,9", dish("s pink 9")


def sheet(rows):
    return "\n".join([HEADER, *rows])


def values_by_sticker(before, after):
    def small(values):
        return "\n".join(["flavor,fleet,value", *(f"salt,{value}" for value in values)])

    cards = from_csv(small(after), from_csv(small(before)).card_set).card_set.cards
    return {int(key): f"{card.fleet},{card.value}" for key, card in cards.items()}


@pytest.mark.parametrize("removed", [False, True])
def test_an_inserted_row_moves_no_sticker(cli, home, tmp_path, removed):
    (file := tmp_path / "box.csv").write_text(sheet(ROWS))
    cli("sets", "import", file)
    if removed:
        (home / "sets" / "set-box.json").unlink()
    file.write_text(sheet([*ROWS[:4], NEW_ROW, *ROWS[4:]]))
    (line,) = cli("sets", "import", file, "--json").lines
    assert (line["new_stickers"], line["changed_stickers"]) == ([232], [])
    assert Sets(home / "sets").cards("box") == {**STICKERED.cards, "232": NEW_CARD}


@given(st.permutations(ROWS), st.integers(0, 10))
def test_sorting_and_deleting_rows_moves_no_sticker(rows, deleted):
    cards = from_csv(sheet(rows[deleted:]), STICKERED).card_set.cards
    assert len(cards) == 102 - deleted
    assert all(STICKERED.cards[key] == card for key, card in cards.items())


def test_a_corrected_figure_stays_on_its_sticker_and_is_reported():
    rows = ["dish,fruit,green,8", *ROWS]
    rows[3] = NEW_ROW  # the salt dish of value 3
    imported = from_csv(sheet(rows), STICKERED)
    assert imported.card_set.cards == {**STICKERED.cards, "132": NEW_CARD, "232": dish("f green 8")}
    assert (imported.changed_stickers, imported.new_stickers) == (["132"], ["232"])


def test_the_corrected_one_of_two_copies_is_told_by_its_place():
    after = values_by_sticker(["pink,1", "pink,1"], ["pink,2", "pink,1"])
    assert after == {130: "pink,2", 131: "pink,1"}


def test_a_deleted_cards_sticker_does_not_pass_to_a_new_card():
    after = values_by_sticker(["pink,1", "pink,2"], ["green,7", "pink,2"])
    assert after == {131: "pink,2", 132: "green,7"}


def test_a_card_is_known_whatever_was_learnt_of_its_parrot_or_the_order_of_its_icons():
    known = CardSet("box", {"200": dish("sf pink 1").replace(parrot=2)})
    assert [*from_csv("flavor,fleet,value\nfruit+salt,pink,1", known).card_set.cards] == ["200"]


def test_a_sticker_in_the_sheet_outranks_what_is_known():
    known = CardSet("box", {"130": dish("s pink 1")})
    text = "sticker,flavor,fleet,value\n,salt,pink,1\n130,fruit,green,2"
    imported = from_csv(text, known)
    assert imported.card_set.cards == {"130": dish("f green 2"), "131": dish("s pink 1")}
    assert imported.changed_stickers == ["130"]


@pytest.mark.parametrize(
    ("encoding", "words"),
    [("shift_jis", "紅茶、ソ表"), ("cp1250", "Šťastný Ťuk"), ("mac_roman", "crème Åland ç")],
)
def test_notes_in_another_encoding_are_passed_over_by_name(cli, home, tmp_path, encoding, words):
    text = f"flavor;notes;fleet;value;Pictures of it\r\nsalt;{words};pink;9;\r\n"
    (tmp_path / "box.csv").write_bytes(text.encode(encoding))
    (line,) = cli("sets", "import", tmp_path / "box.csv", "--json").lines
    assert line["ignored_columns"] == ["notes", "Pictures of it"]
    assert Sets(home / "sets").cards("box") == {"130": NEW_CARD}
