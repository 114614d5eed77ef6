"""Keeping the best candidate, so that a round does not undo what earlier ones gained.

Left alone, the solver reshuffles the whole board to meet a few new cuts, and opens as many gaps
as it closes. But the lanes on which two candidates differ fall into clusters, linked by a shared
island or a crossing, and any one cluster can be copied from one candidate to the other with every
clue still met. So copy those that do no harm, and point the solver's phases at the result.
"""

from __future__ import annotations

from collections.abc import Iterator

from bridges_sat.sat.contract import contract, renumbered
from bridges_sat.sat.cuts import Cut, Network
from bridges_sat.sat.encode import Encoding
from bridges_sat.support.deadline import Deadline


class Best:
    """The candidate with the fewest faults so far, and the cuts that it breaks."""

    def __init__(
        self,
        encoding: Encoding,
        network: Network,
        deadline: Deadline,
        model: list[int],
        cuts: list[Cut],
    ) -> None:
        self._encoding, self._network, self._deadline = encoding, network, deadline
        self.model, self.cuts = model[: encoding.variables], cuts

    def absorb(self, candidate: list[int], cuts: list[Cut]) -> list[Cut]:
        """Copy what is no worse in a candidate. Returns the cuts of the blend, if it is new."""
        candidate = candidate[: len(self.model)]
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
            self.cuts = self._network.cuts(self.model)
            return self.cuts
        return []

    def _clusters(self, changes: set[int]) -> Iterator[list[int]]:
        geometry, lane_of = self._encoding.puzzle.geometry, self._encoding.lane_of
        lanes_at, crossed_by = geometry.lanes_at, geometry.crossed_by
        changed: dict[int, list[int]] = {}
        for literal in changes:
            changed.setdefault(lane_of[abs(literal)], []).append(literal)
        while changed:
            start, cluster = changed.popitem()
            lanes = [start]
            for lane in lanes:
                a, b = geometry.lanes[lane]
                for other in (*lanes_at[a], *lanes_at[b], *crossed_by[lane]):
                    if other in changed:
                        cluster += changed.pop(other)
                        lanes.append(other)
            yield cluster

    def _harmless(self, clusters: list[list[int]]) -> list[list[int]]:
        """The clusters that, taken in turn, add no fault. Each is tried on the small graph that
        is left when the links that both candidates use are contracted."""
        network, model = self._network, self.model
        changed = {abs(literal) for cluster in clusters for literal in cluster}
        kept = [ends for v, ends in network.ends.items() if model[v - 1] > 0 and v not in changed]
        links, size = renumbered(
            [(v, *network.ends[v]) for v in changed if v in network.ends],
            contract(network.size, kept),
        )
        ends = {v: (a, b) for v, a, b in links}

        def faults(used: set[int]) -> int:
            groups = len(set(contract(size, map(ends.__getitem__, used))))
            loops = 0 if network.rules.allow_loops else len(used) + groups - size
            return loops + groups * network.rules.connected

        used = {v for v in ends if model[v - 1] > 0}
        least, taken = faults(used), []
        for cluster in clusters:
            self._deadline.check()
            trial = used.symmetric_difference(ends.keys() & map(abs, cluster))
            if trial == used:
                taken.append(cluster)
            elif (found := faults(trial)) <= least:
                used, least = trial, found
                taken.append(cluster)
        return taken
