"""The licences of all that the site carries, as one text."""

from __future__ import annotations

import re
from pathlib import Path

from sitebuild.downloads import unpacked
from sitebuild.pins import HERE, SHIPPED, BuildError

_NAMED_SO = re.compile(r"(?i)dist-info/licenses/|(^|/)(licen[cs]e|copying)[^/]*$|vera-license")


def licences() -> str:
    sections = ["This site is bridges-sat. It carries the following work of others.\n"]
    for registry, pins in SHIPPED.items():
        for name, pin in pins.items():
            folder = unpacked(registry, name)
            texts = _texts(folder, _NAMED_SO) + _texts(HERE / "licences" / name, re.compile(""))
            if not texts:
                raise BuildError(
                    f"{name} has no licence file. Put it in sitebuild/licences/{name}/."
                )
            source = "npm" if registry == "npm" else "PyPI"
            sections += [
                f"{'=' * 80}\n{name} {pin['version']}, from {source}\n{'=' * 80}\n",
                *texts,
            ]
    return "\n".join(sections)


def _texts(folder: Path, pattern: re.Pattern[str]) -> list[str]:
    paths = {file.relative_to(folder).as_posix(): file for file in folder.rglob("*")}
    return [
        f"--- {path} ---\n\n{file.read_text(encoding='utf-8', errors='replace')}"
        for path, file in sorted(paths.items())
        if file.is_file() and pattern.search(path)
    ]
