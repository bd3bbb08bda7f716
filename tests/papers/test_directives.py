"""Directives as people write them, and what a counterexample under one must allow for."""

import pytest

from symbounds import InputError
from symbounds.notation.formulas import Habits
from symbounds.papers.context.paper import Paper
from symbounds.papers.tex import read_document


@pytest.fixture
def givens(tmp_path):
    def givens(directive):
        path = tmp_path / "paper.tex"
        path.write_text(f"\\def\\eps{{\\varepsilon}}\n% symbounds: {directive}\n\\[ u \\le v \\]")
        paper = Paper(read_document(path), Habits())
        problem = paper.problem(paper.statements[0], 1, set())
        return ", ".join(given.hypothesis.text for given in problem.givens)

    return givens


@pytest.mark.parametrize(
    ("directive", "read"),
    [
        (r"given n \in \mathbb{N}", "integer(n), n >= 0"),
        (r"given n \in \mathbb{Z}_+.", "integer(n), n >= 0"),
        (r"given n \in \N \setminus \{0\}", "integer(n), n > 0"),
        (r"given n \in \mathbb{Z}_{\geq 2}", "integer(n), n >= 2"),
        (r"given x \in \mathbb{R}_{++}, w \in \mathbb{R}^d", "x > 0"),
        (r"given x \in (0,1], y \in ]0,1[", "0 < x, x <= 1, 0 < y, y < 1"),
        ("given x in [0, inf)", "0 <= x"),
        (r"given i \in [n]", "integer(i), 1 <= i, i <= n"),
        (r"given t = 1, \dots, T", "integer(t), 1 <= t, t <= T"),
        (r"given s \in \{\pm 1\}", "(s - 1)*(s + 1) = 0"),
        (r"Given: $0 < \eps$ AND \(b < 1\).", "0 < epsilon, b < 1"),
        (r"GIVEN that x > 0, y > 0, and z > 0 (by Lemma 2)", "x > 0, y > 0, z > 0"),
        (r"given x > 0 \land a_i \ge 0 \text{ for all } i", "x > 0, a_i >= 0"),
        ("given mu > 0, x^10 < 2, p_hat != K_max", "mu > 0, x**10 < 2, p_hat != K_max"),
        (r"given d_{\text{in}} > x_{in}", "d_in > x_{i,n}"),
        ("given n is a positive integer", "n > 0, integer(n)"),
        ("given a, b non-negative, c < 0", "c < 0, a >= 0, b >= 0"),
        ("given m, n >= 1 integers", "m >= 1, n >= 1, integer(m), integer(n)"),
        ("given n integer, x > 0", "x > 0, integer(n)"),
        (r"integer n \ge 1", "n >= 1, integer(n)"),
        ("Integers $m$ and $n$.", "integer(m), integer(n)"),
        (r"let $B := M + C$ and $x > 0$.", "B = M + C, x > 0"),
    ],
)
def test_a_directive_is_read_as_it_is_meant(givens, directive, read):
    assert givens(directive) == read


@pytest.mark.parametrize(
    ("directive", "message"),
    [
        ("given n even, n > 0", "the word 'even' is not read"),
        ("given x > 0 or y > 0", "the word 'or' is not read"),
        ("integer n, x > 0", "not clear whether 'x > 0'"),
        ("given x > 1/2n", r"it may be x > 1/\(2\*n\) \(habit"),
        ("assume x > 0", "did you mean 'given'"),
    ],
)
def test_what_is_not_read_is_refused_in_the_authors_terms(givens, directive, message):
    with pytest.raises(InputError, match=rf"paper\.tex:2: .*{message}") as error:
        givens(directive)
    assert "_0" not in str(error.value)


@pytest.mark.parametrize(
    ("directive", "text", "verdict"),
    [
        (r"given n \in \mathbb{N}", r"\[ n \le n^2 \]", "proved"),
        (r"given n \in \mathbb{N}", r"\[ 1/n \le 1 \]", "unknown"),
        (r"given x \in \mathbb{R}_+", r"\[ x > 0 \]", "unknown"),
        ("given c > 0", r"\[ nc \ge c \quad \forall n \in \mathbb{N} \]", "unknown"),
        ("given i = j", r"\[ a_i = a_j \]", "proved"),
        (r"given i \le j, j \le i", r"\[ a_i = a_j \]", "unknown"),
        ("given i < j", r"\[ a_i = a_j \]", "refuted"),
        ("given n > 0", r"\[ f(0) = 2 f(0) \]", "unknown"),
        ("given y > 0", r"Let \[ z = 2y \]", "skipped"),
        ("given y > 0", r"Define $z$ by \[ z = 2y \]", "skipped"),
        ("given y > 0", r"Let $y > 0$. Then \[ z = 2y \]", "refuted"),
        ("given y > 0", r"Suppose that \[ y^2 \le y \]", "unknown"),
        ("given y > 0", r"Let $z = y^2$. Then \[ z \ge 0 \]", "unknown"),
        ("given y > 0", r"Let $z = y^2$. Then \[ z \ge y \]", "refuted"),
    ],
)
def test_a_refutation_allows_for_what_the_author_may_mean(check, directive, text, verdict):
    steps = check(f"% symbounds: {directive}\n{text}").steps
    assert next(step for step in steps if step.directed).verdict == verdict


def test_a_counterexample_among_the_naturals_does_not_need_zero(last):
    step = last("% symbounds: given n \\in \\mathbb{N}\n\\[ n \\ge 2 \\]")
    assert (step.verdict, step.witness) == ("refuted", {"n": "1"})
