"""The Dice screen with no window. Painted films go through the real reader."""

from itertools import count

import numpy as np
import pytest

from companion.dice import commands
from companion.dice.commands import DiceThrown
from companion.dice.rolls import dice_of
from companion.sightings import Die, Roll, Unread
from hw.cameras import Frame
from hw.cameras.camera import FRAMES_PER_S
from tests.dice.odd_dice import anchor, felt, with_face
from tests.dice_screen.logs import a_roll, store
from tests.pages import at_the_table
from ui.art.artworks import DieArt
from ui.demo.dice import BLUE, PaintedDie, paint_dice, throw
from ui.station.photos import read_photo
from ui.views.widgets import Art

FELT = felt()
_frames = count()


def dice_screen(table):
    table.tap("new-dice")
    table.find("rolls")
    return table.presenter.stack.top.log.consumer


def show(consumer, frames):
    for frame in frames:
        consumer.look(Frame(frame, next(_frames) / FRAMES_PER_S))


def anchor_and_two(x=450, angle_deg=0):
    return with_face(
        paint_dice(FELT, [PaintedDie(2, 300, 200, 48)]), anchor(), x, 220, 48, angle_deg, BLUE
    )


def throw_an_anchor(consumer, x=450, angle_deg=0):
    dice = [PaintedDie(2, 300, 200, 48), PaintedDie(1, x, 220, 48, angle_deg, BLUE)]
    tumble = list(throw(FELT, dice, np.random.default_rng(x), rest_s=0))[:-2]
    show(consumer, [FELT] * 12 + tumble + [anchor_and_two(x, angle_deg)] * 12)


def thrown(table, faces, *, kept=0, colors=("white",), unread=0):
    """Tell the screen of a roll as the camera would. The first dice are those `kept`."""
    dice = tuple(
        Die(face, (60 * at, 0, 40, 40), 0.99, colors[at % len(colors)])
        for at, face in enumerate(faces)
    )
    hidden = tuple(Unread((60 * at, 90, 40, 40)) for at in range(unread))
    news = DiceThrown(dice_of(Roll(dice, False, hidden)), dice[kept:], not unread)
    table.presenter.stack.top.log._report(news, {})
    return roll_of(table)


def roll_of(table):
    assert table.view
    return table.station.snapshot.as_json()["roll"]


def drawn(table):
    keys = (w for w in table.view.root.walk() if (w.name or "").startswith("die-"))
    return [art.artwork for key in keys for art in key.walk() if isinstance(art, Art)]


def test_a_logo_is_asked_once_and_known_after_a_restart_and_from_a_backup(home, cli, tmp_path):
    with at_the_table(home) as table:
        camera = dice_screen(table)
        throw_an_anchor(camera)
        assert (table.text("caption"), table.text("total")) == (
            "1 die is unread. Tap the “?”.",
            "2?",
        )
        assert [die.face for die in drawn(table)] == [2, 0]
        assert [mark.label for mark in table.find("live-view").marks] == ["2", "?"]
        table.tap("live-view", point=(450 / 800, 220 / 450))
        table.tap("face-6")
        assert table.text("caption") == "Learnt: this face is a 6 from now on"
        assert (table.text("total"), table.view.waits_for_next) == ("8", False)
        assert drawn(table) == [DieArt(2, "white"), DieArt(6, "blue")]
        show(camera, [anchor_and_two()] * 70)
        assert not table.find("count").action
        throw_an_anchor(camera, 560, 70)
        assert (table.text("caption"), table.text("total")) == ("Roll 2, read by the camera", "8")
    assert cli("backup", tmp_path / "kept.zip").exit_code == 0
    assert cli("dice", "--forget").exit_code == 0
    assert cli("restore", tmp_path / "kept.zip").exit_code == 0
    with at_the_table(home) as table:
        camera = dice_screen(table)
        throw_an_anchor(camera, 500, 200)
        assert (table.text("caption"), table.text("total")) == ("Roll 3, read by the camera", "8")
        table.tap("dice-setup", "taught")
        assert table.text("taught-0") == "= 6"
        table.tap("forget-0", "back", "back")
        throw_an_anchor(camera)
        assert table.text("total") == "2?"
    with at_the_table(home) as table:
        assert table.station.storage.taught_faces.faces == ()


