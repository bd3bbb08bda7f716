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

    \b
      symbounds prove "x^2 >= 2*x - 1" --certificate proof.json
      symbounds verify proof.json --explain

    Exit status: 0 proved, 1 refuted or ill-defined, 2 if the certificate is not valid or is of a
    newer version, 3 if the replay runs out of time.
    """
    outcome = verify(file, timeout=timeout)
    report(outcome, explain, as_json)
    exit_with([outcome.verdict])
