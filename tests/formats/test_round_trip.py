import random
from itertools import pairwise

import pytest

from bridges_sat import puzzle_io as formats
from bridges_sat.cli.app import run_app
from bridges_sat.formats import Outline, answer_for, quick
from bridges_sat.model import grid as marks
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import CLASSIC, Puzzle
from bridges_sat.model.solution import Answer
from tests.boards import ALL_RULES
from tests.formats.samples import TEXT_FORMATS, entry, items, scattered

HOLD_RULES = ("grid", "wide", "unicode", "json", "tatham", "tatham-save")


def can_hold(format, puzzle):
    if puzzle.rules != CLASSIC and format not in HOLD_RULES:
        return False
    if not format.startswith("tatham"):
        return True
    large_enough = min(puzzle.height, puzzle.width) >= 3 and len(puzzle.islands) > 1
    known = None not in puzzle.clues
    return large_enough and known and puzzle.rules.connected and not marks.touching(puzzle)


def boards(count=240):
    for seed in range(count):
        yield scattered(seed, CLASSIC if seed % 3 else ALL_RULES[seed % len(ALL_RULES)])


@pytest.mark.slow
@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_a_puzzle_reads_back_or_is_refused(format):
    written = 0
    for puzzle, _ in boards():
        if not can_hold(format, puzzle):
            with pytest.raises(PuzzleError, match="Use "):
                formats.write(puzzle, format)
            continue
        text = formats.write(puzzle, format)
        assert text.endswith("\n")
        for named in (None, format):
            read = entry(text, format=named)
            assert (read.puzzle, read.answer) == (puzzle, None), text
        written += 1
    assert written > 30


@pytest.mark.slow
@pytest.mark.parametrize("format", [f for f in TEXT_FORMATS if formats.format_named(f).bridges])
def test_an_answer_reads_back(format):
    written = 0
    for puzzle, answer in boards():
        if not can_hold(format, puzzle) or (format == "janko" and marks.touching(puzzle)):
            continue
        text = formats.write(puzzle, format, answer)
        expected = Answer(answer.bridges) if format == "janko" else answer
        assert answer_for(puzzle, entry(text, as_answer=True)) == expected, text
        assert entry(text).puzzle == puzzle, text
        written += 1
    assert written > 30


@pytest.mark.slow
@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_a_file_of_many_reads_back(format):
    chosen = [(puzzle, answer) for puzzle, answer in boards() if can_hold(format, puzzle)]
    shown = formats.format_named(format).bridges and format != "janko"
    texts = [
        formats.write(p, format, a if shown and i % 2 else None) for i, (p, a) in enumerate(chosen)
    ]
    read = items(formats.format_named(format).gap.join(texts))
    assert [getattr(item, "puzzle", item) for item in read] == [puzzle for puzzle, _ in chosen]


def narrow(rng):
    """Boards that look most like a header, a list of islands or a band of another board."""
    sides = [rng.randint(1, 4), rng.choice([1, 2, 3, 3, 4, 4, 5, 7, 9, 12])]
    height, width = rng.sample(sides, 2)
    share, most = rng.choice([0.2, 0.5, 0.8, 1]), rng.choice([2, 3, 4, 8, 16])
    cells = [(r, c) for r in range(height) for c in range(width) if rng.random() < share]
    return Puzzle(height, width, [(*cell, rng.randint(1, most)) for cell in cells or [(0, 0)]])


@pytest.mark.slow
@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_narrow_and_tiny_boards_read_back_alone_and_in_a_batch(format):
    rng = random.Random(format)
    puzzles = [puzzle for puzzle in (narrow(rng) for _ in range(1500)) if can_hold(format, puzzle)]
    texts = [formats.write(puzzle, format) for puzzle in puzzles]
    for puzzle, text in zip(puzzles, texts, strict=True):
        assert entry(text).puzzle == puzzle, text
    read = items(formats.format_named(format).gap.join(texts))
    assert [getattr(item, "puzzle", item) for item in read] == puzzles


