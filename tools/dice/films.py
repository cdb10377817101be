"""Short films of play, with the rolls that they hold, for measuring the roll watcher."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from hw.cameras.camera import FRAMES_PER_S
from tools.dice import chance
from tools.dice.chance import Array, happens, whole
from ui.art.pictures import mat_picture
from ui.demo.dice import PAINTS, PaintedDie, flight, paint_dice, scatter
from vision.dice.watcher import RollWatcher

WIDTH, HEIGHT = 800, 450
AREA = (120, 60, 560, 330)
ACTS_PER_FILM = 5
PROMPT_S = 0.5  # a roll is due this soon after the dice stop


@dataclass(frozen=True)
class Thrown:
    faces: tuple[int, ...]
    stopped_s: float
    clear_s: float  # when the thrower's hand had gone too


@dataclass(frozen=True)
class Score:
    """How a watcher did. A roll with the wrong faces counts as missed and as extra."""

    rolls: int
    missed: int
    extra: int
    sure_extra: int
    unsure: int
    delays_s: list[float]  # since the dice stopped
    clear_delays_s: list[float]  # since the hand had gone too


class Film:
    """Each act yields its frames, and notes in `rolls` what should be reported for them."""

    def __init__(self, seed: int, dice: int | None = None) -> None:
        rng = self.rng = np.random.default_rng(seed)
        self.rolls: list[Thrown] = []
        self.time_s = 0.0
        self.dice: list[PaintedDie] = []
        self._count = dice or chance.weighted(rng, {1: 1, 2: 6, 3: 1, 5: 1})
        self._side_px = rng.uniform(26, 42)
        self._paints = [PAINTS[k] for k in rng.integers(len(PAINTS), size=2)]
        self._table = table(rng)
        self._skin = (
            chance.hsv(0.05, rng.uniform(0.3, 0.6), rng.uniform(0.4, 0.95)) * 255
        ).tolist()
        self._light = 1.0
        self._grain = rng.integers(0, 9, (HEIGHT + 16, WIDTH, 3), np.uint8)
        self._last_faces = self._new_faces()
        self.sway_px = 0.0  # how far the camera swings each way
        self.blink_hz = 0.0  # of a small light in a corner

    def acts(self, count: int) -> Iterator[Array]:
        """A random stretch of play, which may open with dice already lying there."""
        if happens(self.rng, 0.5):
            self.lay()
        self.sway_px = self.rng.choice([0, 0, 1, 4])
        self.blink_hz = self.rng.choice([0, 0, 0, self.rng.uniform(0.5, 6)])
        yield from self.wait(0.4)
        choices: dict[Callable[[], Iterator[Array]], float] = {
            self.roll: 4, self.repeat: 2.5, self.reroll_one: 1, self.pass_hand: 1.5,
            self.cover: 1, self.slide: 1, self.push: 1, self.nudge: 1, self.change_light: 1.5,
            self.spin: 1, self.hand_over: 1, self.pass_sheet: 0.7, self.burn_out: 0.5,
            self.freeze: 0.5, self.shake: 0.5,
        }  # fmt: skip
        for _ in range(count):
            act = chance.weighted(self.rng, choices) if self.dice else self.roll
            # A lone die that is handed over looks just like one that a cup is lifted from.
            yield from (self.push if act == self.hand_over and len(self.dice) == 1 else act)()
            yield from self.wait(self.rng.uniform(0.6, 0.9))

    def lay(self) -> None:
        self.dice = self.scatter(self._last_faces)

    def wait(self, seconds: float, hand: Array | None = None) -> Iterator[Array]:
        scene = self.scene(self.dice, hand)
        for _ in range(round(seconds * FRAMES_PER_S)):
            yield self.shoot(scene)

    def roll(self, faces: Sequence[int] | None = None) -> Iterator[Array]:
        yield from self.gather(self.dice[:])
        yield from self.throw(faces or self._new_faces())

    def repeat(self) -> Iterator[Array]:
        yield from self.roll(self._last_faces)

    def reroll_one(self) -> Iterator[Array]:
        yield from self.gather(self.dice[-1:])
        yield from self.throw([whole(self.rng, 1, 6)])

    def gather(self, dice: Sequence[PaintedDie]) -> Iterator[Array]:
        """A hand picks these dice up one by one and leaves. The table may never come to rest."""
        hand = self._offstage()
        for die in dice:
            yield from self._move_hand(hand, _place(die), 0.2)
            hand = _place(die)
            self.dice.remove(die)
        if dice or happens(self.rng, 0.5):
            yield from self._move_hand(hand, self._offstage(), 0.2)
        yield from self.wait(self.rng.choice([0, 0.1, 0.6]))

    def throw(self, faces: Sequence[int]) -> Iterator[Array]:
        """Throw more dice, sometimes with the thrower's hand still waving at the edge."""
        dice, waving = self.scatter(faces), happens(self.rng, 0.25)
        for flying in flight(dice, WIDTH, self.rng):
            yield self.shoot(self.scene([*self.dice, *flying], self._wave() if waving else None))
        self.dice += dice
        self._last_faces = [die.face for die in self.dice]
        lingering, stopped_s = whole(self.rng, 3, 14) * waving, self.time_s + 1 / FRAMES_PER_S
        clear_s = stopped_s + lingering / FRAMES_PER_S
        self.rolls.append(Thrown(tuple(sorted(self._last_faces)), stopped_s, clear_s))
        for _ in range(lingering):
            yield self.shoot(self.scene(self.dice, self._wave()))

    def spin(self, face: int | None = None, seconds: float = 2.0) -> Iterator[Array]:
        """A roll whose last die spins like a top, too fast for its pips to show, and slows down.

        The face is not a one unless that is asked for, as a one can be read while it spins.
        """
        yield from self.gather(self.dice[:])
        *others, top = dice = self.scatter([*self._new_faces()[1:], face or whole(self.rng, 2, 6)])
        for flying in flight(dice, WIDTH, self.rng):
            yield self.shoot(self.scene(flying, None))
        table, frames = self.scene(others, None), round(seconds * FRAMES_PER_S)
        blur = paint_spinning(table, top, 360)
        for left in range(frames, 0, -1):
            turned = replace(top, angle_deg=top.angle_deg + 7 * left**2)
            yield self.shoot(blur if left > 6 else paint_spinning(table, turned, 10 * left))
        self.dice, self._last_faces = dice, [die.face for die in dice]
        stopped_s = self.time_s + 1 / FRAMES_PER_S
        self.rolls.append(Thrown(tuple(sorted(self._last_faces)), stopped_s, stopped_s))

    def hand_over(self) -> Iterator[Array]:
        """A hand takes the dice and sets them down elsewhere, with the same faces up."""
        old, middle = self.dice, np.mean([_place(die) for die in self.dice], axis=0)
        yield from self._move_hand(self._offstage(), middle, 0.3)
        self.dice = []
        new = self._carried(old)
        there = np.mean([_place(die) for die in new], axis=0)
        if happens(self.rng, 0.5):  # by way of the player's lap, while the table comes to rest
            yield from self._move_hand(middle, middle := self._offstage(), 0.3)
            yield from self.wait(0.7)
        yield from self._move_hand(middle, there, 0.4)
        self.dice = new
        yield from self._move_hand(there, self._offstage(), 0.3)

    def pass_sheet(self) -> Iterator[Array]:
        """A sheet of paper, pale or of the table's colour, slides over the dice and away."""
        scene = self.scene(self.dice, None)
        paper = np.maximum(np.median(self._table, axis=(0, 1)), self.rng.choice([0, 225]))
        edges = np.linspace(0, WIDTH, whole(self.rng, 6, 14)).astype(int).tolist()
        pause = [(0, WIDTH)] * self.rng.choice([0, 10])
        for left, right in [*((0, x) for x in edges), *pause, *((x, WIDTH) for x in edges)]:
            covered = scene.copy()
            covered[30:-30, left:right] = paper
            yield self.shoot(covered)

    def burn_out(self) -> Iterator[Array]:
        """The exposure runs away until the picture is white, and comes back."""
        scene, most = self.scene(self.dice, None), self.rng.choice([3, 6, 40])
        rising = np.geomspace(1, most, whole(self.rng, 2, 6)).tolist()
        for gain in [*rising, *[most] * whole(self.rng, 3, 15), *rising[::-1]]:
            yield self.shoot(cv2.convertScaleAbs(scene, alpha=gain))

    def freeze(self) -> Iterator[Array]:
        """The picture sticks, perhaps with a hand in it, and meanwhile the dice are moved."""
        hand = None
        if happens(self.rng, 0.5):
            yield from self._move_hand(self._offstage(), hand := _place(self.dice[0]), 0.3)
        frozen = self.shoot(self.scene(self.dice, hand))
        for _ in range(FRAMES_PER_S):
            self.time_s += 1 / FRAMES_PER_S
            yield frozen
        self.dice = self._carried(self.dice)

    def shake(self, seconds: float = 0.6) -> Iterator[Array]:
        """Somebody knocks the camera's stand."""
        usual, self.sway_px = self.sway_px, 14
        yield from self.wait(seconds)
        self.sway_px = usual

    def pass_hand(self) -> Iterator[Array]:
        start, end = (np.array([x, self.dice[0].y]) for x in (-150, WIDTH + 150))
        yield from self._move_hand(start, end, self.rng.uniform(0.4, 1.2))

    def cover(self) -> Iterator[Array]:
        """A hand rests on a die for a while."""
        over = _place(self.dice[0]) + self.rng.normal(0, 20, 2)
        yield from self._move_hand(self._offstage(), over, 0.3)
        yield from self.wait(self.rng.uniform(0.2, 1.2), over)
        yield from self._move_hand(over, self._offstage(), 0.3)

    def slide(self) -> Iterator[Array]:
        """A die glides some way in plain sight, turning a little."""
        yield from self._shift(self.rng.uniform(2, 5), self.rng.uniform(0.4, 1.0), None)

    def push(self) -> Iterator[Array]:
        """A hand moves a die, with a fingertip or right under the palm."""
        grip = np.array([0, self.rng.choice([0, 4.6]) * self._side_px])
        die = self.dice[0]
        yield from self._move_hand(self._offstage(), _place(die) + grip, 0.3)
        yield from self._shift(self.rng.uniform(1, 5), self.rng.uniform(0.3, 0.8), grip)
        die = self.dice[0]
        yield from self._move_hand(_place(die) + grip, self._offstage(), 0.3)

    def nudge(self) -> Iterator[Array]:
        yield from self._shift(self.rng.uniform(0.1, 0.9), self.rng.uniform(0.07, 0.2), None)

    def change_light(self) -> Iterator[Array]:
        """A lamp is switched or dimmed, and a shadow may fall over part of the table."""
        if happens(self.rng, 0.4):
            edge = np.clip((np.arange(WIDTH) - self.rng.uniform(0, WIDTH)) / 60, 0, 1)
            self._table = (self._table * (1 - 0.3 * edge)[:, None]).astype(np.uint8)
        target = self.rng.uniform(0.4, 0.7) if self._light > 0.8 else self.rng.uniform(0.9, 1.15)
        for light in np.linspace(self._light, target, whole(self.rng, 2, 9)).tolist():
            self._light = light
            yield self.shoot(self.scene(self.dice, None))

    def _shift(self, sizes: float, seconds: float, grip: Array | None) -> Iterator[Array]:
        die, others = self.dice[0], self.dice[1:]
        for bearing in self.rng.uniform(0, math.tau, 30):
            move = chance.turn(bearing)[0] * sizes * self._side_px
            x, y = _place(die) + move
            clear = all(math.dist((x, y), (o.x, o.y)) > 1.5 * self._side_px for o in others)
            path = np.linspace(_place(die), (x, y), 12)[1:]
            clear &= all(math.dist(at, _place(o)) > self._side_px for at in path for o in others)
            if clear and 0 < x - AREA[0] < AREA[2] and 0 < y - AREA[1] < AREA[3]:
                break
        else:
            move = np.zeros(2)
        twist_deg = self.rng.uniform(-25, 25)
        for share in np.linspace(0, 1, round(seconds * FRAMES_PER_S) + 1)[1:]:
            place = _place(die) + move * share
            angle_deg = die.angle_deg + twist_deg * share
            self.dice[0] = replace(die, x=place[0], y=place[1], angle_deg=angle_deg)
            yield self.shoot(self.scene(self.dice, None if grip is None else place + grip))

    def _carried(self, dice: Sequence[PaintedDie]) -> list[PaintedDie]:
        """The dice moved together, as far as the area allows."""
        places = np.array([_place(die) for die in dice])
        least, most = AREA[:2] - places.min(axis=0), np.add(AREA[:2], AREA[2:]) - places.max(axis=0)
        x, y = np.where(most > -least, most, least) * self.rng.uniform(0.6, 1)
        return [replace(die, x=die.x + x, y=die.y + y) for die in dice]

    def _new_faces(self) -> list[int]:
        return [whole(self.rng, 1, 6) for _ in range(self._count)]

    def scatter(self, faces: Sequence[int]) -> list[PaintedDie]:
        return scatter(faces, AREA, self._side_px, self.rng, paints=self._paints, avoid=self.dice)

    def _offstage(self) -> Array:
        return np.array([self.rng.uniform(0, WIDTH), HEIGHT + 5 * self._side_px])

    def _wave(self) -> Array:
        return np.array([10, 260 + 70 * math.sin(7 * self.time_s)])

    def _move_hand(self, start: Array, end: Array, seconds: float) -> Iterator[Array]:
        for place in np.linspace(start, end, round(seconds * FRAMES_PER_S) + 1)[1:]:
            yield self.shoot(self.scene(self.dice, place))

    def scene(self, dice: Sequence[PaintedDie], palm: Array | None) -> Array:
        scene = paint_dice(self._table, dice)
        if palm is None:
            return scene
        limbs: list[tuple[Sequence[float], Sequence[float], float]]
        limbs = [((0, 0), (0, 20), 2.6), ((0, -0.3), (0, 0.6), 3.8), ((1.5, 0.5), (3, -1), 0.9)]
        limbs += [((x, -1), (1.3 * x, abs(x) * 0.6 - 4), 0.85) for x in (-1.4, -0.5, 0.4, 1.3)]
        for shade, extra in ((0.7, 3), (1.0, 0)):
            for start, end, width in limbs:
                a, b = (palm + np.array([start, end]) * self._side_px).astype(int).tolist()
                skin = [shade * channel for channel in self._skin]
                cv2.line(scene, a, b, skin, int(width * self._side_px) + extra)
        return scene

    def shoot(self, scene: Array) -> Array:
        self.time_s += 1 / FRAMES_PER_S
        if self.blink_hz:
            lit = self.time_s * self.blink_hz % 1 < 0.5
            scene = cv2.circle(scene.copy(), (760, 40), 9, (250,) * 3 if lit else (20,) * 3, -1)
        if self.sway_px:
            x, y, turn = (self.sway_px * math.sin(k * self.time_s) for k in (11, 7.3, 5))
            matrix = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), turn / 15, 1)
            matrix += np.array([(0, 0, x), (0, 0, y)])
            scene = cv2.warpAffine(scene, matrix, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REFLECT)
        grain = self._grain[whole(self.rng, 0, 15) :][:HEIGHT]
        return cv2.addWeighted(scene, self._light * self.rng.normal(1, 0.005), grain, 1, -4)


