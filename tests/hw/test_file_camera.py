import os
import time

import av
import cv2
import numpy as np
import pytest

from hw.cameras import CameraFault, open_camera
from ui.demo.dice import PaintedDie, throw


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


@pytest.fixture
def video(tmp_path):
    path = str(tmp_path / "thé.avi")
    writer = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*"MJPG"), 20, (64, 48))
    for level in (0, 50, 100, 150):
        writer.write(grey(level))
    writer.release()
    return path


def test_a_video_gives_every_frame_in_video_time_and_then_none(video):
    with open_camera(video, paced=False) as camera:
        frames = list(iter(camera.read, None))
        assert camera.read() is None
    assert [frame.time_s for frame in frames] == pytest.approx([0, 0.05, 0.1, 0.15])
    assert [frame.image.mean() for frame in frames] == pytest.approx([0, 50, 100, 150], abs=3)


def test_the_rolls_before_a_cut_are_reported_and_then_the_cut(cli, tmp_path):
    path, felt = tmp_path / "cut.avi", np.full((360, 640, 3), (60, 105, 50), np.uint8)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 15, (640, 360))
    frames = [felt, felt, *throw(felt, [PaintedDie(4, 320, 100, 36)], np.random.default_rng(0))]
    for frame in frames + frames[-1:] * 20:
        writer.write(frame)
    writer.release()
    os.truncate(path, path.stat().st_size * 9 // 10)
    result = cli("dice", "--watch", "--camera", path)
    assert (result.stdout, result.exit_code) == ("4\n", 2)
    assert "cut.avi: the video is truncated after" in result.stderr


def test_the_rolls_around_a_damaged_stretch_are_reported_and_then_the_damage(cli, tmp_path):
    path, felt = tmp_path / "worn.avi", np.full((360, 640, 3), (60, 105, 50), np.uint8)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 15, (640, 360))
    for face in (4, 2):
        frames = [*throw(felt, [PaintedDie(face, 80 * face, 100, 36)], np.random.default_rng(0))]
        for frame in [felt] * 20 + frames + frames[-1:] * 20 + [felt] * 20:
            writer.write(frame)
    writer.release()
    with av.open(str(path)) as file:
        places = [packet.pos for packet in file.demux() if packet.size]
    start, end = places[len(places) // 2 - 3] + 500, places[len(places) // 2 + 3]
    data = path.read_bytes()
    path.write_bytes(data[:start] + bytes(end - start) + data[end:])
    result = cli("dice", "--watch", "--camera", path)
    assert (result.stdout, result.exit_code) == ("4\n2\n", 2)
    assert "worn.avi: the video is damaged" in result.stderr


def test_a_sound_video_is_not_judged_by_its_frame_count(tmp_path, video):
    data = bytearray((tmp_path / video).read_bytes())
    data[data.index(b"strh") + 40] = 200  # the stream's length
    (tmp_path / video).write_bytes(data + b"a phone's own notes")
    assert cv2.VideoCapture(video).get(cv2.CAP_PROP_FRAME_COUNT) == 200
    assert len(list(iter(open_camera(video, paced=False).read, None))) == 4


def test_a_paced_video_is_never_early(video):
    started_s = time.monotonic()
    with open_camera(video) as camera:
        for frame in iter(camera.read, None):
            assert time.monotonic() - started_s >= frame.time_s


def test_a_folder_shows_each_photo_for_two_seconds_and_the_last_for_ever(tmp_path):
    for level in (10, 9, 100):
        cv2.imwrite(str(tmp_path / f"shot {level}.PNG"), grey(level))
    (tmp_path / "notes.txt").write_text("not a photo")
    (tmp_path / "._shot 9.PNG").write_text("what a Mac leaves on a memory stick")
    camera = open_camera(str(tmp_path), paced=False)
    shown = {int(frame.time_s): frame.image.max() for frame in (camera.read() for _ in range(120))}
    assert list(shown.values()) == [9, 9, 10, 10, 100, 100, 100, 100]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("absent.mp4", None, "no such camera or file"),
        ("", None, "holds no photos"),
        ("empty.mp4", b"", "empty"),
        ("cut.mp4", b"\0\0\0\x18ftypmp42" + bytes(99), "not a readable video"),
        ("text.jpg", b"hello", "not a readable photo"),
    ],
)
def test_a_bad_file_is_refused_at_once_and_quietly(tmp_path, capfd, name, data, cause):
    if data is not None:
        (tmp_path / name).write_bytes(data)
    with pytest.raises(CameraFault, match=cause) as raised:
        open_camera(str(tmp_path / name))
    assert raised.value.code == "bad-source"
    assert capfd.readouterr().err == ""


def test_a_photo_is_known_by_its_content(tmp_path):
    (tmp_path / "table").write_bytes(cv2.imencode(".png", grey(7))[1].tobytes())
    camera = open_camera(str(tmp_path / "table"), paced=False)
    assert [camera.read().image.max() for _frame in range(3)] == [7, 7, 7]


def test_a_video_waits_while_nobody_looks(video):
    with open_camera(video) as camera:
        assert camera.read().time_s == 0 and all(camera.skip() for _frame in range(5))
        assert camera.read().time_s == pytest.approx(0.05)
