"""Other solvers, each on one thread. They cover every rule, and unknown clues.

A peer returns the bridge counts of `wanted` solutions, or of all if there are fewer. It has no
time limit of its own: its process is killed at the cap.
"""

from __future__ import annotations

from functools import cache
from itertools import pairwise
from pathlib import Path

from bridges_sat.model.puzzle import Puzzle


@cache
def _program() -> str:
    return Path(__file__).with_name("bridges.lp").read_text()


def with_clingo(puzzle: Puzzle, wanted: int) -> list[list[int]]:
    import clingo

    geometry, rules = puzzle.geometry, puzzle.rules
    facts = [f"island({i},{c})." if c else f"unknown({i})." for i, c in enumerate(puzzle.clues)]
    facts += [f"lane({lane},{a},{b})." for lane, (a, b) in enumerate(geometry.lanes)]
    facts += [f"cross({a},{b})." for a, b in geometry.crossings]
    parts = ["base", "second", "third", "fourth"][: rules.max_bridges]
    flags = [f"--models={wanted}", "--warn=none"]
    if rules.connected:
        parts.append("connected")
    if not rules.allow_loops:
        parts.append("no_loops")
        flags.append("--project")
    control = clingo.Control(flags)
    control.add("base", [], "root(0)." + "".join(facts) + _program())
    control.ground([(part, []) for part in parts])
    found = []

    def keep(model: clingo.Model) -> None:
        # One string is much cheaper than a Python object for each atom: "one(4) two(4) ...".
        counts = [0] * len(geometry.lanes)
        for atom in str(model).split():
            counts[int(atom[atom.index("(") + 1 : -1])] += 1
        found.append(counts)

    control.solve(on_model=keep)
    return found


def with_cp_sat(puzzle: Puzzle, wanted: int) -> list[list[int]]:
    import networkx as nx
    from ortools.sat.python import cp_model

    geometry, rules = puzzle.geometry, puzzle.rules
    model = cp_model.CpModel()
    bridges = [[model.new_bool_var("") for _ in range(rules.max_bridges)] for _ in geometry.lanes]
    for own in bridges:
        for first, second in pairwise(own):
            model.add_implication(second, first)
    for clue, lanes in zip(puzzle.clues, geometry.lanes_at, strict=True):
        total = sum(bridge for lane in lanes for bridge in bridges[lane])
        model.add(total == clue if clue else total >= 1)
    for a, b in geometry.crossings:
        model.add_bool_or([~bridges[a][0], ~bridges[b][0]])
    if not rules.allow_loops:
        model.add(sum(own[0] for own in bridges) <= len(puzzle.islands) - 1)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    found: list[list[int]] = []
    while len(found) < wanted and (status := solver.solve(model)) != cp_model.INFEASIBLE:
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            raise RuntimeError(f"CP-SAT gave up: {solver.status_name(status)}")
        counts = [sum(map(solver.value, own)) for own in bridges]
        used = [(*ends, {"lane": i}) for i, ends in enumerate(geometry.lanes) if counts[i]]
        graph: nx.Graph[int] = nx.empty_graph(len(puzzle.islands))
        graph.add_edges_from(used)
        apart = sorted(nx.connected_components(graph), key=len)[:-1] if rules.connected else []
        loops = [] if rules.allow_loops else nx.cycle_basis(graph)
        for group in apart:
            model.add_bool_or(
                bridges[lane][0]
                for island in group
                for lane in geometry.lanes_at[island]
                if geometry.across(lane, island) not in group
            )
        for loop in loops:
            steps = pairwise([*loop, loop[0]])
            model.add_bool_or(~bridges[graph.edges[step]["lane"]][0] for step in steps)
        if not apart and not loops:
            found.append(counts)
            fewer = [~own[n - 1] for own, n in zip(bridges, counts, strict=True) if n]
            more = [own[n] for own, n in zip(bridges, counts, strict=True) if n < len(own)]
            model.add_bool_or(fewer + more if None in puzzle.clues else fewer)
    return found