def _place(die: PaintedDie) -> Array:
    return np.array([die.x, die.y])


def paint_spinning(frame: Array, die: PaintedDie, blur_deg: float) -> Array:
    """The frame with a die that turns through this angle while the shutter is open."""
    reach, painted = round(1.2 * die.side_px), frame.copy()
    left, top = round(die.x) - reach, round(die.y) - reach
    part = painted[top : top + 2 * reach, left : left + 2 * reach]
    turns = np.linspace(0, blur_deg, math.ceil(blur_deg / 15), endpoint=False)
    here = replace(die, x=die.x - left, y=die.y - top)
    views = [paint_dice(part, [replace(here, angle_deg=die.angle_deg + turn)]) for turn in turns]
    part[:] = np.mean(views, axis=0)
    return painted


def table(rng: chance.Rng) -> Array:
    """Wood or felt, and half the time a printed mat on it."""
    wood = happens(rng, 0.5)
    texture = chance.noise(rng, WIDTH, 90 if wood else 2, 4 if wood else 2)[:HEIGHT, :, None]
    paint = chance.brown(rng) if wood else chance.hsv(rng.random(), 0.6, 0.45)
    surface: Array = np.clip(255 * paint * (1 + 0.07 * texture), 0, 255).astype(np.uint8)
    if happens(rng, 0.5):
        mat = np.asarray(mat_picture(2.2, "duel" if happens(rng, 0.7) else "high-teas"))[..., ::-1]
        top, left = (HEIGHT - mat.shape[0]) // 2, (WIDTH - mat.shape[1]) // 2
        surface[top : top + mat.shape[0], left : left + mat.shape[1]] = 0.88 * mat
    return cv2.GaussianBlur(surface, (0, 0), 0.7)


def watch(film: Film, frames: Iterator[Array], watcher: RollWatcher | None = None) -> Score:
    """Show frames of the film to a watcher, and match its reports to the rolls by time."""
    watcher = watcher or RollWatcher()
    seen = [(film.time_s, roll) for frame in frames if (roll := watcher.feed(frame, film.time_s))]
    seen += [(film.time_s, roll)] if (roll := watcher.finish()) else []
    delays_s, clear_delays_s, unsure = [], [], 0
    ends_s = [roll.stopped_s for roll in film.rolls[1:]] + [math.inf]
    for thrown, end_s in zip(film.rolls, ends_s, strict=False):
        for time_s, roll in seen:
            if thrown.stopped_s <= time_s < end_s and roll.faces == thrown.faces:
                delays_s.append(time_s - thrown.stopped_s)
                clear_delays_s.append(time_s - thrown.clear_s)
                unsure += not roll.sure
                break
    rolls, found = len(film.rolls), len(delays_s)
    sure_extra = sum(roll.sure for _, roll in seen) - (found - unsure)
    extra = len(seen) - found
    return Score(rolls, rolls - found, extra, sure_extra, unsure, delays_s, clear_delays_s)
