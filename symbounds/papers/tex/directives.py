"""Reads `% symbounds:` comments."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches

from symbounds.errors import InputError
from symbounds.notation.formulas.habits import Habits
from symbounds.papers.tex.conditions import NAME, RELATION, conditions_in
from symbounds.papers.tex.document import Directive, Place
from symbounds.papers.tex.plain import as_latex, with_known_sets
from symbounds.papers.tex.signs import nesting
from symbounds.papers.tex.tokens import BROKEN, Token, fragment, render

_EXAMPLES = {
    "given": r"given 0 < \delta < 1",
    "integer": "integer m, d",
    "let": "let B = M + C",
    "use": "use eq:variance",
    "function": "function f, g",
    "log base": "log base 2",
    "habit": "habit slash wide",
    "skip": "skip",
}
_SHAPE = re.compile(r"(always\b)?[\s:]*(log\s+base(?![a-z])|[a-z]*)[\s:]*(.*)", re.IGNORECASE)
_SECOND = re.compile(r"[,;]\s*(?:always\s+)?(?:given|let|use|functions?|habit)\s+\S")
_MEANT = dict.fromkeys(("assume", "suppose", "for", "where", "if"), "given") | {"define": "let"}

Expand = Callable[[Sequence[Token]], list[Token]]


def read_directive(comment: Token, expand: Expand) -> Directive:
    """Raises an `InputError` that gives the comment's place, if it is malformed."""
    shape = _SHAPE.match(comment.note)
    assert shape is not None  # Every part is optional.
    kind, rest = " ".join(shape[2].lower().split()), shape[3]
    kind = kind.removesuffix("s") if kind.removesuffix("s") in _EXAMPLES else kind
    try:
        if kind not in _EXAMPLES:
            raise InputError(_unknown(kind or rest))
        if kind != "skip" and _SECOND.search(rest):
            raise InputError("each directive needs a comment line of its own")
        if kind == "integer" and RELATION.search(rest):
            kind, rest = "given", f"integer {rest}"
        items = _items(kind, rest, comment.place, expand)
    except InputError as error:
        example = f'; write for example "{_EXAMPLES[kind]}"' if kind in _EXAMPLES else ""
        raise InputError(f"{comment.place}: {error}{example}") from None
    return Directive(kind, tuple(items), comment.place, always=bool(shape[1]))


def _unknown(word: str) -> str:
    if near := get_close_matches(word, [*_EXAMPLES, *_MEANT, "always"], 1, 0.55):
        return f"unknown directive {word!r}; did you mean {_MEANT.get(near[0], near[0])!r}?"
    problem = f"unknown directive {word!r}" if word else "the directive is empty"
    return f"{problem}; the directives are {', '.join(_EXAMPLES)}"


def _items(kind: str, typed: str, place: Place, expand: Expand) -> list[str]:
    if kind == "skip":
        return []  # Words after it are the author's reason.
    if kind in ("use", "habit"):
        names = re.sub(r"\\(?:eq|c|C)?ref\{([^{}]*)\}", r"\1", render(fragment(typed, place)))
        groups = [[name.strip("\"'`. ") for name in re.split(r",? and |,", names)]]
    else:
        tokens = expand(fragment(as_latex(typed), place))
        if broken := [token.note for token in tokens if token.text == BROKEN]:
            raise InputError(broken[0])
        groups = _split(tokens)
    items = [item for group in groups for item in group]
    if not all(items):
        raise InputError(f"{kind!r} lacks an item")
    if kind == "let" and not (RELATION.search(typed := ", ".join(items)) or " be " in typed):
        raise InputError(f"'{typed}' is no definition")
    if kind in ("given", "let"):
        return [found for group in groups for found in conditions_in(group)]
    if kind in ("log base", "habit"):
        Habits.of(items if kind == "habit" else f"log base {', '.join(items)}")
    if kind in ("integer", "function"):  # `integer m n` names two, and `function f(x)` names f.
        items = [re.sub(r"(?<=[\w}])\(.*\)$" * (kind == "function"), "", item) for item in items]
        items = [n for item in items for n in ([item] if "\\" in item else item.split())]
        for item in items:
            if RELATION.search(item) or not NAME.match(item):
                raise InputError(f"'{item}' is no name")
    return items


def _split(tokens: list[Token]) -> list[list[str]]:
    """The items, in groups that may share a relation, as `a, b > 0` and `a; b > 0` do."""
    groups: list[list[list[Token]]] = [[[]]]
    depth = 0
    for token, change in zip(tokens, nesting(tokens), strict=True):
        depth += change
        if token.text not in (",", ";") or depth:
            groups[-1][-1].append(token)
        elif token.text == ";" and RELATION.search(render(groups[-1][-1])):
            groups.append([[]])
        else:
            groups[-1].append([])
    if depth:
        raise InputError("the brackets do not match")
    found = [[with_known_sets(render(item)) for item in group] for group in groups]
    if sum(map(len, found)) > 1 and not found[-1][-1]:
        found[-1].pop()
    return found
