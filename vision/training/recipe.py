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

from fatebox_vision.dice.network import Network
from training.fit import Course, fit
from training.losses import body_loss, face_loss, finder_loss
from training.networks import BodyReader, FaceReader, Finder, export
from training.photographs import photographs_in
from training.samples import Lessons, body_lessons, face_lessons, finder_lessons
from training.scenes import Stage, Stock, random_stock

_STOCKS, _DICE = 14, 5000  # dice in each stock


@dataclass(frozen=True)
class _Job:
    name: str
    network: Callable[[], torch.nn.Module]
    course: Course
    steps: int


_FINDER = Course(finder_loss, batch=32, fresh=7, kept=6000, rate=0.011)
_BODIES = Course(body_loss, batch=192, fresh=48, kept=16_000, rate=0.01, fading=0.8)
_FACES = Course(face_loss, batch=192, fresh=36, kept=16_000, rate=0.01, fading=0.8)

# The body reader follows the finder, whose mistakes teach it what is no die.
_CORES = (
    (_Job("finder", Finder, _FINDER, 19_000), _Job("bodies", BodyReader, _BODIES, 21_000)),
    (_Job("faces", FaceReader, _FACES, 26_000),),
)
SHIPPED = [job.name for jobs in _CORES for job in jobs]
_stocks: list[Stock] = []  # filled before the two trainers fork, so that they share the memory


def _draw(seed: int, path: Path) -> None:
    if not path.exists():
        stock = random_stock(f"{seed} {path.stem}", _DICE)
        path.with_suffix(".part").write_bytes(pickle.dumps(stock))
        path.with_suffix(".part").rename(path)
        print(f"Drew {path.stem}", flush=True)


def _lessons(network: torch.nn.Module, stage: Stage, work: Path) -> Lessons:
    if isinstance(network, BodyReader):
        return body_lessons(stage, Network((work / "finder.onnx").read_bytes()))
    return finder_lessons(stage) if isinstance(network, Finder) else face_lessons(stage)


def _train(seed: int, work: Path, share: float, photos: Path | None, jobs: Sequence[_Job]) -> None:
    photographs = photographs_in(photos) if photos else []
    for job in jobs:
        done, so_far = work / f"{job.name}.onnx", work / f"{job.name}-so-far.onnx"
        if done.exists():
            continue
        torch.manual_seed(seed)
        network, stage = job.network(), Stage(Random(f"{seed} {job.name}"), _stocks, photographs)
        lessons = _lessons(network, stage, work)
        for line in fit(network, job.course, lessons, round(share * job.steps), seed):
            print(f"{job.name}: {line}", flush=True)
            export(network, so_far)
        export(network, so_far)
        so_far.rename(done)


def train(seed: int, work: Path, share: float, photos: Path | None) -> None:
    """From nothing. What is in `work` already is not made again."""
    cv2.setNumThreads(1)  # a job on each core gets more done than two cores on a job
    torch.set_num_threads(1)
    paths = [work / f"stock-{n + 1}.pickle" for n in range(max(1, round(min(share, 1) * _STOCKS)))]
    fork = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(2, fork) as cores:
        list(cores.map(partial(_draw, seed), paths))
    _stocks[:] = [pickle.loads(path.read_bytes()) for path in paths]
    with ProcessPoolExecutor(2, fork) as cores:
        list(cores.map(partial(_train, seed, work, share, photos), _CORES))
