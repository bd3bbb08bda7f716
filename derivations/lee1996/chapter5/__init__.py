"""Chapter 5: learning single hidden layer networks."""

# Theorem 5.2's erratum rests on Chapter 6, which builds on these modules and so must load first.
from .. import chapter6  # noqa: F401
from . import barron, dimensions, maurey, network_covers, rates, sample_size, sampling

MODULES = (barron, sample_size, dimensions, maurey, network_covers, sampling, rates)
