"""Reads a hint as a player would, and checks what its words claim against the drawn board.

It shares nothing with `deduce/` but the lanes and crossings.
"""

import re
from collections import Counter

WORDS = "no one two three four five six seven eight nine ten eleven twelve"
NUMBERS = {word: n for n, word in enumerate(WORDS.split())} | {"a": 1, "either": 1}
SIDES = {"on the left": (0, -1), "on the right": (0, 1), "above": (-1, 0), "below": (1, 0)}
SIDES |= {"to its right": (0, 1)}

ISLAND = re.compile(r"[Tt]he (\d+|\?) at row (\d+), column (\d+)")  # the 2 at row 1, column 3
NEIGHBOUR = re.compile(rf"the (\d+|\?) ({'|'.join(SIDES)})")  # the 2 on the left
ONE = rf"the (?:\d+|\?) (?:{'|'.join(SIDES)})"
LIST = rf"({ONE}(?:(?:, {ONE})* and {ONE})?)"  # the 2 above, the 1 on the left and the 3 below
UNCLEAR = r"each of|(?<!below )\b[Ii]t (has|already|can|needs)"


def number(word):
    return NUMBERS[word] if word in NUMBERS else int(word)


class Reader:
    """The bridges and crosses on show, and the most that earlier steps have left on each lane."""

    def __init__(self, puzzle, answer):
        self.puzzle, self.crosses = puzzle, set(answer.crosses)
        self.clue = {(row, column): clue for row, column, clue in puzzle.islands}
        self.drawn = Counter({(a, b): count for a, b, count in answer.bridges})
        self.most = dict.fromkeys(puzzle.geometry.lane_between, puzzle.rules.max_bridges)
        self.checked = Counter()

    def read(self, step):
        if step.chain:
            before = self.drawn.copy(), dict(self.most)
            for link in step.chain:
                self.read(link)
            self.drawn, self.most = before
        named = [(clue, (int(r) - 1, int(c) - 1)) for clue, r, c in ISLAND.findall(step.reason)]
        assert all(clue == str(self.clue[cell] or "?") for clue, cell in named), step.reason
        assert not re.search(UNCLEAR, step.reason), step.reason
        self._move(step, named[0][1])
        if not step.chain:
            for kind, true in self._claims(step, named[0][1]):
                assert true, (kind, step.reason)
                self.checked[kind] += 1
        for a, b, low, high in step.lanes:
            self.drawn[a, b], self.most[a, b] = max(self.drawn[a, b], low), high

    def _move(self, step, cell):
        """The first sentence names just the bridges that the step adds."""
        if step.reason.startswith(("Draw", "Then")):
            said = {}
            amounts = rf"(\w+)(?: more)?(?: bridges?)?(?: from .*?\d)? to {LIST}"
            first = step.reason.split(". ")[0]
            for count, names in re.findall(rf"(?:Draw|gets|,|and) {amounts}", first):
                said |= {lane: number(count) for lane, _ in self._named(cell, names)}
            assert said == {(a, b): low - self.drawn[a, b] for a, b, low, _ in step.lanes}, first

    def _claims(self, step, cell):
        text, drawn, lanes = step.reason, self.drawn, self.lanes_at(cell)
        targets = {(a, b): low - drawn[a, b] for a, b, low, _ in step.lanes}
        others = [lane for lane in lanes if lane not in targets]
        elsewhere = sum(self.room(lane, cell) for lane in others)

        def each(pattern):
            for *counts, names in (m.groups() for m in re.finditer(pattern, text)):
                for lane, other in self._named(cell, names):
                    yield lane, other, *map(number, counts)

        for _, other in each(rf"{LIST} (?:is|are) full"):
            yield "full", self.need(other) == 0
        for lane, _ in each(rf"blocks? the ways? to {LIST}"):
            yield "blocked", self.blocked(lane)
        for lane, _ in each(rf"ways? to {LIST} (?:is|are) crossed out"):
            yield "crossed out", lane in self.crosses
        for lane, other in each(rf"to {LIST} would make (?:a )?loop"):
            yield "loop", other in self.group(cell) and not drawn[lane]
        for lane, _ in each(rf"to {LIST} (?:is|are) ruled out"):
            yield "ruled out", self.most[lane] == 0
        for names, count in re.findall(rf"ways? to {LIST} (?:already has|each have) (\w+)", text):
            for lane, _ in self._named(cell, names):
                yield "already", drawn[lane] == number(count) == self.puzzle.rules.max_bridges
        for names, count in re.findall(rf"ways? to {LIST} can (?:each )?hold only (\w+)", text):
            for lane, _ in self._named(cell, names):
                yield "capped", self.most[lane] == number(count)
        for lane, _, count in each(rf"at most (\w+)(?: more)? can go to ({ONE})"):
            yield "at most", self.room(lane, cell) <= count
        for names, count in re.findall(rf"{LIST} can each get at most (\w+)", text):
            for lane, _ in self._named(cell, names):
                yield "at most", self.room(lane, cell) <= number(count)
        for names, count in re.findall(rf"{LIST} can (?:each )?take only (\w+)", text):
            for _, other in self._named(cell, names):
                yield "nearly full", self.need(other) == number(count)
        for count, more in re.findall(r"needs (\w+)( more)? bridge", text):
            yield "needs", self.need(cell) == number(count)
            yield "more", bool(more) == any(drawn[lane] for lane in lanes)
        if "has no other neighbour" in text:
            yield "alone", len(lanes) == 1
        if "no other neighbour can take" in text:
            yield "one way", elsewhere == 0
            yield "all named", len(NEIGHBOUR.findall(text)) == len(lanes)
        for count in re.findall(r"at most (\w+) can go elsewhere", text):
            yield "elsewhere", elsewhere <= number(count) == self.need(cell) - sum(targets.values())
        if "room for just that many" in text:
            yield "just room", elsewhere == 0 and sum(targets.values()) == self.need(cell)
        for count in re.findall(r"has (?:only )?(\w+) neighbours", text):
            usable = [lane for lane in lanes if drawn[lane] or self.room(lane, cell)]
            yield "neighbours", len(usable) == number(count)
        for count in re.findall(r"group of (\w+) islands with no other way out", text):
            group = self.group(cell)
            yield "way out", len(group) == number(count) and self.exits(group) == set(targets)
        for count in re.findall(r"would be in a group of (\w+) islands", text):
            group = self.group(cell)
            yield "cut off", len(group) == number(count) and not self.exits(group)
        if "would fill both" in text:
            (lane,), count = targets, number(text.split()[0].lower())
            yield "fills both", {self.need(end) for end in lane} == {count}
            yield "closes", self._closes(set(lane), text)
        for names in re.findall(rf"have to fill {LIST}", text):
            filled = dict(self._named(cell, names))
            yield "fills others", sum(map(self.need, filled.values())) == self.need(cell)
            yield "no more ways", not any(self.room(n, cell) for n in others if n not in filled)
            yield "closes", self._closes({cell, *filled.values()}, text)
        for count in re.findall(r"would have (\w+) bridges", text):
            yield "too many", self.clue[cell] - self.need(cell) == number(count) > self.clue[cell]
        for count in re.findall(r"could get (?:only )?(\w+) bridge", text):
            most = sum(drawn[lane] + self.room(lane, cell) for lane in lanes)
            yield "too few", most <= number(count) < (self.clue[cell] or 1)

    def _closes(self, filled, text):
        """Whether filling these islands leaves a full group of the size that the text gives."""
        size = 2 if "the pair" in text else number(re.search(r"group of (\w+)", text)[1])
        group = set().union(*map(self.group, filled))
        return len(group) == size < len(self.clue) and not any(map(self.need, group - filled))

    def _named(self, cell, names):
        for clue, side in NEIGHBOUR.findall(names):
            ((lane, other),) = [
                (lane, other)
                for lane in self.lanes_at(cell)
                for other in lane
                if tuple((o > c) - (o < c) for o, c in zip(other, cell, strict=True)) == SIDES[side]
            ]
            assert clue == str(self.clue[other] or "?")
            yield lane, other

    def lanes_at(self, cell):
        geometry = self.puzzle.geometry
        return [geometry.ends(lane) for lane in geometry.lanes_at[geometry.island_at[cell]]]

    def need(self, cell):
        return (self.clue[cell] or float("inf")) - sum(self.drawn[n] for n in self.lanes_at(cell))

    def blocked(self, lane):
        geometry = self.puzzle.geometry
        crossed = geometry.crossed_by[geometry.lane_between[lane]]
        return any(self.drawn[geometry.ends(other)] for other in crossed)

    def room(self, lane, cell):
        """How many more bridges an island could send along a lane."""
        (other,) = set(lane) - {cell}
        loops = not (self.puzzle.rules.allow_loops or self.drawn[lane]) and other in self.group(
            cell
        )
        if loops or lane in self.crosses or self.blocked(lane):
            return 0
        return max(0, min(self.most[lane] - self.drawn[lane], self.need(other)))

    def group(self, cell):
        found = [cell]
        for member in found:
            joined = {end for lane in self.lanes_at(member) if self.drawn[lane] for end in lane}
            found += joined - set(found)
        return set(found)

    def exits(self, group):
        return {
            lane
            for cell in group
            for lane in self.lanes_at(cell)
            if self.need(cell) > 0 and not group.issuperset(lane) and self.room(lane, cell)
        }
