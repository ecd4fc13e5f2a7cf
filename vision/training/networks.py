"""The finder and the face reader, and their export for `cv2.dnn`."""

from pathlib import Path

import torch
from torch import Tensor, nn

from fatebox_vision.dice import views
from training.bank import LIKENESSES


def _layer(given: int, made: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    convolution = nn.Conv2d(given, made, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(made), nn.ReLU(inplace=True))


class _Residual(nn.Module):  # type: ignore[misc]
    def __init__(self, width: int, depth: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(*(_layer(width, width) for _ in range(depth)))

    def forward(self, features: Tensor) -> Tensor:
        return features + self.layers(features)


class Finder(nn.Module):  # type: ignore[misc]
    """Takes a picture scaled to -1..1, of any size that 16 divides."""

    example = (1, 3, 256, 384)

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _layer(3, 16, 2), _layer(16, 32, 2), _layer(32, 32, 2), _Residual(32, 1)
        )
        self.coarse = nn.Sequential(
            _layer(32, 64, 2), _Residual(64, 2), nn.ConvTranspose2d(64, 32, 2, 2)
        )
        self.last = _layer(32, 32)
        self.head = nn.Conv2d(32, 4, 1)
        nn.init.constant_(self.head.bias[:1], -3)

    def forward(self, picture: Tensor) -> Tensor:
        fine = self.fine(picture)
        return self.head(self.last(fine + self.coarse(fine)))


class FaceReader(nn.Module):  # type: ignore[misc]
    example = (1, 5, views.CROP, views.CROP)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _layer(5, 32, 2, kernel=5),
            _layer(32, 64, 2),
            _Residual(64, 2),
            _layer(64, 128, 2),
            _Residual(128, 1),
            _layer(128, 128, 2),
            nn.Flatten(),
            nn.Linear(128 * 9, 320, bias=False),
            nn.BatchNorm1d(320),
            nn.ReLU(),
        )
        self.head = nn.Linear(320, views.OUTPUTS)
        nn.init.zeros_(self.head.weight[: views.LIKENESS.start])
        # Where each mark's likeness should lie. Only training uses these.
        width = views.LIKENESS.stop - views.LIKENESS.start
        self.anchors = nn.Parameter(0.1 * torch.randn(len(LIKENESSES), width))

    def forward(self, crops: Tensor) -> Tensor:
        return self.head(self.body(crops))


def export(network: nn.Module, path: Path) -> None:
    free = {0: "crops"} if isinstance(network, FaceReader) else {2: "height", 3: "width"}
    torch.onnx.export(
        network.eval(),
        torch.zeros(network.example),
        path,
        input_names=["input"],
        dynamic_axes={"input": free},
        opset_version=12,
        dynamo=False,
    )
