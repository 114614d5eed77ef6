"""The web page for drawing and playing puzzles, with a local server or with none.

The page (`page/`) draws, and keeps the undo history. All that it knows of the puzzle comes from
the table in `calls`: `edits` changes a `board`, `verdict` judges it, `play` serves the player,
`importing`, `generating` and `exporting` bring it in and out, and `drafts` stores it. `app` and
`server` answer the calls over HTTP, behind `guards` and `tokens`; `browser/` answers them in a web
worker. The board's drawing and controls are in `web/board/`.
"""
