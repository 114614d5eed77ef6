"""One round: solve the planted answer's clues, and change the answer on the way, as a setter does.

Where the solve sticks, a *mend* lets it go on, at best by a step that the puzzle is short of.
Where it runs too smoothly, *blocks* spoil one step after another, until a harder one is needed.
Either is an edit, which changes clues and so may take the ground from under an earlier step.
Only a round with no edit shows that the techniques solve the puzzle.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from bridges_sat.deduce.engine import Engine
from bridges_sat.deduce.lookahead import SHORT
from bridges_sat.deduce.moves import ASSUMPTION, CONTRADICTION, Move
from bridges_sat.deduce.steps import Level
from bridges_sat.deduce.techniques import TECHNIQUES, room
from bridges_sat.generator.draft import Draft, Edit
from bridges_sat.generator.planted import Planted
from bridges_sat.generator.request import NEEDS
from bridges_sat.support.deadline import Deadline

_MENDS_COMPARED = 3
_MENDS_IN_A_ROW = 8
_LANES_TRIED = 12
_LANES_ASSUMED = 16
_NO_USE = 4.0
"""The cost of a mend after which the solve still sticks, in the units of `Planted.misfit`."""
_USED_CLUE = 0.5
"""The cost of changing a clue that an earlier step has used."""
_EASIER_THAN = {name: frozenset(list(NEEDS)[:place]) for place, name in enumerate(NEEDS)}


@dataclass
class Plan:
    """What a round should try for."""

    liking: dict[str, float]
    """What a step of each technique is worth to the puzzle."""
    refuted: list[int]
    """The lanes at which assumptions failed in the round before. They are tried first."""
    worn: Counter[int] = field(default_factory=Counter)
    """How often each lane has been edited, so that rounds don't undo each other for ever."""
    ease: frozenset[str] = frozenset()
    """The techniques of which the puzzle has too many steps."""
    ease_share: float = 0.0
    """The share of those steps that an edit is to make easier."""
    make_way_for: str | None = None
    """A technique that the puzzle must need. Easier steps that do its work are blocked."""
    gains: int = 0
    """How many harder steps the blocks are to win."""
    start: int = 0
    """The number of the move at which blocks begin."""
    spoil: frozenset[str] = frozenset()
    """The techniques whose steps are blocked."""
    until: frozenset[str] = frozenset()
    """A step of one of these is what the blocks are for."""
    pause: int = 0
    """The number of moves that then pass, before blocks begin again."""


def _both_ways(lanes: list[int]) -> list[tuple[int, int]]:
    return [(lane, change) for lane in lanes for change in (1, -1)]


