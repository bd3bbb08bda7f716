"""Tells where a formula starts and ends, even if its author did not close it."""

from collections.abc import Callable

from symbounds.papers.tex.expansion import Expander
from symbounds.papers.tex.tokens import DIRECTIVE, PARAGRAPH, Stream, Token
from symbounds.papers.tex.vocabulary import DISPLAYS, SECTIONS, TEXTS, begins, ends, environment

CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]", r"\begin{math}": r"\end{math}"}
INLINE = ("$", r"\(", r"\begin{math}")
_HOLDS_TEXT = TEXTS | {r"\intertext", r"\shortintertext", r"\tag", r"\footnote"}
_MAY_INTERRUPT = {PARAGRAPH, r"\[", r"\]", *SECTIONS}  # as `\begin` and `\end` may


def opens_display(text: str) -> bool:
    return text == r"\[" or (begins(text) and environment(text) in DISPLAYS)


def closes_display(text: str) -> bool:
    return text == r"\]" or (ends(text) and environment(text) in DISPLAYS)


def take_second_dollar(stream: Stream) -> bool:
    return bool(stream.stack) and stream.stack[-1].text == "$" and stream.take("$")


def collect(tex: Expander, opener: str, is_open: Callable[[str], bool]) -> tuple[list[Token], str]:
    """The tokens up to the end of a formula, and a complaint if it has none.

    `is_open` tells whether a token would close an environment round the formula.
    """
    closer = CLOSERS.get(opener) or opener.replace("begin", "end", 1)
    closers = {closer, closer.replace("*", "")}  # `\endalign` ends `align*` too.
    tokens: list[Token] = []
    in_text = [False]  # for each open brace; in text a dollar starts a formula of its own
    inner: set[str] = set()  # the ends of the environments that the formula opens
    previous = ""
    while (token := tex.next()) is not None:
        text = token.text
        if text == "{":
            in_text.append(in_text[-1] or previous in _HOLDS_TEXT)
        elif text == "}":
            in_text = in_text[:-1] or in_text
        elif text in closers or (text == "$" and closer == "$$"):
            if not in_text[-1] and (closer != "$$" or take_second_dollar(tex.stream)):
                return tokens, ""
            if text != "$" and opener not in INLINE:
                return tokens, "its braces do not match"
        elif text[-1] == "}" or text in _MAY_INTERRUPT:
            if begins(text) and not opens_display(text):
                inner.add(text.replace("begin", "end", 1))
            elif text not in inner and _interrupts(text, opener, is_open):
                tex.stream.push([token])
                break
        tokens.append(token)
        if text not in (" ", "*"):
            previous = text
            if text not in _HOLDS_TEXT:
                tokens += tex.stream.plain()
    # What follows a blank line or a directive is more likely the paper than the formula.
    end = next((i for i, t in enumerate(tokens) if t.text in (PARAGRAPH, DIRECTIVE)), len(tokens))
    tex.stream.push(tokens[end:])
    return tokens[:end], f"{opener} is never closed"


def _interrupts(text: str, opener: str, is_open: Callable[[str], bool]) -> bool:
    if text == PARAGRAPH:
        return opener in (*INLINE, "$$")
    if opener.startswith(r"\begin{gather") and "{align" in text:
        return False  # amsmath allows this one nesting.
    if ends(text):
        return is_open(text) or environment(text) in DISPLAYS | {"document"}
    return text in SECTIONS or opens_display(text)
