"""Keeps LaTeX to what MathJax and KaTeX both know, and to what Markdown leaves alone."""

import re
from collections.abc import Iterator

from symbounds.display.console import printable

_TOKEN = re.compile(r"\\text\{(?:\\[a-z]+\{\}|\\.|[^{}\\])*\}|\\[A-Za-z]+|\\.|.", re.DOTALL)
_ESCAPED = re.compile(r"\\(textbackslash|textasciicircum|textasciitilde)\{\}|\\(.)")
_NAMED = {"textbackslash": "\\", "textasciicircum": "^", "textasciitilde": "~"}
# A bar would end a cell of a table, and an angle bracket would start a tag.
_SAFE = {"|": r"\vert ", r"\|": r"\Vert ", "<": r"\lt ", ">": r"\gt ", "$": r"\$", "\n": " "}
_SAFE |= {"%": r"\%", "#": r"\#", "`": r"\grave{\ }"}
# The two disagree on escapes within \text, so these characters are set outside it.
_OUTSIDE_TEXT = {char: "\\" + char for char in "#$%&_{}"} | {
    "\\": r"\backslash ",
    "^": r"{}^{\wedge}",
    "~": r"{\sim}",
    "`": r"\grave{\ }",
    "<": r"{\lt}",
    ">": r"{\gt}",
    "|": r"\vert ",
}
_SPECIAL = re.compile(f"([{re.escape(''.join(_OUTSIDE_TEXT))}])")
_OPENS, _CLOSES = ("{", r"\left", r"\begin"), ("}", r"\right", r"\end")
# Where a formula may break, and how wide it must first be. A product is the last resort.
_BREAKS = dict.fromkeys(("+", "-", "=", "<", ">", r"\le", r"\leq", r"\ge", r"\geq"), 18)
_BREAKS |= {r"\,": 30}
_UNSEEN = re.compile(r"\\(left|right|frac|hat|text|displaystyle|math[a-z]+)|[{}^_]")


def one_line(text: str) -> str:
    return re.sub(r"\s+", " ", printable(text))


def words(text: str, command: str = r"\text") -> str:
    """Plain text within a formula."""
    parts = filter(None, _SPECIAL.split(one_line(text)))
    return "".join(_OUTSIDE_TEXT.get(part) or f"{command}{{{part}}}" for part in parts)


def width(latex: str) -> int:
    """Roughly how many characters wide a formula is."""
    return len(re.sub(r"\\[A-Za-z]+", "x", _UNSEEN.sub("", latex)).replace(" ", ""))


def portable(latex: str) -> str:
    tokens = _TOKEN.findall(latex)
    return "".join(
        words(_text_of(token)) if token.startswith(r"\text{") else _SAFE.get(token, token)
        for token in tokens
    ).strip()


def _text_of(token: str) -> str:
    return _ESCAPED.sub(lambda found: _NAMED.get(found[1]) or found[2], token[6:-1])


def runs(latex: str, at_signs: bool = True) -> Iterator[tuple[str, bool]]:
    """A formula cut where a line may break: each run, and whether it is LaTeX or plain text.

    MathJax breaks no lines itself, and a statement in words can be very wide.
    """
    run, depth = "", 0
    for token in _TOKEN.findall(latex):
        depth += (token in _OPENS) - (token in _CLOSES)
        is_free = depth == 0 and not run.rstrip().endswith(("_", "^"))
        if is_free and token.startswith(r"\text{"):
            yield from _formula(run)
            yield _text_of(token), False
            run = ""
        elif is_free and at_signs and token in _BREAKS and width(run) > _BREAKS[token]:
            yield from _formula(run)
            yield " ", False
            run = r"{}\cdot " if token == r"\," else "{}" + token
        else:
            run += token
    yield from _formula(run)


def _formula(run: str) -> Iterator[tuple[str, bool]]:
    if bare := re.sub(r"^(\s|\\quad)+|(\s|\\quad)+$", "", run):
        yield bare + " {}" * bare.endswith("\\"), True
    if run.endswith(r"\quad"):
        yield " ", False
