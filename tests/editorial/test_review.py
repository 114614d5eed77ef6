import json
import os
import signal
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from bridges_sat import ReadingWarning, book, generate, review, solve, verify, write
from bridges_sat.editorial import assess
from bridges_sat.editorial.assess import assess_all
from bridges_sat.editorial.repeats import find_repeats
from bridges_sat.formats import Entry
from bridges_sat.model.doubt import Doubt
from bridges_sat.model.errors import MissingExtra, PuzzleError
from bridges_sat.model.puzzle import Rules
from bridges_sat.repair.suggestions import Suggestions
from tests.boards import board
from tests.programs import COMMAND, ENVIRONMENT, posix_only

RING, BEND = "2.2/.../2.2", "1.2/.../..1"
MISPRINTED, ITS_ANSWER = "2.4.1/...../2.2..", "2-3-1/|.|../2-2.."


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, *boards):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("\n".join(each.replace("/", "\n") + "\n" for each in boards), "utf-8")
    return name


def advice(reviews):
    return [(each.name, each.advice, each.repeats) for each in reviews]


@pytest.mark.parametrize(
    ("rows", "status", "advised", "code"),
    [
        (RING, "unique", "accept", 0),
        ("3.3/.../3.3", "multiple", "mend", 1),
        (MISPRINTED, "impossible", "mend", 1),
        ("8.1.7/...../1.8.1/...../5.1.8", "impossible", "reject", 1),
        ("2.2/../2.2", "error", "reject", 2),
    ],
)
def test_advice_and_exit_code(run, rows, status, advised, code):
    found, out, _ = run("review", save("a.txt", rows), "--json")
    fields = json.loads(out)
    assert (found, fields["status"], fields["advice"]) == (code, status, advised)
    assert bool(fields["fixes"]) == (advised == "mend")
    assert (fields["grade"] is not None) == (fields["score"] is not None) == (status == "unique")
    assert fields["title"] is fields["author"] is fields["repeats"] is None


def test_every_fix_leaves_one_solution():
    for seed in range(6):
        puzzle = generate(7, 7, seed=seed)
        (found,) = review(puzzle.with_clues([puzzle.clues[0] + 1, *puzzle.clues[1:]]))
        assert 1 <= len(found.fixes) <= 3
        assert {verify(fix.puzzle).status for fix in found.fixes} == {"unique"}


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_file_costs_only_its_own_line(run, jobs):
    save("in/a.txt", RING, "2.2/../2.2", BEND)
    Path("in/b.xlsx").write_bytes(b"PK\x03\x04\x14\x00\x06\x00\x08\x00\x00\x00!\x00")
    save("in/c.txt", "2.1/.../1..")
    code, out, _ = run("review", "in", "gone.txt", "--jobs", jobs)
    assert code == 2
    words = [line.split()[1] for line in out.splitlines()]
    assert words == ["accept", "reject", "accept", "reject", "repeat", "reject"]
    assert "CSV" in out.splitlines()[3]


def test_no_file_of_a_folder_is_passed_over_in_silence(run):
    save("in/a.txt", RING)
    Path("in/b.svg").write_text("<svg/>")
    for _ in range(2):
        code, _, error = run("review", "in", "-o", "in/report.html")
        assert (code, error.count("passed over"), "b.svg" in error) == (0, 1, True)


def test_a_failure_in_the_work_is_not_blamed_on_the_author(monkeypatch):
    def diagnose(puzzle, real=assess.diagnose, **options):
        if puzzle == board(RING):
            raise MemoryError
        return real(puzzle, **options)

    monkeypatch.setattr(assess, "diagnose", diagnose)
    found = review([board(RING), board(BEND)])
    assert [(each.status, each.advice) for each in found] == [
        ("error", "look"),
        ("unique", "accept"),
    ]


def test_time_running_out_is_no_verdict(run, monkeypatch):
    code, out, _ = run("review", write(generate(9, 9, seed=1), "tatham"), "--timeout", "1e-9")
    assert (code, "look   (unknown) Time ran out" in out) == (3, True)
    monkeypatch.setattr(assess, "suggest_fixes", lambda *_, **__: Suggestions((), timed_out=True))
    (found,) = review(board(MISPRINTED))
    assert (found.status, found.advice) == ("impossible", "look")


