"""How objects look in a notebook. Each has one view, which is written as Markdown or as LaTeX."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from symbounds.display.notebook.blocks import Block, Paragraph, plain, view
from symbounds.display.notebook.latex import write_latex
from symbounds.display.notebook.markdown import write_markdown

# Importing one registers its views. Those that load the fewest libraries come first.
_MODULES = ["claims", "learners", "results", "errata", "tables", "tightening", "papers"]
_MODULES += ["declarations", "experiments", "sites"]


def _blocks(thing: object) -> Iterator[Block]:
    for name in _MODULES:
        if view.dispatch(type(thing)) is view.dispatch(object):
            import_module(f"{__name__}.{name}")
    return view(thing)


def as_markdown(thing: object) -> str:
    return write_markdown(_blocks(thing))


def as_latex(thing: object) -> str:
    return write_latex(_blocks(thing))


def headline(thing: object) -> str:
    return next(plain(block.text) for block in _blocks(thing) if isinstance(block, Paragraph))


def plot(thing: object, ax: Any = None, **options: Any) -> Any:
    """A new figure; or the caller's axes, whose figure a notebook would otherwise show twice."""
    from symbounds.display.plots.choosing import draw

    figure = draw(thing, ax=ax, **options)
    return figure if ax is None else ax


def as_png(thing: Any) -> bytes | None:
    from symbounds.display.notebook.experiments import is_illustrated

    return plot(thing, is_captioned=False)._repr_png_() if is_illustrated(thing) else None


def publish(thing: Any) -> None:
    """Send the words and then the picture. Only IPython calls this, so it is there."""
    from IPython.display import display

    display({"text/markdown": as_markdown(thing), "text/plain": repr(thing)}, raw=True)
    if image := as_png(thing):
        display({"image/png": image, "text/plain": "<its plot>"}, raw=True)
