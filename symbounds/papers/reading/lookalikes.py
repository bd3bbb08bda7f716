"""Notation that looks like arithmetic and may be none: sums of sets, [x], {x}, and π as a name."""

from __future__ import annotations

import re
from collections.abc import Iterator

from symbounds.notation.formulas import Node, head_of
from symbounds.papers.reading.expressions import Expr
from symbounds.papers.reading.roles import Roles, is_name

_NOT_ELEMENTARY = ("word", "font", "symbol", "bracket", "list", "environment")
_ROMAN = ("II", "III", "IV", "ii", "iii", "iv")
_SCALAR = ("log", "ln", "lg", "exp", "sqrt")
_CALLIGRAPHIC_SET = re.compile(r"[A-DF-HKMNPSU-Z]_(?:cal|scr)")  # L, R and E are often numbers.
CONSTANT_PI = re.compile(
    r"\\sqrt ?\{(?:\d+ ?\\pi|(?:\\frac ?\{?2\}?\{?|2 ?/ ?)?\\pi ?\}|\\frac ?\{\\pi\}|\\pi ?/)"
    r"|\( ?2 ?\\pi|\\pi ?\^\{?2\}*\s*[{/] ?[36]|\\(?:sin|cos|tan|arc)"
)


def may_be_rounding(node: Node, source: str, roles: Roles) -> bool:
    """Whether square or curly brackets may take the whole or fractional part of their content.

    Brackets that only group are needed, or hold something long.
    """
    if not node.is_a("bracket", "[]", "{}"):
        return False
    content, after = node.children[0], source[node.end :].strip()
    if content.kind in ("list", "chain", "empty") or re.match(r"_|\^\{?\+", after):
        return False
    if roles.shows(node.text, "rounding"):
        return True
    needed = content.kind in ("sum", "signed") or (after[:1] == "^" and not is_name(content))
    alone = not (after or source[: node.start].strip())
    return _is_elementary(content) and (alone or not needed)


def is_label_of_a_term(node: Node, alone: bool) -> bool:
    """As (II) and (ii) are, and (2) or (I) if it is a whole term."""
    if not node.is_a("bracket", "()"):
        return False
    text = node.children[0].key.replace(" ", "")
    return text in _ROMAN or (alone and (text.isdigit() or text in ("I", "i")))


def _is_elementary(node: Node) -> bool:
    parts = list(node.walk())
    functions = (part for part in parts if part.kind == "function")
    other = any(part.kind in _NOT_ELEMENTARY for part in parts)
    return not other and all(part.text in _SCALAR for part in functions)


def sets_in_arithmetic(side: Expr, roles: Roles, is_number: bool) -> Iterator[Expr]:
    """The sets that are added, or scaled within bars.

    If the side `is_number`, only its inner parts can be sets.
    """
    if side.op == "name":
        return
    is_sum = side.op == "+" and not is_number
    terms = side.args if is_sum or side.op == "abs" else ()
    if terms and all(term.value in (None, 0) for term in terms):
        yield from (last for term in terms if _is_set(last := _last_factor(term), roles))
    keeps_sets = side.op in ("+", "neg", "*") and not is_number
    opens = side.op in ("abs", "call", "size", "sup", "inf")
    for arg in side.args[side.op == "call" :]:
        if arg.args:
            yield from sets_in_arithmetic(arg, roles, not (keeps_sets or opens))


def is_function_of_a_matrix(side: Expr, roles: Roles) -> bool:
    """As e^X and log X are, of which the rules for numbers are false."""
    for found in side.operands():
        if found.op not in ("exp", "log") and (found.op != "^" or found.args[0].op != "e"):
            continue
        parts = found.args[-1].operands()
        plain = all(p.is_arithmetic or p.op in ("name", "sum", "range", "raw") for p in parts)
        if plain and any(_is_matrix(part, roles) for part in parts if part.op == "name"):
            return True
    return False


def _is_matrix(name: Expr, roles: Roles) -> bool:
    just_said = roles.evidence.distance(name.stem, "matrix", roles.place) in range(5)
    nearest = roles.evidence.nearest(name.stem, ("scalar", "matrix"), roles.place)
    return just_said or nearest == "matrix"


def _last_factor(term: Expr) -> Expr:
    return _last_factor(term.args[-1]) if term.op in ("*", "neg") else term


def _is_set(name: Expr, roles: Roles) -> bool:
    if name.op != "name" or name.text in roles.scalars:
        return False
    kinds = ("scalar", "matrix", "vector", "random", "set")
    role = roles.evidence.nearest(name.stem, kinds, roles.place)
    return role == "set" or (role is None and bool(_CALLIGRAPHIC_SET.match(name.text)))


def pi_as_a_name(node: Node) -> bool:
    """Whether π stands where the constant never does: in π_t, π(a), max_π, V^π or 1 - π."""
    if node.kind in ("accent", "script") and head_of(node).key == r"\pi":
        _, sub, sup = node.children if node.kind == "script" else (node, node, node)
        return bool(sub.key or node.text) or sup.kind in ("symbol", "bracket")
    if node.kind == "script":
        base, sub, sup = node.children
        on_a_name = sup.key == r"\pi" and is_name(base) and head_of(base).text != "e"
        return on_a_name or (head_of(base).text != "int" and r"\pi" in sub.key.split()[:1])
    keys = [child.key for child in node.children] if node.kind in ("sum", "product") else []
    if node.kind == "sum":
        return keys == ["1", "-", r"\pi"]
    after = node.children[keys.index(r"\pi") + 1 :][:1] if r"\pi" in keys else ()
    inner = [part.children[0] for part in after if part.is_a("bracket", "()")]
    return any(part.kind == "list" or is_name(part) for part in inner)
