"""`bridges-sat trails`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

import click

from bridges_sat.cli.companions import run_on_text
from bridges_sat.cli.events import Event, Out, Verdict, json_line
from bridges_sat.cli.options import Settings, shared
from bridges_sat.companions.trails import parse, trailheads
from bridges_sat.model.puzzle import place

_INLINE_MAP = re.compile(r"(?s)(?!.*[^\W\d]{2})[\s.]*\d")  # "..01/5432", but not "2024.txt"


@click.command()
@click.argument("file", default="-")
@click.option("--each", is_flag=True, help="Also give each trailhead's score and rating.")
@shared("json")
def command(file: str, each: bool, settings: Settings) -> int:
    """Score the hiking trails on a map of heights 0 to 9, with . for impassable.

    A trail goes from a 0 to a 9, up by exactly 1 at each step up, down, left or right. A
    trailhead's score is the number of 9s that it reaches, and its rating is its number of trails.
    FILE may also be - for standard input (the default), or the map itself as row/row/row.

    \b
    Examples:
      bridges-sat trails 0123/1234/2345/3456/4567/5678/6789
      bridges-sat trails map.txt --each --json
    """
    inline = bool(_INLINE_MAP.match(file))
    return run_on_text(partial(_score, each, settings), file, inline, settings)


def _score(each: bool, settings: Settings, label: str, text: str) -> Iterator[Event]:
    heads = trailheads(parse(text))
    score, rating = sum(head.score for head in heads), sum(head.rating for head in heads)
    if settings.json:
        listed = {"trailheads": [head._asdict() for head in heads]} if each else {}
        yield json_line({"name": label, "score": score, "rating": rating, **listed})
    else:
        lines = [f"{place(h.cell)}: score {h.score}, rating {h.rating}\n" for h in heads if each]
        yield Out("".join(lines) + f"score {score}, rating {rating}\n")
    yield Verdict("scored", 0)
