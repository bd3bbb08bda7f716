"""Reads applications, gradients, norms, inner products and the sizes of sets."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from symbounds.notation.formulas import Node, head_of, product_of
from symbounds.papers.reading.expressions import Expr, make
from symbounds.papers.reading.names import is_label, letters_in, raw, spelt
from symbounds.papers.reading.roles import bracket_of, is_name
from symbounds.papers.reading.superscripts import decorated, power

if TYPE_CHECKING:
    from symbounds.papers.reading.reader import PaperReader

_NORMS = {r"\infty": "∞", "2": "2", "1": "1", r"\ell_{2}": "2", r"\ell_{1}": "1"}
_NORMS |= {r"\mathrm{F}": "F", r"\mathrm{op}": "op", "o p": "op", "2 , 1": "2,1", "1 , 2": "1,2"}
_TRACES = ("tr", "Tr", "trace")
UNCLEAR_PRODUCTS = {"odot": "⊙", "otimes": "⊗"}


def applied(reader: PaperReader, function: Expr, operand: Node) -> Expr:
    bracket = bracket_of(operand)
    content = bracket.children[0] if bracket else operand
    marks = [part.text for part in content.children if part.kind == "separator"]
    if content.kind == "list" and not {",", ";"}.issuperset(marks):
        arguments = [raw(content)]
    else:
        parts = content.operands if content.kind == "list" else (content,)
        arguments = [_argument(reader, part) for part in parts]
    call = make("call", function, *arguments)
    if function.text in _TRACES and len(arguments) == 1:
        call = make("trace", *arguments)
    return decorated(reader, call, operand) if bracket else call


def _argument(reader: PaperReader, node: Node) -> Expr:
    unread = any(
        part.kind in ("chain", "environment") or part.is_a("symbol", "dots", "cdot", "infty")
        for part in node.walk()
    )
    plain = not any(head_of(part).kind == "function" for part in node.walk())
    return raw(node) if unread and plain else reader.expr(node)


def gradient(reader: PaperReader, items: Sequence[Node], index: int) -> tuple[Expr, int]:
    """A gradient is a function of its own, which no definition of the original rewrites."""
    rest = items[index + 1 :]
    if not rest or rest[0].kind == "sign":
        raise reader.refuse(items[index], "it is not clear what this gradient is of")
    sign = "∇" + items[index].key.removeprefix(r"\nabla").replace("{", "").replace("}", "")
    if is_name(rest[0]) and (len(rest) == 1 or bracket_of(rest[1])):
        name = spelt(rest[0], reader.expr)
        sealed = name.sealed | letters_in(items[index]) | {head_of(rest[0]).text}
        sign = sign.replace("^2", "²") + " " * (len(sign) > 1)
        function = Expr("name", sign + name.text, name.args, sealed)
        if len(rest) == 1:
            return function, index + 2
        return applied(reader, function, rest[1]), index + 3
    if len(rest) > 1 and not rest[0].is_a("function", "log"):
        raise reader.refuse(items[index], "it is not clear what this gradient is of")
    whole = raw(product_of(items[index:]))
    return replace(whole, text=whole.text.replace(r"\nabla", "∇")), len(items)


def bracketed(reader: PaperReader, base: Node, node: Node) -> Expr | None:
    content = base.children[0]
    _, sub, sup = node.children if node is not base else (base, *[product_of(())] * 2)
    parts = content.operands if content.kind == "list" else ()
    commas = all(part.text == "," for part in content.children if part.kind == "separator")
    if base.text == "norm" or (base.text == "||" and sub.key):
        sealed = frozenset() if sub.key in ("F", *_NORMS) else letters_in(sub)
        kind, operand = _NORMS.get(sub.key, sub.key), reader.expr(content)
        if kind in ("1", "2", "∞") and any(map(reader.roles.has_no_entries, operand.quantities())):
            kind = f"L{kind}"  # These are not in the order of their namesakes.
        norm = Expr("norm", kind, (operand,), sealed)
        return power(reader, norm, sup) if sup.key else norm
    if base.text == "<>" and len(parts) == 2 and commas and not sub.key:
        inner = make("inner", *map(reader.expr, parts))
        return power(reader, inner, sup) if sup.key else inner
    if base.text == "||" and _is_matrix(reader, content):  # A determinant, or a norm.
        return decorated(reader, raw(base), node)
    if base.text == "||" and _is_set(content):
        return decorated(reader, make("size", reader.set_named(content)), node)
    if base.text == "()" and parts and commas:
        return decorated(reader, make("tuple", *(_argument(reader, part) for part in parts)), node)
    if node is base or base.text not in ("()", "[]", "") or sub.key + sup.key == "+":
        return None
    is_power = not (sub.key or node.text or is_label(sup) or sup.key == "T")
    return None if is_power and base.text else decorated(reader, reader.expr(content), node)


def unclear_product(reader: PaperReader, node: Node) -> Expr:
    groups: list[list[Node]] = [[]]
    pattern = "@"
    for item in node.children:
        if item.is_a("sign", *UNCLEAR_PRODUCTS):
            groups.append([])
            pattern += f"{UNCLEAR_PRODUCTS[item.text]}@"
        elif head_of(item).kind == "function" and groups[-1]:
            raise reader.refuse(item, f"it is not clear what {head_of(item).key} covers")
        else:
            groups[-1].append(item)
    return make("opaque", *(reader.expr(product_of(group)) for group in groups), text=pattern)


def dot_product(reader: PaperReader, node: Node) -> Expr | None:
    """`u \\cdot v`, if it is the whole of a product and these may be vectors."""
    if len(node.children) != 3 or not reader.source[node.children[1].start :].startswith(r"\cdot"):
        return None
    if not all(is_name(part) and head_of(part).text[0].islower() for part in node.operands):
        return None
    scripts = [part.children[2] for part in node.operands if part.kind == "script"]
    if any((sup.key and not is_label(sup)) or sup.key == r"\top" for sup in scripts):
        return None
    names = [spelt(part, reader.expr) for part in node.operands]
    evidence, place = reader.roles.evidence, reader.roles.place
    roles = {evidence.nearest(name.stem, ("scalar", "vector", "tensor"), place) for name in names}
    before, after = reader.source[: node.start].rstrip(), reader.source[node.end :].lstrip()
    enclosed = re.search(r"(?<![a-zA-Z}])\($|\\left\($", before) and re.match(
        r"(?:\\right)?\)", after
    )
    if "scalar" in roles or not (enclosed or names[0] == names[1] or None not in roles):
        return None
    return make("inner", *names)


def _is_matrix(reader: PaperReader, node: Node) -> bool:
    if not is_name(node) or not head_of(node).text[0].isupper():
        return False
    bold = any(part.is_a("font", "mathbf") for part in node.walk())
    return bold or (
        reader.roles.evidence.nearest(
            head_of(node).text, ("set", "scalar", "matrix"), reader.roles.place
        )
        == "matrix"
        and node.kind == "letter"
    )


def _is_set(node: Node) -> bool:
    """Whether bars round `node` may count it."""
    if is_name(node):
        sup = node.children[2] if node.kind == "script" else None
        return head_of(node).text[0].isupper() and not (sup and sup.key and not is_label(sup))
    parts = node.operands if node.kind in ("sum", "product") else ()
    styled = [
        any(p.is_a("font", "mathcal") for p in part.walk()) and is_name(part) for part in parts
    ]
    joined = any(part.is_a("sign", "cup", "cap", "setminus") for part in node.children)
    return node.is_a("bracket", "{}") or joined or (bool(parts) and all(styled))
