import json
import os
from pathlib import Path

import pytest

from bridges_sat import formats
from bridges_sat.puzzle import Rules
from bridges_sat.solution import Answer
from bridges_sat.studio.board import Board
from bridges_sat.studio.drafts import Drafts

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
    assert formats.load(FIXTURE) == [formats.parse("2.2/.../2.?")]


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