class Round:
    def __init__(
        self, planted: Planted, level: Level, plan: Plan, rng: Random, deadline: Deadline
    ) -> None:
        self._planted, self._level, self._plan = planted, level, plan
        self._rng, self._deadline = rng, deadline
        self.draft = Draft(planted, level, rng)
        self._engine = Engine(self.draft, level)
        self._used: set[int] = set()
        self.moves: list[Move] = []
        self.edits = 0

    def play(self) -> bool:
        """Whether the solve got to its end."""
        draft, plan = self.draft, self._plan
        gains, start, blocked = plan.gains, plan.start, False
        stuck = 0
        while True:
            move = self._engine.next_move()
            if not move:
                self._deadline.check()
                if not draft.some_open(1):
                    return True
                move = self._contradiction() if self._level is Level.EXPERT else None
            if not move:
                stuck += 1
                if stuck > _MENDS_IN_A_ROW or not self._mend(stuck):
                    return False
                continue
            if (
                move.technique in plan.ease
                and self._rng.random() < plan.ease_share
                and self._ease(move)
            ):
                continue
            if (
                plan.make_way_for
                and self._forestalls(move)
                and self._block(move, _EASIER_THAN[plan.make_way_for])
            ):
                continue
            if gains and len(self.moves) >= start and self.edits < len(draft.clues) / 4:
                if move.technique in plan.until and blocked:
                    gains, start, blocked = gains - 1, len(self.moves) + plan.pause, False
                elif move.technique in plan.spoil and self._block(move, plan.spoil):
                    blocked = True
                    continue
            draft.apply(move.changes)
            self.moves.append(move)
            stuck = 0
            if move.technique not in ("crossing", "loop", CONTRADICTION):
                self._used.add(move.site)

    def _contradiction(self) -> Move | None:
        draft, counts = self.draft, self._planted.counts
        known = [lane for lane in self._plan.refuted if draft.low[lane] < draft.high[lane]]
        fresh = draft.some_open(_LANES_ASSUMED if self._plan.liking[CONTRADICTION] > 0 else 4)
        for lane in known[:8] + fresh:
            low, high = draft.low[lane], draft.high[lane]
            most = low + min(room(draft, lane, island) for island in draft.lanes[lane])
            for assumed, rest in ((low, low), (low + 1, high)), ((most, high), (low, most - 1)):
                if not assumed[0] <= counts[lane] <= assumed[1]:  # the truth can't be refuted
                    assumption = Move(ASSUMPTION, lane, [(lane, *assumed)])
                    with self._engine.trial():
                        chain, conflict = self._engine.follow(assumption, SHORT)
                    if conflict:
                        return Move(CONTRADICTION, lane, [(lane, *rest)], chain)
        return None

    def _mend(self, stuck: int) -> bool:
        options, useful = [], 0
        changes = sorted(_both_ways(self.draft.some_open(_LANES_TRIED)), key=self._remoteness)
        for edit in self.draft.edits(changes):
            worth = self._plan.liking[edit.technique] if edit.technique else -_NO_USE * stuck**2
            options.append((self._cost(edit) - worth, edit))
            if edit.technique:
                useful += 1
            if useful == _MENDS_COMPARED:
                break
        return self._make_the_best(options)

    def _remoteness(self, change: tuple[int, int]) -> float:
        """A bridge more tends to help at an island with little slack, one fewer at a full one."""
        a, b = self.draft.lanes[change[0]]
        margins = self.draft.slack if change[1] > 0 else self.draft.need
        return min(margins[a], margins[b]) + 2 * self._rng.random()

    def _forestalls(self, move: Move) -> bool:
        """Whether the technique that is needed has a step at the same place, but comes later."""
        name, draft = self._plan.make_way_for, self.draft
        if (
            name not in TECHNIQUES
            or move.technique not in _EASIER_THAN[name]
            or move.technique in ("full", "crossing", "loop")
        ):
            return False
        return self.edits < len(draft.clues) / 4 and bool(TECHNIQUES[name].find(draft, move.site))

    def _block(self, move: Move, spoilt: frozenset[str]) -> bool:
        edits = self.draft.edits(_both_ways(self._lanes_near(move.site)), watched=[move.site])
        options = [
            (self._cost(edit), edit)
            for edit in edits
            if not edit.technique
            or (edit.technique not in spoilt and move.technique in _EASIER_THAN[edit.technique])
        ]
        if not self._make_the_best([option for option in options if option[0] < 4]):
            return False
        self.draft.touched.append(move.site)
        return True

    def _ease(self, move: Move) -> bool:
        lanes = [move.site] if move.technique == CONTRADICTION else self.draft.open_at(move.site)
        easier = [
            (self._cost(edit), edit)
            for edit in self.draft.edits(_both_ways(lanes))
            if edit.technique and NEEDS[edit.technique].rank < move.level.rank
        ]
        if not self._make_the_best([option for option in easier if option[0] < 4]):
            return False
        if move.technique != CONTRADICTION:
            self.draft.touched.append(move.site)
        return True

    def _lanes_near(self, island: int) -> list[int]:
        """Its open lanes, and one more of each neighbour's."""
        draft = self.draft
        own = draft.open_at(island)
        further = [self._rng.choice(draft.open_at(draft.geometry.across(n, island))) for n in own]
        return sorted({*own, *further})

    def _cost(self, edit: Edit) -> float:
        worn = sum([self._plan.worn[lane] for lane in edit.counts])
        used = len(self._used.intersection(edit.islands))
        return edit.misfit + worn + _USED_CLUE * used + self._rng.random()

    def _make_the_best(self, options: list[tuple[float, Edit]]) -> bool:
        if not options:
            return False
        _, edit = min(options, key=lambda option: option[0])
        self.draft.make(edit)
        self._plan.worn.update(edit.counts.keys())
        self.edits += 1
        return True
