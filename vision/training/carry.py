"""Starts a network from exported weights, so that a new lesson costs a short further term.

The network may have gained outputs since, or another first layer.
"""

from itertools import islice
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

from fatebox_vision.dice import views
from training import samples
from training.fit import Course
from training.networks import FaceReader

_NORM = 1.3  # about where a filter's length settles in training, which sets the pace of learning


def carry_over(network: nn.Module, path: Path, course: Course, lessons: samples.Lessons) -> None:
    *exported, head = _exported(path)
    layers = [
        each for each in network.modules() if isinstance(each, nn.Conv2d | nn.ConvTranspose2d)
    ]
    norms = {block[0]: block[1] for block in network.modules() if _is_normalised(block)}
    hooks = []
    with torch.no_grad():
        _widen(network, *head)
        for layer, (weights, bias) in zip(layers[-2::-1], exported[::-1], strict=False):
            if layer.weight.shape != weights.shape:
                break
            if layer in norms:
                hooks.append(_unfold(layer, norms[layer], weights, bias))
            else:
                layer.weight[:], layer.bias[:] = weights, bias
        pictures, answers = map(np.array, zip(*islice(lessons, 4 * course.batch), strict=True))
        course.loss(network.train(), pictures, answers, np.random.default_rng(0))
        for hook in hooks:
            hook.remove()
        if isinstance(network, FaceReader):
            _place_anchors(network, lessons)


def _exported(path: Path) -> list[list[Tensor]]:
    """Each convolution's weights and bias, in order."""
    graph = onnx.load(path).graph
    stored = {each.name: torch.tensor(to_array(each)) for each in graph.initializer}
    convolutions = (node for node in graph.node if node.op_type.startswith("Conv"))
    return [[stored[name] for name in node.input[1:]] for node in convolutions]


def _is_normalised(block: nn.Module) -> bool:
    return isinstance(block, nn.Sequential) and isinstance(block[-1], nn.ReLU)


def _widen(network: nn.Module, weights: Tensor, bias: Tensor) -> None:
    """Outputs keep their meaning, and new ones start as the average of the old classes."""
    rows, classes = list(range(len(bias))), slice(views.SHAPE.start, None)
    if isinstance(network, FaceReader):
        embedding = range(views.EMBEDDING.start, views.EMBEDDING.stop)
        marks = (len(bias) - views.MARK.start - len(embedding)) // 2  # each has a familiarity too
        rows = [*range(views.MARK.start + marks), *embedding]
        classes = slice(views.MARK.start, views.MARK.start + marks)
    if len(rows) < len(network.head.bias):
        network.head.weight[:], network.head.bias[:] = (
            weights[classes].mean(0),
            bias[classes].mean(),
        )
    network.head.weight[rows], network.head.bias[rows] = weights[: len(rows)], bias[: len(rows)]


def _unfold(
    layer: nn.Conv2d, norm: nn.BatchNorm2d, weights: Tensor, bias: Tensor
) -> torch.utils.hooks.RemovableHandle:
    """Export folded the normalisation into the weights; the next batch will take it out again."""
    scale = weights.flatten(1).norm(dim=1).clamp(min=1e-4) / _NORM
    layer.weight[:] = weights / scale[:, None, None, None]

    def match(_: nn.Module, given: tuple[Tensor]) -> None:
        spread, mean = torch.var_mean(given[0].float(), (0, 2, 3))
        norm.weight[:], norm.bias[:] = (spread + norm.eps).sqrt() * scale, mean * scale + bias
        norm.running_var[:], norm.running_mean[:] = spread, mean

    return norm.register_forward_pre_hook(match)


def _place_anchors(network: FaceReader, lessons: samples.Lessons) -> None:
    """Anchors are not exported: each goes where the embeddings of its mark lie."""
    sums = 0.1 * network.anchors
    for _ in range(40):
        crops, answers = zip(*islice(lessons, 256), strict=True)
        looks = np.array([views.unrolled(crop, views.wheel(views.CLOSE_RINGS)) for crop in crops])
        said = network(torch.from_numpy(views.face_input(looks.astype(np.uint8))))[
            :, views.EMBEDDING
        ].mean(2)
        marks = torch.from_numpy(np.array(answers)[:, samples.CLASS]).long()
        sums.index_add_(0, marks, nn.functional.normalize(said))
    network.anchors[:] = nn.functional.normalize(sums)
