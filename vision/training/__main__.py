"""Train the three networks from a seed and put them where the reader finds them."""

import argparse
import shutil
from pathlib import Path

from fatebox_vision import dice
from training.recipe import SHIPPED, train


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--work",
        type=Path,
        default=Path("build/training"),
        help="keeps each finished part, so that a stopped run resumes; empty it to start again",
    )
    parser.add_argument("--share", type=float, default=1, help="of the full length, for a trial")
    parser.add_argument("--out", type=Path, default=Path(dice.__file__).parent)
    parser.add_argument("--start", type=Path, help="a folder of weights to train a little further")
    options = parser.parse_args()
    term = "further" if options.start else "whole"
    work = options.work / f"{term}-seed-{options.seed}-share-{options.share:g}"
    work.mkdir(parents=True, exist_ok=True)
    options.out.mkdir(parents=True, exist_ok=True)
    train(options.seed, work, options.share, options.start)
    for name in SHIPPED:
        print(shutil.copyfile(work / f"{name}.onnx", options.out / f"{name}.onnx"))


if __name__ == "__main__":
    main()
