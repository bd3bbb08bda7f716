"""Appendix B: learning and approximating smooth functions with randomly drawn units."""

from . import (
    basis_order,
    combining,
    estimation,
    fixed_basis,
    sampling_errors,
    series_covers,
    sigmoids,
    signed_deviation,
    sinusoids,
    thresholds,
    windowing,
)

MODULES = (
    windowing,
    signed_deviation,
    sinusoids,
    thresholds,
    sigmoids,
    sampling_errors,
    estimation,
    combining,
    series_covers,
    fixed_basis,
    basis_order,
)
