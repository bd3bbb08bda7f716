"""LaTeX as a tree of MathML, with the commands of papers that the converter lacks."""

from __future__ import annotations

import re
from html.entities import html5
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from math_core import LatexError, LatexToMathML

from symbounds.display.console import printable

# The converter recurses on the machine's stack, and would take the process down with it.
_MOST_PARTS = 1000  # commands and groups
_DEFINES = re.compile(r"\\([egx]?def|let|(new|renew|provide)command|DeclareMathOperator)\b")
_MACROS = {
    **dict.fromkeys(("mathbbm", "mathds"), r"\mathbb{#1}"),
    **dict.fromkeys(("pmb", "mathbold"), r"\boldsymbol{#1}"),
    **dict.fromkeys(("nicefrac", "sfrac"), r"{{}^{#1}/_{#2}}"),
    **dict.fromkeys(("ensuremath", "smash", "mathclap", "mathllap", "mathrlap", "boxed"), "{#1}"),
    **dict.fromkeys(("allowbreak", "nobreak", "nonumber", "notag", "qedhere", "hfill"), ""),
    **dict.fromkeys(("dotsc", "dotso", "hdots"), r"\dots"),
    **dict.fromkeys(("dotsb", "dotsi", "dotsm"), r"\cdots"),
    **{accent.capitalize(): rf"\{accent}{{#1}}" for accent in ("bar", "hat", "tilde", "vec")},
    "vrule": "|",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "widebar": r"\overline{#1}",
}
_CONVERTER = LatexToMathML(macros=_MACROS, allow_unreliable_rendering=True, fancy_error=False)
_TEXT = re.compile(r"\\(?:text(?:rm|it|bf|sf|tt|up|sc|sl|normal)?|(?:m|h|make)box|emph)\s*\{")
_BRACE, _NESTING = re.compile(r"\\.|[{}]"), {"{": 1, "}": -1}
_REFERENCE = re.compile(r"\\(?:eq|[cC]|auto)?ref\s*(\{[^{}]*\})")
_TEXT_MARK = "\ue000"  # It is not printable, so no formula holds it.


class Unfit(Exception):
    """The formula cannot be typeset faithfully."""


def tree_of(latex: str) -> Element:
    latex = printable(latex)
    if latex.count("\\") + latex.count("{") > _MOST_PARTS or _DEFINES.search(latex):
        raise Unfit
    texts: list[str] = []
    tree = _converted(_without_text(_REFERENCE.sub(r"\\text{(\1)}", latex), texts))
    for node in list(tree.iter("mtext")):
        text = "".join(node.itertext())
        node.text = re.sub(rf"{_TEXT_MARK}(\d+)", lambda found: texts[int(found[1])], text)
        del node[:]
    return tree


def _converted(latex: str) -> Element:
    try:
        markup = _CONVERTER.convert_with_local_state(latex, displaystyle=True)
        named = re.compile(r"&([a-zA-Z]+;)")  # XML knows few of HTML's names.
        return ElementTree.fromstring(named.sub(lambda m: f"&#{ord(html5[m[1]][0])};", markup))
    except (LatexError, ElementTree.ParseError):
        raise Unfit from None


def _without_text(latex: str, texts: list[str]) -> str:
    """Put a number in the place of each text, since the converter allows little in one."""
    done = ""
    while found := _TEXT.search(latex):
        depth = 1
        for brace in _BRACE.finditer(latex, found.end()):
            if not (depth := depth + _NESTING.get(brace[0], 0)):
                break
        else:
            raise Unfit
        parts = []
        inside = latex[found.end() : brace.start()]
        for place, part in enumerate(re.split(r"(?<!\\)(?:\$|\\[()])", inside)):
            if place % 2:
                parts.append(f"{{{_without_text(part, texts)}}}")
            elif part:
                parts.append(rf"\text{{{_TEXT_MARK}{len(texts)}}}")
                texts.append(_words(part))
        done, latex = f"{done}{latex[: found.start()]}{{{''.join(parts)}}}", latex[brace.end() :]
    return done + latex


def _words(text: str) -> str:
    """What a text prints, or its source if that is not known."""
    plain = re.sub(r"\\?([_&#%])", r"{\\\1}", _TEXT.sub("{", text))
    try:
        return "".join(_converted(rf"\text{{{plain}}}").itertext())
    except Unfit:
        return text
