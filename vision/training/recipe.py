"""What is trained, for how long, and on which of two cores."""

import multiprocessing
import pickle
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

import cv2
import torch

from training.fit import Course, fit
from training.losses import body_loss, face_loss, finder_loss
from training.networks import BodyReader, FaceReader, Finder, export
from training.samples import body_lessons, face_lessons, finder_lessons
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
_BODIES = Course(body_loss, batch=256, fresh=48, kept=30_000, rate=0.011)
_FACES = Course(face_loss, batch=256, fresh=56, kept=30_000, rate=0.011)

# The scout is a half-trained finder, whose mistakes teach the body reader what is no die.
_CORES = (
    (_Job("scout", Finder, _FINDER, 3000), _Job("bodies", BodyReader, _BODIES, 27_000)),
    (_Job("faces", FaceReader, _FACES, 17_000), _Job("finder", Finder, _FINDER, 36_000)),
)
_stocks: list[Stock] = []  # filled before the two trainers fork, so that they share the memory


def _draw(seed: int, path: Path) -> None:
    if not path.exists():
        stock = random_stock(f"{seed} {path.stem}", _DICE)
        path.with_suffix(".part").write_bytes(pickle.dumps(stock))
        path.with_suffix(".part").rename(path)
        print(f"Drew {path.stem}", flush=True)


def _train(seed: int, work: Path, share: float, jobs: Sequence[_Job]) -> None:
    for job in jobs:
        kept = work / f"{job.name}.pt"
        if kept.exists():
            continue
        torch.manual_seed(seed)
        network, stage = job.network(), Stage(Random(f"{seed} {job.name}"), _stocks)
        if isinstance(network, BodyReader):
            lessons = body_lessons(stage, cv2.dnn.readNetFromONNX(str(work / "scout.onnx")))
        else:
            lessons = (finder_lessons if isinstance(network, Finder) else face_lessons)(stage)
        for line in fit(network, job.course, lessons, round(share * job.steps), seed):
            print(f"{job.name}: {line}", flush=True)
        export(network, kept.with_suffix(".onnx"))
        torch.save(network.state_dict(), kept)


def train(seed: int, work: Path, share: float = 1) -> None:
    """Leaves NAME.onnx in `work`; what is there already is not made again."""
    cv2.setNumThreads(1)  # a job on each core gets more done than two cores on a job
    torch.set_num_threads(1)
    paths = [work / f"stock-{n + 1}.pickle" for n in range(max(2, round(share * _STOCKS)))]
    fork = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(2, fork) as cores:
        list(cores.map(partial(_draw, seed), paths))
    _stocks[:] = [pickle.loads(path.read_bytes()) for path in paths]
    with ProcessPoolExecutor(2, fork) as cores:
        list(cores.map(partial(_train, seed, work, share), _CORES))
