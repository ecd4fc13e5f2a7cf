"""For each network: a batch varied afresh, and how wrong the network is about each lesson."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from fatebox_vision.dice import views
from fatebox_vision.dice.views import Floats
from training import samples

Pictures = NDArray[np.uint8]
_SYMBOL = views.MARKS.index("symbol")


def _run(network: nn.Module, batch: Tensor) -> Tensor:
    with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
        return network(batch.contiguous(memory_format=torch.channels_last)).float()


def finder_loss(
    network: nn.Module, pictures: Pictures, answers: Floats, rng: np.random.Generator
) -> tuple[Tensor, Tensor]:
    """The loss of each lesson, and how much it deserves to be shown again."""
    batch, truth = torch.from_numpy(pictures).permute(0, 3, 1, 2), torch.from_numpy(answers)
    if rng.random() < 0.5:
        batch, truth = batch.transpose(2, 3), truth.transpose(2, 3)[:, [0, 1, 3, 2, 4]]
    for axis, offset in ((3, 2), (2, 3)):
        if rng.random() < 0.5:
            batch, truth = batch.flip(axis), truth.flip(axis)
            truth[:, offset] *= -1
    gain = torch.from_numpy(rng.uniform(0.75, 1.15, (len(batch), 3, 1, 1)).astype(np.float32))
    said = _run(network, batch[:, rng.permutation(3).tolist()] * (gain / 127.5) - 1)
    is_die, weight = truth[:, 0], truth[:, 1]
    found = functional.binary_cross_entropy_with_logits(said[:, 0], is_die, reduction="none")
    miss = (said[:, 1:] - truth[:, 2:]).abs()
    placed = (miss[:, 0] + miss[:, 1]) * 1.2 / truth[:, 4].exp().clamp(min=0.7) + 2 * miss[:, 2]
    loss = ((found + placed * is_die) * weight).sum((1, 2)) / 10
    return loss, (found * weight).sum((1, 2)).clamp(max=12) + 1.5


def _varied(crops: Pictures, answers: Floats, rng: np.random.Generator) -> tuple[Tensor, Tensor]:
    quarters = int(rng.integers(4))
    crops = np.rot90(crops, quarters, (1, 2))
    for columns in (samples.TOP, samples.BODY, samples.HINT):
        x, y = columns.start, columns.start + 1
        for _ in range(quarters):
            answers[:, x], answers[:, y] = answers[:, y].copy(), -answers[:, x]
    planes = torch.from_numpy(views.reader_input(crops, answers[:, samples.HINT]))
    mixes = np.eye(3)[rng.permuted(np.tile(np.arange(3), (len(crops), 1)), axis=1)]
    grey = rng.random((len(crops), 1, 1)) ** 12
    mixes = mixes * (1 - grey) + grey / 3 + rng.normal(0, 0.08, mixes.shape)
    colours = torch.from_numpy(mixes.astype(np.float32)) @ planes[:, :3].flatten(2)
    planes[:, :3] = colours.unflatten(2, (views.CROP, views.CROP))
    return planes, torch.from_numpy(answers)


def _entropy(logits: Tensor, classes: Tensor, smoothing: float = 0.0) -> Tensor:
    return functional.cross_entropy(
        logits, classes, reduction="none", ignore_index=-1, label_smoothing=smoothing
    )


def reader_loss(
    network: nn.Module, crops: Pictures, answers: Floats, rng: np.random.Generator
) -> tuple[Tensor, Tensor]:
    planes, truth = _varied(crops, answers, rng)
    said = _run(network, planes)
    shape, likeness = truth[:, samples.SHAPE].long(), truth[:, samples.LIKENESS].long()
    close, seen = truth[:, samples.IS_CLOSE], (likeness >= 0).float()
    wide = (1 - close) * (shape > 0)

    def miss(output: slice, columns: slice) -> Tensor:
        gap = functional.smooth_l1_loss(
            said[:, output], truth[:, columns], reduction="none", beta=0.02
        )
        return gap.sum(1)

    legible = torch.where(close > 0, 1.3, torch.where(shape == views.SHAPES.index("d6"), 0.8, 0.2))
    named = _entropy(said[:, views.MARK], likeness.clamp(max=_SYMBOL), 0.001) * legible
    named += _entropy(said[:, views.SHAPE], shape, 0.001) * (0.7 - 0.6 * close)
    cosines = (
        functional.normalize(said[:, views.LIKENESS]) @ functional.normalize(network.anchors).T
    )
    alike = _entropy(14 * cosines, likeness) * close * 0.2
    piled = functional.binary_cross_entropy_with_logits(
        said[:, views.PILED], truth[:, samples.PILED], reduction="none"
    )
    placed = 2.5 * miss(views.TOP, samples.TOP) * seen + 1.5 * miss(views.BODY, samples.BODY) * wide
    placed += miss(views.TILT, samples.TILT) * seen * (4 - 3.5 * close)
    loss = named + alike + 1.5 * piled * wide + placed
    return loss, (named + 0.5 * alike + piled * wide).clamp(max=0.8) + 0.17
