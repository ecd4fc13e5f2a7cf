"""What is trained, for how long, and on which of two cores."""

import multiprocessing
import pickle
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random

import cv2
import torch

from training.carry import carry_over
from training.fit import Course, fit
from training.losses import body_loss, face_loss, finder_loss
from training.networks import BodyReader, FaceReader, Finder, export
from training.samples import Lessons, body_lessons, face_lessons, finder_lessons
from training.scenes import Stage, Stock, random_stock

SHIPPED = ("finder", "bodies", "faces")
_STOCKS, _DICE = 32, 5000  # dice in each stock


@dataclass(frozen=True)
class _Job:
    name: str
    network: Callable[[], torch.nn.Module]
    course: Course
    steps: int


_FINDER = Course(finder_loss, batch=32, fresh=8, kept=6000, rate=0.011)
_BODIES = Course(body_loss, batch=256, fresh=96, kept=16_000, rate=0.011, fading=0.8)
_FACES = Course(face_loss, batch=256, fresh=128, kept=16_000, rate=0.011, fading=0.8)

# The scout is a half-trained finder, whose mistakes teach the body reader what is no die.
_CORES = (
    (_Job("scout", Finder, _FINDER, 3000), _Job("bodies", BodyReader, _BODIES, 27_000)),
    (_Job("faces", FaceReader, _FACES, 17_000), _Job("finder", Finder, _FINDER, 36_000)),
)
# A further term, for weights that are already trained.
_FURTHER_STOCKS = 24
_FURTHER = (
    (_Job("bodies", BodyReader, replace(_BODIES, rate=0.004), 11_000),),
    (
        _Job("faces", FaceReader, replace(_FACES, rate=0.004), 8000),
        _Job("finder", Finder, replace(_FINDER, rate=0.005), 14_000),
    ),
)
_stocks: list[Stock] = []  # filled before the two trainers fork, so that they share the memory


def _draw(seed: int, path: Path) -> None:
    if not path.exists():
        stock = random_stock(f"{seed} {path.stem}", _DICE)
        path.with_suffix(".part").write_bytes(pickle.dumps(stock))
        path.with_suffix(".part").rename(path)
        print(f"Drew {path.stem}", flush=True)


def _lessons(network: torch.nn.Module, stage: Stage, scout: Path) -> Lessons:
    if isinstance(network, BodyReader):
        return body_lessons(stage, cv2.dnn.readNetFromONNX(str(scout)))
    return finder_lessons(stage) if isinstance(network, Finder) else face_lessons(stage)


def _train(seed: int, work: Path, share: float, start: Path | None, jobs: Sequence[_Job]) -> None:
    for job in jobs:
        done, so_far = work / f"{job.name}.onnx", work / f"{job.name}-so-far.onnx"
        if done.exists():
            continue
        torch.manual_seed(seed)
        network, stage = job.network(), Stage(Random(f"{seed} {job.name}"), _stocks)
        lessons = _lessons(network, stage, start / "finder.onnx" if start else work / "scout.onnx")
        if start:
            carry_over(network, start / done.name, job.course, lessons)
        for line in fit(network, job.course, lessons, round(share * job.steps), seed):
            print(f"{job.name}: {line}", flush=True)
            export(network, so_far)
        export(network, so_far)
        so_far.rename(done)


def train(seed: int, work: Path, share: float = 1, start: Path | None = None) -> None:
    """From nothing, or from the weights in `start`. What is in `work` already is not made again."""
    cv2.setNumThreads(1)  # a job on each core gets more done than two cores on a job
    torch.set_num_threads(1)
    stocks = _FURTHER_STOCKS if start else _STOCKS
    paths = [work / f"stock-{n + 1}.pickle" for n in range(max(2, round(share * stocks)))]
    fork = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(2, fork) as cores:
        list(cores.map(partial(_draw, seed), paths))
    _stocks[:] = [pickle.loads(path.read_bytes()) for path in paths]
    with ProcessPoolExecutor(2, fork) as cores:
        list(cores.map(partial(_train, seed, work, share, start), _FURTHER if start else _CORES))
