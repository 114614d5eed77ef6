"""Puzzles made ready for readers."""
