"""A user's words stay words, in Markdown, in LaTeX and in plots."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Symbol

import symbounds
from symbounds.calculus import Source, holds, lemma, repair
from symbounds.display.notebook.blocks import Code, Fields, Folded, Math, Paragraph, Rows, Strong
from symbounds.display.notebook.excerpts import excerpt
from symbounds.display.notebook.latex import write_latex
from symbounds.display.notebook.markdown import write_markdown
from symbounds.display.plots.canvas import Picture, words
from symbounds.papers.verdicts import PaperReport, Step

from .rendering import OUR_TAGS, Page, is_balanced, page

NASTY = r"<img src=x> **b** _i_ `c` $5 or $6 a|b [l](u) \(x\) \begin{y} &amp; ~~s~~ 50% #1 }{"
BITS = [*r"<>&\`*_[]()|$#~@!-+=.:{}^% a1é", "<b>", "1.", "http://a.b", "---", "\n", "\n\n", "    "]
texts = st.lists(st.sampled_from(BITS), min_size=1, max_size=8).map("".join).filter(str.strip)


@settings(max_examples=50)
@given(texts)
def test_any_text_reads_as_it_was_written(text):
    blocks = [
        Paragraph(text),
        Paragraph([Strong(text), ": ", Code(text)]),
        Fields([("", text), (text, text)]),
        Folded(text, [Rows([text, "z"], [[text, "z"]])]),
    ]
    shown, bare = Page(write_markdown(blocks)), "".join(text.split())
    assert shown.tags <= OUR_TAGS and not shown.formulas
    assert (
        "".join(shown.text.split()) == f"{bare}{bare}:{bare}{bare}{bare}:{bare}{bare}{bare}z{bare}z"
    )
    assert [row[1:] for row in shown.rows] == [["z"], ["z"]]
    latex = write_latex(blocks)
    assert is_balanced(latex) and not re.search(r"[$%#<>`]", re.sub(r"\\.", "", latex[1:-1]))


def test_titles_reasons_and_statements_in_words():
    x = Symbol("x")
    sentence = holds("costs <b>$5</b> | `now` at {0}", x)

    @lemma("1", NASTY, given=[sentence], states=x <= x + 1, notes=[NASTY], patches=[repair(NASTY)])
    def mine(proof):
        proof.conclude(proof.have(x <= x + 1, action=NASTY))

    checked = symbounds.load(Source("mine", NASTY, [mine]))["lem-1"].check(timeout=120)
    shown = page(checked)
    assert shown.tags <= OUR_TAGS and shown.text.count(NASTY) == 4
    assert "costs <b>$5</b> | `now` at ∎" in shown.text
    assert shown.rows[1][-2:] == [NASTY, "proved"]
    assert is_balanced(checked._repr_latex_()) and "<" not in checked._repr_latex_()


def test_a_papers_name_and_prose():
    step = Step("<i>$a$|b.tex", 1, NASTY, "suspect", notes=(NASTY,))
    shown = page(PaperReport((step,)))
    assert shown.tags <= OUR_TAGS and not shown.formulas
    assert "<i>$a$|b.tex:1: suspect" in shown.text and shown.rows[1][2:] == [NASTY, "suspect"]


@pytest.mark.parametrize(
    "source",
    [
        r"\mathbb{E}[X^2] \le \|f\|_\infty^2",
        r"\sum_{i=1}^n \left| \frac1n x_i' \right| < \sqrt[3]{\text{Var}(X)}",
    ],
)
def test_a_papers_plain_mathematics_is_typeset(source):
    assert excerpt(source) == Math(source)


@pytest.mark.parametrize(
    "source",
    [
        *(
            r"\href{u}{x}",
            r"\def\le{>}",
            r"\mine x",
            r"\text{$a$}",
            r"\text{<b>}",
            "a & b",
            "a % b",
        ),
        *("{x", "x}", r"\left( x", r"x \right)", r"\frac{1}", "x^a^b", "f' '", "x_", "", "{" * 500),
    ],
)
def test_any_other_latex_of_a_paper_is_shown_as_code(source):
    assert excerpt(source) == Code(source)


def test_no_word_touches_a_formula():
    assert write_markdown([Paragraph(excerpt(r"m = \text{poly}(n)"))]) == "${m =}$ poly ${(n)}$"


@pytest.mark.filterwarnings("error")
def test_a_plot_reads_no_mathematics_into_words():
    picture = Picture(figsize=(1, 1))
    picture.suptitle(words(r"$\nonsense{$ 定理" + "\x1b"))
    assert picture._repr_png_().startswith(b"\x89PNG")
    assert picture.get_suptitle().startswith(r"\$\nonsense{\$")
