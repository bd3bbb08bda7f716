"""The report's plots, as SVG files."""

from __future__ import annotations

import io
from collections.abc import Callable
from dataclasses import dataclass

import matplotlib.style
from matplotlib.figure import Figure

from symbounds.display.report.folder import MARK
from symbounds.display.report.names import FileNames
from symbounds.errors import InputError

_PIXELS_AN_INCH = 96


@dataclass(frozen=True)
class Picture:
    file: str
    width: int
    height: int


class Gallery:
    def __init__(self, names: FileNames) -> None:
        self._names = names
        self.files: dict[str, str] = {}

    def add(self, id: str, draw: Callable[[], Figure]) -> Picture | None:
        """None if there is nothing to draw."""
        drawing = io.StringIO()
        # Neither the user's settings, nor the date, nor chance may change the file.
        with matplotlib.style.context(["default", {"svg.hashsalt": MARK}]):
            try:
                figure = draw()
            except InputError:
                return None
            figure.savefig(drawing, format="svg", metadata={"Date": None, "Creator": None})
        svg = drawing.getvalue()
        name = self._names.add(f"plot-{id}", ".svg")
        self.files[name] = f"<!-- {MARK} -->\n{svg[svg.index('<svg') :]}"
        width, height = (round(inches * _PIXELS_AN_INCH) for inches in figure.get_size_inches())
        return Picture(name, width, height)
