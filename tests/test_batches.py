import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice, repeat
from pathlib import Path

import pytest

from bridges_sat import batch, puzzle_io, verify
from bridges_sat.support.workers import ordered_map
from tests.boards import random_board

TEXTS = ["2.2/.../2.2", "3.3/.../3.3", "1.@/1.1", "1.1/.../1.1"]
STATUSES = ["unique", "multiple", "error", "impossible"]


def die_on_a_row(puzzle):
    if puzzle.height == 1:
        os._exit(1)
    return verify(puzzle)


@pytest.mark.parametrize("jobs", [None, 2])
def test_results_keep_the_order(jobs):
    assert [result.status for result in batch(verify, TEXTS * 50, jobs=jobs)] == STATUSES * 50


def test_a_callers_executor_is_used_and_left_open():
    with ThreadPoolExecutor(2) as executor:
        results = batch(lambda puzzle: verify(puzzle), TEXTS, executor=executor)  # can't be pickled
        assert [result.status for result in results] == STATUSES
        assert executor.submit(int).result() == 0


@pytest.mark.parametrize("own", [True, False])
def test_a_dead_worker_costs_one_result(own):
    texts = [*TEXTS * 20, "1.1", *TEXTS * 20, "2.2", *TEXTS]
    with ProcessPoolExecutor(2) as executor:
        results = list(batch(die_on_a_row, texts, jobs=2, executor=None if own else executor))
    assert [r.status for r in results] == [*STATUSES * 20, "error"] * 2 + STATUSES
    assert "died" in results[80].error


def test_an_endless_batch_is_read_only_a_little_ahead():
    taken = count()
    results = batch(verify, (TEXTS[0] for _ in taken), jobs=2)
    assert len(list(islice(results, 500))) == 500
    results.close()
    assert next(taken) < 2500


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


def test_workers_can_be_stopped_while_they_send_large_results():
    for _ in range(20):
        results = ordered_map(bytes, repeat(2_000_000), None, jobs=2)
        assert len(next(results)) == 2_000_000
        results.close()
        assert not multiprocessing.active_children()
