"""The lines from an opening bracket to the one that closes it."""

from bridges_sat.formats.text.lines import Lines, Unreadable
from bridges_sat.formats.text.one_line import stands_alone
from bridges_sat.formats.text.table import MAX_TEXT_SIDE
from bridges_sat.model.errors import PuzzleError
from bridges_sat.support.patterns import pattern

STRING = pattern(r"""(?<!\\)"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+'""", '"2.2"', "'2.2'")
_MAX_DEPTH = 20
# Enough for the largest board with all its bridges, and few enough to parse in modest memory.
MAX_BRACKETS, _MAX_COMMAS = 2_500_000, 5_000_000


def take_bracketed(lines: Lines) -> str:
    """What is cut short ends where the next puzzle starts, so that it costs only itself."""
    start = lines.number
    taken: list[str] = []
    depth = brackets = commas = 0
    is_object = False
    while (line := lines.peek()) is not None:
        if (taken and _starts_anew(line, taken[-1], is_object)) or line.startswith("```"):
            break
        taken.append(line)
        is_object = is_object or (len(taken) < 3 and taken[0][:1] == "{" and '":' in line)
        brackets += line.count("[") + line.count("{")
        commas += line.count(",")
        if brackets > MAX_BRACKETS or commas > _MAX_COMMAS or line.count('"') > 2 * _MAX_COMMAS:
            raise too_much(start)
        bare = STRING.sub("", line)
        depth += sum(map(bare.count, "[{(")) - sum(map(bare.count, "]})"))
        if depth > _MAX_DEPTH:
            raise lines.give_up(too_deep(start))
        lines.drop()
        if depth <= 0:
            break
        if len(taken) > commas + 2 * brackets + MAX_TEXT_SIDE:
            raise lines.give_up(PuzzleError("this bracket is never closed.", start))
    return "\n".join(taken)


def _starts_anew(line: str, above: str, is_object: bool) -> bool:
    if not line.startswith("{"):
        return line.lstrip()[:1] not in "\"'[]{}()" and stands_alone(line)
    expected = above.rstrip().endswith((",", "[", ":"))
    if is_object:
        return not expected or ('"islands"' in line and '"version"' in line)
    return not expected and stands_alone(line)


def too_deep(line: int) -> PuzzleError:
    return PuzzleError("the brackets are nested too deeply for a puzzle.", line)


def too_much(line: int) -> PuzzleError:
    message = "this is more than the largest board needs. Put many puzzles one to a line."
    return Unreadable(message, line)
