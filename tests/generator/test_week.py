"""`generate --week`: seven titled puzzles that rise in difficulty."""

import json
from pathlib import Path

import pytest

from bridges_sat import Level, load
from bridges_sat.generator.week import DAYS


def week(run, *flags):
    code, out, _ = run("generate", "--week", "--size", 7, "--seed", 1, "--json", *flags)
    assert code == 0
    return [json.loads(line) for line in out.splitlines()]


@pytest.mark.slow
@pytest.mark.parametrize("hardest", ["easy", "medium", "hard", None])
def test_no_grade_falls_and_every_score_rises(run, hardest):
    days = week(run, *(["--difficulty", hardest] if hardest else []))
    ranks, scores = [Level(day["grade"]).rank for day in days], [day["score"] for day in days]
    assert [day["name"] for day in days] == list(DAYS)
    assert (days[0]["grade"], days[-1]["grade"]) == ("easy", hardest or "expert")
    assert (ranks, scores) == (sorted(ranks), sorted(set(scores)))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2, 7))
def test_an_easy_week_fits_a_small_board(run, seed):
    days = week(run, "--difficulty", "easy", "--seed", seed)
    scores = [day["score"] for day in days]
    assert [day["grade"] for day in days] == ["easy"] * 7
    assert scores == sorted(set(scores))


def test_several_weeks_are_numbered_and_share_no_puzzle(run):
    days = week(run, "--count", 2, "--difficulty", "medium")
    assert [days[0]["name"], days[-1]["name"]] == ["Week 1, Monday", "Week 2, Sunday"]
    assert len({str(day["puzzle"]["islands"]) for day in days}) == 14


def test_the_titles_reach_a_text_a_page_and_a_folder(run):
    flags = ["generate", "--week", "--size", 7, "--difficulty", "medium", "--seed", 1]
    assert [run(*flags, "-o", name)[0] for name in ("week.txt", "week.html", "week/")] == [0] * 3
    assert [puzzle.name for puzzle in load("week.txt")] == list(DAYS)
    assert all(day in Path("week.html").read_text(encoding="utf-8") for day in DAYS)
    files = sorted(Path("week").iterdir())
    assert all(day in path.name for day, path in zip(DAYS, files, strict=True))


def test_a_week_that_cannot_be_made_says_why_and_writes_nothing(run):
    code, out, err = run("generate", "--week", "--size", 3, "--difficulty", "easy", "--seed", 1)
    assert (code, out, "too few easy puzzles" in err) == (1, "", True)
    assert run("generate", "--week", "--score", "50-")[0] == 2
