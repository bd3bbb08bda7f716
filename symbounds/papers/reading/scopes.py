"""How far a sum or a supremum reaches when no brackets say: `\\sum_i a_i + b_i`."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from symbounds.notation.formulas import Node, head_of, product_of
from symbounds.papers.reading.expressions import BINDERS, Expr, name


def doubt(node: Node, total: Expr, bound: Collection[str]) -> Node | None:
    """The first term of a sum that uses the letter of an operator in a term before it."""
    open_: list[Expr] = []
    for written, term in zip(node.operands, total.args, strict=False):
        if any(_uses(term, binder) for binder in open_):
            return written
        inner = written.children[0] if written.kind == "signed" else written
        binder = _last_binder(term) if _operator_at(inner) is not None else None
        if binder and binder.bound not in bound:
            open_.append(binder)
    return None


def widened(node: Node, total: Expr) -> Node | None:
    """The sum with all its terms under an operator that opens it, if each uses the letter."""
    first, (head, *rest) = node.children[0], total.args
    index, binder = _operator_at(first), _last_binder(head)
    if index != 0 or binder is None or binder.args[1] in total.map(_unsigned).args:
        return None
    if not all(_uses(term, binder) for term in rest):
        return None
    body = replace(node, children=(product_of(first.children[1:]), *node.children[1:]))
    return product_of([first.children[0], Node("bracket", "[]", (body,), body.start, body.end)])


def with_signed_body(node: Node) -> Node | None:
    """`\\sum_i -a_i` is parsed as a difference; here the sign goes under the operator."""
    for index in range(1, len(node.children), 2):
        before, sign, after = node.children[index - 1 : index + 2]
        items = before.children if before.kind == "product" else (before,)
        if (
            sign.text == "-"
            and items[-1].kind == "script"
            and _operator_at(product_of([*items[-1:], after])) == 0
        ):
            body = Node("signed", "-", (after,), sign.start, after.end)
            term = product_of([*items, Node("bracket", "[]", (body,), body.start, body.end)])
            parts = (*node.children[: index - 1], term, *node.children[index + 2 :])
            return replace(node, children=parts) if len(parts) > 1 else term
    return None


def _unsigned(term: Expr) -> Expr:
    return term.args[0] if term.op == "neg" else term


def _operator_at(term: Node) -> int | None:
    items = term.children if term.kind == "product" else ()
    return next((i for i, item in enumerate(items) if head_of(item).kind == "function"), None)


def _last_binder(term: Expr) -> Expr | None:
    if term.op in ("*", "neg"):
        return _last_binder(term.args[-1])
    return term if term.bound and term.op != "integral" else None


def _uses(term: Expr, binder: Expr) -> bool:
    """`w_t` is not the `w` of a minimum, though `a_i` has the `i` of a sum."""
    if term.op in BINDERS and binder.bound in {term.bound, *term.args[0].sealed}:
        return False
    return term == name(binder.bound) or any(_uses(arg, binder) for arg in term.args)
