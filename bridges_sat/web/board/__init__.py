"""The board in a browser, which the studio and the playable page share.

`view.js` draws a scene, and `controls.js` turns the pointer and the keys into moves. Neither knows
the rules, a server or a page. The studio serves the modules as they are; `script` and `style` give
them to a page that is one file.
"""

from __future__ import annotations

import re
from pathlib import Path

FOLDER = Path(__file__).parent
_MODULES = ("elements", "cells", "shapes", "rulers", "view", "pointer", "controls", "echoes")
"""Each after those that it imports. No two declare the same name."""
_LINKAGE = re.compile(r"^import [^;]*;\n|^export ", re.M)  # import { same } from "./cells.js";


def script() -> str:
    """All the modules as one text, in which their names are plain declarations."""
    return "\n".join(inlined(FOLDER / f"{name}.js") for name in _MODULES)


def inlined(module: Path) -> str:
    """A module's text without its imports and exports."""
    return _LINKAGE.sub("", module.read_text(encoding="utf-8"))


def style() -> str:
    return "".join((FOLDER / name).read_text("utf-8") for name in ("colours.css", "board.css"))
