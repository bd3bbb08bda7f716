"""The variable that a decorated letter names: `\\hat p_i` is `p_hat_i` and `w^*` is `w_star`."""

import re
from dataclasses import replace

from symbounds.notation.formulas.tree import Node, empty
from symbounds.notation.names import CONSTANTS, FUNCTIONS, canonical_name

# Fonts that mark another kind of object. The others are dropped, so `\mathcal{H}` is `H`.
_FONTS = {"mathbf": "_bf", "mathbb": "_bb"}
_SPELLABLE = re.compile(r"(?![0-9])[0-9_A-Za-zÀ-ÖØ-öø-ɏ]+")  # in the text syntax
_MARKS = {"*": "star", "dagger": "dagger", "+": "plus", "-": "minus", "/": "over", "infty": "infty"}


def name_of(node: Node) -> str | None:
    """The name that all of `node` spells, if it spells one. A power is no part of a name."""
    name = _spelt(node)
    if name is None or not _SPELLABLE.fullmatch(name):
        return None
    return f"{name}_" if name in (*CONSTANTS, *FUNCTIONS, "and") else name


def head_of(node: Node) -> Node:
    """What is left of a node without its scripts, accents and fonts."""
    while node.kind in ("script", "accent", "font"):
        node = node.children[0]
    return node


def split_power(node: Node) -> tuple[Node, Node | None]:
    """A script without its exponent, and the exponent, unless the superscript is a label."""
    if node.kind != "script":
        return node, None
    base, _, sup = node.children
    if sup.kind == "empty" or (_label(sup) and _spelt(base) and not _is_e(node)):
        return node, None
    return without_superscript(node), sup


def without_superscript(script: Node) -> Node:
    base, sub, sup = script.children
    if sub.kind == "empty" and not script.text:
        return base
    return replace(script, children=(base, sub, empty(sup.start)))


def _is_e(script: Node) -> bool:
    base, sub, sup = script.children
    bare = sub.kind == "empty" and not script.text and sup.kind != "symbol"
    return bare and base.key in ("e", r"\mathrm{e}")


def _spelt(node: Node) -> str | None:
    if node.kind in ("letter", "word"):
        return canonical_name(node.text.replace("-", "_").replace(" ", "_"))
    if node.kind not in ("font", "accent", "script") or not (base := _spelt(node.children[0])):
        return None
    if node.kind != "script":
        return base + (_FONTS.get(node.text, "") if node.kind == "font" else f"_{node.text}")
    _, sub, sup = node.children
    if _is_e(node):
        return None
    parts = [base, *([_index(sub)] if sub.kind != "empty" else []), *["prime"] * len(node.text)]
    return _joined([*parts, *([_label(sup)] if sup.kind != "empty" else [])])


def _label(sup: Node) -> str | None:
    """A superscript that is no exponent: a star, a word, or an index in brackets."""
    if sup.is_a("symbol", "*", "dagger") or sup.kind in ("word", "function"):
        return _index(sup)
    if sup.kind == "product" and all(part.is_a("symbol", "*") for part in sup.children):
        return _index(sup)
    if sup.is_a("bracket", "()") and not any(part.is_a("sign", "/", "*") for part in sup.walk()):
        return _joined(["sup", _index(sup.children[0])])
    return None


def _index(node: Node) -> str | None:
    match node.kind:
        case "number" | "function":
            return node.text.replace(".", "p")
        case "symbol" | "sign":
            return _MARKS.get(node.text)
        case "signed":
            return _joined([_MARKS.get(node.text), _index(node.children[0])])
        case "product" if all(len(part.key) == 1 and part.key.isalnum() for part in node.children):
            return "".join(part.text for part in node.children)
        case "product" | "sum" | "list" | "group":
            return _joined([_index(p) for p in node.children if not p.is_a("separator", ",")])
        case "bracket" if node.text == "()":
            return _joined(["of", _index(node.children[0])])
    return _spelt(node)


def _joined(parts: list[str | None]) -> str | None:
    return "_".join(filter(None, parts)) if all(parts) else None
