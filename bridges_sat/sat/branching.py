"""Branch and count: split on some lanes, and try a counting argument at each node.

A sum may fail only once a few lanes are known, but whichever way they go. Such are the doors of a
room, and the lanes of a `?` or of a clue unlike the rest. Here, without loops, the count of lanes
lets both 2s be leaves, on a double bridge each, though the 3 can pay for only one:

    2=3-2

Each refuted node gives a lemma. Each refuted subtree gives the clause that forbids its decisions,
which follows from those lemmas by unit propagation, and spares the solver finding the tree again.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from bridges_sat.sat.bounds import Bounds, Ranges
from bridges_sat.sat.cuts import Cut
from bridges_sat.sat.encode import Encoding


@dataclass
class Branching:
    encoding: Encoding
    ranges: Ranges
    learn: Callable[[Cut], None]
    count: Callable[[Bounds], Cut | None]
    """A lemma that excludes some bounds, if it finds one. It may raise GaveUp."""
    lanes: Collection[int]
    choose: Callable[[list[int]], int] = lambda variables: variables[0]
    """The literal to try first, given the open variables of `lanes`."""

    def refute(self, decisions: Sequence[int]) -> bool:
        """Whether every branch fails. `decisions` are the literals that have led to the ranges."""
        ranges, encoding = self.ranges, self.encoding
        ranges.deadline.check()
        if lemma := self.count(ranges.bounds()):
            self.learn(lemma)
        else:
            counts = ((n, k + 1) for n in self.lanes for k in range(ranges.low[n], ranges.high[n]))
            if not (variables := [encoding.at_least(*count) for count in counts]):
                return False
            literal = self.choose(variables)
            refuted = [self._branch([*decisions, side]) for side in (literal, -literal)]
            if not all(refuted):
                return False
        self.learn(Cut([-literal for literal in decisions], (), "implied"))
        return True

    def _branch(self, decisions: list[int]) -> bool:
        with self.ranges.trial():
            limit = self.encoding.limit(decisions[-1])
            return not self.ranges.limit([limit]) or self.refute(decisions)
