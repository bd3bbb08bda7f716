"""Reads LaTeX in two stages: into a syntax tree that decides nothing, and from that into terms."""

from symbounds.notation.formulas.errors import Ambiguous, FormulaError
from symbounds.notation.formulas.functions import SCALAR_FUNCTIONS
from symbounds.notation.formulas.habits import Habits
from symbounds.notation.formulas.naming import head_of, name_of, split_power
from symbounds.notation.formulas.parsing import parse_latex
from symbounds.notation.formulas.reader import Reader
from symbounds.notation.formulas.tree import Node, product_of

__all__ = [
    "SCALAR_FUNCTIONS",
    "Ambiguous",
    "FormulaError",
    "Habits",
    "Node",
    "Reader",
    "head_of",
    "name_of",
    "parse_latex",
    "product_of",
    "split_power",
]
