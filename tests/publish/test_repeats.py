import random
from pathlib import Path

from bridges_sat.model.puzzle import Puzzle, Rules
from bridges_sat.publish.repeats import RepeatIndex, repeats
from tests.boards import board


def orientations(puzzle):
    for _ in range(4):
        turned = [(c, puzzle.height - 1 - r, clue) for r, c, clue in puzzle.islands]
        puzzle = Puzzle(puzzle.width, puzzle.height, turned)
        mirrored = [(r, puzzle.width - 1 - c, clue) for r, c, clue in puzzle.islands]
        yield from (puzzle, Puzzle(puzzle.height, puzzle.width, mirrored))


def test_repeats_are_found_in_all_eight_orientations():
    turns = list(orientations(board("....../1.3.?./....../..1...")))
    assert len(set(turns)) == 8
    assert list(repeats(turns)) == [(n, (0, True)) for n in range(1, 8)]


def test_margins_do_not_count_but_clues_and_rules_do():
    puzzles = [board("1.1"), board("..../.1.1"), board("2.2"), board("1.1", Rules(1))]
    assert list(repeats(puzzles)) == [(1, (0, False))]


def test_the_index_agrees_with_comparing_every_pair():
    def shape(puzzle):
        top, left = (min(island[axis] for island in puzzle.islands) for axis in (0, 1))
        return {(r - top, c - left, clue) for r, c, clue in puzzle.islands}

    chance, cells = random.Random(1), [(r, c) for r in range(3) for c in range(4)]
    puzzles = [
        Puzzle(3, 4, [(*cell, chance.choice([1, None])) for cell in chance.sample(cells, 3)])
        for _ in range(150)
    ]
    index, shapes = RepeatIndex(puzzles), list(map(shape, puzzles))
    for puzzle in puzzles:
        turned = list(map(shape, orientations(puzzle)))
        wanted = [(n, each != shape(puzzle)) for n, each in enumerate(shapes) if each in turned]
        assert list(index.matches(puzzle)) == wanted


def test_a_repeat_is_named_by_its_file_and_its_number_in_the_book(run):
    Path("a.txt").write_text("2.2\n...\n2.2\n\n1.2\n...\n..1\n")
    Path("b.txt").write_text("2.1\n...\n1..\n")
    error = run("book", "a.txt", "b.txt", "-o", "book.pdf")[2]
    assert "b.txt: puzzle 3 repeats puzzle 2 (a.txt:5), turned or mirrored." in error
    error = run("book", "a.txt", "b.txt", "--sort", "-o", "book.pdf")[2]
    assert "b.txt: puzzle 2 repeats puzzle 1 (a.txt:5), turned or mirrored." in error
