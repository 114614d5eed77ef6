"""The benchmark runs, on pictures that other programs draw, and its scoring can fail."""

import random
from dataclasses import replace

import pytest

from benchmarks.pictures.games import Game, misprinted
from benchmarks.pictures.scoring import Outcome, false_verdicts, outcomes
from benchmarks.pictures.sets import SETS, Programs, pictures
from bridges_sat import Answer, PuzzleError
from bridges_sat.model.doubt import Doubt
from tests.programs import finished, missing, program
from tests.vision.drawn import PLAYED, drawn, game, read

NEEDS = {
    "tatham": ["sgt-bridges", "Xvfb", "xdotool"],
    "tatham-print": ["sgt-bridges", "gs"],
    "pzpr": ["sgt-bridges", "chromium", "node"],
    "apps": ["sgt-bridges", "chromium"],
    "plots": ["sgt-bridges"],
    "windows": ["sgt-bridges", "fc-match"],
}


@pytest.mark.slow
@pytest.mark.parametrize("name", NEEDS)
def test_another_program_s_pictures(name, tmp_path):
    for needed in NEEDS[name]:
        program(needed)
    if name == "pzpr" and finished("node", "-e", "require('pzpr')").returncode:
        missing("node can't find pzpr: run `npm install pzpr`, and set NODE_PATH if need be")
    for path, games in pictures(name, 2, 2, tmp_path):
        assert set(outcomes(games, read(path.read_bytes()))) == {Outcome.EXACT}


HARD = {
    "a thin double astride a grid line": ("plots", "plots-4711-2"),
    "the labels of an axis are no row": ("plots", "plots-9-6"),
    "boards half a cell out of step": ("pencil", "pencil-4711-33"),
    "sparse boards beside one that is read": ("photos", "photos-27-19"),
    "oblong cells": ("plots", "plots-27-19"),
    "labels far apart on an axis": ("plots", "plots-27-12"),
    "pale numbers in the margins": ("styles", "styles-27-33"),
    "two boards on every other line": ("tatham-print", "tatham-print-9-4"),
    "a thin 1 at the edge": ("windows", "windows-27-11"),
    "small clues in wide cells": ("windows", "windows-27-19"),
}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "seed"), HARD.values(), ids=HARD)
def test_a_hard_picture(name, seed):
    for needed in ("sgt-bridges", "chromium", "gs", "fc-match"):
        program(needed)
    with Programs() as programs:
        sample = SETS[name](programs, random.Random(seed))
    assert set(outcomes(sample.games, read(sample.data))) <= {Outcome.EXACT, Outcome.CAUTIOUS}


def test_a_misread_is_silent_unless_its_place_is_named():
    puzzle, answer = game(PLAYED)
    [reading] = read(drawn(puzzle, answer))
    first, *rest = answer.bridges
    truth = [Game(puzzle, Answer(rest))]
    assert outcomes(truth, [reading]) == [Outcome.SILENT]
    assert outcomes(truth, [replace(reading, doubts=(Doubt(first[:2], 1, 0),))]) == [
        Outcome.DOUBTED
    ]
    assert outcomes(truth, [replace(reading, solvable=False)]) == [Outcome.SILENT]
    assert outcomes(truth, [PuzzleError("")]) == [Outcome.REFUSED]
    assert outcomes([Game(puzzle, answer)], [reading] * 2) == [Outcome.SILENT]


def test_a_verdict_is_false_unless_the_puzzle_is_in_doubt():
    [reading] = read(drawn(*game(PLAYED)))
    truth = [misprinted(Game(*game(PLAYED)), random.Random(0))]
    assert false_verdicts(truth, [reading]) == false_verdicts([], [reading]) == ["multiple"]
    assert false_verdicts(truth, [replace(reading, doubts=(Doubt(((0, 0),), 3, 8),))]) == []
