"""Shows what became of claims."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from textwrap import indent
from typing import TYPE_CHECKING

from rich.text import Text

from symbounds.display.console import console, plain
from symbounds.prover.batch import Answer
from symbounds.prover.outcome import Outcome

if TYPE_CHECKING:
    from symbounds.prover.constants import BestOutcome
    from symbounds.prover.givens import Givens

VERDICT_STYLES = {
    "proved": "bold green",
    "refuted": "bold red",
    "ill-defined": "bold red",
    "unknown": "bold yellow",
    "error": "bold magenta",
}


def show_outcome(
    outcome: Outcome, *, explain: bool = False, label: str = "", givens: Givens | None = None
) -> None:
    details = outcome.details() + (givens.details() if givens else [])
    _show(label, outcome.verdict, outcome.reading, details)
    if explain and outcome.certificate and not outcome.culprit:
        console().print(plain(f"\n{outcome.explain()}"), soft_wrap=True)


def show_answer(answer: Answer, *, explain: bool = False) -> None:
    label = f"line {answer.line}: " if answer.id is None else f"{answer.id}: "
    if answer.outcome is None:
        message, *details = str(answer.error).split("\n")
        _show(label, answer.verdict, message, details)
    else:
        show_outcome(answer.outcome, explain=explain, label=label)


def show_best(found: BestOutcome) -> None:
    like = {"found": "proved", "unknown": "unknown"}.get(found.verdict, "refuted")
    _show("", found.verdict, found.message, found.details(), like)


def show_tally(verdicts: Iterable[str]) -> None:
    counts = Counter(verdicts)
    tally = ", ".join(f"{counts[name]} {name}" for name in VERDICT_STYLES if counts[name])
    console().print(f"\n{tally}" if tally else "no claims")


def _show(label: str, verdict: str, subject: str, details: list[str], like: str = "") -> None:
    body = "\n".join([subject, *(indent(line, "  ") for line in details)])
    style = VERDICT_STYLES[like or verdict]
    text = Text.assemble(plain(label), (verdict, style), plain(f": {body}"))
    console().print(text, soft_wrap=True)  # A wrapped formula could not be copied.