class TestAnswers:
    def test_one_drawn_in_shows_the_misprint(self):
        (found,) = review(save("a.txt", "2-4-1/|.|../2-2.."))
        assert found.fixes[0].words == "Change the 4 at row 1, column 3 to 3."
        assert found.fixes[0].keeps_answer

    @pytest.mark.parametrize("answer", ["2-2/|.|/2-2", "..../.2-2/.|.|/.2-2", "2---2/|...|/2---2"])
    def test_one_beside_its_puzzle_is_no_repeat(self, answer):
        for boards in (RING, answer), (answer, RING):
            (found,) = review(save("a.txt", *boards))
            assert found.advice == "accept"
            assert found.answer.bridges == found.solutions[0].bridges

    def test_those_at_the_back_go_to_their_own_puzzles(self):
        found = review(save("a.txt", MISPRINTED, RING, ITS_ANSWER, "2-2/|.|/2-2"))
        assert advice(found) == [("a.txt:1", "mend", None), ("a.txt:5", "accept", None)]
        assert found[0].fixes[0].keeps_answer

    def test_an_exact_one_goes_before_a_near_one(self):
        found = review(save("a.txt", MISPRINTED, ITS_ANSWER.replace("3", "5"), "2-4-1/|.|../2-2.."))
        assert [each.name for each in found] == ["a.txt:1", "a.txt:5"]

    def test_one_in_another_file_must_be_named_so(self):
        save("a.txt", RING)
        assert len(review(["a.txt", save("a-Solution.txt", "2-2/|.|/2-2")])) == 1
        assert review(["a.txt", save("b.txt", "2-2/|.|/2-2")])[1].repeats == "a.txt"

    def test_a_wrong_one_needs_mending_and_a_partial_one_does_not(self):
        (wrong,) = review(save("a.txt", "2=2/.../2=2"))
        assert (wrong.status, wrong.advice) == ("unique", "mend")
        assert "it has 2 bridges, and the solution has 1" in wrong.findings[0]
        assert review(save("b.txt", "2-2/.../2.2"))[0].advice == "accept"


class TestRepeats:
    def test_the_archive_is_named_first_and_else_the_first_submission(self):
        save("old.txt", "1.1", "..../.1../..../.2.1")
        save("a.txt", RING, BEND, RING, BEND, RING)
        repeats = [each.repeats for each in review("a.txt", against="old.txt")]
        assert repeats == [None, "old.txt:3", "a.txt:1", "old.txt:3", "a.txt:1"]

    def test_the_archive_is_never_solved(self, monkeypatch):
        solved = []
        diagnose = assess.diagnose
        monkeypatch.setattr(assess, "diagnose", lambda p, **o: solved.append(p) or diagnose(p, **o))
        review(board(RING), against=save("old.txt", BEND, MISPRINTED, RING))
        assert solved == [board(RING)]

    def test_a_file_under_review_is_no_part_of_the_archive(self, run):
        save("all/new.txt", RING, BEND)
        save("all/old.txt", BEND)
        code, out, error = run("review", Path("all/new.txt").absolute(), "--against", "all")
        assert (code, [line.split()[1] for line in out.splitlines()]) == (1, ["accept", "repeat"])
        assert "old.txt" in out
        assert error.count("new.txt: this file is under review") == 1

    def test_a_file_given_twice_is_reviewed_once(self):
        with pytest.warns(ReadingWarning, match="given twice"):
            assert len(review([save("in/a.txt", RING, BEND), "in", "in/../in/a.txt"])) == 2

    def test_other_rules_make_another_puzzle(self):
        single = board(RING, Rules(1))
        (found,) = review(single, against=board(RING))
        assert (found.advice, found.repeats) == ("accept", None)
        assert found.findings == ("It has the same islands as archived puzzle 1, but other rules.",)
        assert review(single, against=[board(RING), single])[0].repeats == "archived puzzle 2"

    def test_rule_flags_hold_for_the_archive(self, run):
        assert "repeat" in run("review", BEND, "--against", save("old.txt", BEND), "--no-loops")[1]

    def test_bad_boards_in_the_archive_are_noted(self, run):
        save("old.txt", *["2.2/../2.2"] * 12, BEND)
        code, _, error = run("review", RING, "--against", "old.txt", "-o", "report.html")
        assert (code, error.count("was not compared")) == (0, 10)
        assert "12 items of the archive" in Path("report.html").read_text("utf-8")

    def test_an_archive_that_cannot_be_read_is_an_error(self, run):
        arguments = "--against", save("old.txt", BEND), "--against", "olb.txt"
        code, out, error = run("review", RING, *arguments)
        assert (code, out, error.startswith("olb.txt: ")) == (2, "", True)
        with pytest.raises(PuzzleError, match="nothing to compare with"):
            review(board(RING), against=save("junk.txt", "2.2/../2.2"))


