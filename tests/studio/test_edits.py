import random
from contextlib import suppress

import pytest

from bridges_sat import puzzle_io
from bridges_sat.model.checker import broken_rules
from bridges_sat.model.errors import PuzzleError
from bridges_sat.studio.board import Board
from bridges_sat.studio.edits import bridge_totals, edited, traced
from bridges_sat.studio.play import progress


def board(rows):
    (entry,) = puzzle_io.read_text(rows.replace("/", "\n"), as_answer=True)
    return Board.of(entry.puzzle, entry.answer)


def rows(board, answer):
    return "/".join(puzzle_io.write(board.puzzle, "grid", answer).split())


def join(board, kind, *lanes):
    for a, b in lanes:
        board = edited(board, {"type": kind, "from": list(a), "to": list(b)})
    return board


TOP, LEFT = ((0, 0), (0, 2)), ((0, 0), (2, 0))


def test_clues_follow_drawn_bridges():
    drawn = join(Board(3, 3, {}), "draw", TOP, TOP, LEFT)
    assert rows(drawn, drawn.sketch) == "3=2/|../1.."


def test_an_island_goes_with_its_last_drawn_bridge():
    drawn = join(Board(3, 3, {}), "draw", LEFT, TOP, TOP, TOP)
    assert rows(drawn, drawn.sketch) == "1../|../1.."


def test_a_bridge_that_ends_on_another_splits_it():
    drawn = join(Board(3, 5, {}), "draw", ((0, 0), (0, 4)), ((2, 2), (0, 2)))
    assert rows(drawn, drawn.sketch) == "1-3-1/..|../..1.."


@pytest.mark.parametrize(("end", "result"), [(4, "2===4=2.."), (8, "2=====3-1")])
def test_a_drag_that_falls_short_or_overshoots_deletes_nothing(end, result):
    lane = (0, 0), (0, 6)
    drawn = join(Board(1, 9, {}), "draw", lane, lane, ((0, 0), (0, end)))
    assert rows(drawn, drawn.sketch) == result


def test_a_drawing_is_kept_when_a_clue_is_edited():
    drawn = join(Board(3, 3, {}), "draw", TOP, LEFT, ((0, 2), (2, 2)), ((2, 0), (2, 2)))
    threes = [{"cell": list(cell), "clue": 3} for cell in TOP]
    assert traced(edited(drawn, {"type": "clues", "clues": threes}), 10).sketch == drawn.sketch


def test_erasing_an_island_lowers_its_neighbours():
    drawn = join(Board(3, 3, {}), "draw", TOP, TOP, LEFT)
    drawn = edited(drawn, {"type": "erase", "cell": [0, 2]})
    assert rows(drawn, drawn.sketch) == "1../|../1.."


def test_drawing_starts_from_a_solution():
    drawn = join(traced(board("2.2/.../2.2"), 10), "draw", TOP)
    assert rows(drawn, drawn.sketch) == "3=3/|.|/2-2"


@pytest.mark.parametrize("kind", ["draw", "bridge"])
def test_bridges_cannot_cross(kind):
    with pytest.raises(PuzzleError, match="would cross the bridge from row 2, column 1"):
        join(board(".1./1.1/.1."), kind, ((1, 0), (1, 2)), ((0, 1), (2, 1)))


def test_a_cross_and_a_bridge_replace_each_other():
    crossed = join(board("2=2/.../2.2"), "cross", TOP)
    assert (crossed.position.bridges, crossed.position.crosses) == ((), (TOP,))
    assert join(crossed, "bridge", TOP) == board("2-2/.../2.2")


def test_an_edit_drops_only_the_bridges_whose_lanes_are_gone():
    edit = {"type": "clues", "clues": [{"cell": [0, 2], "clue": 4}]}
    split = edited(board("2---2/|..../2...2"), edit)
    assert rows(split, split.position) == "2.4.2/|..../2...2"


def test_an_island_cannot_be_moved_onto_another():
    with pytest.raises(PuzzleError, match="already an island at row 1, column 3"):
        join(board("1.1"), "move", TOP)


def test_met_clues_in_two_groups_are_not_the_end():
    apart = progress(board("2=2/.../2=2"))
    assert len(apart["finished"]) == 4
    assert not apart["solved"]
    assert "cut off" in apart["broken"][0]["reason"]
    assert progress(board("2-2/|.|/2-?"))["solved"]


@pytest.mark.slow
def test_random_drawing_keeps_the_clues_true():
    rng, drawn, most = random.Random(0), Board(6, 6, {}), 0
    for _ in range(600):
        row, column, other = (rng.randrange(6) for _ in range(3))
        end = rng.choice([[row, other], [other, column]])
        kind = rng.choice(["draw", "draw", "erase"])
        edit = {"type": kind, "cell": end, "from": [row, column], "to": end}
        with suppress(PuzzleError):
            drawn = edited(drawn, edit)
        assert drawn.clues == dict(bridge_totals(drawn.sketch))
        assert Board.from_json(drawn.to_json()) == drawn
        if drawn.clues:
            assert all("cut off" in m.reason for m in broken_rules(drawn.puzzle, drawn.sketch))
        most = max(most, len(drawn.clues))
    assert most > 15


@pytest.mark.slow
def test_random_reshaping_while_drawing_keeps_the_clues_true():
    rng, drawn, kinds = random.Random(1), Board(6, 6, {}), set()
    for _ in range(1500):
        row, column, other = (rng.randrange(6) for _ in range(3))
        kind = rng.choice(["draw"] * 8 + ["move"] * 3 + ["resize", "rules"])
        edit = {
            "type": kind,
            "from": [row, column],
            "to": rng.choice([[row, other], [other, column]]),
            "width": rng.randint(4, 6),
            "height": 6,
            "max_bridges": rng.randint(1, 3),
            "allow_loops": True,
            "connected": False,
        }
        with suppress(PuzzleError):
            before, drawn = drawn, edited(drawn, edit, drawing=True)
            if bridge_totals(drawn.sketch).total() < bridge_totals(before.sketch).total():
                kinds.add(kind)
        assert drawn.clues == dict(bridge_totals(drawn.sketch))
        assert not drawn.clues or not broken_rules(drawn.puzzle, drawn.sketch)
    assert kinds == {"draw", "move", "resize", "rules"}
