"""Reads `% symbounds:` comments."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches

from symbounds.errors import InputError
from symbounds.notation.formulas.habits import Habits
from symbounds.papers.tex.document import Directive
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
_SHAPE = re.compile(r"(always\b)?\s*(log\s+base(?![a-z])|[a-z]*)\s*(.*)", re.IGNORECASE)
_SECOND = re.compile(r"[,;]\s*(?:always\s+)?(?:given|integers?|let|use|functions?|habit)\s+\S")
_RELATION = re.compile(r"[<>=≤≥≠∈⩽⩾]|\\(?:[lg]eq?(?:q|slant)?|[lg]t|neq?|in|coloneqq?)(?![a-z])")
_NAME = re.compile(r"(?:[^\W\d]|\\[A-Za-z])[^<>=]*")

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
        items = _items(kind, fragment(rest, comment.place), expand)
    except InputError as error:
        example = f'; write for example "{_EXAMPLES[kind]}"' if kind in _EXAMPLES else ""
        raise InputError(f"{comment.place}: {error}{example}") from None
    return Directive(kind, tuple(items), comment.place, always=bool(shape[1]))


def _unknown(word: str) -> str:
    if near := get_close_matches(word, [*_EXAMPLES, "always"], 1, 0.55):
        return f"unknown directive {word!r}; did you mean {near[0]!r}?"
    problem = f"unknown directive {word!r}" if word else "the directive is empty"
    return f"{problem}; the directives are {', '.join(_EXAMPLES)}"


def _items(kind: str, tokens: list[Token], expand: Expand) -> list[str]:
    if kind == "skip":
        return []  # Words after it are the author's reason.
    if kind in ("use", "habit"):
        names = re.sub(r"\\(?:eq|c|C)?ref\{([^{}]*)\}", r"\1", render(tokens))
        items = [name.strip() for name in names.split(",")]
    else:
        tokens = expand([token for token in tokens if token.text != "$"])
        if broken := [token.note for token in tokens if token.text == BROKEN]:
            raise InputError(broken[0])
        items = _split(tokens)
    if len(items) > 1 and not items[-1]:
        items.pop()
    if not all(items):
        raise InputError(f"{kind!r} lacks an item")
    if kind == "given":
        return _distributed(items)
    if kind in ("log base", "habit"):
        Habits.of(items if kind == "habit" else f"log base {', '.join(items)}")
    if kind in ("integer", "function"):  # `integer m n` names two.
        items = [n for item in items for n in ([item] if "\\" in item else item.split())]
    for item in items:
        if kind == "let" and not re.fullmatch(r"[^<>=]+(?:=|\\coloneqq?)[^=]+", item):
            raise InputError(f"'{item}' is no definition")
        if kind in ("integer", "function") and (_RELATION.search(item) or not _NAME.match(item)):
            raise InputError(f"'{item}' is no name")
    return items


def _split(tokens: list[Token]) -> list[str]:
    items: list[list[Token]] = [[]]
    depth = 0
    for token, change in zip(tokens, nesting(tokens), strict=True):
        depth += change
        if token.text in (",", ";") and depth == 0:
            items.append([])
        else:
            items[-1].append(token)
    if depth:
        raise InputError("the brackets do not match")
    return [render(item).removesuffix(".") for item in items]


def _distributed(items: list[str]) -> list[str]:
    """`a, b > 0` says `a > 0` and `b > 0`."""
    givens, condition = [], None
    for item in reversed(items):
        if relation := _RELATION.search(item):
            givens.append(item)
            condition = item[relation.start() :]
        elif condition is None or not _NAME.fullmatch(item):
            raise InputError(f"'{item}' is no condition")
        else:
            givens.append(f"{item} {condition}")
    return givens[::-1]
