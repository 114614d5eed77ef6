"""What we write, judged by pzpr (the engine of puzz.link) and by Simon Tatham's Bridges."""

import json
from urllib.parse import quote

import pytest

from bridges_sat import puzzle_io as formats
from bridges_sat.api import solve
from bridges_sat.formats import answer_for
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import CLASSIC
from bridges_sat.model.solution import Answer
from tests.boards import ALL_RULES, random_board
from tests.formats.samples import entry, items, scattered
from tests.programs import finished, missing, program

pytestmark = pytest.mark.slow
OPEN_IN_PZPR = """
const pzpr = require("pzpr");
const texts = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(texts.map(text => {
    const puzzle = new pzpr.Puzzle().open(text);
    return {
        file: puzzle.getFileData(), url: puzzle.getURL(), complete: puzzle.check().complete,
        kanpen: [pzpr.parser.URL_KANPEN, pzpr.parser.URL_KANPENP].map(type => puzzle.getURL(type)),
        history: puzzle.getFileData(pzpr.parser.FILE_PZPR, {history: true}),
    };
})));
"""


@pytest.fixture(scope="module")
def pzpr():
    if finished(program("node"), "-e", "require('pzpr')").returncode:
        missing("node can't find pzpr: run `npm install pzpr`, and set NODE_PATH if need be")
    return lambda texts: json.loads(
        finished("node", "-e", OPEN_IN_PZPR, text=json.dumps(texts), check=True).stdout
    )


@pytest.fixture(scope="module")
def sgt_bridges():
    return program("sgt-bridges")


def test_pzpr_opens_our_urls_and_we_read_its_files_and_urls(pzpr):
    puzzles = [scattered(seed)[0] for seed in range(150)]
    puzzles = [puzzle for puzzle in puzzles if all((clue or 0) <= 8 for clue in puzzle.clues)]
    assert len(puzzles) > 50
    opened = pzpr([formats.write(puzzle, "puzzlink").strip() for puzzle in puzzles])
    assert [formats.parse(one["file"]) for one in opened] == puzzles
    assert [formats.parse(one["url"]) for one in opened] == puzzles


def test_pzpr_keeps_our_bridges_and_crosses(pzpr):
    games = [scattered(seed) for seed in range(60)]
    games = [game for game in games if all((clue or 0) <= 8 for clue in game[0].clues)]
    opened = pzpr([formats.write(puzzle, "pzprv3", answer) for puzzle, answer in games])
    for (puzzle, answer), one in zip(games, opened, strict=True):
        assert answer_for(puzzle, entry(one["file"])) == answer


def test_we_read_pzprs_kanpen_urls_and_duplicated_boards(pzpr):
    games = [scattered(seed) for seed in range(150)]
    games = [game for game in games if all((clue or 9) <= 8 for clue in game[0].clues)]
    assert len(games) > 30
    opened = pzpr([formats.write(puzzle, "pzprv3", answer) for puzzle, answer in games])
    for (puzzle, answer), one in zip(games, opened, strict=True):
        assert list(map(formats.parse, one["kanpen"])) == [puzzle] * 2
        assert formats.parse(one["url"].replace("?", "?type=editor&a=b&")) == puzzle
        for file in (one["file"], one["history"]):
            slashed = file.replace("\n", "/")
            link = "https://puzz.link/p?type=editor&"
            for text in (slashed, link + slashed, link + quote(slashed), link + quote(file, "")):
                assert answer_for(puzzle, entry(text)) == answer, text


def test_pzpr_accepts_our_solutions_but_not_with_a_bridge_less(pzpr):
    puzzles = [random_board(seed, CLASSIC, side=7, most_islands=20) for seed in range(300)]
    solved = [(puzzle, solution) for puzzle in puzzles for solution in solve(puzzle).solutions]
    assert len(solved) > 50
    whole = pzpr([formats.write(puzzle, "pzprv3", solution) for puzzle, solution in solved])
    assert all(one["complete"] for one in whole)
    short = [(p, Answer(solution.bridges[1:])) for p, solution in solved if None not in p.clues]
    assert not any(
        one["complete"] for one in pzpr([formats.write(p, "pzprv3", a) for p, a in short])
    )


def test_sgt_bridges_accepts_our_ids(sgt_bridges):
    ids = []
    for seed in range(400):
        try:
            ids.append(formats.write(scattered(seed, ALL_RULES[seed % 16])[0], "tatham"))
        except PuzzleError:
            continue
    assert len(ids) > 30
    printed = finished(sgt_bridges, "--print", "1x1", text="".join(ids))
    assert (printed.returncode, printed.stderr) == (0, "")
    assert printed.stdout.count("%%Page:") == len(ids)


@pytest.mark.parametrize("game_id", ["3x3m2:11g", "3x1m2:1a1", "3x3m2:1h"])
def test_sgt_bridges_refuses_what_we_refuse_to_write(sgt_bridges, game_id):
    assert finished(sgt_bridges, "--print", "1x1", text=game_id + "\n").returncode
    with pytest.raises(PuzzleError, match="Tatham's Bridges refuses"):
        formats.write(formats.parse(game_id), "tatham")


@pytest.mark.parametrize("params", ["7x7m2", "15x9m4", "5x12m3L"])
def test_we_read_what_sgt_bridges_makes(sgt_bridges, params, tmp_path):
    game_id = finished(sgt_bridges, "--generate", "1", f"{params}#seed").stdout
    puzzle = formats.parse(game_id)
    assert formats.write(puzzle, "tatham") == game_id
    finished(sgt_bridges, "--generate", "1", "--save", "game", f"{params}#seed", cwd=tmp_path)
    (saved,) = items(next(tmp_path.iterdir()).read_text())
    assert saved.puzzle == puzzle
