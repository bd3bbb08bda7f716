"""LaTeX as MathML that is safe to put in a page, in pieces between which a line may break.

The converter's markup is never written as it is: only listed elements and attributes are, and all
text is escaped.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import count
from xml.etree.ElementTree import Element

from markupsafe import Markup, escape

from symbounds.display.console import printable
from symbounds.display.report.converting import Unfit, tree_of

# Not menclose: without its line, a cancelled term would read as one that stands.
_ELEMENTS = re.compile(
    "m(i|n|o|text|row|frac|sqrt|root|sub|sup|subsup|under|over|underover|multiscripts|prescripts"
    "|style|space|padded|phantom|table|tr|td)"
)
_LENGTH = r"-?\d?(\.\d+)?(em|ex|pt|px)?"
_SWITCHES = ("stretchy", "symmetric", "accent", "accentunder", "movablelimits", "displaystyle")
_STYLE = rf"(padding|margin)-(left|right): ?{_LENGTH}|(text-align|justify-items): ?[a-z-]+"
_ATTRIBUTES = {
    **dict.fromkeys(("width", "minsize", "maxsize", "linethickness", "lspace", "rspace"), _LENGTH),
    **dict.fromkeys(_SWITCHES, "true|false"),
    "form": "prefix|infix|postfix",
    "mathvariant": "normal",
    "scriptlevel": "[012]",
    "style": f"(({_STYLE}); ?)+",
    "class": "overline|underline|arrow",
}
_BREAK_BEFORE, _BREAK_AFTER = set("=<>≤≥≠≈≲≳⇒⟹⟺∧∨+−"), set(",;:")
_BRACKETS = set("()[]{}|‖∥⟨⟩⌊⌋⌈⌉")
_LINES = {"mover": "overline", "munder": "underline"}
_SYMBOL = re.compile(r"(<m[ino]\b[^>]*)>([^<\u2061-\u2064]+)")  # as written, and visible
_WIDEST = 22  # characters between brackets that stay on one line


@lru_cache(maxsize=4096)
def typeset(latex: str) -> Markup:
    """A formula as HTML, or its source as code if it cannot be typeset."""
    try:
        tree = tree_of(latex)
        for node in list(tree.iter()):
            _mend(node)
        is_short = _width(tree) <= _WIDEST / 2 and tree.find("mtext") is None
        pieces = [_math(list(tree))] if is_short else filter(None, _pieces(tree))
        return Markup('<span class="math">{}</span>').format(Markup("<wbr>").join(pieces))
    except (Unfit, RecursionError):
        return as_code(latex)


def as_code(source: str) -> Markup:
    return Markup('<code class="source">{}</code>').format(printable(source))


def contrasted(shown: Markup, other: Markup) -> Markup:
    """Typeset formulas, with a mark on each symbol that a similar version lacks."""
    own, others = ([found[2] for found in _SYMBOL.finditer(html)] for html in (shown, other))
    matcher = SequenceMatcher(None, own, others, autojunk=False)
    if matcher.ratio() < 0.6:
        return shown
    kept = {start + n for start, _, size in matcher.get_matching_blocks() for n in range(size)}
    places = count()

    def marked(found: re.Match[str]) -> str:
        return found[0] if next(places) in kept else f"{found[1]} data-differs>{found[2]}"

    return Markup(_SYMBOL.sub(marked, str(shown)))


def _mend(node: Element) -> None:
    """Set otherwise what browsers misplace with the report's font."""
    if node.tag in _LINES and node[-1].text in ("\u0332", "\u0305"):
        node.tag, node.attrib = "mrow", {"class": _LINES[node.tag]}
        del node[-1]
    elif node.tag == "mover" and node[1].text == "\u20d7":
        node[1].text, node[1].attrib = "→", {"class": "arrow", "stretchy": "false"}
    elif node.tag in ("msup", "msubsup") and "".join(node[-1].itertext()) in ("′", "″", "‴"):
        primed = Element("mrow")  # The glyph is raised already.
        primed.extend([node[0], node[-1]])
        node.tag, node[:] = "msub" if len(node) == 3 else "mrow", [primed, *node[1:-1]]
    elif node.tag.startswith("msu") and "minsize" in node[0].attrib:
        sized = Element("mrow")  # Chromium sizes a bracket only as a member of a row.
        sized.extend([node[0], Element("mi")])
        node[0] = sized
    elif node.tag == "mrow" and _height(node) == 1:  # One that may stretch takes up more room.
        for bracket in _brackets(node):
            if "minsize" not in bracket.attrib:
                bracket.set("stretchy", "false")


