"""Comments that mean something: `# name:`, `# author:`, `# rules:`, `# wide`, `# as written`."""

import re
from dataclasses import asdict, replace
from typing import Any

from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import CLASSIC, Rules

DIRECTIVE = re.compile(r"(?i)#\s*(?:(wide|as written)[\s,;]*$|(name|author)\s*:(.*))")
_RULE = r"max[-_ ]?bridges[ =:]*([0-9]{1,9})|(no[-_ ]?loops)|(allow[-_ ]?disconnected)|(classic)"
BARE_RULES = re.compile(
    r"(?i)(?:--|/\*)? *(?:rules?\W+(?:max|no.?loop|allow)|(?:no-loops|allow-disconnected)$)"
)
"""A rules line with no sign for a comment before it, or an unusual one."""
_ABOUT_RULES = re.compile(r"rul|loop|max|disconn", re.IGNORECASE)


def rules_set_by(line: str) -> dict[str, Any]:
    """The fields of Rules that a comment sets. Raises PuzzleError if it only tries to.

    Any comment that holds nothing but rules is understood: `# rule = no-loops`, `% no loops`.
    """
    if not _ABOUT_RULES.search(line, 0, 1000):
        return {}
    text = line[:1000].lower().strip(' \t#/%;",*-')
    label = re.match(r"(rules?)\b *([:=]?)|(?!max)[\w -]{1,20}[:=]|", text)
    assert label
    text = text[label.end() :]
    changes: dict[str, Any] = {}
    for most, no_loops, disconnected, classic in re.findall(_RULE, text):
        changes |= asdict(CLASSIC) | changes if classic else {}
        changes |= {"max_bridges": int(most)} if most else {}
        changes |= {"allow_loops": False} if no_loops else {}
        changes |= {"connected": False} if disconnected else {}
    unknown = [word for word in re.findall(r"\w[\w=-]*", re.sub(_RULE, " ", text)) if word != "and"]
    if not unknown:
        Rules(**changes)  # checks the number of bridges
        return changes
    # Programs and letters have comments about rules too, so a stray word is not always an error.
    is_ours = label[2] and line.lstrip().startswith("#") and len(unknown) <= 3
    is_about_them = changes or re.search(r"loop|cycle|disconn|max.?br|(three|four|[34]) br", text)
    is_nearly = len(unknown) <= 2 and replace(CLASSIC, **changes) != CLASSIC
    is_setting = re.search(r"^\W*(allow.)?loops? *[:=] *(false|no|off|0)\W*$", line[:99].lower())
    if (label[1] and (is_ours or is_about_them)) or is_nearly or is_setting:
        raise PuzzleError(
            f"{unknown[0][:40]!r} is not a rule. The rules are max-bridges=N, no-loops and "
            "allow-disconnected."
        )
    return {}


def stray_rules(comment: str, in_force: Rules) -> str:
    """The message for a comment that would change the rules, if it stood on a line of its own."""
    try:
        is_stray = replace(in_force, **rules_set_by(comment)) != in_force
    except PuzzleError:
        is_stray = "rules:" in comment
    return "these rules must stand on a line of their own, above the puzzle." if is_stray else ""


def is_directive(line: str) -> bool:
    """Whether a comment is about the puzzle below it, and so ends the one above."""
    try:
        return bool(DIRECTIVE.match(line.strip()) or rules_set_by(line))
    except PuzzleError:
        return True
