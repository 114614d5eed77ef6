"""The board in a browser, which every page shares.

`view.js` draws a scene, `controls.js` turns the pointer and the keys into moves, `frames.js` turns
the steps of an explanation into scenes, and `stepper.js` moves through them. None knows the rules,
a server or a page. The studio serves the modules as they are; `script` and `style` give them to a
page that is one file.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

FOLDER = Path(__file__).parent
_VIEW = ("elements", "cells", "shapes", "rulers", "view")
FOR_PLAYING = (*_VIEW, "pointer", "focus", "controls", "echoes")
FOR_STEPPING = (*_VIEW, "frames", "stepper")
"""Each after those that it imports. No two declare the same name."""
_LINKAGE = re.compile(r"^import [^;]*;\n|^export ", re.M)  # import { same } from "./cells.js";
_LIGHT = re.compile(r"(--[\w-]+): light-dark\((#\w+),")  # --ink: light-dark(#000, #fff)


def script(modules: Sequence[str] = FOR_PLAYING) -> str:
    """The modules as one text, in which their names are plain declarations."""
    return "\n".join(inlined(FOLDER / f"{name}.js") for name in modules)


def inlined(module: Path) -> str:
    """A module's text without its imports and exports."""
    return _LINKAGE.sub("", module.read_text(encoding="utf-8"))


def style() -> str:
    """A phone from before 2024 lacks light-dark(), and would draw no bridges. It gets light."""
    css = "".join((FOLDER / name).read_text("utf-8") for name in ("colours.css", "board.css"))
    light = "".join(f"{name}:{colour};" for name, colour in _LIGHT.findall(css))
    return f"{css}@supports not (color:light-dark(red,red)){{:root{{color-scheme:light;{light}}}}}"
