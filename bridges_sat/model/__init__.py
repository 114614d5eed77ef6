"""The values that every layer shares: puzzles, answers and results, and the rule checker."""
