import copy
import json
import random
from itertools import combinations

import pytest

from bridges_sat.cli.app import run_app
from bridges_sat.companions.logic.language import FORMS, Fact, Kind, Thing, parse
from bridges_sat.companions.logic.matching import Narrowed, narrow
from bridges_sat.companions.logic.replies import solve
from bridges_sat.model.errors import PuzzleError
from bridges_sat.sat.solver import Solver
from bridges_sat.support.deadline import cancel_when

STREET = """Ann is the baker. The baker lives in the red house. Bob does not live in the blue house.
Bob is not the cook. Cy lives around here. The judge lives around here. There is a green house."""


def replies(text):
    return [reply.text for reply in solve(parse(text)).replies]


def backtrack(size, facts, rows=()):
    """Every solution, as [person, occupation, colour] rows. Each choice copies the state."""
    for a, b, together in facts:
        for row in rows:
            here = row[a.kind] == a.number, row[b.kind] == b.number
            if here[0] != here[1] if together else all(here):
                return
    if len(rows) == size:
        yield rows
    for job in set(range(size)) - {row[1] for row in rows}:
        for colour in set(range(size)) - {row[2] for row in rows}:
            yield from backtrack(size, facts, [*copy.deepcopy(rows), [len(rows), job, colour]])


def random_text(seed):
    rng = random.Random(seed)
    size = rng.randint(1, 4)
    names = [[f"{start}{n}" for n in range(rng.choice([size, size, 2]))] for start in "Poc"]
    statements = [form for form in FORMS if not form.asks]
    forms = rng.choices(statements, [1 + 4 * (f.together is False) for f in statements], k=3 * size)
    forms += [form for form in FORMS if form.asks]
    return "\n".join(
        form.pattern.replace("*", "{}").format(*(rng.choice(names[kind]) for kind in form.kinds))
        for form in forms
    )


def compare_with_backtracker(seed):
    puzzle = parse(random_text(seed))
    outcome = solve(puzzle)
    named = {
        frozenset(
            tuple(
                names[n] if n < len(names) else None
                for names, n in zip(puzzle.names, row, strict=True)
            )
            for row in rows
        )
        for rows in backtrack(puzzle.size, puzzle.facts)
    }
    assert outcome.status == ["impossible", "unique", "multiple"][min(len(named), 2)]
    assert outcome.complete
    if not named:
        clash = [fact for fact, sentence in puzzle.facts.items() if sentence in outcome.clash]
        assert not any(backtrack(puzzle.size, clash))
        assert all(any(backtrack(puzzle.size, c)) for c in combinations(clash, len(clash) - 1))
        return outcome.status
    for question, reply in zip(puzzle.questions, outcome.replies, strict=True):
        (own,), (name,) = question.form.kinds, question.names
        rows = [row for solution in named for row in solution if row[own] == name]
        expected = {kind: {row[kind] for row in rows} for kind in question.form.asks if rows}
        assert {kind: set(names) for kind, names in reply.possible.items()} == expected
        sure = any(len(names) == 1 and None not in names for names in expected.values())
        assert reply.text.startswith("I don't know.") != sure
    return outcome.status


def test_it_agrees_with_a_backtracker():
    verdicts = {compare_with_backtracker(seed) for seed in range(250)}
    assert verdicts == {"impossible", "unique", "multiple"}


def test_the_clauses_alone_agree_with_it_too(monkeypatch):
    monkeypatch.setattr("bridges_sat.companions.logic.search.narrow", lambda *_: Narrowed([], []))
    for seed in range(100):
        compare_with_backtracker(seed)


def test_it_agrees_where_the_first_slice_of_a_search_settles_nothing(monkeypatch):
    attempt = Solver.attempt
    monkeypatch.setattr(Solver, "attempt", lambda self, assumptions: None)
    monkeypatch.setattr(Solver, "solve", attempt)
    for seed in range(60):
        compare_with_backtracker(seed)


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("Who is the judge?", "Bob is the judge."),
        ("Who lives in the blue house?", "Cy lives in the blue house."),
        ("What does Cy do?", "Cy is the cook."),
        ("What does the occupant of the red house do?", "The baker lives in the red house."),
        ("Where does Bob live?", "Bob lives in the green house."),
        ("Where does the cook live?", "The cook lives in the blue house."),
        ("What do you know about Ann?", "Ann is the baker. Ann lives in the red house."),
        (
            "What do you know about the cook?",
            "Cy is the cook. The cook lives in the blue house.",
        ),
        (
            "What do you know about the red house?",
            "Ann lives in the red house. The baker lives in the red house.",
        ),
        ("Who is the vet?", "I don't know. No statement mentions the vet."),
    ],
)
def test_each_question(question, reply):
    assert replies(STREET + question) == [reply]


def test_a_doubt_says_what_is_still_possible():
    text = """Ann is the baker. Bob lives around here. Cy lives in the red house.
    There is a blue house. What does Bob do? Who lives in the blue house?
    What do you know about Ann?"""
    assert replies(text) == [
        "I don't know. The occupation has no name.",
        "I don't know. The person could be Ann or Bob.",
        "Ann is the baker. The house could be blue or an unnamed colour.",
    ]


def test_swapping_unnamed_things_makes_no_second_solution():
    assert solve(parse("Ann is the baker. Bob is the cook. Cy is the vet.")).status == "unique"


@pytest.mark.parametrize(
    "text",
    [
        "ANN  IS THE\r\nBaker .who is\tthe BAKER ?",
        "ann is the baker\nWho is the baker",
        '```\n# a street\n1. "Ann is the baker."\n- Who is the baker? # easy\n```',
        "\n".join("Ann is the baker . Who is the baker ?".split(" ")),  # noqa: SIM905
    ],
)
def test_spacing_case_and_line_breaks_are_free(text):
    assert replies(text) == ["Ann is the baker."]


