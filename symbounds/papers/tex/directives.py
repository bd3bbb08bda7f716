"""Reads `% symbounds:` comments."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import accumulate

from symbounds.errors import InputError
from symbounds.notation.formulas.habits import Habits
from symbounds.notation.formulas.vocabulary import LETTERS
from symbounds.papers.tex.document import Directive, Place
from symbounds.papers.tex.ranges import is_name, is_shared
from symbounds.papers.tex.signs import SIGNS, nesting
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
_LINK = re.compile(r"(.+?)\s*(<=?|≤|\\leq?(?:slant)?(?![a-z]))\s*(.+)")
_SPELT = {letter[1:]: letter for letter in LETTERS if len(letter) > 3 or letter == r"\pi"}
_SPELT |= {"eps": r"\epsilon"}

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
        tokens = expand(_with_greek([token for token in tokens if token.text != "$"]))
        if broken := [token.note for token in tokens if token.text == BROKEN]:
            raise InputError(broken[0])
        items = _split(tokens)
    if len(items) > 1 and not items[-1]:
        items.pop()
    if not all(items):
        raise InputError(f"{kind!r} lacks an item")
    if kind == "given":
        return _distributed(_with_shared_ranges(items))
    if kind in ("log base", "habit"):
        Habits.of(items if kind == "habit" else f"log base {', '.join(items)}")
    if kind in ("integer", "function"):  # `integer m n` names two.
        items = [n for item in items for n in ([item] if "\\" in item else item.split())]
    for item in items:
        if kind == "let" and not _is_definition(item):
            raise InputError(f"'{item}' is no definition")
        if kind in ("integer", "function") and (_RELATION.search(item) or not _NAME.match(item)):
            raise InputError(f"'{item}' is no name")
    return items


def _with_greek(tokens: list[Token]) -> list[Token]:
    """A comment may spell a letter as plain text does: `delta`."""
    return [
        token if before in ("{", "_") else replace(token, text=_SPELT.get(token.text, token.text))
        for before, token in zip(["", *(t.text for t in tokens)], tokens, strict=False)
    ]


def _is_definition(item: str) -> bool:
    tokens = fragment(item, Place("", 0))
    depths = accumulate(nesting(tokens))
    outer = render(token for token, depth in zip(tokens, depths, strict=True) if not depth)
    return bool(re.fullmatch(r"[^<>=]+(?:=|\\coloneqq?)[^=]+", outer))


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


def _with_shared_ranges(items: list[str]) -> list[str]:
    """`0 < a, b < 1` says `0 < a < 1` and `0 < b < 1`, and `0 < a, b` says `0 < b` too."""
    items = list(items)
    for start, item in enumerate(items):
        low, sign, name = first = _link(item)
        end = next((i for i in range(start + 1, len(items)) if not is_name(items[i])), len(items))
        names = [name, *items[start + 1 : end]]
        if end == len(items) and is_name(name):
            items[start:] = [f"{low} {sign} {each}" for each in names] if names[1:] else [item]
        elif end < len(items) and is_shared(first, second := _link(items[end])):
            last, other, high = second
            items[start : end + 1] = [f"{low} {sign} {n} {other} {high}" for n in [*names, last]]
    return items


def _link(item: str) -> tuple[str, str, str]:
    match = _LINK.fullmatch(item)
    if match is None or len(_RELATION.findall(item.replace("<=", "<"))) > 1:
        return "", "", ""
    return match[1], SIGNS[match[2]], match[3]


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
