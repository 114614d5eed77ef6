"""The solvers and encodings that a caller may choose. PySAT is loaded only to check a name."""

from __future__ import annotations

from bridges_sat.sat.tuning import TUNED, Tuning

CARDINALITIES = (
    "direct",
    "seqcounter",
    "sortnetwrk",
    "cardnetwrk",
    "totalizer",
    "mtotalizer",
    "kmtotalizer",
)
CONNECTIVITIES = ("lazy", "eager")
_UNFIT = {
    **dict.fromkeys(("pairwise", "bitwise", "ladder"), 'can only say "at most one"'),
    "native": "gives no clauses",
    "kissat404": "is not incremental, and the loop adds clauses as it goes",
    "cryptosat": "is not part of PySAT, and gives no cores",
}


def chosen(
    solver: str = TUNED.solver,
    cardinality: str = TUNED.cardinality,
    connectivity: str = TUNED.connectivity,
) -> Tuning:
    """Raises ValueError, with the list, for a choice that can't do the job."""
    if (solver, cardinality, connectivity) == (TUNED.solver, TUNED.cardinality, TUNED.connectivity):
        return TUNED
    _check("cardinality encoding", cardinality, CARDINALITIES)
    _check("connectivity encoding", connectivity, CONNECTIVITIES)
    names = _solver_names()
    name = next((name for name, known in names.items() if str(solver).lower() in known), solver)
    _check("solver", name, solvers())
    return Tuning(solver=name, cardinality=cardinality, connectivity=connectivity)


def solvers() -> tuple[str, ...]:
    return tuple(name for name in _solver_names() if name not in _UNFIT)


def _solver_names() -> dict[str, tuple[str, ...]]:
    """Each of PySAT's solvers, with all the names that it goes by."""
    from bridges_sat.sat.solver import NAMES

    return {name: (name, *others) for name, others in NAMES.items()}


def _check(what: str, name: str, fit: tuple[str, ...]) -> None:
    if name not in fit:
        fault = f"{name} {_UNFIT[name]}" if name in _UNFIT else f"there is no {what} {name!r}"
        raise ValueError(f"{fault}. Choose from {', '.join(fit)}.")
