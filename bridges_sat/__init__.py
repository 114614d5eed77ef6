"""Solve, verify, mend and generate Bridges (Hashiwokakero) puzzles.

The public names are listed in `__init__.pyi`. Each is imported when it is first used, because
importing them all takes longer than most solves.
"""

import lazy_loader

from bridges_sat import display

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
display.attach()
