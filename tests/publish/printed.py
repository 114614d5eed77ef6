"""Reading a PDF back."""

import io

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
