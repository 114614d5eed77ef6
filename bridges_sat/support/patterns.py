"""Regular expressions with examples, which a test checks. Each is compiled on first use."""

import re
from typing import cast


class LazyPattern:
    def __init__(self, source: str, examples: tuple[str, ...]) -> None:
        self.pattern, self.examples = source, examples

    def __getattr__(self, name: str) -> object:
        return vars(self).setdefault(name, getattr(re.compile(self.pattern), name))


def pattern(source: str, *examples: str) -> re.Pattern[str]:
    return cast(re.Pattern[str], LazyPattern(source, examples))
