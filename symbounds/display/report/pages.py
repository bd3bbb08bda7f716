"""Turns what was checked into the files of the site."""

from __future__ import annotations

import base64
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from importlib.metadata import distribution, version
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup
from matplotlib.figure import Figure

from symbounds.calculus.checks import errata, reports
from symbounds.calculus.declarations.cells import Cell
from symbounds.calculus.declarations.patches import RANKS
from symbounds.calculus.formulas.wording import parts_of
from symbounds.calculus.values.tables import CellCheck, Table
from symbounds.display import chains, findings
from symbounds.display.console import printable
from symbounds.display.plots.bounds import plot_table
from symbounds.display.plots.editions import plot_editions
from symbounds.display.plots.experiments import plot_series
from symbounds.display.plots.steps import plot_step
from symbounds.display.report import formulas, results, vocabulary
from symbounds.display.report.contents import Contents
from symbounds.display.report.folder import INDEX, MARK, PAGES
from symbounds.display.report.mathml import contrasted, typeset
from symbounds.display.report.names import FileNames, short_paths, without_folders
from symbounds.display.report.papers import Paper, files_of
from symbounds.display.report.pictures import Gallery, Picture
from symbounds.display.report.prose import prose
from symbounds.display.results import COMPARISONS, title
from symbounds.errors import InputError
from symbounds.montecarlo.outcomes import Outcome, Series
from symbounds.papers.verdicts import Step

_SECTIONS = ("findings", "results", "errata", "tables", "plots")
_STATIC = ("style.css", "graph.js")
_MOST_PLOTS = 24  # Each takes a second, so of more warnings or results only some get one.
_FONT = "ziamath/fonts/STIXTwoMath-Regular.ttf"


def render(contents: Contents) -> dict[str, str]:
    """The text of every file, by its path in the report's folder."""
    site = _Site(contents)
    environment = _environment(site, home=f"../{INDEX}", to="")
    inner = {
        name: environment.get_template(f"{template}.html").render(values, section=template)
        for name, template, values in site.inner_pages()
    }
    inner |= {name: (files(__package__) / "static" / name).read_text("utf-8") for name in _STATIC}
    inner |= {"font.css": _font(), **site.gallery.files}
    first = _environment(site, home=INDEX, to=f"{PAGES}/").get_template("index.html")
    return {
        INDEX: first.render(section="index"),
        **{f"{PAGES}/{name}": text for name, text in inner.items()},
    }


