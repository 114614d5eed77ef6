"""One worker answers every call, so a long one must give way."""

import pytest

from bridges_sat import puzzle_io
from bridges_sat.studio.board import Board

pytestmark = pytest.mark.slow

BOARD = Board.of(puzzle_io.parse("2.2/.../2.2")).to_json()
INTERRUPT = """async (board) => {
  const main = document.querySelector("script[type=module]").src;
  const { ask } = await import(new URL("server.js", main));
  const pause = () => new Promise((resolve) => setTimeout(resolve, 500));
  await ask("edit", { body: { board } });
  const [events, controller] = [[], new AbortController()];
  const huge = { board, width: 200, height: 200, difficulty: "expert", symmetry: "none" };
  const long = ask("generate", { body: huge, signal: controller.signal }).then(
    () => events.push("generated"),
    (error) => events.push(error.name),
  );
  await pause();
  events.push((await ask("edit", { body: { board, save: true } })).draft ? "saved" : "unsaved");
  await pause();
  controller.abort();
  await long;
  events.push((await ask("coach", { body: { board, question: "hint" } })).status);
  return events;
}"""
EXPECTED = ["saved", "AbortError", "unique"]


@pytest.mark.parametrize(("is_heeded", "workers"), [(True, 1), (False, 3)])
def test_an_edit_interrupts_a_long_call_and_an_abort_ends_it(phone, host, is_heeded, workers):
    """Where the worker does not notice, it is replaced: once for the edit, once for the abort."""
    page, started = phone.new_page(), []
    page.on("worker", lambda worker: started.append(worker))
    if not is_heeded:
        page.add_init_script("URL.revokeObjectURL = () => {}")
    page.goto(host.address)
    assert page.evaluate(INTERRUPT, BOARD) == EXPECTED
    assert len(started) == workers
