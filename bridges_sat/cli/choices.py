"""The flags that choose a solver and an encoding."""

import click

from bridges_sat.sat.choices import CARDINALITIES, chosen


def _validate(_: click.Context, flag: click.Parameter, value: str | None) -> str | None:
    if value is not None:
        try:
            chosen(**{str(flag.name): value})
        except ValueError as error:
            raise click.BadParameter(str(error)) from None
    return value


SOLVER = [
    click.option(
        "--solver",
        callback=_validate,
        metavar="NAME",
        help="An incremental PySAT solver, such as cadical195, instead of minisat22.",
    )
]
ENCODING = [
    click.option(
        "--cardinality",
        callback=_validate,
        metavar="NAME",
        help=f"How clues are encoded: {', '.join(CARDINALITIES)}.",
    ),
    click.option(
        "--connectivity",
        callback=_validate,
        metavar="lazy|eager",
        help="By cuts as they are needed, or in full.",
    ),
]
