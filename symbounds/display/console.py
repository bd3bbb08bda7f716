"""The console, the progress bar and JSON output that all commands share."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.text import Text


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with 1, which means "refuted".


def console(*, stderr: bool = False) -> Console:
    """A console that reads no markup: `x[i]` and `:smile:` print as they are."""
    stream = sys.stderr if stderr else sys.stdout
    if hasattr(stream, "reconfigure"):
        stream.reconfigure(errors="backslashreplace")  # Not every terminal can show ε.
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def printable(text: str) -> str:
    """`text` with control characters, other than line breaks, replaced one for one."""
    return "".join(
        char if char.isprintable() or char == "\n" else " " if char.isspace() else "\ufffd"
        for char in text
    )


def plain(text: str, style: str = "") -> Text:
    """A user's text, safe to print."""
    return Text(printable(text), style)


def print_json(data: object) -> None:
    """Write one line of JSON at once, so that a reader of the pipe need not wait."""
    print(json.dumps(data), flush=True)


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[..., None]]:
    """Show a bar on standard error, if that is a terminal, and remove it at the end.

    Yields `advance(steps=1, total=None)`; pass `total` if it becomes known only later.
    """
    bar = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        console=_Console(stderr=True, soft_wrap=True),
        transient=True,
        disable=not sys.stderr.isatty(),
        # Answers go above the bar if they share its terminal, and are left alone otherwise.
        redirect_stdout=sys.stdout.isatty(),
    )
    with bar:
        task = bar.add_task(printable(description), total=total)
        yield lambda steps=1, total=None: bar.update(task, advance=steps, total=total)
