"""Chapter 3: upper bounds on the sample complexity."""

from . import (
    agnostic_learning,
    covering_numbers,
    fast_rates,
    function_learning,
    pseudo_dimension,
    uniform_convergence,
)

MODULES = (
    uniform_convergence,
    agnostic_learning,
    function_learning,
    fast_rates,
    covering_numbers,
    pseudo_dimension,
)
