"""`symbounds new`."""

import shlex

import click

from symbounds.calculus.starting import DEFAULT_NAME, new
from symbounds.display.console import printable


@click.command("new")
@click.argument("file", default=DEFAULT_NAME)
def command(file: str) -> None:
    """Write a small working derivation to FILE, by default my_paper.py. It never overwrites.

    Exit status: 0 written; 2 if FILE exists or cannot be written.
    """
    path = str(new(file))
    click.echo(printable(f"Wrote {path}. Next: symbounds check {shlex.quote(path)}"))
