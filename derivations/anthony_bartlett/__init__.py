"""Kuhwan Jeong's slides on Chapters 16 and 17 of Anthony and Bartlett's book."""

from pathlib import Path

from symbounds.calculus import Source

from . import (
    finite_classes,
    general_losses,
    hoeffding,
    loss_covers,
    sup_norm_covers,
    swapping,
    symmetrization,
    uniform_convergence,
)

source = Source(
    "anthony-bartlett",
    "K. Jeong's slides (Seoul National University, 2017) on Chapters 16-17 of M. Anthony and "
    "P. L. Bartlett, Neural Network Learning: Theoretical Foundations",
    [
        hoeffding,
        finite_classes,
        sup_norm_covers,
        symmetrization,
        loss_covers,
        swapping,
        uniform_convergence,
        general_losses,
    ],
    certificates=Path(__file__).with_name("certificates"),
    experiments=f"{__name__}.experiments",
)
