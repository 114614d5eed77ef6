"""Ways in which other programs keep a puzzle. Each takes a `Board` and gives the text of a file."""

# ruff: noqa: E501
import json
import pprint
import random
from functools import cache

from bridges_sat import puzzle_io as formats

IDS = [
    "7x7m2:4d2b2b3a25d2c4a5a5k1b3a5c3",
    "7x7m2:3a6a5a2i4a4b2h1c2g3a2a2a2",
    "9x5m2:2a2a3a4a1i6a4e1a1b3d4e6a3",
    "6x11m2:b1b32c1b1c5f5d6b3a4k4g3a3a3b1a2a3",
    "10x10m2:3g1c3b3a1a1c1o3c2a2d6a6d4e3a2m42b2c3d4f4",
    "13x8m2:b2i42f3a5a4k2c2e2g2f4b4a5c2a2c2a1m3e5b5a3",
]
"""Made by Simon Tatham's Bridges."""


class Board:
    """With the margins cut off, which a list of islands can't keep."""

    def __init__(self, puzzle):
        top, left = (min(island[axis] for island in puzzle.islands) for axis in (0, 1))
        self.islands = [(r - top, c - left, clue) for r, c, clue in puzzle.islands]
        self.h, self.w = (max(island[axis] for island in self.islands) + 1 for axis in (0, 1))
        self.puzzle = type(puzzle)(self.h, self.w, self.islands)
        self.n = len(self.islands)
        self.matrix = self.cells(0, int)

    def cells(self, water, clue=str):
        rows = [[water] * self.w for _ in range(self.h)]
        for r, c, value in self.islands:
            rows[r][c] = clue(value)
        return rows

    def rows(self, water="0", between="", row="{}", end="\n"):
        return end.join(row.format(between.join(cells)) for cells in self.cells(water))

    def each(self, island, between="\n", first=0, shuffled=False):
        islands = list(self.islands)
        if shuffled:
            random.Random(1).shuffle(islands)
        return between.join(
            island.format(y=r + first, x=c + first, v=clue, i=i)
            for i, (r, c, clue) in enumerate(islands, first)
        )

    def objects(self, x="x", y="y", v="value", **more):
        return [{**more, x: c, y: r, v: clue} for r, c, clue in self.islands]

    def banded(self, water="0", between=", ", every=3, gap="", row="{}"):
        rows = self.rows(water, between, row).split("\n")
        bands = ["\n".join(rows[i : i + every]) for i in range(0, self.h, every)]
        return f"\n{gap}\n".join(bands)


@cache
def boards():
    return [Board(formats.parse(game)) for game in IDS]


def _python(b):
    return f'''#!/usr/bin/env python3
"""Solves Hashi (bridges). Don't edit."""
import sys
DIRECTIONS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
COLOURS = [(255, 0, 0), (0, 255, 0), (0, 0, 255)]

def main():
    grid = {pprint.pformat(b.matrix, width=200)}
    if (len(grid) % 2) == 0:  # it's even :)
        print(grid[0][1], len(grid) // 2, range(1, 10, 2))
    return solve(grid, 1, 2)
'''


def _java(b):
    return f"""package hashi;
import java.util.*;
/* A board (or two).
 * 1) solve it */
public class Main {{
    static final int[][] DIRS = {{{{0, 1}}, {{1, 0}}, {{0, -1}}, {{-1, 0}}}};
    static int[][] easy = new int[][] {{
{b.rows("0", ", ", "        {{{}}},")}
    }};
    boolean even(int a) {{ if (a % 2 == 0) {{ return true; }} return false; }}
}}"""


def _bgs(b):
    return f"""# A puzzle
FIELD
# Width x Height | Number of islands
{b.w} x {b.h} | {b.n}

ISLANDS
# {{ ( Column, Row | Number of bridges ) }}
# Columns and rows are 0 indexed!
{b.each("( {x}, {y} | {v} )", shuffled=True)}

BRIDGES
# {{ ( Start Index, End Index | Double Bridge ) }}
"""