class TestDoubts:
    SURE = Entry(board(RING), None, "sure.txt", "grid")
    DOUBTED = Entry(board("2.2/.../2.3"), None, "photo.jpg", "picture")
    DOUBTED = replace(DOUBTED, doubts=(Doubt(((2, 2),), 3, 2),))

    def reviewed(self, submissions, archive=()):
        return list(assess_all(submissions, find_repeats(submissions, [archive], print), None, 1))

    def test_a_doubted_board_gets_no_verdict(self):
        (found,) = self.reviewed([self.DOUBTED])
        assert (found.status, found.advice, found.fixes) == ("unknown", "look", ())

    def test_a_doubted_board_in_the_archive_may_be_a_repeat(self):
        (found,) = self.reviewed([self.SURE], [self.DOUBTED])
        assert (found.status, found.advice, found.repeats) == ("unique", "look", None)
        assert found.findings[0].startswith("It may repeat photo.jpg")

    def test_a_doubted_bridge_is_not_held_against_the_author(self):
        answer = solve(board("2.2/.../...")).solutions[0]
        entry = replace(self.SURE, answer=answer, doubts=(Doubt(((0, 0), (0, 2)), 2, 1),))
        assert self.reviewed([entry])[0].advice == "accept"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.csv", "-o", "a.csv"], "is an input"),
        ([".", "-o", "a.csv"], "is an input"),
        ([RING, "--against", "a.csv", "-o", "a.csv"], "is an input"),
        ([RING, "--against", ".", "-o", "a.csv"], "is an input"),
        ([RING, "-o", "report.pdf"], "FILE.html or -o FILE.csv"),
        ([RING, "-o", "nowhere/report.csv"], "nowhere"),
        (["--against", "-"], "only once"),
    ],
)
def test_refusals_come_before_any_work(run, arguments, message):
    save("a.csv", "1,,1")
    code, out, error = run("review", *arguments)
    assert (code, out, message in error) == (2, "", True)
    assert (os.listdir(), Path("a.csv").read_text()) == (["a.csv"], "1,,1\n")


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_leaves_the_old_report(jobs):
    save("a.txt", *[write(generate(12, 12, seed=1), "tatham").strip()] * 5000)
    Path("report.csv").write_text("old")
    command = [*COMMAND, "review", "a.txt", "-o", "report.csv", "--jobs", jobs]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=ENVIRONMENT, text=True, **pipes) as process:
        first = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        error = process.communicate(timeout=60)[1]
    assert ("accept" in first, "Traceback" in error) == (True, False)
    assert process.returncode in (130, -signal.SIGINT)
    assert (sorted(os.listdir()), Path("report.csv").read_text()) == (
        ["a.txt", "report.csv"],
        "old",
    )


@pytest.mark.slow
def test_a_folder_of_letters_pictures_and_a_book(run):
    first, second, third = (generate(7, 7, seed=seed) for seed in range(3))
    save("in/a.txt", "Dear editor,", "# name: Harbour/# author: Ann/" + write(first), "Yours, Ann")
    Path("in/b.png").write_bytes(write(first, "png"))
    Path("in/c.pdf").write_bytes(book([second, third]))
    Image.new("L", (200, 200), 255).save("in/logo.png")
    code, out, error = run("review", "in", "--json", "-o", "report.html")
    found = [json.loads(line) for line in out.splitlines()]
    assert (code, [each["advice"] for each in found]) == (
        1,
        ["accept", "repeat", "accept", "accept"],
    )
    assert (found[0]["title"], found[0]["author"]) == ("Harbour", "Ann")
    assert "logo.png: no board" in error
    assert "logo.png: no board" in Path("report.html").read_text("utf-8")


def test_without_the_vision_extra_a_picture_costs_only_its_own_line(monkeypatch):
    def missing(*_):
        raise MissingExtra("Reading a picture needs the 'vision' extra.")

    monkeypatch.setattr("bridges_sat.puzzle_io.picture.read", missing)
    save("in/b.txt", RING)
    Path("in/a.png").write_bytes(b"\x89PNG\r\n")
    photo, text = review("in")
    assert (photo.advice, "vision" in photo.error, text.advice) == ("look", True, "accept")
