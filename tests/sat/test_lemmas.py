"""Lemmas and parents lose no solution, `audit` accepts them, and it accepts nothing false."""

import json
import random
from collections import Counter
from itertools import product

import networkx as nx
import pytest

from benchmarks.families import FAMILIES, boards
from bridges_sat import Answer, Puzzle, Rules, audit_certificate, certify, load, verify
from bridges_sat.audit.clauses import follows
from bridges_sat.audit.lanes import LaneTable
from bridges_sat.audit.parents import GROUNDS
from bridges_sat.audit.reading import Claim
from bridges_sat.model.solution import counts_of
from bridges_sat.sat import flow, recount, rooms
from bridges_sat.sat.bounds import tighten
from bridges_sat.sat.counting import Kind
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.loop import Search
from bridges_sat.sat.quota import Quota
from bridges_sat.sat.recount import Recount
from bridges_sat.sat.solver import Solver
from bridges_sat.support.deadline import Deadline
from tests.boards import SHARED, needs_shared, random_board
from tests.brute_force import all_solutions
from tests.programs import ROOT


@pytest.fixture(scope="module")
def cases():
    puzzles = [random_board(seed, most_islands=11) for seed in range(1200)]
    return [(p, [counts_of(p, Answer(found)) for found in all_solutions(p)]) for p in puzzles]


@pytest.fixture
def _tiny_rooms(monkeypatch):
    monkeypatch.setattr(rooms, "PATCH", 2)
    monkeypatch.setattr(flow, "MIN_COMPONENT", 0)


def some_literals(rng, variables, most):
    chosen = rng.sample(range(1, variables + 1), min(variables, rng.randint(0, most)))
    return [rng.choice((v, -v)) for v in chosen]


def with_parents(puzzle, counts):
    """The true literals of a solution, with a spanning forest that is rooted at island 0."""
    encoding, lanes = Encoding(puzzle), puzzle.geometry.lanes
    graph = nx.empty_graph(len(puzzle.islands))
    graph.add_edges_from(ends for ends, count in zip(lanes, counts, strict=True) if count)
    arcs = {(child, parent) for parent, child in nx.dfs_edges(graph)}
    named = enumerate([arc for a, b in lanes for arc in ((a, b), (b, a))], encoding.variables + 1)
    return {*encoding.literals(counts), *(v if arc in arcs else -v for v, arc in named)}


@pytest.mark.slow
@pytest.mark.usefixtures("_tiny_rooms")
def test_a_lemma_holds_for_every_solution_and_passes_the_audit(cases):
    rng, seen = random.Random(0), Counter()
    for (puzzle, solutions), _ in product(cases[:500], range(2)):
        for bounds in {"plain": None, "tight": tighten(puzzle, Deadline())}.values():
            encoding = Encoding(puzzle, bounds)
            fixed = some_literals(rng, encoding.variables, 3)
            for cut in Recount(encoding, Deadline()).run(fixed, Quota(0))[0]:
                seen[cut.ground] += 1
                assert all(set(cut.clause) & set(encoding.literals(s)) for s in solutions), puzzle
                claim = Claim(cut.ground, list(cut.clause), sorted(cut.islands))
                assert (
                    bounds or cut.ground == "implied" or follows(LaneTable(puzzle), claim, None)
                ), (puzzle, claim)
    assert all(seen[ground] for ground in ("cut", "implied", *Kind)), seen


@pytest.mark.slow
def test_the_clauses_for_parents_pass_the_audit(cases):
    seen = Counter()
    for puzzle, _ in cases:
        cuts = []
        search = Search(Encoding(puzzle), Solver(Deadline()), on_cut=cuts.append)
        search.speedups.use_parents()
        search.find()
        for clause, islands, ground, _ in cuts:
            seen[ground] += 1
            if ground in ("parent", "way", "last", "bare"):
                assert follows(LaneTable(puzzle), Claim(ground, list(clause), list(islands)), None)
    assert min(seen["parent"], seen["way"], seen["last"]) > 100
    assert seen["bare"] > 3


