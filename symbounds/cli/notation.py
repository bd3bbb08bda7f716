"""What the commands that take formulas share."""

import re
from typing import Any

import click


def names_option(flag: str, meaning: str) -> Any:
    return click.option(
        flag, multiple=True, metavar="NAME", callback=_split, help=f"{meaning} May be repeated."
    )


def _split(ctx: click.Context, option: click.Parameter, typed: tuple[str, ...]) -> list[str]:
    """`n,m` is two names, and `x_{i,j}` is one."""
    return [name for names in typed for name in re.split(r",(?![^{]*})", names)]


given_option = click.option(
    "--given", multiple=True, metavar="RELATION", help="A hypothesis. May be repeated."
)
integer_option = names_option("--integer", "A variable that is whole.")
latex_option = click.option(
    "--latex", is_flag=True, help="Read formulas as LaTeX even if they are valid text."
)
habit_option = click.option(
    "--habit",
    "habits",
    multiple=True,
    metavar="HABIT",
    help='Settle an ambiguous LaTeX form: "slash wide", "log base 2", ... May be repeated.',
)


class TermCommand(click.Command):
    """Takes `-n^2` for a term, where Click would see an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        term = re.compile(r"-(?!-|h$).")
        return super().parse_args(ctx, [f" {arg}" if term.match(arg) else arg for arg in args])
