"""Kinds of file, their limits, and pictures as the input of commands."""

import io
import json
import random
import struct
import subprocess
import sys
import zlib
from importlib.resources import files

import numpy as np
import pillow_heif
import pypdfium2
import pytest
from PIL import Image

from bridges_sat import PuzzleError, ReadingWarning, book, generate, load, parse, solve
from bridges_sat.puzzle_io.picture import is_picture
from bridges_sat.vision import pdf
from bridges_sat.vision.decoding import decoded
from tests.programs import COMMAND, ENVIRONMENT
from tests.vision.drawn import PLAYED, UNIQUE, drawn, game, read, saved, seen


@pytest.fixture(scope="module")
def picture():
    return drawn(*game(PLAYED))


def error_of(data):
    [item] = read(data)
    assert isinstance(item, PuzzleError)
    return item.message


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "PDF", "HEIF"])
def test_each_kind_of_file(picture, kind):
    stream = io.BytesIO()
    if kind == "HEIF":
        pillow_heif.from_pillow(picture).save(stream)
    else:
        picture.save(stream, kind)
    assert is_picture(stream.getvalue()[:12])
    assert seen(stream.getvalue()) == game(PLAYED)


@pytest.mark.parametrize("text", [b"BM puzzles\n1.1\n", b"RIFF\n1.1\n", b"2.2\n...\n2.2\n", b""])
def test_text_is_no_picture(text):
    assert not is_picture(text)


def test_exif_may_mirror_a_photo(picture):
    exif = Image.Exif()
    exif[274] = 5
    stored = picture.transpose(Image.Transpose.TRANSPOSE)
    assert seen(saved(stored, "JPEG", exif=exif)) == game(PLAYED)


@pytest.mark.parametrize("ink", ["black", "white"])
def test_a_clear_background(picture, ink):
    clear = Image.new("RGBA", picture.size, ink)
    clear.putalpha(picture.convert("L").point(lambda shade: 255 - shade))
    assert seen(clear) == game(PLAYED)


def test_sixteen_bits_and_cmyk(picture):
    deep = Image.fromarray(np.asarray(picture.convert("L")).astype(np.uint16) * 257)
    assert seen(deep) == seen(saved(picture.convert("CMYK"), "JPEG")) == game(PLAYED)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(1, 1), (3, 900), (40_000, 12), (300, 300)])
def test_noise_holds_no_board(size):
    noise = Image.frombytes("RGB", size, random.Random(0).randbytes(3 * size[0] * size[1]))
    assert error_of(noise).startswith("no board was found")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "PDF"])
@pytest.mark.parametrize("kept", [20, 700])
def test_a_file_that_is_cut_short(picture, kind, kept):
    assert "damaged or cut short" in error_of(saved(picture, kind)[:kept])


def test_too_many_pixels_are_refused_by_the_header(picture):
    data = saved(picture)
    header = b"IHDR" + struct.pack(">II", 20_000, 30_000) + data[24:29]
    huge = data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    assert error_of(huge).startswith("the picture is 20,000 by 30,000 pixels, and the limit is")


def test_too_many_pages():
    document, stream = pypdfium2.PdfDocument.new(), io.BytesIO()
    for _ in range(1001):
        document.new_page(10, 10)
    document.save(stream)
    assert error_of(stream.getvalue()).startswith("the PDF has 1,001 pages, and the limit is")


@pytest.mark.slow
def test_a_book_reads_back_with_its_answers(tmp_path):
    puzzles = [generate(9, 9, seed=seed) for seed in range(4)]
    (tmp_path / "book.pdf").write_bytes(book(puzzles, per_page=4))
    found = read((tmp_path / "book.pdf").read_bytes())
    assert [reading.puzzle for reading in found] == puzzles * 2
    answers = [solve(puzzle).solutions[0].bridges for puzzle in puzzles]
    assert [reading.answer.bridges for reading in found] == [()] * 4 + answers
    assert load(tmp_path / "book.pdf")[1].name.endswith(f"book.pdf:{found[1].page}#2")


@pytest.mark.slow
def test_a_crowded_page_of_sparse_boards():
    ids = [
        "7x7m2:d2a2g2c6i1c4a4g2e3",
        "7x7m2:a3b5a3g1a1a4j3a2j2c3a3",
        "7x7m2:3d1b2d1h3b4a3b1h1b4a4c3",
        "7x7m2:1b4a3g11d2v2b4b2",
        "7x7m2:b2b1a1e1n4a3c4g2e2",
        "7x7m2:2c3a3h2a5b4j3b4a2c1a2e3",
        "7x7m2:4a4b2g15a6b6h2b1a3h1a3c2",
        "7x7m2:2a3a5a2h2b4b4a5c4i2a1a31f",
        "7x7m2:2a4c2j3a3a1i2b1g2a4b4a",
        "7x7m2:2a4a4a3t2i1d3c4a1",
        "7x7m2:3d4g1a1c3a4e4g2d1b1d2",
        "7x7m2:2c5a2g3b2b1a1m3a3c3c3a2",
    ]
    puzzles = list(map(parse, ids))
    assert [reading.puzzle for reading in read(book(puzzles))] == puzzles * 2


def test_a_command_shows_the_board_and_takes_its_bridges(run, picture):
    picture.save("shot.png")
    code, out, err = run("convert", "shot.png", "--to", "json")
    assert (code, len(json.loads(out)["bridges"])) == (0, len(game(PLAYED)[1].bridges))
    assert err == "shot.png: read this board, 7 wide and 7 high, with 14 islands:" + PLAYED


