"""Reading a PDF back."""

import io
import math

import pypdfium2
from PIL import ImageOps
from pypdf import PdfReader


def pages(data):
    return PdfReader(io.BytesIO(data)).pages


def texts(data):
    return [" ".join(page.extract_text().split()) for page in pages(data)]


def page_fonts(page):
    fonts = page["/Resources"].get("/Font", {})
    return [font.get_object() for font in fonts.get_object().values()] if fonts else []


def rendered(data, scale):
    for page in pypdfium2.PdfDocument(data):
        yield page.render(scale=scale, grayscale=True).to_pil().convert("L")


def margins(data):
    """Left, top, right and bottom of each page's ink in inches, to a pixel. None if it is blank."""
    for image in rendered(data, 2):
        box = ImageOps.invert(image).getbbox()
        sides = box and (box[0], box[1], image.width - box[2], image.height - box[3])
        yield sides and tuple(side / 144 for side in sides)


def finest(data):
    """The thinnest stroked line and the smallest type of all pages, in points as printed."""
    lines, sizes = [], []
    for page in pages(data):
        state, saved = {"scale": 1.0, "line": 1.0, "type": 0.0}, []
        for operands, operator in page.get_contents().operations:
            if operator == b"q":
                saved.append(dict(state))
            elif operator == b"Q":
                state = saved.pop()
            elif operator == b"cm":
                state["scale"] *= math.hypot(*operands[:2])
            elif operator == b"w":
                state["line"] = operands[0]
            elif operator == b"Tf":
                state["type"] = operands[1]
            elif operator in (b"S", b"s", b"B", b"B*", b"b", b"b*"):
                lines.append(state["line"] * state["scale"])
            elif operator in (b"Tj", b"TJ"):
                sizes.append(state["type"] * state["scale"])
    return min(lines), min(sizes)
