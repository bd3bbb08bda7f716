"""Makes one formula of each condition in a directive's list, such as `m, n positive integers`."""

import re
from collections.abc import Iterator

from symbounds.errors import InputError
from symbounds.notation.formulas.words import split_letters
from symbounds.papers.tex.ranges import is_name, is_shared
from symbounds.papers.tex.signs import SIGNS

RELATION = re.compile(
    r":=|[<>!=]=|[<>=≤≥≠∈⩽⩾]|\\(?:[lg]eq?(?:q|slant)?|[lg]t|neq?|in|coloneqq?|triangleq)(?![a-z])"
)
NAME = re.compile(r"(?:[^\W\d]|\\[A-Za-z])[^<>=]*")
_LINK = re.compile(r"(.+?)\s*(<=?|≤|\\leq?(?:slant)?(?![a-z]))\s*(.+)")
_KINDS = {
    "positive": "> 0",
    "negative": "< 0",
    "nonnegative": r"\ge 0",
    "nonpositive": r"\le 0",
    "nonzero": r"\ne 0",
    "integer": r"\in \mathbb{Z}",
    "whole": r"\in \mathbb{Z}",
    "natural": r"\in \mathbb{N}",
    "real": r"\in \mathbb{R}",
}
_KIND = rf"(?:strictly )?(?:non-)?(?:{'|'.join(_KINDS)}|zero)s?\b(?: (?:number|constant)s?\b)?"
_AFTER = re.compile(rf"(.*?\S) +(?:(?:is|are|be) )?(?:an? )?((?:{_KIND} ?)+)", re.IGNORECASE)
_BEFORE = re.compile(rf"(?:an? )?((?:{_KIND} )+)(?!{_KIND})(.+)", re.IGNORECASE)
_SHORT_WORDS = {"is", "an", "of", "if", "or", "by", "to", "as", "all", "any", "for", "not", "the"}
_BESIDE = re.compile(r"(?<=[\w})\]] )[A-Za-z]{2,}|(?<![\\A-Za-z_^])[A-Za-z]{2,}(?= [\w])")
_BOUNDED = re.compile(r"(.+?)\\in\s*(\\mathbb\s*\{?[NZR]\}?)_\{\s*((?:>|\\geq?)\s*[^{}]+)\}")
_LISTED = re.compile(r"(.+?)\\in\s*\\\{((?:\s*(?:[-+]|\\pm)?\s*[\d./]+\s*,?)+)\\\}")
_DISTINCT = re.compile(r"(.+?)\s*\\neq?\b\s*(.+?)\s*(\\in\b.+)")


def conditions_in(items: list[str]) -> list[str]:
    """Raises InputError if an item is no condition."""
    bare, kinds = _without_kinds(items)
    for item in bare:
        _require_no_words(item)
    settled = {name for name, _ in kinds}
    related = [at for at, item in enumerate(bare) if RELATION.search(item)]
    kept = [
        item
        for at, item in enumerate(bare)
        if at in related or item not in settled or _shares_a_relation(at, items, related)
    ]
    found = _distributed(_with_shared_ranges(kept)) + [f"{name} {kind}" for name, kind in kinds]
    return [part for item in found for part in _spelt_out(item)]


def _shares_a_relation(at: int, items: list[str], related: list[int]) -> bool:
    """As `m` does in `m, n > 0 integers`, but not in `m integer, x > 0`."""
    end = next((later for later in related if later > at), at)
    return end > at and not any(map(_AFTER.fullmatch, items[at:end]))


def _without_kinds(items: list[str]) -> tuple[list[str], list[tuple[str, str]]]:
    """The items without words such as "positive", and each name with what these say of it."""
    bare, kinds = [], list[tuple[str, str]]()
    names, words = [], ""
    for at, item in enumerate(items):
        before = _BEFORE.fullmatch(item)
        after = None if before else _AFTER.fullmatch(item)
        if before:
            words, item = before.groups()
        elif after:
            item, words = after.groups()
        elif words and RELATION.search(item):
            raise InputError(f"it is not clear whether '{item}' is said of the names before it")
        bare.append(item)
        sides = [side.strip() for side in RELATION.split(item)]
        names += [side for side in sides if is_name(side)][len(sides) > 2 and is_name(sides[0]) :][
            :1
        ]
        if after or len(sides) > 1 or at == len(items) - 1:
            said = re.findall("|".join(_KINDS), words.lower().replace("non-", "non"))
            kinds += [(name, _KINDS[word]) for name in names for word in said]
            if words and not (names and said):
                raise InputError(f"it is not clear what '{words.strip()}' is said of")
            names, words = [], ""
    return bare, kinds


def _require_no_words(item: str) -> None:
    """They would pass for products of letters."""
    for word in _BESIDE.findall(re.sub(r"\\(?:text|math|operator)\w+\{[^{}]*\}", "x", item)):
        if word.lower() in _SHORT_WORDS or split_letters(word.lower(), False)[0][0] == "word":
            raise InputError(f"'{item}' is no condition: the word '{word}' is not read")


def _spelt_out(item: str) -> Iterator[str]:
    """Memberships that a formula cannot have, as ones that it can."""
    if match := _DISTINCT.fullmatch(item):
        first, second, where = match.groups()
        yield rf"{first} \ne {second}"
        for name in (first, second):
            yield from _spelt_out(f"{name} {where}")
    elif match := _BOUNDED.fullmatch(item):
        yield from (rf"{match[1]}\in {match[2].replace('N', 'Z')}", f"{match[1]}{match[3]}")
    elif (match := _LISTED.fullmatch(item)) and re.sub(r"\s", "", match[2]) != "0,1":
        members = re.sub(r"\\pm([^,]*)", r"\1,-\1", match[2].replace("+", "")).split(",")
        gaps = (f"({match[1]}- {member.strip()})".replace("- -", "+ ") for member in members)
        yield r" \cdot ".join(gaps) + " = 0"
    else:
        yield item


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
    if match is None or len(RELATION.findall(item)) > 1:
        return "", "", ""
    return match[1], SIGNS[match[2]], match[3]


def _distributed(items: list[str]) -> list[str]:
    """`a, b > 0` says `a > 0` and `b > 0`."""
    givens, condition = [], None
    for item in reversed(items):
        if relation := RELATION.search(item):
            givens.append(item)
            condition = item[relation.start() :]
        elif condition is None or not NAME.fullmatch(item):
            raise InputError(f"'{item}' is no condition")
        else:
            givens.append(f"{item} {condition}")
    return givens[::-1]
