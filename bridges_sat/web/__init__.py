"""What every page shares (`board/`), and the two pages that only step through a board: the
`explanation` of a puzzle and the `trace` of the lazy loop, both made by `slides/`."""
