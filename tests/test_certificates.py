"""True certificates pass `audit` and an outside checker, and forged ones fail."""

import json
import pickle
import random
import re
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path

import dratify
import pytest

from bridges_sat import puzzle_io
from bridges_sat.audit import audit_certificate
from bridges_sat.audit.clauses import blocking_box, follows
from bridges_sat.audit.lanes import LaneTable
from bridges_sat.audit.proof import UnitPropagator
from bridges_sat.audit.reading import MAX_BYTES, Claim
from bridges_sat.audit.sums import refutes
from bridges_sat.certificates import certify
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Rules
from bridges_sat.model.solution import Answer, counts_of
from bridges_sat.support.deadline import Deadline
from tests.boards import SHARED, board, needs_shared, random_board
from tests.brute_force import all_solutions
from tests.test_layout import SOURCES, imports

FIXTURES = Path(__file__).parent / "fixtures"
# Its clues allow two closed rings as well, so the proof needs a cut.
LADDER = board("2.2.2.2/......./2.2.2.2", Rules(max_bridges=1))


def certificate(puzzle):
    return json.loads(certify(puzzle).text)


def audit(fields):
    return audit_certificate(json.dumps(fields))


def outside_checker_accepts(fields):
    clauses = [literals for _, literals, _ in fields["clauses"]]
    variables = max((abs(literal) for clause in clauses for literal in clause), default=0)
    lines = [f"p cnf {variables} {len(clauses)}", *(" ".join(map(str, [*c, 0])) for c in clauses)]
    return dratify.check_proof(
        dratify.parse_dimacs("\n".join(lines)), "\n".join(fields["proof"])
    ).ok


@pytest.mark.slow
def test_every_verdict_on_small_boards_is_certified():
    seen = Counter()
    for seed in range(900):
        puzzle = random_board(seed, side=6, most_islands=16)
        written = certify(puzzle)
        found, fields = audit_certificate(written.text), json.loads(written.text)
        assert (found.status, found.verdict) == ("valid", written.status), seed
        assert found.puzzle == puzzle
        assert not fields["proof"] or outside_checker_accepts(fields), seed
        seen.update({ground for ground, _, _ in fields["clauses"]})
        seen[fields["argument"] and fields["argument"]["kind"]] += 1
    wanted = "order crossing clue pair cut loop block odd demand too-few too-many"
    assert seen.keys() >= set(wanted.split())


@pytest.mark.slow
@needs_shared
@pytest.mark.parametrize("name", ["easy", "medium", "hard", "variants"])
def test_tatham_puzzles_are_certified(name):
    for puzzle in puzzle_io.load(SHARED / "tatham" / f"{name}.txt"):
        fields = certificate(puzzle)
        assert (audit(fields).status, fields["verdict"]) == ("valid", "unique")
        assert outside_checker_accepts(fields)


def test_an_argument_may_rest_on_forced_lanes():
    fields = certificate(board("23./461/.33/453"))
    assert audit(fields).status == "valid"
    assert audit(fields | {"clauses": []}).reason == "The counting argument is wrong."


def test_the_stored_certificate_of_version_1_is_still_valid():
    found = audit_certificate((FIXTURES / "certificate-v1.json").read_bytes())
    assert (found.status, found.verdict, found.puzzle) == ("valid", "unique", LADDER)
    assert pickle.loads(pickle.dumps(found)) == found


def first(fields, ground):
    return next(claim for claim in fields["clauses"] if claim[0] == ground)


def change_a_clue(fields):
    fields["puzzle"]["islands"][1][2] = 3


def forget_a_clue(fields):
    fields["puzzle"]["islands"][1][2] = None


def drop_a_lane_from_a_cut(fields):
    first(fields, "cut")[1].pop()


def cut_round_all_islands(fields):
    fields["clauses"].append(["cut", [], list(range(8))])


def cut_round_no_island(fields):
    fields["clauses"].append(["cut", [], []])


def add_a_clause(fields):
    fields["clauses"].append(["clue", [-4], [1]])


