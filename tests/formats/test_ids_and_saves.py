"""Tatham's IDs and saved games, and puzz.link's URLs and files."""

from pathlib import Path

import pytest

from bridges_sat import puzzle_io as formats
from bridges_sat.model.puzzle import Rules
from bridges_sat.model.solution import Answer
from tests.boards import board
from tests.formats.samples import drawn, entry, error

PAGE = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/"
SITE = "https://puzz.link/p?"
PZPRV3 = "pzprv3\nhashikake\n2\n3\n2 . -\n1 . .\n"


@pytest.mark.parametrize(
    ("text", "rows", "rules"),
    [
        (
            "7x7m2:2a6a2a1g4a6c4i1a1h23c2b",
            "2.6.2.1/......./4.6...4/......./..1.1../......2/3...2..",
            Rules(),
        ),
        (
            "7x7m4:2a5c6g6e9h6b6aB1g8d8",
            "2.5...6/......./6.....9/......./.6..6.B/1....../.8....8",
            Rules(4),
        ),
        (SITE + "hashi/5/5/4g2i3h23k3g1g3g4g3", "4.2../.3..2/3..../.3.1./3.4.3", Rules()),
        (
            SITE + "hashi/6/6/3g1g2.g.g2h.g2g.h.g4g3h4g.g2g.h2",
            "3.1.2?/.?.2../?.2.?./.?.4.3/..4.?./2.?..2",
            Rules(),
        ),
        (SITE + "hashi/3/1/-10g./", "G.?", Rules()),
        ("3x3m1L:1a1f", "1.1/.../...", Rules(1, allow_loops=False)),
    ],
)
def test_read_and_written(text, rows, rules):
    read = entry(text)
    assert read.puzzle == board(rows, rules)
    assert formats.write(read.puzzle, read.format) == text + "\n"


@pytest.mark.parametrize(
    "text",
    [
        "3:1a1f",
        "3x3i30e10m2d0:1a1f  # easy",
        "Game ID: 3x3m2:1a1f",
        '"3x3:1a1f",',
        PAGE + "bridges.html#3x3m2%3A1a1f",
        "hashi/3/3/1g1l",
        SITE + "hashi/3/3/1g1l/",
        SITE + "bridges_play/3/3/1g1l&from=chat",
        SITE + "hashi%2F3%2F3%2F1g1l",
        "http://pzv.jp/p.html?hashikake_edit/v:/a/3/3/1g1l",
        f"[One]({SITE}hashi/3/3/1g1l)",
        f"<{SITE}hashi/3/3/1g1l>",
    ],
)
def test_forms(text):
    read = entry(text)
    assert (drawn(read), read.notes) == ("1.1/.../...", ())


def test_a_task_string_is_square():
    read = entry("b2c33b4a3h4d4b2a4h1a3b6b3")
    assert (read.puzzle.height, read.puzzle.width) == (7, 7)
    assert "read as 7x7" in read.notes[0]


def test_a_short_url_is_padded_with_a_warning():
    read = entry(SITE + "hashi/3/3/1g1")
    assert drawn(read) == "1.1/.../..."
    assert "only 3 of the 9 cells" in read.notes[0]


def saved(position, *moves, game="Bridges"):
    records = [("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"), ("GAME", game)]
    records += [("PARAMS", "9x9m4"), ("CPARAMS", "4x3m2"), ("DESC", "2b3d1b2")]
    records += [("STATEPOS", str(position)), *moves]
    return "".join(f"{key:<8}:{len(value)}:{value}\n" for key, value in records)


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        (1, "2..3/..../1..2"),
        (2, "2==3/..../1..2"),
        (3, "2==3/..../1.x2"),
        (4, "2--3/|..H/1..2"),
        (5, "2..3/..../1..2"),
    ],
)
def test_a_saved_game_holds_the_moves_that_were_not_undone(position, expected):
    moves = [("MOVE", "L3,0,0,0,2"), ("MOVE", "N0,2,3,2;M0,0")]
    moves += [("SOLVE", "S;L0,0,3,0,1;L0,0,0,2,1;L3,0,3,2,2;N0,2,3,2"), ("RESTART", "2b3d1b2")]
    assert drawn(entry(saved(position, *moves))) == expected


def test_a_game_that_sgt_bridges_solved_and_saved():
    """It had opened our save of a wrong answer, so its solve move undoes a bridge and a cross."""
    text = (Path(__file__).parents[1] / "fixtures" / "solved-by-sgt-bridges.sav").read_text()
    assert drawn(entry(text)) == "3=3/|.|/1.1"
    assert drawn(entry(text.replace("STATEPOS:1:3", "STATEPOS:1:2"))) == "3=3/x../1-1"


def test_a_pzprv3_file_holds_bridges_and_crosses():
    extra = '\ninfo:{\n "metadata": {\n  "author": "}"\n }\n}\n'
    read = entry(PZPRV3 + "0 -1\n-1 0\n2 0 0\n" + extra)
    assert read.puzzle == board("2.?/1..")
    assert read.answer == Answer([((0, 0), (1, 0), 2)], [((0, 0), (0, 2))])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3x3:1a1e", "1:8: the game ID is too short: it covers 8 of the 9 cells"),
        ("3x3:1a1f1", "1:9: the game ID is too long"),
        ("3x3:1a!f", "1:7: '!' can't be in a game ID"),
        ("3x3m5:1a1f", "1:1: a lane holds at most 1 to 4"),
        ("5x5t0:abc", "1:1: '5x5t0' does not start a game ID of Bridges"),
        (
            "7x7m2#12",
            "1:6: this is a random seed, which holds no grid. sgt-bridges --generate 1 '7",
        ),
        ("b2c33b4a3h4d4b2a4h1a3b6b", "1:1: this task string has no size, and its 48 cells"),
        ("3x3:1a1f 3x3:2a2f", "1:9: this line holds two puzzles"),
        (PAGE + "loopy.html#3x3t0:a", "1:1: this is a link to a 'loopy' puzzle"),
        (SITE + "nurikabe/3/3/1g1", "1:1: this is a link to a 'nurikabe' puzzle"),
        ("https://example.org/penpa-edit/#m=solve&p=abc", "1:1: Penpa+ links are not supported"),
        ("https://example.org/", "1:1: this holds no puzzle, and links are never opened"),
        (SITE + "hashi/3/1/1g1g", "1:34: the URL is too long"),
        (SITE + "hashi/3/1/1G1", "1:32: 'G' can't be here"),
        (SITE + "hashi/3", "1:27: the URL must go on with WIDTH/HEIGHT/BODY"),
        (saved(1, game="Loopy"), "2: this is a saved game of 'Loopy'"),
        (saved(2), "6: some moves are missing"),
        (saved(2, ("MOVE", "M0,0;L0,0,3,2,1")), "7:18: the step 'L0,0,3,2,1' is no move"),
        (saved(2, ("MOVE", "L0,0,3,0,1"))[:-3], "7:13: this record has 8 characters, not 10"),
        (PZPRV3 + "1 0\n0 0\n0 0 0", "7:1: this bridge is broken"),
        (PZPRV3 + "0 0\n0 0\n0 3 0", "9:3: '3' is no link"),
        (PZPRV3 + "0 0", "7: a board 2 high has 5 rows of clues and links"),
        (PZPRV3.replace("hashikake", "slither"), "2: this is a 'slither' puzzle"),
    ],
)
def test_errors(text, message):
    assert error(text).startswith("p.txt:" + message)
