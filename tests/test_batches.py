import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from itertools import count, islice, repeat
from pathlib import Path

import psutil
import pytest

from bridges_sat import batch, puzzle_io, verify
from bridges_sat.support import children
from bridges_sat.support.processes import Pool
from bridges_sat.support.workers import ordered_map
from tests.boards import random_board
from tests.programs import finished, posix_only

TEXTS = ["2.2/.../2.2", "3.3/.../3.3", "1.@/1.1", "1.1/.../1.1"]
STATUSES = ["unique", "multiple", "error", "impossible"]


def die_on_a_row(puzzle):
    if puzzle.height == 1:
        os._exit(1)
    return verify(puzzle)


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [None, 2])
def test_results_keep_the_order(jobs):
    assert [result.status for result in batch(verify, TEXTS * 50, jobs=jobs)] == STATUSES * 50


def test_a_callers_executor_is_used_and_left_open():
    with ThreadPoolExecutor(2) as executor:
        results = batch(lambda puzzle: verify(puzzle), TEXTS, executor=executor)  # can't be pickled
        assert [result.status for result in results] == STATUSES
        assert executor.submit(int).result() == 0


@pytest.mark.slow
@pytest.mark.parametrize("own", [True, False])
def test_a_dead_worker_costs_one_result(own):
    texts = [*TEXTS * 20, "1.1", *TEXTS * 20, "2.2", *TEXTS]
    with ProcessPoolExecutor(2) as executor:
        results = list(batch(die_on_a_row, texts, jobs=2, executor=None if own else executor))
    assert [r.status for r in results] == [*STATUSES * 20, "error"] * 2 + STATUSES
    assert "died" in results[80].error


@pytest.mark.slow
def test_an_endless_batch_is_read_only_a_little_ahead():
    taken = count()
    results = batch(verify, (TEXTS[0] for _ in taken), jobs=2)
    assert len(list(islice(results, 500))) == 500
    results.close()
    assert next(taken) < 2500


@pytest.mark.slow
def test_jobs_change_nothing_in_the_output(run):
    texts = [puzzle_io.write(random_board(seed), "json") for seed in range(300)]
    Path("many.jsonl").write_text("".join([*texts[:100], '{"version": 99}\n', *texts[100:]]))
    alone = run("solve", "many.jsonl")
    assert run("solve", "many.jsonl", "--jobs", "2") == alone
    assert (alone[0], "many.jsonl:101" in alone[2], "many.jsonl:30" in alone[2]) == (2, True, True)


def fail(puzzle):
    raise ZeroDivisionError


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_exception_costs_one_result_whatever_the_jobs(jobs):
    results = list(batch(fail, TEXTS[:2], jobs=jobs))
    assert ["ZeroDivisionError" in result.error for result in results] == [True, True]


def workers():
    return {p for p in psutil.Process().children() if "serve()" in "".join(p.cmdline())}


@pytest.mark.slow
def test_workers_can_be_stopped_while_they_send_large_results():
    before = workers()
    for _ in range(5):
        results = ordered_map(bytes, repeat(2_000_000), None, jobs=2)
        assert len(next(results)) == 2_000_000
        assert workers() - before
        results.close()
        assert not workers() - before


UNGUARDED = """
import multiprocessing
import bridges_sat

multiprocessing.set_start_method("spawn")
print("top")

class Own(bridges_sat.Result):
    pass

def own(puzzle):
    print("working")
    return Own(bridges_sat.verify(puzzle).status)

print(*(result.status for result in bridges_sat.batch(own, ["1.1", "1.2"], jobs=2)))
"""


@pytest.mark.slow
def test_a_script_needs_no_main_guard_and_may_bring_its_own_function(tmp_path):
    (tmp_path / "script.py").write_text(UNGUARDED)
    done = finished(sys.executable, tmp_path / "script.py")
    assert (done.stdout, done.stderr.count("working")) == ("top\nunique impossible\n", 2)


@pytest.mark.slow
def test_a_script_that_drops_a_batch_halfway_ends_quietly():
    script = "import bridges_sat as b, itertools as i\n"
    script += "results = b.batch(b.verify, i.repeat('1.1'), jobs=2); print(next(results).status)"
    done = finished(sys.executable, "-c", script)
    assert (done.returncode, done.stdout, done.stderr) == (0, "unique\n", "")


def test_workers_that_cannot_start_are_one_error_and_no_puzzles_fault(monkeypatch):
    monkeypatch.setattr("bridges_sat.support.processes._WORKER", "pass")
    with pytest.raises(OSError, match="can't start a worker process"):
        next(batch(verify, TEXTS, jobs=2))


def test_a_batch_makes_do_with_the_workers_that_the_system_allows(monkeypatch):
    start, calls = children.start, count()

    def only_one(*arguments, **options):
        if next(calls):
            raise OSError("Too many open files")
        return start(*arguments, **options)

    monkeypatch.setattr(children, "start", only_one)
    assert [result.status for result in batch(verify, TEXTS * 5, jobs=8)] == STATUSES * 5


@pytest.mark.slow
@posix_only
def test_more_workers_than_windows_can_wait_for_at_once(tmp_path, monkeypatch):
    monkeypatch.delattr("multiprocessing.connection.wait")  # which has that limit, of 63

    def meet():
        (tmp_path / str(os.getpid())).touch()
        while len(os.listdir(tmp_path)) < 64:
            time.sleep(0.2)
        return os.getpid()

    with closing(Pool(64)) as pool:
        futures = [pool.submit(meet) for _ in range(64)]
        assert len({future.result(300) for future in futures}) == 64


def test_a_batch_goes_on_locally_when_its_executor_is_shut_down():
    executor = ThreadPoolExecutor(1)
    results = batch(verify, TEXTS * 50, executor=executor, jobs=2)
    first = next(results)
    executor.shutdown(cancel_futures=True)
    assert [result.status for result in (first, *results)] == STATUSES * 50
