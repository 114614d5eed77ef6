"""The checker of certificates. It uses no SAT solver and nothing of the encoder.

Read it in this order: `reading` (the file), `lanes` (lanes and variables), `clauses` (each follows
from the rules), `parents`, `sums` and `linear` (the grounds that take longer to check), `proof`
(unit propagation), `verdict` (the whole). Beyond these it trusts only the `Puzzle` and `Answer`
values and the rule checker in `model/checker.py`.
"""

from bridges_sat.audit.verdict import Audit, audit_certificate

__all__ = ["Audit", "audit_certificate"]