def _brackets(row: Element) -> list[Element]:
    return [node for node in row.iterfind("mo") if node.text in _BRACKETS]


def _pieces(tree: Element) -> Iterator[Markup]:
    """Browsers break no formula, so it is cut at its signs, and its words become plain text."""
    run: list[Element] = []
    for place, node in enumerate(_outermost(tree)):
        sign = node.text if node.tag == "mo" else None
        is_infix = place and sign in _BREAK_BEFORE and node.get("lspace") != "0"
        is_factor = node.tag == "mspace" and "width" in node.attrib and _width(*run) > _WIDEST / 2
        if node.tag == "mtext" or is_infix or is_factor:
            yield _math(run)
            run = []
        if node.tag == "mtext":
            words = printable(node.text or "")  # Its spaces may break.
            yield Markup('<span class="words">{}</span>').format(words)
            continue
        run.append(node)
        if is_infix or sign in _BREAK_AFTER:
            node.set("form", "infix")
        if sign in _BREAK_AFTER:
            yield _math(run)
            run = []
    yield _math(run)


def _outermost(row: Element) -> Iterator[Element]:
    """The nodes of a row, with its wide groups opened up so that they can be cut too."""
    for node in row:
        is_wide = _width(node) > _WIDEST and node.find(".//mtable") is None
        is_plain = node.tag == "mrow" and not node.attrib
        if is_plain and (is_wide or [child.tag for child in node] == ["mtext"]):
            size = f"{_height(node):.1f}em"
            for bracket in _brackets(node):
                if bracket.get("stretchy") != "false":
                    bracket.attrib = {"minsize": size, "maxsize": size} | bracket.attrib
            yield from _outermost(node)
        else:
            yield node


def _width(*nodes: Element) -> int:
    return sum(
        max(map(_width, n)) if n.tag == "mfrac" else len(n.text or "") + _width(*n) for n in nodes
    )


def _height(node: Element) -> float:
    """In ems, roughly: brackets that are cut off from what they hold cannot measure it."""
    if node.tag in ("mfrac", "mtable") or node.text in ("∑", "∏", "∫", "⋃", "⋂"):
        return 2.2
    if node.tag in ("msqrt", "mroot", "munder") or "minsize" in node.attrib:
        return max([1.4, *map(_height, node)])
    return max(map(_height, node[:1] if node.tag.startswith("msu") else node), default=1)


def _math(nodes: list[Element]) -> Markup:
    if not nodes:
        return Markup()
    # A lone operator at the end of a row would lose its spacing.
    inner = "".join(map(_written, nodes)) + "<mrow></mrow>" * (nodes[-1].tag == "mo")
    return Markup(f'<math displaystyle="true">{inner}</math>')


def _written(node: Element) -> str:
    if not _ELEMENTS.fullmatch(node.tag):
        raise Unfit
    attributes = "".join(
        f' {name}="{value}"'
        for name, value in node.attrib.items()
        if name in _ATTRIBUTES and re.fullmatch(_ATTRIBUTES[name], value)
    )
    text = escape((node.text or "").replace(" ", "\xa0"))
    return f"<{node.tag}{attributes}>{text}{''.join(map(_written, node))}</{node.tag}>"