def _janko(b):
    return (
        f"begin\npuzzle hashi\nauthor A\nrows {b.h}\ncols {b.w}\nproblem\n{b.rows('-', ' ')}\nend"
    )


NL = "\n"
# fmt: off
MATRICES = {
    "spaced commas": lambda b: b.rows("0", ", "),
    "commas at the ends": lambda b: b.rows("0", ",", "{},"),
    "semicolons at the ends": lambda b: b.rows("0", " ", "{};"),
    "commas, then semicolons": lambda b: b.rows("0", ",", "{};"),
    "digits, then commas": lambda b: b.rows("0", "", "{},"),
    "a last semicolon": lambda b: b.rows() + ";",
    **{f"{s} for water": lambda b, s=s: b.rows(s) for s in "*#xXoO~+@w="},
    **{f"spaced {s}": lambda b, s=s: b.rows(s, " ") for s in [*"*#xXo~e", "-1"]},
    **{f"{s} in cells": lambda b, s=s: b.rows(s, ",") for s in ["*", "x", "-1", "#", "None", " "]},
    **{f"the end mark {s}": lambda b, s=s: f"{b.rows('0', ' ')}\n{s}\n" for s in ["+", "END", ";"]},
    **{
        f"the size {size!r} over {water}{between!r}": lambda b, s=size, w=water, t=between: (
            s.format(w=b.w, h=b.h, n=b.n) + "\n" + b.rows(w, t)
        )
        for size in ["{w} {h}", "{h},{w}", "{w}x{h}", "{h} x {w}", "{w}\n{h}", "{w};{h}",
                     "{h} {w}\n", "{w},{h},{n}", "{h}", "width={w}\nheight={h}", "w={w} h={h}",
                     "Size: {w}x{h}", "rows: {h}\ncols: {w}", "{w} {h}\n{n}", "#12\n{h}\n{w}"]
        for water, between in [(".", ""), ("0", ""), ("0", " "), ("0", ","), ("*", " "), ("-", " ")]
    },
    "a spreadsheet's size": lambda b: f"{b.h},{b.w}{',' * (b.w - 2)}\n" + b.rows("0", ","),
    "a size above spaces": lambda b: f"{b.h} {b.w}\n" + b.rows(" "),
    "a size in brackets": lambda b: f"({b.h}, {b.w})\n" + b.rows("0", " "),
    "quoted words": lambda b: b.rows("0", '" "', '"{}"'),
    "a contest": lambda b: f"{b.h} {b.w}\n{b.rows('.')}\n0 0",
    "bands": lambda b: "// board_7.puz\n" + b.banded(),
    "bands under a size": lambda b: f"{b.h} {b.w}\n" + b.banded("0", " "),
    "bands of brackets": lambda b: b.banded(row="[{}]"),
    "double spacing": lambda b: b.banded("0", " ", 1),
    "percent comments": lambda b: "% 7 by 7\n%\n" + b.rows("0", " ", "{} % a row"),
    "slash comments": lambda b: "//12\n" + b.rows("0", ",", "{} // 1"),
    "a block comment": lambda b: "/* 1, 2\n 3 */\n" + b.rows("0", " "),
    "one line": lambda b: f"{b.w};;{b.h};;{b.rows(end='')};;30-1-2",
    "a size and a run": lambda b: f"{b.w}x{b.h}:{b.rows(end='')}",
    "rows between semicolons": lambda b: b.rows("0", ",", end=";"),
    "rows between spaces": lambda b: b.rows(".", end=" "),
    "rows between commas": lambda b: b.rows("0", end=","),
    "rows between bars": lambda b: b.rows(".", end="|"),
    "a frame": lambda b: f"+{'-' * b.w}+\n{b.rows(' ', '', '|{}|')}\n+{'-' * b.w}+",
    "a ruled table": lambda b: f"{'+---' * b.w}+\n" + b.rows(" ", " | ", f"| {{}} |\n{'+---' * b.w}+"),
    "bracketed rows": lambda b: b.rows("0", ", ", "[{}]"),
    "bracketed rows under a size": lambda b: f"{b.h} {b.w}\n" + b.rows("0", ", ", "[{}],"),
    "tuples": lambda b: b.rows("0", ", ", "({})"),
    "quoted cells": lambda b: b.rows("0", '" , "', '[ "{}" ]'),
    "quoted spaces": lambda b: repr(b.cells(" ")),
    "rows of spaces": lambda b: json.dumps(["".join(row) for row in b.cells(" ")]),
    "joined strings": lambda b: "String s =\n" + b.rows(".", "", '  "{}"', " +\n") + ";",
    "a long string": lambda b: f'puzzle = """\n{b.rows(".")}\n"""\n',
    "numpy": lambda b: f"import numpy as np\n\np = np.array({b.matrix}, dtype=int)",
    "python": _python,
    "java": _java,
    "c": lambda b: f"#include <stdio.h>\nint g[{b.h}][{b.w}] = {{\n{b.rows('0', ',', '{{{}}},')}\n}};",
    "javascript": lambda b: f"export const level1 = {{ id: 1, grid: {b.matrix}, }};",
    "rust": lambda b: f"let g: Vec<Vec<u8>> = vec![\n{b.rows('0', ', ', 'vec![{}],')}\n];",
    "kotlin": lambda b: f"val g = arrayOf(\n{b.rows('0', ', ', 'intArrayOf({}),')}\n)",
    "haskell": lambda b: f"p1 :: [[Int]]\np1 = [ {b.rows('0', ',', '[{}]', NL + '     , ')} ]",
    "lisp": lambda b: f";; a board\n(defparameter *b* '({b.rows('0', ' ', '({})')}))",
    "ocaml": lambda b: f"let p = [{b.rows('0', '; ', '[{}]', ';' + NL)}]",
    "matlab": lambda b: f"A = [{b.rows('0', ' ', end=';' + NL)}];",
    "minizinc": lambda b: f"% data\nn = {b.h};\nm = {b.w};\nb = [| {b.rows('0', ', ', end=NL + '|')} |];",
    "array2d": lambda b: f"h = {b.h};\nw = {b.w};\nb = array2d(1..h, 1..w, [\n{b.rows('_', ',', '{},')}]);",
    "essence": lambda b: f"language ESSENCE' 1.0\nletting n be {b.h}\nletting clues be {b.matrix}",
    "picat": lambda b: f"import cp.\nproblem(1, P) =>\n  P = {{{b.rows('_', ',', '{{{}}}', ',' + NL)}}}.",
    "prolog": lambda b: f":- use_module(library(clpfd)).\n% it's (mine\nb(p1, {b.matrix}).\ngo(X) :- X #= 1.",
    "eclipse": lambda b: f"problem(wiki,\n    []({b.rows('0', ', ', '[]({})', ',' + NL)})\n).",
    "row facts": lambda b: NL.join(f"row({i}, {row})." for i, row in enumerate(b.matrix)),
    "yaml": lambda b: f"width: {b.w}\nheight: {b.h}\ngrid:\n" + b.rows("0", ", ", "  - [{}]"),
    "toml": lambda b: f'[puzzle]\nname = "a"\ngrid = {b.matrix}',
    "json": lambda b: json.dumps({"id": 3, "rows": b.h, "cols": b.w, "xyz": b.matrix}, indent=1),
    "json, one number a line": lambda b: json.dumps(b.matrix, indent=2),
    "json with a solution": lambda b: json.dumps({"solution": b.cells(1, int), "data": b.matrix}),
    "json with nulls": lambda b: json.dumps({"version": "2", "board": b.cells(None, int)}),
    "json, flat": lambda b: json.dumps({"width": b.w, "height": b.h, "cells": [*map(int, b.rows(end=""))]}),
    "json rows": lambda b: json.dumps({"puzzle": {"rows": b.rows(".").split()}}),
    "json string": lambda b: json.dumps({"problem": f"{b.h} {b.w}\n{b.rows('-', ' ')}", "date": "1/2/23"}),
    "json digits": lambda b: json.dumps({"w": b.w, "h": b.h, "grid": b.rows(end="")}),
    "json link": lambda b: json.dumps({"url": formats.write(b.puzzle, "puzzlink").strip()}),
    "janko page": lambda b: f"<!DOCTYPE html>\n<script>var a=[[1,2,3],[4,5,6],[7,8,9]]</script>\n"
        f"<table><tr><td>1<td>2<tr><td>3<td></table><script type=x>\n{_janko(b)}\n</script></html>",
    "pre": lambda b: f"<html><p>Try this:<pre>\n{b.rows('.')}\n</pre><code>make</code></html>",
    "table": lambda b: f"<table>{b.rows('&nbsp;', '</td><td>', '<tr><td>{}</td></tr>')}</table>",
    "script": lambda b: f"<html><script>\nvar board = {b.matrix};\nstart(board);</script></html>",
    "task": lambda b: f"<html><script>var task = '{formats.write(b.puzzle, 'tatham').split(':')[1][:-1]}';"
        f"Game({{puzzleWidth: {b.w}, puzzleHeight: {b.h}}})</script></html>",
    "colons": lambda b: f"{b.w}:{b.h}\n" + b.rows("0", ":"),
    "pandas": lambda b: ",".join(map(str, range(b.w))) + "\n" + b.rows("0", ","),
    "a ruler": lambda b: "0123456789012"[: b.w] + "\n" + b.rows("."),
    "savetxt": lambda b: b.rows("0", ".000e+00 ", "{}.000e+00"),
    "strings with no break": lambda b: "String p = " + b.rows(".", "", '"{}"', " +\n ") + ";",
    "joined lines": lambda b: "String p = " + b.rows("0", " ", '"{}\\n"', " +\n ") + ";",
    "android": lambda b: f"<resources><string-array>\n{b.rows('0', '', '<item>{}</item>')}</string-array></resources>",
    "a letter": lambda b: f"Dear editor,\n\nhere is one (at last).\n\n{b.rows('.')}\n\nBest wishes",
}
LISTS = {
    "slashes": lambda b: f"{b.w} {b.h}\n" + b.each("{x}/{y}/{v}"),
    "digits": lambda b: b.each("{x}{y}{v}" if max(b.h, b.w) <= 10 else "{x} {y} {v}"),
    "bars between": lambda b: b.each("{x},{y},{v}", "|"),
    "strings": lambda b: json.dumps({"islands": b.each("{x},{y},{v}").split()}),
    "added": lambda b: b.each("islands.add(new Island({x}, {y}, {v}));"),
    "two facts an island": lambda b: b.each("at({i},{x},{y}). needs({i},{v}).", first=1),
    "r1c1": lambda b: b.each("r{y}c{x}={v}", first=1),
    "assignments": lambda b: b.each("board[{y}][{x}] = {v};"),
    "elements": lambda b: "<level>" + b.each("<island><x>{x}</x><y>{y}</y><n>{v}</n></island>") + "</level>",
    "x,y,clue": lambda b: b.each("{x},{y},{v}"),
    "y x clue": lambda b: b.each("{y} {x} {v}"),
    "tabs": lambda b: b.each("{y}\t{x}\t{v}", first=1),
    "numbered": lambda b: b.each("{i} {x} {y} {v}"),
    "numbered last": lambda b: b.each("{x} {y} {v} {i}"),
    "an idle number": lambda b: b.each("{x},{y},{v},0"),
    "quoted": lambda b: b.each('"{x}","{y}","{v}"'),
    "decimals": lambda b: b.each("{x}.0,{y}.0,{v}.0"),
    "on one line": lambda b: b.each("{x},{y},{v}", ";"),
    "lisp": lambda b: b.each("(island {x} {y} {v})"),
    "json with a tally": lambda b: json.dumps(b.objects(v="goal", count=1)),
    "a count": lambda b: f"{b.n}\n" + b.each("{x} {y} {v}"),
    "a size": lambda b: f"{b.w} {b.h}\n" + b.each("{y} {x} {v}", first=1),
    "a size with a comma": lambda b: f"{b.w},{b.h}\n" + b.each("{x},{y},{v}"),
    "a size and a count": lambda b: f"{b.w} {b.h} {b.n}\n" + b.each("{x} {y} {v}"),
    "a size above a count": lambda b: f"{b.w}x{b.h}\n{b.n}\n" + b.each("{x} {y} {v}"),
    "a count and two more": lambda b: f"{b.n} 2 {b.n}\n" + b.each("{x} {y} {v}"),
    "an end": lambda b: b.each("{x} {y} {v}") + "\n-1",
    "comments": lambda b: "// a.xy\n# row, column, clue\n" + b.each("{y}, {x}, {v} // one", shuffled=True),
    "gaps": lambda b: b.each("{x},{y},{v}").replace("\n0,", "\n\n0,"),
    "headings": lambda b: "value,row,col\n" + b.each("{v},{y},{x}", shuffled=True),
    "headings and empty rows": lambda b: "x,y,n,\n,,,\n" + b.each("{x},{y},{v},", "\n\n") + "\n,,,",
    "a spreadsheet's hint": lambda b: "sep=,\n" + b.each("{x},{y},{v}.00E+00"),
    "a title and an empty row": lambda b: "Monday,,\n,,\nx,y,n\n" + b.each("{x}E+00,{y},{v}"),
    "yaml with gaps": lambda b: "islands:\n" + b.each("  - x: {x}\n\n    y: {y}\n    value: {v}"),
    "pandas": lambda b: ",x,y,bridges\n" + b.each("{i},{x},{y},{v}"),
    "capital headings": lambda b: "ID X Y Number\n" + b.each("{i} {x} {y} {v}", first=1),
    "words": lambda b: b.each("island {x} {y} {v}"),
    "colons": lambda b: b.each("({y}, {x}): {v}"),
    "equals": lambda b: b.each("{x},{y}={v}"),
    "settings": lambda b: b.each("x={x} y={y} n={v}"),
    "bgs": _bgs,
    "tuples": lambda b: b.each("({y}, {x}, {v})"),
    "a line of tuples": lambda b: b.each("({y},{x},{v})", " "),
    "a list of lists": lambda b: f"[{b.each('[{x}, {y}, {v}]', ', ')}]",
    "haskell": lambda b: f"puzzle = [{b.each('(({y},{x}),{v})', ',')}]",
    "a dictionary": lambda b: f"islands = {{{b.each('({y}, {x}): {v}', ', ')}}}",
    "constructors": lambda b: f"List<Island> a = List.of({b.each('new Island({x}, {y}, {v})', ', ')});",
    "calls": lambda b: b.each("board.addIsland({x}, {y}, {v});"),
    "keywords": lambda b: f"p = [{b.each('Node(row={y}, col={x}, degree={v})', ',' + NL)}]",
    "prolog": lambda b: f"% (X,Y,N)\npuzzle(4, {max(b.h, b.w) + 9}, P) :-\n  P = [{b.each('({y},{x},{v})', ',', 1)}].",
    "prolog terms": lambda b: f"hashi([{b.each('i({y},{x},{v})', ', ', 1)}]).",
    "prolog dashes": lambda b: f"puzzle(a, [{b.each('{y}-{x}-{v}', ', ', 1)}]).",
    "facts": lambda b: f"% mine\n#const n={b.n}.\n" + b.each("island({x},{y},{v}).", " ", 1),
    "facts and rules": lambda b: f"row(1..{b.h}).\n{b.each('hint({y},{x},{v}).', first=1)}\n"
        "0 { bridge(X,Y,1..2) } 1 :- hint(X,Y,_).\n:- hint(X,Y,N), N < 1.\n#show bridge/3.",
    "facts with names": lambda b: b.each("island(i{i}, {x}, {y}, {v})."),
    "facts of any name": lambda b: b.each("isola({x}, {y}, {v})."),
    "facts with pairs": lambda b: b.each("number(({x},{y}),{v})."),
    "pooled facts": lambda b: f"island({b.each('{x},{y},{v}', ';')}).",
    "a fact a cell": lambda b: NL.join(
        f"cell({r},{c},{v})." for r, row in enumerate(b.matrix) for c, v in enumerate(row)),
    "arrays": lambda b: f"x = [{b.each('{x}', ',')}];\ny = [{b.each('{y}', ',')}];\nval = [{b.each('{v}', ',')}];",
    "minizinc": lambda b: f"n = {b.n};\nislands = [| {b.each('{y}, {x}, {v}', ' | ', 1)} |];",
    "json": lambda b: json.dumps({"width": b.w, "height": b.h, "islands": b.objects()}, indent=2),
    "json array": lambda b: json.dumps(b.objects("col", "row", "requiredBridges", bridges=0, id=7)),
    "json, any clue": lambda b: json.dumps({"nodes": b.objects("X", "Y", "wert"), "edges": [[0, 1, 2]] * 3}),
    "json lines": lambda b: NL.join(map(json.dumps, b.objects())),
    "json positions": lambda b: json.dumps(
        {"islands": [{"position": {"x": c, "y": r}, "value": v, "links": [1, 2]} for r, c, v in b.islands]}),
    "json pairs": lambda b: json.dumps([{"pos": [r, c], "n": v} for r, c, v in b.islands]),
    "json keys": lambda b: json.dumps({"islands": {f"{r},{c}": v for r, c, v in b.islands}}),
    "json by name": lambda b: json.dumps({f"isle_{chr(97 + i % 26)}{i}": o for i, o in enumerate(b.objects())}),
    "json triples": lambda b: json.dumps({"size": [b.h, b.w], "islands": b.islands}),
    "json strings": lambda b: json.dumps([{k: str(n) for k, n in o.items()} for o in b.objects()]),
    "json cells": lambda b: json.dumps(
        {"grid": [[{"x": c, "y": r, "value": v} for c, v in enumerate(row)] for r, row in enumerate(b.matrix)]}),
    "json, both": lambda b: json.dumps({"grid": b.matrix, "islands": b.objects()}),
    "yaml": lambda b: "islands:\n" + b.each("  - x: {x}\n    y: {y}\n    value: {v}"),
    "yaml flow": lambda b: "islands:\n" + b.each("- {{x: {x}, y: {y}, value: {v}}}"),
    "xml": lambda b: f'<?xml version="1.0"?>\n<hashi width="{b.w}" height="{b.h}">'
        + b.each("<island x='{x}' y='{y}' value='{v}'/>") + "</hashi>",
}
REFUSED = {
    "a size and numbers": lambda b: f"{b.w} {b.h} " + b.rows("0", " ", end=" "),
    "json with other tables": lambda b: json.dumps({"grid": b.matrix, "across": [[0, 1, 2, 0]] * 5}),
    "bands of dots": lambda b: b.banded(".", ""),
    "bands of five": lambda b: b.banded("0", " ", 5),
    "bands between rules": lambda b: b.banded("0", " ", gap="--"),
    "the clue first": lambda b: b.each("{v} {x} {y}"),
    "in one list": lambda b: f"[{b.each('{x},{y},{v}', ',')}]",
    "under column numbers": lambda b: "1234567890123"[: b.w] + "\n" + b.rows("."),
    "on one line": lambda b: b.rows(".", end="") if b.w == b.h else f"{b.w} {b.h}\n" + b.rows(end=""),
    "a cell a line": lambda b: f"{b.w}\n{b.h}\n" + b.rows("0", "\n"),
    "coded islands": lambda b: b.each("{x:02}{y:02}{v}"),
    "dots between": lambda b: b.each("{x}.{y}.{v}"),
    "the clue in the middle": lambda b: b.each("{x} {v} {y}"),
    "chess": lambda b: NL.join(f"{chr(65 + c)},{r + 1},{v}" for r, c, v in b.islands),
}
"""These need a flag, or are not read, on some boards or on all."""
MANY = {
    "prolog matrices": lambda bs: NL.join(f"% no. {i}\nboard({i}, % mine\n {b.matrix})." for i, b in enumerate(bs)),
    "prolog lists": lambda bs: NL.join(
        f"% http://example.org/{i}\nboard({i}, 99, P) :-\n P = [{b.each('({y},{x},{v})', ',', 1)}].\n" for i, b in enumerate(bs)),
    "prolog with answers": lambda bs: NL.join(f"problem({i}, {b.matrix}).\nsolution({i}, {b.cells(1, int)})." for i, b in enumerate(bs)),
    "facts": lambda bs: NL.join(f"% puzzle {i}\n{b.each('island({x},{y},{v}).')}" for i, b in enumerate(bs)),
    "facts by number": lambda bs: NL.join(b.each(f"island({i},{{x}},{{y}},{{v}}).") for i, b in enumerate(bs)),
    "facts by name": lambda bs: NL.join(b.each(f"island(p{i},{{x}},{{y}},{{v}}).") for i, b in enumerate(bs)),
    "triples": lambda bs: "\n\n".join(b.each("{x},{y},{v}") for b in bs),
    "nested": lambda bs: str([b.matrix for b in bs]),
    "variables": lambda bs: NL.join(f"p{i} = {b.matrix}" for i, b in enumerate(bs)),
    "json": lambda bs: json.dumps({"puzzles": [{"id": 1, "islands": b.objects()} for b in bs]}, indent=0),
    "json, one a line": lambda bs: '{"puzzles": [\n' + ",\n".join(json.dumps({"islands": b.objects()}) for b in bs) + "\n]}",
    "json by name": lambda bs: json.dumps({f"level {i}": b.matrix for i, b in enumerate(bs)}),
    "json lines": lambda bs: NL.join(json.dumps({"data": {"problem": b.cells("-")}}) for b in bs),
    "json strings": lambda bs: json.dumps([formats.write(b.puzzle, "tatham").strip() for b in bs], indent=1),
    "lists of strings": lambda bs: NL.join(json.dumps(b.rows(".").split()) for b in bs),
    "bracketed rows": lambda bs: "\n\n".join(b.rows("0", ", ", "[{}]") for b in bs),
    "titled rows": lambda bs: NL.join(f"Puzzle {i}\n" + b.rows("0", ", ", "[{}]") for i, b in enumerate(bs)),
    "stars": lambda bs: NL.join(f"#{i}\n{b.h}\n{b.w}\n{b.rows('*', ' ', '{} ')}\n+" for i, b in enumerate(bs)),
    "sizes": lambda bs: NL.join(f"{b.w},{b.h}\n{b.rows()}" for b in bs),
    "a count of cases": lambda bs: f"{len(bs)}\n" + NL.join(f"{b.h} {b.w}\n{b.rows('.')}" for b in bs),
    "dashes": lambda bs: "\n-\n".join(b.rows("0", " ") for b in bs),
    "semicolons": lambda bs: NL.join(b.rows() + ";" for b in bs),
    "bands": lambda bs: "\n\n".join(f"// {i}\n{b.banded()}" for i, b in enumerate(bs)),
    "one line each": lambda bs: NL.join(f"{b.w};;{b.h};;{b.rows(end='')}" for b in bs),
    "bgs": lambda bs: NL.join(map(_bgs, bs)),
}
# fmt: on