@pytest.mark.parametrize(
    "batch",
    [
        "3,0,2/0,0,0/2,0,3//2,0,4/0,0,0",
        "2211.2222/..22.2..2/22..111.2/2.2.1..1.//........./........./1......../.........",
        ".1./1-1//8DD/397",
        ".112.2/21..22//....../1----2",
    ],
)
def test_small_or_crowded_boards_that_fit_together_stay_apart(batch):
    assert len(items(batch.replace("/", "\n"))) == 2


def test_has_with_three_columns_and_an_unknown_clue_is_no_list():
    rows = [f"{1 + i % 4}{1 + i // 4}{1 + i % 7}" for i in range(20)]
    puzzle = formats.parse("/".join([*rows, "?12"]), format="grid")
    assert entry(formats.write(puzzle, "has")).puzzle == puzzle


BANDS = ["2..2..1/......./.......", "3.1..../......./2.....1"]
TRIPLES = ["..3/2.3/.21/221", "..2/2.3/4.2/.22/223/422/.41/641"]


@pytest.mark.parametrize("format", ["grid", "unicode", "csv"])
@pytest.mark.parametrize(
    "boards",
    [
        BANDS,
        ["5", "2...2/...../...../...../2...2"],
        ["55", "2...2/...../...../...../2...2"],
        TRIPLES,
        ["112/312/513", "132/332/534", "151/552"],
        ["2...2...............2...2"],
        ["1234567/2.....2/......./2.....2"],
        ["112/313/512/132/334/533/151/551"],
    ],
)
def test_what_we_write_reads_back_though_it_has_another_reading(boards, format, capsys):
    assert run_app(["convert", *boards, "--from", "grid", "--to", format]) == 0
    read = items(capsys.readouterr().out)
    assert [item.puzzle for item in read] == [formats.parse(b, format="grid") for b in boards]


def test_only_what_is_at_risk_is_marked(capsys):
    assert formats.write(formats.parse(TRIPLES[0]), "csv").startswith("# as written\n0,0,3\n")
    assert run_app(["convert", "1....1", "2....2", "2.2/2.1"]) == 0
    assert capsys.readouterr().out == "1....1\n\n\n2....2\n\n2.2\n2.1\n"


@pytest.mark.slow
@pytest.mark.parametrize("format", ["grid", "unicode", "csv"])
def test_the_quick_reader_agrees_with_the_general_one(format, monkeypatch):
    rng = random.Random(7)
    puzzles = [narrow(rng) for _ in range(400)] + [p for p, _ in boards() if p.rules == CLASSIC]
    texts = [formats.write(puzzle, format).removeprefix("# as written\n") for puzzle in puzzles]
    texts += [f"{a}\n{b}" for a, b in pairwise(texts)]

    def readings():
        return [
            [(i.puzzle, i.format) if hasattr(i, "puzzle") else str(i) for i in items(t)]
            for t in texts
        ]

    with_quick = readings()
    for text, (first, *_) in zip(texts, with_quick, strict=True):
        assert quick.lone_grid(text, CLASSIC) in (None, first[0])
    monkeypatch.setattr(quick, "read", lambda context: None)
    assert readings() == with_quick
    with pytest.raises(PuzzleError, match="no islands"):
        formats.parse("...\n...\n")


@pytest.mark.slow
@pytest.mark.parametrize("format", ["grid", "unicode", "csv"])
def test_a_short_batch_of_one_width_reads_back(format):
    rng = random.Random(format)
    for _ in range(300):
        width, puzzles = rng.randint(1, 9), []
        for _ in range(rng.randint(2, 4)):
            height, share = rng.randint(1, 8), rng.choice([0.3, 0.9])
            cells = {(r, c) for r in range(height) for c in range(width) if rng.random() < share}
            rules = CLASSIC if format == "csv" else rng.choice([CLASSIC, CLASSIC, *ALL_RULES[:2]])
            islands = [(*cell, rng.randint(1, 8)) for cell in cells or [(0, 0)]]
            puzzles.append(Puzzle(height, width, islands, rules))
        text = formats.write(puzzles[0], format)
        for number, (above, below) in enumerate(pairwise(puzzles)):
            gap = Outline.of(below, None).gap_below(Outline.of(above, None), is_second=not number)
            text += gap + formats.write(below, format)
        assert [getattr(item, "puzzle", item) for item in items(text)] == puzzles, text