def test_a_wrong_value_is_untaught_by_undo_and_replaced_by_a_correction(home):
    with at_the_table(home) as table:

        def taught():
            return [face.value for face in table.station.storage.taught_faces.faces]

        camera = dice_screen(table)
        show(camera, [anchor_and_two()] * 12)
        table.tap("count", "next", "face-5")
        assert taught() == [5]
        table.tap("undo")
        assert (taught(), table.text("total")) == ([], "2?")
        table.tap("redo", "die-1", "face-1")
        assert (taught(), table.text("total")) == ([1], "3")
        table.tap("die-0", "face-3", "remove-roll")
        assert taught() == [1]


def test_a_taught_face_reaches_a_game_and_a_phones_photo(home, monkeypatch):
    with at_the_table(home) as table:
        show(dice_screen(table), [anchor_and_two()] * 12)
        table.tap("count", "die-1", "face-6", "back", "new-duel", "start-practice")
        heard = []
        game = table.station.game_consumer
        monkeypatch.setattr(game, "_report", heard.append)
        throw_an_anchor(game, 560, 70)
        assert [(roll.faces, roll.sure) for roll in heard if isinstance(roll, Roll)] == [
            ((2, 6), True)
        ]
        taught = table.station.storage.taught_faces
        assert read_photo(anchor_and_two(), dice=True, taught=taught).roll.faces == (2, 6)


def test_unread_dice_cannot_be_confirmed_and_are_still_asked_after_a_restart(home, cli):
    with at_the_table(home) as table:
        dice_screen(table)
        thrown(table, [4], unread=2)
        table.press("next")
        assert table.press("next").status == "invalid"
    (row,) = cli("rolls", "--json").lines
    assert (row["dice"], row["faces"], row["unread"], row["status"]) == (3, [4], 2, "unsure")
    with at_the_table(home) as table:
        dice_screen(table)
        table.tap("die-1", "face-3")
        assert table.text("total") == "7?"
        table.tap("remove-die")
        assert (table.text("caption"), table.text("total")) == ("Roll 1, corrected", "7")
        assert table.station.storage.taught_faces.faces == ()


def test_after_three_rolls_of_one_count_another_is_a_doubt_until_confirmed_once(home):
    with at_the_table(home) as table:
        dice_screen(table)
        statuses = [thrown(table, [1] * dice)["status"] for dice in (3, 2, 2, 2, 3, 3)]
        assert statuses == ["sure"] * 4 + ["unsure"] * 2
        assert table.text("caption") == "Expected 2 dice, saw 3. Not counted yet."
        table.press("next")
    with at_the_table(home) as table:
        dice_screen(table)
        statuses = [thrown(table, [1] * dice)["status"] for dice in (3, 2, 1)]
        assert statuses == ["sure", "sure", "unsure"]


def test_a_turn_of_yahtzee(home, cli):
    with at_the_table(home) as table:
        dice_screen(table)
        thrown(table, [5, 2, 5, 1, 3])
        assert drawn(table) == [DieArt(face, "white") for face in (1, 2, 3, 5, 5)]
        thrown(table, [5, 5, 5, 4, 2], kept=2)
        assert table.text("caption") == "Throw 2: 2 dice kept"
        thrown(table, [5, 5, 5, 4, 4], kept=4)
        assert table.text("caption") == "Throw 3: 4 dice kept"
        assert (table.text("alike-4"), table.text("alike-5")) == ("2 ×", "3 ×")
        assert thrown(table, [6, 6, 1, 2, 3])["throw"] == 1
        assert [table.text(f"earlier-{back}") for back in (1, 3)] == [
            "23 4 4 5 5 5",
            "16 1 2 3 5 5",
        ]
        table.tap("earlier-2")
        assert table.text("caption") == "Earlier throw 2: 2 dice kept"
    assert [row["throw"] for row in cli("rolls", "--json").lines] == [1, 2, 3, 1]


