"""The checker of certificates. It uses no SAT solver and nothing of the encoder.

Read it in this order: `reading` (the file), `board` (lanes and variables), `clauses` (each follows
from the rules), `proof` (unit propagation), `sums` (counting arguments), `verdict` (the whole).
Beyond these it trusts only the `Puzzle` and `Answer` values and the rule checker in `rules`.
"""

from bridges_sat.audit.verdict import Audit, audit_certificate

__all__ = ["Audit", "audit_certificate"]
