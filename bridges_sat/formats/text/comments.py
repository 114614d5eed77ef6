"""The comments that mean something: `# wide`, `# as written`, `# name:` and `# rules:`."""

from typing import Any

from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import CLASSIC, Rules
from bridges_sat.support.patterns import pattern

DIRECTIVE = pattern(
    r"(?i)#\s*(?:(wide|as written)[\s,;]*$|(name|rules)\s*:(.*))", "# wide", "# name: Monday"
)
_RULE = pattern(
    r"max[-_ ]bridges[ =]*([0-9]{1,9})|(no[-_ ]loops)|(allow[-_ ]disconnected)|classic", "no-loops"
)
_WORD = pattern(r"\w[\w=-]*", "max-bridge=3")


def rule_words(rules: Rules) -> str:
    changed = {
        f"max-bridges={rules.max_bridges}": rules.max_bridges != CLASSIC.max_bridges,
        "no-loops": not rules.allow_loops,
        "allow-disconnected": not rules.connected,
    }
    return " ".join(word for word in changed if changed[word])


def rules_line(rules: Rules) -> str:
    return "" if rules == CLASSIC else f"# rules: {rule_words(rules)}\n"


def rule_changes(text: str) -> dict[str, Any] | None:
    """The fields of Rules that a `# rules:` line sets, or None where the line is prose."""
    text = text.lower()
    changes: dict[str, Any] = {}
    for most, no_loops, disconnected in _RULE.findall(text):
        if most:
            changes["max_bridges"] = Rules(int(most)).max_bridges
        if no_loops:
            changes["allow_loops"] = False
        if disconnected:
            changes["connected"] = False
    unknown = _WORD.findall(_RULE.sub(" ", text))
    if len(unknown) > 3 and not changes:
        return None
    if unknown:
        raise PuzzleError(
            f"{unknown[0][:40]!r} is not a rule. The rules are max-bridges=N, no-loops and "
            "allow-disconnected."
        )
    return changes


def one_line(text: str) -> str:
    """A name with nothing in it that could end its line or steer a terminal."""
    return " ".join("".join(c if c.isprintable() else " " for c in text[:1000]).split())


def name_line(name: str) -> str:
    return f"# name: {one_line(name)}\n" if one_line(name) else ""
