"""What a visitor downloads from a host that compresses nothing."""

from __future__ import annotations

from benchmarks.site.hosting import Host


def _bytes(host: Host, paths: set[str]) -> int:
    return sum((host.folder / (path or "index.html")).stat().st_size for path in paths)


def first_screen_bytes(host: Host) -> int:
    """All that has been asked for, but for the packs. Call it while those are on their way."""
    return _bytes(host, {path for path in host.asked if not path.startswith("packs/")})


def pack_bytes(host: Host, *names: str) -> int:
    return sum(p.stat().st_size for name in names for p in host.folder.glob(f"packs/{name}-*"))
