"""A puzzle as one CNF for an outside solver, which has no lazy loop."""

from __future__ import annotations

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.sat.formula import encode

_MODELS = {
    "eager": "Every model is a solution",
    "lazy": "A model may be disconnected or have loops",
}


def dimacs(puzzle: Puzzle, *, cardinality: str = "direct", connectivity: str = "eager") -> str:
    formula = encode(puzzle, cardinality=cardinality, connectivity=connectivity)
    lanes = {
        formula.at_least(a, b, k): (*a, *b, k)
        for a, b in puzzle.geometry.lane_between
        for k in range(1, puzzle.rules.max_bridges + 1)
    }
    lines = [
        f"c A Bridges puzzle. {_MODELS[connectivity]}. Rows and columns count from 0.",
        "c 'lane V R1 C1 R2 C2 K': variable V says that the lane has at least K bridges.",
        *(
            " ".join(map(str, ["c lane", variable, *meaning]))
            for variable, meaning in lanes.items()
        ),
        f"p cnf {formula.variables} {len(formula.clauses)}",
        " ".join(map(str, ["c p show", *lanes, 0])),
        *(" ".join(map(str, [*clause, 0])) for clause in formula.clauses),
    ]
    return "\n".join(lines) + "\n"
