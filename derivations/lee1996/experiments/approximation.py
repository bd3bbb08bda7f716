"""Maurey sampling and the greedy iterations, on instances that come close to their bounds."""

import numpy as np
from numpy.random import Generator
from scipy import sparse

from symbounds.learning import greedy_distance, greedy_inner_product, maurey_sample
from symbounds.montecarlo import Lab, experiment

from .problems import Floats

ROUNDS = [4, 16, 64, 256]
ATOMS = 2**14
FAR = 1000
SEGMENT = 1 - np.geomspace(1e-7, 2, 4000)[:, None]  # [-1, 1], finest at the end nearest the target


def worst_within(scores: Floats, slack: float) -> int:
    return int(np.where(scores <= scores.min() + slack, scores, -np.inf).argmax())


@experiment("lee1996:lem-5.5")
def maurey_sampling(lab: Lab) -> None:
    """The mean of k draws from 100 orthonormal atoms, whose expected error meets the bound."""
    centre = np.full(100, 0.01)

    def error(rng: Generator, trials: int, k: int) -> Floats:
        return ((maurey_sample(centre, k, trials=trials, rng=rng) - centre) ** 2).sum(axis=1)

    lab.mean(error, trials=50_000, within=(0, 1), k=[2, 4, 8, 16, 32], b=1, c=0.991)


@experiment("lee1996:thm-6.1")
def greedy_by_distance(lab: Lab) -> None:
    """The iteration of Theorem 6.1, with an exact oracle and with one that spends all its slack."""

    def orthonormal(rng: Generator, trials: int, k: int) -> float:
        run = greedy_distance(sparse.eye_array(ATOMS), np.full(ATOMS, 1 / ATOMS), k)
        return float(run.errors[-1])

    def wasteful(rng: Generator, trials: int, k: int, c: float) -> float:
        def choose(n: int, scores: Floats) -> int:
            return worst_within(scores, 4 * (c - 1) / (n + 1) ** 2)

        return float(greedy_distance(SEGMENT, [1 + FAR], k, choose=choose).errors[-1] - FAR**2)

    lab.always(wasteful, label="a far target and a wasteful oracle", k=ROUNDS, b=1, c=FAR)
    lab.always(orthonormal, label="orthonormal atoms", k=ROUNDS, b=1, c=1)


@experiment("lee1996:thm-6.6")
def greedy_by_inner_product(lab: Lab) -> None:
    """The iteration of Theorem 6.6, with an exact oracle and with one that spends all its slack."""

    def orthonormal(rng: Generator, trials: int, k: int) -> float:
        run = greedy_inner_product(sparse.eye_array(ATOMS), np.full(ATOMS, 1 / ATOMS), k)
        return float(run.errors[-1])

    def wasteful(rng: Generator, trials: int, k: int, c: float, d: float) -> float:
        def choose(n: int, scores: Floats) -> int:
            return worst_within(scores, (c**2 - (d + 2) ** 2) / n**2)

        return float(greedy_inner_product(SEGMENT, [1 + d], k, choose=choose).errors[-1] - d**2)

    lab.always(orthonormal, label="orthonormal atoms", k=ROUNDS, b=1, c=2.001, d=0)
    lab.always(wasteful, label="a far target and a wasteful oracle", k=ROUNDS, b=1, c=5, d=1)
