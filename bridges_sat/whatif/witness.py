"""A witness is a solution that is changed a lane at a time, to get many others without a search.

A flip changes some lanes and keeps every clue. The smallest goes around a rectangle:

    3=3      3-3
    | |  ->  H H
    3=3      3-3
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from bridges_sat.model.checker import checked_solution
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.reach import cut_off_side

Flip = tuple[tuple[int, int], ...]
"""Each lane that changes, and by how much."""


class Witness:
    """It starts from a solution. Bridges never cross, but groups and loops may come and go."""

    def __init__(self, puzzle: Puzzle, counts: Sequence[int]) -> None:
        self.puzzle, self.geometry, self.rules = puzzle, puzzle.geometry, puzzle.rules
        self.links: list[list[tuple[int, int]]] = [[] for _ in puzzle.islands]
        """The lanes of each island, each with the island at its other end."""
        for lane, (a, b) in enumerate(self.geometry.lanes):
            self.links[a].append((lane, b))
            self.links[b].append((lane, a))
        self.counts = list(counts)
        self.faults = 0
        """The number of surplus groups, forbidden loops, and islands with no bridge."""

    def restart(self, counts: Sequence[int]) -> None:
        self.counts[:], self.faults = counts, 0

    def check(self, clues: Sequence[int | None] = (), flip: Flip = ()) -> None:
        """Run the plain rule checker, as must be done before anything is concluded from it.
        `clues` take the place of the puzzle's. With a flip, the flipped solution is checked too."""
        puzzle = self.puzzle.with_clues(clues) if clues else self.puzzle
        checked_solution(puzzle, self.counts)
        if flip:
            change = dict(flip)
            checked_solution(puzzle, [n + change.get(i, 0) for i, n in enumerate(self.counts)])

    def total(self, island: int) -> int:
        return sum([self.counts[lane] for lane, _ in self.links[island]])

    def step(self, lane: int, change: int) -> bool:
        """Change one lane, unless it has no room for that or is crossed."""
        counts = self.counts
        old = counts[lane]
        if not 0 <= old + change <= self.rules.max_bridges:
            return False
        if not old:
            if any(counts[other] for other in self.geometry.crossed_by[lane]):
                return False
            if self.faults or not self.rules.allow_loops:
                self.faults += self._cost_of_using(lane)
        counts[lane] = old + change
        if not old + change:
            self.faults -= self._cost_of_using(lane)
        return True

    def allows(self, flip: Flip, *, keep: bool = False) -> bool:
        """Whether a flip turns this solution into another. With `keep`, it is then made."""
        counts, most = self.counts, self.rules.max_bridges
        for lane, change in flip:
            if not 0 <= counts[lane] + change <= most:
                return False
        begun = [lane for lane, _ in flip if not counts[lane]]
        for lane, change in flip:
            counts[lane] += change
        ended = [lane for lane, _ in flip if not counts[lane]]
        allowed = self._is_sound(begun, ended)
        if not (allowed and keep):
            for lane, change in flip:
                counts[lane] -= change
        return allowed

    def flips_to(self, other: Sequence[int]) -> list[Flip]:
        """The lanes where another candidate differs, in clusters that share no island or crossing.
        Each keeps the clues on its own."""
        changes = {lane: other[lane] - n for lane, n in enumerate(self.counts) if other[lane] != n}
        clusters = sorted(map(sorted, self.geometry.clusters(changes)))
        return [tuple([(lane, changes[lane]) for lane in cluster]) for cluster in clusters]

    def flips_through(
        self, first: int, change: int, low: Sequence[int], high: Sequence[int], reach: int
    ) -> Iterator[Flip]:
        """Short alternating cycles within the bounds: this lane changes by 1 or -1, the next the
        other way, and so on. It visits `reach` islands. `allows` says whether one is legal."""
        if not low[first] <= self.counts[first] + change <= high[first]:
            return
        goal, start = self.geometry.lanes[first]
        counts, links, crossed_by = self.counts, self.links, self.geometry.crossed_by
        seen = {(start, -change)}
        queue: list[tuple[int, int, dict[int, int]]] = [(start, -change, {first: change})]
        for island, sign, path in queue:
            ends = high if sign > 0 else low
            for lane, other in links[island]:
                count, by = counts[lane], sign
                if lane in path:
                    if path[lane] != sign or lane == first:
                        continue
                    count, by = count + sign, 2 * sign
                if count == ends[lane]:
                    continue
                arrives = other == goal and sign != change
                if not arrives and ((other, -sign) in seen or len(queue) >= reach):
                    continue
                if not count and any(counts[i] + path.get(i, 0) for i in crossed_by[lane]):
                    continue
                if arrives:
                    yield tuple({**path, lane: by}.items())
                else:
                    seen.add((other, -sign))
                    queue.append((other, -sign, {**path, lane: by}))

    def rotate(
        self,
        clues: Sequence[int | None],
        island: int,
        seen: set[tuple[int, int, int]],
        deadline: Deadline,
    ) -> Iterator[tuple[int, int]]:
        """Model rotation: from a solution that misses only this island's clue, others like it.

        Correcting the island on one of its lanes passes the error on to a neighbour. It yields
        the island in error and its total, while the witness holds that solution. `seen` carries
        over between calls what was visited.
        """
        counts, total = self.counts, self.total(island)
        seen.add((island, total, 0))
        yield island, total
        stack = [(iter(self.links[island]), (clues[island] or 0) - total)]
        undo: list[tuple[int, int, int]] = []
        while stack:
            links, change = stack[-1]
            for lane, other in links:
                if (clue := clues[other]) is None:
                    continue
                total, before = clue + change, (lane, counts[lane], self.faults)
                if (other, total, 0) in seen or not self.step(lane, change):
                    continue
                if self.faults > 1 or (other, total, self.faults) in seen:
                    _, counts[lane], self.faults = before
                    continue
                deadline.check()
                seen.add((other, total, self.faults))
                if not self.faults:
                    yield other, total
                stack.append((iter(self.links[other]), -change))
                undo.append(before)
                break
            else:
                stack.pop()
                if undo:
                    lane, count, self.faults = undo.pop()
                    counts[lane] = count

    def ends_joined(self, lane: int) -> bool:
        """Whether bridges lead from one end of a lane to the other, by other lanes."""
        return not cut_off_side(self.geometry, self.counts, lane)

    def path(self, a: int, b: int) -> list[int]:
        """The lanes of a shortest path over bridges between two islands that are joined."""
        came_by, queue = {a: -1}, [a]
        for island in queue:
            if b in came_by:
                break
            for lane, other in self.links[island]:
                if self.counts[lane] and other not in came_by:
                    came_by[other] = lane
                    queue.append(other)
        lanes = []
        while b != a:
            lanes.append(came_by[b])
            b = self.geometry.across(came_by[b], b)
        return lanes

    def _cost_of_using(self, lane: int) -> int:
        """The faults that an empty lane would add by being used; negative for those it mends."""
        if self.rules.connected:
            if not self.ends_joined(lane):
                return -1
            return 0 if self.rules.allow_loops else 1
        if not self.rules.allow_loops and self.ends_joined(lane):
            return 1
        return -[self.total(end) for end in self.geometry.lanes[lane]].count(0)

    def _is_sound(self, begun: list[int], ended: list[int]) -> bool:
        counts, geometry = self.counts, self.geometry
        for lane in begun:
            if any(counts[other] for other in geometry.crossed_by[lane]):
                return False
        for lane in ended:
            if not all(map(self.total, geometry.lanes[lane])):
                return False
            if self.rules.connected and not self.ends_joined(lane):
                return False
        return self.rules.allow_loops or not any(map(self.ends_joined, begun))
