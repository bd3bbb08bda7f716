"""Forms that look like a product or a quotient of numbers, and may well be something else."""

import re

from symbounds.notation.formulas.naming import head_of, name_of, split_power
from symbounds.notation.formulas.tree import Node
from symbounds.notation.names import FUNCTION_LETTERS

_COMPOUND = ("sum", "product", "signed")
_SPACE = re.compile(r"\\[,;: ]|~")


def may_be_call(name: Node, after: Node, source: str) -> bool:
    """Whether `after` may be the argument of `name`, as in `f(x + y)` and not in `p(1 - p)`."""
    head = head_of(name)
    bracket = after.children[0] if after.kind in ("script", "factorial") else after
    enclosed = bracket.is_a("bracket", "()", "[]", "{}")
    if head.kind == "word" and not source.startswith(r"\mathit", head.start):
        is_operator = head.text.islower() or source.startswith(r"\operatorname", head.start)
        return (
            enclosed or head.text == "poly" or (is_operator and head_of(after).kind != "function")
        )
    if head.kind not in ("letter", "word") or not enclosed:
        return False
    content = bracket.children[0]
    if _SPACE.search(source, name.end, after.start):
        return False
    if content.kind in ("list", "chain", "number") or name_of(content):
        return True
    if split_power(name)[0] in content.walk():
        return False
    styled = any(part.kind == "font" for part in split_power(name)[0].walk())
    if head.text in FUNCTION_LETTERS or (styled and head.text != "e"):
        return True
    if name.key == r"\sigma" and content.kind == "signed":  # the logistic function
        return True
    if head.text in ("E", "P") and bracket.text != "()":
        return True
    if content.kind in ("sum", "lattice") or after is not bracket:
        return False
    # A product would not need these brackets, unless they keep a slash or a function in.
    needed = any(
        part.kind in ("frac", "function", "signed") or part.is_a("sign", "/")
        for part in content.walk()
    )
    return not (needed and (head.text.islower() or head.text in "CK"))


def may_be_power(name: Node) -> bool:
    """Whether a name's superscript may be an exponent, as in `n^{(d+1)}` or `m^{\\mathrm{VC}}`."""
    if name.kind != "script":
        return False
    sup = name.children[2]
    return sup.kind == "word" or (sup.kind == "bracket" and sup.children[0].kind in _COMPOUND)


def may_be_positive_part(name: Node) -> bool:
    """As `x_+` may. `n_+` and `\\lambda_+` are names."""
    return name.key in (f"{letter}_{{+}}" for letter in "atuvxyz")


def may_be_transpose(node: Node, after: Node) -> bool:
    """As in `w^T x`."""
    if node.kind != "script" or node.children[2].key not in ("T", r"\mathrm{T}", r"\mathsf{T}"):
        return False
    base = head_of(node)
    is_scalar = base.kind != "letter" or base.text in ("e", "gamma", "rho")
    return not is_scalar and head_of(after).kind in ("letter", "bracket")


def is_derivative(fraction: Node) -> bool:
    top, bottom = (
        part.children if part.kind == "product" else (part,) for part in fraction.children
    )
    starts = (split_power(top[0])[0].key, bottom[0].key)
    is_d = all(start in ("d", r"\mathrm{d}") for start in starts)
    return is_d and len(bottom) == 2 and head_of(bottom[1]).kind == "letter"


def is_mixed_number(whole: Node, after: Node) -> bool:
    keys = [whole.key, *(part.key for part in after.children)]
    if after.kind != "frac" or not all(key.isdigit() and len(key) < 10 for key in keys):
        return False
    return int(keys[1]) < int(keys[2])
