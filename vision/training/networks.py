"""The finder, the body reader and the face reader, and their export for onnxruntime."""

import copy
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from fatebox_vision.dice import views
from training.bank import ALL_MARKS

Pair = tuple[int, int]
_WIDTH = 160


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
        # Squares that do not overlap: layers at finer steps took as long as all the rest.
        squares = nn.Sequential(nn.Conv2d(3, 32, 4, 4, bias=False), nn.BatchNorm2d(32), nn.ReLU())
        self.fine = nn.Sequential(squares, _layer(32, 48, 2), _Residual(48, 1))
        self.coarse = nn.Sequential(
            _layer(48, 80, 2), _Residual(80, 2), nn.ConvTranspose2d(80, 48, 2, 2)
        )
        self.last = _layer(48, 32)
        self.head = nn.Conv2d(32, 4, 1)
        nn.init.constant_(self.head.bias[:1], -3)

    def forward(self, picture: Tensor) -> Tensor:
        fine = self.fine(picture)
        return self.head(self.last(fine + self.coarse(fine)))


def _wrapped(features: Tensor, before: int, after: int) -> Tensor:
    return torch.cat([features[..., -before:], features, features[..., :after]], 3)


class _Wrap(torch.autograd.Function):  # type: ignore[misc]
    """`_wrapped`, whose gradient as PyTorch finds it would take nearly half of the training."""

    @staticmethod
    def forward(context: Any, features: Tensor, before: int, after: int) -> Tensor:
        context.margins = before, after
        return _wrapped(features, before, after).contiguous(memory_format=torch.channels_last)

    @staticmethod
    def backward(context: Any, wide: Tensor) -> tuple[Tensor, None, None]:
        before, after = context.margins
        gradient = wide[..., before:-after].clone(memory_format=torch.channels_last)
        gradient[..., -before:] += wide[..., :before]
        gradient[..., :after] += wide[..., -after:]
        return gradient, None, None


class _Ring(nn.Module):  # type: ignore[misc]
    """A layer over an unrolled look, whose last spoke lies next to its first."""

    def __init__(
        self, given: int, made: int, kernel: Pair, stride: Pair = (1, 1), apart: int = 1
    ) -> None:
        super().__init__()
        self._before, self._after = apart * ((kernel[1] - 1) // 2), apart * (kernel[1] // 2)
        self._adds = given == made and stride == (1, 1)
        margin = 0 if made == _WIDTH else kernel[0] // 2  # the widest layers take in every ring
        self.layers = nn.Sequential(
            nn.Conv2d(given, made, kernel, stride, (margin, 0), (1, apart), bias=False),
            nn.BatchNorm2d(made),
            nn.ReLU(inplace=True),
        )

    def forward(self, features: Tensor) -> Tensor:
        wrap = _Wrap.apply if self.training else _wrapped
        made = self.layers(wrap(features, self._before, self._after))
        return features + made if self._adds else made


class _Reader(nn.Module):  # type: ignore[misc]
    """Treats all bearings alike, so what it learns at one rotation it knows at every other."""

    def __init__(self, planes: int, rings: int, outputs: int) -> None:
        super().__init__()
        self.example, stride = (1, planes, rings, views.SPOKES), rings // 16
        self.body = nn.Sequential(
            _Ring(planes, 32, (5, 5), (2, 2)),
            _Ring(32, 64, (3, 3), (stride, 2)),
            _Ring(64, 64, (3, 3), (2, 1)),
            _Ring(64, 64, (3, 3)),
            _Ring(64, _WIDTH, (rings // stride // 4, 3)),
            _Ring(_WIDTH, _WIDTH, (1, 4), apart=4),  # a quarter turn apart: it sees all round
            _Ring(_WIDTH, _WIDTH, (1, 3)),
            _Ring(_WIDTH, _WIDTH, (1, 4), apart=4),
        )
        self.head = nn.Conv2d(_WIDTH, outputs, 1)
        nn.init.zeros_(self.head.weight[: views.EMBEDDING.start])

    def forward(self, looks: Tensor) -> Tensor:
        features = self.body(looks)
        with torch.autocast("cpu", enabled=False):  # places need more digits than bfloat16 has
            return self.head(features.float()).flatten(2)


class BodyReader(_Reader):
    def __init__(self) -> None:
        super().__init__(5, views.COARSE.rings, views.PIPS.stop)


class FaceReader(_Reader):
    def __init__(self) -> None:
        super().__init__(3, views.FINE.rings, views.EMBEDDING.stop)
        # Where each mark's embedding should lie. Only training uses these.
        width = views.EMBEDDING.stop - views.EMBEDDING.start
        self.anchors = nn.Parameter(0.1 * torch.randn(len(ALL_MARKS), width))

    def add_familiarity(self) -> None:
        """Make the last layer also compare the embedding with each mark's anchor."""
        usual = nn.functional.normalize(self.anchors[: len(views.MARKS)])
        for weights in self.head.parameters():
            weights.data = torch.cat([weights, torch.tensordot(usual, weights[views.EMBEDDING], 1)])


def export(network: nn.Module, path: Path) -> None:
    network = copy.deepcopy(network).eval()
    if isinstance(network, FaceReader):
        with torch.no_grad():
            network.add_familiarity()
    torch.onnx.export(
        network,
        torch.zeros(network.example),
        path,
        input_names=["input"],
        dynamic_axes={"input": {2: "height", 3: "width"}} if isinstance(network, Finder) else None,
        opset_version=12,
        dynamo=False,
    )


def ship(exported: Path, path: Path) -> None:
    """A copy half as large, whose weights onnxruntime widens again as it loads them."""
    model = onnx.load(exported)
    for stored in model.graph.initializer:
        weights, name = onnx.numpy_helper.to_array(stored), stored.name
        if weights.ndim == 4:
            stored.CopyFrom(onnx.numpy_helper.from_array(weights.astype("float16"), f"{name}.half"))
            widen = onnx.helper.make_node("Cast", [stored.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, widen)
    onnx.save(model, path)
