"""The sentences of a logic-grid puzzle, read into facts and questions."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

from bridges_sat.model.errors import PuzzleError

MAX_PEOPLE = 100
"""The clauses grow with the cube of this."""


class Kind(IntEnum):
    PERSON = 0
    OCCUPATION = 1
    COLOUR = 2


PERSON, OCCUPATION, COLOUR = Kind


class Form(NamedTuple):
    """`*` stands for a word, of the kind at its place in `kinds`. A statement says whether its
    two things go together. A question asks for its thing's partners of the kinds in `asks`."""

    pattern: str
    kinds: tuple[Kind, ...]
    together: bool | None = None
    asks: tuple[Kind, ...] = ()


FORMS = (
    Form("* is the *.", (PERSON, OCCUPATION), together=True),
    Form("* is not the *.", (PERSON, OCCUPATION), together=False),
    Form("* lives in the * house.", (PERSON, COLOUR), together=True),
    Form("* does not live in the * house.", (PERSON, COLOUR), together=False),
    Form("The * lives in the * house.", (OCCUPATION, COLOUR), together=True),
    Form("The * does not live in the * house.", (OCCUPATION, COLOUR), together=False),
    Form("* lives around here.", (PERSON,)),
    Form("The * lives around here.", (OCCUPATION,)),
    Form("There is a * house.", (COLOUR,)),
    Form("There is an * house.", (COLOUR,)),
    Form("Who is the *?", (OCCUPATION,), asks=(PERSON,)),
    Form("Who lives in the * house?", (COLOUR,), asks=(PERSON,)),
    Form("What does * do?", (PERSON,), asks=(OCCUPATION,)),
    Form("What does the occupant of the * house do?", (COLOUR,), asks=(OCCUPATION,)),
    Form("Where does * live?", (PERSON,), asks=(COLOUR,)),
    Form("Where does the * live?", (OCCUPATION,), asks=(COLOUR,)),
    Form("What do you know about *?", (PERSON,), asks=(OCCUPATION, COLOUR)),
    Form("What do you know about the *?", (OCCUPATION,), asks=(PERSON, COLOUR)),
    Form("What do you know about the * house?", (COLOUR,), asks=(PERSON, OCCUPATION)),
)

_NOT_NAMES = frozenset(
    "the not who what where there he she they nobody someone somebody everyone everybody".split()  # noqa: SIM905
)
"""Else "Who is the baker." and "Nobody is the baker." would each bring in a person."""

_TOKEN = re.compile(r'[.?]|[^\s.?"“”]+')  # "Ann", "is" or "?"
_LIST_MARK = re.compile(r"\s*(\d+[.)]|[-*•])\s+(?=\S)")  # "1. " or "- "
_WORDS = {form: _TOKEN.findall(form.pattern.casefold()) for form in FORMS}
# The negation in "isn't", "doesnt", "cannot" or "never".
_NEGATION = re.compile(
    r"n['\u2019]t\b|(?<=\bis)nt\b|(?<=\bdoes)nt\b|(?<=\bcan)not\b|\b(?:never|no)\b"
)
_SPACE_BEFORE_END = re.compile(r" (?=[.?])")  # in "baker ."
_ENDS = ".", "?"


class Thing(NamedTuple):
    """A person, an occupation or a colour. The named ones of a kind are numbered first."""

    kind: Kind
    number: int


class Fact(NamedTuple):
    a: Thing
    b: Thing
    together: bool


class Sentence(NamedTuple):
    form: Form
    names: tuple[str, ...]
    line: int

    @property
    def text(self) -> str:
        return self.form.pattern.replace("*", "{}").format(*self.names)


@dataclass
class LogicPuzzle:
    names: tuple[list[str], ...] = field(default_factory=lambda: ([], [], []))
    """The names of each kind, in the order in which statements bring them up."""
    facts: dict[Fact, Sentence] = field(default_factory=dict)
    """Each fact, with the first sentence that states it."""
    questions: list[Sentence] = field(default_factory=list)

    @property
    def size(self) -> int:
        """How many things there are of each kind, the unnamed ones included."""
        return max(map(len, self.names))

    def thing(self, kind: Kind, name: str) -> Thing | None:
        names = self.names[kind]
        return Thing(kind, names.index(name)) if name in names else None


class _Token(NamedTuple):
    text: str
    line: int
    column: int


