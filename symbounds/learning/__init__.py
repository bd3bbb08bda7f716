"""The algorithms of the sources, in their repaired forms."""

from symbounds.learning.approximation import greedy_distance, greedy_inner_product, maurey_sample
from symbounds.learning.coins import CoinReduction, bernoulli_test
from symbounds.learning.least_squares import bounded_least_squares
from symbounds.learning.minimisation import (
    minimise_finite,
    minimise_hull,
    minimise_over_cover,
    sample_errors,
)
from symbounds.learning.smooth import fixed_basis, random_units, smoothlearn
