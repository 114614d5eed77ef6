"""Branching on the linear relaxation loses no solution, and `audit` accepts only true sums."""

import json
import random
from collections import Counter
from functools import partial
from itertools import product

import pytest

from benchmarks.stalls import lattice
from bridges_sat import Answer, Puzzle, Rules, audit_certificate, certificates, certify, verify
from bridges_sat.audit.clauses import follows
from bridges_sat.audit.lanes import LaneTable
from bridges_sat.audit.linear import refutes_linear
from bridges_sat.audit.reading import Claim, Term
from bridges_sat.model.solution import counts_of
from bridges_sat.sat.bounds import Ranges, plain_bounds, tighten
from bridges_sat.sat.branching import Branching
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.linear import LinearProgram
from bridges_sat.sat.quota import Quota
from bridges_sat.sat.recount import Recount
from bridges_sat.sat.solver import Solver
from bridges_sat.sat.tuning import Tuning
from bridges_sat.support.deadline import Deadline
from tests.boards import board, random_board
from tests.brute_force import all_solutions
from tests.programs import ROOT

KINDS = ("clue", "lanes", "odd", "crossing", "forest", "spanning")
STALLS = [
    "3?333...../33333...../33333333?3/3333333333/3?33333333/.....33333/.....33333",
    "33?3333?/33333343/33333433/33333333/33333333/33333333/33333333/33333333",
]


def solved(puzzle):
    return puzzle, [counts_of(puzzle, Answer(found)) for found in all_solutions(puzzle)]


@pytest.fixture(scope="module")
def cases():
    """Clues planted with loops, on boards that forbid them, are often just short of a solution."""
    planted = [random_board(seed, most_islands=12) for seed in range(500)]
    rules = (Rules(p.rules.max_bridges, False, p.rules.connected) for p in planted)
    return [
        solved(Puzzle(p.height, p.width, p.islands, r)) for p, r in zip(planted, rules, strict=True)
    ]


@pytest.mark.slow
def test_the_branching_refutes_exactly_the_nodes_without_a_solution(cases):
    rng, kinds = random.Random(0), Counter()
    for (puzzle, solutions), tight in product(cases, (False, True)):
        bounds = tighten(puzzle, Deadline()) if tight else plain_bounds(puzzle)
        if bounds is None or not (encoding := Encoding(puzzle, bounds)).variables:
            continue
        ranges, program, cuts = Ranges(puzzle, Deadline(), bounds), LinearProgram(encoding), []
        fixed = [rng.choice((1, -1)) * rng.randint(1, encoding.variables)]
        if not ranges.limit(map(encoding.limit, fixed)) or not all(puzzle.geometry.lanes_at):
            continue
        count = partial(program.refute, charge=lambda steps: None)
        choose = partial(program.most_fractional, set())
        refuted = Branching(encoding, ranges, cuts.append, count, encoding.lanes, choose).refute(
            fixed
        )
        models = [set(encoding.literals(counts)) for counts in solutions]
        assert refuted == all(fixed[0] not in model for model in models), puzzle
        for clause, _, ground, terms in cuts:
            assert all(model.intersection(clause) for model in models), puzzle
            kinds.update({term.kind for term in terms})
            if ground == "linear" and not tight:
                claim = Claim(ground, clause, [], [Term(k, w, [*on]) for k, w, on in terms])
                assert follows(LaneTable(puzzle), claim, None), puzzle
    assert all(kinds[kind] for kind in KINDS), kinds


@pytest.mark.slow
def test_audit_accepts_no_term_that_a_solution_breaks(cases):
    """A sum can be false of a solution only if one of its terms is."""
    rng, accepted = random.Random(1), Counter()
    for puzzle, solutions in [*cases[:200], *map(solved, map(random_board, range(300)))]:
        table, size = LaneTable(puzzle), len(puzzle.islands)
        sets = [rng.sample(range(size), n) for n in (1, 1, rng.randint(1, size), size)]
        sets += [[*a, *b] for a, b in product(table.lanes[:9], table.lanes[-9:])][::3]
        for counts, kind, weight, islands in product(solutions[:2], KINDS, (1, -1), sets):
            terms = [Term(kind, weight, islands)]
            box = {lane: (count, count) for lane, count in enumerate(counts)}
            assert not refutes_linear(table, box, terms), (puzzle, terms)
            for count in (0, 1):
                accepted[kind] += refutes_linear(table, dict.fromkeys(box, (count, count)), terms)
    assert all(accepted[kind] for kind in KINDS), accepted


@pytest.mark.slow
def test_implied_clauses_are_steps_that_audit_accepts(monkeypatch):
    run = Recount.run
    monkeypatch.setattr("bridges_sat.sat.recount.ISLANDS_PER_SPARE_DEGREE", 0)
    monkeypatch.setattr(Recount, "run", lambda self, fixed, _: run(self, fixed, Quota()))
    monkeypatch.setattr(certificates, "Solver", partial(Solver, tuning=Tuning(recount_after=0)))
    rng, linear, cells = random.Random(2), 0, list(product(range(4), range(5)))
    for _ in range(60):
        islands = [
            (*cell, rng.choice([3] * 12 + [4, 2, None, None])) for cell in rng.sample(cells, 19)
        ]
        puzzle = Puzzle(4, 5, islands, Rules(allow_loops=False))
        text = certify(puzzle).text
        assert audit_certificate(text).verdict == verify(puzzle, engine="backtrack").status, puzzle
        linear += '["linear"' in text
    assert linear > 3


@pytest.mark.slow
@pytest.mark.parametrize(
    "puzzle",
    [
        *(board(rows, Rules(allow_loops=False)) for rows in STALLS),
        *map(lattice, (14, 38, 43, 236, 333, 450, 494)),
    ],
)
def test_a_lattice_with_unknown_clues_is_refuted_by_counting(puzzle):
    written = certify(puzzle, timeout=300)
    assert written.stats.conflicts < 60_000
    assert written.stats.rounds < 1_500
    assert audit_certificate(written.text).verdict == "impossible"


@pytest.mark.slow
def test_the_branching_finds_solutions_too():
    result = verify(lattice(1725), timeout=300)
    assert (result.status, result.stats.rounds < 1_000) == ("multiple", True)


def test_the_stored_certificate_of_version_3_is_still_valid():
    fields = json.loads((ROOT / "tests" / "fixtures" / "certificate-v3.json").read_text())
    assert audit_certificate(json.dumps(fields)).verdict == "impossible"
    assert "version 2" in audit_certificate(json.dumps(fields | {"version": 2})).reason
    terms = next(terms for ground, _, terms in fields["clauses"] if ground == "linear")
    for terms[:] in ([], [["clue", 1]], [["clue", 1.0, [0]]], [["clue", 1, [99]]], [0]):
        assert audit_certificate(json.dumps(fields)).status == "invalid"