class _Site:
    """What the templates know as `site`."""

    def __init__(self, contents: Contents) -> None:
        names = FileNames(f"{section}.html" for section in _SECTIONS)
        self.results = results.Results(contents, names)
        self.edition, self.errata = contents.edition, contents.errata
        self.simulation = contents.simulation
        paths = short_paths(file for paper in contents.papers for file in files_of(paper))
        self.papers = [Paper(paper, paths, names) for paper in contents.papers]
        others = [name for name in self.results.editions if name != self.edition]
        self.graphs = {name: names.add(f"graph-{name}") for name in others}
        self.graphs = self.graphs if self.results.editions_differ else {}

        self.gallery = gallery = Gallery(names)
        self.tables = [
            (id, table, gallery.add(id, partial(plot_table, table))) for id, table in self._tables()
        ]
        self.bounds: dict[results.Page, Picture] = {}
        targets = self.results.targets
        for page in (p for p in targets if len(targets) <= _MOST_PLOTS or p.is_worth_a_plot):
            draw = partial(plot_editions, page.editions, self.edition)
            if picture := gallery.add(page.checked.result.id, draw):
                self.bounds[page] = picture
        self.experiments = [
            (outcome, [(s, self._series(outcome.id, s)) for s in outcome.series])
            for outcome in (self.simulation.experiments if self.simulation else ())
        ]
        warnings = [entry for paper in self.papers for entry in paper.warnings][:_MOST_PLOTS]
        self.failures = {e: gallery.add(e.place, partial(_failure, e.step)) for e in warnings}
        pages = self.results.pages.values()
        self.figures = [page for page in pages if page.checked.result.entry.kind == "fig"]
        has = (self.results.findings, self.results.pages, self.errata, self.tables, self._has_plots)
        self.sections = [section for section, shown in zip(_SECTIONS, has, strict=True) if shown]

    @property
    def subject(self) -> str:
        targets = self.results.targets
        whole = [s.id for s, pages in self.results.subjects.items() if len(pages) == len(s.entries)]
        some = [
            p.checked.result for p in targets if p.checked.result.edition.source.id not in whole
        ]
        names = [*(paper.name for paper in self.papers), *whole, *(r.name for r in some)]
        return ", ".join(names[:4]) + f" and {len(names) - 4} more" * (len(names) > 4)

    def link_to(self, outcome: Outcome) -> str:
        return f"plots.html#experiment-{[o for o, _ in self.experiments].index(outcome) + 1}"

    def inner_pages(self) -> Iterator[tuple[str, str, dict[str, Any]]]:
        """The file, the template and the values of each page but the first."""
        yield from ((f"{section}.html", section, {}) for section in self.sections)
        yield from ((file, "edition", {"edition": name}) for name, file in self.graphs.items())
        yield from ((page.file, "result", {"page": page}) for page in self.results.pages.values())
        for paper in self.papers:
            for file, entries in paper.files.items():
                yield entries[0].page, "paper", {"paper": paper, "file": file, "entries": entries}

    @property
    def _has_plots(self) -> bool:
        return bool(self.bounds or self.tables or self.experiments)

    def _series(self, id: str, series: Series) -> Picture | None:
        return self.gallery.add(id, partial(plot_series, [("", series)])) if series.points else None

    def _tables(self) -> Iterator[tuple[str, Table]]:
        for source, pages in self.results.by_source.items():
            cells = [(c, p.checked) for p in pages if isinstance(c := p.checked.result.entry, Cell)]
            cells.sort(key=lambda pair: pair[0].number)
            for number, group in groupby(cells, lambda pair: pair[0].number):
                same = list(group)
                checks = tuple(CellCheck.of(checked, cell) for cell, checked in same)
                table = Table(f"Table {number}", same[0][0].caption, self.edition, checks)
                yield f"{source.id}:table-{number}", table


def _failure(step: Step) -> Figure:
    """A step with many variables is drawn along one, and by choice along a sample size."""
    for along in sorted(step.witness or (), key=lambda name: name not in ("m", "n", "T")):
        with suppress(InputError):
            return plot_step(step, along if len(step.witness or ()) > 2 else None)
    raise InputError("the step cannot be plotted")


def _environment(site: _Site, home: str, to: str) -> jinja2.Environment:
    """`home` is the way from a page to the index, and `to` that to the folder of pages."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        typeset=typeset,
        contrasted=contrasted,
        formula=formulas.formula,
        listed=formulas.listed,
        parts_of=parts_of,
        worded=formulas.worded,
        statement=formulas.statement,
        prose=prose,
        faulty_grounds=results.faulty_grounds,
        counterexample=formulas.counterexample,
        point=formulas.point,
        titled=title,
        inherits=results.inherits,
        findings=results.findings_of,
        origin=findings.origin,
        fault_rows=findings.fault,
        chain=chains.chain,
        without_folders=without_folders,
        counted=lambda count, noun: f"{count} {noun}{'s' * (count != 1)}",
    )
    environment.globals.update(
        site=site,
        home=home,
        to=to,
        look=vocabulary.look,
        MEANINGS=vocabulary.MEANINGS,
        EDITIONS=vocabulary.EDITIONS,
        STATUSES=reports.STATUSES,
        RANKS=RANKS,
        SURVIVAL=findings.SURVIVAL,
        COMPARISONS=COMPARISONS,
        JUDGEMENTS=errata.VERDICTS,
        MARK=Markup(MARK),
        VERSION=version("symbounds"),
    )
    return environment


def _font() -> str:
    """Browsers draw MathML well only with a maths font, and many machines have none."""
    font = Path(str(distribution("ziamath").locate_file(_FONT)))
    data = base64.b64encode(font.read_bytes()).decode()
    return (
        f"/* {MARK}. STIX Two Math is by the STIX Fonts Project Authors, under the SIL Open Font"
        " License 1.1. */\n"
        f'@font-face {{ font-family: "Report Math"; src: url(data:font/ttf;base64,{data}); }}\n'
    )
