"""The planted answer: bridges that cross nowhere and join all the islands, through every edit."""

from __future__ import annotations

from random import Random

from bridges_sat.authoring.generate.placing import Placing
from bridges_sat.authoring.generate.request import Request
from bridges_sat.geometry import Geometry
from bridges_sat.whatif.reach import cut_off_side

_LOOPS = 0.7
"""The share of the lanes that are used at the start, of those that the tree leaves free."""
_SINGLES = 0.55


class Planted:
    def __init__(self, placing: Placing, request: Request, rng: Random) -> None:
        self.geometry = geometry = Geometry(placing.cells, request.width)
        self.rules, self._rng = request.rules, rng
        lanes = list(range(len(geometry.lanes)))
        self.counts = [self._some() if geometry.ends(n) in placing.joined else 0 for n in lanes]
        rng.shuffle(lanes)
        for lane in lanes:
            if rng.random() < _LOOPS:
                self.add(lane)

    def clues(self) -> list[int]:
        counts = self.counts
        return [sum([counts[lane] for lane in lanes]) for lanes in self.geometry.lanes_at]

    def add(self, lane: int) -> bool:
        """Use an empty lane, if the rules allow."""
        if not (self.rules.allow_loops and self._is_free(lane)):
            return False
        self.counts[lane] = self._some()
        return True

    def remove(self, lane: int) -> bool:
        """Empty a lane. Where that splits the islands, join them another way, if there is one."""
        count, self.counts[lane] = self.counts[lane], 0
        part = cut_off_side(self.geometry, self.counts, lane)
        if not part:
            return True
        geometry = self.geometry
        ways = [
            way
            for island in sorted(part)
            for way in geometry.lanes_at[island]
            if way != lane and geometry.across(way, island) not in part and self._is_free(way)
        ]
        self.counts[self._rng.choice(ways) if ways else lane] = count
        return bool(ways)

    def _some(self) -> int:
        most = self.rules.max_bridges
        return 1 if most == 1 or self._rng.random() < _SINGLES else self._rng.randint(2, most)

    def _is_free(self, lane: int) -> bool:
        return not any(self.counts[n] for n in (lane, *self.geometry.crossed_by[lane]))
