"""Steps that invite a wrong verdict, and slips that span two displays."""

import pytest

from symbounds import InputError


@pytest.mark.parametrize(
    "body",
    [
        r"Let $\tau$ be a stopping time. So $\mathbb{E}\sum_{t=1}^\tau X_t = "
        r"\sum_{t=1}^\tau \mathbb{E}[X_t]$.",
        r"We have \[ \int f \, d\mu = \int f \, d\nu \]",
        r"Let $T$ be the Bellman operator. Then \[ TV - TW = T(V - W) \]",
        r"There exists an $i$ such that $a_i \le 1$. Hence \[ \sum_{i=1}^n a_i \le n \]",
        r"Let $\ell(z) = 1 - z$ if $z \le 1$. Then \[ \ell(2) = -1 \]",
        r"We have \[ E X^2 = X E X \]",
        r"We have \[ Pf \cdot Pg = P^2 fg \]",
        r"We have \[ X'X = XX' \]",
        r"We have \[ U U^* = U^* U \]",
        r"Let $A$ and $B$ be positive definite. Then \[ (AB)^{-1} = A^{-1}B^{-1} \]",
        r"Let $z \in \mathbb{C}$. Then \[ z^2 \ge 0 \]",
        r"We have \[ |e^{i\theta}| = e^{i\theta} \]",
        r"We have \[ V^\pi V^\pi = V^{2\pi} \]",
        r"Let $a = x_t + 1$ and $b = 2a$. Then \[ \sum_{t=1}^T b g_t = b \sum_{t=1}^T g_t \]",
        r"On the event $A$, we have $X \le c$. Therefore \[ \mathbb{E}[X] \le c \]",
        r"Suppose for contradiction that $x > 2$. Then $x > 1$, which is absurd. So \[ x^3 > 8 \]",
    ],
)
def test_a_false_step_is_not_confirmed(last, body):
    assert last(body).verdict in ("skipped", "suspect")


@pytest.mark.parametrize(
    ("formula", "needs"),
    [
        (r"\|x + y\|_p \le \|x\|_p + \|y\|_p", "p >= 1"),
        (
            r"\mathbb{E}[\sum_{s=1}^{N_i} X_s] = \sum_{s=1}^{N_i} \mathbb{E}[X_s]",
            "N_i is not random",
        ),
    ],
)
def test_what_a_rule_needs_is_listed(last, formula, needs):
    step = last(rf"We have \[ {formula} \]")
    assert (step.verdict, [h.text for h in step.hypotheses]) == ("holds-if", [needs])


@pytest.mark.parametrize(
    ("given", "formula", "verdict"),
    [
        (r"0 \le a_i \le 1", r"a_1 a_2 \le 1", "unknown"),
        (r"0 \le a_i \le 1", r"a_1 + a_2 \le 1", "refuted"),
        ("n > 0", r"|\mathcal{H}| \le |\mathcal{H}|^2", "unknown"),
        ("x > 2", r"x \mathbf{1}\{x \le 1\} \le \mathbf{1}\{x \le 1\}", "unknown"),
        (r"0 < \pi < 1", r"\pi (1 - \pi) \le 1/4", "proved"),
        ("x > 0", r"x^2 \le x \text{ or } x \ge 1", "skipped"),
        ("x > 0", r"x \le C \text{ for some } C > 0", "skipped"),
        ("x > 0", r"x \ge 3 \iff x \ge 2", "refuted"),
        ("x > 0", r"x^2 \ge 4 \iff x \ge 2", "proved"),
    ],
)
def test_a_directed_step_is_taken_as_it_is_meant(last, given, formula, verdict):
    assert last(f"% symbounds: given {given}\n\\[ {formula} \\]").verdict == verdict


def test_two_displays_cannot_use_each_other(check):
    with pytest.raises(InputError, match="cannot use itself"):
        check(
            "% symbounds: use b\n\\begin{equation} y \\le 0 \\label{a} \\end{equation}\n"
            "% symbounds: use a\n\\begin{equation} 2y \\le 0 \\label{b} \\end{equation}"
        )


@pytest.mark.parametrize(
    ("body", "right", "wrong"),
    [
        (
            r"We have \[ R \le a/c + c. \] Choosing $c = \sqrt{a}$, we get \[ R \le @\sqrt{a} \]",
            2,
            1,
        ),
        (r"We have \[ \mathbb{E}[R] \le 3n + 2n. \] That is, \[ \mathbb{E}[R] \le @n \]", 6, 4),
        (r"We have \[ c \le 2\sqrt{2/N}. \] Rearranging, \[ N \le @/c^2 \]", 8, 4),
        (r"Setting $c = \sqrt{a}$ gives \[ a/c + c = @\sqrt{a} \]", 2, 3),
    ],
)
def test_a_slip_in_a_consequence_is_reported(last, body, right, wrong):
    assert last(body.replace("@", str(right))).verdict == "holds-if"
    assert last(body.replace("@", str(wrong))).verdict == "suspect"


@pytest.mark.parametrize(
    "body",
    [
        r"We have \[ R \le 5n. \] Hence, by \ref{other}, \[ R \le 4n \]",
        r"We have \[ \gamma^2 \le \gamma \]",
        r"We have \[ 1 + \log n \le 2 \log n \]",
        r"Setting the derivative to zero with $c = 2$ gives \[ 2cx = x^2 \]",
        r"One might hope that $(a + b)^2 \le a^2 + b^2$.",
        r"We have \[ 5n \le 2n \quad \text{(up to constants)} \]",
    ],
)
def test_no_warning_wastes_the_authors_time(last, body):
    assert last(body).verdict == "skipped"
