"""Checks the exported parts: python check.py BUILD_FOLDER"""

import itertools
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import trimesh
from manifold3d import Manifold, Mesh
from trimesh.transformations import euler_matrix

TOUCHING_MM3 = 1.0
PACKED_HEIGHT = 90
SLACK_MM = 80  # for a wire to climb the wall, and bend gently
EACH_WAY = list(itertools.product((-1, 1), repeat=3))  # about x, y and z


def read_facts(build: Path) -> dict[str, Any]:
    return dict(json.loads((build / "facts.echo").read_text().partition("facts = ")[2]))


def solid(path: Path) -> Manifold:
    """Empty unless the mesh is watertight."""
    mesh = trimesh.load_mesh(path)
    return Manifold(Mesh(mesh.vertices.astype(np.float32), mesh.faces.astype(np.uint32)))


def unprintable(part: Manifold, bed: float) -> str:
    if part.is_empty():
        return "is not watertight"
    box = np.reshape(part.bounding_box(), (2, 3))
    if (longest := (box[1] - box[0]).max()) > bed:
        return f"is {longest:.0f} mm long, and the bed is {bed}"
    if abs(box[0, 2]) > 0.01:
        return "does not lie on the bed"
    return "is in pieces" if len(part.decompose()) > 1 else ""


def floor_corners(facts: dict[str, Any]) -> list[tuple[float, float, float]]:
    width, depth = facts["tray"]
    return [(x * width / 2, y * depth / 2, facts["floor"]) for x in (-1, 1) for y in (-1, 1)]


def turned(tilt_x: float, tilt_y: float, twist: float) -> Any:
    angles = np.radians([tilt_x, tilt_y, twist])
    return euler_matrix(*angles)[:3, :3]  # type: ignore[no-untyped-call]


def leaning(facts: dict[str, Any], ways: Sequence[int], again: Sequence[int]) -> tuple[Any, Any]:
    """Where the lens is, and how it is turned, with each joint's play taken up the same way.

    The joints that come apart take theirs up the way that they were put up `again`.
    """
    lens, turn = np.array([0, 0, facts["floor"] + facts["camera_height"]]), np.eye(3)
    for height, tilt, twist, comes_apart in reversed(facts["joints"]):
        joint = np.array([0, facts["mast_y"], height])
        play = turned(*np.multiply(again if comes_apart else ways, [tilt, tilt, twist]))
        lens, turn = joint + play @ (lens - joint), play @ turn
    return lens, turn


def views(facts: dict[str, Any]) -> Iterator[Any]:
    """For each build, aimed once by eye: the tray's corners from the lens, each time it is put up.

    The first is as it was aimed.
    """
    corners, floor = np.array(floor_corners(facts)), facts["floor"]
    (most_tilt, most_twist), (tilt_error, twist_error) = facts["aim"], facts["aim_error"]
    for ways in EACH_WAY:
        poses = [leaning(facts, ways, again) for again in (ways, *EACH_WAY)]
        lens, turn = poses[0]
        x, y, z = ((0, 0, floor) - lens) @ turn
        tilt = np.degrees([np.arctan(-y / z), np.arctan(x / z)])
        tilt *= min(1, most_tilt / np.hypot(*tilt))
        twist = np.clip(-np.degrees(np.arctan2(turn[1, 0], turn[0, 0])), -most_twist, most_twist)
        for slips in EACH_WAY:
            error = np.multiply(slips, [tilt_error, tilt_error, twist_error])
            aim = turned(tilt[0] + error[0], tilt[1] + error[1], 0) @ turned(0, 0, twist + error[2])
            yield np.array([(corners - lens) @ turn @ aim for lens, turn in poses])


def least_margin(facts: dict[str, Any]) -> float:
    """Millimetres between the tray and the picture's edge, at the worst."""
    half_view = np.divide(facts["view"], 2 * facts["camera_height"])
    seen = np.array(list(views(facts)))
    return float((half_view * -seen[..., 2:] - np.abs(seen[..., :2])).min())


