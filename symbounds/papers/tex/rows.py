"""Cuts a formula into rows of items, and sets each row's label and side remark apart."""

import re
from dataclasses import dataclass, field
from typing import Literal

from symbounds.papers.tex import signs
from symbounds.papers.tex.signs import BLANKS, CELL, ROW, SIGNS, THIN, WIDE, nesting
from symbounds.papers.tex.tidying import INTERTEXT, LABEL, TAG, is_text, tidy
from symbounds.papers.tex.tokens import Stream, Token, Unreadable, fragment, render, solid
from symbounds.papers.tex.vocabulary import begins, ends, environment

Kind = Literal["operand", "operator", "sign", "punctuation", "connective", "words"]

# Environments that only lay rows out, with the number of their arguments.
_LAYOUTS = {"aligned": 0, "split": 0, "gathered": 0, "multlined": 0, "alignedat": 1, "array": 1}
_CONDITION = re.compile(
    r"(?:for|if|iff|when|whenever|where|with|and|or|but|then|so|hence|thus|therefore|such|subject"
    r"|provided|assuming|given|otherwise|unless|holds|is|are|implies|which|there|almost|on|in|at"
    r"|vs|versus|whp|uniformly|while|whereas)(?![\w-])|(?:s\.\s?t|w\.p|w\.h\.p|a\.s|a\.e|i\.e)\b|\$?\\forall",
    re.IGNORECASE,
)
_REASON = re.compile(r"(?:by|since|as|because|using|from|due|via|see|cf)\b|\$?\\because", re.I)
_BARE_WORDS = re.compile(r"(?:for|all|if|and|where|when|s\.t\.|w\.p\.|w\.h\.p\.|a\.s\.|i\.e\.)")


@dataclass
class Item:
    """A token outside all brackets, or a bracket with all that it holds."""

    kind: Kind
    tokens: list[Token]
    space: list[Token] = field(default_factory=list)  # the blanks before it

    @property
    def text(self) -> str:
        return self.tokens[0].text

    @property
    def words(self) -> str:
        return self.tokens[0].note

    @property
    def cells(self) -> int:
        return sum(token.text == CELL for token in self.space)

    @property
    def spaced(self) -> bool:
        return any(token.text in THIN and token.text != r"\!" for token in self.space)

    @property
    def wide(self) -> bool:
        texts = [token.text for token in self.space]
        return not WIDE.isdisjoint(texts) or sum(t in THIN - {r"\!", r"\,"} for t in texts) > 1

    @property
    def apart(self) -> bool:
        return self.wide or self.cells > 0


@dataclass
class Row:
    items: list[Item] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    intertext: str = ""  # the words before the row

    @property
    def has_sign(self) -> bool:
        return any(item.kind == "sign" for item in self.items)


def rows_of(tokens: list[Token]) -> list[Row]:
    rows = _split(_without_layouts(tokens))
    for row in rows:
        _find_angles(row.items)
        _find_bare_words(row.items)
        _take_remark(row, alone=len(rows) == 1)
        row.items = _with_words(row.items)
    return rows


def _without_layouts(tokens: list[Token]) -> list[Token]:
    r"""Opens `aligned` and its kin, and mends a `\left( ... \right.` that the next row closes."""
    stream, out = Stream(tokens), []
    opened: list[bool] = []  # for each open bracket or environment, whether it is kept
    cut_at = None
    while stream:
        token = stream.pop()
        text, [change] = token.text, nesting([token])
        if begins(text) and environment(text) in _LAYOUTS and not any(opened):
            if re.match(r"\[[tbc]\]", render(solid(stream.stack[:-5:-1]))):
                stream.optional()
            for _ in range(_LAYOUTS[environment(text)]):
                stream.argument()
            opened.append(False)
            continue
        if change > 0:
            opened.append(True)
        elif change < 0 and opened and (opened[-1] or ends(text)) and not opened.pop():
            continue
        if text == r"\left." and cut_at is not None and any(t.text == ROW for t in out[cut_at:]):
            del out[cut_at]
            cut_at = None
            continue
        if signs.is_sized(text):
            cut_at = len(out) if text == r"\right." else None
        out.append(token)
    return out


