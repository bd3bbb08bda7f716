"""Reads one side of a relation, vectors, functions and operators included.

The reader of formulas does the arithmetic and its ambiguities. Everything else passes through it
as a placeholder variable.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction

from symbounds.kernel.terms import Term, number, variable
from symbounds.notation.formulas import Habits, Node, Reader, head_of, product_of
from symbounds.papers.reading import expressions, scopes
from symbounds.papers.reading.expressions import Expr, make
from symbounds.papers.reading.names import is_label, letters_in, raw, spelt
from symbounds.papers.reading.operators import operator
from symbounds.papers.reading.roles import Roles, bracket_of, is_name, is_plain_argument

ORDER_OF_GROWTH = "an order of growth is not one number"
_ORDERS = ("O", "o", "Omega", "Theta", "poly", "polylog")
_VAGUE = re.compile(r"const|order|terms|\w \w+ \w", re.IGNORECASE)
_TRANSPOSES = (r"\top", r"\mathrm{T}", r"\mathsf{T}", r"\mathsf{\top}")
_NORMS = {r"\infty": "∞", "2": "2", "1": "1", r"\ell_{2}": "2", r"\ell_{1}": "1"}
_NORMS |= {r"\mathrm{F}": "F", r"\mathrm{op}": "op", "o p": "op", "2 , 1": "2,1", "1 , 2": "1,2"}
_TRACES = ("tr", "Tr", "trace")
_UNCLEAR_PRODUCTS = {"odot": "⊙", "otimes": "⊗"}
_LAST_OF_OPERATORS = ("log", "exp", "max", "min", "sup", "inf", "sin", "cos", "det")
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
            return expressions.number(Fraction(term.name))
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
        signs = [part.text for part in node.children if part.kind == "sign"]
        if node.kind == "product" and head_of(node.children[0]).kind != "function":
            if "circ" in signs:
                return self._hold(raw(node))
            if any(sign in _UNCLEAR_PRODUCTS for sign in signs):
                return self._hold(self._unclear_product(node))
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
        if node.is_a("font", "mathbf") and node.children[0].key == "0":
            return number(0), index + 1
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
            return self._gradient(items, index)
        if head.is_a("function", "det", "dim", "deg") and after and node is head:
            if bracket_of(after) or index + 2 == len(items):
                return self._applied(Expr("name", head.text), after), index + 2
        if is_name(node):
            return self._named(items, index)
        if head.kind == "number" and node.kind in ("font", "accent"):
            return Expr("raw", node.key), index + 1
        if head.kind == "number" and node.kind == "script" and node.children[0].kind != "number":
            return self.decorated(Expr("raw", node.children[0].key), node), index + 1
        base = node.children[0] if node.kind == "script" else node
        if base.is_a("bracket", "()") and after and (argument := bracket_of(after)):
            content = argument.children[0]
            if is_plain_argument(content) and content.kind != "number":
                return self._applied(raw(node), after), index + 2
        found = self._bracketed(base, node) if base.kind in ("bracket", "group") else None
        return None if found is None else (found, index + 1)

    def _named(self, items: Items, index: int) -> tuple[Expr, int] | None:
        node, head = items[index], head_of(items[index])
        after = items[index + 1] if index + 1 < len(items) else None
        bracket = after and bracket_of(after)
        self._require_a_name(items, index)
        if after and bracket and not self._is_transposed(node, after):
            role = self.roles.of_head(node, bracket)
            if head.text in _ORDERS and role != "factor":
                raise self.refuse(node, ORDER_OF_GROWTH)
            if self._is_constant(node) and not is_plain_argument(bracket.children[0]):
                return None
            if role == "function" or (role == "unclear" and bracket is after):
                return self._applied(spelt(node, self.expr), after), index + 2
            if role == "unclear":
                return raw(product_of(items[index : index + 2])), index + 2
        if self._is_constant(node):
            return None
        is_operator = self.source.startswith(r"\operatorname", head.start) and head.kind == "word"
        if after and after.kind != "sign" and not bracket:
            if head.text in _ORDERS[:1] or (is_operator and index + 2 < len(items)):
                raise self.refuse(node, f"it is not clear what {node.key} covers")
            if head.text == "Delta" and node is head and is_name(after):
                following = items[index + 2] if index + 2 < len(items) else None
                if not (following and bracket_of(following)):
                    return _increment(self._scripted(after, following)), index + 2
            if is_operator:
                return raw(product_of(items[index : index + 2])), index + 2
        return self._scripted(node, after), index + 1

    def _require_a_name(self, items: Items, index: int) -> None:
        head = head_of(items[index])
        if head.kind == "word" and _VAGUE.search(head.text):
            raise self.refuse(head, "words stand for a quantity that is not given")
        word = re.match("[A-Za-z]*", self.source[head.start :]) if head.kind == "letter" else None
        if word and (word[0].startswith(_LAST_OF_OPERATORS) or re.match("[a-z]{5}", word[0])):
            raise self.refuse(head, f"{word[0]} may be one word or a product of letters")

    def _is_constant(self, node: Node) -> bool:
        base, sub, sup = node.children if node.kind == "script" else (node, None, None)
        if base.key not in ("e", r"\mathrm{e}", r"\pi") or (sub and (sub.key or node.text)):
            return False
        if sup and (sup.kind == "symbol" or (base.key == r"\pi" and is_label(sup))):
            return False
        letter = head_of(base).text
        is_variable = letter in self._bound or self.roles.shows(letter, "variable")
        return not is_variable or (letter == "e" and sup is not None and sup.kind != "number")

    def _scripted(self, node: Node, after: Node | None) -> Expr:
        """A name, with the power or the transpose that its superscript may be."""
        if node.kind != "script" or not node.children[2].key:
            return spelt(node, self.expr)
        base, sub, sup = node.children
        if sup.kind == "product" and sup.children[-1].key in (*_TRANSPOSES, "T"):
            if is_label(sup.children[0]) and len(sup.children) == 2:
                inner = replace(node, children=(base, sub, sup.children[0]))
                return make("transpose", spelt(inner, self.expr))
        if sup.kind == "script" and sup.children[2].key in (*_TRANSPOSES, "T"):
            if is_label(sup.children[0]) and not sup.children[1].key:
                inner = replace(node, children=(base, sub, sup.children[0]))
                return make("transpose", spelt(inner, self.expr))
        transposed = self._is_transposed(node, after)
        indexed = self.roles.shows(head_of(node).key, "iterate") and (
            sup.key in ("0", "1") or bool(letters_in(sup))
        )
        if not transposed and (is_label(sup) or indexed):
            return spelt(node, self.expr)
        bare = replace(node, children=(base, sub, product_of(()))) if sub.key or node.text else base
        value = self._scripted(bare, None)
        return make("transpose", value) if transposed else self._power(value, sup)

    def _is_transposed(self, node: Node, after: Node | None) -> bool:
        if node.kind != "script":
            return False
        base, _, sup = node.children
        if sup.key != "T":
            return sup.key in _TRANSPOSES
        counts = "T" in self.roles.scalars or self.roles.shows("T", "scalar")
        if not letters_in(base) or (base.key == "e" and not node.children[1].key):
            return False
        if self.roles.shows(head_of(base).key, "iterate"):
            return after is not None and after.kind != "sign"
        if counts and after is None and base.kind == "bracket" and _has_number(base.children[0]):
            return False
        return not (counts and self.roles.is_scalar(base))

    def _power(self, base: Expr, sup: Node) -> Expr:
        if any(part.is_a("symbol", "top") for part in sup.walk()):
            raise self.refuse(sup, "this superscript is not read")
        return make("^", base, self.expr(sup))

    def decorated(self, value: Expr, node: Node, after: Node | None = None) -> Expr:
        """`value` with the scripts of `node`, whose base it is."""
        if node.kind == "factorial":
            return make("factorial", value)
        if node.kind != "script":
            return value
        _, sub, sup = node.children
        if sub.key or node.text:
            index = raw(sub) if sub.kind in ("product", "list", "symbol", "empty") else None
            value = make("opaque", value, index or self.expr(sub), text=f"@{node.text}_@")
            value = make("call", Expr("name", "entry"), value) if sub.key else value
        if self._is_transposed(node, after) and value.op not in ("norm", "inner", "size"):
            return make("transpose", value)
        if is_label(sup) and not sup.is_a("bracket", "()"):
            return make("opaque", value, raw(sup), text="@^@")
        return self._power(value, sup) if sup.key else value

    def _applied(self, function: Expr, operand: Node) -> Expr:
        bracket = bracket_of(operand)
        content = bracket.children[0] if bracket else operand
        marks = [part.text for part in content.children if part.kind == "separator"]
        if content.kind == "list" and not {",", ";"}.issuperset(marks):
            arguments = [raw(content)]
        else:
            parts = content.operands if content.kind == "list" else (content,)
            arguments = [self._argument(part) for part in parts]
        call = make("call", function, *arguments)
        if function.text in _TRACES and len(arguments) == 1:
            call = make("trace", *arguments)
        return self.decorated(call, operand) if bracket else call

    def _argument(self, node: Node) -> Expr:
        unread = any(
            part.kind in ("chain", "environment") or part.is_a("symbol", "dots", "cdot", "infty")
            for part in node.walk()
        )
        plain = not any(head_of(part).kind == "function" for part in node.walk())
        return raw(node) if unread and plain else self.expr(node)

    def _gradient(self, items: Items, index: int) -> tuple[Expr, int]:
        """A gradient is a function of its own, which no definition of the original rewrites."""
        rest = items[index + 1 :]
        if not rest or rest[0].kind == "sign":
            raise self.refuse(items[index], "it is not clear what this gradient is of")
        sign = "∇" + items[index].key.removeprefix(r"\nabla").replace("{", "").replace("}", "")
        if is_name(rest[0]) and (len(rest) == 1 or bracket_of(rest[1])):
            name = spelt(rest[0], self.expr)
            sealed = name.sealed | letters_in(items[index]) | {head_of(rest[0]).text}
            sign = sign.replace("^2", "²") + " " * (len(sign) > 1)
            function = Expr("name", sign + name.text, name.args, sealed)
            if len(rest) == 1:
                return function, index + 2
            return self._applied(function, rest[1]), index + 3
        if len(rest) > 1 and not rest[0].is_a("function", "log"):
            raise self.refuse(items[index], "it is not clear what this gradient is of")
        whole = raw(product_of(items[index:]))
        return replace(whole, text=whole.text.replace(r"\nabla", "∇")), len(items)

    def _bracketed(self, base: Node, node: Node) -> Expr | None:
        content = base.children[0]
        _, sub, sup = node.children if node is not base else (base, *[product_of(())] * 2)
        parts = content.operands if content.kind == "list" else ()
        commas = all(part.text == "," for part in content.children if part.kind == "separator")
        if base.text == "norm" or (base.text == "||" and sub.key):
            norm = Expr("norm", _NORMS.get(sub.key, sub.key), (self.expr(content),))
            norm = replace(norm, sealed=letters_in(sub) - {"F", "o", "p", "ell"})
            if sub.key == "p":
                norm = replace(norm, sealed=frozenset("p"))
            return self._power(norm, sup) if sup.key else norm
        if base.text == "<>" and len(parts) == 2 and commas and not sub.key:
            inner = make("inner", *map(self.expr, parts))
            return self._power(inner, sup) if sup.key else inner
        if base.text == "||" and _is_set(content):
            return self.decorated(make("size", self.set_named(content)), node)
        if base.text == "()" and parts and commas:
            return self.decorated(make("tuple", *map(self._argument, parts)), node)
        if node is not base and base.text in ("()", "[]", "") and sub.key + sup.key != "+":
            if sub.key or node.text or is_label(sup) or sup.key == "T" or base.kind == "group":
                return self.decorated(self.expr(content), node)
        return None

    def _unclear_product(self, node: Node) -> Expr:
        groups: list[list[Node]] = [[]]
        pattern = "@"
        for item in node.children:
            if item.is_a("sign", *_UNCLEAR_PRODUCTS):
                groups.append([])
                pattern += f"{_UNCLEAR_PRODUCTS[item.text]}@"
            elif head_of(item).kind == "function" and groups[-1]:
                raise self.refuse(item, f"it is not clear what {head_of(item).key} covers")
            else:
                groups[-1].append(item)
        return make("opaque", *(self.expr(product_of(group)) for group in groups), text=pattern)


def _increment(expr: Expr) -> Expr:
    """Δx is one name."""
    if expr.op != "name":
        return replace(expr, args=(_increment(expr.args[0]), *expr.args[1:]))
    return Expr("name", f"Δ{expr.text}", expr.args, expr.sealed | expr.letters & {expr.text})


def _has_number(node: Node) -> bool:
    return node.kind == "sum" and any(part.kind == "number" for part in node.operands)


def _is_set(node: Node) -> bool:
    """Whether bars round `node` may count it."""
    if is_name(node):
        return head_of(node).text[0].isupper() and not (
            node.kind == "script"
            and not (node.children[2].kind == "empty" or is_label(node.children[2]))
        )
    parts = node.operands if node.kind in ("sum", "product") else ()
    styled = [
        any(p.is_a("font", "mathcal") for p in part.walk()) and is_name(part) for part in parts
    ]
    joined = any(part.is_a("sign", "cup", "cap", "setminus") for part in node.children)
    return node.is_a("bracket", "{}") or joined or (bool(parts) and all(styled))
