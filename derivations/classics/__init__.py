"""The standard tools that learning-theory papers cite, each derived as far as formulas go.

A lemma on a random variable is proved outright. A theorem on a sample adds the assumptions in
`sampling`. Cite one by `cite("classics:thm-hoeffding")`.
"""

from pathlib import Path

from symbounds.calculus import Source

from . import (
    bernstein,
    chernoff,
    exponential_moments,
    hoeffding,
    markov,
    massart,
    mcdiarmid,
    sauer,
)
from .mcdiarmid import bounded_differences
from .notation import Expectation, Growth, Rademacher, Radius, Variance, VCDimension, chance, omega

__all__ = [
    "Expectation",
    "Growth",
    "Rademacher",
    "Radius",
    "VCDimension",
    "Variance",
    "bounded_differences",
    "chance",
    "omega",
    "source",
]

source = Source(
    "classics",
    "the classical inequalities of probability and learning theory",
    [markov, exponential_moments, hoeffding, bernstein, chernoff, mcdiarmid, sauer, massart],
    certificates=Path(__file__).with_name("certificates"),
)
