"""Settles the tokens whose part depends on their neighbours: bars, prose, gaps and lone signs."""

from collections.abc import Iterator

from symbounds.notation.formulas.errors import FormulaError
from symbounds.notation.formulas.tokens import (
    CLOSERS,
    ENDS_OPERAND,
    OPENERS,
    STARTS_OPERAND,
    Token,
)
from symbounds.notation.formulas.vocabulary import CONNECTIVES

_EDGE = Token("EDGE", "", 0, 0)
_INFIXES = ("ADD", "SET", "TIMES", "LATTICE", "RELATION")
_MAX_TRIES = 2_000  # beyond one for each bar


def settle(tokens: list[Token], source: str) -> list[Token]:
    while tokens and tokens[-1].type == "SEPARATOR" and tokens[-1].text in (*",;.", "quad"):
        tokens.pop()
    for before, token, after in _with_neighbours(tokens):
        if token.type == "PROSE":
            _settle_prose(before, token, after)
        elif token.type in ("ADD", "TIMES") or token.text == "perp":
            _settle_sign(before, token, after, source)
    if any(token.type == "BAR" for token in tokens):
        solid = [token for token in tokens if not token.is_gap]
        for bars in _bars_by_level(solid):
            _pair(bars, source)
    return list(_without_idle_gaps(tokens))


def _with_neighbours(tokens: list[Token]) -> Iterator[tuple[Token, Token, Token]]:
    return zip([_EDGE, *tokens], tokens, [*tokens[1:], _EDGE], strict=False)


def _settle_prose(before: Token, token: Token, after: Token) -> None:
    """Prose is a quantity in `\\text{excess risk} \\le 1`, and a separator in `\\text{ for }`."""
    words = token.text.split()
    is_remark = words[0].lower().rstrip(",:") in CONNECTIVES or words[0].startswith(("(", "["))
    attached = before.type in ENDS_OPERAND and not token.text[0].isspace()
    operand = before.type in _INFIXES or after.type in (*_INFIXES, "SUB", "SUP") or attached
    alone = before.type in OPENERS and after.type in CLOSERS
    if alone or (operand and not is_remark):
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


def _is_first_bar(bar: Token, source: str) -> bool:
    return source.count(source[bar.start : bar.end], 0, bar.start) % 2 == 0


def _without_idle_gaps(tokens: list[Token]) -> Iterator[Token]:
    """A wide gap or a new line separates two operands, and is nothing beside a sign."""
    before, gap = _EDGE, None
    for token in tokens:
        if token.is_gap:
            gap = gap or token
            continue
        if gap and before.type in ENDS_OPERAND and token.type in STARTS_OPERAND:
            yield gap
        yield token
        before, gap = token, None


_Bar = tuple[Token, Token, Token]  # with the tokens before and after it


def _bars_by_level(tokens: list[Token]) -> Iterator[list[_Bar]]:
    """The bars directly inside each pair of brackets or braces."""
    levels: list[list[_Bar]] = [[]]
    for before, token, after in _with_neighbours(tokens):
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
