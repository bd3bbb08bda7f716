"""Reads one side of a relation, vectors, functions and operators included.

The reader of formulas does the arithmetic and its ambiguities. Everything else passes through it
as a placeholder variable.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from symbounds.kernel.terms import Term, number, variable
from symbounds.notation.formulas import Habits, Node, Reader, head_of, product_of
from symbounds.papers.reading import expressions, lookalikes, scopes
from symbounds.papers.reading.brackets import (
    UNCLEAR_PRODUCTS,
    applied,
    bracketed,
    dot_product,
    gradient,
    unclear_product,
)
from symbounds.papers.reading.expressions import Expr
from symbounds.papers.reading.names import is_label, raw, spelt
from symbounds.papers.reading.operators import operator
from symbounds.papers.reading.roles import (
    Roles,
    bracket_of,
    is_increment,
    is_name,
    is_plain_argument,
)
from symbounds.papers.reading.superscripts import decorated, is_transposed, scripted

ORDER_OF_GROWTH = "an order of growth is not one number"
_ORDERS = ("O", "o", "Omega", "Theta", "poly", "polylog", "negl")
_VAGUE = re.compile(r"const|order|terms|\b[lh]\W*o\W*t\b|\w \w+ \w", re.IGNORECASE)
_OPERATOR_WORDS = ("log", "exp", "max", "min", "sup", "inf", "sin", "cos", "det")
_WORD = re.compile(
    r"[a-z]{5}|[UL]CB|OPT|MSE|(?:[Tt]r|Var|Cov|Reg|diam|sign|sgn|rank) ?(?:\\left)?[(\[]"
)
_ARITHMETIC = ("number", "frac", "binom", "root", "signed")  # never a name or an operator
_CONSTANTS = ("e", r"\mathrm{e}", r"\pi", r"\mathrm{\pi}")
Items = Sequence[Node]


class PaperReader(Reader):
    def __init__(self, source: str, habits: Habits, roles: Roles) -> None:
        super().__init__(source, habits)
        self.roles = roles
        self._held: dict[str, Expr] = {}
        self._placeholders: dict[tuple[Expr, str], Term] = {}
        self._bound: list[str] = []

    def expr(self, node: Node) -> Expr:
        """One reading of a part of the formula."""
        return self.restored(self.term(node))

    def restored(self, term: Term) -> Expr:
        if term.op == "variable":
            return self._held.get(term.name) or Expr("name", term.name)
        if term.op == "number":
            size = Expr("number", term.name.removeprefix("-"))
            return size if size.text == term.name else expressions.make("neg", size)
        return Expr(term.op, "", tuple(map(self.restored, term.args)))

    def _hold(self, expr: Expr) -> Term:
        key = expr, "".join(part.bound for part in expr.walk())
        if key not in self._placeholders:
            self._placeholders[key] = placeholder = variable(f"_{len(self._held)}")
            self._held[placeholder.name] = expr
        return self._placeholders[key]

    @contextmanager
    def binding(self, letter: str) -> Iterator[None]:
        self._bound.append(letter)
        try:
            yield
        finally:
            self._bound.pop()

    def set_named(self, node: Node) -> Expr:
        return spelt(node, self.expr) if is_name(node) else raw(node)

    # The hooks of the reader of formulas.

    def term(self, node: Node) -> Term:
        if node.kind == "product" and head_of(node.children[0]).kind != "function":
            signs = [part.text for part in node.children if part.kind == "sign"]
            if signs == ["*"] and (inner := dot_product(self, node)):
                return self._hold(inner)
            if "circ" in signs:
                return self._hold(raw(node))
            if any(sign in UNCLEAR_PRODUCTS for sign in signs):
                return self._hold(unclear_product(self, node))
        if node.kind == "sum" and (mended := scopes.with_signed_body(node)):
            return self.term(mended)
        term = super().term(node)
        if node.kind == "sum" and (doubt := scopes.doubt(node, self.restored(term), self._bound)):
            if (wider := scopes.widened(node, self.restored(term))) is None:
                raise self.refuse(doubt, "it is not clear whether the operator before covers this")
            return self.term(wider)
        return term

    def factor(self, items: Items, index: int) -> tuple[Term, int]:
        node = items[index]
        if node.kind in _ARITHMETIC:
            return super().factor(items, index)
        if node.is_a("font", "mathbf") and node.children[0].key == "0":
            return number(0), index + 1
        if lookalikes.is_label_of_a_term(node, alone=len(items) == 1):
            return self._hold(Expr("raw", node.key.replace(" ", ""))), index + 1
        if lookalikes.may_be_rounding(node, self.source, self.roles):
            advice = r"write \lfloor \rfloor, or round brackets"
            raise self.refuse(
                node, f"{node.key} may be a set, or a whole or fractional part; {advice}"
            )
        found = operator(self, items, index) or self._structure(items, index)
        if found is None:
            return super().factor(items, index)
        return self._hold(found[0]), found[1]

    def name(self, node: Node) -> Term:
        return self._hold(spelt(node, self.expr))

    def may_be_call(self, name: Node, after: Node) -> bool:
        return False

    # Names, applications and brackets.

    def _structure(self, items: Items, index: int) -> tuple[Expr, int] | None:
        node, head = items[index], head_of(items[index])
        after = items[index + 1] if index + 1 < len(items) else None
        if head.is_a("symbol", "nabla"):
            return gradient(self, items, index)
        ends = after and (bracket_of(after) or index + 2 == len(items))
        if node.is_a("function", "det", "dim", "deg") and after and ends:
            return applied(self, Expr("name", head.text), after), index + 2
        if is_name(node):
            return self._named(items, index)
        if head.kind == "number" and node.kind in ("font", "accent"):
            return Expr("raw", node.key), index + 1
        if head.kind == "number" and node.kind == "script" and node.children[0].kind != "number":
            return decorated(self, Expr("raw", node.children[0].key), node), index + 1
        base = node.children[0] if node.kind == "script" else node
        if base.is_a("bracket", "()") and after and (argument := bracket_of(after)):
            content = argument.children[0]
            if content.kind == "list" or (
                is_plain_argument(content) and self.roles.may_be_function(base)
            ):
                return applied(self, raw(node), after), index + 2
        found = bracketed(self, base, node) if base.kind in ("bracket", "group") else None
        return None if found is None else (found, index + 1)

    def _named(self, items: Items, index: int) -> tuple[Expr, int] | None:
        node, head = items[index], head_of(items[index])
        after = items[index + 1] if index + 1 < len(items) else None
        bracket = after and bracket_of(after)
        self._require_a_name(items, index)
        if after and _may_be_a_mean(node, after) and node.key not in self.roles.scalars:
            raise self.refuse(node, f"{node.key} may be a mean of what follows, or a factor")
        if after and after.kind != "sign" and self.roles.is_mapping(node):
            if not bracket:
                raise self.refuse(node, f"{node.key} may be an operator that is not linear")
            return applied(self, spelt(node, self.expr), after), index + 2
        if after and bracket and not is_transposed(self, node, after):
            role = self.roles.of_head(node, bracket)
            grows = head.text == "omega" and re.match(r"1$|\\log", bracket.children[0].key)
            if (grows or head.text in _ORDERS) and role != "factor":
                raise self.refuse(node, ORDER_OF_GROWTH)
            if self._is_constant(node) and not is_plain_argument(bracket.children[0]):
                return None
            if role == "function" or (role == "unclear" and bracket is after):
                return applied(self, spelt(node, self.expr), after), index + 2
            if role == "unclear":
                return raw(product_of(items[index : index + 2])), index + 2
        if self._is_constant(node):
            return None
        is_operator = self.source.startswith(r"\operatorname", head.start) and head.kind == "word"
        if after and after.kind != "sign" and not bracket:
            if head.text == "O" or (is_operator and index + 2 < len(items)):
                raise self.refuse(node, f"it is not clear what {node.key} covers")
            if is_increment(node, after) and not self.roles.is_factor(node):
                following = items[index + 2] if index + 2 < len(items) else None
                if not (following and bracket_of(following)):
                    return _increment(scripted(self, after, following)), index + 2
            if is_operator:
                return raw(product_of(items[index : index + 2])), index + 2
        return scripted(self, node, after), index + 1

    def _require_a_name(self, items: Items, index: int) -> None:
        head = head_of(items[index])
        if head.kind == "word" and _VAGUE.search(head.text):
            raise self.refuse(head, "words stand for a quantity that is not given")
        word = re.match("[A-Za-z]*", self.source[head.start :]) if head.kind == "letter" else None
        if word and (word[0].startswith(_OPERATOR_WORDS) or _WORD.match(self.source, head.start)):
            raise self.refuse(head, f"{word[0]} may be one word or a product of letters")

    def _is_constant(self, node: Node) -> bool:
        base, sub, sup = node.children if node.kind == "script" else (node, None, None)
        if base.key not in _CONSTANTS or (sub and (sub.key or node.text)):
            return False
        if sup and (sup.kind == "symbol" or (base.key == r"\pi" and is_label(sup))):
            return False
        letter = head_of(base).text
        if letter == "pi" and letter not in self._bound:
            role = "constant" if base.kind == "font" else self.roles.of_pi()
            evident = role == "unclear" and lookalikes.CONSTANT_PI.search(self.source)
            return role == "constant" or bool(evident)
        is_variable = letter in self._bound or self.roles.shows(letter, "variable")
        return not is_variable or (letter == "e" and sup is not None and sup.kind != "number")


def _may_be_a_mean(node: Node, after: Node) -> bool:
    """As in `E X^2`, and in the `P_n f` of empirical processes."""
    base, following = node.children[0] if node.kind == "script" else node, head_of(after)
    if base.kind != "letter" or following.kind != "letter":
        return False
    if base.text == "E":
        return following.text[0].isupper() or following.text in ("xi", "epsilon")
    return base.text == "P" and following.text in ("f", "g", "h", "ell")


def _increment(expr: Expr) -> Expr:
    """Δx is one name."""
    if expr.op != "name":
        return replace(expr, args=(_increment(expr.args[0]), *expr.args[1:]))
    return Expr("name", f"Δ{expr.text}", expr.args, expr.sealed | expr.letters & {expr.text})
