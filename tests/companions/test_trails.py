import io
import json
import random

import pytest

from bridges_sat.cli.app import run_app
from bridges_sat.companions.trails import parse, trailheads
from bridges_sat.model.errors import PuzzleError

SLOPE = "0123/1234/2345/3456/4567/5678/6789"


def listed_trails(rows, trail):
    r, c = trail[-1]
    if len(trail) == 10:
        return [trail]
    return [
        whole
        for y, x in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
        if 0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] == str(len(trail))
        for whole in listed_trails(rows, [*trail, (y, x)])
    ]


def hills(seed):
    """Slopes round a few hollows, with some cells changed at random."""
    rng = random.Random(seed)
    height, width = rng.randint(1, 30), rng.randint(1, 30)
    hollows = [(rng.randrange(height), rng.randrange(width)) for _ in range(rng.randint(1, 4))]

    def cell(r, c):
        distance = min(abs(r - y) + abs(c - x) for y, x in hollows)
        return rng.choice("0123456789.") if rng.random() < 0.1 else str(distance % 10)

    return ["".join(cell(r, c) for c in range(width)) for r in range(height)]


def test_it_agrees_with_listing_the_trails():
    total = 0
    for rows in map(hills, range(150)):
        heads = [(r, c) for r, row in enumerate(rows) for c, sign in enumerate(row) if sign == "0"]
        lists = {head: listed_trails(rows, [head]) for head in heads}
        expected = [(head, len({t[-1] for t in ts}), len(ts)) for head, ts in lists.items()]
        assert trailheads(rows) == expected
        total += sum(map(len, lists.values()))
    assert total > 10_000


def test_the_slope_has_one_summit_and_84_trails():
    assert trailheads(parse(SLOPE)) == [((0, 0), 1, 84)]


def test_summits_as_far_apart_as_can_be_are_told_apart():
    assert trailheads(["9876543210123456789"]) == [((0, 9), 2, 2)]
    assert trailheads(list("9876543210123456789")) == [((9, 0), 2, 2)]


def test_a_trail_does_not_wrap_round_the_edge():
    assert trailheads(["01234", "56789"]) == [((0, 0), 0, 0)]


@pytest.mark.parametrize(
    "text",
    [
        "01.\r\n923\r\n",
        "\n\n   01.  \n   923\n\n",
        "# a map\n```\n0 1 .\n9 2 3\n```",
        "0,1,.\n9,2,3",
        '"0";"1";"."\n"9";"2";"3"',
        '[\n "01.",\n "923"\n]',
        "\uff10\uff11./923/",
    ],
)
def test_maps_as_people_type_them(text):
    assert parse(text) == ["01.", "923"]


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("012\n34\n", (2, 1), "2 cells, but the rows above have 3"),
        ("012/3x5", (1, 6), "'x' is not a height"),
        ("012\n#45\n678", (2, 1), "'#' is not a height"),
        ("0 1 2\n# 4 5", (2, 1), "'#' is not a height"),
        ("0 1 2\n3 10\n", (2, 3), "'10' is not a height"),
        ("0,,2\n3,,5", (1, 2), "empty cell"),
        ("012\n\n345", (3, None), "second map"),
        (" \n", (None, None), "no map"),
    ],
)
def test_bad_maps(text, place, cause):
    with pytest.raises(PuzzleError, match=cause) as caught:
        parse(text)
    assert (caught.value.line, caught.value.column) == place


def test_a_map_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("bridges_sat.companions.trails.MAX_CELLS", 27)
    with pytest.raises(PuzzleError, match="more than 27 cells"):
        parse(SLOPE)


def test_the_command_prints_the_totals_and_each_trailhead(capsys):
    assert run_app(["trails", SLOPE]) == 0
    assert capsys.readouterr().out == "score 1, rating 84\n"
    assert run_app(["trails", "--each", "0.0123456789"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "row 1, column 1: score 0, rating 0",
        "row 1, column 3: score 1, rating 1",
        "score 1, rating 1",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_command_reads_standard_input_and_writes_json(encoding, monkeypatch, capsys):
    data = SLOPE.replace("/", "\r\n").encode(encoding)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert run_app(["trails", "--json", "--each"]) == 0
    totals = {"score": 1, "rating": 84}
    heads = [{"cell": [0, 0], **totals}]
    line = json.loads(capsys.readouterr().out)
    assert line == {"name": "stdin", **totals, "trailheads": heads, "notes": [], "doubts": []}


@pytest.mark.parametrize(
    ("data", "error"),
    [
        (b"012\n3x5\n", "map.txt:2:2: 'x' is not a height"),
        (b"\x89PNG\r\n\x00", "map.txt: this is a binary file"),
        (None, "map.txt: can't read this file"),
    ],
)
def test_the_command_reports_bad_input(data, error, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    if data:
        (tmp_path / "map.txt").write_bytes(data)
    assert run_app(["trails", "map.txt", "--json"]) == 2
    out, err = capsys.readouterr()
    assert err.startswith(error)
    assert (json.loads(out)["status"], json.loads(out)["error"]) == ("error", err.strip())


def test_an_error_in_json_has_the_name_of_a_success_and_no_fields_of_bridges(run):
    code, out, err = run("trails", "01a", "--json")
    name = json.loads(run("trails", "012", "--json")[1])["name"]
    expected = {"name": name, "status": "error", "error": err.strip(), "notes": [], "doubts": []}
    assert (code, json.loads(out)) == (2, expected)
