"""The verdict, the grade and the advice for each submission."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from bridges_sat.diagnosis import Diagnosis, diagnose
from bridges_sat.diagnosis.misprints import misprint_reason
from bridges_sat.diagnosis.other_rules import rules_reason
from bridges_sat.editorial.repeats import Likeness, Repeat
from bridges_sat.editorial.results import Advice, Review, sentence
from bridges_sat.editorial.submissions import label_of
from bridges_sat.formats import Entry, Item
from bridges_sat.model.doubt import puzzle_in_doubt, sure_part
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle, place
from bridges_sat.model.result import Status
from bridges_sat.model.solution import Answer, Solution
from bridges_sat.play.coaching import grade
from bridges_sat.puzzle_io import picture
from bridges_sat.repair.suggestions import Suggestion, suggest_fixes
from bridges_sat.support.deadline import Deadline
from bridges_sat.support.workers import describe_failure, ordered_map

MAX_FIXES = 3
FEW_EDITS = 3
"""A fix may always make this many edits, and on a larger board one for every two islands. More
would make another puzzle."""

Task = tuple[Item, Repeat | None]


def assess_all(
    submissions: Sequence[Item], repeats: Mapping[int, Repeat], timeout: float | None, jobs: int
) -> Generator[Review, None, None]:
    """In order. `repeats` is by position, and `timeout` is for each puzzle."""
    tasks = [(item, repeats.get(position)) for position, item in enumerate(submissions)]
    work = partial(_assess, timeout)
    if jobs == 1 or len(tasks) < 2:
        yield from map(work, tasks)
    else:
        yield from ordered_map(work, tasks, _failed, jobs)


def _assess(timeout: float | None, task: Task) -> Review:
    item, repeat = task
    if isinstance(item, PuzzleError):
        why = (sentence(item.message),)
        # An editor may well see the board in a picture that the reader could not make out.
        advice = Advice.LOOK if picture.has_its_suffix(item.source or "") else Advice.REJECT
        return Review(
            Status.ERROR, name=label_of(item), advice=advice, findings=why, error=str(item)
        )
    if puzzle_in_doubt(item.doubts):
        return _in_doubt(item, repeat)
    try:
        is_repeat = repeat is not None and repeat.likeness is Likeness.SAME
        review = _judged(item, Deadline(timeout), with_fixes=not is_repeat)
    except Exception as error:  # one puzzle's failure must not cost the whole report
        return _failed(task, error)
    return _with_repeat(review, repeat) if repeat else review


def _failed(task: Task, error: Exception) -> Review:
    """The fault is not the author's, so the advice is to look."""
    item, why = task[0], describe_failure(error)
    review = Review(Status.ERROR, name=label_of(item), advice=Advice.LOOK)
    review = _undecided(item) if isinstance(item, Entry) else review
    findings = (sentence(why),)
    return replace(review, status=Status.ERROR, findings=findings, error=f"{review.name}: {why}")


def _undecided(entry: Entry) -> Review:
    puzzle = entry.puzzle
    return Review(
        Status.UNKNOWN,
        name=entry.label,
        advice=Advice.LOOK,
        puzzle=puzzle,
        title=puzzle.name if puzzle.name not in ("", entry.label) else None,
        author=puzzle.author or None,
        answer=entry.answer and sure_part(puzzle, entry.answer, entry.doubts),
        notes=entry.notes,
        doubts=entry.doubts,
    )


def _in_doubt(entry: Entry, repeat: Repeat | None) -> Review:
    findings = ["The picture leaves the puzzle in doubt. Compare it with the board as it was read."]
    findings += [sentence(str(doubt)) for doubt in entry.doubts if doubt.about != "bridge"]
    if repeat:
        findings.append(f"As read, it has the same islands as {repeat.label}{_how(repeat)}.")
    return replace(_undecided(entry), findings=tuple(findings))


