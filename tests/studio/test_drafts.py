import json
import os
from pathlib import Path

import pytest

from bridges_sat import puzzle_io
from bridges_sat.model.puzzle import Rules
from bridges_sat.model.solution import Answer
from bridges_sat.studio.board import Board
from bridges_sat.studio.drafts import Drafts, Id

FIXTURE = Path(__file__).parent.parent / "fixtures" / "draft-v1.json"
ONE, TWO, THREE = (Board(3, 3, {(0, 0): clue}) for clue in (1, 2, 3))


def boards(drafts):
    return [draft.board for draft in drafts]


def test_version_1_is_read_and_written():
    data = json.loads(FIXTURE.read_text())
    board = Board.from_json(data)
    assert board.name == "Four corners"
    assert board.clues == {(0, 0): 2, (0, 2): 2, (2, 0): 2, (2, 2): None}
    assert board.position == Answer([((0, 0), (0, 2), 1)], [((2, 0), (2, 2))])
    assert board.sketch == Answer([((0, 0), (2, 0), 2)])
    assert board.to_json() == data


def test_other_commands_read_a_draft():
    assert puzzle_io.load(FIXTURE) == [puzzle_io.parse("2.2/.../2.?")]


def test_an_empty_board_keeps_its_size_rules_and_title(tmp_path):
    empty = Board(4, 9, {}, Rules(3, allow_loops=False), "To do")
    Drafts(tmp_path).save(empty)
    assert boards(Drafts(tmp_path)) == [empty]


def test_two_tabs_that_change_one_draft_keep_one_each(tmp_path):
    drafts = Drafts(tmp_path)
    shared = drafts.save(ONE)
    drafts.save(TWO, shared)
    drafts.save(THREE, shared)
    assert boards(drafts) == [THREE, TWO]


def test_opening_an_input_again_makes_no_copy(tmp_path):
    drafts = Drafts(tmp_path)
    for board in (ONE, TWO, ONE):
        drafts.add(board)
    assert boards(drafts) == [ONE, TWO]


def test_a_failed_save_leaves_the_draft(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError("no space")

    drafts = Drafts(tmp_path)
    first = drafts.save(ONE)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        drafts.save(TWO, first)
    assert boards(drafts) == [ONE]
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (FIXTURE.read_bytes()[:100], "not valid JSON"),
        (b"\xff\x00\xfe", "not valid JSON"),
        (b"[]", '"version" must be a whole number'),
        (b'{"version": 2}', "Upgrade bridges-sat"),
    ],
)
def test_a_draft_that_cannot_be_read_is_named_and_left(tmp_path, content, cause):
    path = tmp_path / "draft-odd.json"
    path.write_bytes(content)
    drafts = Drafts(tmp_path)
    drafts.add(ONE)
    (problem,) = [draft.problem for draft in drafts if not draft.board]
    assert cause in problem
    assert str(path) in problem
    assert path.read_bytes() == content


def test_every_id_that_a_draft_has_had_names_it(tmp_path):
    drafts = Drafts(tmp_path)
    ids = [drafts.save(ONE)]
    for _ in range(11):
        ids.append(drafts.save(TWO, ids[-1]))
    assert {drafts.get(id).id for id in ids} == {ids[-1]}
    drafts.keep_reading(ids[1], {"doubts": []})
    assert drafts.reading(ids[2]) == {"doubts": []}
    drafts.remove(ids[0])
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_of_two_saves_at_one_moment_the_later_is_a_copy(tmp_path, monkeypatch):
    drafts, fsync = Drafts(tmp_path), os.fsync
    shared = drafts.save(ONE)

    def overtake(file):
        monkeypatch.setattr(os, "fsync", fsync)
        Drafts(tmp_path).save(TWO, shared)

    monkeypatch.setattr(os, "fsync", overtake)
    late = drafts.save(THREE, shared)
    assert Id.of(late).is_copy
    assert (drafts.get(shared).board, drafts.get(late).board) == (TWO, THREE)


def test_a_save_that_was_cut_short_leaves_one_draft(tmp_path):
    drafts = Drafts(tmp_path)
    first = drafts.save(ONE)
    content = (tmp_path / f"{first}.json").read_bytes()
    drafts.save(TWO, first)
    (tmp_path / f"{first}.json").write_bytes(content)
    assert boards(drafts) == [TWO]


@pytest.mark.parametrize("tick", [100, 4 * 10**6, 10**9, 2 * 10**9])
def test_the_order_holds_when_every_save_falls_in_one_tick_of_the_disk(tmp_path, monkeypatch, tick):
    utime, replace, now = os.utime, os.replace, 1_700_000_000 * 10**9

    def coarse_utime(path, ns=(now, now)):
        utime(path, ns=tuple(time - time % tick for time in ns))

    def dated_replace(source, target):
        replace(source, target)
        coarse_utime(target)

    monkeypatch.setattr(os, "utime", coarse_utime)
    monkeypatch.setattr(os, "replace", dated_replace)
    drafts = Drafts(tmp_path)
    first, second, _ = (drafts.add(board) for board in (ONE, TWO, ONE))
    assert boards(drafts) == [ONE, TWO]
    drafts.add(TWO)
    assert boards(drafts) == [TWO, ONE]
    drafts.save(THREE, first)
    assert boards(drafts) == [THREE, TWO]
    drafts.save(ONE, second)
    assert boards(drafts) == [ONE, THREE]