@pytest.mark.slow
def test_audit_accepts_no_forged_lemma(cases):
    rng, accepted = random.Random(1), Counter()
    for puzzle, solutions in cases:
        board, size = LaneTable(puzzle), len(puzzle.islands)
        models = [with_parents(puzzle, counts) for counts in solutions[:3]]
        for model, ground, _ in product(models, (*Kind, "bare", *GROUNDS), range(4)):
            # All of a solution is the strongest false claim that there is, and a part is another.
            known = [v for v in model if abs(v) <= board.variables or ground in GROUNDS]
            part = rng.choice((known, rng.sample(known, len(known) // 2)))
            islands = rng.sample(range(size), rng.choice((0, 1, size, rng.randint(1, size))))
            assert not follows(board, Claim(ground, [-v for v in part], islands), None), puzzle
            flipped = [rng.choice((v, -v)) for v in part]
            accepted[ground] += follows(board, Claim(ground, flipped, islands), None)
    assert all(accepted[ground] for ground in ("odd", "demand", "parent", "way", "last"))


@pytest.mark.slow
@pytest.mark.parametrize("family", FAMILIES)
def test_a_hard_family_is_decided_and_certified(family):
    for puzzle in boards(family, 200, range(2)):
        written = certify(puzzle, timeout=120)
        assert audit_certificate(written.text).verdict == written.status, puzzle.name


def test_a_thin_room_is_refuted_by_its_own_lemma():
    (puzzle,) = boards("thin room", 300, [0])
    cuts, encoding = [], Encoding(puzzle, tighten(puzzle, Deadline()))
    assert Search(encoding, Solver(Deadline()), on_cut=cuts.append).find() is None
    assert Kind.THIN in {cut.ground for cut in cuts}
    text = certify(puzzle, timeout=120).text
    assert '["thin"' in text
    assert audit_certificate(text).verdict == "impossible"


def test_a_door_that_the_flow_shuts_ends_the_count(monkeypatch):
    monkeypatch.setattr(recount, "rooms", None)
    (puzzle,) = boards("corridor", 250, [0])
    counting = Recount(Encoding(puzzle, tighten(puzzle, Deadline())), Deadline())
    assert counting.refutes([], Quota(0))


def test_a_bare_tree_gets_no_variable_for_a_double_bridge():
    (puzzle,) = boards("0% doubles", 250, [0])
    rounds = []
    assert verify(puzzle, trace=rounds.append).solutions
    assert verify(puzzle).stats.variables < len(puzzle.geometry.lanes)
    assert all(bridge.count == 1 for each in rounds for bridge in each.candidate.bridges)


def test_a_tight_room_has_nothing_to_give_to_an_unknown_clue():
    cells = [(2 * row, 2 * column) for row in range(7) for column in range(7)]
    room = [(row, column, 3 if row or column else None) for row, column in cells]
    puzzle = Puzzle(13, 15, [*room, (2, 14, None), (10, 14, None)])
    written = certify(puzzle, timeout=120)
    assert written.stats.conflicts < 20_000
    assert audit_certificate(written.text).verdict == "impossible"


def lattice_without_loops(clue, others, connected=True):
    clues = dict.fromkeys(product(range(0, 36, 2), repeat=2), clue) | others
    rules = Rules(allow_loops=False, connected=connected)
    return Puzzle(35, 35, [(*cell, clue) for cell, clue in clues.items()], rules)


@pytest.mark.slow
@pytest.mark.parametrize(("clue", "others"), [(2, {(16, 18): None}), (4, {(8, 8): 1, (20, 22): 1})])
def test_a_few_odd_clues_out_do_not_hide_a_loop(clue, others):
    written = certify(lattice_without_loops(clue, others), timeout=120)
    assert written.stats.rounds < 200
    assert audit_certificate(written.text).verdict == "impossible"


@pytest.mark.parametrize(
    ("clue", "unknown", "connected"),
    [(2, [(16, 18)], False), (3, [(4, 6), (8, 28), (16, 16), (26, 10), (30, 24)], True)],
)
def test_the_ends_left_over_are_first_tried_at_unknown_clues(clue, unknown, connected):
    result = verify(lattice_without_loops(clue, dict.fromkeys(unknown), connected), timeout=120)
    assert result.status == "multiple"
    assert result.stats.rounds < 100
    assert result.stats.conflicts < 10_000


@pytest.mark.slow
@needs_shared
@pytest.mark.parametrize("name", ["rooms_of_2s", "rooms_of_3s", "corridor", "threes_no_loops"])
def test_the_hard_impossible_boards_are_certified(name):
    (puzzle,) = load(SHARED / "hard" / f"{name}.txt")
    assert verify(puzzle, timeout=120).stats.rounds < 50
    text = certify(puzzle, timeout=120).text
    assert audit_certificate(text).verdict == "impossible"
    assert audit_certificate(json.dumps(json.loads(text) | {"version": 1})).status == "invalid"


def test_the_stored_certificate_of_version_2_is_still_valid():
    text = (ROOT / "tests" / "fixtures" / "certificate-v2.json").read_text()
    assert {"parent", "way", "last", "odd"} <= {claim[0] for claim in json.loads(text)["clauses"]}
    assert audit_certificate(text).verdict == "impossible"
