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
PACK_OF: dict[str, str] = {
    module: name for name, pack in PINS["packs"].items() for module in pack.get("modules", [])
}
SHIPPED: dict[str, dict[str, Any]] = {
    "npm": {name: pin for name, pin in PINS["npm"].items() if "pack" in pin},
    "pypi": PINS["pypi"],
}
CORE: list[str] = [name for name, pack in PINS["packs"].items() if pack.get("core")]
LATER = {module: pack for module, pack in PACK_OF.items() if pack not in CORE}
"""The modules that are downloaded when they are first imported, with their packs."""


class BuildError(Exception):
    """Its message is for the user."""
