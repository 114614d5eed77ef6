"""One self-contained HTML page that steps through the rounds of the lazy loop."""

from __future__ import annotations

from html import escape
from importlib.resources import files
from string import Template

from bridges_sat.drawing import Marks, svg
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Round, Status

MOST_ISLANDS = 40_000
"""Over all the pictures. Later rounds are counted, but not drawn."""
_ENDINGS = {
    Status.UNIQUE: "With that solution blocked, no candidate is left. The puzzle is unique.",
    Status.MULTIPLE: "There is more than one solution.",
    Status.IMPOSSIBLE: "No candidate is left, so there is no solution.",
    Status.SOLVED: "It is not known whether there is another solution.",
    Status.UNKNOWN: "Time ran out, so it is unknown whether there is a solution.",
}


class RoundsPage:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._left_out = puzzle, 0
        opening = "The solver is asked for bridges that meet the clues and cross nowhere."
        self._sections = [_section("The puzzle", opening, svg(puzzle, coordinates=True))]

    def add(self, round: Round) -> None:
        """A `trace` callback."""
        if (len(self._sections) - 1) * len(self._puzzle.islands) > MOST_ISLANDS:
            self._left_out += 1
            return
        apart = [cell for group in round.groups[1:] for cell in group] if round.cuts else []
        lanes = {lane for cut in (*round.cuts, *round.loops) for lane in cut}
        picture = svg(self._puzzle, round.candidate, Marks(apart, lanes), coordinates=True)
        self._sections.append(_section(f"Round {round.number}", _words(round), picture))

    def text(self, title: str, status: Status) -> str:
        more = f"{self._left_out:,} further rounds are not drawn. " if self._left_out else ""
        sections = [*self._sections, _section("The end", more + _ENDINGS[status], "")]
        template = files("bridges_sat.drawing").joinpath("rounds.html").read_text("utf-8")
        return Template(template).substitute(title=escape(title), rounds="\n".join(sections))


def _words(round: Round) -> str:
    sentences = []
    if round.cuts:
        sizes = ", ".join(str(len(group)) for group in round.groups[:12])
        rest = ", …" if len(round.groups) > 12 else ""
        sentences.append(
            f"The candidate falls into {len(round.groups)} groups, of {sizes}{rest} islands. "
            "Each marked group gets a cut: one of the marked lanes that leave it must be used."
        )
    if round.loops:
        sentences.append(
            f"Loops: {len(round.loops)}. Each gets a cut: one of its marked lanes must be unused."
        )
    return " ".join(sentences) or "This candidate breaks no rule. It is a solution."


def _section(heading: str, words: str, picture: str) -> str:
    return f"<section><h2>{heading}</h2><p>{words}</p>{picture}</section>"
