"""The sweep's steps, as far as groups and loops go.

A node is on the frontier from the step of its first link to the step of its last. A *partition*
says which of those nodes are joined so far. It is a string with a character a slot: the slot of
the member of that node's group that will leave the frontier last. So each partition has one
spelling, joining two groups is one `replace`, and a node that leaves while it still names itself
takes its whole group with it. Such a group is closed for good.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from bridges_sat.counting.remainder import Remainder
from bridges_sat.counting.slots import Slots
from bridges_sat.counting.steps import Step
from bridges_sat.model.puzzle import Rules


class Join(dict[str, str | None]):
    """What one step makes of each partition when it uses certain links. None breaks a rule."""

    def __init__(
        self,
        pairs: Sequence[tuple[int, int]],
        leaving: Sequence[int],
        rank: Mapping[str, int],
        rules: Rules,
    ) -> None:
        self._pairs, self._leaving, self._rank, self._rules = pairs, leaving, rank, rules

    def __missing__(self, before: str) -> str | None:
        after = self[before] = self._joined(before)
        return after

    def _joined(self, partition: str) -> str | None:
        for i, j in self._pairs:
            a, b = partition[i], partition[j]
            if a != b:
                earlier, later = (a, b) if self._rank[a] < self._rank[b] else (b, a)
                partition = partition.replace(earlier, later)
            elif not self._rules.allow_loops:
                return None
        for slot in self._leaving:
            if partition[slot] == chr(slot) and self._rules.connected:
                return None
            partition = partition[:slot] + chr(slot) + partition[slot + 1 :]
        return partition


class Groups:
    """`start` is the partition in which no two nodes are joined. A sweep also ends in it."""

    def __init__(self, left: Remainder, steps: Sequence[Step]) -> None:
        self._rules = left.puzzle.rules
        nodes_of = {
            link: [left.node[end] for end in left.lanes[link]] for s in steps for link in s.links
        }
        last = {node: i for i, s in enumerate(steps) for link in s.links for node in nodes_of[link]}
        rank = {node: i for i, node in enumerate(sorted(last, key=last.__getitem__))}
        leaving = defaultdict(list)
        for node in list(rank)[:-1]:  # the very last node's group is the whole board
            leaving[last[node]].append(node)
        slots: Slots[int] = Slots()
        self._slots_of: dict[int, tuple[int, int]] = {}
        self._at_step: list[tuple[list[int], dict[str, int]]] = []
        for i, step in enumerate(steps):
            for link in step.links:
                a, b = nodes_of[link]
                self._slots_of[link] = slots[a], slots[b]
            ranks = {chr(slots[node]): rank[node] for node in slots}
            self._at_step.append(([slots[node] for node in leaving[i]], ranks))
            for node in leaving[i]:
                slots.release(node)
        self.start = "".join(map(chr, range(slots.size)))

    def joins(self, index: int, step: Step) -> dict[tuple[int, ...], Join]:
        """For each set of links that the step's moves use."""
        used = {move.links for moves in step.values() for move in moves}
        leaving, ranks = self._at_step[index]
        return {
            links: Join([self._slots_of[link] for link in links], leaving, ranks, self._rules)
            for links in used
        }
