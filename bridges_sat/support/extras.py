"""Optional packages, and the command that installs a missing one."""

from __future__ import annotations

import importlib.util
import json

from bridges_sat.model.errors import MissingExtra


def require(module: str, extra: str, purpose: str) -> None:
    """Raise MissingExtra unless the top-level `module` can be imported."""
    if importlib.util.find_spec(module) is None:
        raise MissingExtra(f"{purpose} needs the '{extra}' extra. {how_to_install(extra)}")


def how_to_install(extra: str) -> str:
    """The project is not on PyPI, so the command names the place that it was installed from."""
    from importlib import metadata

    try:
        origin = json.loads(metadata.distribution("bridges-sat").read_text("direct_url.json") or "")
    except (metadata.PackageNotFoundError, ValueError):
        return f'In a clone of the project, run: pip install ".[{extra}]"'
    url = origin["url"]
    if "vcs_info" in origin:
        url = f"{origin['vcs_info']['vcs']}+{url}@{origin['vcs_info']['commit_id']}"
    if origin.get("dir_info", {}).get("editable"):
        return f'Run: pip install -e "{url}[{extra}]"'
    return f'Run: pip install "bridges-sat[{extra}] @ {url}"'
