"""Videos in the containers and codecs that phones and webcams write: whole, cut and damaged."""

import io
import random
from fractions import Fraction
from functools import cache

import av
import cv2
import numpy as np
import pytest

from hw.cameras import CameraFault, open_camera
from tests.support import count

FRAMES = 60
KINDS = {
    "mjpeg.avi": ("avi", "mjpeg", {}),
    "mpeg4.avi": ("avi", "mpeg4", {}),
    "h264.mp4": ("mp4", "libx264", {"movflags": "faststart"}),
    "mjpeg.mov": ("mov", "mjpeg", {"movflags": "faststart"}),
    "h264.mkv": ("matroska", "libx264", {}),
    "vp8.webm": ("webm", "libvpx", {}),
    "h264.ts": ("mpegts", "libx264", {}),
}
WITH_A_LENGTH = [name for name in KINDS if not name.endswith(".ts")]


@cache
def picture(number):
    grain = np.random.default_rng(number).integers(0, 60, (12, 16, 3), np.uint8)
    return cv2.resize(grain, (128, 96)) + np.uint8(3 * number)


def record(target, name, sound=False, first=0, turn=0):
    kind, codec, options = KINDS[name]
    with av.open(target, "w", kind, options=options if isinstance(target, str) else {}) as file:
        video = file.add_stream(codec, 20, options={"g": "10"}, width=128, height=96)
        video.pix_fmt = "yuvj420p" if codec == "mjpeg" else "yuv420p"
        if turn:
            video.set_display_rotation(turn)
        if sound:  # which goes on after the pictures
            audio = file.add_stream("libopus" if kind == "webm" else "aac", 48_000, layout="mono")
            silence = av.AudioFrame.from_ndarray(np.zeros((1, 200_000), "f"), "fltp", "mono")
            silence.sample_rate, silence.pts = 48_000, 0
            file.mux([*audio.encode(silence), *audio.encode()])
        for number in range(FRAMES):
            frame = av.VideoFrame.from_ndarray(picture(number), "bgr24")
            frame.pts, frame.time_base = number - first, Fraction(1, 20)
            file.mux(video.encode(frame))
        file.mux(video.encode())


def played(path):
    frames = []
    try:
        with open_camera(str(path), paced=False) as camera:
            for frame in iter(camera.read, None):
                frames.append(frame)
    except CameraFault as fault:
        return frames, str(fault)
    return frames, None


def packets(path):
    with av.open(str(path)) as file:
        return [(packet.pos, packet.size) for packet in file.demux(video=0) if packet.size]


@pytest.mark.parametrize("sound", [False, True])
@pytest.mark.parametrize("name", KINDS)
def test_a_sound_video_gives_every_frame_and_no_complaint(tmp_path, capfd, name, sound):
    record(str(tmp_path / name), name, sound)
    capfd.readouterr()
    frames, fault = played(tmp_path / name)
    assert fault is None and capfd.readouterr().err == ""
    assert [frame.time_s for frame in frames] == pytest.approx(np.arange(FRAMES) / 20, abs=0.051)
    assert all(cv2.absdiff(f.image, picture(n)).mean() < 12 for n, f in enumerate(frames))


@pytest.mark.parametrize("name", ["mjpeg.avi", "h264.mkv", "vp8.webm", "h264.ts"])
def test_a_recording_that_states_no_length_is_sound(tmp_path, name):
    class Pipe(io.BytesIO):
        def seekable(self):
            return False

    record(pipe := Pipe(), name)
    (tmp_path / name).write_bytes(pipe.getvalue())
    frames, fault = played(tmp_path / name)
    assert (len(frames), fault) == (FRAMES, None)


def test_a_webcam_that_ends_each_jpeg_a_little_early_is_still_read(tmp_path):
    with av.open(str(path := tmp_path / "webcam.avi"), "w") as file:
        video = file.add_stream("mjpeg", 20, width=128, height=96, pix_fmt="yuvj420p")
        for number in range(5):
            packet = av.Packet(cv2.imencode(".jpg", picture(number))[1].tobytes()[:-40])
            packet.stream, packet.pts, packet.time_base = video, number, Fraction(1, 20)
            packet.is_keyframe = True
            file.mux(packet)
    frames, fault = played(path)
    assert (len(frames), fault) == (5, None)


def test_a_video_that_a_phone_trimmed_and_signed_is_sound(tmp_path):
    record(str(path := tmp_path / "h264.mp4"), path.name, first=25)
    path.write_bytes(path.read_bytes() + b"a phone's own notes")
    frames, fault = played(path)
    assert (len(frames), frames[0].time_s, fault) == (FRAMES - 25, 0, None)


def test_a_video_is_turned_as_its_phone_was_held(tmp_path):
    record(str(path := tmp_path / "h264.mp4"), path.name, turn=-90)
    clockwise = cv2.rotate(picture(0), cv2.ROTATE_90_CLOCKWISE)
    assert cv2.absdiff(played(path)[0][0].image, clockwise).mean() < 6


@pytest.mark.parametrize("name", WITH_A_LENGTH)
def test_a_cut_anywhere_gives_the_frames_before_it_and_then_the_cut(tmp_path, name):
    record(str(path := tmp_path / name), name)
    whole, places, chance = path.read_bytes(), packets(path), random.Random(name)
    for _cut in range(count(ci=4, soak=100)):
        number = chance.randrange(15, FRAMES - 1)
        start, size = places[number]
        path.write_bytes(whole[: start + chance.choice([0, size, chance.randrange(size)])])
        frames, fault = played(path)
        assert "truncated after" in fault and number - 4 <= len(frames) <= number + 1


def test_a_cut_just_after_a_key_frame_is_no_damaged_stretch(tmp_path):
    """The decoder still holds the key frame when the broken packet arrives."""
    record(str(path := tmp_path / "h264.mp4"), path.name)
    whole = path.read_bytes()
    for start, size in packets(path)[30:42]:
        path.write_bytes(whole[: start + size // 2])
        assert "truncated after" in played(path)[1]


@pytest.mark.parametrize("name", KINDS)
def test_a_damaged_stretch_is_passed_over_and_then_reported(tmp_path, capfd, name):
    record(str(path := tmp_path / name), name)
    data, places = bytearray(path.read_bytes()), packets(path)
    start, end = places[22][0] + places[22][1] // 2, places[27][0]
    data[start:end] = bytes(end - start)
    path.write_bytes(data)
    capfd.readouterr()
    frames, fault = played(path)
    assert "damaged after" in fault and capfd.readouterr().err == ""
    assert cv2.absdiff(frames[-1].image, picture(FRAMES - 1)).mean() < 12
    assert 35 <= len(frames) < FRAMES
