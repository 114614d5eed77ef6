"""A solve in progress, whose planted solution and clues can be edited as it goes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from bridges_sat.deduce.position import Position
from bridges_sat.deduce.steps import Level
from bridges_sat.deduce.techniques import techniques_up_to
from bridges_sat.generator.planted import Planted


class TrialEdit(NamedTuple):
    """An edit of the planted solution that was tried and undone, and what it would do."""

    counts: dict[int, int]
    """The lanes that change, with their new counts."""
    islands: list[int]
    """The ends of those lanes."""
    clue_changes: list[tuple[int, bool]]
    """Each island whose clue changes, and whether it rises."""
    style_error: float
    """How much it adds to `Planted.style_error`."""
    technique: str | None
    """The easiest technique that would then apply at those islands."""


class EditablePosition(Position):
    """Edits keep within the lanes' bounds, so the planted solution always fits the position."""

    def __init__(self, planted: Planted, level: Level, rng: Random) -> None:
        self._planted, self._clues, self._rng = planted, planted.clues[:], rng
        super().__init__(planted.geometry, self._clues, planted.rules)
        techniques = techniques_up_to(level, planted.rules.connected).items()
        self._techniques = [(name, each.find) for name, each in techniques if not each.on_lanes]
        self._maybe_open = list(range(len(self.lanes)))

    def some_open(self, number: int) -> list[int]:
        """Open lanes at random. Decided ones drop out of the list as they are met."""
        lanes, found = self._maybe_open, 0
        while found < min(number, len(lanes)):
            index = self._rng.randrange(found, len(lanes))
            lane = lanes[index]
            if self.low[lane] < self.high[lane]:
                lanes[index], lanes[found] = lanes[found], lane
                found += 1
            else:
                lanes[index] = lanes[-1]
                lanes.pop()
        return lanes[:found]

    def edits(
        self, changes: Iterable[tuple[int, int]], watched: Iterable[int] = ()
    ) -> Iterator[TrialEdit]:
        """Try each (lane, 1 or -1). Techniques are tested at the edited islands and `watched`."""
        planted = self._planted
        start, before = len(planted.trail), planted.style_error()
        for lane, change in changes:
            allowed = planted.counts[lane] + change >= self.low[lane]
            if not (allowed and planted.edit(lane, change, self.high)):
                continue
            counts = {n: planted.counts[n] for n, _ in planted.trail[start:]}
            if any(count < self.low[n] for n, count in counts.items()):
                planted.undo(start)
                continue
            islands = [end for n in counts for end in self.lanes[n]]
            style_error = planted.style_error() - before
            old, new = self._clues, planted.clues
            clue_changes = [(n, new[n] > old[n]) for n in islands if new[n] != old[n]]
            self._read_clues(islands)
            technique = self._easiest([*islands, *watched])
            planted.undo(start)
            self._read_clues(islands)
            yield TrialEdit(counts, islands, clue_changes, style_error, technique)

    def make(self, edit: TrialEdit) -> None:
        for lane, count in edit.counts.items():
            self._planted.put(lane, count)
        self._read_clues(edit.islands)
        self.touched += edit.islands

    def _easiest(self, islands: list[int]) -> str | None:
        for name, find in self._techniques:
            for island in islands:
                if find(self, island):
                    return name
        return None

    def _read_clues(self, islands: list[int]) -> None:
        """Give these islands the clues that they have in the planted solution."""
        for island in islands:
            change = self._planted.clues[island] - self._clues[island]
            self._clues[island] += change
            self.need[island] += change
            self.slack[island] -= change
            unfilled = self.unfilled[self.group(island)]
            if self.need[island]:
                unfilled.add(island)
            else:
                unfilled.discard(island)
