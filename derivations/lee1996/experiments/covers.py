"""The covering lemmas, with exact covering numbers on both sides.

A lemma that compares two covering numbers holds on each sample, so it is tried on one.
"""

from collections.abc import Callable
from functools import partial
from itertools import combinations, combinations_with_replacement

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from symbounds.learning import covering_number, dichotomies, pseudo_dimension
from symbounds.montecarlo import Lab, experiment

from ..appendix_a.random_signs import Net, signed_cover
from ..definitions import epsilon as accuracy
from .problems import Floats, grid

# Ten functions on three points. They are near 1, where a square changes fastest.
HIGH = 1 - np.random.default_rng(0).integers(0, 16, (10, 3)) / 128
SCALES = [1 / 16, 1 / 8, 1 / 4]
UNITS = np.array([[3, -2], [4, -3], [-1, 4], [1, 3]]) / 4


def compare_losses(lab: Lab, loss: Callable[[Floats], Floats]) -> None:
    """`loss` gives the loss class for some labels. The worst labels of -1 and 1 are taken."""

    def size(rng: Generator, trials: int, epsilon: float) -> int:
        return max(covering_number(loss(y), epsilon) for y in grid([-1, 1], 3))

    lab.always(size, epsilon=SCALES, T=1, m=3, N=partial(covering_number, HIGH))


@experiment("lee1996:lem-3.4")
def cover_of_losses(lab: Lab) -> None:
    """The squared losses of ten functions near the top of their range."""
    compare_losses(lab, lambda y: (HIGH - y) ** 2)


@experiment("lee1996:lem-A.13")
def cover_of_excess_losses(lab: Lab) -> None:
    """The same losses, less that of the first function."""
    compare_losses(lab, lambda y: (HIGH - y) ** 2 - (HIGH[0] - y) ** 2)


@experiment("lee1996:lem-A.10")
def cover_of_squares(lab: Lab) -> None:
    """The squares of ten functions near the top of their range."""

    def size(rng: Generator, trials: int, epsilon: float) -> int:
        return covering_number(HIGH**2, epsilon)

    lab.always(size, epsilon=[s / 2 for s in SCALES], K_1=1, m=3, N=partial(covering_number, HIGH))


@experiment("lee1996:lem-3.8")
def cover_by_pseudo_dimension(lab: Lab) -> None:
    """Evenly spaced constants, and a grid of functions on two points."""
    classes = {"constants": grid([i / 8 for i in range(-8, 9)], 1), "grid": grid([-1, 0, 1], 2)}
    for label, F in classes.items():

        def size(rng: Generator, trials: int, epsilon: float, F: Floats = F) -> int:
            return covering_number(F, epsilon)

        d, m = pseudo_dimension(F), F.shape[1]
        lab.always(size, label=label, epsilon=[1 / 16, 1 / 2, 2], T=1, d=d, m=m)


def signed(G: Floats, K: float) -> Floats:
    with_constant = np.vstack([G, np.ones(G.shape[1])])
    return K * np.vstack([with_constant, -with_constant])


@experiment("lee1996:lem-5.6")
def cover_of_signed_units(lab: Lab) -> None:
    """Four units that are far from their negatives and from the constants, so the bound is met."""

    def size(rng: Generator, trials: int, epsilon: float, K: float) -> int:
        return covering_number(signed(UNITS, K), epsilon)

    N = partial(covering_number, UNITS)
    lab.always(size, epsilon=[1 / 8, 1 / 4, 1], K=2, b=1, m=2, N=N)


@experiment("lee1996:lem-5.7")
def cover_of_means(lab: Lab) -> None:
    """The means of k copies of one signed unit and the constants."""

    def size(rng: Generator, trials: int, k: int, epsilon: float, K: float) -> int:
        means = np.mean(list(combinations_with_replacement(signed(UNITS[:1], K), k)), axis=1)
        return covering_number(means, epsilon)

    N = partial(covering_number, UNITS[:1])
    lab.always(size, k=[1, 2, 3], epsilon=1 / 4, K=2, b=1, m=2, N=N)


@experiment("lee1996:lem-6.13")
def cover_of_threshold_units(lab: Lab) -> None:
    """All threshold units on five random points of the plane."""

    def size(rng: Generator, trials: int, epsilon: float, tau: int, n: int, m: int) -> list[int]:
        samples = rng.random((trials, m, n))
        return [covering_number(dichotomies(X, tau), epsilon) for X in samples]

    for tau in (1, 2):
        scales = [1 / 10, 1 / 5, 1 / 2]
        lab.always(size, label=f"fan-in {tau}", trials=4, epsilon=scales, tau=tau, n=2, m=5)


def smallest_cover(F: Floats, radius: float) -> Floats:
    near = np.abs(F[:, None] - F).mean(axis=2) <= radius
    choices = map(list, combinations(range(len(F)), covering_number(F, radius, proper=True)))
    return F[next(rows for rows in choices if near[rows].any(axis=0).all())]


@experiment(signed_cover)
def random_signs_on_a_cover(lab: Lab) -> None:
    """Functions that change sign between the two samples, and a cover of the edition's radius."""
    m, epsilon = 4, 1 / 2
    F = np.outer(np.linspace(0, 1, 5), np.repeat([1, -1], m))
    (net,) = lab.entry(signed_cover).states.atoms(Net)
    cover = smallest_cover(F, float(net.args[1].subs(accuracy, epsilon)))

    def highest(functions: Floats, rng: Generator, trials: int) -> Floats:
        signs = rng.choice([-1, 1], (trials, m))
        return (signs @ (functions[:, :m] - functions[:, m:]).T).max(axis=1) / m

    def in_class(rng: Generator, trials: int, alpha: float) -> NDArray[np.bool_]:
        return highest(F, rng, trials) >= alpha + epsilon

    def in_cover(rng: Generator, trials: int, alpha: float) -> NDArray[np.bool_]:
        return highest(cover, rng, trials) >= alpha

    lab.chance(in_class, Pr=in_cover, trials=50_000, alpha=[0.5, 1, 1.5], epsilon=epsilon, m=m)
