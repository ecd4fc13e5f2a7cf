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
_HAS_A_FOOT = torch.tensor(
    [not mark.startswith(("pips", "plus", "minus", "blank", "symbol")) for mark in views.MARKS]
)
_ROUND = torch.from_numpy(views.ROUND)


def _run(network: nn.Module, batch: Tensor) -> Tensor:
    with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
        return network(batch.contiguous(memory_format=torch.channels_last)).float()


def finder_loss(
    network: nn.Module, pictures: Pictures, answers: Floats, rng: np.random.Generator
) -> tuple[Tensor, Tensor]:
    """The loss of each lesson, and how much it deserves to be shown again."""
    batch, truth = torch.from_numpy(views.finder_input(pictures)), torch.from_numpy(answers)
    if rng.random() < 0.5:
        batch, truth = batch.transpose(2, 3), truth.transpose(2, 3)[:, [0, 1, 3, 2, 4]]
    for axis, offset in ((3, 2), (2, 3)):
        if rng.random() < 0.5:
            batch, truth = batch.flip(axis), truth.flip(axis)
            truth[:, offset] *= -1
    gain = torch.from_numpy(rng.uniform(0.82, 1.08, (len(batch), 3, 1, 1)).astype(np.float32))
    said = _run(network, (batch[:, rng.permutation(3).tolist()] + 1) * gain - 1)
    is_die, weight = truth[:, 0], truth[:, 1]
    found = functional.binary_cross_entropy_with_logits(said[:, 0], is_die, reduction="none")
    miss = (said[:, 1:] - truth[:, 2:]).abs()
    placed = (miss[:, 0] + miss[:, 1]) * 1.2 / truth[:, 4].exp().clamp(min=0.7) + 2 * miss[:, 2]
    loss = ((found + placed * is_die) * weight).sum((1, 2)) / 10
    return loss, (found * weight).sum((1, 2)).clamp(max=10) + 1


def _looks(
    crops: Pictures, answers: Floats, grain: views.Grain, slips: Floats, rng: np.random.Generator
) -> Pictures:
    """A look at each crop, turned and a little off its mark; `answers` are changed to match."""
    count = len(crops)
    sloppy = np.clip(rng.normal(size=(3, count)), -2.3, 2.3) * slips
    scales, angles = sloppy[0] * 1.4 + rng.normal(0, 0.05, count), rng.uniform(0, 2 * np.pi, count)
    centres, turns = sloppy[1] + 1j * sloppy[2], np.exp(scales + 1j * angles)
    points = views.wheel(grain.rings) * turns.astype(np.complex64)[:, None, None]
    points += centres.astype(np.complex64)[:, None, None]
    for place in (samples.TOP, samples.BODY):
        length, x, y = answers[:, place].T
        moved = (x + 1j * y - centres) / turns
        answers[:, place] = np.c_[length - scales, moved.real, moved.imag]
    for slant in (samples.NORMAL, samples.HINT):
        moved = answers[:, slant] @ (1, 1j) * np.exp(-1j * angles)
        answers[:, slant] = np.c_[moved.real, moved.imag]
    answers[:, samples.DOWN] -= angles
    return np.array(list(map(views.unrolled, crops, points, [grain] * count)), np.uint8)


def _recoloured(inputs: Floats, rng: np.random.Generator) -> Tensor:
    planes = torch.from_numpy(inputs)
    mixes = np.eye(3)[rng.permuted(np.tile(np.arange(3), (len(planes), 1)), axis=1)]
    grey = rng.random((len(planes), 1, 1)) ** 12
    mixes = mixes * (1 - grey) + grey / 3 + rng.normal(0, 0.08, mixes.shape)
    colours = torch.from_numpy(mixes.astype(np.float32)) @ planes[:, :3].flatten(2)
    planes[:, :3] = colours.unflatten(2, planes.shape[2:])
    return planes


def _entropy(logits: Tensor, classes: Tensor) -> Tensor:
    return functional.cross_entropy(logits, classes, reduction="none", label_smoothing=0.0005)


def _miss(said: Tensor, truth: Tensor) -> Tensor:
    return functional.smooth_l1_loss(said, truth, reduction="none", beta=0.015).sum(1)


def body_loss(
    network: nn.Module, crops: Pictures, answers: Floats, rng: np.random.Generator
) -> tuple[Tensor, Tensor]:
    is_die = answers[:, samples.SHAPE] > 0
    slips = rng.choice([0.015, 0.03, 0.07, 0.12], len(crops), p=[0.45, 0.32, 0.14, 0.09])
    slips[~is_die] = 0.02
    looks = _looks(crops, answers, views.COARSE, slips, rng)
    planes = views.body_input(looks, (answers[:, samples.HINT] @ (1, 1j)).astype(np.complex64))
    said, truth = _run(network, _recoloured(planes, rng)) @ _ROUND, torch.from_numpy(answers)
    die, seen = torch.from_numpy(is_die), truth[:, samples.SEEN]
    named = _entropy(said[:, views.SHAPE, 0], truth[:, samples.SHAPE].long())
    piled = functional.binary_cross_entropy_with_logits(
        said[:, views.PILED, 0], truth[:, samples.PILED], reduction="none"
    )
    top = _miss(said[:, views.TOP], truth[:, samples.TOP])
    tilt = _miss(said[:, views.TILT, 0], truth[:, samples.TILT])
    slant = _miss(said[:, views.NORMAL, 1:], truth[:, samples.NORMAL])
    body = _miss(said[:, views.BODY], truth[:, samples.BODY])
    pips = _entropy(said[:, views.PIPS, 0], truth[:, samples.PIPS].long())
    pips, placed = pips * truth[:, samples.COUNTED], torch.maximum(seen, truth[:, samples.PILED])
    loss = named + piled * die + 2 * body * placed + pips + (3 * top + 3 * tilt + 2 * slant) * seen
    wrong = named + piled * die + pips / 2 + (top + tilt - 0.12).relu() * seen
    return loss, wrong.clamp(max=0.7) + 0.12


def face_loss(
    network: nn.Module, crops: Pictures, answers: Floats, rng: np.random.Generator
) -> tuple[Tensor, Tensor]:
    slips = rng.choice([0.015, 0.03, 0.07], len(crops), p=[0.5, 0.35, 0.15])
    looks = _looks(crops, answers, views.FINE, slips, rng)
    each, truth = (
        _run(network, _recoloured(views.face_input(looks), rng)),
        torch.from_numpy(answers),
    )
    said, exact = each @ _ROUND, truth[:, samples.MARK].long()
    mark = torch.where(exact < len(views.MARKS), exact, _SYMBOL)
    named = _entropy(each[:, views.MARK].logsumexp(2), mark)
    # Each bearing learns only the numerals that stand upright there, which is far less to learn.
    near = torch.cos(torch.from_numpy(views.BEARINGS).float() - truth[:, samples.DOWN, None])
    own = each[torch.arange(len(each)), views.MARK.start + mark]
    upright = functional.cross_entropy(own, (16 * near).softmax(1), reduction="none")
    cosines = (
        functional.normalize(said[:, views.EMBEDDING, 0]) @ functional.normalize(network.anchors).T
    )
    alike = _entropy(16 * cosines, exact)
    top = _miss(said[:, views.TOP], truth[:, samples.TOP])
    shape = _entropy(said[:, views.SHAPE, 0], truth[:, samples.SHAPE].long())
    loss = named + 0.5 * upright * _HAS_A_FOOT[mark] + 0.25 * (alike + shape) + 2 * top
    return loss, (named + 0.05 * alike).clamp(max=0.6) + 0.07
