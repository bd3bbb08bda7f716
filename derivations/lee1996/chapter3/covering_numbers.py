"""Lemmas 3.8 and 3.9: covering numbers from the pseudo-dimension and from fat-shattering."""

from sympy import E as e
from sympy import Eq, exp, log

from symbounds.calculus import FatShattering, PseudoDimension, Whole, lemma, m

from ..definitions import F, N, T, d, epsilon, sample
from .fast_rates import IN_APPENDIX

scales = [0 < epsilon, epsilon <= 2 * T]

pseudo_dimension_cover = lemma(
    "3.8",
    "Covering numbers from the pseudo-dimension",
    cites="Pollard 1984 and Haussler 1992",
    given=[Eq(d, PseudoDimension(F)), Whole(d), d >= 1, *scales, *sample],
    states=N(epsilon, F, m) < 2 * (4 * e * T / epsilon * log(4 * e * T / epsilon)) ** d,
)

fat_shattering_cover = lemma(
    "3.9",
    "Covering numbers from the fat-shattering function",
    pending=IN_APPENDIX,
    given=[Eq(d, FatShattering(epsilon / (8 * T), F)), Whole(d), d > 0, *scales, *sample],
    states=N(epsilon, F, m)
    < exp(8 * d / log(2) * log(2048 * T**4 * d / (epsilon**4 * log(2))) ** 2),
    notes=["The thesis also allows an infinite d, for which the bound says nothing."],
)
