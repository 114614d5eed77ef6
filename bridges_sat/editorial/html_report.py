"""The report as one HTML file: a summary, and then a printed page for each submission."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files

from bridges_sat.drawing import Marks, svg
from bridges_sat.editorial.results import Advice, Review, sentence
from bridges_sat.editorial.tables import printable, tally
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Status
from bridges_sat.model.solution import Answer
from bridges_sat.publish.words import Words

MAX_SIDE = 100
"""A larger board would be unreadable on a page, and is not drawn."""
SIDE_BY_SIDE = 17
"""Boards up to this wide stand two abreast."""

_VERDICTS = {
    Status.UNIQUE: "The puzzle has exactly one solution.",
    Status.MULTIPLE: "The puzzle has more than one solution.",
    Status.IMPOSSIBLE: "The puzzle has no solution.",
    Status.SOLVED: "The puzzle has a solution, and may have more.",
    Status.UNKNOWN: "There is no verdict yet.",
    Status.ERROR: "This could not be checked.",
}


def html_report(reviews: Sequence[Review], notes: Sequence[str] = ()) -> str:
    """`notes` are about the whole review, such as the files that were passed over."""
    style = files(__package__).joinpath("report.css").read_text("utf-8")
    words = Words()
    numbered = list(enumerate(reviews, 1))
    parts = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>Review of submissions</title>\n<style>\n{style}</style>\n</head>\n<body>\n<main>",
        f"<h1>Review of submissions</h1>\n<p>{tally(reviews)}.</p>\n<table>\n<thead><tr>",
        *(f"<th>{name}</th>" for name in ("No.", "Puzzle", "Author", "Verdict", "Grade", "Advice")),
        "</tr></thead>",
        *(_summary_row(number, review) for number, review in numbered),
        "</table>",
        _list("ul", notes, "notes"),
        *(part for number, review in numbered for part in _section(number, review, words)),
        "</main>\n</body>\n</html>\n",
    ]
    return "\n".join(filter(None, parts))


def _summary_row(number: int, review: Review) -> str:
    puzzle = f'<a href="#puzzle-{number}">{_text(review.title or review.name)}</a>'
    if review.title:
        puzzle += f"<small>{_text(review.name)}</small>"
    if review.repeats:
        puzzle += f"<small>same as {_text(review.repeats)}</small>"
    author, grade = _text(review.author or ""), review.grade or ""
    cells = number, puzzle, author, review.status, grade, _badge(review.advice)
    return "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>"


def _section(number: int, review: Review, words: Words) -> Iterator[str]:
    puzzle = review.puzzle
    about = [review.author and f"by {review.author}", review.title and review.name]
    if puzzle:
        about += [f"{puzzle.width}×{puzzle.height}", " ".join(words.own_rules(puzzle))]
    grade = f" Its grade is {review.grade}, with a score of {review.score}." if review.grade else ""
    yield f'<section id="puzzle-{number}">\n<h2>{_text(review.title or review.name)}</h2>'
    yield f'<p class="about">{_text(" · ".join(filter(None, about)))}</p>'
    yield f'<p class="verdict">{_badge(review.advice)} {_VERDICTS[review.status]}{grade}</p>'
    yield from (f"<p>{_text(finding)}</p>" for finding in review.findings)
    if review.fixes:
        keeps = " This keeps the answer that was sent."
        fixes = [fix.words + (keeps if fix.keeps_answer else "") for fix in review.fixes]
        if len(fixes) > 1:
            yield f"<h3>To mend it, do any one of these</h3>{_list('ol', fixes)}"
        else:
            yield f"<h3>To mend it</h3><p>{_text(fixes[0])}</p>"
    if puzzle and max(puzzle.width, puzzle.height) > MAX_SIDE:
        yield "<p>The board is too large to draw here.</p>"
    elif puzzle:
        yield f'<div class="pictures">{"".join(_figures(review, puzzle))}</div>'
    # The findings have the doubts, and the picture has the board that a note shows in text.
    doubts = set(map(str, review.doubts))
    if notes := [note for note in review.notes if "\n" not in note and note not in doubts]:
        yield "<h3>How it was read</h3>" + _list("ul", map(_for_author, notes), "notes")
    yield "</section>"


def _figures(review: Review, puzzle: Puzzle) -> Iterator[str]:
    """The puzzle with its trouble marked, and then the best fix or the solution."""
    found, answer, caption = review.diagnosis, review.answer, "The puzzle, as it was read."
    marks = Marks()
    if not found:
        marks = Marks([doubt.cells[0] for doubt in review.doubts if doubt.about == "island"])
        caption += " The dark islands are in doubt." if marks.islands else ""
    elif found.misprints:
        marks = Marks([misprint.cell for misprint in found.misprints])
        caption = "The answer that was sent. A dark island's clue does not match its bridges."
    elif found.open_lanes:
        answer = found.settled
        marks = Marks(open_lanes={(a, b): counts for a, b, counts in found.open_lanes})
        caption = (
            "The bridges drawn are in every solution. A tag such as 0/1 gives the numbers of "
            "bridges that are possible there."
        )
    elif found.conflict:
        marks, caption = Marks(found.conflict), "The fault lies with the dark islands."
    elif review.status is Status.IMPOSSIBLE and review.fixes:
        edited = {edit.cell for fix in review.fixes for edit in fix.edits}
        marks = Marks(edited.intersection(puzzle.geometry.cells))
        caption += " The dark islands are those named above." if marks.islands else ""
    elif answer and review.status is Status.UNIQUE and review.fixes:
        wrong = set(answer.bridges) ^ set(review.solutions[0].bridges)
        marks = Marks(lanes=[(a, b) for a, b, _ in wrong])
        caption = "The answer that was sent, shaded where it differs from the solution."
    elif review.status is Status.UNIQUE:
        answer = None
    yield _figure(puzzle, answer, marks, caption)

    if review.fixes and review.fixes[0].edits:
        fix = review.fixes[0]
        changed = {edit.cell for edit in fix.edits}.intersection(fix.puzzle.geometry.cells)
        caption = f"After {'fix 1' if review.fixes[1:] else 'the fix'}."
        yield _figure(
            fix.puzzle, None, Marks(changed), caption + " What changed is dark." * bool(changed)
        )
    elif review.status is Status.UNIQUE:
        yield _figure(puzzle, review.solutions[0], Marks(), "The solution.")


def _figure(puzzle: Puzzle, answer: Answer | None, marks: Marks, caption: str) -> str:
    size = ' class="large"' if puzzle.width > SIDE_BY_SIDE else ""
    picture = svg(puzzle, answer, marks, coordinates=True)
    return f"<figure{size}>{picture}<figcaption>{caption}</figcaption></figure>"


def _for_author(note: str) -> str:
    """Without the sentences that name a command, which are for the editor."""
    return " ".join(part for part in re.split(r"(?<=\.) ", sentence(note)) if "`" not in part)


def _badge(advice: Advice) -> str:
    return f'<span class="advice {advice}">{advice}</span>'


def _list(tag: str, texts: Iterable[str], css_class: str = "fixes") -> str:
    items = "".join(f"<li>{_text(text)}</li>" for text in texts)
    return items and f'<{tag} class="{css_class}">{items}</{tag}>'


def _text(text: str) -> str:
    return escape(printable(text))
