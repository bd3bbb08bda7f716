"""Uniform convergence and symmetrisation, on finite classes, whose size bounds every cover.

Where one of these tail bounds is below 1, its event is far too rare to see. So they are read the
other way: the deviation that is passed one time in ten, against the one that the bound allows.
"""

from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from symbounds.montecarlo import Lab, experiment

Floats = NDArray[np.float64]
SIZES = [10**7, 10**9, 10**12]
TRIALS, SHARE = 10_000, 0.9
POINTS = 16
MEANS = np.arange(1, POINTS + 1) / POINTS  # of the thresholds x <= t, on equally likely points
OFFSETS: dict[str, Any] = {"nu": 0.1, "nu_c": 0.1}


def sample_means(rng: Generator, trials: int, m: int) -> Floats:
    return rng.multinomial(m, [1 / POINTS] * POINTS, trials).cumsum(axis=1) / m


@experiment("lee1996:cor-3.3", "lee1996:cor-B.5")
def additive_deviation(lab: Lab) -> None:
    """The largest deviation among the thresholds on 16 points."""

    def deviation(rng: Generator, trials: int, m: int, width: int) -> Floats:
        return width * abs(sample_means(rng, trials, m) - MEANS).max(axis=1)

    values: dict[str, Any] = {"m": SIZES, "M": 1, "N": POINTS, "trials": TRIALS, "solve": "epsilon"}
    lab.quantile(deviation, SHARE, width=1, **values)
    lab.quantile(deviation, SHARE, of="lee1996:cor-B.5", width=2, **values)

    def strays(rng: Generator, trials: int, m: int, epsilon: float) -> NDArray[np.bool_]:
        return deviation(rng, trials, m, 1) > epsilon

    direct: dict[str, Any] = {"m": 10**6, "epsilon": 0.02, "M": 1, "N": POINTS}
    lab.chance(strays, trials=TRIALS, label="the event itself", **direct)


@experiment("lee1996:thm-3.2", "lee1996:thm-A.2", "lee1996:thm-A.11")
def relative_deviation(lab: Lab) -> None:
    """The largest relative deviation among the thresholds on 16 points."""

    def two_sided(rng: Generator, trials: int, m: int, nu: float, nu_c: float = 0) -> Floats:
        seen = sample_means(rng, trials, m)
        return (abs(MEANS - seen) / (MEANS + seen + nu + nu_c)).max(axis=1)

    def one_sided(rng: Generator, trials: int, m: int, nu: float, nu_c: float) -> Floats:
        return ((MEANS - sample_means(rng, trials, m)) / (MEANS + nu + nu_c)).max(axis=1)

    values: dict[str, Any] = {"m": SIZES, "N": POINTS, "trials": TRIALS, "solve": "alpha"}
    lab.quantile(two_sided, SHARE, M=1, nu=0.1, **values)
    lab.quantile(two_sided, SHARE, of="lee1996:thm-A.2", M=1, **OFFSETS, **values)
    lab.quantile(one_sided, SHARE, of="lee1996:thm-A.11", K_1=1.01, K_2=1, **OFFSETS, **values)


@experiment("lee1996:thm-A.1", "lee1996:thm-3.6", "lee1996:thm-3.7")
def excess_deviation(lab: Lab) -> None:
    """Excess losses of 33 constants in [-1, 1], when the label is a fair sign."""
    constants = np.linspace(-1, 1, 33)

    def deviation(rng: Generator, trials: int, m: int, nu: float, nu_c: float) -> Floats:
        # The best constant is 0, so the excess loss of f is f^2 - 2 f y.
        label = 2 * rng.binomial(m, 0.5, (trials, 1)) / m - 1
        return (2 * constants * label / (constants**2 + nu + nu_c)).max(axis=1)

    values: dict[str, Any] = {
        "m": SIZES,
        "T": 1,
        "N": len(constants),
        "trials": TRIALS,
        "solve": "alpha",
    }
    for result in ("thm-A.1", "thm-3.6", "thm-3.7"):
        lab.quantile(deviation, SHARE, of=f"lee1996:{result}", **OFFSETS, **values)


@experiment("lee1996:lem-A.6")
def symmetrisation(lab: Lab) -> None:
    """Both events of the lemma, for one function, at about the least sample size allowed."""
    # f is 1 or -1, with a mean so small that the second moment needs a large K_2.
    mean, offset, alpha = 0.05, 0.05, 0.5

    def seen(rng: Generator, trials: int, m: int) -> Floats:
        return 2 * rng.binomial(m, (1 + mean) / 2, trials) / m - 1

    # The square of f is constant, so the conditions on second moments always hold.
    def strays(rng: Generator, trials: int, m: int) -> NDArray[np.bool_]:
        return (mean - seen(rng, trials, m)) / (mean + offset) >= alpha

    def differ(rng: Generator, trials: int, m: int) -> NDArray[np.bool_]:
        return (seen(rng, trials, m) - seen(rng, trials, m)) / (mean + offset) >= alpha / 2

    values: dict[str, Any] = {
        "K_1": 1.01,
        "K_2": 20,
        "nu": offset / 2,
        "nu_c": offset / 2,
        "alpha": alpha,
    }
    lab.chance(strays, Pr=differ, trials=2_000_000, m=6724, **values)


@experiment("lee1996:lem-A.7")
def random_signs(lab: Lab) -> None:
    """Swapping pairs at random, when f is 1 on one sample and -1 on the other."""

    def variance(rng: Generator, trials: int, m: int) -> Floats:
        signed_mean = 2 * (2 * rng.binomial(m, 0.5, trials) / m - 1)
        return m * signed_mean**2

    lab.mean(variance, trials=200_000, within=lambda m: (0, 4 * m), m=[2, 20], E=1)
