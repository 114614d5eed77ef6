"""Boards inside something else. `source` makes a tree of the brackets in code or data, and
`finding` looks through it for `rows`, `islands` and `strings`. `markup` takes a page apart."""
