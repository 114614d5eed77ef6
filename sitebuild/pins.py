"""pins.toml, and the places that the build uses."""

from __future__ import annotations

import tomllib
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
PACKAGE = ROOT / "bridges_sat"
CACHE = ROOT / "build" / "site-cache"
PINS: dict[str, Any] = tomllib.loads((HERE / "pins.toml").read_text(encoding="utf-8"))


class BuildError(Exception):
    """Its message is for the user."""