def _judged(entry: Entry, deadline: Deadline, with_fixes: bool) -> Review:
    review, puzzle = _undecided(entry), entry.puzzle
    found = diagnose(puzzle, answer=review.answer, timeout=deadline.remaining)
    review = replace(
        review, status=found.status, solutions=found.solutions, stats=found.stats, diagnosis=found
    )
    if found.status is Status.UNIQUE:
        return _graded(review, puzzle, found, deadline)
    if found.status not in (Status.MULTIPLE, Status.IMPOSSIBLE):
        return replace(review, findings=("Time ran out before the verdict.",))
    findings = tuple(_faults(puzzle, found))
    if not with_fixes:
        return replace(review, findings=findings)
    fixes, timed_out = suggest_fixes(
        puzzle, found, answer=review.answer, limit=MAX_FIXES, timeout=deadline.remaining
    )
    most = max(FEW_EDITS, len(puzzle.islands) // 2)
    if small := tuple(fix for fix in fixes if len(fix.edits) <= most):
        return replace(review, advice=Advice.MEND, findings=findings, fixes=small)
    if timed_out or deadline.remaining == 0:
        return replace(review, findings=("Time ran out before a fix was found.", *findings))
    why = "No fix was found" + (" that keeps most of the puzzle." if fixes else ".")
    return replace(review, advice=Advice.REJECT, findings=(*findings, why))


def _graded(review: Review, puzzle: Puzzle, found: Diagnosis, deadline: Deadline) -> Review:
    """A unique puzzle is accepted, unless the answer that came with it is wrong."""
    graded = grade(puzzle, timeout=deadline.remaining)
    if graded.grade is None:
        return replace(review, findings=("Time ran out before the grade.",))
    review = replace(review, advice=Advice.ACCEPT, grade=graded.grade, score=graded.score)
    answer, solution = review.answer or Answer(), found.solutions[0]
    if wrong := _wrong_bridge(answer, solution):
        fix = Suggestion("Replace the answer that was sent with the solution.", (), puzzle)
        findings = (wrong, *_faults(puzzle, found))
        return replace(review, advice=Advice.MEND, findings=findings, fixes=(fix,))
    if answer.bridges and answer.bridges != solution.bridges:
        return replace(review, findings=("The bridges that were drawn are right, but incomplete.",))
    return review


def _wrong_bridge(answer: Answer, solution: Solution) -> str | None:
    counts = {(a, b): count for a, b, count in solution.bridges}
    for a, b, count in answer.bridges:
        if count > counts.get((a, b), 0):
            return (
                f"The answer that was sent is not the solution. From {place(a)} to {place(b)} it "
                f"has {count} {'bridge' if count == 1 else 'bridges'}, and the solution has "
                f"{counts.get((a, b), 'none')}."
            )
    return None


def _faults(puzzle: Puzzle, found: Diagnosis) -> Iterator[str]:
    if found.misprints:
        yield misprint_reason(puzzle, found.misprints)
    elif found.reason:
        yield found.reason
    if found.open_lanes:
        least = "" if found.complete else "at least "
        pairs = f"{len(found.open_lanes):,} {'pairs' if found.open_lanes[1:] else 'pair'}"
        yield f"The solutions differ in the bridges between {least}{pairs} of islands."
    for other in found.other_rules:
        condition, _, _flags_to_add = rules_reason(puzzle.rules, other).partition(": ")
        yield condition + "."


def _with_repeat(review: Review, repeat: Repeat) -> Review:
    other = repeat.label + _how(repeat)
    if repeat.likeness is Likeness.SAME:
        findings = (f"It repeats {other}.", *review.findings)
        return replace(
            review, advice=Advice.REPEAT, repeats=repeat.label, findings=findings, fixes=()
        )
    if repeat.likeness is Likeness.IN_DOUBT:
        findings = (f"It may repeat {other}, but that picture is in doubt.", *review.findings)
        advice = Advice.LOOK if review.advice is Advice.ACCEPT else review.advice
        return replace(review, advice=advice, findings=findings)
    findings = (*review.findings, f"It has the same islands as {other}, but other rules.")
    return replace(review, findings=findings)


def _how(repeat: Repeat) -> str:
    return ", turned or mirrored" if repeat.is_turned else ""
