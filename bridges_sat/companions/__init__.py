"""Two puzzles other than Bridges: `logic` and `trails`. Only their commands import them."""
