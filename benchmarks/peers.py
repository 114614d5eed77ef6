"""Other solvers, each on one thread. They cover the classic rules with known clues.

A peer returns the bridge counts of `wanted` solutions, or of all if there are fewer. It has no
time limit of its own: the benchmark kills its process.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path

from bridges_sat.puzzle import CLASSIC, Puzzle


def can_model(puzzle: Puzzle) -> bool:
    return puzzle.rules == CLASSIC and None not in puzzle.clues


@cache
def _program() -> str:
    return Path(__file__).with_name("bridges.lp").read_text()


def with_clingo(puzzle: Puzzle, wanted: int) -> list[list[int]]:
    import clingo

    geometry = puzzle.geometry
    facts = [f"island({i},{clue})." for i, clue in enumerate(puzzle.clues)]
    facts += [f"lane({lane},{a},{b})." for lane, (a, b) in enumerate(geometry.lanes)]
    facts += [f"cross({a},{b})." for a, b in geometry.crossings]
    control = clingo.Control([f"--models={wanted}", "--warn=none"])
    control.add("base", [], _program() + "root(0)." + "".join(facts))
    control.ground([("base", [])])
    found = []

    def keep(model: clingo.Model) -> None:
        # One string is much cheaper than a Python object for each atom: "one(4) two(4) ...".
        counts = [0] * len(geometry.lanes)
        for atom in str(model).split():
            counts[int(atom[4:-1])] += 1
        found.append(counts)

    control.solve(on_model=keep)
    return found


def with_cp_sat(puzzle: Puzzle, wanted: int) -> list[list[int]]:
    import networkx as nx
    from ortools.sat.python import cp_model

    geometry = puzzle.geometry
    model = cp_model.CpModel()
    one = [model.new_bool_var("") for _ in geometry.lanes]
    two = [model.new_bool_var("") for _ in geometry.lanes]
    for first, second in zip(one, two, strict=True):
        model.add_implication(second, first)
    for clue, lanes in zip(puzzle.clues, geometry.lanes_at, strict=True):
        model.add(sum(one[lane] + two[lane] for lane in lanes) == clue)
    for a, b in geometry.crossings:
        model.add_bool_or([~one[a], ~one[b]])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    found: list[list[int]] = []
    while len(found) < wanted and (status := solver.solve(model)) != cp_model.INFEASIBLE:
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            raise RuntimeError(f"CP-SAT gave up: {solver.status_name(status)}")
        counts = [solver.value(a) + solver.value(b) for a, b in zip(one, two, strict=True)]
        graph: nx.Graph[int] = nx.empty_graph(len(puzzle.islands))
        graph.add_edges_from(ends for ends, n in zip(geometry.lanes, counts, strict=True) if n)
        groups = sorted(nx.connected_components(graph), key=len)
        for group in groups[:-1]:
            model.add_bool_or(
                one[lane]
                for island in group
                for lane in geometry.lanes_at[island]
                if geometry.across(lane, island) not in group
            )
        if len(groups) == 1:
            found.append(counts)
            model.add_bool_or(~(one, two)[n - 1][lane] for lane, n in enumerate(counts) if n)
    return found
