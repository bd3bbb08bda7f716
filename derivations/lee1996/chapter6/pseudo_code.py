"""Figures 6.1 to 6.3 in exact arithmetic, on a line: just enough to try what they print.

A function is the tuple of its values on the sample. Each keyword mends one defect.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product

Values = tuple[Fraction, ...]
Unit = tuple[Fraction, Fraction]  # a weight and a bias


def values(*numbers: int | Fraction) -> Values:
    return tuple(map(Fraction, numbers))


def loss(f: Values, y: Values) -> Fraction:
    return sum(((a - b) ** 2 for a, b in zip(f, y, strict=True)), Fraction(0)) / len(y)


def mix(f: Values, g: Values, round_: int, weight: int = 1) -> Values:
    rate = Fraction(2, round_ + 1)
    return tuple((1 - rate) * a + rate * weight * b for a, b in zip(f, g, strict=True))


def clip(f: Values, bound: int) -> Values:
    return tuple(max(Fraction(-bound), min(Fraction(bound), a)) for a in f)


def candidates(
    units: Sequence[Values],
    y: Values,
    f: Values,
    i: int,
    *,
    K: int,
    T: int,
    swap_targets: bool = False,
    clip_constants: bool = False,
) -> list[Values]:
    """The four hypotheses of SUBLEARN, with a learner A that returns the best unit."""
    shrunk, one = mix(f, f, i, 0), values(*[1] * len(y))
    found = []
    for sign in (1, -1):
        scale = Fraction(i + 1, 2 * K) * (-sign if swap_targets else sign)
        target = tuple(scale * (a - b) for a, b in zip(shrunk, y, strict=True))
        _, learnt = min((loss(unit, target), unit) for unit in units)
        constant = mix(f, one, i, sign * K)
        found += [clip(mix(f, learnt, i, sign * K), T)]
        found += [clip(constant, T) if clip_constants else constant]
    return found


def sublearn(units: Sequence[Values], y: Values, k: int, *, swap_targets: bool = False) -> Values:
    """k rounds of SUBLEARN with K = T = 1, testing on the whole distribution."""
    f = values(*[0] * len(y))
    for i in range(1, k + 1):
        four = candidates(units, y, f, i, K=1, T=1, swap_targets=swap_targets)
        f = min(four, key=lambda h: loss(h, y))
    return f


def output(unit: Unit, x: Values, bias_sign: int = 1) -> Values:
    return values(*(int(unit[0] * point + bias_sign * unit[1] > 0) for point in x))


def _solutions(x: Values, sizes: Sequence[int]) -> Iterator[Unit]:
    for size in sizes:
        for points in combinations(x, size):
            for signs in product((-1, 1), repeat=size):
                run, rise = points[-1] - points[0], signs[-1] - signs[0]
                if run or not rise:
                    weight = rise / run if run else Fraction(0)
                    yield weight, signs[0] - weight * points[0]


def splitting(x: Values, *, at_most: bool = False, oriented: bool = False) -> list[Unit]:
    """SPLITTING with n = tau = 1."""
    kept: dict[object, Unit] = {}
    for unit in _solutions(x, (1, 2) if at_most else (2,)):
        side = output(unit, x)
        kept.setdefault(side if oriented else frozenset([side, tuple(1 - a for a in side)]), unit)
    return list(kept.values())


def construct(
    units: Sequence[Values], y: Values, k: int, *, after_loop: bool = False, reset: bool = False
) -> tuple[Values, list[int]]:
    """CONSTRUCT with K = 1: the network, and the round in which each of its units was added."""
    signed = [(g, sign) for g in (*units, values(*[1] * len(y))) for sign in (1, -1)]
    f = best = values(*[0] * len(y))
    rounds: list[int] = []
    best_rounds: list[int] = []
    for j in range(1, k + 1):
        for position, (g, sign) in enumerate(signed):
            trial = mix(f, g, j, sign)
            if (reset and position == 0) or loss(trial, y) < loss(best, y):
                best, best_rounds = trial, [*(rounds if j > 1 else []), j]
            if not after_loop:
                f, rounds = best, best_rounds
        f, rounds = best, best_rounds
    return f, rounds
