"""Logic-grid puzzles in English: `language` reads them, `search` solves, `replies` answers."""
