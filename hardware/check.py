"""Checks the exported parts: python check.py BUILD_FOLDER"""

import itertools
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import trimesh
from manifold3d import Manifold, Mesh

TOUCHING_MM3 = 1.0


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


def faults(build: Path, facts: dict[str, Any]) -> Iterator[str]:
    parts = {item[1]: solid(build / f"{item[1]}.stl") for item in facts["placed"]}
    for name, part in parts.items():
        if fault := unprintable(part, facts["bed"]):
            yield f"{name} {fault}"

    assembled = [("the camera's view", sight(facts))]
    for _, name, turn, at, _ in facts["placed"]:
        assembled.append((name, parts[name].rotate(turn).translate(at)))
    for _, name, size, at, _ in facts["bought"]:
        assembled.append((name, Manifold.cube(size, center=True).translate(at)))
    for (one, a), (other, b) in itertools.combinations(assembled, 2):
        if (a ^ b).volume() > TOUCHING_MM3:
            yield f"{one} runs into {other}"

    named = dict(assembled)
    gap = named["bowl_platform"].min_gap(named["bowl_base"], 5)
    if not 0.5 <= gap <= 1.0:
        yield f"the overload stops are {gap:.1f} mm under the platform; 0.5 to 1 is safe"


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    found = list(faults(folder, read_facts(folder)))
    print("\n".join(found) or "Every part prints, and they fit together.")
    sys.exit(bool(found))
