"""No command vouches for a puzzle that its picture leaves in doubt."""

import json
import shlex
from pathlib import Path

import pytest

from bridges_sat import Answer, PuzzleError, ReadingWarning, load, parse, parse_answer
from bridges_sat.model.doubt import CROSS, Doubt, sure_part
from bridges_sat.puzzle_io import picture
from tests.vision.drawn import UNIQUE, drawn, game, read


@pytest.fixture
def smudged(run):
    """The board is unique as read, with one island's clue missing."""
    drawn(parse(UNIQUE), numbers={(4, 4): ""}).save("my shot.png")
    return "my shot.png"


@pytest.mark.slow
@pytest.mark.parametrize("command", ["verify", "fix", "grade", "count"])
def test_no_verdict(run, smudged, command):
    assert run(command, smudged)[:2] == (3, "unknown\n")
    code, out, _ = run(command, smudged, "--json")
    result = json.loads(out)
    assert (code, result["status"], result["solutions"]) == (3, "unknown", [])
    [doubt] = result["doubts"]
    assert (doubt["about"], doubt["cells"], doubt["taken"]) == ("island", [[4, 4]], None)
    assert doubt["text"] in result["notes"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "line", ["verify --certificate out.json", "book -o out.pdf", "convert -o out.html"]
)
def test_nothing_is_written_that_vouches(run, smudged, line):
    code, _, err = run(*line.split(), smudged)
    assert (code, list(Path().glob("out.*"))) == (3, [])
    assert "unsure at row 5, column 5" in err


def test_the_command_that_is_offered_saves_the_board(run, smudged):
    offered = shlex.split(run("verify", smudged)[2].split("bridges-sat ")[-1])
    assert run(*offered)[0] == 0
    assert (4, 4, None) in load("my shot-as-read.txt")[0].islands


@pytest.mark.slow
@pytest.mark.parametrize("command", ["solve", "hint", "check", "explain"])
def test_help_goes_on_and_says_so(run, smudged, command):
    code, out, _ = run(command, smudged)
    assert code == 0
    assert out.startswith("# The picture leaves the puzzle in doubt.")
    assert json.loads(run(command, smudged, "--json")[1])["status"] in ("solved", "incomplete")


def test_a_doubtful_board_with_no_solution_is_not_called_impossible(run):
    drawn(parse(UNIQUE), numbers={(4, 4): "", (0, 0): 7}).save("shot.png")
    code, out, _ = run("solve", "shot.png", "--json")
    assert (code, json.loads(out)["status"]) == (3, "unknown")


def test_load_raises_unless_told_to_accept(smudged):
    with pytest.raises(PuzzleError, match=r'unsure at row 5, column 5.*unsure="accept"'):
        load(smudged)
    with pytest.warns(ReadingWarning) as caught:
        assert (4, 4, None) in load(smudged, unsure="accept")[0].islands
    assert any("unsure at row 5, column 5" in str(warning.message) for warning in caught)
    with pytest.raises(ValueError, match="unsure must be"):
        load(smudged, unsure="ignore")


@pytest.mark.parametrize("apart", [False, True], ids=["one picture", "puzzle and picture"])
def test_check_blames_no_bridge_that_is_in_doubt(run, monkeypatch, apart):
    drawn(*game("2=2/.../2.2")).save("shot.png")
    line = ["check", *["2.2/.../2.2"] * apart, "shot.png"]
    assert run(*line)[0] == 1
    [reading] = read(Path("shot.png").read_bytes())
    vars(reading)["doubts"] = (Doubt(((0, 0), (0, 2)), 2, 1),)
    monkeypatch.setattr(picture, "_read_page", lambda *_: [reading])
    code, out, _ = run(*line)
    assert (code, out.splitlines()[1]) == (0, "incomplete")
    assert run("verify", "shot.png")[:2] == (0, "unique\n")


def test_the_sure_part_of_an_answer():
    puzzle, top, left = parse("2.2/.../2.2"), ((0, 0), (0, 2)), ((0, 0), (2, 0))
    doubts = [Doubt(top, 1, 0), Doubt(left, 0, CROSS)]
    assert sure_part(puzzle, Answer([(*top, 1)], [left]), doubts) == Answer()
    whole = parse_answer("2-2/|.|/2-2")
    assert sure_part(puzzle, whole, doubts) == whole
