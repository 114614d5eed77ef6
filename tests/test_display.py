"""`print`, and notebooks."""

import pickle
import sys

import nbclient
import nbformat
import pytest

from bridges_sat import Answer, Puzzle, count, grade, parse, verify
from tests.programs import ENVIRONMENT, ROOT


def test_print_shows_a_grid():
    puzzle = parse("3.?/.../1.1")
    assert str(puzzle) == "3.?\n...\n1.1"
    assert str(verify(parse("2.2/.../2.2"))) == "unique\n2-2\n|.|\n2-2"
    assert str(pickle.loads(pickle.dumps(grade(parse("1.?"))))).endswith("\n1-?")
    assert str(verify(parse("1.2"))) == "impossible"
    assert str(count(parse("3.3/.../3.3"), limit=1)).startswith("multiple, count: at least 1\n3")


def test_what_has_no_board_or_no_grid_falls_back_on_its_repr():
    for value in (Answer([((0, 0), (0, 2), 1)]), Puzzle(1, 1, [(0, 0, 1000)])):
        assert str(value) == repr(value)
    assert Answer()._repr_svg_() is None


def test_a_result_draws_both_solutions():
    shown = verify(parse("3.3/.../3.3"))._repr_html_()
    assert shown.startswith("<p>multiple</p><svg")
    assert "Solution 2" in shown


@pytest.mark.slow
def test_the_example_notebook_runs(tmp_path):
    notebook = nbformat.read(ROOT / "examples" / "lazy-loop.ipynb", as_version=4)
    client = nbclient.NotebookClient(notebook, timeout=300)
    client.create_kernel_manager().kernel_spec.argv[0] = sys.executable
    client.execute(cwd=str(tmp_path), env=ENVIRONMENT)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert "4 solutions, as against 4 by the engine\n" in [each.get("text") for each in outputs]
    kinds = [kind for each in outputs for kind in each.get("data", ())]
    assert (kinds.count("image/svg+xml"), kinds.count("image/png")) == (3, 1)
