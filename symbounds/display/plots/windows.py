"""Chooses the stretch of a variable that shows a failure: its witness, its ends, and the givens."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from flint import arb

from symbounds.display.plots.canvas import MOST_DECADES, Floats
from symbounds.display.plots.sampling import Landscape, State

_TEN = arb(10)
_WIDE = 300  # Sizes that differ by more than this factor get a logarithmic axis.
_MOST_DOTS = 80  # More integers than this are drawn as a curve.


@dataclass(frozen=True)
class Window:
    """The values to try, and where each goes on the axis. `caption` has a slot for the name."""

    values: list[arb]
    places: Floats
    witness: float  # its place
    scale: str = "linear"
    caption: str = "{}"
    is_dotted: bool = False


def window(land: Landscape, name: str, others: Sequence[str], count: int) -> Window:
    """About `count` values of one variable, where those in `others` will move too."""
    centre, is_whole = land.centre(name).mid(), name in land.integers
    own = [g for g in land.givens if g.substitute(land.tied).variables.isdisjoint(others)]
    own = [given for given in own if given.op != "integer"]

    def allowed(x: arb) -> bool:
        return land.meets(land.at({name: x}), own)

    def faulty(x: arb) -> bool:
        return land.state(land.at({name: x})) >= State.FAILS

    low, high = (_end(allowed, centre, side, is_whole) for side in (-1, 1))
    first, last = (_end(faulty, centre, side, is_whole) for side in (-1, 1))
    marks = [centre, *(end for end in (first, last) if end is not None)]
    ends = [end for end in (low, high) if end is not None]
    sizes = [abs(x) for x in (*marks, *ends) if not x.is_zero()]
    side = -1 if centre < 0 else 1
    sizes += [arb(1)] if allowed(arb(side)) else []
    one_sided = all(side * x >= 0 for x in marks) and not centre.is_zero()
    width = None if first is None or last is None or not first < last else last - first
    is_thin = width is not None and width < 0.3 * abs(centre)
    if one_sided and not is_thin and max(sizes) > _WIDE * min(sizes):
        inner, outer = (low, high)[::side]
        room = max(arb(3), (max(sizes) / min(sizes)) ** arb(0.08))
        start = abs(inner) if inner is not None and side * inner > 0 else min(sizes) / room
        stop = abs(outer) if outer is not None else max(sizes) * room
        return _logarithmic(start, stop, side, centre, count, is_whole)
    span = max(marks) - min(marks)
    reach = span if span > 0 else max(abs(centre), arb(1))
    if width is None or others:
        reach = max(reach, abs(centre), min(arb(1), *(abs(end - centre) for end in ends), arb(1)))
    reach = max(reach, arb(12 if others else 4)) if is_whole else reach
    start = low if low is not None and min(marks) - low <= 4 * reach else min(marks) - reach
    stop = high if high is not None and high - max(marks) <= 4 * reach else max(marks) + reach
    if not start < stop:  # The givens leave one value.
        start, stop = centre - reach, centre + reach
    margin = arb(0) if is_whole else (stop - start) / 25
    return _linear(start - margin, stop + margin, centre, count, is_whole)


def _end(test: Callable[[arb], bool], start: arb, side: int, is_whole: bool) -> arb | None:
    """Where the run of values that pass a test ends, on one side of `start`; None if far off."""

    def fitted(x: arb) -> arb:
        return (x + 0.5).mid().floor() if is_whole else x.mid()

    size = abs(start) if not start.is_zero() else arb(1)
    far = max(size, arb(1))
    steps = [size * _TEN ** arb(k / 4) for k in range(-60, 0)]
    steps += [far * _TEN ** arb(k / 8) for k in range(-24, 33)]
    trials = [start + side * step for step in steps] + [arb(k) for k in range(-2, 3)]
    trials += [start * (1 / size) ** arb(k / 16) for k in range(17)]
    ahead = sorted((x for x in map(fitted, trials) if side * (x - start) > 0), reverse=side < 0)
    inside = start
    for outside in ahead:
        if not test(outside):
            break
        inside = outside
    else:
        return None
    if inside is start and abs(outside - start) < size * 1e-14 and not is_whole:
        return start
    if outside.is_zero() and not is_whole and test((inside * _TEN**-8).mid()):
        return outside
    for _ in range(72):
        has_one_sign = inside * outside > 0
        middle = fitted(
            inside * (outside / inside).sqrt() if has_one_sign else (inside + outside) / 2
        )
        inside, outside = (middle, outside) if test(middle) else (inside, middle)
    return inside


def _linear(start: arb, stop: arb, centre: arb, count: int, is_whole: bool) -> Window:
    is_dotted = is_whole and bool(stop - start <= _MOST_DOTS)
    count = int(float(stop - start)) + 1 if is_dotted else count
    steps = [start + (stop - start) * k / max(count - 1, 1) for k in range(count)]
    values = _distinct([*steps, centre], is_whole)
    # Floats cannot tell such values apart, or cannot hold them.
    origin = centre if stop - start < abs(centre) * 1e-4 else arb(0)
    decades = round(float((stop - start).log() / _TEN.log())) if stop > start else 0
    decades = decades if abs(decades) > MOST_DECADES else 0
    caption = "{}" if origin.is_zero() else "{} minus its value at the witness"
    caption += f", in units of 1e{decades}" * bool(decades)
    *places, witness = (float((x - origin) / _TEN**decades) for x in (*values, centre))
    return Window(values, np.array(places), witness, "linear", caption, is_dotted)


def _logarithmic(
    start: arb, stop: arb, side: int, centre: arb, count: int, is_whole: bool
) -> Window:
    start = max(start, arb(1)) if is_whole else start
    steps = [side * start * (stop / start) ** (arb(k) / (count - 1)) for k in range(count)]
    values = _distinct([*steps, centre], is_whole)[::side]
    *logs, witness = (float(abs(x).log() / _TEN.log()) for x in (*values, centre))
    caption = "{}" if side > 0 else "\N{MINUS SIGN}{}"
    if max(map(abs, logs)) > MOST_DECADES:
        return Window(values, np.array(logs), witness, "linear", f"log10 of {caption}")
    return Window(values, 10 ** np.array(logs), 10**witness, "log", caption)


def _distinct(values: Sequence[arb], is_whole: bool) -> list[arb]:
    exact = sorted((x + 0.5).mid().floor() if is_whole else x.mid() for x in values)
    return exact[:1] + [x for before, x in pairwise(exact) if x > before]
