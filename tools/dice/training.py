"""Trains both nets in rounds. Each round renders new scenes and can be resumed from."""

import pickle
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from tools.dice import batches, nets
from tools.dice.batches import Lesson
from tools.dice.chance import Array, Rng
from tools.dice.scenes import SIZE_PX, Scene, scenes
from vision.dice import net_io
from vision.dice.net_io import Spot

SCENES_PER_ROUND = 600
ROUNDS_KEPT = 10  # scenes are used for this many rounds
FINDER_STEPS, FINDER_BATCH = 380, 16
FACE_STEPS, FACE_BATCH = 340, 80
STEPS_PER_DRAW = 20  # lessons are drawn by their weights for so many steps at a time
LEARNING_RATE, WEIGHT_DECAY, MOMENTUM = 4e-3, 0.08, 0.92
COOLING_SHARE = 0.5  # the rate falls to nothing over this last share of the rounds
LURE_SCORE, LURES = 0.08, 4  # the face net is shown a scene's best few mistakes of the finder
LURE_BATCH = 20
# Where the CPU has bfloat16 it saves a quarter of the time. Emulated, it is far slower.
BFLOAT16 = torch.cpu._is_avx512_bf16_supported()


def _orthogonal(matrix: Tensor) -> Tensor:
    """Muon's Newton-Schulz steps. PyTorch's Muon needs bfloat16, which most CPUs only emulate."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    x = (matrix / (matrix.norm() + 1e-7)).to(torch.bfloat16 if BFLOAT16 else torch.float32)
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x


class Learner(nn.Module):
    """A net, its optimisers, and the running average of its weights, which is what ships."""

    def __init__(self, net: nets.Finder | nets.Faces) -> None:
        super().__init__()
        self.net = net
        self.average = AveragedModel(net, multi_avg_fn=get_ema_multi_avg_fn(0.97), use_buffers=True)
        self.kernels = [p for p in net.parameters() if p.ndim == 2]
        self.momenta = nn.ParameterList(torch.zeros_like(p) for p in self.kernels)
        self.adam = torch.optim.Adam([p for p in net.parameters() if p.ndim != 2])
        self.steps = 0

    def get_extra_state(self) -> dict[str, object]:
        return dict(self.adam.state_dict())

    def set_extra_state(self, state: dict[str, object]) -> None:
        self.adam.load_state_dict(state)

    def forward(self, inputs: Tensor) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=BFLOAT16):
            return self.net(inputs).float()

    def step(self, loss: Tensor, rate: float) -> None:
        """Muon moves the kernels, and Adam the rest."""
        self.net.zero_grad()
        loss.backward()
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        with torch.no_grad():
            for kernel, momentum in zip(self.kernels, self.momenta, strict=True):
                momentum.lerp_(kernel.grad, 1 - MOMENTUM)
                update = _orthogonal(kernel.grad.lerp(momentum, MOMENTUM))
                kernel.mul_(1 - rate * WEIGHT_DECAY)
                kernel.sub_(update, alpha=0.2 * rate * max(kernel.shape) ** 0.5)
        self.steps += 1
        if self.steps % 5 == 0:
            self.average.update_parameters(self.net)


def _train_finder(rng: Rng, finder: Learner, pool: Sequence[Scene], rates: Array) -> float:
    losses = []
    for rate in rates.tolist():
        inputs, targets = map(torch.from_numpy, batches.finder_batch(rng, pool, FINDER_BATCH))
        loss = nets.Finder.loss(finder(inputs), targets)
        finder.step(loss, rate)
        losses.append(loss.item())
    return float(np.mean(losses))


def _train_faces(rng: Rng, faces: Learner, pool: Sequence[Lesson], rates: Array) -> float:
    losses = []
    for some_rates in rates.reshape(-1, STEPS_PER_DRAW).tolist():
        weights = np.array([lesson.weight for lesson in pool])
        draw = rng.choice(len(pool), (STEPS_PER_DRAW, FACE_BATCH), p=weights / weights.sum())
        for rate, numbers in zip(some_rates, draw, strict=True):
            chosen = [pool[number] for number in numbers]
            inputs, targets = map(torch.from_numpy, batches.face_batch(rng, chosen))
            verdicts, drawings = nets.Faces.losses(faces(inputs), targets)
            faces.step((verdicts + drawings).mean(), rate)
            for lesson, loss in zip(chosen, verdicts.tolist(), strict=True):
                lesson.note(loss)
                losses.append(loss)
    return float(np.mean(losses))


@torch.no_grad()
def _lessons(rng: Rng, finder: nn.Module, fresh: list[Scene]) -> list[Lesson]:
    lessons = []
    for start in range(0, len(fresh), LURE_BATCH):
        some, side = fresh[start : start + LURE_BATCH], int(rng.choice([192, 128, 128, 64]))
        small = [cv2.resize(s.picture, (side, side), interpolation=cv2.INTER_AREA) for s in some]
        answers = finder(torch.from_numpy(net_io.finder_input(np.stack(small)))).numpy()
        for scene, answer in zip(some, answers, strict=True):
            peaks = net_io.peaks(answer, LURE_SCORE)[:20]
            found = [Spot(*(length * SIZE_PX / side for length in spot)) for _, spot in peaks]
            lures = [s for s in found if all(batches.miss(s, die) > 1.5 for die in scene.dice)]
            lessons += batches.lessons(rng, scene, lures[:LURES])
    return lessons


def _rates(round_number: int, rounds: int, steps: int) -> Array:
    elapsed = round_number + np.arange(1, steps + 1) / steps
    cooling = (rounds - elapsed) / (COOLING_SHARE * rounds)
    rates: Array = LEARNING_RATE * np.minimum(np.minimum(10 * elapsed, 1), cooling + 0.01)
    return rates


def train(seed: int, rounds: int, work: Path, report: Callable[[str], None]) -> None:
    """Leave `finder.onnx` and `faces.onnx` in `work`, going on from any checkpoint there."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(seed)
    finder, faces = Learner(nets.Finder()), Learner(nets.Faces())
    both, checkpoint, done = nn.ModuleList([finder, faces]), work / "checkpoint.pt", 0
    kept: list[tuple[list[Scene], list[Lesson]]] = []
    if checkpoint.exists():
        done, state, weights = torch.load(checkpoint)
        both.load_state_dict(state)
        numbers = range(max(0, done - ROUNDS_KEPT + 1), done)
        kept = [pickle.loads(_scenes_file(work, number).read_bytes()) for number in numbers]
        for lesson, weight in zip(_all_lessons(kept), weights, strict=True):
            lesson.weight = weight
    for number in range(done, rounds):
        started, rng = time.process_time(), np.random.default_rng([seed, number])
        fresh = scenes(rng, SCENES_PER_ROUND)
        pool = fresh + [scene for old, _ in kept for scene in old]
        finder_loss = _train_finder(rng, finder, pool, _rates(number, rounds, FINDER_STEPS))
        kept.append((fresh, _lessons(rng, finder.average.eval(), fresh)))
        face_loss = _train_faces(rng, faces, _all_lessons(kept), _rates(number, rounds, FACE_STEPS))
        _scenes_file(work, number).write_bytes(pickle.dumps(kept[-1]))
        kept = kept[1 - ROUNDS_KEPT :]
        weights = [lesson.weight for lesson in _all_lessons(kept)]
        torch.save((number + 1, both.state_dict(), weights), work / "checkpoint.new")
        (work / "checkpoint.new").replace(checkpoint)
        nets.export(finder.average.module, batches.PATCH_PX, work / "finder.onnx")
        nets.export(faces.average.module, net_io.CLOSE_UP_PX, work / "faces.onnx")
        report(
            f"round {number + 1} of {rounds}: finder loss {finder_loss:.3f}, "
            f"face loss {face_loss:.3f}, {time.process_time() - started:.0f} s"
        )


def _scenes_file(work: Path, round_number: int) -> Path:
    return work / f"scenes-{round_number % ROUNDS_KEPT}.pickle"


def _all_lessons(kept: list[tuple[list[Scene], list[Lesson]]]) -> list[Lesson]:
    return [lesson for _, lessons in kept for lesson in lessons]