def parse(text: str) -> LogicPuzzle:
    """Only statements name things, so a question never changes the puzzle."""
    puzzle = LogicPuzzle()
    spellings: dict[tuple[Kind, str], str] = {}
    for run in _token_runs(text):
        for line, form, words in _read(run):
            names = tuple(
                spellings.setdefault((kind, word.casefold()), _spelling(kind, word))
                for kind, word in zip(form.kinds, words, strict=True)
            )
            sentence = Sentence(form, names, line)
            if form.asks:
                puzzle.questions.append(sentence)
            else:
                _add_statement(puzzle, sentence)
    if not puzzle.size:
        raise PuzzleError('there are no statements. Begin with one such as "Ann is the baker."')
    return puzzle


def _add_statement(puzzle: LogicPuzzle, sentence: Sentence) -> None:
    things = []
    for kind, name in zip(sentence.form.kinds, sentence.names, strict=True):
        if name not in puzzle.names[kind]:
            puzzle.names[kind].append(name)
        things.append(Thing(kind, puzzle.names[kind].index(name)))
    if puzzle.size > MAX_PEOPLE:
        message = f"this makes more than {MAX_PEOPLE} people, which is the limit. Split the puzzle."
        raise PuzzleError(message, sentence.line)
    if sentence.form.together is not None:
        puzzle.facts.setdefault(Fact(things[0], things[1], sentence.form.together), sentence)


def _spelling(kind: Kind, word: str) -> str:
    if kind != PERSON:
        return word.lower()
    return word if word[0].isupper() and not word.isupper() else word.title()


def _token_runs(text: str) -> Iterator[list[_Token]]:
    """The words up to each full stop or question mark, without comments and list marks."""
    run: list[_Token] = []
    for number, line in enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1):
        if line.lstrip().startswith("```"):
            continue
        mark = _LIST_MARK.match(line)
        for token in _TOKEN.finditer(line.partition("#")[0], mark.end() if mark else 0):
            run.append(_Token(token[0], number, token.start() + 1))
            if token[0] in _ENDS:
                yield run
                run = []
    if run:
        yield run


def _read(run: list[_Token]) -> Iterator[tuple[int, Form, list[str]]]:
    """A run is one sentence, or else several whose full stops at the line ends were left out."""
    pending: list[_Token] = []
    lines = [list(tokens) for _, tokens in groupby(run, lambda token: token.line)]
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        pending += line
        goes_on = following and following[0].text.casefold() in (*_ENDS, "house")
        if not goes_on and (found := _match(pending)):
            yield pending[0].line, *found
            pending = []
    if pending:
        raise _no_form_error(pending)


def _match(tokens: Sequence[_Token]) -> tuple[Form, list[str]] | None:
    length = len(tokens) if tokens[-1].text in _ENDS else len(tokens) + 1
    for form, pattern in _WORDS.items():
        if len(pattern) == length:
            pairs = list(zip(pattern, tokens, strict=False))
            if all(_is_name(t.text) if w == "*" else w == t.text.casefold() for w, t in pairs):
                return form, [token.text for word, token in pairs if word == "*"]
    return None


def _is_name(word: str) -> bool:
    return (
        word[0].isalnum()
        and all(c in "-_'\u2019" or unicodedata.category(c)[0] in "LMN" for c in word)
        and word.casefold() not in _NOT_NAMES
    )


def _no_form_error(tokens: Sequence[_Token]) -> PuzzleError:
    shown = [token.text[:30] for token in tokens[:14]]
    words = _NEGATION.sub(" not", " ".join(shown).casefold()).split()

    def likeness(form: Form) -> tuple[bool, float, bool]:
        """A form that says the opposite is never the nearest."""
        pattern = _WORDS[form]
        starred = [word if word in pattern or not _is_name(word) else "*" for word in words]
        ratio = SequenceMatcher(None, starred, pattern).ratio()
        return ("not" in words) == ("not" in pattern), ratio, starred[0] == pattern[0]

    quoted = _SPACE_BEFORE_END.sub("", " ".join(shown)) + (" ..." if tokens[14:] else "")
    quoted = "".join(c if c.isprintable() else "\ufffd" for c in quoted)
    nearest = f'The nearest is "{max(FORMS, key=likeness).pattern}", where * is a name of one word.'
    _, line, column = tokens[0]
    return PuzzleError(f'"{quoted}" fits no sentence form. {nearest}', line, column)
