"""Where the circles and arrows of a state diagram go. Points are complex numbers."""

import cmath
from collections.abc import Collection
from dataclasses import dataclass

RADIUS = 24


@dataclass(frozen=True)
class Arrow:
    source: int
    target: int
    path: str
    label: complex


@dataclass(frozen=True)
class Diagram:
    reach: float  # half the width of the drawing
    centres: list[complex]
    arrows: list[Arrow]


def lay_out(size: int, moves: Collection[tuple[int, int]]) -> Diagram:
    """States stand on a circle, so that none jumps about while the matrix is edited."""
    ring = max(140, 26 * min(size, 10), 14 * size) if size > 1 else 0
    first = -0.75 * cmath.pi if size == 4 else -0.5 * cmath.pi
    outwards = [cmath.rect(1, first + 2 * cmath.pi * state / size) for state in range(size)]
    centres = [ring * direction for direction in outwards]
    arrows = [
        Arrow(i, j, *_loop(centres[i], outwards[i]))
        if i == j
        else Arrow(i, j, *_arc(centres[i], centres[j], bend=46 if (j, i) in moves else 0))
        for i, j in moves
    ]
    points = [*centres, *(arrow.label for arrow in arrows)]
    reach = max(120, *(max(abs(point.real), abs(point.imag)) for point in points)) + 42
    return Diagram(round(reach), centres, arrows)


def _arc(start: complex, end: complex, bend: float) -> tuple[str, complex]:
    sideways = -1j * _unit(end - start)
    pull = (start + end) / 2 + bend * sideways
    start += RADIUS * _unit(pull - start)
    end += (RADIUS + 3) * _unit(pull - end)
    # A straight arrow's label is off centre, where crossing arrows would meet.
    t = 0.5 if bend else max(0.25, min(0.42, 90 / abs(end - start)))
    label = (1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t**2 * end + bend / 8 * sideways
    return f"M{_at(start)} Q{_at(pull)} {_at(end)}", label


def _loop(centre: complex, outwards: complex) -> tuple[str, complex]:
    left, right = outwards * cmath.rect(1, -0.55), outwards * cmath.rect(1, 0.55)
    points = [RADIUS * left, 75 * left, 75 * right, (RADIUS + 3) * right]
    start, *rest = (_at(centre + point) for point in points)
    return f"M{start} C{' '.join(rest)}", centre + 76 * outwards


def _unit(vector: complex) -> complex:
    return vector / abs(vector)


def _at(point: complex) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"
