"""The algorithms of the sources, in their repaired forms."""

from symbounds.learning.approximation import greedy_distance, greedy_inner_product, maurey_sample
from symbounds.learning.bit_networks import BitNetworks
from symbounds.learning.coins import CoinReduction, bernoulli_test
from symbounds.learning.construction import construct
from symbounds.learning.covers import covering_number, packing_number
from symbounds.learning.dimensions import fat_shattering_dimension, pseudo_dimension, vc_dimension
from symbounds.learning.labellings import dichotomies, splitting
from symbounds.learning.least_squares import bounded_least_squares
from symbounds.learning.minimisation import (
    minimise_finite,
    minimise_hull,
    minimise_over_cover,
    sample_errors,
)
from symbounds.learning.pac import learn_from_pac, weak_dnf
from symbounds.learning.samples import finite_learner, monomials, sampler
from symbounds.learning.smooth import fixed_basis, random_units, smoothlearn
from symbounds.learning.subroutines import sublearn

__all__ = [
    "BitNetworks",
    "CoinReduction",
    "bernoulli_test",
    "bounded_least_squares",
    "construct",
    "covering_number",
    "dichotomies",
    "fat_shattering_dimension",
    "finite_learner",
    "fixed_basis",
    "greedy_distance",
    "greedy_inner_product",
    "learn_from_pac",
    "maurey_sample",
    "minimise_finite",
    "minimise_hull",
    "minimise_over_cover",
    "monomials",
    "packing_number",
    "pseudo_dimension",
    "random_units",
    "sample_errors",
    "sampler",
    "smoothlearn",
    "splitting",
    "sublearn",
    "vc_dimension",
    "weak_dnf",
]