def test_a_line_break_before_house_does_not_end_the_question():
    (question,) = parse("There is a red house. What do you know about the red\nhouse?").questions
    assert question.form.kinds == (Kind.COLOUR,)


@pytest.mark.parametrize(
    ("sentence", "nearest"),
    [
        ("Bob is a cook.", "* is the *."),
        ("Bob lives in a blue house.", "* lives in the * house."),
        ("The cook doesn't live in the red house.", "The * does not live in the * house."),
        ("Ann isn't the baker.", "* is not the *."),
        ("Ann isn\u2019t a baker.", "* is not the *."),
        ("Ann is no baker.", "* is not the *."),
        ("Ann never lives in the red house.", "* does not live in the * house."),
        ("Where does Bob lives?", "Where does * live?"),
        ("Who is the baker.", "Who is the *?"),
        ("Ann is the baker?", "* is the *."),
        ("Nobody is the cook.", "* is the *."),
        ("Mary Ann is the cook.", "* is the *."),
    ],
)
def test_a_misfit_gets_its_line_and_the_nearest_form(sentence, nearest):
    with pytest.raises(PuzzleError) as caught:
        parse(f"Ann is the baker.\n\n  {sentence}\nWho is the baker?")
    assert (caught.value.line, caught.value.column) == (3, 3)
    assert f'"{sentence}" fits no' in caught.value.message
    assert f'nearest is "{nearest}"' in caught.value.message


def test_too_few_and_too_many_people():
    with pytest.raises(PuzzleError, match="no statements"):
        parse("Who is the baker?")
    with pytest.raises(PuzzleError, match=r"line 101: .* more than 100 people"):
        parse("\n".join(f"P{n} lives around here." for n in range(101)))


def crowded(people, jobs, size=30):
    """The first `people` can only have the first `jobs`: pigeons and holes."""
    lines = [f"P{n} lives around here. The o{n} lives around here." for n in range(size)]
    lines += [f"P{p} is not the o{j}." for p in range(people) for j in range(jobs, size)]
    return "\n".join(lines)


@pytest.mark.slow
def test_counting_settles_what_would_stall_a_sat_solver():
    (reply,) = solve(parse(crowded(15, 15) + "What does P20 do?"), timeout=60).replies
    assert reply.possible == {Kind.OCCUPATION: [f"o{n}" for n in range(15, 30)]}
    outcome = solve(parse(crowded(16, 15)), timeout=120)
    assert (outcome.status, outcome.complete, len(outcome.clash)) == ("impossible", True, 16 * 15)


def test_matching_follows_a_link_through_the_third_kind():
    ann, baker, red = (Thing(kind, 0) for kind in Kind)
    narrowed = narrow(3, [Fact(ann, baker, True), Fact(baker, red, False)])
    assert Fact(ann, red, False) in narrowed.ruled_out
    assert Fact(ann, baker, True) in narrowed.guess
    assert len(list(backtrack(3, narrowed.guess))) == 1


@pytest.mark.parametrize(
    ("text", "statuses"),
    [
        (STREET + "Who is the cook?", {"unknown", "unique"}),
        (crowded(2, 2, size=4) + "Who is the o3?", {"unknown", "solved", "multiple"}),
        (STREET + "Bob is the baker.", {"unknown", "impossible"}),
    ],
)
def test_running_out_of_time_at_any_point_gives_no_false_verdict(text, statuses):
    puzzle, seen = parse(text), set()
    for checks in range(200):
        countdown = iter(range(checks))
        with cancel_when(lambda countdown=countdown: next(countdown, None) is None):
            outcome = solve(puzzle)
        seen.add(outcome.status)
        if outcome.complete:
            break
    assert seen == statuses
    assert outcome == solve(puzzle)


def test_the_command_answers_and_says_if_there_is_one_solution(tmp_path, capsys):
    (tmp_path / "street.txt").write_text(STREET + " who is the COOK?", encoding="utf-16")
    assert run_app(["logic", str(tmp_path / "street.txt")]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Who is the cook?",
        "  Cy is the cook.",
        "The puzzle has one solution.",
    ]


def test_the_command_gives_what_is_possible_in_json(capsys):
    text = (
        "Ann lives around here. Bob lives around here. There is a red house. Where does Bob live?"
    )
    assert run_app(["logic", text, "--json"]) == 0
    fields = json.loads(capsys.readouterr().out)
    (answer,) = fields["answers"]
    assert (fields["status"], answer["known"]) == ("multiple", False)
    assert answer["possible"] == {"colour": ["red", None]}


def test_the_command_shows_the_sentences_that_clash(capsys):
    assert run_app(["logic", STREET + "\nAnn does not live in the red house."]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "That's impossible.",
        "With 3 people in all, this can't hold:",
        "  line 1: Ann is the baker.",
        "  line 1: The baker lives in the red house.",
        "  line 3: Ann does not live in the red house.",
    ]


def test_the_command_exits_with_2_for_bad_input_and_3_for_no_time(capsys):
    assert run_app(["logic", "Ann is a baker."]) == 2
    assert capsys.readouterr().err.startswith('argument:1:1: "Ann is a baker." fits no')
    assert run_app(["logic", STREET, "--timeout", "1e-9"]) == 3
    out, err = capsys.readouterr()
    assert not out
    assert "Time ran out" in err


def test_sentences_need_no_last_stop_to_differ_from_a_path(run):
    for text in ("Ann is the baker. Who is the baker", "Ann is the baker"):
        assert run("logic", text)[0] == 0
    for path in ("street", "my old street.txt", "my old puzzles/street"):
        assert "can't read this file" in run("logic", path)[2]
