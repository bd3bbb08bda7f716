"""Conversions between terms and text, LaTeX and SymPy. SymPy is loaded only when it is used."""

from symbounds.notation.claims import read_claim
from symbounds.notation.formulas import Ambiguous
from symbounds.notation.latex import claim_to_latex, to_latex
from symbounds.notation.parsing import parse_relations, parse_term
from symbounds.notation.reading import Reading, Syntax, read, read_name
from symbounds.notation.symbolic import from_sympy, to_sympy
from symbounds.notation.text import claim_to_text, to_text

__all__ = [
    "Ambiguous",
    "Reading",
    "Syntax",
    "claim_to_latex",
    "claim_to_text",
    "from_sympy",
    "parse_relations",
    "parse_term",
    "read",
    "read_claim",
    "read_name",
    "to_latex",
    "to_sympy",
    "to_text",
]
