"""Chapter 3: upper bounds on the sample complexity."""

from . import (
    agnostic_learning,
    covering_numbers,
    fast_rates,
    fat_shattering,
    function_learning,
    pseudo_dimension,
    tables,
    uniform_convergence,
)

MODULES = (
    uniform_convergence,
    agnostic_learning,
    function_learning,
    fast_rates,
    covering_numbers,
    pseudo_dimension,
    fat_shattering,
    tables,
)