def _split(tokens: list[Token]) -> list[Row]:
    changes = nesting(tokens)
    balanced = sum(changes) <= 0
    rows, space = [Row()], list[Token]()
    opened: list[str] = []
    for index, (token, change) in enumerate(zip(tokens, changes, strict=True)):
        text, row = token.text, rows[-1]
        laid_out = text in (ROW, CELL) and not any(t == "{" or begins(t) for t in opened)
        if text == ROW and laid_out and not balanced:
            opened.clear()  # A bracket that is never closed spoils only its own row.
        if text in (LABEL, TAG):
            (row.labels if text == LABEL else row.remarks).append(token.note)
        elif opened:
            row.items[-1].tokens.append(Token(" ", token.place) if laid_out else token)
        elif text in (ROW, INTERTEXT):
            rows.append(Row(intertext=token.note))
            space = []
        elif text in BLANKS:
            space.append(token)
        else:
            row.items.append(Item(_kind(tokens, index), [token], space))
            space = []
        if change > 0:
            opened.append(text)
        elif change < 0 and opened:
            opened.pop()
    return [row for row in rows if row.items or row.labels or row.remarks or row.intertext]


def _kind(tokens: list[Token], index: int) -> Kind:
    text = tokens[index].text
    if index and tokens[index - 1].text in ("^", "_"):
        return "operand"
    if text in SIGNS:
        return "sign"
    if text in signs.CONNECTIVES:
        return "connective"
    if text in signs.PUNCTUATION:
        before = tokens[index - 1].text if index else ""
        after = "".join(token.text for token in tokens[index + 1 : index + 5])
        decimal = text == "." and (after[:1].isdigit() or "." in (before, after[:1]))
        thousands = text == "," and before.isdigit() and re.match(r"\d{3}(?!\d)", after)
        return "operand" if decimal or thousands else "punctuation"
    return "operator" if text in signs.OPERATORS else "operand"


def _find_angles(items: list[Item]) -> None:
    """`<x, y>` is an inner product where one of its ends cannot be a relation."""
    marks = [index for index, item in enumerate(items) if item.kind == "sign"]
    for start, end in reversed(list(zip(marks, marks[1:], strict=False))):
        if end >= len(items) or (items[start].text, items[end].text) != ("<", ">"):
            continue
        inside = items[start + 1 : end]
        outside = items[max(start - 1, 0) : start] + items[end + 1 : end + 2]
        bare = len(outside) < 2 or any(i.kind != "operand" and i.text != "-" for i in outside)
        if bare and [item.text for item in inside].count(",") == 1:
            place = items[start].tokens[0].place
            tokens = [Token(r"\langle", place), *joined(inside), Token(r"\rangle", place)]
            items[start : end + 1] = [Item("operand", tokens, items[start].space)]


def _find_bare_words(items: list[Item]) -> None:
    r"""Words that are typed as mathematics: `\quad s.t. \quad`, `\mathrm{for}`."""
    index = 0
    while index < len(items):
        first, count, words = items[index], 0, ""
        if first.text == r"\mathrm" and index + 1 < len(items):
            inside = items[index + 1].tokens[1:-1]
            words = " ".join("".join(" " if t.text in BLANKS else t.text for t in inside).split())
            count = 2 if _CONDITION.match(words) and words not in ("in", "on", "at") else 0
        elif first.text.isalpha() and (first.wide or first.spaced):
            for size in (6, 4, 1):
                words = "".join(item.text for item in items[index : index + size])
                if _BARE_WORDS.fullmatch(words):
                    count = size
                    break
        if count:
            token = Token(rf"\text{{{words}}}", first.tokens[0].place, words)
            items[index : index + count] = [Item("operand", [token], first.space)]
        index += 1


def joined(items: list[Item]) -> list[Token]:
    tokens: list[Token] = []
    for item in items:
        if tokens and item.space:
            thin = [token for token in item.space if token.text == r"\,"]
            tokens += [Token(" ", item.space[0].place), *thin[:1]]
        tokens += item.tokens
    return tokens


