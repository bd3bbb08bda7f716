"""The network learners of Chapter 6, against the approximation bounds that they are to meet.

An edition that lacks a figure's repairs runs the figure as it is printed.
"""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.random import Generator

from symbounds import learning
from symbounds.calculus import Entry
from symbounds.montecarlo import Lab, experiment

from ..chapter6 import pseudo_code
from ..chapter6.figures import construct_figure, splitting_figure, sublearn_figure
from .covers import signed
from .problems import Floats, grid

ROUNDS = [4, 16, 64]
NEVER = 1e-12  # the risk that a randomised learner is allowed: far below that of a false alarm
LINE = np.arange(1.0, 5)[:, None]
STEPS = np.vstack([np.tri(4), 1 - np.tri(4)])  # every threshold unit on the line


def is_repaired(lab: Lab, figure: Entry) -> bool:
    return all(map(lab.applies, figure.patches))


def exact(values: Floats) -> pseudo_code.Values:
    return tuple(map(Fraction, values.ravel()))


def least_error(units: Floats, y: Floats) -> float:
    """Of any network of the units whose weights add up to at most 1."""
    atoms = signed(units, 1)
    return float(np.mean((learning.minimise_hull(atoms, y) @ atoms - y) ** 2))


def excess(fitted: Floats | Sequence[Fraction], units: Floats, y: Floats) -> float:
    return float(np.mean((np.array(fitted, dtype=float) - y) ** 2)) - least_error(units, y)


@experiment("lee1996:thm-6.1", sublearn_figure, "lee1996:thm-6.3")
def sublearn(lab: Lab) -> None:
    """SUBLEARN at its real sample sizes, over a learner of six units on four points."""
    waves = np.array([[1.0, -1, 1, -1], [1, 1, -1, -1], [1, -1, -1, 1]])
    units, y = np.vstack([waves, -waves]), np.array([0.7, 0.2, 0.1]) @ waves
    repaired = is_repaired(lab, sublearn_figure)

    def error(rng: Generator, trials: int, k: int, c: float) -> float:
        if not repaired:
            return excess(pseudo_code.sublearn(list(map(exact, units)), exact(y), k), units, y)
        X = np.eye(4)  # so that a unit is the product of a point with its values
        learner = learning.finite_learner([unit.dot for unit in units])
        network = learning.sublearn(learning.sampler(X, y, rng=rng), learner, 4 * c / k, NEVER)
        return excess(network(X), units, y)

    lab.always(error, k=ROUNDS, b=1, c=2)


@experiment("lee1996:thm-6.1", splitting_figure, "lee1996:lem-6.15.dichotomies")
def splitting(lab: Lab) -> None:
    """The greedy iteration over the units that SPLITTING lists, for a target that steps down."""
    y, repaired = np.array([1, 0.9, 0.1, 0]), is_repaired(lab, splitting_figure)

    def error(rng: Generator, trials: int, k: int) -> float:
        if repaired:
            found = np.array([unit(LINE) for unit in learning.splitting(LINE, 1)], dtype=float)
        else:
            units = pseudo_code.splitting(exact(LINE))
            found = np.array([pseudo_code.output(unit, exact(LINE)) for unit in units], dtype=float)
        return excess(learning.greedy_distance(signed(found, 1), y, k).values, STEPS, y)

    lab.always(error, k=[*ROUNDS, 256], b=1, c=1)


@experiment("lee1996:thm-6.1", construct_figure, "lee1996:sec-6.5.2.learning")
def construct(lab: Lab) -> None:
    """CONSTRUCT on four points of a line, for a target that steps up."""
    y, repaired = np.array([0, 0.1, 0.9, 1]), is_repaired(lab, construct_figure)

    def error(rng: Generator, trials: int, k: int) -> float:
        if repaired:
            return excess(learning.construct(LINE, y, k)(LINE), STEPS, y)
        # SPLITTING is mended here, so that any fault is CONSTRUCT's own.
        found = pseudo_code.splitting(exact(LINE), at_most=True, oriented=True)
        units = [pseudo_code.output(unit, exact(LINE), bias_sign=-1) for unit in found]
        return excess(pseudo_code.construct(units, exact(y), k)[0], STEPS, y)

    lab.always(error, k=ROUNDS, b=1, c=1)


@experiment("lee1996:thm-6.6", "lee1996:thm-6.7")
def networks_from_pac_learning(lab: Lab) -> None:
    """Real targets on the cube, fitted through a learner of monomials that sees only 0 and 1."""
    cube, monomials = grid([0, 1], 3), learning.monomials(3)
    units = np.array([monomial(cube) for monomial in monomials], dtype=float)
    parity = (-1.0) ** cube.sum(axis=1)
    targets = {"a network": cube @ [0.3, -0.2, 0.1] + 0.4 * cube.prod(axis=1), "parity": parity}
    for label, y in targets.items():

        def error(rng: Generator, trials: int, k: int, y: Floats = y) -> float:
            learner = learning.finite_learner(monomials)
            network = learning.learn_from_pac(cube, y, learner, k, NEVER, rng=rng)
            return excess(network(cube), units, y)

        c, d = 2 + 2 * np.abs(y).max(), np.sqrt(least_error(units, y))
        lab.always(error, label=label, k=ROUNDS, b=1, c=c, d=d)


@experiment("lee1996:lem-6.11", "lee1996:thm-6.12")
def weak_dnf_learner(lab: Lab) -> None:
    """The weak learner's chance of a mistake on exclusive or, a formula with two terms."""
    square, p = grid([0, 1], 2), 2
    y, term = square.sum(axis=1) % 2, square[:, 0] * (1 - square[:, 1])

    def mistakes(rng: Generator, trials: int) -> float:
        draw = learning.sampler(square, y, rng=rng)
        found = learning.weak_dnf(draw, learning.finite_learner(learning.monomials(2)), p, NEVER)
        return float(np.abs(found.probability(square) - y).mean())

    # Theorem 6.12 puts into the lemma the loss of one term, plus the accuracy that it asks for.
    lab.always(mistakes, mean=np.mean((y - (term + 1) / 2) ** 2) + 1 / (32 * p))
