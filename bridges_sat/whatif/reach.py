"""Whether bridges lead from one island to another, at the cost of the smaller side."""

from __future__ import annotations

from collections.abc import Sequence

from bridges_sat.model.geometry import Geometry


def cut_off_side(geometry: Geometry, counts: Sequence[int], lane: int) -> set[int]:
    """The smaller of the groups at a lane's two ends, without it, or nothing if they are one.
    It searches from both ends by turns, an island at a time."""
    lanes, lanes_at = geometry.lanes, geometry.lanes_at
    first, second = lanes[lane]
    mine, queue, theirs, their_queue = {first}, [first], {second}, [second]
    turn = 0
    while turn // 2 < len(queue):
        island = queue[turn // 2]
        for step in lanes_at[island]:
            if counts[step] and step != lane:
                a, b = lanes[step]
                other = a + b - island
                if other in theirs:
                    return set()
                if other not in mine:
                    mine.add(other)
                    queue.append(other)
        mine, queue, theirs, their_queue = theirs, their_queue, mine, queue
        turn += 1
    return mine
