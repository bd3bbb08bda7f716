"""The names of functions and variables, and their other spellings."""

import re
import unicodedata
from functools import lru_cache

from symbounds.kernel.terms import ARITY

CONSTANTS = ("e", "pi")
# What a user types, and the operation that it means.
FUNCTIONS = {op: op for op in ARITY if op.isidentifier() and op not in (*CONSTANTS, "neg")}
FUNCTIONS["ln"] = "log"
# Unicode spells lambda as we do, "lamda". LaTeX has no omicron.
GREEK = {
    letter: unicodedata.name(letter).split()[-1].lower() for letter in "αβγδεζηθικλμνξπρστυφχψω"
}
GREEK |= {letter.upper(): GREEK[letter].title() for letter in "γδθλξπσυφψω"}
# Letters that so often name a function that `f(x + y)` in LaTeX is not taken for a product.
FUNCTION_LETTERS = {*"fghoOF", "ell", "phi", "varphi", "psi", "zeta", "omega"}
FUNCTION_LETTERS |= {"Gamma", "Theta", "Omega", "Phi", "Psi"}


@lru_cache(maxsize=1024)
def canonical_name(typed: str) -> str:
    """One spelling for each name: `ε` is `epsilon`, `K₁` is `K_1` and `lambda` is `lamda`."""
    name = unicodedata.normalize("NFKC", re.sub("_?([₀-₉]+)", r"_\1", typed))
    name = "".join(GREEK.get(char, char) for char in name)
    return re.sub(r"(?<![^_])([Ll])ambda(?![^_\d])", r"\1amda", name)


def _in_letters(label: str) -> str:
    label = re.sub(r"\\(hat|bar|tilde)\s*\{?\s*(\\?[A-Za-z]+)\s*\}?", r"\2_\1", label)
    label = re.sub(r"[\\{}]", "", label.replace(r"\varepsilon", "epsilon"))
    return canonical_name(label).replace("'", "_prime")


def is_spelt_out(label: str) -> bool:
    """Whether a label's variable name keeps all of it; `x^*` loses its star."""
    return re.fullmatch("[A-Za-z0-9_]+", _in_letters(label)) is not None


@lru_cache(maxsize=4096)
def variable_name(label: str) -> str:
    """A name that text can spell, for a SymPy symbol's label such as `\\nu_{c}`, `x'` or `e`."""
    name = "_".join(re.findall("[A-Za-z0-9_]+", _in_letters(label)))
    if not name.isidentifier():
        name = f"x_{name}"
    return f"{name}_" if name in (*CONSTANTS, *FUNCTIONS, "and") else name
