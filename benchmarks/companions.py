"""Times of the two companion puzzles, reading included: `python -m benchmarks.companions`."""

from __future__ import annotations

import random
import time
from collections.abc import Callable
from functools import partial
from itertools import product

from bridges_sat.companions import trails
from bridges_sat.companions.logic import language, replies

PEOPLE = 30
RUNS = 3


def street(size: int) -> list[str]:
    """Every name, and a question about each."""
    return [
        f"P{n} lives around here. The job{n} lives around here. There is a hue{n} house. "
        f"What do you know about P{n}? What do you know about the job{n}? "
        f"What do you know about the hue{n} house?"
        for n in range(size)
    ]


def denials(size: int, share: float) -> list[str]:
    """A share of all the "not" statements that are true of one hidden solution."""
    rng = random.Random(0)
    job, hue = rng.sample(range(size), size), rng.sample(range(size), size)
    sentences = []
    for a, b in product(range(size), repeat=2):
        if a != b:
            sentences.append(f"P{a} is not the job{job[b]}.")
            sentences.append(f"P{a} does not live in the hue{hue[b]} house.")
            sentences.append(f"The job{job[a]} does not live in the hue{hue[b]} house.")
    return rng.sample(sentences, int(share * len(sentences)))


def logic_cases(size: int) -> dict[str, list[str]]:
    half = size // 2

    def crowd(people: int) -> list[str]:
        return [f"P{p} is not the job{j}." for p in range(people) for j in range(half, size)]

    chain = [f"P{n} is the job{n}. The job{n} lives in the hue{n} house." for n in range(size - 1)]
    return {
        "no facts": [],
        "plain facts": chain,
        "plain facts that clash": [*chain, "P0 does not live in the hue0 house."],
        "half of the true denials": denials(size, 0.5),
        "75% of the true denials": denials(size, 0.75),
        "90% of the true denials": denials(size, 0.9),
        f"{half} people for {half} jobs": crowd(half),
        f"{half + 1} people for {half} jobs": crowd(half + 1),
    }


def answer(text: str) -> str:
    return replies.solve(language.parse(text), timeout=60).status


def ridges(side: int) -> str:
    """Diagonal slopes from 0 to 9 and back, so that nearly every cell lies on many trails."""
    return "\n".join("".join(str(abs((r + c) % 18 - 9)) for c in range(side)) for r in range(side))


def hike(text: str) -> str:
    heads = trails.trailheads(trails.parse(text))
    return f"score {sum(h.score for h in heads):,}, rating {sum(h.rating for h in heads):,}"


def timed(work: Callable[[], str]) -> tuple[float, str]:
    """The least CPU time of a few runs."""
    runs = []
    for _ in range(RUNS):
        start = time.process_time()
        result = work()
        runs.append((time.process_time() - start, result))
    return min(runs)


def main() -> None:
    print(f"| logic: {PEOPLE} people, {3 * PEOPLE} questions | CPU seconds | verdict |")
    print("|---|---|---|")
    for name, facts in logic_cases(PEOPLE).items():
        seconds, verdict = timed(partial(answer, "\n".join(street(PEOPLE) + facts)))
        print(f"| {name} | {seconds:.2f} | {verdict} |", flush=True)
    print("\n| trails | CPU seconds | microseconds a cell | totals |")
    print("|---|---|---|---|")
    for side in 300, 1000:
        seconds, totals = timed(partial(hike, ridges(side)))
        print(f"| {side}x{side} | {seconds:.2f} | {1e6 * seconds / side**2:.2f} | {totals} |")


if __name__ == "__main__":
    main()
