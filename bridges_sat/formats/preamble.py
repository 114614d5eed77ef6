"""What stands above a puzzle: blank lines, comments, a title, prose, or code with no board."""

import re

from bridges_sat.formats import looks
from bridges_sat.formats.comments import BARE_RULES, DIRECTIVE, rules_set_by
from bridges_sat.formats.context import Context
from bridges_sat.formats.fields import settings_in
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.grid import one_line

_STATEMENT = r"[^(]*?(?:[\w\]] *:?=|\{|\w\(.*\)[.;:]|: *\[)|\w+\.\w+\(|(?:from \S+ )?import "
"""A line of code, which is no title. What stands in an aside, as in `Monday (n=7)`, is prose."""


class Preamble:
    """It puts what it learns into the context. A line number of 0 means that there is none."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.start = context.lines.number
        self.rules_line = self.directive_line = 0
        self.fault: PuzzleError | None = None
        """A bad rules line, which costs the puzzle below it its result."""
        self.prose: list[int] = []
        self.has_code = False
        self.title = ""
        """The first line of the prose, if that is one paragraph."""

    def takes(self, raw: str, text: str) -> bool:
        """Whether the next line is blank, a comment or a divider. `text` is it, made plain."""
        context = self.context
        if not text:
            self._rules_stand_apart()
            return not ("\t" in raw and self._opens_empty_rows("\t"))
        if text[0] in ".123456789?":
            return False
        if DIRECTIVE.match(text) or BARE_RULES.match(text) or looks.is_comment(context):
            self._remark(text)
            self._obey(raw.strip(), text)
            return True
        if not text.strip(",;"):
            return not self._opens_empty_rows(text[0])
        if text.startswith(looks.FENCES) or looks.is_end_mark(text):
            return not looks.opens_own_water(context)
        return text.startswith(("sep=", '"sep='))  # Excel's

    def takes_size(self, text: str) -> bool:
        """A line such as `Size: 7x9` or `width=7`. Anything else voids such a line above it."""
        context, size = self.context, looks.size_in(text)
        named = {name: int(n) for name, n in re.findall(r"([A-Za-z]+)\W*([0-9]+)", text[:60])}
        if size and len(named) == len(size):
            context.settings = context.settings | settings_in(named)
        context.size = context.size + size if size else []
        return bool(size)

    def add_prose(self, raw: str, text: str, line: int, count: int) -> None:
        self._remark(text)
        self.has_code = self.has_code or re.search(r"\w\(|\w ?=|\{|^import ", text) is not None
        if not self.prose:
            is_title = count == 1 and not re.match(_STATEMENT, text[:200])
            self.title = one_line(raw).rstrip(",;").strip('"') if is_title else ""
        elif line > self.prose[-1] + 1:
            self.title = ""
        self.prose += sorted({line, line + count - 1})

    def note(self) -> list[str]:
        """That prose was passed over."""
        if not self.prose or self.has_code:
            return []
        if len(self.prose) == 1:
            return [f"line {self.prose[0]} holds no puzzle, and was passed over."]
        return [f"lines {self.prose[0]} to {self.prose[-1]} hold no puzzle, and were passed over."]

    def _remark(self, text: str) -> None:
        self.context.remarks = [*self.context.remarks[-10:], text[:200]]
        self.context.opens_section = True

    def _obey(self, raw: str, text: str) -> None:
        context, line = self.context, self.context.lines.number
        if directive := DIRECTIVE.match(raw) or DIRECTIVE.match(text):
            word = (directive[1] or directive[2]).lower()
            if word == "author":  # which may as well sign a file at its end
                context.author = one_line(directive[3])
                return
            if word == "name":
                context.title = one_line(directive[3])
            elif word == "wide":
                context.wide = True
            else:
                context.named, context.as_written = context.named or "grid", True
            self.directive_line = line
            return
        try:
            changes = rules_set_by(text)
        except PuzzleError as error:
            self.fault, self.directive_line = PuzzleError(error.message, line), line
            return
        if changes:
            context.own_rules |= changes
            self.rules_line = self.directive_line = line
        elif re.match(r"(?i)#\s*rules\s*:", text):
            context.notes.append(f"line {line} names no rule, and was ignored.")

    def _rules_stand_apart(self) -> None:
        context = self.context
        if self.rules_line and context.is_first:
            context.file_rules |= context.own_rules
            context.own_rules, self.rules_line = {}, 0
        elif self.rules_line:
            context.note_once(
                f"the rules on line {self.rules_line} hold for this puzzle only. Only at the head "
                "of a file do they hold for all."
            )

    def _opens_empty_rows(self, separator: str) -> bool:
        """Whether a line of separators alone is the first row of a table, and not a blank line."""
        lines = map(self.context.line, range(1, 50))
        below = next((line for line in lines if line.strip(separator + " ") or not line), "")
        if separator == "\t" and any(len(cell) > 2 for cell in below.split("\t")):
            return False  # an indent
        is_as_wide = below.count(separator) == self.context.line().count(separator)
        return is_as_wide and looks.is_row(below.strip()) and not looks.is_heading(below)
