"""Settles the tokens whose part depends on their neighbours: bars, prose, gaps and lone signs."""

from collections.abc import Iterator
from itertools import accumulate, groupby

from symbounds.notation.formulas.bars import settle_bars
from symbounds.notation.formulas.errors import FormulaError
from symbounds.notation.formulas.tokens import (
    CLOSERS,
    EDGE,
    ENDS_OPERAND,
    OPENERS,
    STARTS_OPERAND,
    Token,
    with_neighbours,
)
from symbounds.notation.formulas.vocabulary import CONNECTIVES

_INFIXES = ("ADD", "SET", "TIMES", "LATTICE", "RELATION")
_AFTER_A_SET = ("EDGE", "SEPARATOR")


def settle(tokens: list[Token], source: str) -> list[Token]:
    _drop_closing_punctuation(tokens)
    for before, token, after in with_neighbours(tokens):
        if token.type == "PROSE":
            _settle_prose(before, token, after)
        elif token.type in ("ADD", "TIMES") or token.text == "perp":
            _settle_sign(before, token, after, source)
    texts = {token.text for token in tokens}
    if "wedge" in texts:
        _find_conjunctions(tokens, source)
    if "|" in texts:
        _loosen_mids(tokens)
    if "in" in texts:
        _turn_outward_brackets(tokens)
    if "|" in texts or "||" in texts:
        tokens = settle_bars(tokens, source)
    if "quad" not in texts:
        return tokens
    _require_clear_rows(tokens, source)
    return list(_without_idle_gaps(tokens))


def _drop_closing_punctuation(tokens: list[Token]) -> None:
    """Wikipedia's formulas have it inside the braces of `{\\displaystyle ...}`."""
    braced = len(tokens) > 2 and (tokens[0].type, tokens[-1].type) == ("BEGIN", "END")
    last = -1 - braced
    while tokens and tokens[last].type == "SEPARATOR" and tokens[last].text in (*",;.", "quad"):
        del tokens[last]


def _settle_prose(before: Token, token: Token, after: Token) -> None:
    """Prose is a quantity in `\\text{excess risk} \\le 1`, and a separator in `\\text{ for }`."""
    words = token.text.split()
    is_remark = words[0].lower().rstrip(",:") in CONNECTIVES or words[0].startswith(("(", "["))
    attached = before.type in ENDS_OPERAND and not token.text[0].isspace()
    operand = before.type in _INFIXES or after.type in (*_INFIXES, "SUB", "SUP") or attached
    alone = before.type in OPENERS and after.type in CLOSERS
    if alone or before.type in ("ADD", "TIMES") or (operand and not is_remark):
        token.type, token.kind, token.text = "LEAF", "word", " ".join(words)
    else:
        token.type, token.kind, token.text = "SEPARATOR", "separator", "text:" + " ".join(words)


def _settle_sign(before: Token, token: Token, after: Token, source: str) -> None:
    """A sign that joins nothing is a symbol, as in `w^*`, `(x)_+` and `\\|\\cdot\\|`."""
    opens = before.type in OPENERS or (before.type == "SEPARATOR" and not before.is_gap)
    closes = after.type in CLOSERS or (after.type == "SEPARATOR" and not after.is_gap)
    is_dot = source.startswith((r"\cdot", "·", "⋅"), token.start)
    if token.type == "TIMES":
        in_bars = is_dot and before.type == after.type == "BAR" and _is_first_bar(before, source)
        lone = opens or in_bars or (closes and before.text == "*")
    else:
        lone = opens and closes
    if lone:
        token.type, token.kind = "LEAF", "symbol"
        token.text = "cdot" if is_dot else token.text


def _find_conjunctions(tokens: list[Token], source: str) -> None:
    """Between two relations `\\land` is "and", while `\\wedge` may still be a minimum."""
    depths = accumulate((token.type in OPENERS) - (token.type in CLOSERS) for token in tokens)
    marks = [
        token
        for token, depth in zip(tokens, depths, strict=True)
        if not depth and token.type in ("RELATION", "LATTICE", "SEPARATOR") and not token.is_gap
    ]
    for before, token, after in with_neighbours(marks):
        if before.type == after.type == "RELATION" and source.startswith(r"\land", token.start):
            token.type, token.kind, token.text = "SEPARATOR", "separator", "text:and"


def _loosen_mids(tokens: list[Token]) -> None:
    """Some authors write `\\mid x \\mid`. It shows where a `\\mid` has nothing to its left."""
    mids = [
        (before, token)
        for before, token, _ in with_neighbours(tokens)
        if (token.type, token.text) == ("SEPARATOR", "|")
    ]
    opens = any(
        before.type in (*_INFIXES, *OPENERS, "EDGE") or before.text in ("log", "ln")
        for before, _ in mids
    )
    if opens and len(mids) % 2 == 0:
        for _, mid in mids:
            mid.type, mid.kind = "BAR", ""


def _turn_outward_brackets(tokens: list[Token]) -> None:
    """The French `x \\in ]0, 1[` is `x \\in (0, 1)`."""
    depth = 0  # of brackets, from that which opens an interval
    for before, token, after in with_neighbours(tokens):
        is_square = token.text == "["
        if is_square and not depth and (before.type, before.text) == ("RELATION", "in"):
            token.type, token.text, depth = "OPEN", "[" if token.type == "OPEN" else "(", 1
        elif is_square and depth == 1 and token.type == "OPEN" and after.type in _AFTER_A_SET:
            token.type, token.text, depth = "CLOSE", "(", 0
        elif depth:
            depth += (token.type in OPENERS) - (token.type in CLOSERS)


def _is_first_bar(bar: Token, source: str) -> bool:
    return source.count(source[bar.start : bar.end], 0, bar.start) % 2 == 0


def _require_clear_rows(tokens: list[Token], source: str) -> None:
    """In `x > 0 \\quad -1 < y`, the minus may go on with one relation or start another."""
    related, last = False, EDGE
    for is_gap, run in groupby(tokens, lambda token: token.is_gap):
        if is_gap:
            continue
        row = list(run)
        relates = any(token.type == "RELATION" for token in row)
        aligned = "&" in source[last.end : row[0].start]
        if related and relates and last.type in ENDS_OPERAND and row[0].text == "-" and not aligned:
            reason = "this minus may start a new relation; put a comma before it, or close the gap"
            raise FormulaError(source, row[0].start, reason)
        related, last = related or relates, row[-1]


def _without_idle_gaps(tokens: list[Token]) -> Iterator[Token]:
    """A wide gap or a new line separates two operands, and is nothing beside a sign."""
    before, gap = EDGE, None
    for token in tokens:
        if token.is_gap:
            gap = gap or token
            continue
        if gap and before.type in ENDS_OPERAND and token.type in STARTS_OPERAND:
            yield gap
        yield token
        before, gap = token, None
