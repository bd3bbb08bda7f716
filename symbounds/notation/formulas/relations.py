"""Reads chains, lists of them, and ranges such as `x \\in (0, 1]`."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from symbounds.kernel.terms import RELATIONS, Term, apply
from symbounds.notation.formulas.naming import name_of, without_superscript
from symbounds.notation.formulas.tree import Node
from symbounds.notation.mistakes import NO_RELATION

if TYPE_CHECKING:
    from symbounds.notation.formulas.reader import Reader

_JOINING = (",", ";", "quad", "text:and")
_SAME = {":=": "=", "=:": "=", "not<": ">=", "not<=": ">", "not>": "<=", "not>=": "<"}
_UP, _DOWN = ("<", "<="), (">", ">=")
_HIGHEST, _LOWEST = (r"\infty", r"+\infty"), (r"-\infty",)
_MARKS = ("", "+", "++", "0", "*")  # on a set of numbers
_LEAST = re.compile(r"(>|\\ge)([0-9]{1,9})")
_WITHOUT_ZERO = (r" \setminus \{0\}", r" - \{0\}")
_SIGNS = (r"\{-1 , 1\}", r"\{1 , -1\}", r"\{\pm 1\}")
_GROWTH = ("lesssim", "gtrsim", "asymp", "ll", "gg")

# A chain in which each side is a list, as in `0 < a, b < 1`: its sides, and the signs between.
_Chain = tuple[list[list[Node]], list[Node]]


def relations_in(reader: Reader, node: Node) -> tuple[Term, ...]:
    if running := _running_index(reader, node):
        return tuple(running)
    return tuple(
        relation
        for sides, signs in _chains(reader, node)
        for sign, (lefts, rights) in zip(signs, pairwise(sides), strict=True)
        for left in lefts
        for right in rights
        for relation in _link(reader, left, sign, right)
    )


def _running_index(reader: Reader, node: Node) -> list[Term]:
    """The bounds that `k = 1, \\dots, n` sets."""
    if node.kind != "list" or not _is_listed(node) or len(node.operands) < 2:
        return []
    first, *rest = node.operands
    if first.kind != "chain" or [sign.text for sign in first.children[1::2]] != ["="]:
        return []
    index, start = first.operands
    is_dotted = any(member.key == r"\dots" for member in rest)
    if not (is_dotted and name_of(index)):
        return []
    return _counted(reader, reader.term(index), (start, *rest))


def _is_listed(node: Node, marks: str = ",") -> bool:
    return all(part.text in tuple(marks) for part in node.children if part.kind == "separator")


def _chains(reader: Reader, node: Node) -> list[_Chain]:
    chains: list[_Chain] = []
    loose: list[Node] = []  # names that share a neighbour's relation
    adjoining = False  # Whether only commas and such names have come since the last chain.
    for item in node.children if node.kind == "list" else [node]:
        while item.kind == "group" or (item.is_a("bracket", "()") and not name_of(item)):
            item = item.children[0]
        if item.kind == "separator":
            if item.text not in _JOINING:
                raise reader.refuse(item, f"{item.key} is not read; state conditions as givens")
            adjoining &= item.text == ","
        elif item.kind == "chain":
            _require_plain_links(reader, item)
            chain = [[side] for side in item.operands], list(item.children[1::2])
            if adjoining and _is_shared(reader, chains[-1], loose, chain):
                chains[-1][0][-1] += loose + chain[0][0]
                chains[-1] = chains[-1][0] + chain[0][1:], chains[-1][1] + chain[1]
            else:
                _share(reader, loose, chain[0][0])
                chains.append(chain)
            loose, adjoining = [], True
        elif name_of(item):
            loose.append(item)
        else:
            raise reader.refuse(item, NO_RELATION)
    if not chains or (loose and not adjoining):
        raise reader.refuse(node, NO_RELATION)
    _share(reader, loose, chains[-1][0][-1], after=True)
    return chains


def _share(reader: Reader, loose: list[Node], side: list[Node], after: bool = False) -> None:
    if loose and not name_of(side[0]):
        raise reader.refuse(loose[0], NO_RELATION)
    side[:] = side + loose if after else loose + side


def _is_shared(reader: Reader, first: _Chain, loose: list[Node], second: _Chain) -> bool:
    """Whether two links are one range for several names, as `0 < a, b < 1` is."""
    if len(first[1]) > 1 or len(second[1]) > 1:
        return False
    ([low, *_], [a, *_]), ([b], [high]) = first[0], second[0]
    signs = {first[1][0].text, second[1][0].text}
    one_way = signs <= set(_UP) or signs <= set(_DOWN)
    if not (one_way and name_of(a) and name_of(b)) or len({low, a, b, high}) < 4:
        return False
    if loose or not (name_of(low) or name_of(high)):
        return True
    return reader.choose(b, f"do both bounds hold of both {a.key} and {b.key}?")


def _require_plain_links(reader: Reader, chain: Node) -> None:
    for side in chain.operands[1:-1]:
        if side.kind == "lattice":
            sign = side.children[1]
            advice = r"put brackets round a minimum or maximum, or write \text{ and }"
            raise reader.refuse(sign, f"{sign.key} may join two relations here; {advice}")


def _link(reader: Reader, left: Node, sign: Node, right: Node) -> list[Term]:
    op = _SAME.get(sign.text, sign.text)
    if op == "in":
        members, where = _of_a_power(left, right)
        return [found for x in members for found in _membership(reader, reader.term(x), where)]
    if op not in RELATIONS:
        advice = "; `symbounds order` compares orders of growth" if op in _GROWTH else ""
        raise reader.refuse(sign, f"{sign.key} is not an exact relation between numbers{advice}")
    low, high = (left, right) if op in _UP else (right, left)
    if op in _UP + _DOWN and (low.key in _LOWEST) != (high.key in _HIGHEST):
        reader.term(high if low.key in _LOWEST else low)  # It must still be readable.
        return []
    return [apply(op, reader.term(left), reader.term(right))]


def _of_a_power(left: Node, right: Node) -> tuple[tuple[Node, ...], Node]:
    """The members and their set. In `(a, b) \\in [0, 1]^2` there are two."""
    if left.is_a("bracket", "()") and right.kind == "script" and not right.text:
        listed = left.children[0]
        is_tuple = listed.kind == "list" and _is_listed(listed)
        if is_tuple and right.children[2].key == str(len(listed.operands)):
            return listed.operands, without_superscript(right)
    return (left,), right


def _membership(reader: Reader, x: Term, where: Node) -> list[Term]:
    content = where.children[0] if where.kind == "bracket" else where
    ends = content.operands if content.kind == "list" else ()
    is_pair = len(ends) == 2 and _is_listed(content, ",;")
    between = "".join(part.key for part in content.children[1:-1])
    is_run = where.is_a("bracket", "[]") and len(ends) == 2 and between in (":", "..")
    if is_run or (where.is_a("bracket", "[[]]") and is_pair):
        return [apply("integer", x), reader.term(ends[0]) <= x, x <= reader.term(ends[1])]
    if where.key.replace("+", "") in _SIGNS:
        return [apply("integer", x), apply("=", x**2, 1)]
    if where.kind == "sum" and where.key.endswith(_WITHOUT_ZERO) and len(where.operands) == 2:
        return _without_zero(reader, x, where.children[0])
    if where.is_a("bracket", "()", "[]", "[)", "(]") and is_pair:
        below, above = ("<" if sign in "()" else "<=" for sign in where.text)
        bounds = [] if ends[0].key in _LOWEST else [apply(below, reader.term(ends[0]), x)]
        return bounds + ([] if ends[1].key in _HIGHEST else [apply(above, x, reader.term(ends[1]))])
    if where.is_a("bracket", "[]") and not ends:
        return [apply("integer", x), apply("<=", 1, x), x <= reader.term(content)]
    if (
        where.is_a("bracket", "{}")
        and _is_listed(content)
        and (counted := _counted(reader, x, ends))
    ):
        return counted
    return _number_set(reader, x, where)


def _without_zero(reader: Reader, x: Term, where: Node) -> list[Term]:
    if where.key == r"\mathbb{N}":  # It does not matter whether it held 0.
        return [apply("integer", x), x >= 1]
    return [*_membership(reader, x, where), apply("!=", x, 0)]


def _counted(reader: Reader, x: Term, members: tuple[Node, ...]) -> list[Term]:
    """Membership of {1, 2, ...}, {0, ..., n} or {0, 1}."""
    keys = [member.key for member in members]
    dots = keys.index(r"\dots") if r"\dots" in keys else len(keys)
    if not (dots and all(key.isdigit() and len(key) < 10 for key in keys[:dots])):
        return []
    if any(int(b) - int(a) != 1 for a, b in pairwise(keys[:dots])) or len(keys) > dots + 2:
        return []
    top = [] if keys[-1] == r"\dots" else [x <= reader.term(members[-1])]
    return [apply("integer", x), reader.term(members[0]) <= x, *top]


def _number_set(reader: Reader, x: Term, where: Node) -> list[Term]:
    base, *scripts = where.children if where.kind == "script" else [where]
    mark = "".join(script.key for script in scripts).replace(" ", "")
    letter = base.children[0].key if base.is_a("font", "mathbb") else ""
    least = _LEAST.fullmatch(mark)
    if letter not in ("R", "Z", "N") or not (least or mark in _MARKS):
        raise reader.refuse(where, f"{where.key} is not an interval or a known set of numbers")
    whole = [] if letter == "R" else [apply("integer", x)]
    if least and mark != ">0":
        return [*whole, apply(">" if least[1] == ">" else ">=", x, int(least[2]))]
    if letter != "N" and mark in ("0", "*"):
        raise reader.refuse(where, f"{where.key} is ambiguous; write an inequality")
    if letter != "N" and not mark:
        return whole
    if (letter, mark) in (("N", ""), ("Z", "+"), ("R", "+")):
        habits = ("naturals from 0", "naturals from 1") if whole else ()
        mark = "0" if reader.choose(where, f"is 0 in {where.key}?", *habits) else ">0"
    if mark == "0":
        return [*whole, x >= 0]
    return [*whole, x >= 1] if whole else [x > 0]
