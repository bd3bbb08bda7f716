"""`symbounds order`."""

import re

import click

from symbounds.cli import verdicts
from symbounds.display.console import print_json
from symbounds.display.orders import show_order
from symbounds.orders import order


class TermCommand(click.Command):
    """Takes `-n^2` for a term, where Click would see an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        term = re.compile(r"-(?!-|h$).")
        return super().parse_args(ctx, [f" {arg}" if term.match(arg) else arg for arg in args])


@click.command("order", cls=TermCommand)
@click.argument("f")
@click.option("--at-most", required=True, metavar="G", help="The order that F must not exceed.")
@click.option("--large", multiple=True, metavar="NAME", help="It grows. May be repeated.")
@click.option("--small", multiple=True, metavar="NAME", help="It nears 0+. May be repeated.")
@click.option("--given", multiple=True, metavar="H", help="A hypothesis. May be repeated.")
@click.option("--integer", multiple=True, metavar="NAME", help="A whole variable. May be repeated.")
@verdicts.timeout_option
@verdicts.json_option
def command(
    f: str,
    at_most: str,
    large: tuple[str, ...],
    small: tuple[str, ...],
    given: tuple[str, ...],
    integer: tuple[str, ...],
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
    outcome = order(f, at_most, large, small, given, integer, timeout)
    if as_json:
        print_json(outcome.to_json())
    else:
        show_order(outcome)
    verdicts.exit_with([outcome.verdict])
