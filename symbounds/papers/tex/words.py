"""Finds the words in a row of a display: its side remark, and those that join its clauses."""

import re
from itertools import takewhile

from symbounds.papers.tex.rows import Item, Row, joined, rows_of
from symbounds.papers.tex.signs import BLANKS, SIGNS
from symbounds.papers.tex.tidying import is_text, tidy
from symbounds.papers.tex.tokens import Token, Unreadable, fragment, render
from symbounds.papers.tex.vocabulary import commands

_CONDITION = re.compile(
    r"(?:for|if|iff|when|whenever|where|with|and|or|but|then|so|hence|thus|therefore|such|subject"
    r"|provided|assuming|given|otherwise|unless|holds|is|are|implies|which|there|almost|on|in|at"
    r"|vs|versus|whp|uniformly|while|whereas|as long as)(?![\w-])"
    r"|(?:s\.\s?t|w\.p|w\.h\.p|a\.s|a\.e|i\.e)\b|\$?\\forall",
    re.IGNORECASE,
)
_REASON = re.compile(
    r"(?:by|since|as(?! long)|because|using|from|due|via|see|cf)\b|\$?\\because", re.I
)
_BARE_WORDS = re.compile(r"for|all|if|and|where|when|s\.t\.|w\.p\.|w\.h\.p\.|a\.s\.|i\.e\.")
_MODULO = re.compile(r"[([ ]*\$?(?:\\[pb]?)?mod\b")
_TAG = re.compile(r"\(\$(?:[a-z]|[ivx]+|[\d.]+|\*+|\\star|\\dagger)\$\)")
_REMARK_MARKS = commands("triangleright blacktriangleright vartriangleright rhd")
_EVENT_HEADS = commands("Pr mathbb mathbf mathrm mathbbm mathds operatorname") | {"P", "p", "I"}
_EXPLAINS = re.compile(r"\$[^$=<>\\]*\$,")  # "for odd $k$, ..." goes on to a fact


def find_words(row: Row, *, alone: bool) -> None:
    """Moves a reason at the row's end to its remarks, and marks the other words as such."""
    _find_bare_words(row.items)
    _take_remark(row, alone)
    if not any(is_text(item.tokens[0]) for item in row.items):
        return
    items: list[Item] = []
    for item, after in zip(row.items, [*row.items[1:], None], strict=False):
        is_words = _is_words(items[-1] if items else None, item, after)
        items += _spoken(item) if is_words else [item]
    row.items = items


def _text(words: str, instead_of: Item) -> Item:
    token = Token(rf"\text{{{words}}}", instead_of.tokens[0].place, words)
    return Item("operand", [token], instead_of.space)


def _find_bare_words(items: list[Item]) -> None:
    r"""Words that are typed as mathematics: `\quad s.t. \quad`, `\mathrm{for}`."""
    for index, first in enumerate(items):
        if first.text == r"\mathrm" and index + 1 < len(items):
            inside = items[index + 1].tokens[1:-1]
            words = " ".join("".join(" " if t.text in BLANKS else t.text for t in inside).split())
            if _CONDITION.match(words) and words not in ("in", "on", "at"):
                items[index : index + 2] = [_text(words, first)]
        elif first.text.isalpha() and (index == 0 or first.wide or first.spaced):
            for size in (6, 4, 1):
                words = "".join(item.text for item in items[index : index + size])
                if _BARE_WORDS.fullmatch(words):
                    items[index : index + size] = [_text(words, first)]
                    break


def _take_remark(row: Row, alone: bool) -> None:
    items = row.items
    end = len(items) - (bool(items) and items[-1].kind == "punctuation")
    for index, item in enumerate(items[:end]):
        bracket = index == end - 1 and _is_bracket_apart(items[:index], item)
        if item.text in _REMARK_MARKS and item.apart and index:
            row.remarks.append(_as_prose(items[index + 1 : end]) if index + 1 < end else "")
            del items[index:end]
            return
        if not (bracket or is_text(item.tokens[0]) or item.text == r"\because"):
            continue
        if index and _wants_operand(items[index - 1]) and item.cells < 2:
            continue
        rest = items[index:end]
        said = _as_prose(rest)
        if _MODULO.match(said):
            continue
        if condition := _condition(said, item, unlabelled=alone and bracket and index > 0):
            items[index:end] = [_text(condition, item)]
            return
        if _is_remark(said, rest, first=index == 0):
            row.remarks.append(said)
            del items[index:end]
            return


