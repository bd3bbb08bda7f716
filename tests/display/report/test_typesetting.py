"""Formulas and sentences as the report sets them."""

import re
import unicodedata
from xml.etree import ElementTree

import pytest

from symbounds.display.report.formulas import point, readings
from symbounds.display.report.mathml import contrasted, typeset
from symbounds.display.report.prose import prose

LAYOUTS = {"mfrac": "{}/{}", "msup": "{}^{}", "msub": "{}_{}", "munder": "{}↓{}", "mover": "{}↑{}"}
LAYOUTS |= {"msubsup": "{}_{}^{}", "munderover": "{}↓{}↑{}", "mroot": "{1}√{0}"}


def sketch(latex):
    """The layout of a formula in one line, with each part that is longer than a sign in «»."""

    def drawn(node):
        parts = [drawn(child) for child in node]
        if node.tag in LAYOUTS:
            return LAYOUTS[node.tag].format(*(p if len(p) == 1 else f"«{p}»" for p in parts))
        text = "".join(c for c in node.text or "" if unicodedata.category(c) not in ("Cf", "Mn"))
        return text + "".join(parts) + ";" * (node.tag == "mtr")

    tree = ElementTree.fromstring(typeset(latex).replace("<wbr>", ""))
    assert tree.get("class") == "math"
    return drawn(tree).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\frac12 x^23 \le \frac{a + b}{c}", "1/2x^23≤«a+b»/c"),
        (r"e^{-x^2} \ne \sqrt[3]{y}", "e^«−x^2»≠3√y"),
        (r"a \not\le b", "a≰b"),
        (r"\sum_{i=1}^n x_i^2", "∑↓«i=1»↑nx_i^2"),
        (r"\arg\max_x f", "arg«max»↓xf"),
        (r"\mathbb{E} \mathcal{F} \mathbf{x} \mathbbm{1} \epsilon \varepsilon", "𝔼ℱ𝐱𝟙ϵε"),
        (r"\Pr\Big[\|x\|_2\Big]", "Pr[‖x‖_2]"),
        (r"f'_k + \hat\theta", "«f′»_k+θ↑ˆ"),
        (r"\begin{pmatrix} a & b \\ c & d \end{pmatrix}", "(ab;cd;)"),
        (r"\max_{\substack{i \\ j}} a", "«max»↓«i;j;»a"),
        (r"x \text{ if $y^2$ is \emph{odd}, 5\% a_b}", "x if y^2 is odd, 5% a_b"),
        (r"\overset{\eqref{eq:a_1}}{=} x_\text{a $b$}", "=↑«(eq:a_1)»x_«a b»"),
        (r"\frac{\text{<b>&amp;}}{2} < 1", "«<b>&amp;»/2<1"),
    ],
)
def test_a_formula_is_laid_out_as_tex_does(latex, expected):
    assert sketch(latex) == expected


def test_a_long_formula_breaks_before_its_signs_but_not_after_a_minus_sign():
    pieces = typeset(r"-aaaa + bbbb \le -cccc - \frac{x + y}{2}").split("<wbr>")
    texts = [re.sub("<[^>]*>", "", str(piece)) for piece in pieces]
    assert texts == ["−aaaa", "+bbbb", "≤−cccc", "−x+y2"]
    assert "<wbr>" not in typeset("r > 0")


def test_brackets_that_a_break_may_part_keep_their_height():
    html = typeset(rf"\left(\frac12 {'+ a' * 20}\right)")
    assert "<wbr>" in html and html.count('minsize="2.2em"') == 2


@pytest.mark.parametrize(
    "latex",
    [r"\unheardof<b>", r"\cancel{x}", r"\text{x", r"\def\a{\a\a}\a", "{" * 9000, r"\hat" * 999],
    ids=lambda latex: latex[:12],
)
def test_what_cannot_be_typeset_is_shown_as_its_source(latex):
    assert typeset(latex).startswith("<code") and typeset(latex).striptags() == latex


def test_only_the_symbols_that_differ_are_marked():
    def marked(one, other):
        return re.findall("data-differs>([^<]*)", contrasted(typeset(one), typeset(other)))

    assert marked(r"m \ge 7000 \ln x", r"m \ge 1207 \ln x") == ["7000"]
    assert marked("a + b", r"x \le y") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("an epsilon-cover, 2*delta <= 1", "an ε-cover, 2·δ ≤ 1"),
        ("nu_c^2 - e^(-x_(k+1))", "ν<sub>c</sub><sup>2</sup> − e<sup>-x<sub>k+1</sub></sup>"),
        ("||f_hat - f_2*||, f*(x)", "‖f\u0302 − f<sub>2</sub>*‖, f*(x)"),
        ("2^3*x^2.", "2<sup>3</sup>·x<sup>2</sup>."),
        ("union_bound, my_pi, much theory", "union_bound, my_pi, much theory"),
        ("x^(<b>) & y", "x<sup>&lt;b&gt;</sup> &amp; y"),
    ],
)
def test_the_formulas_in_a_sentence_are_set(text, expected):
    assert prose(text) == expected


def test_a_name_with_a_superscript_is_not_set_as_a_tower_of_powers():
    assert readings(["x^t**2 > 0"]).striptags() == "x^t**2 > 0"
    assert point({"x^t**2": "1"}).striptags() == "x^t**2 = 1"
    assert "<msup>" in readings(["x**2 > 0"])
