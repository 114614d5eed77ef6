"""Links, draft files and long files, without a browser."""

import json
import random

import pytest

from bridges_sat import book, generate, puzzle_io
from bridges_sat.model.puzzle import Rules
from bridges_sat.model.solution import Answer
from bridges_sat.studio import importing, links
from bridges_sat.studio.board import Board
from tests.programs import ROOT


def read(data, timeout=60, **query):
    return importing.read(data if isinstance(data, bytes) else data.encode(), query, timeout)


def test_any_board_comes_back_from_its_link():
    rng = random.Random(0)
    for _ in range(300):
        rules = Rules(rng.randint(1, 4), rng.random() < 0.7, rng.random() < 0.7)
        height, width = rng.randint(1, 6), rng.randint(1, 6)
        clues = rng.choice([[1, 2, 3], [1, 8, 12, 16], [1, 17, 99, None]])
        cells = {(rng.randrange(height), rng.randrange(width)) for _ in range(rng.randint(1, 9))}
        islands = {cell: rng.choice(clues) for cell in cells}
        lanes = Board(height, width, islands).geometry.lane_between
        marks = {lane: rng.randint(-1, rules.max_bridges) for lane in lanes}
        bridges = [(*lane, mark) for lane, mark in marks.items() if mark > 0]
        game = Answer(bridges, [lane for lane, mark in marks.items() if mark < 0])
        board = Board(height, width, islands, rules, "a&b=c #é+", game, author="A %20")
        assert links.board_in("https://a.example/b/" + links.fragment_of(board, game)) == board


def test_the_first_version_of_a_link_opens():
    board = links.board_in("#puzzle=3x3m2:2a2c2a2&game=1x00&title=Monday&author=Ada")
    assert board.position == Answer([((0, 0), (0, 2), 1)], [((0, 0), (2, 0))])
    assert (board.puzzle, board.name, board.author) == (
        puzzle_io.parse("2.2/.../2.2"),
        "Monday",
        "Ada",
    )


@pytest.mark.parametrize("rest", ["", "7x7:2a", "2.2&game=3", "2.2&game=11", "2.2&game=%FF"])
def test_a_bad_link_gets_a_sentence(rest):
    (found,) = read(f"#puzzle={rest}")["puzzles"]
    assert found["error"].startswith("this link can't be opened: ")


def test_a_released_draft_opens_whole_as_a_file():
    text = (ROOT / "tests" / "fixtures" / "draft-v1.json").read_text(encoding="utf-8")
    (found,) = read(text, name="draft.json")["puzzles"]
    assert Board.from_json(found["board"]) == Board.from_json(json.loads(text))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 2}, "Upgrade"),
        ({"reading": {"underlay": {"url": "https://a.example/b.jpg"}}}, "the picture itself"),
        ({"reading": [1]}, "underlay"),
    ],
)
def test_a_bad_draft_file_gets_a_sentence(change, words):
    (found,) = read(json.dumps(Board(3, 3, {}).to_json() | change))["puzzles"]
    assert words in found["error"]


@pytest.mark.slow
def test_with_no_time_to_spare_every_board_of_a_pdf_is_still_reached_once():
    pdf = book([generate(7, 7, seed=seed) for seed in range(2)])
    parts = [read(pdf, timeout=0)]
    while parts[-1]["more"]:
        parts.append(read(pdf, timeout=0, start=str(parts[-1]["next"])))
    assert len(parts) > 1
    assert [found for part in parts for found in part["puzzles"]] == read(pdf)["puzzles"]
