"""The name that a decorated letter spells, with the indices that can be replaced in it."""

from __future__ import annotations

import re
from collections.abc import Callable

from symbounds.notation.formulas import FormulaError, Node, head_of
from symbounds.papers.reading.expressions import Expr

_FONTS = {"mathbf": "_bf", "mathbb": "_bb", "mathcal": "_cal", "mathscr": "_scr"}
_FONTS |= {"mathfrak": "_frak", "mathsf": "_sf", "mathtt": "_tt"}
_TEXT = ("mathsf", "mathtt")
_MARKS = {"*": "_star", r"\dagger": "_dagger"}
_INDICES = set("ijklmnst")
Read = Callable[[Node], Expr]


def letters_in(node: Node) -> frozenset[str]:
    return frozenset([part.text for part in node.walk() if part.kind == "letter"])


def raw(node: Node) -> Expr:
    return Expr("raw", node.key.replace("@", ""), sealed=letters_in(node))


def is_label(sup: Node) -> bool:
    """Whether a superscript is part of a name whatever it is put on, as in `w^*` or `x^{(i)}`."""
    if sup.is_a("bracket", "()", "[]"):
        return not any(part.is_a("sign", "/") or part.kind == "frac" for part in sup.walk())
    if sup.is_a("signed", "+"):
        return True
    if sup.kind == "product":
        return sup.children[0].kind in ("symbol", "sign")
    return sup.kind in ("symbol", "sign", "word", "function", "list")


def spelt(node: Node, read: Read) -> Expr:
    """The name of a letter or a word with all its decorations, superscript included."""
    if node.kind == "letter":
        return Expr("name", node.text)
    if node.kind == "word":
        return Expr("name", re.sub(r"[-\s@]+", "_", node.text))
    inner = spelt(node.children[0], read)
    text, args, sealed = inner.text, inner.args, inner.sealed | {head_of(node).text}
    if node.kind == "font":
        if node.text not in _FONTS or (node.text in _TEXT and head_of(node).kind == "word"):
            return inner
        return Expr("name", text + _FONTS[node.text], args, inner.sealed)
    if node.kind == "accent":
        base, mark, rest = text.partition("_@")
        return Expr("name", f"{base}_{node.text}{mark}{rest}", args, sealed)
    _, sub, sup = node.children
    if sup.key in _MARKS:
        text += _MARKS[sup.key]
        if sub.kind == "empty":
            sealed = inner.sealed  # An optimum does not move with the variable.
    text += "_prime" * len(node.text)
    for mark, script in (("_", sub), ("^", sup)):
        if script.kind != "empty" and not (mark == "^" and script.key in _MARKS):
            pattern, parts = _script(script, read)
            text, args = text + mark + pattern, args + parts
    return Expr("name", text, args, sealed)


def _script(node: Node, read: Read) -> tuple[str, tuple[Expr, ...]]:
    if node.is_a("bracket", "()"):
        pattern, parts = _script(node.children[0], read)
        return f"({pattern})", parts
    if node.kind in ("word", "function"):
        return re.sub(r"[-\s@]+", "_", node.text), ()
    if node.kind == "product" and all(part.kind == "letter" for part in node.children):
        letters = [part.text for part in node.children]
        if len(letters) > 2 and (not _INDICES.issuperset(letters) or letters == list("min")):
            return "".join(letters), ()
    items = _items(node)
    return ",".join("@" * len(items)), tuple(_index(item, read) for item in items)


def _items(node: Node) -> tuple[Node, ...]:
    """`M_{ij}` has two indices, and is not `M_{ji}`."""
    if node.kind == "list" and all(p.text == "," for p in node.children if p.kind == "separator"):
        return node.operands
    if node.kind == "product" and all(head_of(p).kind == "letter" for p in node.children):
        return node.children
    return (node,)


def _index(node: Node, read: Read) -> Expr:
    products = [part for part in node.walk() if part.kind == "product"]
    if any(sum(p.kind == "letter" for p in part.children) > 1 for part in products) or (
        node.kind == "product" and node.children[-1].kind == "number"
    ):
        return raw(node)
    try:
        return read(node)
    except FormulaError:
        return raw(node)
