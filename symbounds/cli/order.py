"""`symbounds order`."""

import click

from symbounds.cli import verdicts
from symbounds.cli.notation import (
    TermCommand,
    given_option,
    habit_option,
    integer_option,
    latex_option,
    names_option,
)
from symbounds.display.console import print_json
from symbounds.display.orders import show_order
from symbounds.orders import order


@click.command("order", cls=TermCommand)
@click.argument("f")
@click.option("--at-most", required=True, metavar="G", help="The order that F must not exceed.")
@names_option("--large", "A variable that grows.")
@names_option("--small", "A variable that nears 0 from above.")
@given_option
@integer_option
@latex_option
@habit_option
@verdicts.timeout_option
@verdicts.json_option
def command(
    f: str,
    at_most: str,
    large: list[str],
    small: list[str],
    given: tuple[str, ...],
    integer: list[str],
    latex: bool,
    habits: tuple[str, ...],
    timeout: float,
    as_json: bool,
) -> None:
    """Prove F = O(G), or find a path along which no constant serves.

    Other names are fixed, and the constant may depend on them. For F = Omega(G), swap the sides.

    \b
      symbounds order "log(1/eps)^2" --at-most "1/eps" --small eps
      symbounds order "n*m" --at-most "n + m" --large n --large m

    Exit status: 0 proved, 1 refuted or ill-defined, 2 bad input, 3 unknown.
    """
    outcome = order(
        f,
        at_most,
        large=large,
        small=small,
        given=given,
        integers=integer,
        timeout=timeout,
        latex=latex,
        habits=habits,
    )
    if as_json:
        print_json(outcome.to_json())
    else:
        show_order(outcome)
    verdicts.exit_with([outcome.verdict])
