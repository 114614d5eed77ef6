"""Windows and tiles alone solve a board, and each piece looks only at its own part of it."""

import random
from dataclasses import replace
from itertools import compress
from statistics import median

import pytest

from benchmarks.families import boards
from bridges_sat import Rules, verify
from bridges_sat.bench.boards import planted
from bridges_sat.model.checker import checked_solution
from bridges_sat.model.result import Effort
from bridges_sat.sat.bounds import tighten
from bridges_sat.sat.cuts import GroupFinder
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.large import windows
from bridges_sat.sat.large.blocks import Blocks
from bridges_sat.sat.large.pieces import Patchwork
from bridges_sat.sat.large.tiles import join_groups, second_solution
from bridges_sat.sat.large.windows import first_candidate
from bridges_sat.sat.tuning import Tuning
from bridges_sat.sat.union_find import UnionFind
from bridges_sat.support.deadline import Deadline

APART = Rules(connected=False)


def patchwork(puzzle, **tuning):
    whole = Encoding(puzzle, tighten(puzzle, Deadline()))
    return Patchwork(whole, Deadline(), Effort(), Tuning(**tuning))


def test_blocks_keep_track_of_the_groups():
    rng, geometry = random.Random(0), planted(300, 25, 5).geometry
    counts, islands = [0] * len(geometry.lanes), range(len(geometry.cells))
    blocks = Blocks(geometry, counts, 20)
    assert max(map(len, blocks.islands.values())) <= 20
    for _ in range(60):
        blocks.update({rng.randrange(len(counts)): rng.randrange(3) for _ in range(20)})
        sets = UnionFind(len(islands), compress(geometry.lanes, counts))
        group = blocks.groups(rng.sample(islands, 100))
        pairs = {(number, sets.find(island)) for island, number in group.items()}
        assert len(pairs) == len(set(group.values())) == len(set(map(sets.find, group)))


def test_tiles_join_the_groups_of_a_candidate():
    puzzle = planted(1200, 50, 5)
    work = patchwork(puzzle, tile=200)
    whole = Encoding(replace(puzzle, rules=APART), tighten(puzzle, Deadline()))
    apart = Patchwork(whole, Deadline(), Effort(), Tuning(window=300))
    assert first_candidate(apart)
    work.blocks.update(dict(enumerate(apart.counts)))
    assert GroupFinder(work.whole).cuts(work.whole.literals(work.counts))
    assert join_groups(work)
    assert checked_solution(puzzle, work.counts) != checked_solution(puzzle, second_solution(work))


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules(), Rules(allow_loops=False)])
def test_windows_are_small_and_close_no_forbidden_loop(rules, monkeypatch):
    sizes, solve = [], Patchwork.solve

    def spy(work, piece, *rest):
        sizes.append(len(piece.islands))
        return solve(work, piece, *rest)

    monkeypatch.setattr(Patchwork, "solve", spy)
    work = patchwork(replace(planted(1500, 50, 0), rules=rules), window=200)
    assert first_candidate(work)
    assert median(sizes) < 500
    assert max(sizes) < 1200
    assert all(
        cut.ground == "cut"
        for cut in GroupFinder(work.whole).cuts(work.whole.literals(work.counts))
    )


@pytest.mark.slow
def test_windows_that_fail_and_go_back_still_give_a_candidate(monkeypatch):
    margins, window = [], windows._window

    def spy(work, decided, block, ahead, margin, joining):
        margins.append(margin)
        return window(work, decided, block, ahead, margin, joining)

    monkeypatch.setattr(windows, "_window", spy)
    for seed in range(20):
        puzzle = replace(planted(200, 25, 5, seed), rules=APART)
        work = patchwork(puzzle, window=40)
        assert first_candidate(work)
        assert checked_solution(puzzle, work.counts).bridges
    assert sum(map(bool, margins)) > 10


def test_a_window_whose_groups_cannot_be_joined_still_meets_its_clues(monkeypatch):
    puzzle, solve = planted(600, 50, 5), Patchwork.solve

    def unable_to_join(work, piece, graph, *rest):
        late = work.effort.rounds > 10
        return None if graph.links and late else solve(work, piece, graph, *rest)

    monkeypatch.setattr(Patchwork, "solve", unable_to_join)
    work = patchwork(puzzle, window=60)
    assert first_candidate(work)
    assert checked_solution(replace(puzzle, rules=APART), work.counts).bridges


def test_tiles_grow_until_they_join_the_groups(monkeypatch):
    puzzle, solve = planted(1500, 25, 0), Patchwork.solve
    work = patchwork(puzzle, window=60, tile=20)
    assert first_candidate(work)
    assert GroupFinder(work.whole).cuts(work.whole.literals(work.counts))

    def only_when_large(work, piece, *rest):
        return solve(work, piece, *rest) if len(piece.islands) > 200 else None

    monkeypatch.setattr(Patchwork, "solve", only_when_large)
    assert join_groups(work)
    assert checked_solution(puzzle, work.counts).bridges


@pytest.mark.slow
@pytest.mark.parametrize("family", ["two rooms", "thin room"])
def test_pieces_give_way_to_a_count_that_refutes_the_board(family):
    (puzzle,) = boards(family, 4000, [0])
    result = verify(puzzle, timeout=120)
    assert result.status == "impossible"
    assert result.stats.conflicts < 150_000
