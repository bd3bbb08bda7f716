"""`symbounds what-if`."""

import click

from symbounds.calculus.tightening.what_if import what_if
from symbounds.cli import results, verdicts
from symbounds.display.console import print_json
from symbounds.display.tightening import show_what_if


@click.command("what-if")
@click.argument("target", metavar="ID")
@click.argument("settings", nargs=-1, metavar="[OLD=NEW]...")
@click.option("--states", metavar="FORMULA", help="Suppose this statement, or this bound.")
@click.option(
    "--only", multiple=True, metavar="ID", help="Show this dependant, not all. May be repeated."
)
@results.fresh_option
@verdicts.timeout_option
@verdicts.json_option
def command(
    target: str,
    settings: tuple[str, ...],
    states: str | None,
    only: tuple[str, ...],
    fresh: bool,
    timeout: float,
    as_json: bool,
) -> None:
    """Replace a result's statement or a constant, and show each dependant's new bound.

    OLD is a number in the result's bound, or a keyword parameter of its derivation. A replaced
    statement is supposed, and all that follows from it is checked. No file is changed.

    \b
      symbounds what-if "Lemma 3.4" 6=4
      symbounds what-if "Lemma 3.4" --states "N(epsilon/(2*T), F, m)" --only cor-3.5
      symbounds what-if sec-3.2.2 alpha=2/5 shares=7/8,5/8

    Exit status: 0 shown, whatever follows; 2 bad input.
    """
    values = results.named_values(settings, example="6=4")
    with results.claim_bar() as advance:
        found = what_if(
            target, values, states=states, only=only, fresh=fresh, timeout=timeout, progress=advance
        )
    if as_json:
        print_json(found.to_json())
    else:
        show_what_if(found)