def _is_bracket_apart(before: list[Item], item: Item) -> bool:
    r"""A thin space is enough to set off `\ (x > 0)`, unless it is the event of a probability."""
    if item.text not in ("(", r"\left(", "["):
        return False
    related = item.spaced and item.text != "[" and any(t.text in SIGNS for t in item.tokens)
    stated = any(other.kind == "sign" for other in before)
    last = takewhile(lambda other: other.kind == "operand", reversed(before))
    return item.apart or (related and stated and all(i.text not in _EVENT_HEADS for i in last))


def _wants_operand(item: Item) -> bool:
    return item.kind in ("sign", "operator") or item.text in ("^", "_")


def _condition(said: str, item: Item, *, unlabelled: bool) -> str | None:
    """A condition in brackets without them. After a one-line formula `(x > 0)` is one too."""
    inner = said[1:-1].strip()
    if said[:1] + said[-1:] != "()" or "$" not in inner or _EXPLAINS.search(inner):
        return None
    if _CONDITION.match(inner):
        return inner
    related = any(token.text in SIGNS for token in item.tokens)
    return f"for {inner}" if unlabelled and related and not _is_worded(item) else None


def _is_worded(item: Item) -> bool:
    return any(is_text(token) or token.text == r"\because" for token in item.tokens)


def _is_remark(said: str, rest: list[Item], *, first: bool) -> bool:
    item = rest[0]
    if not _is_worded(item):  # a bracket, which may also be a factor
        related = any(token.text in SIGNS for token in item.tokens)
        return related or (not first and (item.cells > 1 or bool(_TAG.fullmatch(said))))
    only_words = all(is_text(other.tokens[0]) for other in rest)
    if item.text in ("(", r"\left(", "["):  # `(1 + \text{Var}(x))` is a factor.
        return not first or bool(_REASON.match(said[1:].lstrip()))
    if said[0] in "([":
        return only_words or (not first and said[-1] in ")]")
    if _REASON.match(said):
        return only_words or not first
    set_apart = item.cells > 1 or (item.apart and not first)
    return only_words and set_apart and not _CONDITION.match(said)


def _as_prose(items: list[Item]) -> str:
    tokens = joined(items)
    brackets = ("", "")
    if items[0].text in ("(", r"\left(", "[") and len(tokens) > 1:
        tokens, brackets = tokens[1:-1], ("(", ")")
    parts, formula = [], list[Token]()
    for token in [*tokens, None]:
        if token is not None and not is_text(token):
            formula.append(token)
            continue
        if any(other.text not in BLANKS for other in formula):
            latex = render(formula).strip()
            closing = ")" * (latex.endswith(")") and latex.count(")") > latex.count("("))
            latex = latex.removesuffix(closing)
            parts.append((f"${latex}$" if latex else "") + closing)
        parts += [token.note] if token else []
        formula = []
    return " ".join(parts).join(brackets).replace("( ", "(").replace(" )", ")")


def _is_words(before: Item | None, item: Item, after: Item | None) -> bool:
    r"""Tells words, such as "for all", from a name, such as `\text{Var}`."""
    if not is_text(item.tokens[0]) or (before and _wants_operand(before)):
        return False
    words = item.words
    if _CONDITION.match(words):
        return "$" in words or after is None or after.kind != "sign" or after.apart
    if after is not None:
        applied = after.text.removeprefix(r"\left") in ("(", "[") and not after.apart
        if applied or _wants_operand(after):
            return False
    set_off = item.wide or before is None or before.kind != "operand"
    stands_alone = after.wide if after else before is not None
    return set_off and (stands_alone or " " in words or words.endswith((":", ")")))


def _spoken(item: Item) -> list[Item]:
    """The words of a text, and the formulas between them."""
    place, items = item.tokens[0].place, []
    for index, part in enumerate(item.words.split("$")):
        if index % 2:
            try:
                items += [i for row in rows_of(tidy(fragment(part, place))) for i in row.items]
            except Unreadable:
                return [Item("words", item.tokens, item.space)]
        elif part.strip():
            items.append(Item("words", [Token(r"\text", place, part.strip())]))
    if items:
        items[0].space = [*item.space, Token(r"\quad", place)]
    return items
