"""The pages that hold no puzzle: title, copyright, contents, preface, sections and notes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bridges_sat.deduce.steps import Level
from bridges_sat.drawing.lengths import INCH, MM
from bridges_sat.drawing.scene import GREY, GRID, INK
from bridges_sat.model.puzzle import CLASSIC
from bridges_sat.publish.design import Design, Page
from bridges_sat.publish.page_canvas import PageCanvas
from bridges_sat.publish.paragraphs import Line, paginate, paragraph, total_leading, write
from bridges_sat.publish.press import MIN_TYPE_SIZE
from bridges_sat.publish.puzzle_pages import BookPuzzle
from bridges_sat.publish.typesetting import CENTRE, RIGHT, Typeface

MAX_TITLE_LENGTH = 1000
RULING = 9 * MM
"""From line to line on a page for notes."""


class ContentsLine(NamedTuple):
    name: str
    numbers: str
    page: int


def type_scale(design: Design) -> float:
    """Type is sized for a page of 6x9in, and is a little smaller or larger on others."""
    paper = design.paper
    return max(0.8, min(paper.width / (6 * INCH), paper.height / (9 * INCH), 1.2))


def closing_sentences(design: Design, puzzles: Sequence[BookPuzzle]) -> list[str]:
    """What follows the rules."""
    is_classic = all(each.puzzle.rules == CLASSIC for each in puzzles)
    keys = ["one_solution"] if is_classic else ["other_rules", "one_solution"]
    return [design.words(key) for key in keys]


def title_and_rules_pages(design: Design, puzzles: Sequence[BookPuzzle]) -> Iterator[Page]:
    """The title page for a home printer, with the rules on it, or after it if they are long."""
    (plain, bold, _), words, height = design.typefaces, design.words, design.paper.height
    indent = min(design.frame.outside / 2, design.frame.width / 10)
    room = design.frame.width - 2 * indent
    heading = bold.wrapped(words("how_to_play"), 12, room)
    lines = [Line(text, bold, 12, 17) for text in heading]
    for before, texts in (5, words.paragraphs("rules")), (17, closing_sentences(design, puzzles)):
        for text in texts:
            for line in plain.wrapped(text, 10, room):
                lines.append(Line(line, plain, 10, 17 + before))
                before = 0
    top = max(0.3 * height + 17, design.bottom + total_leading(lines))
    fits = top <= 0.5 * height

    def draw(canvas: PageCanvas) -> None:
        _title(design, puzzles, canvas, 0.66 * height, room, 36)
        write(lines if fits else [], indent, top, canvas)

    yield Page(draw)
    if not fits:
        for part in paginate(lines, design.top - design.bottom):
            yield Page(partial(write, part, indent, design.top), "")


def title_page(design: Design, puzzles: Sequence[BookPuzzle]) -> Page:
    frame, scale = design.frame, type_scale(design)

    def draw(canvas: PageCanvas) -> None:
        y = frame.bottom + 0.64 * frame.height
        _title(design, puzzles, canvas, y, frame.width, 32 * scale)
        y = frame.bottom + 0.25 * frame.height
        _centred(design, canvas, design.author, design.typefaces.display, 17 * scale, y, INK)

    return Page(draw)


def copyright_pages(design: Design) -> Iterator[Page]:
    words, plain, frame = design.words, design.typefaces.plain, design.frame
    author = design.author or words("no_author")
    texts = words.paragraphs("copyright", title=design.title[:MAX_TITLE_LENGTH], author=author)
    if author.endswith("."):  # "Acme Ltd." before the sentence's own full stop
        texts = [text.replace(f"{author}.", author) for text in texts]
    lines = [line for text in texts for line in paragraph(text, plain, 8.5, frame.width, 7)]
    for part in paginate(lines, design.top - design.bottom):
        yield Page(partial(write, part, 0, design.bottom + total_leading(part)))


def contents_page(design: Design, contents: Sequence[ContentsLine]) -> Page:
    (plain, bold, _), width, scale = design.typefaces, design.frame.width, type_scale(design)
    step = min(26 * scale, (design.top - design.bottom) / (len(contents) + 2))
    size = max(MIN_TYPE_SIZE, min(11.5 * scale, step / 1.3))

    def draw(canvas: PageCanvas) -> None:
        y = design.top - step
        canvas.write(bold, 0, y, bold.cut(design.words("contents"), 1.5 * size, width), 1.5 * size)
        y -= step / 2
        for name, numbers, page in contents:
            y -= step
            end = width - plain.width(str(page), size) - size / 2
            name = plain.cut(name, size, end - plain.width(numbers, size) - 2 * size)
            numbers_at = plain.width(name, size) + size * (0.8 if numbers else 0)
            canvas.write(plain, 0, y, name, size)
            canvas.write(plain, numbers_at, y, numbers, size, colour=GREY)
            start = numbers_at + plain.width(numbers, size) + size / 2
            dots = " ." * int((end - start) / plain.width(" .", size))
            canvas.write(plain, end, y, dots, size, RIGHT, GREY)
            canvas.write(plain, width, y, str(page), size, RIGHT)

    return Page(draw)


def preface_pages(design: Design, paragraphs: Sequence[Sequence[str]]) -> Iterator[Page]:
    """Each paragraph is given as its lines, which are wrapped further as the page needs."""
    (_, bold, display), size = design.typefaces, 10 * type_scale(design)
    heading, width = design.words("preface"), min(design.frame.width, 42 * size)
    lines = list(paragraph(heading, bold, 1.7 * size, width))
    for texts in paragraphs:
        for index, text in enumerate(texts):
            lines += paragraph(text, display, size, width, 0 if index else 0.7 * size)
    for part in paginate(lines, design.top - design.bottom):
        yield Page(partial(write, part, 0, design.top), heading)


def notes_page(design: Design) -> Page:
    def draw(canvas: PageCanvas) -> None:
        for line in range(1, int((design.top - design.bottom) / RULING) + 1):
            canvas.rule(design.top - line * RULING, design.frame.width, GRID)

    return Page(draw, design.words("notes"))


def section_page(design: Design, name: str, numbers: str) -> Page:
    frame, scale = design.frame, type_scale(design)

    def draw(canvas: PageCanvas) -> None:
        y = frame.bottom + 0.6 * frame.height
        _heading_above(design, canvas, name, design.typefaces.bold, 26 * scale, y, frame.width)
        _centred(design, canvas, numbers, design.typefaces.plain, 13 * scale, y - 30 * scale, GREY)

    return Page(draw)


def _title(
    design: Design,
    puzzles: Sequence[BookPuzzle],
    canvas: PageCanvas,
    y: float,
    room: float,
    size: float,
) -> None:
    words = design.words
    _heading_above(
        design, canvas, design.title[:MAX_TITLE_LENGTH], design.typefaces.display, size, y, room
    )
    tally = Counter(each.grade for each in puzzles)
    grades = [f"{words.number(tally[level])} {words(level)}" for level in Level if level in tally]
    subtitle = words(
        "subtitle_for_one" if len(puzzles) == 1 else "subtitle",
        count=words.number(len(puzzles)),
        grades=", ".join(grades) if len(grades) > 1 else words(puzzles[0].grade),
    )
    _centred(design, canvas, subtitle, design.typefaces.plain, size * 13 / 36, y - size + 2, GREY)


def _heading_above(
    design: Design,
    canvas: PageCanvas,
    text: str,
    typeface: Typeface,
    size: float,
    y: float,
    room: float,
) -> None:
    """Centred lines, the last of them at `y`."""
    lines, size = typeface.fitted(text, size, room, min(130, 0.75 * (design.frame.top - y)))
    for index, line in enumerate(lines, 1):
        up = 1.25 * size * (len(lines) - index)
        canvas.write(typeface, design.frame.width / 2, y + up, line, size, CENTRE)


def _centred(
    design: Design,
    canvas: PageCanvas,
    text: str,
    typeface: Typeface,
    size: float,
    y: float,
    colour: str,
) -> None:
    """Centred lines, the first of them at `y`."""
    frame = design.frame
    lines, size = typeface.fitted(text, size, frame.width, min(4 * size, 0.15 * frame.height))
    for index, line in enumerate(lines):
        canvas.write(typeface, frame.width / 2, y - 1.4 * size * index, line, size, CENTRE, colour)
