"""A step rests only on what the paper stands behind at that point."""

import pytest

CHECKED = ("proved", "holds-if")


@pytest.mark.parametrize(
    "body",
    [
        r"\begin{theorem}\label{t} Suppose $x \ge 3$. Then $u \le v$. \end{theorem}"
        r" \begin{lemma} Let $x \le 0$. \end{lemma} \begin{proof}[Proof of the main theorem]"
        r" Now \[ x^3 \le 0 \] \end{proof}",
        r"\begin{theorem} (a) If $x \ge 3$, then $u \le v$. (b) If $y \ge 1$, then $v \le w$."
        r" \end{theorem} \begin{proof} Part (a) is clear. For part (b), \[ x^2 \ge 9 \]"
        r" \end{proof}",
        r"\begin{theorem} \begin{enumerate} \item Suppose $x \ge 3$. Then $u \le v$. \item"
        r" Suppose $y \ge 3$. Then $w \le v$. \end{enumerate} \end{theorem} \begin{proof} For"
        r" the second part, \[ x^2 \ge 9 \] \end{proof}",
        r"\begin{theorem} We have $u \le v$. Moreover, if $x \ge 3$, then $u \le w$."
        r" \end{theorem} \begin{proof} For the first claim, \[ x^2 \ge 9 \] \end{proof}",
        r"\begin{theorem} $x \ge 3$ if and only if $u \le v$. \end{theorem} \begin{proof}"
        r" Suppose $x \ge 3$. Then \[ u - v \le 0 \] \end{proof}",
        r"\begin{theorem} The algorithm returns a point $x$ satisfying $f(x) \le v$."
        r" \end{theorem} \begin{proof} We have \[ f(x) - v \le 0 \] \end{proof}",
        r"\begin{theorem} Let $n \ge 1$. Then there is a constant $C$ such that \[ R_n \le C n."
        r" \] \end{theorem} \begin{proof} We have \[ R_n/n \le C \] \end{proof}",
        r"\begin{lemma} $V = p(1-p)$. \end{lemma} \begin{proof} We have \[ V + p^2 = p \]"
        r" \end{proof}",
        r"\begin{lemma} For all $t \ge 1$, $a_t \le b_t$. \end{lemma} \begin{proof} We have \["
        r" a_t - b_t \le 0 \] \end{proof}",
        r"\begin{lemma}\label{l} We have $u \le 2v$. \end{lemma} We now prove Lemma \ref{l} by"
        r" noting that \[ u - 2v \le 0 \]",
        r"\textbf{Claim.} We have $u \le 2v$. This is the key."
        "\n\n"
        r"\textit{Proof.} First, \[ u - 2v \le 0 \]",
        r"\textbf{Lemma 1.} Suppose $x \ge 3$. Then $u \le v$."
        "\n\n"
        r"\textbf{Lemma 2.} We have \[ x^2 \ge 9 \]",
        r"\begin{lemma}\label{l} Suppose $x \ge 3$. Then $w \le v x$. \end{lemma} Let $x = 1$."
        r" By Lemma \ref{l}, \[ w \le v \]",
        r"\begin{lemma}\label{l} Suppose $x \ge 3$. Then $w \le v$. \end{lemma} To apply Lemma"
        r" \ref{l}, we check that \[ 2x \ge 6 \]",
    ],
)
def test_a_proof_has_only_the_hypotheses_of_its_own_theorem(last, body):
    assert last(body).verdict not in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"\begin{conjecture}\label{c} We have $u \le 2v$. \end{conjecture} By \ref{c}, \[ u -"
        r" 2v \le 0 \]",
        r"One might expect that $u \le 2v$. We have \[ u - 2v \le 0 \]",
        r"We must show that $u \le 2v$. We have \[ u - 2v \le 0 \]",
        r"Let us check that $u \le 2v$. We have \[ u - 2v \le 0 \]",
        r"The claim is equivalent to $u \le 2v$. We have \[ u - 2v \le 0 \]",
        r"The problem reduces to showing \[ u \le 2v. \] We have \[ u - 2v \le 0 \]",
        r"We want to show $u \le 2v$. This is equivalent to \[ u/2 \le v. \] We have \[ u - 2v"
        r" \le 0 \]",
        r"The following inequality will be proved below: \[ u \le 2v. \] We have \[ u - 2v \le"
        r" 0 \]",
    ],
)
def test_what_is_still_to_be_shown_proves_nothing(last, body):
    assert last(body).verdict not in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"Suppose not. Then $u > 2v$. This contradicts the choice of $u$. Hence \[ u - 2v > 0"
        r" \]",
        r"Suppose, for the sake of contradiction, that $u > 2v$. Then $u - v > v$. But this"
        r" cannot be. Therefore \[ u - 2v > 0 \]",
        r"Assume that $u > 2v$. Then $w < 0$; contradiction. Therefore \[ u - 2v > 0 \]",
        r"Assume that $u > 2v$. Then $w < 0$, which leads to a contradiction. Therefore \[ u -"
        r" 2v > 0 \]",
        r"\emph{Case 1: $x \ge 3$.} Easy."
        "\n\n"
        r"Then $u \le v$."
        "\n\n"
        r"\emph{Case 2: $y \le 1$.} Then \[ u - v \le 0 \]",
        r"\paragraph{Convex case.} Let $\eta = 1/L$. \paragraph{Strongly convex case.} We have"
        r" \[ \eta L = 1 \]",
        r"First suppose $x \ge 3$. Then $u \le v$. On the other hand, if $x < 3$, then \[ u - v"
        r" \le 0 \]",
        r"First suppose $x \ge 3$. Then $u \le v$. Suppose $x < 3$. Then \[ u - v \le 0 \]",
        r"First suppose $x \ge 3$. Then $u \le v$. In general, \[ x^2 \ge 9 \]",
        r"Assume $x \ge 3$. Then $u \le v$. We now drop this assumption. Then \[ x^2 \ge 9 \]",
        r"For example, take $n = 2$. Then $u \le v$."
        "\n\n"
        r"For general $n$, we have \[ n^2 = 2n \]",
        r"The case $n = 1$ is trivial. We have \[ n^2 = n \]",
        r"We have $w \le v$ whenever the algorithm succeeds. If it fails, \[ w - v \le 0 \]",
        r"We have \[ w \le v, \] provided that $x \ge 3$. For $x < 3$, \[ w - v \le 0 \]",
        r"For $x \ge 3$ we have $f(x) \le v$."
        "\n\n"
        r"For $x < 3$, \[ f(x) - v \le 0 \]",
        r"In our experiments we set $\eta = 0.1$."
        "\n\n"
        r"\begin{theorem} We have \[ 10 \eta \le 1 \] \end{theorem}",
    ],
)
def test_a_case_ends_with_the_next(last, body):
    assert last(body).verdict not in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"We have $u \le v$ or $w \le v$. Hence \[ u - v \le 0 \]",
        r"The algorithm runs until $u \le v$. In each round, \[ u - v \le 0 \]",
        r"The probability that $u \le v$ is at most $\delta$. Hence \[ u - v \le 0 \]",
        r"Let $S$ be the set of all $i$ such that $a_i \le v$. Hence \[ \sum_{i=1}^n a_i \le nv"
        r" \]",
        r"We do not assume that $x \ge 3$. We have \[ x^2 \ge 9 \]",
        r"Previous work assumes that $x \ge 3$. We have \[ x^2 \ge 9 \]",
        r"Unless $x \ge 3$, we have \[ x^2 \ge 9 \]",
        r"Suppose that $x \ge 3$ does not hold. We have \[ x^2 \ge 9 \]",
        r"There is no $x$ with $f(x) \ge 3$. We have \[ 2f(x) \ge 6 \]",
        r"We have $a \le b$ up to constants. So \[ 2a \le 2b \]",
        r"Up to logarithmic factors, $a \le b$. So \[ 2a \le 2b \]",
        r"In expectation, $X \le b$. So \[ X^3 \le b^3 \]",
    ],
)
def test_what_is_denied_or_only_spoken_of_proves_nothing(last, body):
    assert last(body).verdict not in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"Let $u = a + b$. \begin{lemma} For all reals $u, a, b$ we have \[ u - a = b \]"
        r" \end{lemma}",
        r"Let $c = 2$. \begin{lemma} For any constant $c$, we have \[ c^2 = 2c \] \end{lemma}",
        r"Let $c = 2$. \begin{lemma} Let $a, c > 0$. Then \[ c^2 = 2c \] \end{lemma}",
        r"Let $c = 2$. We use the inequality $c^2 \le 2c$ for all $c \ge 0$.",
        r"Let $f(x) = x^2$. Then \[ \mathbb{E}_{f \sim Q} [f(y)] = y^2 \]",
        r"Let $x = 1$. Then \[ \mathbb{E}_{x \sim P}[x^2] = 1 \]",
    ],
)
def test_a_letter_that_is_made_arbitrary_loses_its_value(last, body):
    assert last(body).verdict not in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"For large $t$ we have $a_t \le b_t$. So \[ \sum_{t=1}^N a_t \le \sum_{t=1}^N b_t \]",
        r"For every suboptimal arm $i$ we have $N_i \le u$. So \[ \sum_{i=1}^K N_i \le K u \]",
        r"If $a_t \le 1$ then $b_t \le 1$. So \[ \sum_{t=1}^N b_t \le N \]",
        r"With probability at least $1-\delta$, $X_i \le c$. So \[ \max_{i \in [n]} X_i \le c"
        r" \]",
        r"There is an $x$ with $f(x) \le 1$. Then \[ \mathbb{E}_{x \sim P}[f(x)] \le 1 \]",
        r"For all $x \in A$ we have $f(x) \le 1$. Then \[ \sup_{x \in B} f(x) \le 1 \]",
        r"For all $x \ge 1$ we have $f(x) \le 1$. Then \[ \int_0^1 f(x) dx \le 1 \]",
        r"Let $a_i = b_i + 1$ for $i \in S$. Then \[ \sum_{i=1}^n a_i = \sum_{i=1}^n b_i + n \]",
        r"For each $h$, with probability $1 - \delta$, $L(h) \le M(h)$. Then \[ \sup_h (L(h) -"
        r" M(h)) \le 0 \]",
        r"For each $i \in [n]$, with probability $1 - \delta$, $X_i \le c$. Then \["
        r" \sum_{i=1}^n X_i \le nc \]",
    ],
)
def test_what_holds_at_some_points_is_not_used_at_all(last, body):
    assert last(body).verdict not in CHECKED


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        (r"We have \[ u \le v \implies w \le v. \]", "u <= v"),
        (r"Note that $u \le v$ implies $w \le v$.", "u <= v"),
        (r"We have $w \le v$ if $x \ge 3$.", "x >= 3"),
    ],
)
def test_a_conditional_step_brings_its_condition(last, text, condition):
    step = last(rf"{text} So \[ w - v \le 0 \]")
    assert [hypothesis.text for hypothesis in step.hypotheses] == ["w <= v", condition]


