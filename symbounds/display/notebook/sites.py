"""The view of a report that has been written."""

from collections.abc import Iterator

from symbounds.calculus.declarations import places
from symbounds.display.notebook.blocks import Block, Code, Paragraph, Strong, counted, view
from symbounds.display.notebook.papers import errors
from symbounds.display.report.command import Site


@view.register
def _site(site: Site) -> Iterator[Block]:
    pages = counted(sum(name.endswith(".html") for name in site.files), "page")
    index = Code(places.shown(str(site.index)))
    yield Paragraph([Strong(f"Report of {pages}"), f" ({site.edition} edition) at ", index])
    yield from errors(site.problems)
