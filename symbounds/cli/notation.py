"""What the commands that take formulas share."""

import re

import click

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
