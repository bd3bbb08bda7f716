"""Tells which vertical bars open, which close, and which separate."""

from collections.abc import Iterator

from symbounds.notation.formulas.errors import FormulaError
from symbounds.notation.formulas.tokens import (
    CLOSERS,
    ENDS_OPERAND,
    OPENERS,
    STARTS_OPERAND,
    Token,
    with_neighbours,
)

_Bar = tuple[Token, Token, Token]  # with the tokens before and after it
_MAX_TRIES = 2_000  # beyond one for each bar


def settle_bars(tokens: list[Token], source: str) -> list[Token]:
    _loosen_unmatched(tokens)
    for bars in _bars_by_level([token for token in tokens if not token.is_gap]):
        _pair(bars, source)
    return [token for token in tokens if token.type != "BAR"]


def _loosen_unmatched(tokens: list[Token]) -> None:
    """Authors also write `\\lvert` and `\\bigr|` for the bar of a condition."""
    unclosed: list[Token] = []
    for token in tokens:
        if token.type in OPENERS:
            unclosed.append(token)
        elif token.type in CLOSERS and token.text == "|":
            if unclosed and unclosed[-1].text == "|":
                unclosed.pop()
            else:
                token.type = "BAR"
        elif token.type in CLOSERS:
            while unclosed and (opener := unclosed.pop()).text == "|":
                opener.type = "BAR"


def _bars_by_level(tokens: list[Token]) -> Iterator[list[_Bar]]:
    """The bars directly inside each pair of brackets or braces."""
    levels: list[list[_Bar]] = [[]]
    for before, token, after in with_neighbours(tokens):
        if token.type == "BAR":
            levels[-1].append((before, token, after))
        elif token.type in OPENERS:
            levels.append([])
        elif token.type in CLOSERS and len(levels) > 1:
            yield levels.pop()
    yield from levels


def _pair(bars: list[_Bar], source: str) -> None:
    """Make each bar an opening one, a closing one or a separator. A bar closes if it can."""
    if not bars:
        return
    pairings = _pairings(bars)
    roles = next(pairings, None)
    place = bars[0][1].start
    if roles is None and len(bars) == 2 and bars[0][1].end == bars[1][1].start:
        (before, bar, _), (_, _, after) = bars  # The two bars of KL(p||q) are one separator.
        if before.type in ENDS_OPERAND and after.type in STARTS_OPERAND:
            bar.type, bar.kind, bar.text = "SEPARATOR", "separator", "||"
            return
    advice = r"write \lvert and \rvert, or \left| and \right|"
    if roles is None:
        raise FormulaError(source, place, f"these bars do not pair up; {advice}")
    # Read from the left, |a + 2|b| - c| has |- c| as a factor, which few would mean.
    strained = any(
        role == "OPEN" and before.type in ENDS_OPERAND and after.type == "ADD"
        for role, (before, _, after) in zip(roles, bars, strict=True)
    )
    if strained and next(pairings, None):
        raise FormulaError(source, place, f"these bars pair up in more than one way; {advice}")
    for role, (_, bar, _) in zip(roles, bars, strict=True):
        bar.type, bar.kind = role, "separator"


def _pairings(bars: list[_Bar]) -> Iterator[list[str]]:
    """Each way to give the bars their roles. Only a bar with no possible partner separates."""
    odd: set[tuple[str, str]] = set()
    for _, bar, _ in bars:
        odd ^= {(bar.text, bar.kind)}
    roles: list[str] = []
    # The index of a bar, the role of the one before it, the bars still open, those left over.
    stack: list[tuple[int, str, tuple[tuple[str, str], ...], set[tuple[str, str]]]]
    stack = [(0, "", (), odd)]
    for _ in range(len(bars) + _MAX_TRIES):
        if not stack:
            return
        index, last_role, unclosed, spare = stack.pop()
        roles[max(index - 1, 0) :] = [last_role] if index else []
        if index == len(bars):
            if not unclosed:
                yield list(roles)
            continue
        before, bar, after = bars[index]
        shape = (bar.text, bar.kind)
        follows = last_role == "CLOSE" if before.type == "BAR" else before.type in ENDS_OPERAND
        follows &= before.kind != "function"
        precedes = after.type in STARTS_OPERAND or after.type in ("ADD", "BAR")
        if follows and precedes and not unclosed and shape in spare:
            stack.append((index + 1, "SEPARATOR", unclosed, spare - {shape}))
        if precedes and len(unclosed) < len(bars) - index:
            stack.append((index + 1, "OPEN", (*unclosed, shape), spare))
        if follows and unclosed[-1:] == (shape,):
            stack.append((index + 1, "CLOSE", unclosed[:-1], spare))
