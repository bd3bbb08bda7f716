"""Wee Sun Lee's thesis, with its errata sheet."""

from pathlib import Path

from symbounds.calculus import Source

from . import appendix_a, appendix_b, chapter3, chapter4, chapter5, chapter6, chapter7
from .errata import SHEET

source = Source(
    "lee1996",
    "W. S. Lee, Agnostic Learning and Single Hidden Layer Neural Networks, "
    "PhD thesis, Australian National University, 1996",
    (
        *chapter3.MODULES,
        *chapter4.MODULES,
        *chapter5.MODULES,
        *chapter6.MODULES,
        *chapter7.MODULES,
        *appendix_a.MODULES,
        *appendix_b.MODULES,
    ),
    certificates=Path(__file__).with_name("certificates"),
    errata=SHEET,
    experiments=f"{__name__}.experiments",
)
