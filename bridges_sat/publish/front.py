"""The pages that hold no puzzle: title, copyright, contents, and the page that opens a section."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bridges_sat.deduce.steps import Level
from bridges_sat.drawing.lengths import INCH
from bridges_sat.drawing.scene import INK, QUIET
from bridges_sat.model.puzzle import CLASSIC
from bridges_sat.publish.design import Design, Page
from bridges_sat.publish.pages import Board
from bridges_sat.publish.sheet import Sheet
from bridges_sat.publish.typesetting import CENTRE, RIGHT, Type

LONGEST_TITLE = 1000


class Line(NamedTuple):
    text: str
    type: Type
    size: float
    depth: float
    """From the baseline above to its own."""
    indent: float = 0


class Listing(NamedTuple):
    """A line of the contents."""

    name: str
    numbers: str
    page: int


def paragraph(
    text: str, type: Type, size: float, room: float, before: float = 0, indent: float = 0
) -> Iterator[Line]:
    for line in type.wrapped(text, size, room - indent):
        yield Line(line, type, size, before + 1.45 * size, indent)
        before = 0


def depth(lines: Sequence[Line]) -> float:
    return sum(line.depth for line in lines)


def write(lines: Sequence[Line], x: float, y: float, sheet: Sheet) -> None:
    for line in lines:
        y -= line.depth
        sheet.write(line.type, x + line.indent, y, line.text, line.size)


def flowed(lines: Sequence[Line], room: float) -> list[list[Line]]:
    """The lines, a page at a time."""
    pages: list[list[Line]] = [[]]
    for line in lines:
        if pages[-1] and depth(pages[-1]) + line.depth > room:
            pages.append([])
        pages[-1].append(line)
    return pages


def zoom(design: Design) -> float:
    """Type is sized for a page of 6x9in, and is a little smaller or larger on others."""
    paper = design.paper
    return max(0.8, min(paper.width / (6 * INCH), paper.height / (9 * INCH), 1.2))


def closing(design: Design, boards: Sequence[Board]) -> list[str]:
    """What follows the rules."""
    is_classic = all(board.puzzle.rules == CLASSIC for board in boards)
    keys = ["one_solution"] if is_classic else ["other_rules", "one_solution"]
    return [design.words(key) for key in keys]


def loose_title_page(design: Design, boards: Sequence[Board]) -> Iterator[Page]:
    """It has the rules too. Where they are too long for that, they follow on their own pages."""
    (plain, bold, _), words, height = design.types, design.words, design.paper.height
    indent = min(design.frame.outside / 2, design.frame.width / 10)
    room = design.frame.width - 2 * indent
    heading = bold.wrapped(words("how_to_play"), 12, room)
    lines = [Line(text, bold, 12, 17) for text in heading]
    for before, texts in (5, words.paragraphs("rules")), (17, closing(design, boards)):
        for text in texts:
            for line in plain.wrapped(text, 10, room):
                lines.append(Line(line, plain, 10, 17 + before))
                before = 0
    top = max(0.3 * height + 17, design.bottom + depth(lines))
    fits = top <= 0.5 * height

    def draw(sheet: Sheet) -> None:
        _title(design, boards, sheet, 0.66 * height, room, 36)
        write(lines if fits else [], indent, top, sheet)

    yield Page(draw)
    if not fits:
        for part in flowed(lines, design.top - design.bottom):
            yield Page(partial(write, part, indent, design.top), "")


def title_page(design: Design, boards: Sequence[Board]) -> Page:
    frame, scale = design.frame, zoom(design)

    def draw(sheet: Sheet) -> None:
        y = frame.bottom + 0.64 * frame.height
        _title(design, boards, sheet, y, frame.width, 32 * scale)
        y = frame.bottom + 0.25 * frame.height
        _centred(design, sheet, design.author, design.types.own, 17 * scale, y, INK)

    return Page(draw)


def copyright_pages(design: Design) -> Iterator[Page]:
    words, plain, frame = design.words, design.types.plain, design.frame
    author = design.author or words("no_author")
    texts = words.paragraphs("copyright", title=design.title[:LONGEST_TITLE], author=author)
    if author.endswith("."):  # "Acme Ltd." before the sentence's own stop
        texts = [text.replace(f"{author}.", author) for text in texts]
    lines = [line for text in texts for line in paragraph(text, plain, 8.5, frame.width, 7)]
    for part in flowed(lines, design.top - design.bottom):
        yield Page(partial(write, part, 0, design.bottom + depth(part)))


def contents_page(design: Design, listings: Sequence[Listing]) -> Page:
    (plain, bold, _), width, scale = design.types, design.frame.width, zoom(design)
    step = min(26 * scale, (design.top - design.bottom) / (len(listings) + 2))
    size = min(11.5 * scale, step / 1.3)

    def draw(sheet: Sheet) -> None:
        y = design.top - step
        sheet.write(bold, 0, y, bold.cut(design.words("contents"), 1.5 * size, width), 1.5 * size)
        y -= step / 2
        for name, numbers, page in listings:
            y -= step
            end = width - plain.width(str(page), size) - size / 2
            name = plain.cut(name, size, end - plain.width(numbers, size) - 2 * size)
            numbers_at = plain.width(name, size) + size * (0.8 if numbers else 0)
            sheet.write(plain, 0, y, name, size)
            sheet.write(plain, numbers_at, y, numbers, size, colour=QUIET)
            start = numbers_at + plain.width(numbers, size) + size / 2
            dots = " ." * int((end - start) / plain.width(" .", size))
            sheet.write(plain, end, y, dots, size, RIGHT, QUIET)
            sheet.write(plain, width, y, str(page), size, RIGHT)
            sheet.link(page, y - 3, width, size + 3)

    return Page(draw)


def section_page(design: Design, name: str, numbers: str) -> Page:
    frame, scale = design.frame, zoom(design)

    def draw(sheet: Sheet) -> None:
        y = frame.bottom + 0.6 * frame.height
        _standing(design, sheet, name, design.types.bold, 26 * scale, y, frame.width)
        _centred(design, sheet, numbers, design.types.plain, 13 * scale, y - 30 * scale, QUIET)

    return Page(draw)


def _title(
    design: Design, boards: Sequence[Board], sheet: Sheet, y: float, room: float, size: float
) -> None:
    words = design.words
    _standing(design, sheet, design.title[:LONGEST_TITLE], design.types.own, size, y, room)
    tally = Counter(board.grade for board in boards)
    grades = [f"{words.number(tally[level])} {words(level)}" for level in Level if level in tally]
    subtitle = words(
        "subtitle_for_one" if len(boards) == 1 else "subtitle",
        count=words.number(len(boards)),
        grades=", ".join(grades) if len(grades) > 1 else words(boards[0].grade),
    )
    _centred(design, sheet, subtitle, design.types.plain, size * 13 / 36, y - size + 2, QUIET)


def _standing(
    design: Design, sheet: Sheet, text: str, type: Type, size: float, y: float, room: float
) -> None:
    """Centred lines, the last of them at `y`."""
    lines, size = type.fitted(text, size, room, min(130, 0.75 * (design.frame.top - y)))
    for index, line in enumerate(lines, 1):
        up = 1.25 * size * (len(lines) - index)
        sheet.write(type, design.frame.width / 2, y + up, line, size, CENTRE)


def _centred(
    design: Design, sheet: Sheet, text: str, type: Type, size: float, y: float, colour: str
) -> None:
    """Centred lines, the first of them at `y`."""
    frame = design.frame
    lines, size = type.fitted(text, size, frame.width, min(4 * size, 0.15 * frame.height))
    for index, line in enumerate(lines):
        sheet.write(type, frame.width / 2, y - 1.4 * size * index, line, size, CENTRE, colour)
