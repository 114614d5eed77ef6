"""Values that draw themselves.

They lie at the bottom of the layout and `display` near the top, so this is the one call that
points up. It is made only when a person looks.
"""

from importlib import import_module
from typing import Any


class Shown:
    def __str__(self) -> str:
        return str(self._shown("text"))

    def _shown(self, form: str) -> Any:
        return getattr(import_module("bridges_sat.display"), form)(self)
