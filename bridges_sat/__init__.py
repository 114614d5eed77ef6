"""Solve, verify, mend and generate Bridges (Hashiwokakero) puzzles."""
