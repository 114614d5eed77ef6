"""One self-contained HTML page that steps through the rounds of the lazy loop."""

from __future__ import annotations

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Round, Status
from bridges_sat.web.slides import Caption, slides_page

MOST_ISLANDS = 40_000
"""Over all the rounds. Later rounds are counted, but not drawn."""
_ENDINGS = {
    Status.UNIQUE: "With that solution blocked, no candidate is left. The puzzle is unique.",
    Status.MULTIPLE: "There is more than one solution.",
    Status.IMPOSSIBLE: "No candidate is left, so there is no solution.",
    Status.SOLVED: "It is not known whether there is another solution.",
    Status.UNKNOWN: "Time ran out, so it is unknown whether there is a solution.",
}


class TracePage:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._left_out = puzzle, 0
        opening = "The solver is asked for bridges that meet the clues and cross nowhere."
        self._captions = [Caption("The puzzle", opening)]
        self._scenes: list[dict[str, object]] = [{}]

    def add(self, round: Round) -> None:
        """A `trace` callback."""
        if (len(self._scenes) - 1) * len(self._puzzle.islands) > MOST_ISLANDS:
            self._left_out += 1
            return
        self._captions.append(Caption(f"Round {round.number}", _words(round)))
        self._scenes.append(_scene(round))

    def text(self, title: str, status: Status) -> str:
        more = f"{self._left_out:,} further rounds are not drawn. " if self._left_out else ""
        captions = [*self._captions, Caption("The end", more + _ENDINGS[status])]
        return slides_page(self._puzzle, title, captions, scenes=[*self._scenes, {}])


def _scene(round: Round) -> dict[str, object]:
    in_cuts = {lane for cut in (*round.cuts, *round.loops) for lane in cut}
    return {
        "bridges": [{"from": a, "to": b, "count": n} for a, b, n in round.candidate.bridges],
        "about": [cell for group in round.groups[1:] for cell in group] if round.cuts else [],
        "lit": [{"from": a, "to": b} for a, b in sorted(in_cuts)],
        "solved": not round.cuts and not round.loops,
    }


def _words(round: Round) -> str:
    sentences = []
    if round.cuts:
        *larger, last = (str(len(group)) for group in round.groups[:13])
        ending = ", …" if len(round.groups) > 12 else f" and {last}"
        sizes = ", ".join(larger) + ending
        sentences.append(
            f"The candidate falls into {len(round.groups)} groups, of {sizes} islands. "
            "Each marked group gets a cut: one of the marked lanes that leave it must be used."
        )
    if round.loops:
        sentences.append(
            f"Loops: {len(round.loops)}. Each gets a cut: one of its marked lanes must be unused."
        )
    return " ".join(sentences) or "This candidate breaks no rule. It is a solution."
