"""What a formula, and the words beside it, show of the roles of its names."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from symbounds.notation.formulas import Node, head_of
from symbounds.papers.context import nouns
from symbounds.papers.reading import lookalikes
from symbounds.papers.reading.expressions import Expr
from symbounds.papers.reading.names import letters_in, spelt
from symbounds.papers.reading.roles import family, is_name, uses
from symbounds.papers.tex.document import Piece

_OF_SETS = (r"\subset", r"\subseteq", r"\supset", r"\supseteq", r"\subsetneq")
_LOEWNER = (r"\succeq", r"\preceq", r"\succ", r"\prec")
_MATRIX_LETTERS = (*"ABHMPQUVWX", "Sigma", "Lambda", "Gamma", "Phi")
_MATRIX_POWERS = re.compile(r"-1|-?(?:1/2|\\frac\{1\}\{2\})")
_OF_MATRICES = re.compile(r"\\(?:lambda|sigma)_.*m(?:in|ax)\W*")
_FIRST_TIME = re.compile(r"\\(?:min|inf) ?\\\{[^,]*[:|]")
Shown = Iterator[tuple[str, str]]


def shown(piece: Piece, tree_of: Callable[[str], Node | None]) -> Shown:
    for index, clause in enumerate(piece.clauses):
        trees = [tree_of(side) for side in clause.sides]
        for tree in filter(None, trees):
            yield from uses(tree)
            yield from _evident(tree)
        for at, sign in enumerate(clause.signs):
            left, right = _names(trees[at]), _names(trees[at + 1])
            for name in left:
                yield from _declared(name, sign.latex, trees[at + 1])
                if sign.latex in ("=", ":=") and _FIRST_TIME.match(clause.sides[at + 1]):
                    yield stem_of(name), "random"
            if sign.latex in (r"\in", *_OF_SETS):
                yield from (
                    (stem_of(name), "set") for name in right + left * (sign.latex != r"\in")
                )
            elif sign.latex in _LOEWNER:
                yield from ((stem_of(name), "matrix") for name in left + right)
            elif sign.latex in ("<", ">", r"\le", r"\ge"):
                for name in left + right:
                    yield from ((family(name), "factor"), (stem_of(name), "scalar"))
        maps = any(sign.latex in (r"\to", r"\mapsto") for sign in clause.signs)
        if index and clause.lead == ":" and maps:
            names = _names(tree_of(piece.clauses[index - 1].sides[-1]))
            yield from ((family(name), "function") for name in names)
    if piece.clauses and not piece.display:
        names = _names(tree_of(piece.clauses[0].sides[0]))
        for role in nouns.roles_of(piece) if names else ():
            for name in names:
                yield from _called(name, role)


def _called(name: Node, role: str) -> Shown:
    if role in ("iterate", "named"):  # Nobody lets a power be something.
        yield from _iterate(name)
    elif role == "square":  # Vectors are orthogonal too, and functions symmetric.
        yield from [(stem_of(name), "matrix")] * _is_capital(name)
    else:
        yield family(name) if role in ("function", "mapping") else stem_of(name), role


def _iterate(name: Node) -> Shown:
    """For a name whose superscript is known to be no power, if that has a counter."""
    if name.kind == "script" and letters_in(name.children[2]) & set("ijklnrt"):
        yield head_of(name).key, "iterate"


def _is_update(name: Node, value: Node) -> bool:
    """As in `w^{k+1} = w^k - g`, and in `w^{k+1} = f(w^k)`."""
    if name.kind != "script" or name.children[2].kind != "sum":
        return False
    parts = (p for p in value.walk() if p.kind in ("sum", "bracket", "list"))
    terms = (term for part in parts for term in part.operands if term.kind == "script")
    counter = letters_in(name.children[2])
    return any(
        term.children[:2] == name.children[:2] and letters_in(term.children[2]) == counter
        for term in terms
    )


def _are_inverted(first: Node, second: Node) -> bool:
    """Whether two factors are capitals, one with a power that is usual for matrices."""
    powers = (f.children[2].key.replace(" ", "") for f in (first, second) if f.kind == "script")
    return any(map(_MATRIX_POWERS.fullmatch, powers)) and all(map(_capitals, (first, second)))


def _capitals(factor: Node) -> list[str]:
    """The stems of a factor that has only letters which often name matrices."""
    base = factor.children[0] if factor.kind == "script" and not factor.children[1].key else factor
    if not letters_in(base) or not letters_in(base).issubset(_MATRIX_LETTERS):
        return []
    return [stem_of(base)] if is_name(base) else sorted(letters_in(base))


def _names(node: Node | None) -> list[Node]:
    parts = [] if node is None else node.operands if node.kind == "list" else [node]
    return [part for part in parts if is_name(part)]


def stem_of(name: Node) -> str:
    return spelt(name, lambda _: Expr("raw")).stem


def _evident(tree: Node) -> Iterator[tuple[str, str]]:
    has_pi = r"\pi" in tree.key
    for node in tree.walk():
        if not node.children:
            continue
        if has_pi and lookalikes.pi_as_a_name(node):
            yield "pi", "name"
        if (
            node.kind == "sum"
            and node.children[0].text == "1"
            and node.children[2].kind == "letter"
        ):
            yield node.children[2].text, "scalar"
        if node.kind == "sum" and node.children[1].is_a("sign", "cup", "cap", "setminus"):
            yield from ((stem_of(part), "set") for part in node.operands if is_name(part))
        if node.is_a("font", "mathbf") or node.is_a("accent", "vec"):
            if is_name(node):
                yield stem_of(node), "tensor"
            elif head_of(node).kind == "number":
                yield node.key, "vector"
        elif node.kind == "script" and node.children[0].is_a("font", "mathbf") and is_name(node):
            yield stem_of(node).partition("^")[0], "tensor"
        elif node.kind == "script" and _are_inverted(node, node) and not is_name(node):
            yield from ((stem, "operator") for stem in _capitals(node))
        elif node.kind == "sum" and any(map(_is_identity, node.operands)):
            capitals = (part for part in tree.walk() if is_name(part) and part.kind != "font")
            yield from ((stem_of(part), "operator") for part in capitals if _is_capital(part))
        elif node.kind == "product":
            layers = (pair for pair in pairwise(node.children) if _are_layers(*pair))
            yield from ((stem_of(name), "operator") for pair in layers for name in pair)
            pairs = (pair for pair in pairwise(node.children) if _are_adjoint(*pair))
            yield from ((stem_of(name), "matrix") for pair in pairs for name in pair)
            for first, second in pairwise(node.children):
                if _are_inverted(first, second):
                    yield from ((stem, "operator") for stem in _capitals(first) + _capitals(second))
                elif second.kind == "bracket" and _OF_MATRICES.fullmatch(first.key):
                    names = (part for part in second.walk() if is_name(part) and _is_capital(part))
                    yield from ((stem_of(name), "operator") for name in names)
            if sum(part.is_a("letter", "Delta") for part in node.children) > 1:
                yield r"\Delta", "increment"  # A factor would have been squared.
        elif node.kind == "list":
            scripts = [part for part in node.operands if part.kind == "script" and is_name(part)]
            for first, second in pairwise(scripts):
                powers = first.children[2].key, second.children[2].key
                if powers == ("1", "2") and first.children[:2] == second.children[:2]:
                    yield head_of(first).key, "numbered"
        elif node.kind == "chain" and node.children[1].text == "sim":
            yield from ((stem_of(name), "random") for name in _names(node.children[0]))
        elif node.kind in ("frac", "root"):
            inner = node.children[node.kind == "frac"]
            parts = inner.operands if inner.kind == "product" else (inner,)
            yield from ((part.text, "scalar") for part in parts if part.kind == "letter")
        elif node.kind == "script" and node.children[0].is_a("function", "sum", "prod"):
            top = node.children[2]
            ends = top.operands if top.kind == "sum" else (top,)
            yield from ((end.text, "scalar") for end in ends if end.kind == "letter")


def _is_identity(term: Node) -> bool:
    """As in `I - A` and `A + \\lambda I`."""
    last = term.children[-1] if term.kind == "product" else term
    return last.key in ("I", "I_{d}", "I_{n}", "I_{p}")


def _is_capital(name: Node) -> bool:
    return head_of(name).kind == "letter" and head_of(name).text[0].isupper()


def _are_layers(first: Node, second: Node) -> bool:
    """As in `W_2 W_1`."""
    return first != second and family(first) == family(second) in ("W_", "U_", "V_", "A_", "Q_")


def _are_adjoint(first: Node, second: Node) -> bool:
    """Whether two factors are a capital and its transpose or inverse, as in X'X and UU^*."""
    if not (is_name(first) and head_of(first).text[0].isupper()):
        return False
    marks = ("^{*}", r"^{\dagger}")
    marked = first.key in (second.key + mark for mark in ("'", *marks))
    return marked or second.key in (first.key + mark for mark in marks)


