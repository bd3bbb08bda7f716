"""Reads LaTeX in two stages: into a syntax tree that decides nothing, and from that into terms."""

from symbounds.notation.formulas.errors import Ambiguous, FormulaError
from symbounds.notation.formulas.parsing import parse_latex
from symbounds.notation.formulas.tree import Node, product_of

__all__ = ["Ambiguous", "FormulaError", "Node", "parse_latex", "product_of"]
