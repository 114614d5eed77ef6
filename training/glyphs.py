"""Masks of digits and letters: from openly licensed fonts, and from strokes as of a pen."""

from __future__ import annotations

import random
import subprocess
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bridges_sat.vision.imaging import Array

HEIGHT = 28
"""Of a digit, in pixels."""

# Each Debian package, with the families that we take from it. The benchmark's are not among them.
FONTS = {
    "fonts-liberation": ["Liberation Sans", "Liberation Serif", "Liberation Mono"],
    "fonts-dejavu": ["DejaVu Sans", "DejaVu Serif", "DejaVu Sans Mono"],
    "fonts-freefont-ttf": ["FreeSans", "FreeSerif", "FreeMono"],
    "fonts-urw-base35": [
        "Nimbus Sans",
        "Nimbus Sans Narrow",
        "URW Gothic",
        "URW Bookman",
        "C059",
        "P052",
    ],
    "fonts-roboto-unhinted": ["Roboto", "Roboto Condensed"],
    "fonts-open-sans": ["Open Sans"],
    "fonts-inter": ["Inter"],
    "fonts-crosextra-carlito": ["Carlito"],
    "fonts-comic-neue": ["Comic Neue"],
    "fonts-quicksand": ["Quicksand"],
    "fonts-comfortaa": ["Comfortaa"],
    "fonts-cabin": ["Cabin"],
    "fonts-dosis": ["Dosis"],
    "fonts-league-spartan": ["League Spartan"],
    "fonts-adf-gillius": ["Gillius ADF"],
    "fonts-play": ["Play"],
    "fonts-jura": ["Jura"],
    "fonts-b612": ["B612"],
    "fonts-jetbrains-mono": ["JetBrains Mono"],
    "fonts-inconsolata": ["Inconsolata"],
    "fonts-sil-andika": ["Andika"],
    "fonts-linuxlibertine": ["Linux Libertine O", "Linux Biolinum O"],
    "fonts-vollkorn": ["Vollkorn"],
    "fonts-ipafont-gothic": ["IPAGothic"],
    "fonts-ipafont-mincho": ["IPAMincho"],
    "fonts-cmu": ["CMU Serif", "CMU Sans Serif", "CMU Typewriter Text", "CMU Concrete"],
    "fonts-ebgaramond": ["EB Garamond"],
    "fonts-oldstandard": ["Old Standard TT"],
    "fonts-sil-gentiumplus": ["Gentium Plus"],
    "fonts-nanum": ["NanumGothic", "NanumSquareRound"],
    "fonts-sora": ["Sora"],
    "fonts-tuffy": ["Tuffy"],
    "fonts-eurofurence": ["eurofurence"],
    "fonts-bebas-neue": ["Bebas Neue"],
    "fonts-ocr-b": ["OCR B"],
    "fonts-hack": ["Hack"],
    "fonts-firacode": ["Fira Code"],
    "fonts-anonymous-pro": ["Anonymous Pro"],
    "fonts-fantasque-sans": ["Fantasque Sans Mono"],
    "fonts-3270": ["IBM 3270"],
    "fonts-terminus": ["Terminus (TTF)"],
    "fonts-dotgothic16": ["DotGothic16"],
    "fonts-gnutypewriter": ["GNUTypewriter"],
    "fonts-lobster": ["Lobster Two"],
    "fonts-leckerli-one": ["Leckerli One"],
}
HANDS = {
    "fonts-dkg-handwriting": ["DkgHandwriting"],
    "fonts-ecolier-court": ["Ecolier_court"],
    "fonts-kaushanscript": ["Kaushan Script"],
    "fonts-dancingscript": ["Dancing Script"],
    "fonts-kiloji": ["kiloji"],
    "fonts-seto": ["SetoFont"],
    "fonts-tlwg-purisa-ttf": ["Purisa"],
    "fonts-tomsontalks": ["Tomson Talks"],
    "fonts-humor-sans": ["Humor Sans"],
    "fonts-klee": ["Klee One"],
    "fonts-yusei-magic": ["Yusei Magic"],
    "fonts-breip": ["Breip"],
    "fonts-rufscript": ["Rufscript"],
}  # fmt: skip

