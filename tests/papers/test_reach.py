"""How far a statement holds, and which words take a warning away."""

import pytest


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        (r"We have \[ a_t \le 1, \quad t \ge t_0. \]", r"\sum_{t=1}^T a_t \le T"),
        (r"For all $i \in S$ we have $a_i \le 1$.", r"\sum_{i=1}^n a_i \le n"),
        (r"Let $t$ be the last round. Then $N_t \le u$.", r"\sum_{t=1}^T N_t \le uT"),
        (r"If it accepts, then $q \le 2p$. If it rejects, then $r \le 4p$.", r"q + p \le 3p"),
        (r"With probability $1/2$, $X \le c$. So $2X \le 2c$.", r"\mathbb{E}[X] \le c"),
        (r"Under $\mathcal{E}$, we have $X \le c$.", r"\mathbb{E}[X] \le c"),
        (r"Suppose $a_k = 2^k$.", r"a_{k+1} = 2^{k+1}"),
        (r"We have $X = Y$ in distribution.", r"\mathbb{E}[XY] = \mathbb{E}[X^2]"),
        (r"$C$ may change from line to line. We have $a \le Cn$ and $b \ge Cn$.", r"a \le b"),
        (r"Assume $\mu = 0$. \subsection{The general case}", r"(1 - c\mu)^2 = 1"),
        (r"\begin{itemize} \item Let $p = 1/2$. \item", r"p^2 \le 1/4"),
        (r"We compare $b = 0.9$ with $b = 0.99$.", r"1/(1 - b) = 10"),
        (r"Let $X$ and $Y$ be symmetric matrices.", r"e^{X + Y} = e^X e^Y"),
        (r"Let $i = \sqrt{-1}$.", r"(a + ib)^2 \ge 0"),
        (r"Let $e = y - z$.", r"e^2 \ge 4"),
    ],
)
def test_a_statement_is_not_used_beyond_its_reach(last, text, formula):
    assert last(rf"{text} Hence \[ {formula} \]").verdict == "skipped"


@pytest.mark.parametrize(
    ("body", "needs"),
    [
        (r"We have $a_t \le 1$ for $t \le s$. Hence \[ \sum_{t=1}^T a_t \le T \]", "T <= s"),
        (
            r"For $i \in S$, $a_i \le b_i$. So \[ \sum_{i \in S} a_i \le \sum_{i \in S} b_i \]",
            "a_i <= b_i for every i",
        ),
        (r"If $n \ge 100$, then $B \le 1$. Hence \[ 2B \le 2 \]", "n >= 100"),
        (
            r"\section{A} Throughout, assume $d \ge 10$. \section{B} So \[ d + 10 \le 2d \]",
            "d >= 10",
        ),
    ],
)
def test_the_range_of_a_statement_is_listed_where_it_is_used(last, body, needs):
    step = last(body)
    assert step.verdict == "holds-if"
    assert needs in [hypothesis.text for hypothesis in step.hypotheses]


@pytest.mark.parametrize(
    "body",
    [
        r"By our choice of $u$, \[ 16u^2 \le u \]",
        r"We have \[ 16u^2 \le u. \] This is valid provided that $u \le 1/16$.",
        r"\begin{theorem} Let $u \le 1/16$. \end{theorem} \section{Proofs} So \[ 16u^2 \le u \]",
        r"For $n$ large, \[ 100 \log n \le \sqrt{n} \]",
        r"We have $\mu = 0$ under the null, and $\mu = 1$ under the alternative.",
        r"We have \[ (S + cI)^{-1} S = I - c(S + cI)^{-1} \]",
        r"We have \[ (3) \le (2) \]",
    ],
)
def test_no_warning_where_the_paper_gives_a_reason(check, body):
    assert "suspect" not in check(body).counts


@pytest.mark.parametrize(
    "formula",
    [
        r"\mathbb{P}_n(f - g) \ge 0",
        r"I(X; Y \mid Z = z) \le 1",
        r"(w \cdot v)^2 = (w \cdot w)(v \cdot v)",
        r"\bm{W}_2 \bm{W}_1 = \bm{W}_1 \bm{W}_2",
        r"W_2 W_1 x = W_1 W_2 x",
        r"(I - A)(I - B) = (I - B)(I - A)",
        r"\bm{x}' \bm{S} \bm{x} \ge 0",
        r"|\bm{L}| \ge 0",
        r"\sum_{t=1}^T \mathbb{E}_{a \sim p_t}[f(a)] = T \mathbb{E}_{a \sim p_t}[f(a)]",
        r"\sum_{t=1}^T \Pr[\text{a loss at $t$}] = T \Pr[\text{a loss at $t$}]",
        r"L(\theta + c) - L(\theta - c) = 2Lc",
        r"\int_0^1 X_t^2 \, dW \ge 0",
        r"\sum_s 1 = \sum_a 1",
        r"(II) \ge 0",
        r"x \ge 3 \iff x \ge 2",
    ],
)
def test_what_is_not_arithmetic_on_numbers_is_not_confirmed(last, formula):
    assert last(rf"We have \[ {formula} \]").verdict in ("skipped", "suspect")


@pytest.mark.parametrize(
    ("formula", "verdict"),
    [
        (r"t^2 \le T^2, \quad t = 1, \dots, T", "proved"),
        (r"t^2 \le T, \quad t = 1, \dots, T", "refuted"),
        (r"T^2 \le T \quad \text{on } [0, 1]", "unknown"),
        (r"T^2 \overset{T \le 1}{\le} T", "unknown"),
        (r"T^2 + T \le T^2 + \text{l.o.t.}", "unknown"),
    ],
)
def test_a_displays_own_range_counts_under_a_directive(last, formula, verdict):
    assert last(f"% symbounds: given T > 0\n\\[ {formula} \\]").verdict == verdict


@pytest.mark.parametrize(
    ("body", "claims"),
    [
        (r"Recall that $e^x \le 1 + 2x$ for $0 < x < 1$ and $1 + x \le e^x$ for all $x$.", 2),
        (r"A coin with bias $1/4$ has $\binom{5}{2} = 10$.", 1),
        (r"We have \[ m_k \le k^2, \quad -ab < k < ac \]", 1),
        (r"We have \[ f(x) \le u^2, \quad u = a/x \]", 1),
        (r"\[ \mathbb{E}[2X] = 3\mathbb{E}[X] \]", 1),
    ],
)
def test_claims_are_told_from_ranges_and_definitions(check, body, claims):
    assert check(body).claims == claims


@pytest.mark.parametrize(
    "words", [r"We write $\log$ for $\log_2$.", "Entropy is measured in bits."]
)
def test_the_base_may_be_stated_in_other_words(last, words):
    assert last(rf"{words} Then \[ \log 8 = 3 \]").verdict == "proved"
