"""LaTeX as MathML that is safe to put in a page, in pieces between which a line may break.

The converter passes on whatever markup a formula holds, so its tree is never written as it is:
only listed elements and attributes are, and all text is escaped.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from symbounds.display.console import printable

_TOKENS = {"mi", "mn", "mo", "mtext"}
_ARITIES = dict.fromkeys(("mfrac", "mroot", "msub", "msup", "munder", "mover"), 2)
_ARITIES |= dict.fromkeys(("msubsup", "munderover"), 3)
_ROWS = {"mrow", "msqrt", "mstyle", "mspace", "mpadded", "mphantom", "mtable", "mtr", "mtd"}
_LENGTH, _SWITCH = r"-?\d?(\.\d+)?(em|ex|pt|px)?", "true|false"
_ATTRIBUTES = {
    **dict.fromkeys(("width", "minsize", "maxsize", "linethickness", "lspace", "rspace"), _LENGTH),
    **dict.fromkeys(("stretchy", "accent", "movablelimits", "largeop", "displaystyle"), _SWITCH),
    "form": "prefix|infix|postfix",
    "mathvariant": "normal",
    "scriptlevel": "[012]",
    "columnalign": "left|center|right",
}
_LONGEST = 20_000  # characters of LaTeX
_DEFINES = re.compile(r"\\(def|let|(re)?new(command|environment)|DeclareMathOperator)(?![a-zA-Z])")
_TEXT = re.compile(r"\\(?:text(?:rm|it|bf|sf|tt|up|normal)?|[mh]box)\s*\{")
_IN_TEXT = {r"\textbackslash{}": "\\", r"\textasciicircum{}": "^", r"\textasciitilde{}": "~"}
_IN_TEXT |= {f"\\{char}": char for char in "#$%&_{} "} | {"~": " ", r"\,": " ", r"\;": " "}
_SPELLINGS = {r"{aligned}": "{split}", r"\mathbbm": r"\mathbb", r"\mathds": r"\mathbb"}
_BREAK_BEFORE, _BREAK_AFTER = set("=<>≤≥≠≈≲≳⇒⟹⟺+−"), set(",;:")
_FENCES = set("()[]{}|‖⟨⟩⌊⌋⌈⌉")
_ACCENTS = {"&#x0005E;": "\u0302", "&#x0007E;": "\u0303"}  # those that a maths font can widen
_WIDEST = 26  # characters between brackets that stay on one line


class _Unfit(Exception):
    """The formula cannot be typeset faithfully."""


@lru_cache(maxsize=4096)
def typeset(latex: str) -> Markup:
    """A formula as HTML, or its source as code if it cannot be typeset."""
    try:
        return Markup('<span class="math">{}</span>').format(Markup("").join(_pieces(_tree(latex))))
    except Exception:  # The converter raises errors of a dozen classes that share no base.
        return as_code(latex)


def as_code(source: str) -> Markup:
    return Markup('<code class="source">{}</code>').format(printable(source))


def _tree(latex: str) -> Element:
    if len(latex) > _LONGEST or _DEFINES.search(latex):  # A macro could expand without end.
        raise _Unfit
    texts: list[str] = []
    latex = _without_text(printable(latex), texts)
    for spelling, known in _SPELLINGS.items():
        latex = latex.replace(spelling, known)
    tree = convert_to_element(latex, display="block")[0]
    for node in tree.iter():
        _mend(node, texts)
    for node in list(tree.iter("mrow")):
        _space(node)
    return tree


def _without_text(latex: str, texts: list[str]) -> str:
    """Put a number in the place of each text, since the converter ends one at its first brace."""
    done = ""
    while found := _TEXT.search(latex):
        depth, end = 1, None
        for brace in re.compile(r"\\.|[{}]").finditer(latex, found.end()):
            if not (depth := depth + {"{": 1, "}": -1}.get(brace[0], 0)):
                end = brace.start()
                break
        if end is None:
            raise _Unfit
        parts = []
        for place, part in enumerate(re.split(r"(?<!\\)\$", latex[found.end() : end])):
            if place % 2:
                parts.append(_without_text(part, texts))
            elif part:
                texts.append(
                    re.sub(r"\\[a-z]+\{\}|\\.|~", lambda m: _IN_TEXT.get(m[0], m[0]), part)
                )
                parts.append(f"\\text{{\ue000{len(texts) - 1}}}")
        done, latex = f"{done}{latex[: found.start()]}{{{' '.join(parts)}}}", latex[end + 1 :]
    return done + latex


def _mend(node: Element, texts: list[str]) -> None:
    """Make a node one of MathML Core, which is what browsers draw."""
    if node.tag == "menclose":
        raise _Unfit  # Without its line, a cancelled term would read as one that stands.
    if node.tag not in _TOKENS:
        if node.tag not in _ROWS and _ARITIES.get(node.tag) != len(node):
            raise _Unfit
        if node.tag == "mover" and node[1].tag == "mo" and not len(node[1]):
            node.set("accent", "true")
            node[1].text = _ACCENTS.get(node[1].text or "", node[1].text)
        return
    text = node.text or ""
    if text.startswith("\ue000"):
        node.text = texts[int(text[1:])]
        return
    if text.startswith("\\") or len(node):  # a command that the converter does not know
        raise _Unfit
    text = re.sub(r"&#x([0-9A-Fa-f]{2,6});", lambda found: chr(int(found[1], 16)), text)
    node.text = "".join(_styled(char, node.get("mathvariant", "normal")) for char in text)
    if node.tag == "mi" and len(text) == 1 and unicodedata.category(text)[0] in "PS":
        node.tag = "mi" if text in "∞′" else "mo"
    if text in _FENCES and "minsize" not in node.attrib:
        node.attrib.setdefault("stretchy", "false")
    if text in _FENCES or text in ("/", "⊤", "∇", "∂", "."):
        node.attrib.update(lspace="0", rspace="0")
    if text == ":":
        node.attrib.update(lspace="0.28em", rspace="0.28em")
    if "minsize" in node.attrib:
        node.set("stretchy", "true")


def _styled(char: str, variant: str) -> str:
    """The character that Unicode has for a bold, script or like letter."""
    style, name = variant.upper().replace("BOLD-", "BOLD "), unicodedata.name(char, "")
    letter = re.sub(r"^(LATIN|GREEK) (\w+) LETTER", r"\2", name)
    for styled in (f"MATHEMATICAL {style} {letter}", f"{style} {letter}"):
        with suppress(KeyError):
            return unicodedata.lookup(styled)
    return char


def _space(row: Element) -> None:
    """Set `ln x` as TeX does: with thin spaces around the name, but none before a bracket."""
    for place, node in enumerate(row):
        name = node[0] if node.tag in _ARITIES and node.tag != "mfrac" else node
        if name.tag in ("mi", "mo") and re.fullmatch(r"[a-zA-Z]{2,}", name.text or ""):
            before = row[place - 1] if place else None
            after = "".join(row[place + 1].itertext())[:1] if place + 1 < len(row) else "("
            is_first = before is None or (before.tag == "mo" and before.text not in (")", "]"))
            name.tag = "mo"
            name.set("lspace", "0" if is_first else "0.17em")
            name.set("rspace", "0" if after in _FENCES else "0.17em")


def _pieces(tree: Element) -> Iterator[Markup]:
    """Browsers break no formula, so it is cut at its signs, and its words become plain text."""
    run: list[Element] = []
    nodes = list(_outermost(tree))
    for place, node in enumerate(nodes):
        sign = node.text if node.tag == "mo" else None
        follows_term = place and (nodes[place - 1].tag != "mo" or nodes[place - 1].text in _FENCES)
        is_infix = (
            sign in _BREAK_BEFORE and follows_term and nodes[place - 1].text not in ("(", "[")
        )
        is_factor = _width(*run) > _WIDEST and node.tag == "mspace"
        if node.tag == "mtext" or is_infix or is_factor:
            yield _math(run)
            run = []
        if sign in _BREAK_BEFORE:
            node.set("form", "infix" if is_infix else "prefix")
        if node.tag == "mtext":
            yield Markup('<span class="words">{}</span>').format(node.text or "")
            continue
        run.append(node)
        if sign in _BREAK_AFTER:
            node.set("form", "infix")
            yield _math(run)
            run = []
    yield _math(run)


def _outermost(row: Element) -> Iterator[Element]:
    """The nodes of a row, with its wide groups opened up so that they can be cut too."""
    for node in row:
        is_wide = _width(node) > _WIDEST and node.find(".//mtable") is None
        if node.tag == "mrow" and (len(node) == 1 or is_wide):
            is_tall = node.find(".//mfrac") is not None
            for fence in node.iterfind("mo[@stretchy='true']"):
                size = "2.2em" if is_tall else "1em"
                fence.attrib.update(minsize=size, maxsize=size)
            yield from _outermost(node)
        else:
            yield node


def _width(*nodes: Element) -> int:
    return sum(
        max(map(_width, n)) if n.tag == "mfrac" else len(n.text or "") + _width(*n) for n in nodes
    )


def _math(nodes: list[Element]) -> Markup:
    if not nodes:
        return Markup()
    # A lone operator at the end of a row would lose its spacing.
    inner = "".join(map(_written, nodes)) + "<mrow></mrow>" * (nodes[-1].tag == "mo")
    return Markup(f'<math displaystyle="true">{inner}</math><wbr>')


def _written(node: Element) -> str:
    attributes = "".join(
        f' {name}="{value}"'
        for name, value in node.attrib.items()
        if name in _ATTRIBUTES and re.fullmatch(_ATTRIBUTES[name], value)
    )
    text = printable(node.text or "").replace(" ", "\xa0") if node.tag in _TOKENS else ""
    return f"<{node.tag}{attributes}>{escape(text)}{''.join(map(_written, node))}</{node.tag}>"
