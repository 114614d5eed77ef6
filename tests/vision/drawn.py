"""Small boards drawn with Pillow, which shares nothing with the model's training."""

import io

from PIL import Image, ImageDraw, ImageFont

from bridges_sat import Answer, parse, parse_answer
from bridges_sat.puzzle_io.picture import readings

PLAYED = """
3-3=5.2
H...H..
H.1.4.2
H......
4-3=3.2
.......
2..2--2
"""
UNIQUE = "2.....2/.2..3../..1...2/......./2.2.5.4/.1...../2.1.3.4"


def game(text):
    return parse(text), parse_answer(text)


def drawn(puzzle, answer=None, *, cell=44, paper="white", ink="black", fill=None, **style):
    """`style` may have shape, radius, grid, guides, bridge, `lit` lanes, how far the digits are
    `off` their centres, and numbers, which stand in for the clues."""
    cell *= 2
    size = ((puzzle.width + 2) * cell, (puzzle.height + 2) * cell)
    picture = Image.new("RGB", size, paper)
    draw = ImageDraw.Draw(picture)

    def at(row, column):
        return (column + 1.5) * cell, (row + 1.5) * cell

    if style.get("grid"):
        out = 0.5 if style["grid"] == "between" else 0
        bottom, right = puzzle.height - 1 + out, puzzle.width - 1 + out
        for row in range(puzzle.height + bool(out)):
            draw.line([at(row - out, -out), at(row - out, right)], "#bbb", 2)
        for column in range(puzzle.width + bool(out)):
            draw.line([at(-out, column - out), at(bottom, column - out)], "#bbb", 2)
    for a, b in puzzle.geometry.lane_between if style.get("guides") else ():
        draw.line([at(*a), at(*b)], "#ccc", cell // 16)
    for a, b in style.get("lit", ()):
        draw.line([at(*a), at(*b)], "#bdf", round(0.4 * cell))
    for a, b, count in (answer or Answer()).bridges:
        for line in range(count):
            aside = (line - (count - 1) / 2) * 0.2
            ends = [at(r + aside * (a[0] == b[0]), c + aside * (a[1] == b[1])) for r, c in (a, b)]
            draw.line(ends, style.get("bridge", ink), cell // 16)
    font = ImageFont.load_default(cell * 0.55)
    radius, off = style.get("radius", 0.4), style.get("off", 0)
    for row, column, clue in puzzle.islands:
        box = [at(row - radius, column - radius), at(row + radius, column + radius)]
        outline = None if style.get("shape") == "none" else ink
        shape = draw.rectangle if style.get("shape") == "square" else draw.ellipse
        shape(box, fill or paper, outline, cell // 24)
        shown = style.get("numbers", {}).get((row, column), clue or "?")
        draw.text(at(row + off, column + off), str(shown), ink, font, "mm")
    return picture.reduce(2)


def saved(picture, kind="PNG", **options):
    stream = io.BytesIO()
    picture.save(stream, kind, **options)
    return stream.getvalue()


def read(picture):
    return list(readings(picture if isinstance(picture, bytes) else saved(picture)))


def seen(picture):
    """The one board of a picture, which must be read with no doubt."""
    [reading] = read(picture)
    assert reading.doubts == ()
    return reading.puzzle, reading.answer
