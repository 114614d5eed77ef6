"""One pass: solve the puzzle by the techniques, and edit the planted solution on the way.

Where the solve gets stuck, an edit unsticks it, preferably by a technique that the puzzle has too
few steps of. Where the solve is too easy, edits block one easy step after another, until a harder
one is needed. An edit changes clues, which may invalidate an earlier step. So only a pass with no
edit shows that the techniques solve the puzzle.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from bridges_sat.deduce.engine import Engine
from bridges_sat.deduce.moves import ASSUMPTION, CONTRADICTION, Move
from bridges_sat.deduce.steps import Level
from bridges_sat.deduce.techniques import TECHNIQUES, room
from bridges_sat.generator.editable import EditablePosition, TrialEdit
from bridges_sat.generator.planted import Planted
from bridges_sat.generator.request import NEEDS
from bridges_sat.support.deadline import Deadline

_EDITS_COMPARED = 2
_EDITS_IN_A_ROW = 8
_LANES_TRIED = 12
_LANES_ASSUMED = 16
_FEW_LANES_ASSUMED = 3
_MOVES_FOLLOWED = 20
_STILL_STUCK = 12.0
"""The cost of an edit that leaves the solve stuck, in the units of `Planted.style_error`."""
_BROKEN_PREMISE = 5.0
"""The cost of a change of a clue that invalidates an earlier step, and so takes another pass."""
_FROM_A_HIGH_CLUE = ("one_each", "remainder", "starved")
"""Their steps still hold if the island's clue rises."""
_FROM_EXACT_CLUES = ("closed_pair", "closed_trio", "closed_group")
_EASIER_THAN = {name: frozenset(list(NEEDS)[:place]) for place, name in enumerate(NEEDS)}


@dataclass
class Plan:
    """What a pass should try for."""

    reward: dict[str, float]
    """What a step of each technique is worth, against an edit's cost."""
    refuted: list[int]
    """The lanes at which assumptions failed in the previous pass. They are tried first."""
    edited: Counter[int] = field(default_factory=Counter)
    """How often each lane has been edited, which adds to its cost: passes must not cycle."""
    simplify: frozenset[str] = frozenset()
    """The techniques of which the puzzle has too many steps."""
    simplify_share: float = 0.0
    """The share of those steps that an edit is to make easier."""
    required: str | None = None
    """A technique that the puzzle must need. Easier steps that do its work are blocked."""
    harder_steps: int = 0
    """How many harder steps blocking is to force."""
    start: int = 0
    """The number of the move at which blocking starts."""
    block: frozenset[str] = frozenset()
    """The techniques whose steps are blocked."""
    until: frozenset[str] = frozenset()
    """Blocking stops at a step by one of these techniques."""
    pause: int = 0
    """The number of moves that then pass, before blocking starts again."""


def _both_ways(lanes: list[int]) -> list[tuple[int, int]]:
    return [(lane, change) for lane in lanes for change in (1, -1)]


