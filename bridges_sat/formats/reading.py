"""The walk through a text: past comments and titles, to each puzzle in turn."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import BinaryIO

from bridges_sat.errors import PuzzleError
from bridges_sat.formats import detect
from bridges_sat.formats.comments import DIRECTIVE, one_line, rule_changes
from bridges_sat.formats.entry import Context, Entry
from bridges_sat.formats.lines import Lines, Unreadable, pieces_of_stream, pieces_of_text
from bridges_sat.formats.listed import is_mangled, stands_alone
from bridges_sat.formats.registry import GRIDS, known, module_of
from bridges_sat.formats.signs import plain
from bridges_sat.puzzle import Puzzle, Rules
from bridges_sat.solution import Answer

Item = Entry | PuzzleError
_MAX_PROSE = 200
"""After this many lines of text with no puzzle, the file is taken to be something else."""
_MAX_GAP = 500_000
"""The same for blank lines and comments."""
_NO_PUZZLE = (
    "this is not a puzzle in any known format. Give rows of clues with '.' for water, a game ID "
    "or a puzz.link URL, or put '#' before a comment."
)
# What else a named format may be found as.
_ALSO = {
    **dict.fromkeys([*GRIDS, "json"], ("lists",)),
    "tatham": ("links", "tatham-save"),
    "puzzlink": ("links",),
}


def read_stream(
    stream: BinaryIO,
    source: str,
    *,
    format: str | None = None,
    rules: Rules | None = None,
    as_answer: bool = False,
) -> Iterator[Item]:
    """Each puzzle in turn, or its error; at least one of either. `rules` override the text's own.
    With `as_answer`, a grid's `-` is a bridge wherever it can be one."""
    return _read(pieces_of_stream(stream), source, format, rules, as_answer)


def read_text(
    text: str,
    source: str = "",
    *,
    format: str | None = None,
    rules: Rules | None = None,
    as_answer: bool = False,
) -> Iterator[Item]:
    return _read(pieces_of_text(text), source, format, rules, as_answer)


def read_file(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    rules: Rules | None = None,
    as_answer: bool = False,
) -> Iterator[Item]:
    """A file that can't be opened is one more bad puzzle."""
    source = os.fspath(path)
    try:
        with open(path, "rb") as stream:
            yield from read_stream(stream, source, format=format, rules=rules, as_answer=as_answer)
    except OSError as error:
        yield PuzzleError(f"can't read this file: {error.strerror or error}.", source=source)


def parse(text: str, *, rules: Rules | None = None, format: str | None = None) -> Puzzle:
    """The one puzzle in a text of any format. `rules` override the text's own."""
    return _only(text, rules, format, as_answer=False).puzzle


def parse_answer(text: str, *, format: str | None = None) -> Answer:
    """The bridges and crosses of a drawn grid or a saved game, whose puzzle `parse` gives."""
    return _only(text, None, format, as_answer=True).answer or Answer()


def _only(text: str, rules: Rules | None, format: str | None, *, as_answer: bool) -> Entry:
    if not isinstance(text, str):
        raise TypeError(f"expected the text of a puzzle, not {type(text).__name__}")
    items = read_text(text, format=format, rules=rules, as_answer=as_answer)
    first, *more = _entries(islice(items, 2))
    if more:
        raise PuzzleError(
            "the text holds more than one puzzle. Remove any blank line inside a grid, or use "
            "load() to read them all."
        )
    return first


def load(
    path: str | os.PathLike[str], *, rules: Rules | None = None, format: str | None = None
) -> list[Puzzle]:
    """Every puzzle in a file. Raises PuzzleError at the first bad one, and OSError like `open`."""
    with open(path, "rb") as stream:
        items = read_stream(stream, os.fspath(path), format=format, rules=rules)
        return [entry.puzzle for entry in _entries(items)]


def _entries(items: Iterable[Item]) -> Iterator[Entry]:
    for item in items:
        if isinstance(item, PuzzleError):
            raise item
        yield item


def _read(
    pieces: Iterator[str], source: str, format: str | None, rules: Rules | None, as_answer: bool
) -> Iterator[Item]:
    """The first puzzle is held back until it is known whether its label needs a line."""
    if format is not None:
        known(format)
    walk = _Walk(Context(Lines(pieces), format, rules, as_answer), source)
    items = walk.items()
    head = list(islice(items, 2))
    if not head:
        yield PuzzleError(
            "there is no puzzle here, only comments or nothing at all.", source=source or None
        )
    elif len(head) == 2 and isinstance(first := head[0], Entry):
        name = walk.first_label if first.puzzle.name == source else first.puzzle.name
        head[0] = replace(first, label=walk.first_label, puzzle=replace(first.puzzle, name=name))
    yield from head
    yield from items


