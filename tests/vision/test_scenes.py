"""The printed PDFs, laid out as serves and photographed badly."""

import pytest

from tests.support import count
from tools.bench_scenes import tally
from tools.scenes.serves import TROUBLES, make_scene
from vision.mat.reader import read_mat


@pytest.mark.parametrize(("stickers", "least"), [(False, 0.98), (True, 0.9)])
def test_ordinary_serves_are_read_exactly(stickers, least):
    scenes = count(ci=10, soak=500)
    verdicts = tally(range(scenes), hard=False, stickers=stickers)["all"]
    assert verdicts["wrong"] == 0
    assert verdicts["exact"] >= least * scenes


@pytest.mark.parametrize("stickers", [False, True])
def test_hard_scenes_are_right_or_not_sure(stickers):
    verdicts = tally(range(count(ci=len(TROUBLES), soak=100)), hard=True, stickers=stickers)["all"]
    assert verdicts["wrong"] == 0
    assert verdicts["not sure"] > 0


def test_a_card_as_white_as_the_mat_is_noticed_by_its_art():
    scene = make_scene(41, "thumb", stickers=True)
    assert scene.verdict(read_mat(scene.picture).mat) == "not sure"
