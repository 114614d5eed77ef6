"""`verify`, `check`, `fix` and `audit` as a user runs them."""

import json
from pathlib import Path

import pytest

AMBIGUOUS, UNIQUE = "3.3/.../3.3", "2.2/.../2.2"
MISPRINT = "9x9:4b4a5b3a2b3a1b2ha2a1a4c4a4a3a2a3c2a8a4ah2b2a1b2a3b2a4b2"


def test_verify_prints_the_verdict_first(run):
    assert run("verify", UNIQUE) == (0, "unique\n", "")
    code, out, _ = run("verify", AMBIGUOUS)
    assert (code, out.split("\n")[0]) == (1, "multiple")
    assert "Solution 2" in out
    assert "row 1, column 1 to row 1, column 3: 1 or 2" in out


def test_without_a_diagnosis_two_solutions_remain(run):
    _, out, _ = run("verify", AMBIGUOUS, "--no-why")
    assert "where they differ" in out
    assert "settled" not in out


def test_the_misprinted_9x9_has_seven_changes_all_unique(run):
    code, out, _ = run("verify", MISPRINT, "--json")
    fields = json.loads(out)
    assert (code, fields["conflict"], fields["complete"]) == (1, [], True)
    assert "79" in fields["reason"]
    assert [change["unique"] for change in fields["changes"]] == [True] * 7


def test_a_batch_gives_verdicts_alone_unless_asked_why(run):
    batch = ["verify", UNIQUE, AMBIGUOUS, "1.2/..."]
    out = f"{UNIQUE}: unique\n{AMBIGUOUS}: multiple\n1.2/...: impossible\n"
    assert run(*batch) == (1, out, "")
    assert "open_lanes" not in run(*batch, "--json")[1]
    assert "open_lanes" in run(*batch, "--json", "--why")[1]


def test_a_diagnosis_out_of_time_is_marked_incomplete(run, monkeypatch):
    monkeypatch.setattr("bridges_sat.diagnosis.BUDGET", 0)
    for puzzle in (AMBIGUOUS, MISPRINT, "2.2.?/...../....."):
        code, out, _ = run("verify", puzzle)
        assert (code, "Incomplete: time ran out" in out) == (1, True)
        assert json.loads(run("verify", puzzle, "--json")[1])["complete"] is False


@pytest.mark.parametrize("command", ["verify", "check", "fix"])
def test_no_time_is_exit_3(run, command):
    assert run(command, AMBIGUOUS, "--timeout", "1e-9")[0] == 3


def test_with_a_picture_the_words_go_to_stderr(run):
    code, out, err = run("verify", AMBIGUOUS, "-o", "why.svg")
    assert (code, out, err.split("\n")[0]) == (1, "", "multiple")
    assert Path("why.svg").read_text().count("<svg") == 1
    assert run("verify", AMBIGUOUS, "--to", "csv")[0] == 2


@pytest.mark.parametrize("puzzle", [UNIQUE, AMBIGUOUS, MISPRINT])
def test_a_certificate_goes_from_verify_to_audit(run, puzzle):
    verdict = run("verify", puzzle, "--certificate", "proof.json")[1].split("\n")[0]
    code, out, _ = run("audit", "proof.json")
    assert (code, out.split("\n")[0]) == (0, "valid")
    assert out.endswith(run("convert", puzzle)[1])
    assert json.loads(run("audit", "proof.json", "--json")[1])["verdict"] == verdict


def test_audit_exits_1_for_a_forgery_and_2_for_another_file(run):
    run("verify", UNIQUE, "--certificate", "proof.json")
    Path("forged.json").write_text(Path("proof.json").read_text().replace("[0, 0, 2]", "[0, 0, 1]"))
    Path("other.json").write_text("{}")
    assert [run("audit", name)[0] for name in ("forged.json", "other.json", "none")] == [1, 2, 2]


def test_a_batch_of_certificates_needs_a_folder(run):
    Path("book.txt").write_text("2.2\n\n1.1\n")
    assert run("verify", "book.txt", "--certificate", "proof.json")[0] == 2
    assert run("verify", "book.txt", "--certificate", "proofs/")[0] == 0
    code, out, _ = run("audit", *map(str, Path("proofs").iterdir()))
    assert (code, out.count(": valid")) == (0, 2)


def test_a_certificate_never_replaces_the_puzzle(run):
    Path("puzzle.txt").write_text("2.2\n")
    assert run("verify", "puzzle.txt", "--certificate", "puzzle.txt")[0] == 2
    assert Path("puzzle.txt").read_text() == "2.2\n"


@pytest.mark.parametrize(
    ("answer", "code", "status"),
    [("2-2/|.|/2-2", 0, "correct"), ("2-2/.../2.2", 0, "incomplete"), ("2=2/.../2=2", 1, "wrong")],
)
def test_check_takes_the_answer_with_the_puzzle_or_apart(run, answer, code, status):
    for arguments in ([answer], [UNIQUE, answer]):
        found, out, _ = run("check", *arguments)
        assert (found, out.split("\n")[0]) == (code, status)


def test_check_lists_every_broken_rule_and_gives_nothing_away(run):
    _, out, _ = run("check", "1=2/.../1=2")
    assert "The 1 at row 1, column 1 has 2 bridges." in out
    assert "The 1 at row 3, column 1 has 2 bridges." in out
    assert "|" not in out


def test_fix_prints_a_puzzle_and_lists_its_edits_apart(run):
    code, out, err = run("fix", AMBIGUOUS, "--keep", "3,1", "--keep", "3,3")
    assert (code, out.split()[-1], err.count("Change the 3 at row 1")) == (0, "3.3", 2)
    assert run("verify", "/".join(out.split()))[0] == 0
    assert run("fix", UNIQUE)[:2] == (0, "2.2\n...\n2.2\n")


def test_fix_exits_1_where_none_is_found_and_2_for_a_bad_keep(run):
    assert run("fix", "3x1:1a2", "--keep", "1,1 1,3")[0] == 0
    assert run("fix", "1x1:1")[:2] == (1, "")
    assert [run("fix", UNIQUE, "--keep", cell)[0] for cell in ("2,2", "0,1", "x")] == [2, 2, 2]


def test_a_certificate_too_large_for_audit_is_refused(run, monkeypatch):
    monkeypatch.setattr("bridges_sat.certificates.MAX_BYTES", 100)
    code, out, err = run("verify", UNIQUE, "--certificate", "proof.json")
    assert (code, out, Path("proof.json").exists()) == (2, "unique\n", False)
    assert "the most that `audit` reads" in err


def test_fix_tries_the_format_before_it_searches(run, monkeypatch):
    assert run("fix", "G.2/.../2.2", "--to", "puzzlink")[0] == 0
    monkeypatch.delattr("bridges_sat.cli.commands.fix.fix")
    code, out, err = run("fix", AMBIGUOUS, "--no-loops", "--to", "puzzlink")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert "loops" in err


def test_a_group_apart_sees_no_island_outside_it(run):
    assert "it sees no island outside the group." in run("verify", ".1./1.1/.1.")[1]


def test_a_long_diagnosis_is_capped_and_ends_with_the_verdict(run):
    large = "/......./".join(["?.?.?.?"] * 5)
    *_, more, _, last = run("verify", large)[1].splitlines()
    assert more == "  and 11 more, which --json lists"
    assert last.startswith("The puzzle is multiple")
    assert last.endswith("-o FILE.svg.")
    assert len(json.loads(run("verify", large, "--json")[1])["open_lanes"]) == 31
    assert "FILE.svg" not in run("verify", AMBIGUOUS)[1] + run("verify", large, "-o", "a.svg")[2]
