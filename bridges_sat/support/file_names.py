"""File names made from users' text, which are safe on every system."""

import os
import re
import unicodedata

LONGEST_STEM = 60

# Windows' devices, and the names that are passed over when a folder is read.
_RESERVED = r"(?i)con|prn|aux|nul|com\d|lpt\d|readme|licen[cs]e|copying"


def title_stem(title: str) -> str:
    """The words of a title, in any script, joined by hyphens. Empty if it has none."""
    signs = unicodedata.normalize("NFKC", title)
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" or c == "_" else " " for c in signs)
    stem = "-".join(kept.split())[:LONGEST_STEM].rstrip("-")
    return f"{stem}-puzzle" if re.fullmatch(_RESERVED, stem) else stem


def numbered_stem(number: int, label: str) -> str:
    """For example `0003-book-12`, for the third puzzle, which is at `in/book.txt:12`."""
    stem = re.sub(r"\.\w+(?=:|$)", "", os.path.basename(label))
    return f"{number:04}-" + re.sub(r"[^\w-]+", "-", stem)[:LONGEST_STEM]
