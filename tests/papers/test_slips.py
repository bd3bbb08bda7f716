"""Slips that earn a warning, and correct steps that must not."""

import re

import pytest

from symbounds.papers.verdicts import NEAR_MISS, UNSTATED

CHOICE = re.compile(r"«(.*?)\|(.*?)»")  # what is right, and then the slip


def versions(body):
    return CHOICE.sub(r"\1", body), CHOICE.sub(r"\2", body)


@pytest.mark.parametrize(
    ("body", "mended"),
    [
        (r"For $\eta > 0$, \[ ab \le a^2/(2\eta) + \eta b^2/«2|4» \]", "a**2/eta +"),
        (
            r"Setting $\delta = e^{-2n\epsilon^2}$, we get "
            r"$\epsilon = \sqrt{\frac{\log(1/\delta)}{«2|»n}}$.",
            "/(2*n))",
        ),
        (
            r"For $x, g \in \mathbb{R}^d$, \[ \|x - \eta g\|_2^2 = "
            r"\|x\|_2^2 - 2\eta \langle g, x \rangle + \eta«^2|» \|g\|_2^2 \]",
            "eta**2*‖g‖_2**2",
        ),
        (
            r"For $u, v \in \mathbb{R}^d$, $\|u + v\|_2^2 \le 2\|u\|_2^2 + «2|»\|v\|_2^2$.",
            "2*‖v‖_2**2",
        ),
        (r"We have $\mathbb{E}[X^2] «\ge|\le» \mathbb{E}[X]^2$.", "the reverse inequality"),
        (r"We have \[ \log((3/r)^d c) = «d|» \log(3/r) + \log c \]", "d*log(3/r)"),
        (
            r"We have \[ \mathbb{E}[X] \le c \] and \[ \mathbb{E}[Y] \le c. \] "
            r"Adding up, \[ \mathbb{E}[X + Y] \le «2|»c \]",
            "<= 2*c",
        ),
        (r"We have \[ x^2 \le c y^2. \] Hence \[ x \le «\sqrt{c}|c» y \]", "sqrt(c)*y"),
    ],
)
def test_a_near_miss_is_reported_with_what_is_proved(last, body, mended):
    right, wrong = map(last, versions(body))
    assert right.verdict in ("proved", "holds-if")
    assert wrong.verdict == "suspect"
    assert wrong.notes[-1].startswith("proved instead: ")
    assert mended in wrong.notes[-1]


@pytest.mark.parametrize(
    "body",
    [
        r"We have \[ \sum_{t=1}^T 1/\sqrt{t} \le «2|»\sqrt{T} \]",
        r"We have \[ \sum_{t=1}^T 1/t \le «1 +|» \log T \]",
        r"We have \[ \sum_{t=1}^T t = T \cdot (T «+|-» 1)/2 \]",
        r"For $0 < r < 1$, \[ \sum_{t=0}^\infty r^t = \frac{«1|r»}{1 - r} \]",
        r"Assume $\|g_t\| \le G$ for all $t$. Then \[ \sum_{t=1}^T \|g_t\|^2 \le T G«^2|» \]",
        r"For $n \ge \frac{1}{\epsilon^2} \ln\frac{«2|»|\mathcal{F}|}{\delta}$, "
        r"we have $2|\mathcal{F}| e^{-n\epsilon^2} \le \delta$.",
        r"If $x \le a + b\sqrt{x}$ with $a, b \ge 0$, then $x \le «2|»a + b^2$.",
        r"For $0 \le p \le 1$, we have $p(1-p) \le 1/«4|8»$.",
        r"For all $x \ge 0$, we have $x e^{-x} \le 1/«2|3»$.",
    ],
)
def test_a_slip_in_a_sum_or_on_a_range_is_reported(last, body):
    right, wrong = map(last, versions(body))
    assert right.verdict in ("proved", "holds-if")
    assert wrong.verdict == "suspect"


@pytest.mark.parametrize(
    "body",
    [
        r"For $x \ge -1/2$, we have $\log(1 + x) \ge x - x^2/2$.",
        r"For any $\eta > 0$, we have $\eta^2 \le \eta$.",
        r"For $0 < \epsilon < 2$, we have $\epsilon^2 \le \epsilon$.",
        r"For $y \in \{-1, 1\}$, we have $(1 + y)^2 = 1 + 3y$.",
    ],
)
def test_no_suggestion_narrows_a_stated_range(last, body):
    assert last(body).verdict in ("suspect", "skipped")


@pytest.mark.parametrize(
    ("formula", "needs"),
    [
        (r"d/n \le \sqrt{d/n}", "d <= n"),
        (r"B \le B^2", "B >= 1"),
        (r"(1 - \eta\mu)^2 \le 1 - \eta\mu", "mu <= 1"),
        (r"\log(2/\delta) \le 2\log(1/\delta)", "a small delta"),
        (r"n^2 e^{-n} \le 1/n", "a large n"),
        (r"\sqrt{SAT} + S^2 A \le 2\sqrt{SAT}", "a large T"),
        (r"\log(2^n) = n", "logarithms to base 2"),
    ],
)
def test_a_step_that_a_plain_condition_mends_gets_only_a_hint(last, formula, needs):
    step = last(rf"Therefore \[ {formula} \]")
    assert (step.verdict, step.reason) == ("skipped", UNSTATED)
    assert step.notes[0].endswith(f"it seems to need {needs}")