# Ways to write each digit. A stroke is a run of points, each as two figures: x, then y.
_PEN = {
    "1": ["40 49", "22 50 59", "13 50 59,29 89", "50 39", "05 60 60 59", "04 60 60 49,19 88",
          "15 70 70 48,19 87", "23 50 50 49,19 89", "06 50 50 69", "14 60 60 39,09 79",
          "05 60 68,29 97", "04 50 58,19 98", "06 70 59,19 99"],
    "2": ["12 30 60 72 55 19 89", "11 40 71 65 28 07 26 58 89", "10 70 72 18 19 89",
          "12 40 72 46 19 19 48 89", "21 50 72 09 09 88"],
    "3": ["11 40 71 63 34 75 77 49 18", "10 70 34 75 77 49 08", "20 60 62 24 66 68 19",
          "10 80 80 34 34 85 78 39 08", "11 50 72 34 34 76 59 18"],
    "4": ["20 15 16 86,62 69", "60 06 06 86,60 69", "10 14 24 74,70 79", "40 16 16 86,54 49",
          "69 60 60 06 06 96", "30 05 05 85,63 59"],
    "5": ["70 20 20 14 14 53 76 59 18", "20 24 24 65 77 49 18,20 80",
          "80 30 30 24 64 77 39 08", "30 14 14 54 77 49 19,30 90"],
    "6": ["60 22 16 29 69 76 54 16", "50 23 17 49 77 65 36 28", "70 30 15 19 69 86 55 27"],
    "7": ["10 80 80 39", "10 70 70 49,25 85", "12 10 10 70 70 49",
          "00 80 80 29,15 84", "11 30 80 80 49,35 75"],
    "8": ["71 40 11 33 66 68 49 18 26 53 71", "40 11 23 44 63 71 40,44 16 18 49 78 76 44"],
    "9": ["72 40 12 24 54 72 72 69", "71 40 12 34 73 71 77 49 18"],
    "0": ["40 12 17 49 77 72 40"],
    "?": ["12 30 60 72 44 46,48 49"],
}  # fmt: skip


@cache
def families(by_hand: bool = False) -> list[list[str]]:
    """The files of each family, or of those that imitate handwriting."""
    found = []
    for package, names in (HANDS if by_hand else FONTS | HANDS).items():
        for name in names:
            pattern = f"{name}:variable=false"
            listed = subprocess.check_output(["fc-list", "-f", "%{file}\n", pattern], text=True)
            paths = sorted({path for path in listed.split("\n") if path.endswith(("ttf", "otf"))})
            paths = [path for path in paths if "Thin" not in path and "Hairline" not in path]
            if not paths:
                raise SystemExit(f"The font {name} is missing. Install Debian's {package}.")
            upright = [path for path in paths if "Italic" not in path and "Oblique" not in path]
            found.append(upright * 4 + paths)
    return found


@cache
def _font(path: str, height: int) -> ImageFont.FreeTypeFont:
    _, top, _, bottom = ImageFont.truetype(path, 100).getbbox("8")
    return ImageFont.truetype(path, round(100 * height / (bottom - top)))


@cache
def printed(text: str, path: str, coarse: int = 0) -> Array:
    """With `coarse`, as an old screen shows it: that many pixels high, and with no shades."""
    height = coarse or HEIGHT
    picture = Image.new("L", (height * (len(text) + 2) * 2, height * 4))
    draw = ImageDraw.Draw(picture)
    draw.fontmode = "1" if coarse else "L"
    draw.text((height, height), text, 255, _font(path, height))
    mask = np.asarray(picture.crop(picture.getbbox()))
    zoom = HEIGHT / height
    return cv2.resize(mask, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_NEAREST)


def written(digit: str, rng: random.Random) -> Array | None:
    """A digit in an unsteady hand, if we know a way to write it."""
    if digit not in _PEN:
        return None
    mask = np.zeros((3 * HEIGHT, 3 * HEIGHT), np.uint8)
    wide, slant, pen = rng.uniform(0.5, 1.05), rng.uniform(-0.3, 0.12), rng.randint(1, 5)
    turn, rounds = rng.gauss(0, 0.12), rng.choice([0, 1, 2] if digit in "147" else [1, 2, 2])
    rotation = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    for stroke in rng.choice(_PEN[digit]).split(","):
        shaken = {p: [int(f) + rng.gauss(0, 0.45) for f in p] for p in stroke.split()}
        points = np.array([shaken[point] for point in stroke.split()])
        for _ in range(rounds):  # cutting corners makes a curve
            cut = np.stack([3 * points[:-1] + points[1:], points[:-1] + 3 * points[1:]], 1) / 4
            points = np.vstack([points[:1], cut.reshape(-1, 2), points[-1:]])
        points = points @ [[wide, 0], [slant, 1]] @ rotation * (HEIGHT - pen) / 9 + HEIGHT
        cv2.polylines(mask, [(points * 8).astype(np.int32)], False, 255, pen, cv2.LINE_AA, 3)
    left, top, width, height = cv2.boundingRect(mask)
    return mask[top : top + height, left : left + width]
