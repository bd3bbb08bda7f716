"""Reads the event of a probability or an indicator."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from symbounds.kernel.terms import RELATIONS
from symbounds.notation.formulas import FormulaError, Node
from symbounds.papers.reading.expressions import Expr, make
from symbounds.papers.reading.names import raw

if TYPE_CHECKING:
    from symbounds.papers.reading.reader import PaperReader

COMPLEMENT = "not @"
JOINS = {"cup": " or ", "cap": " and "}
TIME = re.compile(r"[tk](?: ?[-+] ?1)?")  # under an E, it is given all up to then
_INDICES = frozenset("ijkst")


def event(reader: PaperReader, node: Node) -> Expr:
    """A relation, a union, an intersection or a complement. Anything else is left unread."""
    if node.is_a("bracket", "{}", "()") and node.children[0].kind == "chain":
        node = node.children[0]
    if node.kind == "chain" and len(node.children) == 3 and node.children[1].text in RELATIONS:
        with suppress(FormulaError):
            return make(node.children[1].text, *map(reader.expr, node.operands))
    signs = {sign.text for sign in node.children[1::2]} if node.kind == "sum" else set()
    if len(signs) == 1 and (join := JOINS.get(signs.pop())):
        parts = [event(reader, part) for part in node.operands]
        if not any("\\big" in part.text for part in parts):  # That may cover what follows.
            return make("opaque", *parts, text=join.join("@" * len(parts)))
    if node.kind == "script" and node.children[2].key in ("c", r"\mathrm{c}", r"\mathsf{c}"):
        base, sub, _ = node.children
        bare = replace(node, children=(base, sub, Node("empty", "", (), node.end, node.end)))
        return make("opaque", event(reader, bare if sub.key else base), text=COMPLEMENT)
    found = raw(node)
    if any(part.kind == "word" or part.text.startswith("text:") for part in node.walk()):
        return replace(found, sealed=found.sealed | _INDICES)  # "An error at step t."
    return found