def test_forty_dice_are_counted_by_face_and_colour_with_hits_in_place_of_the_total(home):
    with at_the_table(home) as table:
        dice_screen(table)
        table.tap("dice-setup", "expect-40", "back", "hits-4")
        roll = thrown(table, [1, 6] * 10 + [4, 3] * 9 + [4, 5], colors=("red", "white"))
        assert (roll["status"], roll["hits"]) == ("sure", 21)
        assert [table.text(f"count-{face}") for face in range(1, 7)] == [
            "10",
            "–",
            "9",
            "10",
            "1",
            "10",
        ]
        assert table.text("dice-showing-6") == "10 – 10"
        assert (table.text("color-red"), table.text("color-white")) == (
            "20 × red 10",
            "20 × white 11",
        )
        assert (table.text("total"), table.text("hits-on")) == ("21", "hits on 4+")
        table.tap("dice-showing-5", "face-2")
        assert (table.text("total"), table.text("count-2")) == ("20", "1")
    with at_the_table(home) as table:
        dice_screen(table)
        assert table.text("color-white") == "20 × white 10"
        table.tap("hits-off")
        assert (table.text("total"), table.has("hits-on")) == ("139", False)


def test_in_a_crowd_only_dice_like_the_one_being_corrected_are_labelled(home):
    crowd = [
        PaintedDie(1 + at % 6, 80 + 100 * (at % 7), 120 + 180 * (at // 7), 48) for at in range(14)
    ]
    with at_the_table(home) as table:
        show(dice_screen(table), [paint_dice(FELT, crowd)] * 8)
        table.tap("count", "next", "dice-showing-2")
        marks = table.find("live-view").marks
        assert (len(marks), [mark.label for mark in marks if mark.label]) == (14, ["2"] * 3)


def test_a_series_keeps_its_name_as_text_even_before_its_first_roll(home, cli):
    store(home, a_roll(1))
    with at_the_table(home) as table:
        dice_screen(table)
        table.tap("rolls", "new-series", "rolls", "name-series")
        table.type("=[b]{Orks}\n")
        table.tap("new-series")
        assert table.text("title") == "Dice: Series 3"
    with at_the_table(home) as table:
        dice_screen(table)
        table.tap("rolls", "series", "series-2", "back", "face-4", "next")
        assert table.text("title") == "Dice: =[b]{Orks}"
    assert [row["series_name"] for row in cli("rolls", "--json").lines] == [None, "=[b]{Orks}"]


def test_a_command_that_is_stale_or_not_the_tables_changes_nothing(home):
    with at_the_table(home) as table:
        send = table.station.send
        assert send(commands.DiceNext()).result().status == "invalid"
        dice_screen(table)
        seen = thrown(table, [1, 2])["serial"]
        now = thrown(table, [3, 4])
        assert send(commands.RemoveRoll(serial=seen)).result().status == "stale"
        assert send(commands.RemoveRoll(sender="seat-0")).result().reason.code == "table-only"
        assert send(commands.PickDie(at=3)).result().status == "invalid"
        assert roll_of(table) == now
        table.tap("back")
        assert roll_of(table) is None


@pytest.mark.parametrize(
    ("kind", "given"),
    [
        (commands.EnterFace, {"face": 0}),
        (commands.PickDie, {"at": -1}),
        (commands.ExpectDice, {"count": 41}),
        (commands.CountHits, {"on": 7}),
        (commands.NameSeries, {"name": "x" * 41}),
    ],
)
def test_a_command_out_of_range_cannot_be_made(kind, given):
    with pytest.raises(ValueError, match=next(iter(given))):
        kind(**given)
