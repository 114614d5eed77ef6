"""The flags that say how a picture is to look in print."""

from __future__ import annotations

import click


def _length(_: click.Context, flag: click.Parameter, value: str | None) -> str | None:
    """Report a bad length once, as a usage error, and not once for each puzzle."""
    if value is not None:
        from bridges_sat.drawing import Style  # every command imports this file as it starts

        try:
            Style(width=value) if flag.name == "width" else Style(line_weight=value)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None
    return value


FLAGS = [
    click.option(
        "--width", metavar="LENGTH", callback=_length, help="A picture's width, such as 85mm."
    ),
    click.option("--font", metavar="FONT", help="For a picture's digits: a font's file or name."),
    click.option("--outline", flag_value=True, default=None, help="Draw the digits as paths."),
    click.option(
        "--line-weight",
        metavar="LENGTH",
        callback=_length,
        help="The printed weight of bridges and rings, such as 0.75pt.",
    ),
    click.option("--no-grid", "grid", flag_value=False, default=None, help="Draw no grid lines."),
    click.option(
        "--no-background",
        "background",
        flag_value=False,
        default=None,
        help="Leave the water transparent.",
    ),
]
"""Each is None unless it is given, and is named after a field of `drawing.Style`."""