def clashes(named: Sequence[tuple[str, Manifold]]) -> Iterator[str]:
    for (one, a), (other, b) in itertools.combinations(named, 2):
        if (a ^ b).volume() > TOUCHING_MM3:
            yield f"{one} runs into {other}"


def packing_faults(parts: dict[str, Manifold], facts: dict[str, Any]) -> Iterator[str]:
    pieces, ways = [], {}
    for (_, name, turn, at, *more), (bundle, *way) in facts["packed"]:
        shape = Manifold.cube(more[1], center=True) if more[1:] else parts[name]
        shape = shape.rotate(turn).translate(np.subtract(at, way[1]))
        pieces.append((bundle, name, shape.rotate(way[0]).translate(way[2])))
        ways[bundle] = way
    yield from clashes([(name, shape) for _, name, shape in pieces])

    for bundle in ways.keys() - {"tray"}:
        own = [shape for each, _, shape in pieces if each == bundle]
        boxes = np.reshape([shape.bounding_box() for shape in own], (-1, 3))
        if (np.abs(boxes[:, :2]) > np.divide(facts["tray"], 2) + 0.01).any():
            yield f"the {bundle} sticks out of the tray"
        if boxes[:, 2].max() > PACKED_HEIGHT:
            yield f"the {bundle} stands over {PACKED_HEIGHT} mm high"
        lowered = [shape.translate((0, 0, -0.5)) for shape in own]
        others = [shape for each, _, shape in pieces if each != bundle]
        if not any((a ^ b).volume() > TOUCHING_MM3 for a in lowered for b in others):
            yield f"the {bundle} rests on nothing"

    for bundle, _, plate in (piece for piece in pieces if piece[1] == "bowl_platform"):
        caps = [shape for each, name, shape in pieces if (each, name) == (bundle, "bowl_cap")]
        if not any((plate - cap.hull()).is_empty() and plate.min_gap(cap, 2) >= 1 for cap in caps):
            yield f"no cap keeps loads off the {bundle}'s cell"

    for name, bundle, end, free in facts["tethers"]:
        turn, point, at = ways[bundle]
        stowed = turned(*turn) @ np.subtract(end, point) + at
        if np.linalg.norm(stowed - facts["pi_mouth"]) + SLACK_MM > free:
            yield f"the {bundle} is too far away for the {name}"


def faults(build: Path, facts: dict[str, Any]) -> Iterator[str]:
    parts = {path.stem: solid(path) for path in sorted(build.glob("*.stl"))}
    for name, part in parts.items():
        if fault := unprintable(part, facts["bed"]):
            yield f"{name} {fault}"

    lens = (0, 0, facts["floor"] + facts["camera_height"])
    assembled = [("the camera's view", Manifold.hull_points([*floor_corners(facts), lens]))]
    for _, name, turn, at, _ in facts["placed"]:
        assembled.append((name, parts[name].rotate(turn).translate(at)))
    for _, name, turn, at, _, size in facts["bought"]:
        assembled.append((name, Manifold.cube(size, center=True).rotate(turn).translate(at)))
    for name, part in assembled:
        if (lowest := part.bounding_box()[2]) < -0.01:
            yield f"{name} stands {-lowest:.0f} mm below the table"
    yield from clashes(assembled)
    yield from (f"packed, {fault}" for fault in packing_faults(parts, facts))

    named = dict(assembled)
    gap = named["bowl_platform"].min_gap(named["bowl_base"], 5)
    if not 0.5 <= gap <= 1.0:
        yield f"the overload stop is {gap:.1f} mm under the platform; 0.5 to 1 is safe"
    if (margin := least_margin(facts)) < 0:
        yield f"the joints' play can leave {-margin:.0f} mm of the tray out of view"


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    found = list(faults(folder, read_facts(folder)))
    print("\n".join(found) or "Every part prints, and they fit together and pack.")
    sys.exit(bool(found))
