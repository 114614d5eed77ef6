"""The walk through a text: past comments and prose, to each puzzle and its reader in turn."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import BinaryIO

from bridges_sat.formats import looks, quick
from bridges_sat.formats.comments import DIRECTIVE, is_directive, stray_rules
from bridges_sat.formats.context import Context, Found, Result
from bridges_sat.formats.entry import Entry, Item, ReadOptions
from bridges_sat.formats.lines import Lines, Unreadable
from bridges_sat.formats.links import is_mangled
from bridges_sat.formats.preamble import Preamble
from bridges_sat.formats.signs import plain
from bridges_sat.model.errors import PuzzleError

_MAX_PROSE = 200
"""After this many lines of prose with no puzzle, the file is taken to be something else."""
_MAX_GAP = 500_000
"""The same for blank lines, comments and code."""
_NO_PUZZLE = (
    "this is not a puzzle in any known format. Give rows of clues with '.' for water, a game ID "
    "or a puzz.link URL, or put '#' before a comment."
)
_ROWS = ("grid", "wide", "unicode", "has", "csv", "janko", "matrix", "islands")
_ALSO_FOUND = dict.fromkeys(_ROWS, _ROWS) | {
    "json": ("matrix", "islands", "grid"),
    "tatham": ("tatham-save",),
    "puzzlink": ("pzprv3",),
    "page": (*_ROWS, "json", "tatham", "puzzlink", "pzprv3"),
}
"""What else may be found where `--from` names a format."""


def read_text(text: str, source: str, options: ReadOptions) -> Iterator[Item]:
    try:
        lines = Lines.of_text(text)
    except Unreadable as error:
        return iter([PuzzleError(error.message, source=source or None)])
    return _labelled(Context(lines, source, options, _walk))


def read_bytes(stream: BinaryIO, start: bytes, source: str, options: ReadOptions) -> Iterator[Item]:
    """`start` is what has been read from the stream already."""
    return _labelled(Context(Lines.of_stream(stream, start), source, options, _walk))


def _labelled(context: Context) -> Iterator[Item]:
    """The first puzzle is held back until it is known whether its label needs a line."""
    source, results = context.source, _walk(context)
    head = list(islice(results, 2))
    head = head or [PuzzleError("there is no puzzle here, only comments or nothing at all.")]
    for result in chain(head, results):
        if isinstance(result, PuzzleError):
            yield PuzzleError(result.message, result.line, result.column, source or None)
            continue
        puzzle, line, notes = result.puzzle, result.line, tuple(result.notes)
        place = f"{line}#{result.part}" if result.part else line
        label = source if len(head) == 1 else f"{source}:{place}" if source else f"line {place}"
        vars(puzzle)["name"] = puzzle.name or label  # nobody has seen the puzzle yet
        yield Entry(puzzle, result.answer, label, result.format, notes, source=source, line=line)


def _walk(context: Context) -> Iterator[Result]:
    """Each puzzle is held back for the note on any prose after it, unless a pipe makes it wait."""
    walk, lines = _Walk(context), context.lines
    held: list[Result] = []
    try:
        while True:
            if held and lines.would_wait() and not _stray(held[0]):
                yield from held
                held = []
            if lines.peek() is None:
                break
            if found := walk.step():
                yield from walk.checked(held)
                held = found
        held = walk.checked(held)
        held += walk.end(held[-1] if held else None)
    except Unreadable as error:
        held.append(error)
    yield from held


def _stray(result: Result) -> str:
    return result.stray if isinstance(result, Found) else ""


class _Walk:
    def __init__(self, context: Context) -> None:
        self.context, self.lines = context, context.lines
        self.above = Preamble(context)
        self._puzzles = 0
        self._has_prose = False
        self._listed_to = 0
        """The line after a puzzle of one line with no title."""
        self._first_rules_line = 0
        """A rules line directly on the first puzzle, until the second has been reached."""

    def step(self) -> list[Result]:
        """Take a comment, some prose, or the next puzzles."""
        context, line = self.context, self.lines.number
        if line - self.above.start > _MAX_GAP:
            raise Unreadable(f"no puzzle starts in the next {_MAX_GAP:,} lines.", self.above.start)
        raw = self.lines.peek() or ""
        text = plain(raw).strip()
        if self.above.takes(raw, text):
            self.lines.drop()
            return []
        title, guess = context.title, self.above.title
        context.title = title or guess
        try:
            board = quick.read(context)
            found: list[Result] = [board] if board else self._read(raw, text)
        except Unreadable:
            raise
        except PuzzleError as error:
            found = [error]
            self.lines.drop(self.lines.number == line)  # a reader may fail before it takes a line
        if not found:
            context.title = title if context.title == guess else context.title
            return []
        if " #" in raw and (fault := stray_rules(raw.partition(" #")[2], context.rules())):
            self.above.fault = PuzzleError(fault, line)
        if isinstance(first := found[0], Found) and self.lines.number == line + 1:
            is_settled = context.named or context.wide or context.size
            is_thin = min(first.puzzle.height, first.puzzle.width) < 3
            if is_thin and first.format in ("grid", "csv") and not is_settled:
                first.stray = looks.stray_text(text, is_titled=self.above.prose == [line - 1])
        return self._finished(found, line)

    def checked(self, held: list[Result]) -> list[Result]:
        """A stray line is no sure board in a text with prose, nor is a number among puzzles,
        unless it has no 0: a release wrote a row of touching islands so."""
        if not (held and isinstance(first := held[0], Found) and first.stray):
            return held
        is_serial = self._puzzles > 1 and len(first.stray) > 1 and first.stray.isdigit()
        if not (self._has_prose or (is_serial and "0" in first.stray)):
            note = "this line was read as a board. If it is a number, put '#' before it."
            first.notes += [note] * is_serial
            return held
        message = (
            f"this may be a tiny board, or text such as a number. Use --from {first.format} for "
            "the first, or put '#' before it for the second."
        )
        return [PuzzleError(message, first.line, 1)]

    def _read(self, raw: str, text: str) -> list[Result]:
        # A plain grid needs none of the other readers, and loading them slows a small run.
        from bridges_sat.formats.detect import reader_at

        context, line = self.context, self.lines.number
        if reader := reader_at(context, text):
            found = reader(context)
            return [found] if isinstance(found, Found) else found
        if self.above.takes_size(text):
            self.lines.drop()
            return []
        count, found = self._read_code(text)
        self.lines.drop(count)
        if found:
            return found
        # A bad item in a list of IDs or URLs would else pass for the title of the next.
        is_below, is_above = line == self._listed_to, looks.stands_alone(context.line())
        if (is_below and is_above and " " not in text) or (
            is_mangled(text) and (is_below or is_above)
        ):
            return [PuzzleError(_NO_PUZZLE, line, 1)]
        self.above.add_prose(raw, text, line, count)
        self._has_prose = True
        if len(self.above.prose) > _MAX_PROSE and not self.above.has_code:
            raise Unreadable(_NO_PUZZLE, self.above.prose[0], 1)
        return []

    def _read_code(self, text: str) -> tuple[int, list[Result]]:
        if not looks.is_code(text):
            return 1, []
        from bridges_sat.formats import code  # as above

        return code.read(self.context)

    def _finished(self, results: list[Result], line: int) -> list[Result]:
        context, above, named = self.context, self.above, self.context.options.format
        self._mind_rules()
        self._puzzles += 1
        for at, result in enumerate(results):
            if isinstance(result, PuzzleError):
                results[at] = PuzzleError(result.message, result.line or line, result.column)
            elif above.fault:
                results[at] = above.fault
            elif named and result.format not in (named, *_ALSO_FOUND.get(named, ())):
                message = f"this is {result.format}, not {named}. Leave out --from."
                results[at] = PuzzleError(message, line)
            else:
                result.line = result.line or line
        is_title = len(above.prose) == 1 and above.title.count("/") < 2  # and no `row/row/row`
        if above.prose and not is_title and isinstance(results[0], Found):
            results[0].notes[:0] = above.note()
        self._listed_to = line + 1 if self.lines.number == line + 1 and not context.title else 0
        context.is_first = context.opens_section = False
        context.reset()
        self.above = Preamble(context)
        return results

    def _mind_rules(self) -> None:
        """A file's only rules line, directly on the first of several puzzles, has two meanings."""
        context = self.context
        if context.is_first:
            is_settled = context.named or context.options.rules or context.file_rules
            self._first_rules_line = 0 if is_settled else self.above.rules_line
        elif line := self._first_rules_line:
            self._first_rules_line = 0
            if not self.above.rules_line and not _has_rules_line(self.lines):
                raise Unreadable(
                    "this rules line may be meant for the first puzzle or for all. For all, put a "
                    "blank line below it. For the first alone, put '# rules: classic' above the "
                    "second, or use --from grid.",
                    line,
                )

    def end(self, last: Result | None) -> list[Result]:
        """Account for what stands below the last puzzle."""
        above = self.above
        if self.context.is_first:
            in_code = "no board was found in this code. Give rows, or a list of islands."
            message = in_code if above.has_code else _NO_PUZZLE
            return [PuzzleError(message, above.prose[0], 1)] if above.prose else []
        if above.directive_line:
            message = "no puzzle follows this line. Put it above its puzzle."
            return [PuzzleError(message, above.directive_line)]
        if isinstance(last, Found):
            last.notes += self.context.notes + above.note()
        return []


def _has_rules_line(lines: Lines) -> bool:
    """This looks ahead, at worst to the end of the text."""
    ahead = 0
    while (line := lines.peek(ahead)) is not None:
        text = line.strip()
        if text.startswith(("#", "%", "//")) and not DIRECTIVE.match(text) and is_directive(text):
            return True
        ahead += 1
    return False
