"""What all pictures share: a figure that shows itself, safe text, and axes for any magnitude."""

from __future__ import annotations

import io
import math
import re
import textwrap
from collections.abc import Sequence
from typing import Any

import mpmath
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.mathtext import MathTextParser
from matplotlib.ticker import LogLocator, NullFormatter, ScalarFormatter
from numpy.typing import NDArray
from PIL import Image

from symbounds.display.console import printable
from symbounds.errors import InputError
from symbounds.notation.names import GREEK

Floats = NDArray[np.float64]
# They differ in lightness too, and each curve has its own dashes.
BLUE, ORANGE, RED, GREEN, INK = "#2166ac", "#b35806", "#c51b1b", "#1b7837", "#222222"
FONT_SIZE, DPI = 9, 100
MOST_DECADES = 150  # matplotlib overflows on logarithmic axes well before floats do
_LONGEST_FORMULA = 70
_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠", "**": "^", "*": "·"}
_SIGNS |= {name: letter for letter, name in GREEK.items()}
_SPELLED = re.compile("|".join(rf"\b{s}\b" if s.isalpha() else re.escape(s) for s in _SIGNS))


class Picture(Figure):
    """A figure that a notebook shows once, as a cell's value, with no `%matplotlib`."""

    def _repr_png_(self) -> bytes:
        drawn, image = io.BytesIO(), io.BytesIO()
        self.savefig(drawn, format="png", dpi=DPI, facecolor="white")
        # With a palette it takes a third of the room in a notebook.
        Image.open(drawn).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(
            image, format="png", optimize=True
        )
        return image.getvalue()


def panels(
    ax: Axes | None, size: tuple[float, float], rows: int = 1, columns: int = 1, **options: Any
) -> list[Axes]:
    """The caller's own axes alone, or else those of a new picture."""
    if ax is None:
        picture = Picture(figsize=size, layout="constrained")
        return list(picture.subplots(rows, columns, squeeze=False, **options).flat)
    if not isinstance(ax, Axes):
        raise InputError(f"ax must be one matplotlib Axes, not {type(ax).__name__}")
    return [ax]


def figure_of(axes: Axes) -> Figure:
    figure: Figure = axes.figure.figure  # The first may be a subfigure.
    return figure


def words(*paragraphs: str, width: int = 58) -> str:
    """Users' text, wrapped, with no mathematics read into it and no glyph that the font lacks."""
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    lines = "\n".join(textwrap.fill(printable(text), width) for text in paragraphs if text)
    known = (char if char == "\n" or font.get_char_index(ord(char)) else "?" for char in lines)
    return "".join(known).replace("$", r"\$")


def lettered(written: str) -> str:
    """Formulas in the text syntax, with the letters and signs that it spells out."""
    return _SPELLED.sub(lambda found: _SIGNS[found[0]], written)


def formula(latex: str, text: str) -> str:
    """Typeset if it is short and matplotlib can do it, and otherwise as text."""
    typeset = "$" + latex.replace(r"\le ", r"\leq ").replace(r"\ge ", r"\geq ") + "$"
    if len(text) <= _LONGEST_FORMULA and latex.isascii():
        try:
            MathTextParser("path").parse(typeset)
        except ValueError:
            return words(lettered(text))
        return typeset
    return words(textwrap.shorten(lettered(text), 2 * _LONGEST_FORMULA, placeholder=" ..."))


def finish(axes: Axes, title: str, x: str, y: str, colour: str = INK) -> None:
    axes.set_title(title, color=colour, fontsize=FONT_SIZE + 1)
    axes.set_xlabel(x, fontsize=FONT_SIZE)
    axes.set_ylabel(y, fontsize=FONT_SIZE)
    axes.tick_params(which="both", labelsize=FONT_SIZE)
    axes.grid(alpha=0.25)
    for axis in (axes.xaxis, axes.yaxis):
        low, high = sorted(axis.get_view_interval())
        if isinstance(formatter := axis.get_major_formatter(), ScalarFormatter):
            formatter.set_useOffset(bool(high - low < 1e-5 * abs(high)))
        elif axis.get_scale() == "log" and 5 * low < high < 200 * low:
            # Over so few decades, matplotlib labels the minor ticks too, and they collide.
            axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
            axis.set_major_formatter(lambda x, _: re.sub(r"e\+?(-?)0*", r"e\1", f"{x:g}"))
            axis.set_minor_formatter(NullFormatter())


def legend_below(axes: Axes, handles: Sequence[Any], is_own: bool, columns: int = 1) -> None:
    """Under a picture of our own, where it hides nothing; inside the caller's axes otherwise."""
    if is_own:
        place: dict[str, Any] = {"loc": "outside lower center", "ncols": columns, "frameon": False}
        figure_of(axes).legend(handles=handles, fontsize=FONT_SIZE, **place)
    else:
        axes.legend(handles=handles, fontsize=FONT_SIZE - 1)


class Scale:
    """How some numbers of any size, mpmath's or None, go on an axis.

    It is logarithmic where they span decades. Beyond the range of floats, their logarithms are
    drawn.
    """

    def __init__(self, numbers: Sequence[Any], decades: float = 2) -> None:
        known = [number for number in numbers if number is not None]
        sizes = [_log10(number) for number in known if number != 0]
        self.is_positive = all(number > 0 for number in known)
        self.is_wide = bool(sizes) and max(sizes) - min(sizes) >= decades
        self.is_extreme = bool(sizes) and (
            max(map(abs, sizes)) > MOST_DECADES
            if self.is_positive
            else abs(max(sizes)) > MOST_DECADES
        )
        self._shift = round(max(sizes)) if self.is_extreme and not self.is_positive else 0

    @property
    def kind(self) -> str:
        return "log" if self.is_wide and self.is_positive and not self.is_extreme else "linear"

    def label(self, name: str) -> str:
        if self.is_extreme:
            return (
                f"log10 of {name}" if self.is_positive else f"{name}, in units of 1e{self._shift}"
            )
        return name

    def floats(self, numbers: Sequence[Any]) -> Floats:
        return np.array([math.nan if n is None else self._float(n) for n in numbers], dtype=float)

    def _float(self, number: Any) -> float:
        if not self.is_extreme:
            return float(number)
        return _log10(number) if self.is_positive else float(number / mpmath.mpf(10) ** self._shift)


def _log10(number: Any) -> float:
    return max(-1e300, min(float(mpmath.log10(abs(number))), 1e300))