def test_a_condition_that_is_in_doubt_still_keeps_a_warning_away(last):
    theorem = r"\begin{lemma} (a) If $x \ge 3$, then $u \le v$. (b) If $y > 1$, then $u \le w$."
    step = last(theorem + r"\end{lemma} \begin{proof} Here \[ x^2 \ge 3x \] \end{proof}")
    assert step.verdict == "skipped"


@pytest.mark.parametrize(("numerator", "is_enough"), [(2, True), (1, False)])
def test_a_need_is_checked_against_what_is_said_to_meet_it(last, numerator, is_enough):
    step = last(rf"We need $2e^{{-n}} \le c$, which holds as soon as $n \ge \log({numerator}/c)$.")
    assert (step.reading, step.verdict == "holds-if") == ("2*exp(-n) <= c", is_enough)


@pytest.mark.parametrize(
    "body",
    [
        r"\begin{theorem} Under the above assumptions, \[ u \le D/T. \] \end{theorem}"
        r" \begin{proof} So \[ u - D/T \le 0 \] \end{proof}",
        r"Prove that \[ u \le v. \]"
        "\n\n"
        r"We have \[ u - v \le 0 \]",
        r"We have \begin{equation} u \le v. \label{c} \end{equation} This is the key step. It"
        r" remains to prove \eqref{c}. Note that \[ u - v \le 0 \]",
        r"If we could show $u \le v$, we would get $w \le v$. Note that \[ w - v \le 0 \]",
        r"Let $S = a + b$. We write $S$ for the number of states. So \[ S - a = b \]",
        r"On $E$, we have $X \le c$. Then \[ \mathbb{E}[X] \le c \]",
    ],
)
def test_the_conclusion_or_an_exercise_is_no_hypothesis(last, body):
    assert last(body).verdict not in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"We have $a \le b$. We use the elementary inequality $a^2 \le ab$, valid for all $a, b"
        r" \ge 0$.",
        r"Assume $x \le 1$. We use $x^2 \le x$ for all $x \ge 0$.",
        r"Let $a$ and $b$ be real numbers. Then \[ a^2 + b^2 \le (a + b)^2 \]",
        r"For $|x| \le 1$, \[ x^2 \le x \]",
        r"For $x \ge -1/2$, \[ \log(1+x) \ge x - x^2/2 \]",
        r"For $x \le 1$, \[ e^{-x} \le 1 - x + x^2/2 \]",
    ],
)
def test_a_stated_range_is_not_narrowed(last, body):
    assert last(body).verdict not in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"\begin{lemma} If $x \ge 3$ and $y \ge 1$, then $f(x) \le f(y)$. \end{lemma}"
        r" \begin{proof} We have \[ xy \ge 3 \] \end{proof}",
        r"\begin{theorem} Let $f$ be convex. Then $f(x) \le 1$ holds if $\eta \le 1/L$."
        r" \end{theorem} \begin{proof} We have \[ \eta^2 L \le \eta \] \end{proof}",
        r"\begin{theorem} The algorithm finds a minimiser when run with $\eta \le 1/L$."
        r" \end{theorem} \begin{proof} We have \[ \eta^2 L \le \eta \] \end{proof}",
        r"\begin{theorem} Let $n \ge 4$. If $d \ge 2$, then $f(n) \le c$. \end{theorem}"
        r" \begin{proof} We have \[ 8 \le nd \] \end{proof}",
        r"\begin{theorem} Assume that \begin{enumerate} \item $n \ge 4$; \item $d \ge 2$."
        r" \end{enumerate} Then $f(n) \le c$. \end{theorem} \begin{proof} We have \[ 8 \le nd"
        r" \] \end{proof}",
    ],
)
def test_a_theorem_still_lends_its_hypotheses(last, body):
    assert last(body).verdict in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"For all $x$, \[ e^x \ge 1 + x + x^2/2 \]",
        r"\begin{lemma} We have $(a + b)^2 \le a^2 + b^2$. \end{lemma} We argue by contradiction.",
    ],
)
def test_a_false_general_claim_earns_a_warning(last, body):
    assert last(body).verdict == "suspect"
