"""Appendix A: the proofs of results from Chapter 3."""

from . import (
    double_sample,
    excess_losses,
    fast_convergence,
    mean_packing,
    random_signs,
    relative_deviation,
    sup_norm_packing,
    swapping,
    tail_bounds,
    two_terms,
)

MODULES = (
    fast_convergence,
    tail_bounds,
    double_sample,
    random_signs,
    swapping,
    relative_deviation,
    excess_losses,
    two_terms,
    sup_norm_packing,
    mean_packing,
)
