"""`symbounds verify`."""

import click

from symbounds.cli.verdicts import exit_with, explain_option, json_option, report, timeout_option
from symbounds.prover import verify


@click.command("verify")
@click.argument("file")
@timeout_option
@explain_option
@json_option
def command(file: str, timeout: float, explain: bool, as_json: bool) -> None:
    """Replay the certificate in FILE, without any search, and print the claim that it settles.

    The exit status is that of `prove`. A certificate that is not valid gives 2.
    """
    outcome = verify(file, timeout=timeout)
    report(outcome, explain, as_json)
    exit_with([outcome.verdict])
