"""The worker's answers, held against those of the same Python on this machine."""

import base64
import io
import json
import random
import re

import numpy as np
import pillow_heif
import pypdfium2
import pytest
from PIL import Image

from benchmarks.pictures import homemade
from benchmarks.pictures.camera import photo
from benchmarks.site.agreement import boards_in, read_here
from benchmarks.site.driving import call
from benchmarks.site.hosting import hosted
from bridges_sat import generate, puzzle_io
from bridges_sat.audit import audit_certificate
from bridges_sat.studio import calls
from bridges_sat.studio.board import Board
from bridges_sat.studio.drafts import Drafts
from bridges_sat.studio.exporting import EXPORTS

pytestmark = pytest.mark.slow

PUZZLE = generate(9, 9, difficulty="hard", seed=1)
BOARD = Board.of(PUZZLE).to_json()


@pytest.fixture(scope="module")
def page(browser, built_site):
    with hosted(built_site) as host, browser.new_context() as context:
        page = context.new_page()
        page.goto(host.address)
        yield page


def here(path, body, tmp_path):
    data = json.dumps(body).encode()
    return b"".join(calls.answer("POST", path, data, Drafts(tmp_path), calls.TIMEOUT).chunks)


def pixels(format, content):
    if format == "png":
        return np.asarray(Image.open(io.BytesIO(content)).convert("RGBA"), float)
    pages = [page.render(scale=2).to_numpy() for page in pypdfium2.PdfDocument(content)]
    return np.concatenate(pages).astype(float)


@pytest.mark.parametrize("format", EXPORTS)
def test_every_export_is_the_local_studios(page, format, tmp_path):
    wish = {"board": BOARD, "format": format, "bridges": "none"}
    theirs, ours = call(page, "export", wish), here("export", wish, tmp_path)
    if format in ("pdf", "artwork"):
        assert np.array_equal(pixels(format, theirs), pixels(format, ours))
    elif format == "png":
        assert np.abs(pixels(format, theirs) - pixels(format, ours)).mean() < 3
    elif format == "certificate":
        assert audit_certificate(theirs.decode()).verdict == "unique"
    else:
        assert theirs == ours


def test_the_options_of_artwork_work(page, tmp_path):
    style = {"width": "85mm", "outline": True, "grid": False, "background": False}
    wish = {"board": BOARD, "bridges": "solution", **style}
    svg, png = (wish | {"format": format} for format in ("svg", "png"))
    assert call(page, "export", svg) == here("export", svg, tmp_path)
    theirs, ours = call(page, "export", png), here("export", png, tmp_path)
    assert np.abs(pixels("png", theirs) - pixels("png", ours))[..., 3].mean() < 3
    assert Image.open(io.BytesIO(theirs)).info == Image.open(io.BytesIO(ours)).info


@pytest.mark.parametrize(
    "rows", ["2.2/.../2.2", "3.3/.../3.3", "1.1/.../1.1", "2.2/.../2.3", "?.?"]
)
def test_the_verdict_and_its_fixes_are_the_local_studios(page, rows, tmp_path):
    def verdict(lines):
        parts = {k: v for line in lines.splitlines() for k, v in json.loads(line).items()}
        is_mended = any(fix["unique"] for fix in parts.get("fixes", []))
        return parts["status"], parts.get("grade"), parts.get("reason"), is_mended

    body = {"board": Board.of(puzzle_io.parse(rows)).to_json()}
    assert verdict(call(page, "verdict", body)) == verdict(here("verdict", body, tmp_path))


@pytest.mark.parametrize("question", ["check", "hint", "explain"])
def test_advice_is_the_local_studios(page, question, tmp_path):
    body = {"board": BOARD, "question": question}
    answers = call(page, "coach", body), here("coach", body, tmp_path)
    theirs, ours = (re.sub(rb'"stats": {.*?}', b"", answer) for answer in answers)
    assert theirs == ours


def test_a_seed_gives_the_local_studios_puzzle(page, tmp_path):
    wish = {"width": 10, "height": 8, "difficulty": "medium", "symmetry": "none", "seed": "7"}
    body = {"board": BOARD, **wish}
    assert json.loads(call(page, "generate", body)) == json.loads(here("generate", body, tmp_path))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_text_is_read_in_any_encoding(page, encoding):
    data = "# name: Café\r\n2.2\r\n...\r\n2.2\r\n".encode(encoding)
    ((puzzle, _),) = boards_in(call(page, "read?name=a.txt", data))
    assert (puzzle["name"], len(puzzle["islands"])) == ("Café", 4)


def saved_as(kind, **options):
    stream = io.BytesIO()
    picture = Image.open(io.BytesIO(puzzle_io.write(PUZZLE, "png")))
    if kind == "HEIF":
        pillow_heif.from_pillow(picture).save(stream)
    else:
        picture.save(stream, kind, **options)
    return stream.getvalue()


def turned_photo():
    rng = random.Random(3)
    return photo(homemade.plot(rng), rng, (4032, 3024)).data


PICTURES = {
    "png": lambda: saved_as("PNG"),
    "webp": lambda: saved_as("WEBP"),
    "heic": lambda: saved_as("HEIF"),
    "transparent": lambda: puzzle_io.write(PUZZLE, "png", background=False),
    "photo": turned_photo,
    "pdf": lambda: puzzle_io.write(PUZZLE, "pdf"),
    "scanned pdf": lambda: saved_as("PDF"),
}


@pytest.mark.parametrize("kind", PICTURES)
def test_a_picture_is_read_as_the_command_line_reads_it(page, kind):
    data = PICTURES[kind]()
    theirs, ours = call(page, "read?name=a", data), read_here(data)
    assert boards_in(theirs) == boards_in(ours)

    def underlay(answer):
        url = json.loads(answer)["puzzles"][0]["reading"]["underlay"]["url"]
        return pixels("png", base64.b64decode(url.partition(",")[2]))

    assert np.abs(underlay(theirs) - underlay(ours)).mean() < 4


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0", b"\0\0\0\x18ftypheic\0\0", b"%PDF-1.4\n"]
)
def test_a_damaged_picture_gets_a_sentence(page, data):
    (found,) = json.loads(call(page, "read?name=a", data))["puzzles"]
    assert "damaged" in found["error"]
