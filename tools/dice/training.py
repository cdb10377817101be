"""Trains both nets in rounds. Each round renders new scenes and can be resumed from."""

import pickle
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from tools.dice import batches, nets
from tools.dice.chance import Array, Rng, spread
from tools.dice.scenes import SIZE_PX, Scene, scenes
from vision.dice import net_io
from vision.dice.net_io import Spot

SCENES_PER_ROUND = 1200
ROUNDS_KEPT = 6  # scenes are used for this many rounds
FINDER_STEPS, FINDER_BATCH = 420, 32
FACE_STEPS, FACE_BATCH = 500, 100
LEARNING_RATE = 3e-3
COOLING_SHARE = 0.5  # the rate falls to nothing over this last share of the rounds
LURE_SCORE = 0.04
LURE_SCENES, LURE_SUSPECTS, LURES = 20, 240, 40  # the worst of so many spots in so many scenes
MISREAD = 30  # of as many dice as there are suspects


class Learner(nn.Module):
    """A net, its optimisers, and the running average of its weights, which is what ships."""

    def __init__(self, net: nets.Finder | nets.Faces) -> None:
        super().__init__()
        self.net = net
        self.average = AveragedModel(net, multi_avg_fn=get_ema_multi_avg_fn(0.97), use_buffers=True)
        kernels = [p for p in net.parameters() if p.ndim == 2]
        others = [p for p in net.parameters() if p.ndim != 2]
        self.optimisers = [
            torch.optim.Muon(kernels, weight_decay=0.08, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, weight_decay=0.0),
        ]

    def get_extra_state(self) -> list[dict[str, object]]:
        return [optimiser.state_dict() for optimiser in self.optimisers]

    def set_extra_state(self, state: list[dict[str, object]]) -> None:
        for optimiser, saved in zip(self.optimisers, state, strict=True):
            optimiser.load_state_dict(saved)

    def learn(self, batch: Callable[[], tuple[Array, Array]], rates: Array) -> float:
        """Take a step at each learning rate. Returns the mean loss."""
        total = 0.0
        for step, rate in enumerate(rates.tolist()):
            inputs, targets = batch()
            loss = self.net.loss(_run(self.net, inputs), torch.from_numpy(targets))
            self.net.zero_grad()
            loss.backward()
            for optimiser in self.optimisers:
                optimiser.param_groups[0]["lr"] = rate
                optimiser.step()
            if step % 5 == 4:
                self.average.update_parameters(self.net)
            total += loss.item()
        return total / len(rates)


def _run(net: nn.Module, inputs: Array) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16):
        return net(torch.from_numpy(inputs)).float()


def _suspects(rng: Rng, finder: nn.Module, some: list[Scene]) -> list[tuple[Scene, Spot]]:
    """Spots without a die: those the finder likes, the decoys, and some picked at random."""
    side = int(rng.choice([192, 128, 128, 64]))
    small = [cv2.resize(s.picture, (side, side), interpolation=cv2.INTER_AREA) for s in some]
    answers = _run(finder, net_io.finder_input(np.stack(small))).numpy()
    suspects = []
    for scene, answer in zip(some, answers, strict=True):
        found = [
            np.array(spot) * SIZE_PX / side for _, spot in net_io.peaks(answer, LURE_SCORE)[:20]
        ]
        picked = [(*rng.uniform(0, SIZE_PX, 2), spread(rng, 12, 90)) for _ in range(6)]
        for spot in map(Spot._make, [*found, *scene.decoys, *picked]):
            if spot.size < SIZE_PX and all(batches.miss(spot, die) > 1.5 for die in scene.dice):
                suspects.append((scene, spot))
    return suspects