class _Walk:
    def __init__(self, context: Context, source: str) -> None:
        self.context, self.lines, self.source = context, context.lines, source
        self.first_label = ""
        self._fenced = False
        self._listed_to = 0
        """The line after a one-line puzzle with no title. Text there is a bad item of the list."""
        self._had_rules = False

    def items(self) -> Iterator[Item]:
        context, lines = self.context, self.lines
        while True:
            context.reset()
            start = lines.number
            try:
                kind, fault = self._advance()
                if kind is None:
                    return
                start = lines.number
                for place, read in self._readers(kind):
                    yield self._attempt(read, place, start, fault)
                self._listed_to = (
                    start + 1 if lines.number == start + 1 and not context.title else 0
                )
            except PuzzleError as error:
                self.first_label = self.first_label or self._label(str(start))
                yield self._placed(error, start)
                if isinstance(error, Unreadable):
                    return

    def _readers(self, kind: str) -> Iterable[tuple[str, Callable[[Context], Entry]]]:
        """One reader, but for a JSON array, which has one for each of its puzzles."""
        module = module_of(kind)
        if kind == "json":
            return module.readers(self.context)  # type: ignore[no-any-return]
        return [(str(self.lines.number), module.read)]

    def _attempt(
        self, read: Callable[[Context], Entry], place: str, line: int, fault: PuzzleError | None
    ) -> Item:
        label = self._label(place)
        self.context.is_first = not self.first_label
        self.context.label = self.source if self.context.is_first else label
        self.first_label = self.first_label or label
        try:
            entry = read(self.context)
        except Unreadable:
            raise
        except PuzzleError as error:
            return self._placed(fault or error, line)
        return self._placed(fault, line) if fault else entry

    def _label(self, place: str) -> str:
        return f"{self.source}:{place}" if self.source else f"line {place}"

    def _placed(self, error: PuzzleError, line: int) -> PuzzleError:
        at = error.line or (None if isinstance(error, Unreadable) else line)
        return PuzzleError(error.message, at, error.column, self.source or None)

    def _advance(self) -> tuple[str | None, PuzzleError | None]:
        """Go to the next puzzle. Gives its kind, and any fault in the comments above it."""
        context, lines = self.context, self.lines
        fault = None
        prose: list[int] = []
        title, directive, tabs, start = "", 0, 0, lines.number
        while (raw := lines.peek()) is not None:
            line = plain(raw)
            text = line.strip()
            if lines.number - start > _MAX_GAP:
                raise Unreadable(f"no puzzle starts in the next {_MAX_GAP:,} lines.", start)
            if not text:
                tabs = tabs + 1 if "\t" in line and " " not in line else 0
            elif text.startswith(detect.FENCES):
                self._fenced = True
            elif "#" in text[:2] and detect.is_comment(text, plain(lines.peek(1) or "")):
                if match := DIRECTIVE.match(raw.strip()):
                    directive = lines.number
                    fault = self._obey((match[1] or match[2]).lower(), match[3]) or fault
            elif text.startswith("// ") and not detect.is_mostly_board(text):
                pass  # a comment from source code
            elif prose and prose[-1] == lines.number - 1 and not text.strip("="):
                pass  # a title's underline
            elif (kind := self._kind(line)) != detect.TITLE:
                context.empty_rows_above = tabs
                self._name(title, prose)
                self._mind_rules()
                return kind, fault
            else:
                prose.append(lines.number)
                title = title or raw
                if lines.number == self._listed_to or self._is_bad_item(text):
                    lines.drop()
                    self._listed_to = lines.number
                    raise PuzzleError(_NO_PUZZLE, prose[0], 1)
                if len(prose) > _MAX_PROSE:
                    raise Unreadable(_NO_PUZZLE, prose[0], 1)
            lines.drop()
        if prose and not (self._fenced and self.first_label):
            raise PuzzleError(_NO_PUZZLE, prose[0], 1)
        if directive:
            raise PuzzleError("no puzzle follows this line. Put it above its puzzle.", directive)
        return None, None

    def _is_bad_item(self, text: str) -> bool:
        """A damaged ID at the head of a list would else pass for the title of the next."""
        below = self.lines.peek(1) or ""
        return not detect.is_worded(text) and is_mangled(text) and stands_alone(below)

    def _kind(self, line: str) -> str:
        clean = detect.CLEAN_ROW.fullmatch(line)
        kind = "grid" if clean else detect.kind_at(self.lines, line)
        format = self.context.format
        if format is None:
            return "grid" if self.context.wide and kind in ("headed", "numbered") else kind
        if kind == detect.TITLE or kind in _ALSO.get(format, ()):
            return kind
        return "grid" if format in GRIDS else format

    def _obey(self, word: str, value: str) -> PuzzleError | None:
        context = self.context
        if word == "wide":
            context.wide = True
        elif word == "name":
            context.title = one_line(value)
        else:
            try:
                changes = rule_changes(value[:1000])
            except PuzzleError as error:
                return PuzzleError(error.message, self.lines.number)
            if changes is None:
                context.notes.append(f"line {self.lines.number} names no rule, and was ignored.")
            context.rule_changes.update(changes or {})
        return None

    def _name(self, title: str, prose: list[int]) -> None:
        if not prose:
            return
        context = self.context
        context.title = context.title or one_line(title).rstrip(",;").strip('"')
        if self._fenced:
            return
        if len(prose) > 1:
            context.notes.append(f"lines {prose[0]} to {prose[-1]} were read as a title.")
        elif self.first_label and (
            prose[0] != self.lines.number - 1 or not re.search("[A-Z0-9]", title)
        ):
            context.notes.append(f"line {prose[0]} was read as this puzzle's title.")

    def _mind_rules(self) -> None:
        context = self.context
        if context.rule_changes:
            self._had_rules = True
        elif self._had_rules and context.rules is None:
            context.note_once("a '# rules:' line holds for one puzzle, and this one has none.")
