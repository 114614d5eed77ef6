"""Keeping the best candidate, so that a round does not undo what earlier ones gained.

Left alone, the solver reshuffles the whole board to meet a few new cuts, and opens as many gaps
as it closes. But the lanes on which two candidates differ fall into clusters, linked by a shared
island or a crossing, and any one cluster can be copied from one candidate to the other with every
clue still met. So copy those that do no harm, and point the solver's phases at the result.
"""

from __future__ import annotations

from collections.abc import Iterator

from bridges_sat.sat.cuts import Cut, GroupFinder
from bridges_sat.sat.solver import Solver
from bridges_sat.sat.union_find import contract, renumbered


class Steering:
    """The candidate with the fewest groups and forbidden loops so far, and its cuts."""

    def __init__(
        self, finder: GroupFinder, solver: Solver, model: list[int], cuts: list[Cut]
    ) -> None:
        self._encoding, self._finder, self._solver = finder.encoding, finder, solver
        self.model, self.cuts = model[: finder.encoding.variables + len(finder.relaxation)], cuts

    def absorb(self, candidate: list[int], cuts: list[Cut]) -> list[Cut]:
        """Copy what is no worse in a candidate. Returns the cuts of the result, if it is new."""
        variables = self._encoding.variables
        self.model[variables:] = candidate[variables : len(self.model)]  # relaxation literals
        new_cuts = self._blend(candidate[: len(self.model)], cuts)
        self._solver.prefer(self.model)
        return new_cuts

    def _blend(self, candidate: list[int], cuts: list[Cut]) -> list[Cut]:
        clusters = list(self._clusters(set(candidate).difference(self.model)))
        if len(clusters) > 1:
            taken = self._harmless(clusters)
        else:
            taken = clusters if len(cuts) <= len(self.cuts) else []
        if len(taken) == len(clusters):
            self.model, self.cuts = candidate, cuts
        elif taken:
            for cluster in taken:
                for literal in cluster:
                    self.model[abs(literal) - 1] = literal
            self.cuts = self._finder.cuts(self.model)
            return self.cuts
        return []

    def _clusters(self, changes: set[int]) -> Iterator[list[int]]:
        changed: dict[int, list[int]] = {}
        for literal in changes:
            changed.setdefault(self._encoding.lane_of[abs(literal)], []).append(literal)
        for lanes in self._encoding.puzzle.geometry.clusters(changed):
            yield [literal for lane in lanes for literal in changed[lane]]

    def _harmless(self, clusters: list[list[int]]) -> list[list[int]]:
        """The clusters that, taken in turn, add no group or loop. Each is tried on the small graph
        left when the links that both candidates use are contracted."""
        finder, model = self._finder, self.model
        changed = {abs(literal) for cluster in clusters for literal in cluster}
        kept = [ends for v, ends in finder.ends.items() if model[v - 1] > 0 and v not in changed]
        links, number = renumbered(
            [(v, *finder.ends[v]) for v in changed if v in finder.ends],
            contract(finder.size, kept),
        )
        ends, size = {v: (a, b) for v, a, b in links}, len(number)

        def violations(used: set[int]) -> int:
            groups = len(set(contract(size, map(ends.__getitem__, used))))
            loops = 0 if finder.rules.allow_loops else len(used) + groups - size
            return loops + groups if finder.rules.connected else loops

        used = {v for v in ends if model[v - 1] > 0}
        least, taken = violations(used), []
        for cluster in clusters:
            self._solver.deadline.check()
            trial = used.symmetric_difference(ends.keys() & map(abs, cluster))
            if trial == used:
                taken.append(cluster)
            elif (found := violations(trial)) <= least:
                used, least = trial, found
                taken.append(cluster)
        return taken
