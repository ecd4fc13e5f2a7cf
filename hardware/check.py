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


def sight(facts: dict[str, Any]) -> Manifold:
    """The pyramid from the lens to the tray's floor."""
    (width, depth), floor = facts["tray"], facts["floor"]
    corners = [(x * width / 2, y * depth / 2, floor) for x in (-1, 1) for y in (-1, 1)]
    return Manifold.hull_points([*corners, (0, 0, floor + facts["camera_height"])])


def turned(tilt_x: float, tilt_y: float, twist: float) -> Any:
    angles = np.radians([tilt_x, tilt_y, twist])
    return euler_matrix(*angles)[:3, :3]  # type: ignore[no-untyped-call]


def leaning(facts: dict[str, Any], ways: Sequence[int]) -> tuple[Any, Any]:
    """Where the lens is, and how it is turned, with each joint's play taken up the same way."""
    lens, turn = np.array([0, 0, facts["floor"] + facts["camera_height"]]), np.eye(3)
    for height, tilt, twist in reversed(facts["joints"]):
        joint = np.array([0, facts["mast_y"], height])
        play = turned(*np.multiply(ways, [tilt, tilt, twist]))
        lens, turn = joint + play @ (lens - joint), play @ turn
    return lens, turn


def least_margin(facts: dict[str, Any]) -> float:
    """Millimetres between the tray and the picture's edge, in the worst build, aimed by eye."""
    (width, depth), floor = facts["tray"], facts["floor"]
    corners = np.array([(x * width / 2, y * depth / 2, floor) for x in (-1, 1) for y in (-1, 1)])
    half_view = np.tan(np.radians(facts["view_angles"]) / 2)
    (most_tilt, most_twist), (tilt_error, twist_error) = facts["aim"], facts["aim_error"]
    margins = []
    for ways, slips in itertools.product(EACH_WAY, EACH_WAY):
        lens, turn = leaning(facts, ways)
        x, y, z = ((0, 0, floor) - lens) @ turn
        tilt = np.degrees([np.arctan(-y / z), np.arctan(x / z)])
        tilt *= min(1, most_tilt / np.hypot(*tilt))
        twist = np.clip(-np.degrees(np.arctan2(turn[1, 0], turn[0, 0])), -most_twist, most_twist)
        error = np.multiply(slips, [tilt_error, tilt_error, twist_error])
        seen = (corners - lens) @ turn @ turned(tilt[0] + error[0], tilt[1] + error[1], 0)
        seen = seen @ turned(0, 0, twist + error[2])
        margins.append((half_view * -seen[:, 2:] - np.abs(seen[:, :2])).min())
    return float(min(margins))


def faults(build: Path, facts: dict[str, Any]) -> Iterator[str]:
    parts = {item[1]: solid(build / f"{item[1]}.stl") for item in facts["placed"]}
    for name, part in parts.items():
        if fault := unprintable(part, facts["bed"]):
            yield f"{name} {fault}"

    assembled = [("the camera's view", sight(facts))]
    for _, name, turn, at, _ in facts["placed"]:
        assembled.append((name, parts[name].rotate(turn).translate(at)))
    for _, name, turn, at, _, size in facts["bought"]:
        assembled.append((name, Manifold.cube(size, center=True).rotate(turn).translate(at)))
    for name, part in assembled:
        if (lowest := part.bounding_box()[2]) < -0.01:
            yield f"{name} stands {-lowest:.0f} mm below the table"
    for (one, a), (other, b) in itertools.combinations(assembled, 2):
        if (a ^ b).volume() > TOUCHING_MM3:
            yield f"{one} runs into {other}"

    named = dict(assembled)
    gap = named["bowl_platform"].min_gap(named["bowl_base"], 5)
    if not 0.5 <= gap <= 1.0:
        yield f"the overload stop is {gap:.1f} mm under the platform; 0.5 to 1 is safe"
    if (margin := least_margin(facts)) < 0:
        yield f"the joints' play can leave {-margin:.0f} mm of the tray out of view, however aimed"


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    found = list(faults(folder, read_facts(folder)))
    print("\n".join(found) or "Every part prints, and they fit together.")
    sys.exit(bool(found))
