"""Count solutions by dynamic programming over a frontier that sweeps the board.

A state is a load (`steps`) and a partition (`groups`). Partial solutions in the same state have
the same completions, so each state needs only the number of ways to reach it. Most loads can't be
completed at all, and a first pass, without partitions, finds those that can.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import TypeVar

from bridges_sat.counting.groups import Groups
from bridges_sat.counting.remainder import Remainder
from bridges_sat.counting.steps import steps_along

MAX_STATES = 8_000_000
"""The most that are held at once, which takes under 1 GiB."""
CHUNK = 2_000

Table = dict[int, dict[str, int]]
"""The number of ways to reach each load and partition."""
Item = TypeVar("Item")


class TooWide(Exception):
    """The frontier has more states than the cap on memory allows."""


class Sweep:
    """`worked(states)` is called as the work goes on, and may stop it by raising."""

    def __init__(
        self, left: Remainder, order: Sequence[int], worked: Callable[[int], None]
    ) -> None:
        self._left, self._worked = left, worked
        self._steps = steps_along(left, order)
        self._groups = Groups(left, self._steps)
        self._held = 0
        self._loads = self._reachable_loads()
        """Those before each step, and after the last."""
        self._drop_dead_ends()

    def count(self) -> int:
        table: Table = {0: {self._groups.start: 1}}
        for index in range(len(self._steps)):
            size = _size(table)
            self._held += size
            table = self._advanced(table, index)
            self._held -= size
        return table[0][self._groups.start]

    def draw(self, random: Random) -> list[int]:
        """The counts of a uniformly random solution. It goes back from the last state, and takes
        each earlier one in proportion to the ways to reach it."""
        tables: list[Table] = [{0: {self._groups.start: 1}}]
        for index in range(len(self._steps)):
            self._held += _size(tables[-1])
            tables.append(self._advanced(tables[-1], index))
        counts = [domain[0] for domain in self._left.domains]
        load, partition = 0, self._groups.start
        for index, step in reversed(list(enumerate(self._steps))):
            ticket = random.randrange(tables.pop()[load][partition])
            for arrival in self._arrivals(tables[-1], index, load, partition):
                ways, earlier_load, earlier_partition, decided = arrival
                if (ticket := ticket - ways) < 0:
                    break
            load, partition = earlier_load, earlier_partition
            for lane, count in zip(step.lanes, decided, strict=True):
                counts[lane] = count
        return counts

    def _reachable_loads(self) -> list[list[int]]:
        layers = [[0]]
        for step in self._steps:
            mask, reached = step.mask, set[int]()
            for loads in _chunks(layers[-1]):
                reached.update([load + move[0] for load in loads for move in step[load & mask]])
                self._account(len(loads), len(reached))
            layers.append(list(reached))
            self._held += len(reached)
        return layers

    def _drop_dead_ends(self) -> None:
        for index, step in reversed(list(enumerate(self._steps))):
            mask, origins, earlier = step.mask, step.origins(), set(self._loads[index])
            alive: set[int] = set()
            for loads in _chunks(self._loads[index + 1]):
                alive |= earlier.intersection([x - by for x in loads for by in origins[x & mask]])
                self._account(len(loads), 0)
            self._held -= len(self._loads[index]) - len(alive)
            self._loads[index] = list(alive)

    def _advanced(self, table: Table, index: int) -> Table:
        step, alive = self._steps[index], set(self._loads[index + 1])
        mask, joins = step.mask, self._groups.joins(index, step)
        after: Table = defaultdict(dict)
        size = work = 0
        for load, partitions in table.items():
            for change, links, _ in step[load & mask]:
                if load + change in alive:
                    target, join = after[load + change], joins[links]
                    size -= len(target)
                    for partition, ways in partitions.items():
                        if (joined := join[partition]) is not None:
                            target[joined] = target.get(joined, 0) + ways
                    size += len(target)
            work += len(partitions)
            if work >= CHUNK:
                self._account(work, size + 2 * len(after) + sum(map(len, joins.values())))
                work = 0
        self._account(work, size)
        return after

    def _arrivals(
        self, table: Table, index: int, load: int, partition: str
    ) -> Iterator[tuple[int, int, str, tuple[int, ...]]]:
        """Each way into a state: its weight, the state before, and the counts of the move."""
        step = self._steps[index]
        joins = self._groups.joins(index, step)
        self._worked(len(table))
        for earlier, partitions in table.items():
            for change, links, counts in step[earlier & step.mask]:
                if earlier + change == load:
                    for before, ways in partitions.items():
                        if joins[links][before] == partition:
                            yield ways, earlier, before, counts

    def _account(self, work: int, growing: int) -> None:
        if self._held + growing > MAX_STATES:
            raise TooWide
        self._worked(work)


def _size(table: Table) -> int:
    """In states. A load's own dict takes the room of two."""
    return sum(map(len, table.values())) + 2 * len(table)


def _chunks(items: Iterable[Item]) -> Iterator[list[Item]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, CHUNK)), [])
