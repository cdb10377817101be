"""“Try it”: painted dice are thrown before a virtual camera, and read like real ones."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import repeat, takewhile

import numpy as np

from companion.dice.rolls import FACES
from hw.cameras.camera import FRAMES_PER_S
from ui.demo.dice import PAINTS, PaintedDie, paint_dice, scatter, throw
from ui.demo.painting import wood
from ui.demo.virtual_camera import VirtualCamera
from ui.text import _
from ui.text.dice import dice_count
from ui.views.dice.roll_page import DicePage
from ui.views.page import PageStack
from ui.views.theme import MAIN, TOUCH, portrait
from ui.views.widgets import Key, Widget
from vision.pixels import Pixels

_FRAME_SIZE = (960, 540)
_PLANK_PX = 180
_DIE_PX = 62
_MOST_PAINTED = 20
_ROLLING_AREA = (60, 20, 840, 500)
_LOOK_AGAIN_S = 0.3
_PATIENCE_FRAMES = 4 * FRAMES_PER_S


def demo(stack: PageStack) -> None:
    table = wood(_FRAME_SIZE, _PLANK_PX, seed=0)
    camera = VirtualCamera(still=table)
    stack.station.begin_demo(camera)
    stack.start_over(DiceDemoPage(stack, camera, table))


class DiceDemoPage(DicePage):
    """Roll only moves things on the virtual table. The screen hears of them through the camera."""

    def __init__(self, stack: PageStack, camera: VirtualCamera, table: Pixels) -> None:
        super().__init__(stack)
        self.count = 2
        self.rng = np.random.default_rng()
        self.thrown: list[PaintedDie] = []
        self._camera, self._table = camera, table
        self.every(_LOOK_AGAIN_S, lambda: None)  # nothing else tells that a film has ended

    def title(self) -> str:
        return _("Demo: nothing is stored")

    def invitation(self) -> str:
        return _("Tap Roll to throw dice on the virtual table")

    def middle_keys(self) -> list[Widget]:
        def step(icon: str, by: int) -> Key:
            action = partial(self._add, by) if 1 <= self.count + by <= _MOST_PAINTED else None
            return Key(None, action, icon=icon, repeats=True, w=TOUCH, name=f"dice-{icon}")

        label = _("Roll {dice}").format(dice=dice_count(self.count))
        ready = self.log.consumer.sight and not self._camera.busy  # dice at the start are no roll
        action = self._roll if ready else None
        roll = Key(label, action, MAIN, size=24, w=None if portrait() else 150, name="roll")
        return [step("minus", -1), roll, step("plus", 1)]

    def _add(self, dice: int) -> None:
        self.set(count=min(max(self.count + dice, 1), _MOST_PAINTED))

    def _roll(self) -> None:
        faces = self.rng.choice(FACES, self.count).tolist()
        paints = [PAINTS[at] for at in self.rng.permutation(len(PAINTS))[:2]]
        self.thrown = scatter(faces, _ROLLING_AREA, _DIE_PX, self.rng, paints=paints)
        self._camera.play(self._film(self.thrown))

    def _film(self, dice: list[PaintedDie]) -> Iterator[Pixels]:
        """Like a person, it waits for the dice to be read before it gathers them up."""
        consumer = self.log.consumer
        yield from _hold(self._table, lambda: not consumer.lying)
        yield from throw(self._table, dice, self.rng, rest_s=0)
        yield from _hold(paint_dice(self._table, dice), lambda: bool(consumer.lying))


def _hold(frame: Pixels, until: Callable[[], bool]) -> Iterator[Pixels]:
    return takewhile(lambda _frame: not until(), repeat(frame, _PATIENCE_FRAMES))
