"""Shows what became of a question about an order of growth."""

from rich.text import Text

from symbounds.display.console import console, plain
from symbounds.display.outcomes import VERDICT_STYLES
from symbounds.orders import OrderOutcome


def show_order(outcome: OrderOutcome) -> None:
    body = "\n  ".join([outcome.reading, *outcome.details()])
    verdict = (outcome.verdict, VERDICT_STYLES[outcome.verdict])
    console().print(Text.assemble(verdict, plain(f": {body}")), soft_wrap=True)
