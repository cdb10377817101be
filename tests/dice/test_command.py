import cv2
import numpy as np
import pytest

from ui.demo.dice import PaintedDie, paint_dice, throw

FELT = np.full((360, 640, 3), (60, 105, 50), np.uint8)
DICE = [PaintedDie(6, 170, 150, 36, 10), PaintedDie(1, 470, 210, 36, 50)]


@pytest.fixture
def photo(tmp_path):
    cv2.imwrite(str(tmp_path / "roll.png"), paint_dice(FELT, DICE))
    return tmp_path / "roll.png"


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    """Both dice are thrown, and then a single four."""
    path, rng = tmp_path_factory.mktemp("video") / "play.avi", np.random.default_rng(0)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 15, (640, 360))
    four = [PaintedDie(4, 320, 100, 36)]
    for frame in (FELT, FELT, *throw(FELT, DICE, rng), *throw(FELT, four, rng)):
        writer.write(frame)
    writer.release()
    return path


def test_a_photo_gives_its_faces_sorted_and_each_die(cli, photo):
    (line,) = cli("dice", photo, "--json").lines
    assert (line["file"], line["faces"], line["sure"]) == (str(photo), [1, 6], True)
    assert [die["face"] for die in line["dice"]] == [6, 1]
    assert all(len(die["box"]) == 4 and 0 < die["confidence"] <= 1 for die in line["dice"])
    assert line["ms"] > 0


def test_each_die_has_a_colour_and_nothing_is_unread(cli, photo):
    (line,) = cli("dice", photo, "--json").lines
    assert ([die["color"] for die in line["dice"]], line["unread"]) == (["white", "white"], [])


def test_up_to_forty_dice_may_be_expected(cli, photo):
    assert "expected 40 dice, saw 2" in cli("dice", photo, "--expect", 40).stdout
    assert cli("dice", photo, "--expect", 41).exit_code == 2


def test_people_are_given_the_total(cli, photo):
    assert cli("dice", photo).stdout == f"{photo}: 1 + 6 = 7\n"


def test_a_bad_file_is_named_and_the_rest_are_still_read(cli, photo, tmp_path):
    result = cli("dice", tmp_path / "gone.jpg", photo, "--json")
    assert result.exit_code == 2
    assert "gone.jpg" in result.lines[0]["error"]
    assert result.lines[1]["faces"] == [1, 6]


def test_drawings_mark_the_dice_and_replace_no_file(cli, photo, tmp_path):
    lines = cli("dice", photo, photo, "--draw", tmp_path / "new" / "folder", "--json").lines
    assert len({line["drawn"] for line in lines}) == 2
    difference = cv2.absdiff(cv2.imread(lines[0]["drawn"]), cv2.imread(str(photo)))
    left, top, width, height = lines[0]["dice"][0]["box"]
    assert difference[top + height - 1, left : left + width].mean() > 20
    assert difference[300:].max() < 8


def test_a_folder_that_cannot_be_drawn_into_is_named(cli, photo):
    result = cli("dice", photo, "--draw", photo)
    assert result.exit_code == 2
    assert f"cannot draw into {photo}" in result.stderr


def test_watching_prints_a_line_for_each_roll_and_says_when_a_die_is_missing(cli, video):
    result = cli("dice", "--watch", "--camera", video, "--expect", 2, "--json")
    both, single = result.lines
    assert result.exit_code == 0
    assert (both["faces"], both["sure"], "problem" in both) == ([1, 6], True, False)
    assert (single["faces"], single["sure"]) == ([4], False)
    assert single["problem"] == "expected 2 dice, saw 1"
    assert 0 < both["time_s"] < single["time_s"]


def test_watching_a_photo_comes_to_an_end_with_nothing_thrown(cli, photo):
    result = cli("dice", "--watch", "--camera", photo)
    assert (result.exit_code, result.output) == (0, "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "name one or more photos"),
        (["--watch", "a.jpg"], "takes no photos"),
        (["--watch", "--camera", "none"], "name a camera"),
        (["--watch", "--camera", "gone.mp4"], "gone.mp4"),
    ],
)
def test_a_request_that_cannot_be_met_says_why_in_one_line(cli, arguments, cause):
    result = cli("dice", *arguments)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1
