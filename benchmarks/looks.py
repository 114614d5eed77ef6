"""The features by which generated puzzles are compared with published ones."""

from __future__ import annotations

from collections import Counter
from statistics import mean

from bridges_sat import Puzzle, explain, grade

CREDIT = (
    "Published: the 799 puzzles of at least 11x11 in the Hashi collection of janko.at, by their "
    "many authors, graded and explained by bridges-sat."
)
PUBLISHED = {
    "islands a cell": "0.33 (0.30 to 0.36)",
    "cells that the solution covers": "0.80 (0.79 to 0.84)",
    "used lanes that are double": "0.27 (0.18 to 0.40)",
    "clues that are 1": "0.18 (0.12 to 0.25)",
    "clues that are 2": "0.32 (0.24 to 0.42)",
    "clues of 5 or more": "0.12 (0.04 to 0.21)",
    "boards with an empty row or column": "29%",
}
"""The median, with the 10th and 90th percentiles."""
PUBLISHED_BY_SIDE = {
    ("loops for each island", 13): "0.115 (0.05 to 0.18)",
    ("loops for each island", 17): "0.151 (0.08 to 0.21)",
    ("islands on the border", 13): "0.368 (0.35 to 0.39)",
    ("islands on the border", 17): "0.297 (0.28 to 0.32)",
}
PUBLISHED_GRADES = {"easy": 10, "medium": 130, "hard": 358, "expert": 301}
STEP_FEATURES = ("medium steps", "hard steps", "expert steps", "score an island")
PUBLISHED_STEPS = {
    "easy": (0, 0, 0, 0.9),
    "medium": (18, 0, 0, 1.6),
    "hard": (30, 7, 0, 2.7),
    "expert": (34, 11, 3.3, 4.4),
}
"""Medians. Steps are for 100 islands."""
PUBLISHED_ISLANDS = {9: 24, 10: 36, 11: 41, 13: 56, 17: 93, 20: 126}


def features(puzzle: Puzzle) -> dict[str, float]:
    graded = grade(puzzle)
    bridges = graded.solutions[0].bridges
    cells = set(puzzle.geometry.cells)
    islands, area = len(cells), puzzle.width * puzzle.height
    lengths = [b[0] - a[0] + b[1] - a[1] - 1 for a, b, _ in bridges]
    clues = [clue or 0 for clue in puzzle.clues]
    rows, columns = map(set, zip(*cells, strict=True))
    levels = [step.level.value for step in explain(puzzle).steps]
    steps = Counter(levels)
    hard = [n / len(levels) for n, level in enumerate(levels) if level in ("hard", "expert")]
    corners = [(down, right) for down in (-1, 1) for right in (-1, 1)]
    middle = [
        (row, column) in cells
        for row in range(2, puzzle.height - 2)
        for column in range(2, puzzle.width - 2)
    ]
    found = {
        "islands a cell": islands / area,
        "cells that the solution covers": (islands + sum(lengths)) / area,
        "used lanes that are double": mean(count > 1 for _, _, count in bridges),
        "loops for each island": (len(bridges) - islands + 1) / islands,
        "islands on the border": mean(
            row in (0, puzzle.height - 1) or column in (0, puzzle.width - 1)
            for row, column in cells
        ),
        "clues that are 1": clues.count(1) / islands,
        "clues that are 2": clues.count(2) / islands,
        "clues of 5 or more": mean(clue >= 5 for clue in clues),
        "boards with an empty row or column": len(rows) < puzzle.height
        or len(columns) < puzzle.width,
        "islands a cell, inside the two outer rings": mean(middle),
        "islands that touch another at a corner": mean(
            any((row + down, column + right) in cells for down, right in corners)
            for row, column in cells
        ),
        "medium steps": 100 * steps["medium"] / islands,
        "hard steps": 100 * steps["hard"] / islands,
        "expert steps": 100 * steps["expert"] / islands,
        "score an island": (graded.score or 0) / islands,
    }
    if hard:
        found["share of the steps before the first hard one"] = hard[0]
        found["share of the steps before the last hard one"] = hard[-1]
    return found
