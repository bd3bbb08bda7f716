"""Chapter 6: the computational complexity of learning networks."""

from . import (
    efficient_networks,
    enumeration,
    equivalence,
    fan_in_covers,
    figures,
    finite_classes,
    greedy_covers,
    hardness,
    inner_product_greedy,
    iterative_approximation,
    loading,
    pac_learning,
    several_bases,
)

MODULES = (
    iterative_approximation,
    finite_classes,
    equivalence,
    figures,
    greedy_covers,
    efficient_networks,
    inner_product_greedy,
    pac_learning,
    hardness,
    fan_in_covers,
    loading,
    several_bases,
    enumeration,
)
