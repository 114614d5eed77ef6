"""`bridges-sat bench`: solvers timed on the same puzzles, with every answer checked.

`contestants` says who can run, and `sets` on what. A `run` gives each contestant a `stopwatch`, or
times it as an outside `program`, and keeps `records`. `tables`, `plots` and `results` show them.
"""
