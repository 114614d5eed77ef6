"""The files of a run: its records as CSV and JSON, and the plots."""

from __future__ import annotations

import json
import os
import platform
import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from bridges_sat.bench.program import Program
from bridges_sat.bench.records import Record
from bridges_sat.bench.run import Comparison
from bridges_sat.support.extras import how_to_install
from bridges_sat.support.files import write_atomically
from bridges_sat.support.spreadsheets import csv_text

PLOTS = ("cactus.png", "scaling.png", "ratios.png")
FILES = ("results.csv", "results.json", *PLOTS)
PACKAGES = ("bridges-sat", "python-sat", "networkx", "clingo", "ortools")


def save(folder: Path, comparison: Comparison, **facts: Any) -> list[str]:
    """Write FILES, with `facts` such as the seed in the JSON. Returns what the user should know."""
    records = comparison.records()
    programs = {n: one for n, one in comparison.contestants.items() if isinstance(one, Program)}
    results = {
        "version": 2,
        "date": datetime.now(UTC).isoformat(timespec="seconds"),
        "machine": machine(),
        "solvers": list(comparison.contestants),
        "commands": {name: shlex.join(program.words) for name, program in programs.items()},
        "cap": comparison.cap,
        "complete": len(records) == len(comparison),
        **facts,
        "records": [record._asdict() for record in records],
    }
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / "results.json", json.dumps(results, indent=1) + "\n")
    write_atomically(folder / "results.csv", csv_text([Record._fields, *records]))
    if not find_spec("matplotlib"):
        return [f"Skipped the plots, which need matplotlib. {how_to_install('bench')}"]
    _save_plots(folder, records)
    return []


def machine() -> dict[str, Any]:
    packages, processor = {}, platform.machine()
    for name in PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            packages[name] = metadata.version(name)
    with suppress(OSError):
        model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
        processor = model[1] if model else processor
    return {
        "platform": platform.platform(),
        "processor": processor,
        "cores": os.cpu_count(),
        "python": platform.python_version(),
        "packages": packages,
    }


def _save_plots(folder: Path, records: Sequence[Record]) -> None:
    from bridges_sat.bench import plots  # matplotlib is an extra

    for name, picture in zip(PLOTS, plots.all_plots(records), strict=True):
        write_atomically(folder / name, picture)
