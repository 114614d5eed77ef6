"""The expert's technique: one assumption leads, by the others, to a contradiction.

It is enough to assume that a lane holds its fewest bridges, or the most that fit. This is
failed-literal probing: a wider assumption that fails is refuted by those two, a bridge at a time.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Iterator

from bridges_sat.deduce.engine import Engine
from bridges_sat.deduce.moves import ASSUMPTION, CONTRADICTION, Move, minimised, to_conflict
from bridges_sat.deduce.techniques import room
from bridges_sat.support.deadline import Deadline

SHORT = 30
"""Moves to follow an assumption for, before any is followed to its end."""
LANES_COMPARED = 100
"""Once a contradiction is in hand, a shorter one is sought until this many lanes are tried."""
CHAINS_MINIMISED = 12


class Lookahead:
    def __init__(self, engine: Engine, deadline: Deadline) -> None:
        self._engine, self._pos, self._deadline = engine, engine.position, deadline
        self._start = 0  # resume at the last lane that worked, to skip those that just failed

    def first(self) -> Move | None:
        """Any short contradiction."""
        chains = next(filter(None, self._refutations(SHORT)), None)
        return self._conclude(chains[0]) if chains else None

    def shortest(self, thorough: bool) -> Move | None:
        """The contradiction with the shortest chain found. Only `thorough` follows long ones."""
        chains = self._chains(thorough)
        return self._conclude(self._widened(chains[0])) if chains else None

    def several(self, thorough: bool) -> list[Move]:
        """The contradictions that `shortest` chooses from, shortest first."""
        return [self._conclude(self._widened(chain)) for chain in self._chains(thorough)]

    def _chains(self, thorough: bool) -> list[list[Move]]:
        found = self._some_chains(SHORT)
        if thorough and not found:
            found = self._some_chains(math.inf)
        best = sorted(found, key=len)[:CHAINS_MINIMISED]
        with self._engine.trial():
            cut = [
                minimised(self._pos, chain, to_conflict, self._deadline, keep=1) for chain in best
            ]
        return sorted(cut, key=len)

    def _some_chains(self, limit: float) -> list[list[Move]]:
        found: list[list[Move]] = []
        for tried, chains in enumerate(self._refutations(limit), 1):
            found += chains
            if found and tried >= LANES_COMPARED:
                break
        return found

    def _refutations(self, limit: float) -> Iterator[list[list[Move]]]:
        """For each open lane, the chains from an assumption about it to a conflict.

        Knowing more never hides a conflict. So where an assumption has been followed to its end
        without one, all that it implies is harmless too, and need not be tried.
        """
        pos, lanes = self._pos, self._pos.open_lanes()
        harmless_high, harmless_low = pos.high[:], pos.low[:]  # the tightest bounds seen to be so
        start, split = len(pos.trail), bisect_left(lanes, self._start)
        for lane in lanes[split:] + lanes[:split]:
            self._deadline.check()
            chains = []
            low, high = pos.low[lane], pos.high[lane]
            fits = low + min(room(pos, lane, island) for island in pos.lanes[lane])
            changes = [(lane, low, low)] if harmless_high[lane] > low else []
            changes += [(lane, fits, high)] if harmless_low[lane] < fits else []
            for change in changes:
                with self._engine.trial():
                    chain, conflict = self._engine.follow(Move(ASSUMPTION, lane, [change]), limit)
                    if conflict:
                        chains.append(chain)
                    elif len(chain) < limit:
                        for other, *_ in pos.trail[start:]:
                            harmless_high[other] = min(harmless_high[other], pos.high[other])
                            harmless_low[other] = max(harmless_low[other], pos.low[other])
            yield chains

    def _widened(self, chain: list[Move]) -> list[Move]:
        """Where the chain against two bridges works against any bridge, it proves more."""
        ((lane, count, _),) = chain[0].changes
        low, high = self._pos.low[lane], self._pos.high[lane]
        if count > low + 1:
            wider = Move(ASSUMPTION, lane, [(lane, low + 1, high)])
            with self._engine.trial():
                return to_conflict(self._pos, [wider, *chain[1:]]) or chain
        return chain

    def _conclude(self, chain: list[Move]) -> Move:
        ((lane, least, most),) = chain[0].changes
        low, high = self._pos.low[lane], self._pos.high[lane]
        self._start = lane
        change = (lane, most + 1, high) if least == low else (lane, low, least - 1)
        return Move(CONTRADICTION, lane, [change], chain)
