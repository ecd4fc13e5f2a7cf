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
        self.head = nn.Linear(320, views.LIKENESS.stop)
        nn.init.zeros_(self.head.weight[: views.LIKENESS.start])
        # Where each mark's likeness should lie. Only training uses these.
        width = views.LIKENESS.stop - views.LIKENESS.start
        self.anchors = nn.Parameter(0.1 * torch.randn(len(LIKENESSES), width))

    def forward(self, crops: Tensor) -> Tensor:
        return self.head(self.body(crops))

    def with_familiarity(self) -> nn.Module:
        """The same network, its last layer also comparing the likeness with each mark's anchor."""
        usual = nn.functional.normalize(self.anchors[: len(views.MARKS)])
        head = nn.Linear(self.head.in_features, views.FAMILIAR.stop)
        for name, weights in self.head.named_parameters():
            getattr(head, name).data = torch.cat(
                [weights, usual @ weights[views.LIKENESS]]
            ).detach()
        return nn.Sequential(self.body, head)


def export(network: nn.Module, path: Path) -> None:
    example, free = torch.zeros(network.example), {2: "height", 3: "width"}
    if isinstance(network, FaceReader):
        network, free = network.with_familiarity(), {0: "crops"}
    torch.onnx.export(
        network.eval(),
        example,
        path,
        input_names=["input"],
        dynamic_axes={"input": free},
        opset_version=12,
        dynamo=False,
    )
