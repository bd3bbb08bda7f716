"""What the commands on results share: their options and their progress bar."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click

from symbounds.calculus.declarations.entries import EDITIONS
from symbounds.calculus.editions import DEFAULT_EDITION
from symbounds.display.console import progress
from symbounds.errors import InputError

edition_option = click.option(
    "--edition",
    type=click.Choice(EDITIONS),
    default=DEFAULT_EDITION,
    show_default=True,
    help="As printed, with the author's errata, or with our repairs too.",
)
fresh_option = click.option("--fresh", is_flag=True, help="Search anew; replay no certificate.")
allow_input_option = click.option(
    "--allow-input",
    multiple=True,
    metavar="FOLDER",
    help="Let a paper read files in this folder, besides its own. May be repeated.",
)


def named_values(settings: Sequence[str], example: str) -> dict[str, str]:
    values: dict[str, str] = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not (name and equals):
            raise InputError(f"expected NAME=VALUE, as in {example}, not {setting!r}")
        if name in values:
            raise InputError(f"{name} is given twice")
        values[name] = value
    return values


@contextmanager
def claim_bar() -> Iterator[Callable[[int, int], None]]:
    with progress("Proving") as advance:
        yield advance
