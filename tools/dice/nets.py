"""The two nets and their losses."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.dice import net_io

ONNX_OPSET = 13


class Layer(nn.Module):
    """Convolution, batch norm and ReLU. The kernel is kept as a matrix, as Muon requires."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1, side: int = 3, pad: int = 1):
        super().__init__()
        self.shape, self.stride, self.pad = (outputs, side, side, inputs), stride, pad
        self.kernel = nn.Parameter(torch.randn(outputs, side * side * inputs) * 0.05)
        self.norm = nn.BatchNorm2d(outputs)

    def forward(self, x: Tensor) -> Tensor:
        kernel = self.kernel.view(self.shape).permute(0, 3, 1, 2)
        return self.norm(functional.conv2d(x, kernel, None, self.stride, self.pad)).relu_()


class Skip(nn.Sequential):
    def forward(self, x: Tensor) -> Tensor:
        return x + super().forward(x)


class Finder(nn.Module):
    """A U-shaped net: a heat map of die centres, with each die's exact place and size."""

    def __init__(self) -> None:
        super().__init__()
        # OpenCV is slow at strided kernels that overlap, so the large layers have none.
        self.fine = nn.Sequential(
            Layer(3, 24, 4, side=4, pad=0), Layer(24, 40, 2, side=2, pad=0), Layer(40, 40)
        )
        self.coarse = nn.Sequential(
            Layer(40, 56, 2), Skip(Layer(56, 56), Layer(56, 56)), Layer(56, 40, side=1, pad=0)
        )
        # Each cell of the last layer answers for its four quarters.
        self.head = nn.Sequential(Layer(40, 40), nn.Conv2d(40, 16, 1), nn.PixelShuffle(2))
        nn.init.constant_(self.head[1].bias[:4], -4)

    def forward(self, x: Tensor) -> Tensor:
        fine = self.fine(x)
        return self.head(fine + functional.interpolate(self.coarse(fine), scale_factor=2))

    @staticmethod
    def loss(answer: Tensor, target: Tensor) -> Tensor:
        """Focal loss on the heat map, as in CenterNet, and L1 on the box around each peak."""
        logit, heat, counted = answer[:, 0], target[:, 0], target[:, 4]
        chance, peak = logit.sigmoid(), heat == 1
        missed = -functional.logsigmoid(logit) * (1 - chance) ** 2
        imagined = -functional.logsigmoid(-logit) * chance**2 * (1 - heat) ** 4 * counted
        near = heat * (heat > 0.3)
        errors = (answer[:, 1:] - target[:, 1:4]).abs()
        box = (0.3 * errors[:, :2].sum(1) + 2 * errors[:, 2]) * near
        return torch.where(peak, missed, imagined).sum() / (peak.sum() + 1) + box.sum() / (
            near.sum() + 1
        )


class Faces(nn.Module):
    """Reads a close-up: whether it is like a die, whether it can be read, its face and its box.

    In training it also draws the die and its top pips, which teaches it far sooner where to look.
    """

    def __init__(self) -> None:
        super().__init__()
        self.seeing = nn.Sequential(
            Layer(3, 32, 3, side=5),
            Layer(32, 32),
            Layer(32, 56, 2),
            Skip(Layer(56, 56), Layer(56, 56)),
        )
        self.drawing = nn.Sequential(nn.Conv2d(56, 8, 1), nn.PixelShuffle(2), nn.Flatten())
        self.judging = nn.Sequential(
            Layer(56, 88, 2),
            Skip(Layer(88, 88)),
            Layer(88, 128, side=4, pad=0),
            Skip(Layer(128, 128, side=1, pad=0)),
            nn.Conv2d(128, net_io.ANSWERS, 1),
            nn.Flatten(),
        )

    def forward(self, x: Tensor) -> Tensor:
        seen = self.seeing(x)
        answer = self.judging(seen)
        return torch.cat([answer, self.drawing(seen)], 1) if self.training else answer

    @staticmethod
    def losses(answer: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
        """Each example's loss on its verdicts, and on its box and drawing.

        A target has the answer's layout. NaN marks what is unknown or a matter of opinion.
        """
        known, target = ~target.isnan(), target.nan_to_num()
        flags, maps = slice(net_io.FACES.start), slice(net_io.ANSWERS, None)
        box = slice(net_io.FACES.stop, net_io.ANSWERS)
        binary = functional.binary_cross_entropy_with_logits(
            answer, target, known.float(), reduction="none"
        )
        face = -(answer[:, net_io.FACES].log_softmax(1) * target[:, net_io.FACES]).sum(1)
        misplaced = ((answer[:, box] - target[:, box]).abs() * known[:, box]).sum(1)
        outline, pips = binary[:, maps].chunk(2, 1)
        drawing = 1.5 * outline.mean(1) + 8 * pips.mean(1)
        return binary[:, flags].sum(1) + face, 0.5 * misplaced + drawing


def export(net: nn.Module, side_px: int, path: Path) -> None:
    torch.onnx.export(
        net.eval(),
        (torch.zeros(1, 3, side_px, side_px),),
        str(path),
        input_names=["pictures"],
        dynamic_axes={"pictures": {2: "height", 3: "width"}},
        opset_version=ONNX_OPSET,
        dynamo=False,
    )
