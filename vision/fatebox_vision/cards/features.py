"""The slow path: SIFT features of all the faces in one index vote for where a card lies."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from fatebox_vision.cards import quads
from fatebox_vision.cards.quads import Array, Quad
from fatebox_vision.pictures import Picture, reduced

FACE_LENGTH = 256  # pixels
MOST_IN_FACE = 400
NEIGHBOURS = 4  # a pip recurs on many cards, so the nearest match alone says little
LEAST_VOTES = 4
MOST_POSES = 40

# Where a feature is, from the middle of its picture, with its size and angle in radians.
FEATURE = np.dtype([("place", "<f4", 4), ("descriptor", "u1", 128)])
Pose = tuple[int, Quad, Array]  # a face, where it lies, and the features that agree on that


def describe_face(face: Picture) -> Array:
    grey = cv2.cvtColor(reduced(face, FACE_LENGTH), cv2.COLOR_BGR2GRAY)
    found = describe(grey, None, MOST_IN_FACE)
    found["place"][:, :2] -= (np.array(grey.shape[::-1]) - 1) / 2
    found["place"][:, :3] /= len(grey)
    return found


def describe(grey: Array, mask: Array | None, most: int) -> Array:
    even = cv2.normalize(grey, np.empty_like(grey), 0, 255, cv2.NORM_MINMAX)
    sift = cv2.SIFT.create(contrastThreshold=0.025)
    points, descriptors = sift.detectAndCompute(even, mask)
    found = np.zeros(len(points), FEATURE)
    if not points:
        return found
    found["place"] = [(*p.pt, p.size, np.radians(p.angle)) for p in points]
    # The root of a histogram compares better than the histogram (RootSIFT).
    found["descriptor"] = np.minimum(
        255, 512 * np.sqrt(descriptors / (descriptors.sum(1, keepdims=True) + 1))
    )
    # Large features outlast blur and distance; strong ones outlast noise.
    return found[np.argsort([-p.response * p.size for p in points], kind="stable")[:most]]


class Index:
    def __init__(self, faces: Sequence[tuple[Array, float]]) -> None:
        """Each face's features and aspect."""
        features, self._aspects = [face[0] for face in faces], [face[1] for face in faces]
        self._face = np.repeat(np.arange(len(features)), [len(found) for found in features])
        everything = np.concatenate([np.zeros(0, FEATURE), *features])
        self._places = everything["place"].copy()
        self._tree = None
        if len(everything) > NEIGHBOURS:
            cv2.setRNGSeed(0)  # the trees are random, and a picture must read the same each time
            descriptors = everything["descriptor"].astype(np.float32)  # it keeps its own copy
            self._tree = cv2.flann.Index(descriptors, {"algorithm": 1, "trees": 2})

    @property
    def empty(self) -> bool:
        return self._tree is None

    def poses(self, seen: Array, least_votes: int) -> Iterator[Pose]:
        """Where faces may lie among the features of a picture, the best supported first."""
        if self._tree is None or len(seen) < least_votes:
            return
        near, far = self._tree.knnSearch(
            seen["descriptor"].astype(np.float32), NEIGHBOURS + 1, params={"checks": 48}
        )
        # A match counts for as much as it stands out from the one that was left over.
        weight = 1 - np.sqrt(far[:, :-1] / (far[:, -1:] + 1))
        row, column = np.nonzero(weight > 0.03)
        match, weight = near[row, column].astype(int), np.minimum(weight[row, column], 0.3)
        here, there = seen["place"][row], self._places[match]
        # As complex numbers, each match gives the card's turn and length, and so its centre.
        turn = here[:, 2] / there[:, 2] * np.exp(1j * (here[:, 3] - there[:, 3]))
        centre = here[:, 0] + 1j * here[:, 1] - turn * (there[:, 0] + 1j * there[:, 1])
        groups = []
        for face in np.flatnonzero(np.bincount(self._face[match]) >= least_votes).tolist():
            own = np.flatnonzero(self._face[match] == face)
            own = own[np.argsort(-weight[own], kind="stable")[:300]]
            reach = np.abs(turn[own])[:, None]
            agree = (np.abs(centre[own] - centre[own, None]) < 0.15 * reach) & (
                np.abs(turn[own] - turn[own, None]) < 0.3 * reach
            )
            for _ in range(2):  # the first may be a look-alike's place
                group = agree[np.argmax((agree * weight[own]).sum(axis=1))].copy()
                if group.sum() >= least_votes:
                    groups.append((float(weight[own[group]].sum()), int(face), own[group]))
                agree[:, group] = False
        for _, face, group in sorted(groups, key=lambda g: -g[0])[:MOST_POSES]:
            reach = float(np.median(np.abs(turn[group])))
            if pose := self._pose(face, there[group, :2], here[group, :2], reach):
                yield pose

    def _pose(self, face: int, there: Array, here: Array, length: float) -> Pose | None:
        if len(np.unique(here.round(), axis=0)) < LEAST_VOTES:
            return None
        fit = cv2.estimateAffine2D if len(here) >= 12 else cv2.estimateAffinePartial2D
        affine, inliers = fit(there.copy(), here.copy(), ransacReprojThreshold=0.03 * length)
        if affine is None or inliers.sum() < LEAST_VOTES:
            return None
        outline = (quads.rectangle(2, 2) - 0.5) * (0.5 / self._aspects[face], 0.5)
        quad = quads.as_quad(outline @ affine[:, :2].T + affine[:, 2])
        return (face, quad, here[inliers.ravel() > 0]) if quads.could_be_card(quad) else None
