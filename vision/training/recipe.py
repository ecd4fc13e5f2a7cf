"""The terms of training. Each draws a fresh bank and carries on from the weights before it."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import torch

from training.fit import Course, fit
from training.losses import finder_loss, reader_loss
from training.networks import FaceReader, Finder, export
from training.samples import finder_lessons, reader_lessons
from training.scenes import Stage


@dataclass(frozen=True)
class Term:
    dice: int
    finder_steps: int
    reader_steps: int
    rate: float


TERMS = (
    Term(30_000, 3000, 3500, 0.02),
    Term(45_000, 6000, 8000, 0.016),
    Term(42_000, 3500, 9300, 0.01),
    Term(7_000, 200, 1000, 0.003),
)

_FINDER = Course(finder_loss, batch=32, fresh=10, pool=4000)
_READER = Course(reader_loss, batch=192, fresh=88, pool=24_000)


def run_term(number: int, seed: int, work: Path) -> None:
    """Leaves NAME-NUMBER.pt and .onnx in `work`; what is there already is not trained again."""
    term, stage = TERMS[number - 1], None
    seed = 100 * seed + number
    for name in ("finder", "faces"):
        kept = work / f"{name}-{number}.pt"
        if kept.exists():
            continue
        print(f"Term {number} of {len(TERMS)}: {name}", flush=True)
        stage = stage or Stage(Random(seed), term.dice)
        torch.manual_seed(seed)
        stage.rng.seed(f"{seed} {name}")
        network: torch.nn.Module = Finder() if name == "finder" else FaceReader()
        if number > 1:
            network.load_state_dict(torch.load(work / f"{name}-{number - 1}.pt"))
        if name == "finder":
            fit(network, _FINDER, finder_lessons(stage), term.finder_steps, term.rate, seed)
        else:
            finder = cv2.dnn.readNetFromONNX(str(work / f"finder-{number}.onnx"))
            fit(network, _READER, reader_lessons(stage, finder), term.reader_steps, term.rate, seed)
        export(network, kept.with_suffix(".onnx"))
        torch.save(network.state_dict(), kept)
