"""A solution that can be changed a lane at a time, to get many others without a search.

A flip changes some lanes and keeps every clue. The smallest goes round a rectangle:

    3=3      3-3
    | |  ->  H H
    3=3      3-3
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from bridges_sat.puzzle import Puzzle
from bridges_sat.support.deadline import Deadline

Flip = tuple[tuple[int, int], ...]
"""Each lane that changes, and by how much."""


class Sketch:
    """It starts from a solution. Bridges never cross, but groups and loops may come and go."""

    def __init__(self, puzzle: Puzzle, counts: Sequence[int]) -> None:
        self.geometry, self.rules = puzzle.geometry, puzzle.rules
        self.links: list[list[tuple[int, int]]] = [[] for _ in puzzle.islands]
        """The lanes of each island, each with the island at its other end."""
        for lane, (a, b) in enumerate(self.geometry.lanes):
            self.links[a].append((lane, b))
            self.links[b].append((lane, a))
        self.counts = list(counts)
        self.faults = 0
        """Groups too many, forbidden loops, and islands with no bridge."""

    def restart(self, counts: Sequence[int]) -> None:
        self.counts[:], self.faults = counts, 0

    def total(self, island: int) -> int:
        return sum([self.counts[lane] for lane, _ in self.links[island]])

    def step(self, lane: int, change: int) -> bool:
        """Change one lane, unless it has no room for that or is crossed."""
        counts = self.counts
        old = counts[lane]
        if not 0 <= old + change <= self.rules.max_bridges:
            return False
        if not old:
            for other in self.geometry.crossed_by[lane]:
                if counts[other]:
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
        counts, geometry = self.counts, self.geometry
        left = {lane for lane, (a, b) in enumerate(zip(counts, other, strict=True)) if a != b}
        flips = []
        while left:
            cluster = [left.pop()]
            for lane in cluster:
                a, b = geometry.lanes[lane]
                near = (*geometry.lanes_at[a], *geometry.lanes_at[b], *geometry.crossed_by[lane])
                cluster += left.intersection(near)
                left.difference_update(near)
            flips.append(tuple([(lane, other[lane] - counts[lane]) for lane in sorted(cluster)]))
        return flips

    def flips_through(
        self, first: int, change: int, low: Sequence[int], high: Sequence[int], reach: int
    ) -> Iterator[Flip]:
        """Short rounds that change this lane by 1 or -1, the next the other way, and so on, within
        the bounds. It looks at `reach` islands. `allows` says whether a round keeps the rules."""
        if not low[first] <= self.counts[first] + change <= high[first]:
            return
        goal, start = self.geometry.lanes[first]
        counts, links, crossed_by = self.counts, self.links, self.geometry.crossed_by
        seen = {start * 3 - change}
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
                if not arrives and (other * 3 - sign in seen or len(queue) >= reach):
                    continue
                for rival in () if count else crossed_by[lane]:
                    if counts[rival] + path.get(rival, 0):
                        break
                else:
                    if arrives:
                        yield tuple({**path, lane: by}.items())
                    else:
                        seen.add(other * 3 - sign)
                        queue.append((other, -sign, {**path, lane: by}))

    def roam(
        self,
        clues: Sequence[int | None],
        island: int,
        seen: set[tuple[int, int, int]],
        deadline: Deadline,
    ) -> Iterator[tuple[int, int]]:
        """From a solution that misses this island's clue alone, others that miss one clue alone.

        Putting the island right on one of its lanes passes the error on to a neighbour. It yields
        the island in error and its total, while the sketch holds that solution. `seen` carries
        over between calls what was visited.
        """
        counts, total = self.counts, self.total(island)
        seen.add((island, total, 0))
        yield island, total
        stack = [(iter(self.links[island]), (clues[island] or 0) - total, -1, 0, 0)]
        while stack:
            links, change, *_ = stack[-1]
            for lane, other in links:
                if (clue := clues[other]) is None:
                    continue
                total, count, faults = clue + change, counts[lane], self.faults
                if (other, total, 0) in seen or not self.step(lane, change):
                    continue
                if self.faults > 1 or (other, total, self.faults) in seen:
                    counts[lane], self.faults = count, faults
                    continue
                deadline.check()
                seen.add((other, total, self.faults))
                if not self.faults:
                    yield other, total
                stack.append((iter(self.links[other]), -change, lane, count, faults))
                break
            else:
                _, _, lane, count, self.faults = stack.pop()
                if stack:
                    counts[lane] = count

    def joined(self, a: int, b: int) -> bool:
        """Whether bridges lead from one island to the other. The smaller side sets the cost."""
        counts, links = self.counts, self.links
        mine, theirs = {a}, {b}
        wave, other_wave = [a], [b]
        while wave:
            further = []
            for island in wave:
                for lane, other in links[island]:
                    if counts[lane] and other not in mine:
                        if other in theirs:
                            return True
                        mine.add(other)
                        further.append(other)
            wave = further
            if wave and len(mine) > len(theirs):
                mine, theirs, wave, other_wave = theirs, mine, other_wave, wave
        return False

    def way(self, a: int, b: int) -> list[int]:
        """The lanes of a shortest way over bridges between two islands that are joined."""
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
        ends, rules = self.geometry.lanes[lane], self.rules
        if rules.connected:
            return int(not rules.allow_loops) if self.joined(*ends) else -1
        if not rules.allow_loops and self.joined(*ends):
            return 1
        return -sum([not self.total(end) for end in ends])

    def _is_sound(self, begun: list[int], ended: list[int]) -> bool:
        counts, geometry = self.counts, self.geometry
        for lane in begun:
            if any(counts[other] for other in geometry.crossed_by[lane]):
                return False
        for lane in ended:
            a, b = geometry.lanes[lane]
            if not (self.joined(a, b) if self.rules.connected else self.total(a) and self.total(b)):
                return False
        return self.rules.allow_loops or not any(map(self._is_on_loop, begun))

    def _is_on_loop(self, lane: int) -> bool:
        count, self.counts[lane] = self.counts[lane], 0
        looped = self.joined(*self.geometry.lanes[lane])
        self.counts[lane] = count
        return looped
