"""For `doctor --bench`: how long this machine takes to read the virtual table."""

import statistics
import timeit
from collections.abc import Callable, Iterator

import numpy as np

from hw.checkup import Finding
from ui.demo.dice import paint_dice, scatter
from ui.demo.table import lay_serve, render_table
from ui.text import _
from vision.dice import read_dice
from vision.mat.reader import read_mat

_SIZE = (1920, 1080)
_RUNS = 7
_SLOW_MS = 250  # a result should show within half a second, and readings must agree twice

_TEA, _DISHES = 84, [[12], [33], [54, 71]]
_FACES = (2, 5)
_ROLLING_AREA_PX = (660, 340, 600, 400)
_DIE_PX = 78  # 16 mm


def reading_speeds() -> Iterator[Finding]:
    serve = render_table(lay_serve(_TEA, _DISHES), size=_SIZE)

    def cards() -> object:
        return [[int(card.key) for card in group.cards] for group in read_mat(serve).mat.groups]

    yield _timed("serve", cards, [[_TEA], *_DISHES])

    dice = scatter(_FACES, _ROLLING_AREA_PX, _DIE_PX, np.random.default_rng(0))
    roll = paint_dice(render_table([], game="duel", size=_SIZE), dice)
    yield _timed("dice", lambda: read_dice(roll).faces, _FACES)


def _timed(check: str, read: Callable[[], object], laid: object) -> Finding:
    if (seen := read()) != laid:  # this first reading also loads what the others need
        advice = _("Please report this, with the lines above.")
        return Finding(
            check, _("read {seen} where {laid} was laid").format(seen=seen, laid=laid), advice
        )
    ms = 1000 * statistics.median(timeit.repeat(read, number=1, repeat=_RUNS))
    detail = _("{ms:.0f} ms to read a {width}x{height} frame, the median of {runs}").format(
        ms=ms, width=_SIZE[0], height=_SIZE[1], runs=_RUNS
    )
    advice = _(
        "Results will lag: close other programs, and check the cooling and the power supply."
    )
    return Finding(check, detail, advice if ms > _SLOW_MS else "", ms=round(ms, 1))
