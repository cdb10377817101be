"""Teaching by the handful, and sets that come and go."""

import pytest

from companion.store import sticks
from companion.store.card_sets import Sets
from tests.pages import at_the_table
from tests.support import count
from tests.teaching.boxes import DECK, SERVE, box_of, photo, under_the_camera
from tools.scenes import owner
from tools.scenes.decks import STYLES
from tools.scenes.printed import taught_pictures
from ui.demo.made_up_decks import made_up_deck
from ui.station.teaching.interview import WhereIs, WhichField
from ui.station.teaching.pile import Pile


@pytest.mark.parametrize("kind", ["tea", "dish"][: count(ci=1, soak=2)])
@pytest.mark.parametrize("style", ["harbour", "midnight", "galley", "reef"][: count(ci=1, soak=4)])
def test_one_answer_for_each_thing_fills_in_every_card(style, kind):
    style, pile = STYLES[style], Pile(kind)
    keys = owner.keys_of(style, kind)
    pile.add(taught_pictures(style, keys).values())
    true_key = dict(zip(pile.pictures, keys, strict=True))
    pile.begin(pile.studying(box_of(), library=None)())
    while questions := pile.interview.questions:
        match asked := questions[0]:
            case WhichField(spot):
                pile.answer(owner.field_in(style, kind, spot.box))
            case WhereIs(name):
                place = owner.places(style, kind)[name][0]
                pile.answer(pile.study.survey.spot_at(*owner.share_of_card(place)))
            case _:
                pile.answer(owner.value_in(style, true_key[asked.keys[0]], asked.name, asked.box))
    taught = pile.taught_to(box_of(), pile.pictures).cards
    assert taught == {key: made_up_deck(style)[true].face for key, true in true_key.items()}
    assert pile.answers <= 40


def test_a_few_cards_are_kept_once_outlive_back_and_are_filled_in_on_a_sheet(home):
    with under_the_camera(home, box_of("tea-0")) as table:
        table.tap("cards", "teach-print")
        table.show(photo("dish-15", "tea-0"))
        table.sees("Keep this card")
        assert "known" in table.words()
        table.tap("keep")
        table.show(photo("dish-15", "tea-0", "dish-16", "dish-5"))
        table.sees("Keep these 2")
        table.tap("keep", "back", "teach-print")
        table.sees("3 dishes kept")
        table.tap("all-laid", "check-0", *owner.form_taps(DECK["dish-15"]))
        assert table.find("accept").target is None
        table.tap("check-1", *owner.form_taps(DECK["dish-16"]), "check-2", "remove", "accept")
        table.sees("0 teas kept")
        taught = [DECK[key].replace(parrot=None) for key in ("dish-15", "dish-16")]
        assert sorted(table.box().dishes.values(), key=lambda dish: -dish.value) == taught


def test_unchecked_cards_outlast_a_restart_and_a_damaged_picture_is_passed_over(home):
    with under_the_camera(home, box_of("tea-0")) as table:
        table.tap("cards", "teach-print")
        table.show(photo("dish-15", "dish-16"))
        table.sees("Keep these 2")
        table.tap("keep")
    next(home.glob("unchecked/*/*.jpg")).write_bytes(b"torn")
    with at_the_table(home) as table:
        table.tap("cards", "teach-print")
        table.sees("1 dish kept")
        table.tap("all-laid", "check-0", *owner.form_taps(DECK["dish-15"]), "accept")
        table.sees("0 teas kept")
    assert not list(home.glob("unchecked/*/*"))


def test_a_printed_card_that_is_removed_and_put_back_keeps_its_picture(home):
    with under_the_camera(home, box_of(*SERVE)) as table:
        table.tap("cards", "card-dish-1")
        assert table.has("close-up") and not table.has("resticker")
        table.tap("remove")
        assert "dish-1" not in table.box().pictures
        table.tap("put-back")
        assert table.box() == box_of(*SERVE)


def test_a_set_goes_to_another_owner_on_a_stick(home, tmp_path, monkeypatch):
    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setattr(sticks, "mounted_sticks", lambda: [stick])
    with under_the_camera(home, box_of(*SERVE, name="Ann’s")) as table:
        table.tap("cards", "sets", "share", "save-stick-0")
        table.sees("card-set-")
    (stick / "card-set-0.zip").write_bytes(b"PK\x03\x04 torn")
    with under_the_camera(tmp_path / "other") as table:
        table.tap("cards", "sets", "take-in", "add-0")
        table.sees("Nothing was changed")
        table.tap("add-1")
        table.sees("“Ann’s” is among your sets")
        table.tap("back", "back")
        table.sees("3 of 72 dishes")
        assert table.box("Ann’s") == box_of(*SERVE, name="Ann’s")


def test_the_notice_of_a_removed_set_leads_to_the_key_that_brings_it_back(home):
    Sets(home / "sets").save(box_of(*SERVE))
    for file in (home / "sets").glob("*.json"):
        file.unlink()
    with at_the_table(home) as table:
        assert "was removed" in table.text("notice")
        table.tap("notice", "add-0")
        table.sees("“My box” is among your sets")
    assert Sets(home / "sets").load("My box") == box_of(*SERVE)