def shorten_the_blocking_clause(fields):
    first(fields, "block")[1].pop()


def cut_off_the_proof(fields):
    fields["proof"].pop()


def leave_out_the_cuts(fields):
    fields["clauses"] = [claim for claim in fields["clauses"] if claim[0] != "cut"]


def drop_connectivity(fields):
    fields["puzzle"]["rules"]["connected"] = False


def call_it_impossible(fields):
    fields.update(verdict="impossible", solutions=[])


def call_it_multiple(fields):
    fields.update(verdict="multiple", solutions=fields["solutions"] * 2, clauses=[], proof=[])


def drop_a_bridge(fields):
    fields["solutions"][0].pop()


def take_a_step_on_a_new_variable(fields):
    fields["proof"].insert(0, "99 0")


def delete_the_empty_clause_for_a_proof(fields):
    fields["proof"] = ["d 0"]


@pytest.mark.parametrize(
    ("forge", "reason"),
    [
        (change_a_clue, "Solution 1 breaks a rule"),
        (forget_a_clue, "does not follow from the rules"),
        (drop_a_lane_from_a_cut, "does not follow from the rules"),
        (cut_round_all_islands, "does not follow from the rules"),
        (cut_round_no_island, "does not follow from the rules"),
        (add_a_clause, "does not follow from the rules"),
        (shorten_the_blocking_clause, "does not follow from the rules"),
        (cut_off_the_proof, "stops before the empty clause"),
        (leave_out_the_cuts, "of the proof does not follow"),
        (drop_connectivity, "does not follow from the rules"),
        (call_it_impossible, "does not follow from the rules"),
        (call_it_multiple, "two solutions are the same"),
        (drop_a_bridge, "Solution 1 breaks a rule"),
        (take_a_step_on_a_new_variable, "names no variable"),
        (delete_the_empty_clause_for_a_proof, "stops before the empty clause"),
    ],
)
def test_forgeries_fail(forge, reason):
    fields = certificate(LADDER)
    assert audit(fields).status == "valid"
    forge(fields)
    found = audit(fields)
    assert (found.status, found.puzzle) == ("invalid", None)
    assert reason in found.reason


def test_a_rat_step_is_refused():
    """The unit 1 is RAT where no clause has -1, but it is not implied."""
    fields = certificate(board("?.?"))
    fields.update(verdict="impossible", solutions=[], proof=["1 0", "0"])
    assert audit(fields).reason == "Step 1 of the proof does not follow."


def test_between_two_unknown_clues_a_blocking_clause_must_block_more_bridges_too():
    fields = certificate(board("?.?"))
    clauses = [["clue", [1], [0]], ["block", [-1], []]]
    fields.update(verdict="unique", solutions=[[[0, 0, 0, 2, 1]]], clauses=clauses, proof=["0"])
    assert audit(fields).reason == "Clause 2 does not follow from the rules."


@pytest.mark.slow
def test_no_random_clause_or_argument_that_is_accepted_loses_a_solution():
    accepted = Counter()
    for seed in range(120):
        rng, puzzle = random.Random(seed), random_board(seed, side=3, most_islands=7)
        grid, solutions = LaneTable(puzzle), sorted(all_solutions(puzzle))
        if not solutions:
            continue
        most, size = grid.max_bridges, len(puzzle.islands)
        models = [
            {
                (lane * most + k) * (1 if count >= k else -1)
                for lane, count in enumerate(counts_of(puzzle, Answer(bridges)))
                for k in range(1, most + 1)
            }
            for bridges in solutions
        ]
        blocked = blocking_box(grid, Answer(solutions[0]))
        for _ in range(150):
            islands = rng.sample(range(size), min(size, rng.choice((0, 1, 2, 4, size))))
            pool = sorted(rng.choice(models))
            false = rng.sample(pool, rng.randint(0, len(pool)))
            for ground in ("order", "crossing", "clue", "pair", "cut", "loop", "block"):
                spared = models[1:] if ground == "block" else models
                if follows(grid, Claim(ground, [-x for x in false], islands), blocked):
                    accepted[ground] += 1
                    assert not any(model.issuperset(false) for model in spared), seed
            for kind in ("odd", "demand", "too-few", "too-many"):
                assert not refutes(grid, grid.box(false), kind, islands), seed
    assert accepted.keys() == {"block"}