def _as_prose(items: list[Item]) -> str:
    parts = re.split(
        "\0", render(t._replace(text=f"\0{t.note}\0") if is_text(t) else t for t in joined(items))
    )
    for index in range(0, len(parts), 2):
        formula = parts[index].strip()
        opening = "(" if index == 0 and formula.startswith("(") else ""
        rest = formula.removeprefix(opening)
        closing = (
            ")"
            if index == len(parts) - 1 and rest.rstrip(".,").count(")") > rest.count("(")
            else ""
        )
        rest = rest.rstrip(".,").removesuffix(closing).strip()
        parts[index] = opening + (f"${rest}$" if rest else "") + closing
    return " ".join(filter(None, parts)).replace("( ", "(").replace(" )", ")")


def _take_remark(row: Row, *, alone: bool) -> None:
    """Moves a reason at the end of the row to its remarks. A condition stays, out of its brackets."""
    items = row.items
    for index, item in enumerate(items):
        after_operator = index > 0 and items[index - 1].kind in ("sign", "operator")
        if item.kind != "operand" or (index and items[index - 1].text in ("^", "_")):
            continue
        text, bracket = is_text(item.tokens[0]), item.text in ("(", r"\left(", "[")
        if not (text or item.text == r"\because" or (bracket and item.apart)):
            continue
        rest = items[index:]
        stop = rest[-1:] if rest[-1].kind == "punctuation" else []
        rest = rest[: len(rest) - len(stop)]
        said = _as_prose(rest)
        inner = said.lstrip("([ ")
        if (after_operator and not (item.cells > 1 and said != inner)) or re.match(
            r"\$?(\\[pb]?)?mod\b", inner
        ):
            continue
        if said != inner and (len(rest) == 1 or text and said[-1] in ")]" and index):
            worded = text or any(is_text(t) or t.text == r"\because" for t in item.tokens)
            related = any(token.text in SIGNS for token in item.tokens)
            if _CONDITION.match(inner) or (alone and related and not worded and index):
                if "$" in inner and said[0] == "(":
                    lead = "" if _CONDITION.match(inner) else "for "
                    words = lead + inner.removesuffix(")")
                    token = Token(rf"\text{{{words}}}", item.tokens[0].place, words)
                    items[index:] = [Item("operand", [token], item.space), *stop]
                    return
            tag = re.fullmatch(r"\(\$(?:[a-z]|[ivx]+|[\d.]+|\*+|\\star|\\dagger)\$\)", said)
            remark = worded or related or (index > 0 and (bool(tag) or item.cells > 1))
        elif bracket:
            remark = False
        else:
            only_words = all(is_text(other.tokens[0]) for other in rest)
            set_apart = item.apart and (index > 0 or item.cells > 1)
            remark = bool(_REASON.match(said)) and (index > 0 or only_words)
            remark |= only_words and set_apart and not _CONDITION.match(said)
        if remark:
            row.remarks.append(said)
            items[index:] = stop
            return


def _with_words(items: list[Item]) -> list[Item]:
    r"""Tells words, such as "for all", from names, such as `\text{Var}`."""
    result: list[Item] = []
    for index, item in enumerate(items):
        before = result[-1] if result else None
        after = items[index + 1] if index + 1 < len(items) else None
        if not is_text(item.tokens[0]) or (
            before and (before.kind in ("sign", "operator") or before.text in ("^", "_"))
        ):
            result.append(item)
            continue
        named = after is not None and (
            after.kind in ("sign", "operator")
            or after.text in ("^", "_")
            or (after.text.removeprefix(r"\left")[:1] in "([" and not after.apart)
        )
        set_off = item.wide or before is None or before.kind != "operand"
        phrase = (
            " " in item.words
            or item.words[-1] in ":)"
            or after is None
            and before
            or after
            and after.wide
        )
        if (
            _CONDITION.match(item.words)
            and not (after and after.kind == "sign" and "$" not in item.words)
        ) or (set_off and phrase and not named):
            result += _spoken(item)
        else:
            result.append(item)
    return result


def _spoken(item: Item) -> list[Item]:
    """The words of a text, and the formulas between them."""
    place, items = item.tokens[0].place, []
    for index, part in enumerate(item.words.split("$")):
        if index % 2:
            try:
                items += [i for row in _split(tidy(fragment(part, place))) for i in row.items]
            except Unreadable:
                return [Item("words", item.tokens, item.space)]
        elif part.strip():
            items.append(Item("words", [Token(r"\text", place, part.strip())]))
    if items:
        items[0].space = [*item.space, Token(r"\quad", place)]
    return items
