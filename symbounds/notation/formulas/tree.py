"""The syntax tree of a LaTeX formula. It records what is written, and nothing of what it means."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from symbounds.notation.formulas import vocabulary

_MARKS = ("sign", "relation", "separator")


@dataclass(eq=False, repr=False, slots=True)  # Never changed, but a frozen one is slow to make.
class Node:
    """A part of a formula, which runs from `start` to `end` in the source.

    | kind | text | children |
    | number, letter, word, function, symbol, unknown, environment, empty | its name | |
    | sign, relation, separator | its name in `vocabulary`; prose is "text:for all" | |
    | font, accent | "mathbb", "hat", ... | what it is put on |
    | script | the primes | base, subscript, superscript; an absent one is empty |
    | frac, binom; root; factorial | | top, bottom; radicand, index; operand |
    | bracket; group (TeX's braces) | a name in `vocabulary.BRACKETS` | the content |
    | signed | the sign | the operand |
    | product | | factors, with a sign where one is written; a function is a factor too |
    | sum, lattice, chain | | operands and signs or relations, in turn |
    | list | | items and separators |
    """

    kind: str
    text: str
    children: tuple[Node, ...]
    start: int
    end: int
    key: str = field(init=False)  # LaTeX, the same for all spellings. Nodes with one key are equal.
    depth: int = field(init=False, default=1)
    _below: tuple[Node, ...] = field(init=False, default=())

    def __post_init__(self) -> None:
        if not self.children:
            self.key = _spell_leaf(self.kind, self.text)
            return
        below = []
        for child in self.children:
            below.append(child)
            below += child._below
            if child.depth >= self.depth:
                self.depth = child.depth + 1
        self.key, self._below = _spell(self), tuple(below)

    @property
    def operands(self) -> tuple[Node, ...]:
        return tuple([child for child in self.children if child.kind not in _MARKS])

    def is_a(self, kind: str, *texts: str) -> bool:
        return self.kind == kind and self.text in texts

    def walk(self) -> tuple[Node, ...]:
        """This node and all below it, in the order of the source."""
        return (self, *self._below)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"<{self.kind} {self.key}>"


def empty(place: int) -> Node:
    return Node("empty", "", (), place, place)


def product_of(items: Sequence[Node]) -> Node:
    """The node for a run of a product's children."""
    if len(items) == 1:
        return items[0]
    return Node("product", "", tuple(items), items[0].start, items[-1].end) if items else _NONE


def _usual(*tables: dict[str, str]) -> dict[str, str]:
    return {name: typed for table in tables for typed, name in reversed(table.items())}


_SIGNS = _usual(
    vocabulary.ADDITIONS, vocabulary.SET_OPERATIONS, vocabulary.PRODUCTS, vocabulary.LATTICE
)
_SPELLINGS = {
    "letter": _usual(vocabulary.LETTERS) | {"e": "e"},
    "symbol": _SIGNS | _usual(vocabulary.SYMBOLS) | {"*": "*", "cdot": r"\cdot"},
    "sign": _SIGNS,
    "relation": _usual(vocabulary.RELATIONS),
    "separator": _usual(vocabulary.SEPARATORS),
}
_OPENING, _CLOSING = _usual(vocabulary.OPENING), _usual(vocabulary.CLOSING)
_BRACKETS = {name: (_OPENING[a], _CLOSING[b]) for (a, b), name in vocabulary.BRACKETS.items()}
_BRACKETS |= {"||": ("|", "|"), "norm": (r"\|", r"\|")}


@lru_cache(maxsize=4096)
def _spell_leaf(kind: str, text: str) -> str:
    match kind:
        case "separator" if text.startswith("text:"):
            return rf"\text{{ {text.removeprefix('text:')} }}"
        case "word":
            return rf"\mathrm{{{text}}}"
        case "function":
            return f"\\{text}" if f"\\{text}" in vocabulary.FUNCTIONS else text
    return _SPELLINGS[kind].get(text, text) if kind in _SPELLINGS else text


def _spell(node: Node) -> str:
    kind, text, parts = node.kind, node.text, [child.key for child in node.children]
    match kind:
        case "font" | "accent":
            return f"\\{text}{{{parts[0]}}}"
        case "frac" | "binom":
            return f"\\{kind}{{{parts[0]}}}{{{parts[1]}}}"
        case "root":
            return rf"\sqrt[{parts[1]}]{{{parts[0]}}}" if parts[1] else rf"\sqrt{{{parts[0]}}}"
        case "script":
            base = f"{{{parts[0]}}}" if node.children[0].kind == "script" else parts[0]
            _, sub, sup = parts
            return base + text + (sub and f"_{{{sub}}}") + (sup and f"^{{{sup}}}")
        case "factorial":
            return f"{parts[0]}!"
        case "group":
            return f"{{{parts[0]}}}"
        case "bracket":
            opening, closing = _BRACKETS[text]
            space = " " if opening[-1].isalpha() or parts[0][:1] == "|" else ""
            return f"{opening}{space}{parts[0]}{space}{closing}"
        case "signed":
            return _SIGNS[text] + " " * text.isalpha() + parts[0]
        case "product" if _SIGNS["*"] in parts:
            return " ".join(item.key for item in _without_idle_dots(node.children))
        case "product":
            return " ".join(parts)
    return " ".join(filter(None, parts))


def _without_idle_dots(items: tuple[Node, ...]) -> Iterator[Node]:
    """`a \\cdot b` is `a b`, unless the dot ends a divisor or an argument, or averts a call."""
    needed = False
    for item, after in zip(items, [*items[1:], items[-1]], strict=True):
        head, next_head = (n.children[0] if n.kind == "script" else n for n in (item, after))
        if not item.is_a("sign", "*"):
            needed |= head.kind in ("function", "sign", "word", "font", "symbol")
        elif not needed and next_head.kind not in ("bracket", "number", "signed", "frac"):
            continue
        yield item


_NONE = empty(0)