def _is_arithmetic_on_names(node: Node) -> bool:
    """As `y - \\hat y` is, and a series or a limit that gives e is not."""
    kinds = {part.kind for part in node.walk() if part.text not in ("e", "pi")}
    return "letter" in kinds and kinds.isdisjoint(("function", "symbol"))


def _declared(name: Node, sign: str, other: Node | None) -> Iterator[tuple[str, str]]:
    stem = stem_of(name)
    valued = sign == "=" and other is not None and _is_arithmetic_on_names(other)
    if stem in ("e", "pi") and (valued or sign in (r"\in", ":=", r"\sim")):
        yield stem, "variable"
    if other is not None and other.key == r"\sqrt{-1}":
        yield stem, "complex"
    if sign == r"\sim":
        yield stem, "random"
    elif sign in ("=", ":=", r"\gets", r"\leftarrow") and other and _is_update(name, other):
        yield from _iterate(name)
    elif sign == r"\in" and other and re.match(r"L[_^]", other.key):
        yield stem, "density"
    elif sign == r"\in" and other and re.match(r"\\mathbb\{[FZ]\}_\{[2pq]\}", other.key):
        yield stem, "complex"
    elif sign in ("=", ":=") and other and other.is_a("bracket", "{}"):
        yield stem, "set"
    elif sign == "=" and other and other.kind == "environment" and "matrix" in other.text:
        yield stem, "tensor"
    elif sign == r"\in" and other:
        base, _, sup = other.children if other.kind == "script" else (other, other, None)
        is_numbers = base.is_a("font", "mathbb") and head_of(base).text in tuple("RZNCS")
        if base.kind != "bracket" and not is_numbers:
            return
        if is_numbers and head_of(base).text == "C":
            yield stem, "complex"
        if sup is None or sup.key in ("", "+"):
            yield from ((stem, "scalar"), (stem, "number"))
        else:
            yield stem, "matrix" if any(part.is_a("sign", "*") for part in sup.walk()) else "vector"
            yield from _iterate(name)