class Pass:
    def __init__(
        self, planted: Planted, level: Level, plan: Plan, rng: Random, deadline: Deadline
    ) -> None:
        self._planted, self._level, self._plan = planted, level, plan
        self._rng, self._deadline = rng, deadline
        self.position = EditablePosition(planted, level, rng)
        self._engine = Engine(self.position, level)
        self._harmful = {(island, True) for island, clue in enumerate(planted.clues) if clue == 1}
        """The changes that would invalidate an earlier step: each an island, and whether its clue
        rises. A 1 is among them from the start, since it caps its lanes."""
        self._search_failed = False
        """The last search for a contradiction found none, and so the next will hardly find one."""
        self.moves: list[Move] = []
        self.edits = 0

    def run(self) -> bool:
        """Whether the solve reached its end."""
        position, plan = self.position, self._plan
        harder_steps, start, blocked = plan.harder_steps, plan.start, False
        stuck = 0
        while True:
            move = self._engine.next_move()
            if not move:
                self._deadline.check()
                if not position.some_open(1):
                    return True
                move = self._contradiction() if self._level is Level.EXPERT else None
            if not move:
                stuck += 1
                if stuck > _EDITS_IN_A_ROW or not self._unstick(stuck):
                    return False
                continue
            if (
                move.technique in plan.simplify
                and self._rng.random() < plan.simplify_share
                and self._simplify(move)
            ):
                continue
            if (
                plan.required
                and self._preempts_required(move)
                and self._block(move, _EASIER_THAN[plan.required])
            ):
                continue
            if harder_steps and len(self.moves) >= start and self.edits < len(position.clues) / 4:
                if move.technique in plan.until and blocked:
                    harder_steps, blocked = harder_steps - 1, False
                    start = len(self.moves) + plan.pause
                elif move.technique in plan.block and self._block(move, plan.block):
                    blocked = True
                    continue
            position.apply(move.changes)
            self.moves.append(move)
            stuck = 0
            self._note_premises(move)

    def _note_premises(self, move: Move) -> None:
        """The other easy techniques leave their island decided, where no edit can reach it."""
        technique, site = move.technique, move.site
        if technique in _FROM_A_HIGH_CLUE:
            self._harmful.add((site, False))
            if technique == "starved":
                self._harmful.update((other, True) for _, other in self.position.neighbours[site])
        elif technique in _FROM_EXACT_CLUES:
            for lane, _, _ in move.changes:
                for island in self.position.lanes[lane]:
                    self._harmful.update(((island, False), (island, True)))

    def _contradiction(self) -> Move | None:
        """An expert step, from a sample of lanes: the grader's full look-ahead is too slow here."""
        position, counts = self.position, self._planted.counts
        known = [lane for lane in self._plan.refuted if position.low[lane] < position.high[lane]]
        keen = self._plan.reward[CONTRADICTION] > 0 and not self._search_failed
        fresh = position.some_open(_LANES_ASSUMED if keen else _FEW_LANES_ASSUMED)
        for lane in dict.fromkeys(known[:8] + fresh):
            low, high = position.low[lane], position.high[lane]
            most = low + min(room(position, lane, island) for island in position.lanes[lane])
            for assumed, rest in ((low, low), (low + 1, high)), ((most, high), (low, most - 1)):
                if not assumed[0] <= counts[lane] <= assumed[1]:  # or it can't be refuted
                    assumption = Move(ASSUMPTION, lane, [(lane, *assumed)])
                    with self._engine.trial():
                        chain, conflict = self._engine.follow(assumption, _MOVES_FOLLOWED)
                    if conflict:
                        self._search_failed = False
                        return Move(CONTRADICTION, lane, [(lane, *rest)], chain)
        self._search_failed = True
        return None

    def _unstick(self, stuck: int) -> bool:
        options, useful, reward = [], 0, self._plan.reward
        lanes = self.position.some_open(_LANES_TRIED)
        changes = sorted(_both_ways(lanes), key=self._trial_order)
        for edit in self.position.edits(changes):
            worth = reward[edit.technique] if edit.technique else -_STILL_STUCK * stuck**2
            options.append((self._cost(edit) - worth, edit))
            if edit.technique:
                useful += 1
            if useful == _EDITS_COMPARED:
                break
        return self._make_cheapest(options)

    def _trial_order(self, change: tuple[int, int]) -> float:
        """Promising edits first: a bridge more at little slack, or one fewer at little need."""
        a, b = self.position.lanes[change[0]]
        margins = self.position.slack if change[1] > 0 else self.position.need
        return min(margins[a], margins[b]) + 2 * self._rng.random()

    def _preempts_required(self, move: Move) -> bool:
        """Whether this move takes the place of a step by the required technique."""
        name, position = self._plan.required, self.position
        if (
            name not in TECHNIQUES
            or move.technique not in _EASIER_THAN[name]
            or move.technique in ("full", "crossing", "loop")
        ):
            return False
        return self.edits < len(position.clues) / 4 and bool(
            TECHNIQUES[name].find(position, move.site)
        )

    def _block(self, move: Move, blocked: frozenset[str]) -> bool:
        edits = self.position.edits(_both_ways(self._lanes_near(move.site)), watched=[move.site])
        options = [
            (self._cost(edit), edit)
            for edit in edits
            if not edit.technique
            or (edit.technique not in blocked and move.technique in _EASIER_THAN[edit.technique])
        ]
        cheap = sorted((option for option in options if option[0] < 4), key=lambda each: each[0])
        sound = (option for option in cheap if not self._planted.would_flip(option[1].counts))
        if not self._make_cheapest(list(islice(sound, 1))):
            return False
        self.position.touched.append(move.site)
        return True

    def _simplify(self, move: Move) -> bool:
        lanes = [move.site] if move.technique == CONTRADICTION else self.position.open_at(move.site)
        easier = [
            (self._cost(edit), edit)
            for edit in self.position.edits(_both_ways(lanes))
            if edit.technique and NEEDS[edit.technique].rank < move.level.rank
        ]
        if not self._make_cheapest([option for option in easier if option[0] < 4]):
            return False
        if move.technique != CONTRADICTION:
            self.position.touched.append(move.site)
        return True

    def _lanes_near(self, island: int) -> list[int]:
        """Its open lanes, and one more of each neighbour's."""
        position = self.position
        own = position.open_at(island)
        further = [
            self._rng.choice(position.open_at(position.geometry.across(n, island))) for n in own
        ]
        return sorted({*own, *further})

    def _cost(self, edit: TrialEdit) -> float:
        edited = sum([self._plan.edited[lane] for lane in edit.counts])
        broken = len(self._harmful.intersection(edit.clue_changes))
        return edit.style_error + edited + _BROKEN_PREMISE * broken + self._rng.random()

    def _make_cheapest(self, options: list[tuple[float, TrialEdit]]) -> bool:
        if not options:
            return False
        _, edit = min(options, key=lambda option: option[0])
        self.position.make(edit)
        self._plan.edited.update(edit.counts.keys())
        self.edits += 1
        return True
