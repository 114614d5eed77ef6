"""Every solution of a small puzzle, from the cells and the rule checker alone."""

from itertools import combinations

from bridges_sat.model.checker import broken_rules
from bridges_sat.model.solution import Answer


def pairs_in_sight(puzzle):
    cells = [(row, column) for row, column, _ in puzzle.islands]
    return [
        (a, b)
        for a, b in combinations(cells, 2)
        if (a[0] == b[0] or a[1] == b[1])
        and not any(a[0] <= c[0] <= b[0] and a[1] <= c[1] <= b[1] for c in cells if c not in (a, b))
    ]


def all_solutions(puzzle):
    """A set with the `bridges` of each solution. It tries every count on every lane, and stops
    early only where an island is overfull, or has no lane left and is not full."""
    pairs = pairs_in_sight(puzzle)
    last = {cell: i for i, pair in enumerate(pairs) for cell in pair}
    need = {(row, column): clue for row, column, clue in puzzle.islands}
    have = dict.fromkeys(need, 0)
    found = set()

    def fits(cell, i):
        if need[cell] is None:
            return True
        return have[cell] == need[cell] if last[cell] == i else have[cell] <= need[cell]

    def extend(i, bridges):
        if i == len(pairs):
            answer = Answer(bridges)
            if not broken_rules(puzzle, answer):
                found.add(answer.bridges)
            return
        a, b = pairs[i]
        for count in range(puzzle.rules.max_bridges + 1):
            have[a] += count
            have[b] += count
            if fits(a, i) and fits(b, i):
                extend(i + 1, [*bridges, (a, b, count)])
            have[a] -= count
            have[b] -= count

    extend(0, [])
    return found