@pytest.mark.parametrize(
    "body",
    [
        r"Let $0 < \delta < 1$. Then \[ \log(2/\delta) \le 2\log(1/\delta) \]",
        r"For $x \ge 0$, we have \[ e^x \le 1 + 2x \]",
        r"We have \[ e^{-2t^2/n} \le e^{-4t^2/n} \]",
    ],
)
def test_no_condition_is_made_up_against_the_text_or_by_underflow(last, body):
    assert last(body).verdict == "suspect"


@pytest.mark.parametrize(
    "body",
    [
        r"Let $u, v \in \mathbb{R}^d$. Then \[ \|u + v\|_2^2 = \|u\|_2^2 + \|v\|_2^2 \]",
        r"Let $w \in \mathbb{R}^d$. Then \[ \|w\|_2^2 \le \|w\|_2 \]",
        r"We have \[ \mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y] \]",
        r"We have \[ \Pr[X \ge t] \le \exp(-\lambda t + \lambda^2/2) \]",
        r"We obtain \[ \|V\| \le \epsilon + \gamma \|V\| \]",
        r"We showed \[ R \le 4\sqrt{T}. \] More care gives \[ R \le 2\sqrt{T} \]",
        r"We have \[ L \le A + \epsilon. \] Rescaling $\epsilon$, \[ L \le A + \epsilon/2 \]",
        r"Since $X$ is symmetric, $\mathbb{E}[X^3] = -\mathbb{E}[X^3]$.",
        r"Let $\kappa = L/\mu$. Then $\sqrt{\kappa} \le \kappa$.",
    ],
)
def test_a_step_that_may_be_right_gets_no_warning(check, body):
    assert "suspect" not in check(body).counts


@pytest.mark.parametrize(
    "body",
    [
        r"Let $v$ minimize $F$. Then \[ F(w_1) \le \inf_w F(w) \]",
        r"The vectors $u, v \in \mathbb{R}^d$ are parallel. So $\|u + v\| \ge \|u\| + \|v\|$.",
    ],
)
def test_a_near_miss_that_the_words_explain_is_only_a_hint(last, body):
    assert last(body).reason == NEAR_MISS


@pytest.mark.parametrize(
    ("formula", "holds"),
    [
        (r"\sum_{t=0}^T 2^t = 2^{T+1} - 1", True),
        (r"\sum_{t=1}^T t^2 = T \cdot (T+1)(2T+1)/6", True),
        (r"\sum_{t=1}^\infty 1/t^2 \le 2", True),
        (r"\sum_{t=0}^\infty 2^t = -1", False),
        (r"\sum_{t=1}^\infty 1/\sqrt{t} \le 100", False),
        (r"\sum_{t=1}^\infty 1/t \le 100", False),
        (r"\sum_{t=1}^{5/2} t = 35/8", False),
    ],
)
def test_a_series_is_summed_only_if_it_converges(last, formula, holds):
    assert (last(rf"We have \[ {formula} \]").verdict in ("proved", "holds-if")) == holds


@pytest.mark.parametrize(
    ("formula", "enough"),
    [
        (r"\sum_{t=3}^n t = \frac{n^2 + n}{2} - 3", "n >= 2"),
        (r"\sum_{t=3}^n (a_{t+1} - a_t) = a_{n+1} - a_3", "n >= 2"),
        (r"\sum_{t=1}^n a_t = \sum_{t=1}^k a_t + \sum_{t=k+1}^n a_t", "0 <= k <= n"),
        (r"\sum_{t=1}^{n/2} t = \frac{n^2 + 2n}{8}", None),
        (r"\sum_{t=1}^{\sqrt{n}} 1 = \sqrt{n}", None),
    ],
)
def test_counting_terms_needs_limits_that_are_whole_and_in_order(last, formula, enough):
    paper = "% symbounds: integer n\n% symbounds: given {}\n\\[ {} \\]"
    assert last(paper.format("n >= 0", formula)).verdict == "unknown"
    assert not enough or last(paper.format(enough, formula)).verdict == "proved"


@pytest.mark.parametrize(
    ("given", "formula", "note"),
    [
        (
            r"u, v \in \mathbb{R}^d",
            r"\|u + v\|_2 \le \|u - v\|_2",
            "written out, it fails at u = (",
        ),
        (r"T \ge 1", r"\sum_{t=1}^T 1/t \le \log T", "written out, it fails at T = "),
        ("n > 0", r"\mathbb{E}[X^2] \le \mathbb{E}[X]^2", "proved instead: the reverse"),
    ],
)
def test_values_for_opaque_terms_refute_nothing(last, given, formula, note):
    step = last(f"% symbounds: given {given}\n\\[ {formula} \\]")
    assert (step.verdict, step.witness) == ("unknown", None)
    assert note in " ".join(step.notes)


def test_an_equivalence_in_the_prose_is_checked_both_ways(last):
    assert last(r"We have \[ 2x \ge 4 \iff x \ge 2 \]").verdict == "holds-if"
    assert last(r"We have \[ x \ge 3 \iff x \ge 2 \]").verdict == "skipped"


def test_two_instances_of_an_equation_do_not_prove_a_slip(last):
    step = last(
        r"Let $u, w \in \mathbb{R}^n$. Then for all $v \in \mathcal{Q}$, "
        r"\[ \sum_{i=1}^n f(z_i)^2 = \|v\|_2^2. \] Also \[ \|u - w\|_2^2 = \|u + w\|_2^2 \]"
    )
    assert step.verdict in ("suspect", "skipped")
