"""Places in a packed state. A place is used again once its holder has left the frontier."""

from typing import TypeVar

Key = TypeVar("Key")


class Slots(dict[Key, int]):
    """Looking a key up gives it a slot, if it has none."""

    def __init__(self) -> None:
        self.size = 0
        self._free: list[int] = []

    def __missing__(self, key: Key) -> int:
        if not self._free:
            self._free.append(self.size)
            self.size += 1
        self[key] = self._free.pop()
        return self[key]

    def release(self, key: Key) -> None:
        self._free.append(self.pop(key))
