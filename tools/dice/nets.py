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
        self.fine = nn.Sequential(Layer(3, 24, 4, side=4, pad=0), Layer(24, 24))
        self.middle = nn.Sequential(Layer(24, 48, 2, side=2, pad=0), Layer(48, 48))
        self.coarse = nn.Sequential(
            Layer(48, 64, 2), Skip(Layer(64, 64), Layer(64, 64)), Layer(64, 48, side=1, pad=0)
        )
        self.rising = nn.Sequential(Layer(48, 24))
        self.head = nn.Sequential(Layer(24, 16), nn.Conv2d(16, 4, 1))
        nn.init.constant_(self.head[-1].bias[:1], -4)

    def forward(self, x: Tensor) -> Tensor:
        fine = self.fine(x)
        middle = self.middle(fine)
        middle = middle + functional.interpolate(self.coarse(middle), scale_factor=2)
        return self.head(fine + functional.interpolate(self.rising(middle), scale_factor=2))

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


class Faces(nn.Sequential):
    """Reads a close-up: whether it is a die, whether it is covered, its top face and its box."""

    def __init__(self) -> None:
        super().__init__(
            Layer(3, 32, 2, side=4),
            Layer(32, 32),
            Layer(32, 64, 2),
            Skip(Layer(64, 64), Layer(64, 64)),
            Layer(64, 96, 2),
            Skip(Layer(96, 96)),
            Layer(96, 112, 2),
            Layer(112, 128, pad=0),
            nn.Conv2d(128, net_io.ANSWERS, 1),
            nn.Flatten(),
        )

    @staticmethod
    def loss(answer: Tensor, target: Tensor) -> Tensor:
        """A target has the answer's layout. NaN marks what is unknown or a matter of opinion."""
        known, target = ~target.isnan(), target.nan_to_num()
        flags, box = slice(net_io.FACES.start), slice(net_io.FACES.stop, None)
        flag_loss = functional.binary_cross_entropy_with_logits(
            answer[:, flags], target[:, flags], known[:, flags].float(), reduction="sum"
        )
        face_loss = -(answer[:, net_io.FACES].log_softmax(1) * target[:, net_io.FACES]).sum()
        box_loss = ((answer[:, box] - target[:, box]).abs() * known[:, box]).sum()
        return (flag_loss + face_loss + 0.5 * box_loss) / len(answer)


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
