"""How objects look in a notebook. Each has one view, which is written as Markdown or as LaTeX."""

from typing import Any

from symbounds.display.notebook import (  # noqa: F401  (Importing them registers their views.)
    claims,
    derivations,
    errata,
    experiments,
    findings,
    papers,
    results,
    tables,
    tightening,
)
from symbounds.display.notebook.blocks import Paragraph, plain, view
from symbounds.display.notebook.latex import write_latex
from symbounds.display.notebook.markdown import write_markdown


def as_markdown(thing: object) -> str:
    return write_markdown(view(thing))


def as_latex(thing: object) -> str:
    return write_latex(view(thing))


def headline(thing: object) -> str:
    return next(plain(block.text) for block in view(thing) if isinstance(block, Paragraph))


def plot(thing: object, ax: Any = None, **options: Any) -> Any:
    """A new figure; or the caller's axes, whose figure a notebook would otherwise show twice."""
    from symbounds.display.plots.choosing import draw

    figure = draw(thing, ax=ax, **options)
    return figure if ax is None else ax


def as_png(thing: Any) -> bytes | None:
    return plot(thing)._repr_png_() if experiments.is_illustrated(thing) else None


def publish(thing: Any) -> None:
    """Send the words and then the picture. Only IPython calls this, so it is there."""
    from IPython.display import display

    display({"text/markdown": as_markdown(thing), "text/plain": repr(thing)}, raw=True)
    if image := as_png(thing):
        display({"image/png": image, "text/plain": "<its plot>"}, raw=True)
