"""What a formula loses when it is copied from a PDF, which gives ε² as ε2 and e⁻ˣ as e−x."""

import re
from collections.abc import Sequence
from dataclasses import replace

from symbounds.notation.formulas.tree import Node, empty, product_of

_KEEPS_SCRIPTS = re.compile(r"[\\^\u00b2\u00b3\u00b9\u02b0-\u02e4\u1d2c-\u1dbf\u2070-\u207f]")


def lost_script(items: Sequence[Node], index: int, source: str) -> int:
    """How many factors after `items[index]` may have been its script, as in ε2, σ 2 or n1/2."""
    node, after, *rest = items[index : index + 4]
    if after.kind != "number":
        return _lost_exponent_of_e(items, index, source)
    if source[node.start] == "\\" or not (node.kind == "letter" or node.is_a("bracket", "()")):
        return 0
    if node.end != after.start and "\\" in source:
        return 0
    is_fraction = [part.kind for part in rest] == ["sign", "number"] and rest[0].text == "/"
    return 3 if is_fraction and rest[1].start == after.end + 1 else 1


def _lost_exponent_of_e(items: Sequence[Node], index: int, source: str) -> int:
    """As in eλx. The e of em/d is a factor."""
    if items[index].key != "e" or source.isascii() or _KEEPS_SCRIPTS.search(source):
        return 0
    after = items[index + 1]
    if after.kind != "letter" or not (len(after.text) > 1 or after.text in "stxyz"):
        return 0
    end = index + 1
    while end < len(items) and items[end].kind == "letter":
        end += 1
    return end - index - 1


def is_equation_number(node: Node, after: Node, source: str) -> bool:
    """Whether the formula ends in a number in brackets that stands apart, as in x² (12)."""
    if not after.is_a("bracket", "()") or after.children[0].kind != "number":
        return False
    apart = source[node.end : after.start].endswith((" ", "\t", "\n", "~", ";"))
    return apart and node.kind != "number" and not source[after.end :].strip(" .,$\n")


def with_lost_exponent(before: Node, sign: Node, after: Node, source: str) -> Node | None:
    """`before` with an exponent, if a printed minus touches it as in a PDF's e−nt or ε−2 log n."""
    if source[sign.start] != "−" or sign.end != after.start or sign.start - before.end > 1:
        return None
    if before.kind in ("product", "signed"):
        last = with_lost_exponent(before.children[-1], sign, after, source)
        if last is None:
            return None
        tail = last.children if last.kind == before.kind == "product" else (last,)
        return replace(before, children=(*before.children[:-1], *tail), end=after.end)
    size, *rest = after.children if after.kind == "product" else (after,)
    is_spaced = bool(rest) and rest[0].kind != "sign" and source[size.end].isspace()
    if before.is_a("letter", "e") or (before.key == "2" and _is_spaced_out(source, size)):
        size, rest = after, []
    elif before.kind == "letter" and [part.key for part in after.children[:2]] == ["1", "/"]:
        size, rest = product_of(after.children[:3]), list(after.children[3:])
    elif size.kind != "number" or not _takes_powers(before, source, is_spaced):
        return None
    exponent = Node("signed", "-", (size,), sign.start, size.end)
    power = Node("script", "", (before, empty(sign.start), exponent), before.start, size.end)
    return product_of([power, *rest])


def _is_spaced_out(source: str, size: Node) -> bool:
    """Whether a letter is taken away with no space, though other signs have spaces."""
    return size.kind == "letter" and bool(re.search(r" [−+=≤≥<>] ", source))


def _takes_powers(base: Node, source: str, before_factor: bool) -> bool:
    """Whether a number that is taken from `base`, with no space, is likely its exponent."""
    if base.is_a("bracket", "()"):  # In (1 − γ)−1 a true minus has spaces round it.
        return bool(re.search(r" [−+]", source[base.start : base.end]))
    return base.key == "10" or (base.kind == "letter" and before_factor)
