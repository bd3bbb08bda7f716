"""Forms that look like a product or a quotient of numbers, and may well be something else."""

import re
from dataclasses import replace

from symbounds.notation.formulas.naming import head_of, name_of, split_power
from symbounds.notation.formulas.tree import Node, empty, product_of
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


def lost_script(node: Node, after: Node, source: str) -> bool:
    """Whether a number directly follows a letter or a bracket, as a PDF gives ε² or x₁."""
    touching = after.kind == "number" and node.end == after.start and source[node.start] != "\\"
    return touching and (node.kind == "letter" or node.is_a("bracket", "()"))


def with_lost_exponent(before: Node, sign: Node, after: Node, source: str) -> Node | None:
    """`before` with an exponent, if a printed minus touches it as in a PDF's e−nt or ε−2 log n."""
    if source[sign.start] != "−" or (before.end, sign.end) != (sign.start, after.start):
        return None
    if before.kind in ("product", "signed"):
        last = with_lost_exponent(before.children[-1], sign, after, source)
        if last is None:
            return None
        tail = last.children if last.kind == before.kind == "product" else (last,)
        return replace(before, children=(*before.children[:-1], *tail), end=after.end)
    size, *rest = after.children if after.kind == "product" else (after,)
    is_spaced = bool(rest) and rest[0].kind != "sign" and source[size.end].isspace()
    if before.is_a("letter", "e"):
        size, rest = after, []
    elif before.kind == "letter" and [part.key for part in after.children[:2]] == ["1", "/"]:
        size, rest = product_of(after.children[:3]), list(after.children[3:])
    elif size.kind != "number" or not _takes_powers(before, source, is_spaced):
        return None
    exponent = Node("signed", "-", (size,), sign.start, size.end)
    power = Node("script", "", (before, empty(sign.start), exponent), before.start, size.end)
    return product_of([power, *rest])


def _takes_powers(base: Node, source: str, before_factor: bool) -> bool:
    """Whether a number that is taken from `base`, with no space, is likely its exponent."""
    if base.is_a("bracket", "()"):  # In (1 − γ)−1 a true minus has spaces round it.
        return bool(re.search(r" [−+] ", source[base.start : base.end]))
    return base.key == "10" or (base.kind == "letter" and before_factor)