def test_unit_propagation_accepts_only_what_is_implied():
    accepted = 0
    for seed in range(300):
        rng, formula = random.Random(seed), UnitPropagator(Deadline())
        models = [{v * s for v, s in enumerate(signs, 1)} for signs in product((1, -1), repeat=5)]
        for _ in range(25):
            clause = [rng.choice((1, -1)) * rng.randint(1, 5) for _ in range(rng.randint(1, 4))]
            left = [model for model in models if model.intersection(clause)]
            if formula.implies(clause):
                accepted += bool(models)
                assert left == models
            formula.add(clause)
            models = left
            assert all(model >= formula.true for model in models)
    assert accepted > 1000


def places(value):
    """Each container within a JSON value, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.slow
@pytest.mark.parametrize("text", ["22/22", "1.2", "?.?"])
def test_junk_in_any_place_is_refused_or_leaves_the_verdict_true(text):
    fields = certificate(board(text))
    for holder, key in list(places(fields)):
        old = holder[key]
        for holder[key] in (None, True, -1, 0, 1, 3, 1.0, 10**30, "", "0", [], [[]], {}):
            try:
                found = audit(fields)
            except PuzzleError:
                assert key in ("format", "version")
                continue
            if found.status == "valid" and found.puzzle.height < 9:
                solutions = min(2, len(all_solutions(found.puzzle)))
                assert found.verdict == ("impossible", "unique", "multiple")[solutions]
        holder[key] = old


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda text: text[: len(text) // 2], "The JSON is broken at line"),
        (lambda text: text.replace('"verdict"', '"verdict": "multiple", "verdict"'), "twice"),
        (lambda text: text.replace("null", "[" * 100_000), "lists too deep"),
        (lambda text: text.replace("null", "9" * 100_000), "a number too long"),
        (lambda text: text.replace('"height": 3', '"height": 99999'), "each side must be"),
        (lambda text: text.replace('"verdict"', '"note": "", "verdict"'), "just these keys"),
    ],
)
def test_damaged_files_are_invalid(damage, reason):
    assert reason in audit_certificate(damage(certify(LADDER).text)).reason


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_certificate_saved_on_windows_is_read(encoding):
    data = certify(LADDER).text.replace("\n", "\r\n").encode(encoding)
    assert audit_certificate(data).status == "valid"


def test_other_files_are_bad_input():
    with pytest.raises(PuzzleError, match="not a certificate"):
        audit_certificate(b"\x89PNG\x00\xff")
    with pytest.raises(PuzzleError, match="version 4"):
        audit(certificate(LADDER) | {"version": 4})
    with pytest.raises(PuzzleError, match="at most 64 MiB"):
        audit_certificate(bytes(MAX_BYTES + 1))


def test_no_time_gives_no_certificate_and_no_judgement():
    assert certify(LADDER, timeout=0).text is None
    assert audit_certificate(certify(LADDER).text, timeout=0).status == "unknown"


def test_audit_loads_no_solver_and_no_encoder():
    script = (
        "import sys; from bridges_sat.cli.app import run_app; "
        f"assert run_app(['audit', {str(FIXTURES / 'certificate-v1.json')!r}]) == 0; "
        "assert not {'pysat', 'networkx', 'bridges_sat.sat.encode'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=FIXTURES.parents[1])


def test_the_auditor_imports_only_what_it_says_it_trusts():
    names = {name for file in SOURCES if file.startswith("audit/") for name in imports(file)}
    used = {name.split(".")[2] for name in names if re.match(r"bridges_sat\.(?!audit)", name)}
    assert used == {"puzzle", "solution", "checker", "errors", "deadline"}
