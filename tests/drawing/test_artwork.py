import base64
import io
import re
import sys
from functools import partial
from xml.etree import ElementTree

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTFont
from PIL import Image, ImageChops

from bridges_sat import book, solve, write
from bridges_sat.drawing import faces, fonts
from bridges_sat.model.errors import PuzzleError
from tests.boards import board
from tests.programs import finished
from tests.publish.printed import page_fonts, pages, rendered, texts

PUZZLE = board("2.6.2.1/......./4.6...4/......./..1.1../......2/3...2..")
ANSWER = solve(PUZZLE).solutions[0]
BOLD = faces.BUNDLED / "VeraBd.ttf"
MM = 72 / 25.4


def svg(**style):
    return write(PUZZLE, "svg", ANSWER, **style)


def pdf(**style):
    return write(PUZZLE, "pdf", ANSWER, **style)


def operations(data):
    return pages(data)[0].get_contents().get_data().decode("latin-1")


def postscript_font(path, characters="0123456789", licence=0):
    """Every glyph is a box that hangs below the baseline, as old-style digits do."""
    pen = T2CharStringPen(600, None)
    pen.moveTo((100, -300))
    for corner in (500, -300), (500, 300), (100, 300):
        pen.lineTo(corner)
    pen.closePath()
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder([".notdef", "box"])
    builder.setupCharacterMap(dict.fromkeys(map(ord, characters), "box"))
    builder.setupCFF("Boxes", {}, {name: pen.getCharString() for name in (".notdef", "box")}, {})
    builder.setupHorizontalMetrics(dict.fromkeys([".notdef", "box"], (600, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-300)
    builder.setupNameTable({"familyName": "Boxes", "styleName": "Regular"})
    builder.setupOS2(fsType=licence)
    builder.setupPost()
    builder.save(path)
    return path


@pytest.mark.parametrize(("width", "mm"), [("85mm", 85), ("3.25in", 82.55), ("4.2CM", 42)])
def test_the_width_is_exact(width, mm):
    (page,) = pages(pdf(width=width))
    assert float(page.mediabox.width) == pytest.approx(mm * MM, abs=0.001)
    root = ElementTree.fromstring(svg(width=width))
    assert root.get("width") == root.get("height") == width.lower()
    image = Image.open(io.BytesIO(write(PUZZLE, "png", width=width)))
    assert image.width == round(mm / 25.4 * 300)
    assert image.width / image.info["dpi"][0] * 25.4 == pytest.approx(mm, abs=0.01)


@pytest.mark.parametrize("width", ["40mm", "170mm"])
def test_the_line_weight_is_as_printed(width):
    style = {"width": width, "line_weight": "0.75pt", "grid": False}
    scale = float(width[:-2]) * MM / float(ElementTree.fromstring(svg()).get("width"))
    in_svg = re.findall(r'stroke-width="([\d.]+)"', svg(**style))
    in_pdf = re.findall(r"([\d.]+) w\b", operations(pdf(**style)))
    assert [float(w) * scale for w in in_svg + in_pdf] == pytest.approx([0.75] * 4, abs=0.001)


def test_outlines_need_no_font_and_look_like_the_text():
    assert not re.search("<text|font", svg(outline=True, font=BOLD))
    as_text, as_paths = pdf(font=BOLD), pdf(font=BOLD, outline=True)
    assert [("/FontFile2" in f["/FontDescriptor"]) for f in page_fonts(pages(as_text)[0])] == [True]
    assert page_fonts(pages(as_paths)[0]) == []
    assert texts(as_paths) == [""]

    def unlike(a, b):
        return sum(ImageChops.difference(*rendered(a, 6), *rendered(b, 6)).histogram()[160:])

    assert unlike(as_text, as_paths) < unlike(as_text, pdf(outline=True)) / 10


def test_pure_black_with_no_grid_and_no_background():
    bare = {"grid": False, "background": False}
    assert set(re.findall("#[0-9a-f]+", svg(**bare))) == {"#000000", "#ffffff"}
    assert ("<rect" in svg(), "<rect" in svg(**bare)) == (True, False)
    assert (" re " in operations(pdf()), " re " in operations(pdf(**bare))) == (True, False)
    inks = re.findall(r"(\S+) (g|G|rg|RG|k|K)\s", operations(pdf(**bare)))
    assert set(inks) == {("0", "G"), ("0", "g"), ("1", "g")}
    assert Image.open(io.BytesIO(write(PUZZLE, "png", **bare))).getpixel((0, 0))[3] == 0


def test_a_postscript_font_is_embedded_and_its_digits_are_centred(tmp_path):
    font = postscript_font(tmp_path / "boxes.otf")
    for outline in False, True:
        (image,) = rendered(write(board("1"), "pdf", font=font, outline=outline, width="52pt"), 4)
        inside = ImageChops.invert(image.crop((64, 64, 144, 144))).getbbox()
        assert (inside[0] + inside[2], inside[1] + inside[3]) == pytest.approx((80, 80), abs=2)
    assert "@font-face" in svg(font=font)
    assert svg(font=font) == svg(font=font)
    title_page = pages(book([PUZZLE], title="2024", font=font))[0]
    assert any("Boxes" in each["/BaseFont"] for each in page_fonts(title_page))


def test_a_font_by_its_name(monkeypatch):
    monkeypatch.setattr(faces, "installed", lambda: sorted(faces.BUNDLED.glob("Vera*.ttf")))
    assert pdf(font="bitstream vera sans bold") == pdf(font=BOLD)
    root = ElementTree.fromstring(svg(font="News <&> \"Gothic'"))
    assert root.get("font-family") == "'News <&> Gothic', sans-serif"


def test_what_cannot_be_drawn_is_an_error(tmp_path):
    cases = {
        "such as 12mm": {"width": "85"},
        "from 5mm": {"width": "0mm"},
        "0.05pt or more": {"line_weight": "0pt"},
        "at most 1.94pt": {"width": "40mm", "line_weight": "2pt"},
        "no such font file": {"font": "missing.ttf"},
        "has no '6'": {"font": postscript_font(tmp_path / "few.otf", "1234")},
    }
    for message, style in cases.items():
        for draw in svg, pdf:
            with pytest.raises(PuzzleError, match=message):
                draw(**style)


def truetype_font(path, licence):
    with TTFont(BOLD) as font:
        font["OS/2"].fsType = licence
        font.save(path)
    return path


EMBEDDERS = [svg, pdf, partial(book, [PUZZLE]), partial(book, [PUZZLE], paper="6x9in")]


@pytest.mark.parametrize("make", [truetype_font, postscript_font])
@pytest.mark.parametrize("licence", [0x2, 0x3, 0x100, 0x200, 0x208])
def test_a_font_is_not_embedded_against_its_licence(tmp_path, make, licence):
    font = make(tmp_path / "locked.otf", licence=licence)
    for embed in EMBEDDERS:
        with pytest.raises(PuzzleError, match=r"locked\.otf: this font's licence forbids"):
            embed(font=font)
    assert write(PUZZLE, "png", font=font) != write(PUZZLE, "png")


@pytest.mark.parametrize("licence", [0x4, 0x6, 0x8])
def test_a_font_that_may_be_embedded_keeps_its_licence(tmp_path, licence):
    font = truetype_font(tmp_path / "open.ttf", licence)
    assert "Bold" in page_fonts(pages(pdf(font=font))[0])[0]["/BaseFont"]
    data = base64.b64decode(re.search(r"base64,(.*?)\)", svg(font=font))[1])
    assert TTFont(io.BytesIO(data))["OS/2"].fsType == licence


def test_a_system_font_that_may_not_be_embedded_is_passed_over(tmp_path, monkeypatch):
    for licence, missing in (0, []), (0x200, ["橋"]):
        (tmp_path / str(licence)).mkdir()
        font = postscript_font(tmp_path / str(licence) / "ipag.ttf", "橋", licence)
        monkeypatch.setattr(fonts, "installed", [font].copy)
        assert fonts.FontStack().missing("橋") == missing


def test_svg_needs_no_pillow():
    script = (
        "import sys; sys.modules['PIL'] = None; import bridges_sat as b; p = b.parse('1.1');"
        "print(b.write(p, 'svg')[:4], b.write(p, 'svg', outline=True)[:4])"
    )
    assert finished(sys.executable, "-c", script).stdout == "<svg <svg\n"


def test_the_flags_do_what_the_keywords_do(run, tmp_path):
    flags = ["--width", "85mm", "--line-weight", "1pt", "--outline", "--no-grid", "--no-background"]
    assert run("solve", "2.2/.../2.2", *flags, "--font", BOLD, "-o", "art.pdf")[0] == 0
    ring = board("2.2/.../2.2")
    style = {"outline": True, "grid": False, "background": False, "font": BOLD}
    wanted = write(ring, "pdf", solve(ring).solutions[0], width="85mm", line_weight="1pt", **style)
    assert operations((tmp_path / "art.pdf").read_bytes()) == operations(wanted)