def test_an_impossible_verdict_says_that_the_reading_may_be_at_fault(run):
    drawn(game(PLAYED)[0], numbers={(0, 0): 2}).save("shot.png")
    code, out, err = run("verify", "shot.png")
    assert (code, out.split()[0]) == (1, "impossible")
    assert "The reading may be at fault" in err


def test_no_board_is_exit_2(run):
    Image.new("RGB", (200, 200), "white").save("blank.png")
    code, out, err = run("solve", "blank.png")
    assert (code, out) == (2, "")
    assert "blank.png: no board was found" in err


@pytest.mark.slow
@pytest.mark.parametrize("flags", [(), ("--from", "picture"), ("--from", "grid")])
def test_a_folder_s_pictures_are_read_like_its_texts(run, tmp_path, flags):
    drawn(parse(UNIQUE)).save("shot.png")
    Image.new("RGB", (200, 200), "white").save("logo.png")
    (tmp_path / "typed.txt").write_text("1.1\n")
    code, out, err = run("verify", ".", *flags)
    assert (code, out) == (0, "./shot.png: unique\n./typed.txt: unique\n")
    assert "logo.png: no board was found" in err


def test_load_warns_of_a_folder_s_picture_with_no_board(tmp_path):
    Image.new("RGB", (200, 200), "white").save(tmp_path / "logo.png")
    (tmp_path / "typed.txt").write_text("1.1\n")
    with pytest.warns(ReadingWarning, match="logo.png: no board was found"):
        assert load(tmp_path) == [parse("1.1")]


def test_exif_that_can_not_be_written_back(picture):
    exif = Image.Exif()
    exif[274], exif[282] = 6, 72
    data = saved(picture.rotate(90), "JPEG", exif=exif)
    # The resolution, a fraction, becomes text.
    assert b"\x01\x1a\x00\x05" in data
    assert seen(data.replace(b"\x01\x1a\x00\x05", b"\x01\x1a\x00\x02")) == game(PLAYED)


def test_white_bridges_between_dark_islands_on_a_clear_background():
    shown = drawn(*game(PLAYED), paper="#f0f", ink="white", fill="#222").convert("RGBA")
    pixels = np.array(shown)
    is_paper = pixels[..., 0] - pixels[..., 1].astype(int) > 100
    pixels[..., :3], pixels[..., 3] = pixels[..., 1:2], np.where(is_paper, 0, 255)
    assert seen(Image.fromarray(pixels)) == game(PLAYED)


@pytest.mark.slow
@pytest.mark.parametrize(
    "kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "PDF", "HEIF", "AVIF"]
)
def test_mutated_bytes_give_pixels_or_a_clear_error(kind):
    pillow_heif.register_heif_opener()
    exif = Image.Exif()
    exif[274], exif[282] = 6, 72
    small = drawn(parse("2.2/.../2.2"), cell=12)
    sound = (
        book([parse("2.2/.../2.2")]) if kind == "PDF" else saved(small, kind, exif=exif.tobytes())
    )
    rng, outcomes = random.Random(kind), set()
    for _ in range(20 if kind == "PDF" else 150):
        data = bytearray(sound)
        for _ in range(rng.choice([1, 2, 8])):
            place = rng.randrange(12, rng.choice([200, len(data)]))
            data[place : place + rng.choice([1, 1, 4])] = rng.randbytes(rng.choice([0, 1, 1, 1, 4]))
        try:
            if kind == "PDF":
                for number in range(pdf.page_count(bytes(data))):
                    pdf.regions(bytes(data), number + 1)
            else:
                pixels = decoded(bytes(data))
                assert (pixels.dtype, pixels.ndim) == (np.uint8, 3)
            outcomes.add("read")
        except PuzzleError:
            outcomes.add("refused")
    assert "read" in outcomes


def test_a_damaged_picture_costs_only_its_own_result(run, picture, tmp_path):
    (tmp_path / "a.png").write_bytes(saved(picture)[:700])
    drawn(parse(UNIQUE)).save("b.png")
    code, out, err = run("verify", ".")
    assert (code, out) == (2, "./b.png: unique\n")
    assert "a.png: the picture is damaged" in err


@pytest.mark.slow
def test_standard_input(picture):
    command = [*COMMAND, "convert", "-"]
    done = subprocess.run(command, input=saved(picture), capture_output=True, env=ENVIRONMENT)
    assert done.stdout.decode().split() == PLAYED.split()


@pytest.mark.parametrize("module", ["cv2", "PIL", "pypdfium2"])
def test_a_missing_extra_gives_the_command(picture, module):
    program = f"import sys; sys.modules[{module!r}] = None; import runpy; "
    program += "runpy.run_module('bridges_sat', run_name='__main__')"
    command = [sys.executable, "-c", program, "solve", "-"]
    done = subprocess.run(
        command, input=saved(picture, "PDF"), capture_output=True, env=ENVIRONMENT
    )
    assert done.returncode == 2
    assert b"needs the 'vision' extra" in done.stderr


def test_the_model_is_small():
    assert len((files("bridges_sat.vision") / "digits.npz").read_bytes()) < 500_000


def test_a_pdf_may_begin_with_a_stray_line_break(tmp_path):
    (tmp_path / "scan.pdf").write_bytes(b"\r\n" + saved(drawn(*game(PLAYED)), "PDF"))
    assert read((tmp_path / "scan.pdf").read_bytes())[0].puzzle == game(PLAYED)[0]
    assert load(tmp_path / "scan.pdf")[0].islands == game(PLAYED)[0].islands
