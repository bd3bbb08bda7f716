"""The options of all commands that prove, and the output and exit status of a verdict."""

import sys
from collections.abc import Collection
from typing import NoReturn

import click

from symbounds.cli import BAD_INPUT
from symbounds.display.console import print_json
from symbounds.display.outcomes import show_outcome
from symbounds.prover.deciding import DEFAULT_TIMEOUT
from symbounds.prover.givens import Givens
from symbounds.prover.outcome import Outcome

# The gravest verdict comes first.
_STATUSES = {"error": BAD_INPUT, "refuted": 1, "ill-defined": 1, "unknown": 3}

timeout_option = click.option(
    "--timeout",
    default=DEFAULT_TIMEOUT,
    show_default=True,
    metavar="S",
    help="Seconds allowed for each claim.",
)
explain_option = click.option("--explain", is_flag=True, help="Show the proof, step by step.")
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print the answer as one line of JSON."
)


def report(outcome: Outcome, explain: bool, as_json: bool, givens: Givens | None = None) -> None:
    if as_json:
        sorted_givens = givens.to_json() if givens else {}
        print_json(outcome.to_json() | sorted_givens | explanation(outcome, explain))
    else:
        show_outcome(outcome, explain=explain, givens=givens)


def explanation(outcome: Outcome | None, wanted: bool) -> dict[str, str]:
    return {"explanation": outcome.explain()} if wanted and outcome is not None else {}


def exit_with(verdicts: Collection[str]) -> NoReturn:
    sys.exit(next((status for verdict, status in _STATUSES.items() if verdict in verdicts), 0))
