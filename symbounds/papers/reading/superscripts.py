"""Tells a power from a transpose and from an index."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from symbounds.notation.formulas import Node, head_of, product_of
from symbounds.papers.reading.expressions import Expr, make
from symbounds.papers.reading.names import is_label, letters_in, raw, spelt
from symbounds.papers.reading.roles import is_name

if TYPE_CHECKING:
    from symbounds.papers.reading.reader import PaperReader

_TRANSPOSES = (r"\top", r"\mathrm{T}", r"\mathsf{T}", r"\mathsf{\top}")


def scripted(reader: PaperReader, node: Node, after: Node | None) -> Expr:
    """A name, with the power or the transpose that its superscript may be."""
    if node.kind != "script" or not node.children[2].key:
        return spelt(node, reader.expr)
    base, sub, sup = node.children
    parts = [part for part in sup.children if part.key and sup.kind in ("product", "script")]
    if len(parts) == 2 and is_label(parts[0]) and parts[1].key in (*_TRANSPOSES, "T"):
        inner = replace(node, children=(base, sub, parts[0]))  # As in x^{(i)\top}.
        return make("transpose", spelt(inner, reader.expr))
    transposed = is_transposed(reader, node, after)
    indexed = reader.roles.is_iterate(node) and (sup.key in ("0", "1") or bool(letters_in(sup)))
    indexed |= sup.key == "0" and base.key not in reader.roles.scalars  # Nobody writes that power.
    indexed |= sup.key.isdigit() and reader.roles.shows(head_of(base).key, "numbered")
    indexed |= sup.key.replace(" ", "") == "-1" and reader.roles.is_function(base)
    if not transposed and (is_label(sup) or indexed or sup.key == r"\pi"):  # a policy
        return spelt(node, reader.expr)
    bare = replace(node, children=(base, sub, product_of(()))) if sub.key or node.text else base
    value = scripted(reader, bare, None)
    return make("transpose", value) if transposed else power(reader, value, sup)


def is_transposed(reader: PaperReader, node: Node, after: Node | None) -> bool:
    if node.kind != "script":
        return False
    base, _, sup = node.children
    if sup.key != "T":
        return sup.key in _TRANSPOSES
    counts = "T" in reader.roles.scalars or reader.roles.shows("T", "scalar")
    if not letters_in(base) or (base.key == "e" and not node.children[1].key):
        return False
    if is_name(base) and reader.roles.is_iterate(node):
        return after is not None and after.kind != "sign"
    if counts and after is None and base.kind == "bracket" and _has_number(base.children[0]):
        return False
    return not (counts and reader.roles.is_scalar(base))


def power(reader: PaperReader, base: Expr, sup: Node) -> Expr:
    if any(part.is_a("symbol", "top") for part in sup.walk()):
        raise reader.refuse(sup, "this superscript is not read")
    return make("^", base, reader.expr(sup))


def decorated(reader: PaperReader, value: Expr, node: Node) -> Expr:
    """`value` with the scripts of `node`, whose base it is."""
    if node.kind == "factorial":
        return make("factorial", value)
    if node.kind != "script":
        return value
    _, sub, sup = node.children
    if sub.key or node.text:
        index = raw(sub) if sub.kind in ("product", "list", "symbol", "empty") else None
        value = make("opaque", value, index or reader.expr(sub), text=f"@{node.text}_@")
        value = make("call", Expr("name", "entry"), value) if sub.key else value
    if is_transposed(reader, node, None) and value.op not in ("norm", "inner", "size"):
        return make("transpose", value)
    if is_label(sup) and not sup.is_a("bracket", "()"):
        return make("opaque", value, raw(sup), text="@^@")
    return power(reader, value, sup) if sup.key else value


def _has_number(node: Node) -> bool:
    return node.kind == "sum" and any(part.kind == "number" for part in node.operands)
