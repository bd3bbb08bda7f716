"""Reads a view as a notebook does: first the formulas are set aside, and then it is Markdown."""

import re
from html.parser import HTMLParser

from markdown_it import MarkdownIt

FORMULA = re.compile(r"\$((?:\\.|[^$\\])+)\$")
OUR_TAGS = {"p", "strong", "code", "span", "ul", "li", "details", "summary"}
OUR_TAGS |= {"table", "thead", "tbody", "tr", "th", "td"}


class Page(HTMLParser):
    """In `text` and `rows`, each formula stands as ∎."""

    def __init__(self, markdown):
        super().__init__()
        self.formulas, self.tags, self.rows, self.text = FORMULA.findall(markdown), set(), [], ""
        self._is_in_cell = False
        self.feed(
            MarkdownIt().enable(["table", "strikethrough"]).render(FORMULA.sub("∎", markdown))
        )

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        if tag == "tr":
            self.rows.append([])
        if tag in ("td", "th"):
            self.rows[-1].append("")
            self._is_in_cell = True

    def handle_endtag(self, tag):
        self._is_in_cell &= tag not in ("td", "th")

    def handle_data(self, data):
        self.text += data
        if self._is_in_cell:
            self.rows[-1][-1] += data


def page(thing):
    return Page(thing._repr_markdown_())


def is_balanced(latex):
    depth = []
    closers = {"{": "}", r"\left": r"\right", r"\begin": r"\end"}
    for token in re.findall(r"\\[A-Za-z]+|\\.|[{}]", latex):
        if token in closers:
            depth.append(closers[token])
        elif token in closers.values() and (not depth or depth.pop() != token):
            return False
    return not depth
