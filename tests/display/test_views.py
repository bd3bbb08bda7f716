"""What the main views say."""

import os
import subprocess
import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from sympy import Rational, log, symbols

import symbounds
from symbounds import learning
from symbounds.calculus import Source, Whole, lemma
from symbounds.calculus.formulas.printing import latex
from symbounds.display.chains import chain
from symbounds.display.notebook.blocks import Math, decimal
from symbounds.papers.verdicts import NEAR_MISS, Hypothesis, PaperReport, Step

from .rendering import page

LONG = 120
x, n = symbols("x n")


@pytest.fixture(scope="module")
def faulty():
    """A checked chain whose middle link is false."""

    @lemma("1", "A tangent", given=[x > 0], states=log(x) <= x)
    def tangent(proof):
        proof.conclude(proof.have(log(x) <= x))

    @lemma("2", "A chain", given=[Whole(n), n >= 1, x > 0, x <= 1], states=log(x / 2) <= x)
    def chained(proof):
        half = proof.use(tangent, x=x / 2)
        proof.conclude(proof.chain(log(x / 2), ("<=", x / 2, half), ("<=", x / 3), ("<=", x)))

    edition = symbounds.load(Source("mine", "Mine", [tangent, chained]))
    return edition["lem-2"].check(timeout=LONG)


def test_a_chain_lines_up_with_a_reason_and_a_verdict_on_each_line(faulty):
    header, *rows = page(faulty).rows
    assert header[-2:] == ["reason", "verdict"]
    assert rows[:4] == [
        ["(1)", "∎", "∎", "use Lemma 1 with ∎", "proved"],
        ["(2)", "∎", "∎", "by (1)", "proved"],
        ["(3)", "", "∎", "by the hypotheses", "refuted"],
        ["(4)", "", "∎", "by the hypotheses", "proved"],
    ]
    assert "Line (3): refuted" in page(faulty).text
    assert r"{x = \frac{x}{2}}" in page(faulty).formulas
    assert "refuted" in faulty._repr_latex_()


def test_a_reason_is_still_plain_text(faulty):
    assert chain(faulty.steps)[0].lines[0].reason == "use Lemma 1 with x = x/2"


def test_hypotheses_are_gathered_and_none_is_lost(faulty):
    given = page(faulty.result).formulas[:3]
    assert given == [r"{n \geq 1}", r"{0 \lt  x \leq 1}", r"{n \in \mathbb{Z}}"]


def test_a_refutation_shows_its_witness(samples):
    shown = page(samples["Outcome"][1])
    assert shown.text.split()[0] == "refuted:" and "it fails at ∎" in shown.text
    assert "{x = 0}" in shown.formulas


def test_an_erratum_is_shown_before_and_after(samples):
    shown = page(samples["Entry of a sheet"][0])
    assert [row[::2] for row in shown.rows[1:]] == [["before", "false"], ["after", "proved"]]
    assert r"\frac{x}{3}" in shown.formulas[0] and r"\frac{x}{2}" in shown.formulas[1]


def test_an_evaluation_leads_with_the_sample_size(samples):
    assert page(samples["Evaluation"][0]).text.startswith("sample size 10, by Corollary 4")


def test_a_paper_leads_with_its_warnings_and_says_what_is_not_granted():
    earlier = Hypothesis("x <= y", "step", "p.tex", 1)
    steps = (
        Step("p.tex", 2, "", "holds-if", reading="x <= y + 1", hypotheses=(earlier,)),
        Step("p.tex", 3, r"\|u\| \le 1", "skipped", reason=NEAR_MISS, notes=("Try 2.",)),
        Step("p.tex", 4, "", "refuted", reading="x > 1", witness={"x": "1/2", "E[X]": "1"}),
    )
    shown = page(PaperReport(steps))
    assert shown.text.index("p.tex:4: refuted") < shown.text.index("Try 2.")
    assert "∎, E[X] = 1" in shown.text and "{x = 1/2}" in shown.formulas
    assert shown.rows[1][-1] == "holds-if ∎ (the step on line 1)"
    assert "may itself be unchecked" in shown.text


def test_a_long_list_is_folded_and_bounded():
    steps = tuple(Step("p.tex", line, "a", "proved") for line in range(5000))
    shown = page(PaperReport(steps))
    assert "details" in shown.tags and len(shown.rows) < 400 and "4700 more" in shown.text


def test_a_network_lists_its_rounds():
    shown = page(learning.construct([[0], [1], [2]], [0, 0, 1], 2))
    assert shown.rows[0] == ["round", "unit", "final weight", "sample error"]
    assert len(shown.rows) == 3 and r"\mathbf{1}[" in shown.formulas[0]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("1.6828e+5", "168,280"),
        ("189992271309297", "189,992,271,309,297"),
        ("-2.5e-9", Math(r"-2.5 \times 10^{-9}")),
        (str(Rational(1, 3)), "1/3"),
    ],
)
def test_decimals(written, shown):
    assert decimal(written) == shown


def test_an_experiment_is_its_words_and_then_one_picture(samples):
    shell = InteractiveShell.instance()
    try:
        with capture_output() as captured:
            forms = shell.display_formatter.format(samples["Outcome of an experiment"][0])
    finally:
        InteractiveShell.clear_instance()
    words, picture = (output.data for output in captured.outputs)
    assert forms == ({}, {}) and captured.stdout == captured.stderr == ""
    assert "consistent" in words["text/markdown"] and "image/png" in picture


SCRIPT = """
import hashlib, symbounds
refuted = symbounds.prove("a*b <= a + b", ["a > 0", "b > 0"], timeout=120)
result = symbounds.load("anthony-bartlett")["thm-16.2"]
picture = hashlib.sha256(refuted.plot(along="a")._repr_png_()).hexdigest()
shown = ascii([refuted._repr_markdown_(), result._repr_markdown_(), result._repr_latex_(), picture])
"""


def test_another_process_shows_the_same_and_prints_nothing_else():
    exec(SCRIPT, here := {})
    # With pyplot, a notebook would show each figure a second time.
    script = SCRIPT + "import sys; print(shown, 'matplotlib.pyplot' in sys.modules)"
    seeded = os.environ | {"PYTHONHASHSEED": "1"}
    there = subprocess.run(
        [sys.executable, "-c", script], env=seeded, capture_output=True, text=True
    )
    assert (there.stdout, there.stderr) == (here["shown"] + " False\n", "")


@pytest.mark.parametrize(
    ("formula", "written"),
    [
        (log(x) ** 2, r"\ln^{2}{\left(x \right)}"),
        (2**51 * x, r"\left(2^{51}\right) x"),
        (x ** ((n + 1) / x), r"x^{\frac{1 + n}{x}}"),
    ],
)
def test_formulas_are_set_as_papers_set_them(formula, written):
    assert latex(formula) == written
