"""The exceptions that callers can meet."""

from __future__ import annotations


class PuzzleError(ValueError):
    """Bad input. `line` and `column` count from 1, and are None where they don't apply."""

    def __init__(
        self,
        message: str,
        line: int | None = None,
        column: int | None = None,
        source: str | None = None,
    ) -> None:
        super().__init__(message, line, column, source)
        self.message = message
        self.line = line
        self.column = column
        self.source = source

    def __str__(self) -> str:
        if self.source:
            parts = (self.source, self.line, self.column if self.line else None)
            return ":".join(str(part) for part in parts if part) + f": {self.message}"
        if self.line and self.column:
            return f"line {self.line}, column {self.column}: {self.message}"
        return f"line {self.line}: {self.message}" if self.line else self.message


class MissingExtra(ImportError):
    """A feature needs a package that is not installed. The message gives the command."""
