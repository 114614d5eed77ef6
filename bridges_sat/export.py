"""The former home of `formats.write`."""

from bridges_sat.formats import format_named, write

__all__ = ["holds_bridges", "write"]


def holds_bridges(format: str) -> bool:
    return format_named(format).bridges
