"""Train both networks from a seed and put them where the reader finds them."""

import argparse
import shutil
from pathlib import Path

import cv2

from fatebox_vision import dice
from training.recipe import TERMS, run_term


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--work",
        type=Path,
        default=Path("build/training"),
        help="keeps each term's weights, so that a stopped run resumes; empty it to start again",
    )
    parser.add_argument("--out", type=Path, default=Path(dice.__file__).parent)
    options = parser.parse_args()
    work = options.work / f"seed-{options.seed}"
    work.mkdir(parents=True, exist_ok=True)
    options.out.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)  # its pictures are too small to share out
    for number in range(1, len(TERMS) + 1):
        run_term(number, options.seed, work)
    for name in ("finder", "faces"):
        print(shutil.copyfile(work / f"{name}-{len(TERMS)}.onnx", options.out / f"{name}.onnx"))


if __name__ == "__main__":
    main()
