"""Approximation by a few atoms of a convex hull: Lemma 5.5 and Theorems 6.1 and 6.6."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from symbounds.displayed import Displayed
from symbounds.learning.inputs import (
    Floats,
    Integers,
    Seed,
    generator,
    numbers,
    shares,
    table,
    vector,
    whole,
)

Oracle = Callable[[int, Floats], int]


def maurey_sample(
    coefficients: ArrayLike, k: int, *, trials: int | None = None, rng: Seed = None
) -> Floats:
    """The coefficients of an average of k atoms, each drawn with its coefficient as its chance."""
    chances = shares("coefficients", coefficients, None)
    size = None if trials is None else whole("trials", trials)
    return generator(rng).multinomial(whole("k", k), chances, size) / k


@dataclass(frozen=True, eq=False)
class GreedyRun(Displayed):
    chosen: Integers  # the atom of each round
    errors: Floats  # the squared distance to the target after each round
    coefficients: Floats  # of each atom in the last iterate
    values: Floats  # the last iterate


def greedy_distance(
    G: Any,
    target: ArrayLike,
    rounds: int,
    *,
    weights: ArrayLike | None = None,
    choose: Oracle | None = None,
) -> GreedyRun:
    """Theorem 6.1: round k mixes in, at the rate 2/(k + 1), the atom that ends nearest the target.

    The atoms are the rows of G, which may be sparse. The norm is Euclidean, or with `weights` that
    of their distribution. `choose(k, scores)` can stand in for the exact minimiser of the scores.
    """
    return _iterate(G, target, rounds, weights, choose, by_distance=True)


def greedy_inner_product(
    G: Any,
    target: ArrayLike,
    rounds: int,
    *,
    weights: ArrayLike | None = None,
    choose: Oracle | None = None,
) -> GreedyRun:
    """Theorem 6.6: round k mixes in, at the rate 1/k, the atom with the least inner product with
    the error so far. The arguments are those of `greedy_distance`."""
    return _iterate(G, target, rounds, weights, choose, by_distance=False)


def _iterate(
    G: Any,
    target: ArrayLike,
    rounds: int,
    weights: ArrayLike | None,
    choose: Oracle | None,
    *,
    by_distance: bool,
) -> GreedyRun:
    from scipy import sparse

    if is_sparse := sparse.issparse(G):
        atoms = sparse.csr_array(G, dtype=float)
        numbers("G", np.append(atoms.data, 0))
    else:
        atoms = table("G", G)
    count, dimension = atoms.shape
    goal = vector("target", target, dimension)
    mass = np.ones(dimension) if weights is None else shares("weights", weights, dimension)
    squared_norms = (atoms * atoms) @ mass
    chosen, errors = np.empty(whole("rounds", rounds), np.intp), np.empty(rounds)
    coefficients, values = np.zeros(count), np.zeros(dimension)
    for k in range(1, rounds + 1):
        rate = 2 / (k + 1) if by_distance else 1 / k
        if by_distance:
            rest = (1 - rate) * values - goal
            scores = mass @ rest**2 + 2 * rate * (atoms @ (mass * rest)) + rate**2 * squared_norms
        else:
            scores = atoms @ (mass * (values - goal))
        best = choose(k, scores) if choose else int(scores.argmin())
        atom = atoms[[best]].toarray()[0] if is_sparse else atoms[best]
        values = (1 - rate) * values + rate * atom
        coefficients *= 1 - rate
        coefficients[best] += rate
        chosen[k - 1], errors[k - 1] = best, mass @ (values - goal) ** 2
    return GreedyRun(chosen, errors, coefficients, values)