@torch.no_grad()
def _find_lures(rng: Rng, finder: nn.Module, faces: nn.Module, fresh: list[Scene]) -> None:
    """Note what the nets take for dice, so that the face net learns to refuse it."""
    for start in range(0, len(fresh), LURE_SCENES):
        suspects = _suspects(rng, finder.eval(), fresh[start : start + LURE_SCENES])
        # Always as many, because PyTorch prepares its kernels anew for each size of batch.
        suspects = [
            suspects[k % len(suspects)] for k in rng.permutation(max(len(suspects), LURE_SUSPECTS))
        ]
        close_ups = [
            net_io.close_up(scene.picture, spot) for scene, spot in suspects[:LURE_SUSPECTS]
        ]
        answers = _run(faces.eval(), net_io.face_input(np.stack(close_ups)))
        for k in answers[:, net_io.IS_DIE].topk(LURES).indices.tolist():
            suspects[k][0].lures.append(suspects[k][1])


@torch.no_grad()
def _find_misread(faces: nn.Module, fresh: list[Scene]) -> None:
    """Note the dice in plain sight that the face net reads worst, to show them more often."""
    dice = [(scene, die) for scene in fresh for die in scene.dice if die.legible and not die.hidden]
    for start in range(0, len(dice) - LURE_SUSPECTS + 1, LURE_SUSPECTS):
        some = dice[start : start + LURE_SUSPECTS]
        close_ups = [net_io.close_up(scene.picture, Spot(*die[:3])) for scene, die in some]
        chances = _run(faces.eval(), net_io.face_input(np.stack(close_ups)))[
            :, net_io.FACES
        ].softmax(1)
        right = chances[range(len(some)), [die.face - 1 for _, die in some]]
        for k in right.topk(MISREAD, largest=False).indices.tolist():
            some[k][0].lures.append(some[k][1][:3])


def _rates(round_number: int, rounds: int, steps: int) -> Array:
    elapsed = round_number + np.arange(1, steps + 1) / steps
    cooling = (rounds - elapsed) / (COOLING_SHARE * rounds)
    rates: Array = LEARNING_RATE * np.minimum(np.minimum(10 * elapsed, 1), cooling + 0.01)
    return rates


def train(seed: int, rounds: int, work: Path, report: Callable[[str], None]) -> None:
    """Leave `finder.onnx` and `faces.onnx` in `work`, going on from any checkpoint there."""
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(seed)
    finder, faces = Learner(nets.Finder()), Learner(nets.Faces())
    both, checkpoint, done = nn.ModuleList([finder, faces]), work / "checkpoint.pt", 0
    if checkpoint.exists():
        done, state = torch.load(checkpoint)
        both.load_state_dict(state)
    for number in range(done, rounds):
        started, rng = time.process_time(), np.random.default_rng([seed, number])
        pool = scenes(rng, SCENES_PER_ROUND)
        slot = work / f"scenes-{number % ROUNDS_KEPT}.pickle"
        for path in sorted(set(work.glob("scenes-*.pickle")) - {slot}):
            pool += pickle.loads(path.read_bytes())
        finder_loss = finder.learn(
            partial(batches.finder_batch, rng, pool, FINDER_BATCH),
            _rates(number, rounds, FINDER_STEPS),
        )
        _find_lures(rng, finder.average, faces.average, pool[:SCENES_PER_ROUND])
        _find_misread(faces.average, pool[:SCENES_PER_ROUND])
        face_loss = faces.learn(
            partial(batches.CloseUps(pool).batch, rng, FACE_BATCH),
            _rates(number, rounds, FACE_STEPS),
        )
        slot.write_bytes(pickle.dumps(pool[:SCENES_PER_ROUND]))
        torch.save((number + 1, both.state_dict()), checkpoint)
        nets.export(finder.average.module, batches.PATCH_PX, work / "finder.onnx")
        nets.export(faces.average.module, net_io.CLOSE_UP_PX, work / "faces.onnx")
        report(
            f"round {number + 1} of {rounds}: finder loss {finder_loss:.3f}, "
            f"face loss {face_loss:.3f}, {time.process_time() - started:.0f} s"
        )
