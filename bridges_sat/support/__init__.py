"""Plumbing that knows nothing of puzzles: time limits, files and processes."""
