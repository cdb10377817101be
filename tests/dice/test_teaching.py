import cv2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import BadInput
from companion.store.home import Home
from companion.store.lock import occupying
from companion.taught_faces import MAX_TAUGHT_FACES
from tests.dice.odd_dice import anchor, felt, moon, numeral, with_face
from tests.support import count
from tools.bench_dice import score_teaching
from ui.demo.dice import BLACK, BLUE, RED, PaintedDie, paint_dice
from vision.dice import TaughtFaces, Unteachable, read_dice, teach_face


def beside_a_two(ink, angle_deg=0, side_px=48, paint=BLUE):
    two = paint_dice(felt(), [PaintedDie(2, 300, 200, side_px)])
    return with_face(two, ink, 450, 220, side_px, angle_deg, paint)


def teach(ink, value, taught=None, paint=BLUE):
    picture = beside_a_two(ink, paint=paint)
    (unread,) = read_dice(picture).unread
    return teach_face(taught or TaughtFaces(), picture, unread.box, value)


@pytest.fixture(scope="module")
def anchor_is_six():
    return teach(anchor(), 6)


@settings(max_examples=count(ci=15, soak=300))
@given(angle_deg=st.integers(0, 359), side_px=st.integers(36, 80))
def test_a_taught_logo_is_read_however_it_lies(anchor_is_six, angle_deg, side_px):
    roll = read_dice(beside_a_two(anchor(), angle_deg, side_px), anchor_is_six)
    assert (roll.faces, roll.sure, roll.unread) == ((2, 6), True, ())


def test_another_logo_or_the_same_on_another_colour_stays_unread(anchor_is_six):
    for picture in (beside_a_two(moon()), beside_a_two(anchor(), paint=RED)):
        roll = read_dice(picture, anchor_is_six)
        assert (roll.faces, roll.sure, len(roll.unread)) == ((2,), False, 1)


def test_six_taught_numerals_are_told_apart():
    taught = TaughtFaces()
    for value in range(1, 7):
        taught = teach(numeral(value), value, taught)
    for value in range(1, 7):
        roll = read_dice(beside_a_two(numeral(value), 55 * value), taught)
        assert (roll.faces, roll.sure) == (tuple(sorted((2, value))), True)


@pytest.mark.parametrize("value", range(1, 7))
def test_a_numeral_that_was_not_taught_passes_for_no_other(value):
    taught = teach(numeral(value), value)
    for other in set(range(1, 7)) - {value}:
        assert read_dice(beside_a_two(numeral(other), 40 * other), taught).faces == (2,)


def test_teaching_a_face_again_replaces_its_value(anchor_is_six):
    taught = teach(anchor(), 1, anchor_is_six)
    assert read_dice(beside_a_two(anchor(), 70), taught).faces == (1, 2)


def test_the_oldest_faces_make_way(anchor_is_six):
    full = TaughtFaces(faces=anchor_is_six.faces * MAX_TAUGHT_FACES)
    assert [face.value for face in teach(moon(), 3, full).faces[-2:]] == [6, 3]


def test_taught_faces_survive_being_stored(anchor_is_six):
    body = anchor_is_six.model_dump_json()
    assert TaughtFaces.model_validate_json(body) == anchor_is_six
    assert len(body) < 2500


@pytest.mark.parametrize("hidden_by", ["finger", "darkness"])
def test_a_face_that_cannot_be_seen_cannot_be_taught(hidden_by):
    paint = BLUE if hidden_by == "finger" else (BLACK[0], BLACK[0])
    picture = paint_dice(felt(), [PaintedDie(6, 450, 200, 44, 0, paint)])
    if hidden_by == "finger":
        cv2.line(picture, (472, 170), (480, 450), (120, 150, 215), 42, cv2.LINE_AA)
    with pytest.raises(Unteachable):
        teach_face(TaughtFaces(), picture, (428, 178, 44, 44), 6)


@pytest.mark.parametrize(
    ("box", "value", "cause"),
    [((426, 196, 48, 48), 7, "1 to 6"), ((900, 0, 48, 48), 1, "box"), ((9, 9, 0, 0), 1, "box")],
)
def test_a_bad_lesson_is_refused(box, value, cause):
    with pytest.raises(BadInput, match=cause):
        teach_face(TaughtFaces(), beside_a_two(anchor()), box, value)


@pytest.fixture
def photo(tmp_path):
    cv2.imwrite(str(tmp_path / "logo.png"), beside_a_two(anchor()))
    return tmp_path / "logo.png"


def test_the_command_teaches_remembers_and_forgets(cli, photo):
    assert cli("dice", photo).stdout == f"{photo}: 2 + ? (not sure, please look)\n"
    (line,) = cli("dice", photo, "--json").lines
    assert [len(thing["box"]) for thing in line["unread"]] == [4]
    assert cli("dice", photo, "--teach", "1=6").stdout == f"{photo}: 2 + 6 = 8\n"
    assert cli("dice", photo).stdout == f"{photo}: 2 + 6 = 8\n"
    assert cli("dice", "--forget").exit_code == 0
    assert "2 + ?" in cli("dice", photo).stdout


@pytest.mark.parametrize(("lesson", "cause"), [("2=6", "has 1 unread"), ("1=7", "from 1 to 6")])
def test_the_command_names_a_bad_lesson_and_keeps_none(cli, photo, lesson, cause):
    result = cli("dice", photo, "--teach", "1=6", "--teach", lesson)
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert "2 + ?" in cli("dice", photo).stdout


def test_the_command_does_not_teach_while_the_app_runs(cli, photo, tmp_path):
    with occupying(Home(tmp_path)):
        result = cli("--home", tmp_path, "dice", photo, "--teach", "1=6")
    assert (result.exit_code, "already running" in result.stderr) == (2, True)


def test_pips_are_read_even_if_the_journal_is_damaged(cli, photo, tmp_path):
    Home(tmp_path).journal.write_bytes(b"not a journal" * 100)
    result = cli("--home", tmp_path, "dice", photo)
    assert (result.exit_code, "2 + ?" in result.stdout) == (0, True)
    assert "without taught faces" in result.stderr


def test_a_skull_taught_from_one_real_photo_is_read_in_the_others(shared):
    totals = score_teaching(shared / "odd-dice", "fudw_08.jpg", 1)
    assert (totals["photos"], totals["wrong"]) == (8, 0)
    assert totals["exact"] >= 6
