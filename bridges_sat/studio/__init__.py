"""The local web page for drawing and playing puzzles.

The page (`page/`) draws, and keeps the undo history. All that it knows of the puzzle comes from
here: `edits` changes a `board`, `verdict` judges it, `play` serves the player, `importing`,
`generating` and `exporting` bring it in and out, and `drafts` stores it. `app` has the routes, and
`server` the socket. The board's drawing and controls are in `web/board/`.
"""
