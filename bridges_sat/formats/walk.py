"""The walk through a text: past comments and titles, to each puzzle in turn."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, BinaryIO

from bridges_sat.formats.catalog import FORMATS, READABLE, format_at, format_named
from bridges_sat.formats.entry import Item, ReadOptions
from bridges_sat.formats.format import Format
from bridges_sat.formats.grid import GRID
from bridges_sat.formats.islands import ISLANDS
from bridges_sat.formats.text import looks
from bridges_sat.formats.text.afterthoughts import reconsidered
from bridges_sat.formats.text.comments import DIRECTIVE, one_line, rule_changes
from bridges_sat.formats.text.entry import Context, Entry, Part, Wishes
from bridges_sat.formats.text.lines import Lines, Unreadable, pieces_of_stream, pieces_of_text
from bridges_sat.formats.text.looks import Opening
from bridges_sat.formats.text.one_line import is_mangled, stands_alone
from bridges_sat.formats.text.signs import plain
from bridges_sat.model.errors import PuzzleError
from bridges_sat.support.patterns import pattern

_CAPITAL = pattern("[A-Z0-9]", "Monday")
_PLAIN = pattern(
    r'(?P<tatham>[0-9]+x[0-9]+(?:[imedL][0-9]*)*+:[1-9A-Ga-z]+$)|(?P<json>\{"version": 1, )'
    r"|(?P<csv>[0-9](?:,[0-9])++$)|(?P<has>[1-9][0-9]{0,3} [1-9][0-9]{0,3} [1-9][0-9]{0,5}$)",
    *("7x7m2:2a", '{"version": 1, ', "2,0,2", "7 7 12"),
)
_SPELT = pattern(
    r"\s*(?:[0-9]{3}(?:[0-9]{2,3})?(?![0-9.])|[A-Za-z]\w?[ ,;:]*[0-9]+[ \t,;:=c]+[0-9]"
    r"|[0-9]+ ?[-/:|._] ?[0-9]+ ?[-/:|._=] ?[0-9]+(?![0-9.])|[0-9]+,[0-9]+(?::|=|,[0-9]+[|/])"
    r"|\w+\[[0-9]+(?:\]\[|,))",
    *("004", "A1 4", "0/0/4", "0,0,4|2"),
)
"""The start of what `spelt` may read."""
_BY_NAME = {format.name: format for format in FORMATS}
_FIGURE = pattern(
    r"(?i)[a-z ]{0,30}(?:time|memory|elapsed|solved in|nodes|steps|clauses|variables)[a-z ()]{0,30}"
    r"[:=]? *[0-9][0-9.,e-]* ?[a-z]{0,12}\.?",
    "Time: 0.012 s",
)
"""What a solver prints below its answer."""
_DEFAULTS = ReadOptions()
_MAX_PROSE = 200
"""After this many lines of text with no puzzle, the file is taken to be something else."""
_MAX_GAP = 500_000
"""The same for blank lines and comments."""
_NO_PUZZLE = (
    "this is not a puzzle in any known format. Give rows of clues with '.' for water, a game ID "
    "or a puzz.link URL, or put '#' before a comment."
)


def walk(pieces: Iterator[str], source: str, wishes: Wishes) -> Iterator[Item]:
    """The first puzzle is held back until it is known whether its label needs a line."""
    lines = Lines(pieces)

    def starts_grid(line: str, ahead: int) -> bool:
        found = format_at(Opening(lines, line, ahead))
        return found is not None and found.name in ("grid", "has")

    def read_all(text: str) -> Iterator[Item]:
        return walk(pieces_of_text(text), "", wishes._replace(format=None))

    walker = _Walk(Context(lines, wishes, starts_grid, read_all), source)
    items = walker.items()
    head = list(islice(items, 2))
    if not head:
        yield PuzzleError(
            "there is no puzzle here, only comments or nothing at all.", source=source or None
        )
    elif len(head) == 2 and isinstance(head[0], Entry):
        first = head[0]
        name = walker.first_label if first.puzzle.name == source else first.puzzle.name
        head[0] = replace(first, label=walker.first_label, puzzle=replace(first.puzzle, name=name))
    yield from head
    yield from items


class _Walk:
    def __init__(self, context: Context, source: str) -> None:
        self.context, self.lines, self.source = context, context.lines, source
        self.first_label = ""
        self._named = format_named(context.format, READABLE) if context.format else None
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
                format, fault = self._advance()
                if format is None:
                    return
                start = lines.number
                assert format.read
                yield from self._attempt(partial(format.read, context), str(start), start, fault)
                self._listed_to = (
                    start + 1 if lines.number == start + 1 and not context.title else 0
                )
            except PuzzleError as error:
                self.first_label = self.first_label or self._label(str(start))
                yield self._placed(error, start)
                if isinstance(error, Unreadable):
                    return

    def _attempt(
        self,
        read: Callable[[], Entry | Iterable[Part]],
        place: str,
        line: int,
        fault: PuzzleError | None,
    ) -> Iterator[Item]:
        label, is_first = self._label(place), not self.first_label
        self.context.is_first, self.context.label = is_first, self.source if is_first else label
        found: Item | Iterable[Part]
        try:
            found = read()
        except Unreadable:
            raise
        except PuzzleError as error:
            found = self._placed(error, line)
        if not isinstance(found, Entry | PuzzleError):
            for place, read in found:
                yield from self._attempt(read, place, line, fault)
        else:
            self.first_label = self.first_label or label
            if isinstance(found, Entry):
                found = reconsidered(self.context, found)
            yield self._placed(fault, line) if fault else found

    def _label(self, place: str) -> str:
        return f"{self.source}:{place}" if self.source else f"line {place}"

    def _placed(self, error: PuzzleError, line: int) -> PuzzleError:
        at = error.line or (None if isinstance(error, Unreadable) else line)
        return PuzzleError(error.message, at, error.column, self.source or None)

    def _advance(self) -> tuple[Format | None, PuzzleError | None]:
        """Go to the next puzzle. Gives its format, and any fault in the comments above it."""
        context, lines = self.context, self.lines
        fault = None
        prose: list[int] = []
        only_figures = True
        title, directive, tabs, start = "", 0, 0, lines.number
        while (raw := lines.peek()) is not None:
            line = plain(raw)
            text = line.strip()
            if lines.number - start > _MAX_GAP:
                raise Unreadable(f"no puzzle starts in the next {_MAX_GAP:,} lines.", start)
            if not text:
                tabs = tabs + 1 if "\t" in line and " " not in line else 0
            elif text.startswith(looks.FENCES) and not looks.has_own_water(
                text, lines.peek(1) or ""
            ):
                self._fenced = True
            elif self._is_comment(text):
                context.remarks = [*context.remarks[-10:], text[:200]]
                if match := DIRECTIVE.match(raw.strip()):
                    directive = lines.number
                    fault = self._obey((match[1] or match[2]).lower(), match[3]) or fault
            elif self._is_end_mark(text):
                pass
            elif prose and prose[-1] == lines.number - 1 and not text.strip("="):
                pass  # a title's underline
            elif format := self._format(line):
                context.empty_rows_above = tabs
                self._name(title, prose)
                self._mind_rules()
                return format, fault
            else:
                prose.append(lines.number)
                context.remarks = [*context.remarks[-10:], text[:200]]
                title = title or raw
                only_figures = only_figures and bool(_FIGURE.fullmatch(text))
                if lines.number == self._listed_to or self._is_bad_item(text):
                    lines.drop()
                    self._listed_to = lines.number
                    raise PuzzleError(_NO_PUZZLE, prose[0], 1)
                if len(prose) > _MAX_PROSE:
                    raise Unreadable(_NO_PUZZLE, prose[0], 1)
            lines.drop()
        if prose and not (self.first_label and (self._fenced or only_figures)):
            raise PuzzleError(_NO_PUZZLE, prose[0], 1)
        if directive:
            raise PuzzleError("no puzzle follows this line. Put it above its puzzle.", directive)
        return None, None

    def _is_comment(self, text: str) -> bool:
        if text[0] not in '#"/%;' or text.startswith(("#const ", "#define ")):
            return False
        return looks.is_comment(text, plain(self.lines.peek(1) or ""))

    def _is_end_mark(self, text: str) -> bool:
        if text in looks.LAST_LINES:
            return bool(self.first_label) and self.lines.peek(1) is None
        return (
            not text[0].isdigit()
            and text[0] != "."
            and looks.is_end_mark(text, "")
            and looks.is_end_mark(text, plain(self.lines.peek(1) or ""))
        )

    def _is_bad_item(self, text: str) -> bool:
        """A damaged ID at the head of a list would else pass for the title of the next."""
        below = self.lines.peek(1) or ""
        return not looks.is_worded(text) and is_mangled(text) and stands_alone(below)

    def _format(self, line: str) -> Format | None:
        found = self._plain_format(line) or format_at(Opening(self.lines, line))
        if found and self._named and self._named.read and found.name not in self._named.also:
            return self._named
        return found

    def _plain_format(self, line: str) -> Format | None:
        """The usual lines are spared the other formats' patterns."""
        plain = _PLAIN.match(line)
        if (not plain or plain["has"]) and self._is_spelt_list(line):
            return ISLANDS
        if looks.CLEAN.issuperset(line):
            return GRID
        return _BY_NAME[plain.lastgroup or ""] if plain else None

    def _is_spelt_list(self, line: str) -> bool:
        context, lines = self.context, self.lines
        if context.format not in (None, "islands") or lines.number < context.unlisted_until:
            return False
        is_size = len(line) < 12 and line[0].isdigit() and "." not in line and "/" not in line
        if not (_SPELT.match(line) or (is_size and _SPELT.match(lines.peek(1) or ""))):
            return False
        from bridges_sat.formats.text import spelt

        return spelt.is_next(context)

    def _obey(self, word: str, value: str) -> PuzzleError | None:
        context = self.context
        if word == "wide":
            context.wide = True
        elif word == "as written":
            context.format = context.format or "grid"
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
        elif self.first_label and (prose[0] != self.lines.number - 1 or not _CAPITAL.search(title)):
            context.notes.append(f"line {prose[0]} was read as this puzzle's title.")

    def _mind_rules(self) -> None:
        context = self.context
        if context.rule_changes:
            self._had_rules = True
        elif self._had_rules and context.rules is None:
            context.note_once("a '# rules:' line holds for one puzzle, and this one has none.")


def read_text(text: str, source: str = "", options: ReadOptions = _DEFAULTS) -> Iterator[Item]:
    return walk(pieces_of_text(text), source, _wishes(options))


def read_bytes(stream: BinaryIO, start: bytes, source: str, options: ReadOptions) -> Iterator[Item]:
    return walk(pieces_of_stream(stream, start), source, _wishes(options))


def _wishes(options: ReadOptions) -> Wishes:
    return Wishes(options.format, options.rules, options.as_answer, options.rule_flags)


def text_of(source: str | BinaryIO) -> str:
    lines = Lines(pieces_of_text(source) if isinstance(source, str) else pieces_of_stream(source))
    read = []
    while (line := lines.peek()) is not None:
        read.append(line)
        lines.drop()
    return "\n".join(read)


def rules_set_by(comment: str) -> dict[str, Any]:
    found = DIRECTIVE.match(comment)
    return rule_changes(found[3]) or {} if found and (found[2] or "").lower() == "rules" else {}
