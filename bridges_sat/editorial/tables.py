"""A review as a line of text, a JSON object, or a row of a spreadsheet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from bridges_sat.diagnosis.other_rules import rules_reason
from bridges_sat.editorial.results import Advice, Review
from bridges_sat.formats import to_json
from bridges_sat.reports import Json, result_json
from bridges_sat.support.spreadsheets import csv_text

COLUMNS = "name title author advice status grade score width height repeats findings fixes"


def printable(text: str) -> str:
    """On one line, and without the control characters that a file's name or a title may hold."""
    return "".join(c if c.isprintable() else " " for c in text)


def tally(reviews: Sequence[Review]) -> str:
    counts = Counter(review.advice for review in reviews)
    listed = ", ".join(f"{counts[advice]:,} {advice}" for advice in Advice if advice in counts)
    return f"{len(reviews):,} {'submission' if len(reviews) == 1 else 'submissions'}: {listed}"


def line(review: Review, name_width: int = 0) -> str:
    """The advice, the verdict and the grade, and then the best fix or else the first finding."""
    verdict = ", ".join(filter(None, [review.status, review.grade]))
    why = review.findings[0] if review.findings else ""
    if review.fixes:
        words, edits = review.fixes[0].words, review.fixes[0].edits
        why = f"{edits[0]} {len(edits) - 1:,} more edits follow." if edits[2:] else words
    if review.puzzle and review.diagnosis and review.diagnosis.other_rules:
        why += " " + rules_reason(review.puzzle.rules, review.diagnosis.other_rules[0])
    text = f"{review.name + ':':{name_width + 1}} {review.advice:6} ({verdict}) {why}"
    return printable(text).rstrip()


def review_json(review: Review) -> Json:
    names = "name", "title", "author", "advice", "grade", "score", "repeats", "findings", "notes"
    fields = {"name": review.name} | result_json(review, *names)
    fields["fixes"] = [
        {
            "words": fix.words,
            "edits": [edit._asdict() for edit in fix.edits],
            "puzzle": to_json(fix.puzzle),
            "keeps_answer": fix.keeps_answer,
        }
        for fix in review.fixes
    ]
    fields["doubts"] = [doubt.to_json() for doubt in review.doubts]
    return fields | ({"error": review.error} if review.error else {})


def csv_report(reviews: Sequence[Review]) -> str:
    """It starts with a byte order mark, without which Excel does not read it as UTF-8."""
    rows: list[Sequence[object]] = [COLUMNS.split()]
    for r in reviews:
        size = (r.puzzle.width, r.puzzle.height) if r.puzzle else (None, None)
        cells = [r.name, r.title, r.author, r.advice, r.status, r.grade, r.score, *size, r.repeats]
        cells += [" ".join(r.findings), " Or: ".join(fix.words for fix in r.fixes)]
        rows.append(cells)
    return "\ufeff" + csv_text(rows)
