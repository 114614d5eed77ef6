"""Whatever comes in, puzzles and PuzzleErrors come out, and the reading ends."""

import io
import random
from itertools import islice

import pytest

from bridges_sat import puzzle_io as formats
from bridges_sat.cli.inline import looks_inline
from bridges_sat.model.errors import PuzzleError
from tests.formats.samples import TEXT_FORMATS, scattered
from tests.formats.shapes import LISTS, MATRICES, boards

ROUNDS = 600
UNTIDY = [
    "Title\n```\n  2 2\n\n  2 2\n```\n",
    "3 3\n2 - 2\n- - -\n2 - 2\n",
    '{"1.1", "...",\n "1.1"}',
    "grid = [[1, 0, 1],\n [0, 0, 0]]",
    "2.2/.../2.2\nb2c33b4a3h4d4b2a4h1a3b6b3\n",
    "sep=;\n;0;1;2\n0;2;;2\n",
    "\t\t\n1\t\t1\n\t\t\n",
    "# rules: max-bridges=3\n# name: x\n# wide\n3~3\n",
    "One: <https://example.org/js/bridges.html#3x3m2%3A1a1f>\n",
    '[\n {"version": 1, "width": 1, "height": 1,\n "islands": [{"cell": [0, 0], "clue": 1}]}\n]',
]
PIECES = [*"0123456789.-=|Hx?#/ \t\n,;:\"'[]{}()%\\azGL·²\u0663\u200b\u2028\x0c\ud800", "\n\n"]
PIECES += ["99999", "9" * 5000, "-1", "null", "1e999", "end\n", "# wide\n", "```\n", '"":']


def samples(format):
    texts = list(UNTIDY) if format is None else []
    for seed in range(60) if format else ():
        puzzle, answer = scattered(seed)
        try:
            shown = answer if formats.format_named(format).bridges else None
            texts.append(formats.write(puzzle, format, shown))
        except PuzzleError:
            continue
    return sorted(texts, key=len)[:12]


def mutated(rng, text):
    for _ in range(rng.choice([1, 1, 2, 5])):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 1, 1, 4, 20, len(text)])
        insert = rng.choice(["", rng.choice(PIECES), rng.choice(PIECES), text[start:end] * 2])
        text = text[:start] + insert + text[end:]
    return text


def check(items, size):
    read = list(islice(items, size + 2))
    assert 0 < len(read) < size + 2, "the reader does not move on"
    for item in read:
        if isinstance(item, PuzzleError):
            assert "\n" not in str(item)
        else:
            assert formats.from_json(formats.to_json(item.puzzle, item.answer))[0] == item.puzzle


@pytest.mark.slow
@pytest.mark.parametrize("format", [*TEXT_FORMATS, None])
def test_mutated_samples(format):
    rng = random.Random(str(format))
    texts = samples(format)
    for _ in range(ROUNDS):
        text = mutated(rng, rng.choice(texts))
        named = rng.choice([None, None, format, rng.choice(TEXT_FORMATS)])
        check(formats.read_text(text, format=named, as_answer=rng.random() < 0.3), len(text))


@pytest.mark.slow
@pytest.mark.parametrize("format", [*TEXT_FORMATS, None])
def test_random_bytes_and_signs(format):
    rng = random.Random(str(format))
    for _ in range(ROUNDS // 3):
        data = rng.choice([b"", b"\xff\xfe", b"\xef\xbb\xbf"]) + rng.randbytes(rng.randrange(40))
        check(formats.read_stream(io.BytesIO(data), "f", format=format), len(data))
        text = "".join(rng.choices(PIECES, k=rng.randrange(12)))
        check(formats.read_text(text, format=format), len(text))
        assert looks_inline(text) in (True, False)


@pytest.mark.slow
@pytest.mark.parametrize("shapes", [MATRICES, LISTS], ids=["matrices", "lists"])
def test_mutated_wrappers(shapes):
    rng = random.Random(1)
    texts = [shape(boards()[0]) for name, shape in shapes.items() if "the size" not in name]
    for _ in range(2 * ROUNDS):
        text = mutated(rng, rng.choice(texts))
        named = rng.choice([None, None, None, "matrix", "islands", "page"])
        check(formats.read_text(text, format=named), len(text))
