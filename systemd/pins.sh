#!/usr/bin/env bash
# Prints the versions to install beside apt's NumPy, whose version is the argument. They are those
# of constraints.txt, but a NumPy from pip would break the compiled parts of apt's picamera2, and
# OpenCV needs NumPy 2 from 4.12 on.
set -euo pipefail

changes=(-e "s/^numpy==.*/numpy==$1/")
if [[ $1 == 1.* ]]; then
    changes+=(-e 's/^\(opencv-python-headless\)==.*/\1==4.11.0.86/')
fi
sed "${changes[@]}" "$(dirname "$0")/../constraints.txt"
