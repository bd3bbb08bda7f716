"""Names, operators and vectors are read as a mathematician would, or not at all."""

import pytest

CHECKED = ("proved", "holds-if")


@pytest.mark.parametrize(
    "formula",
    [
        r"p(1-p) \le 1/4",
        r"a(b + c) = ab + ac",
        r"\prod_{t=1}^T e^{-p_t} = \exp(-\sum_{t=1}^T p_t)",
        r"\mathbb{E}[2X + Y] = 2\mathbb{E}[X] + \mathbb{E}[Y]",
        r"\mathbb{E}[X]^2 \le \mathbb{E}[X^2]",
        r"\sum_{i=1}^n (a_i + b_i)^2 \le 2\sum_{j=1}^n a_j^2 + 2\sum_{i=1}^n b_i^2",
        r"\sum_{t=1}^T (a_t - a_{t+1}) = a_1 - a_{T+1}",
        r"\sum_{i=1}^n -a_i = -\sum_{i=1}^n a_i",
        r"\|x - y\|_2^2 = \|x\|_2^2 - 2 x^\top y + \|y\|_2^2",
        r"\langle x, y \rangle \le \|x\|_2 \|y\|_2",
        r"\|x - z\| \le \|x - y\| + \|y - z\|",
        r"(AB)^\top = B^\top A^\top",
        r"\operatorname{tr}(A B^\top) = \operatorname{tr}(B^\top A)",
        r"\sup_x f(x) + g(x) \le \sup_x f(x) + \sup_x g(x)",
        r"\sup (A + B) \le \sup A + \sup B",
        r"\sup_f \mathbb{E}[f(Z)] \le \mathbb{E}[\sup_f f(Z)]",
        r"\Pr[X > 2] \le \Pr[X > 1]",
        r"\Pr[A] \le 1 + \|w\|",
    ],
)
def test_true_steps_are_proved(last, formula):
    assert last(rf"We have \[ {formula} \]").verdict == "proved"


@pytest.mark.parametrize(
    "formula",
    [
        r"f(x + y) = f(x) + f(y)",
        r"g(x + y) = gx + gy",
        r"(f + g)(x) = fx + gx",
        r"\sigma'(w x) \sigma'(v y) = \sigma'(w y) \sigma'(v x)",
        r"x^{(i)} x^{(j)} = x^{(i + j)}",
        r"\theta^0 = 1",
        r"e_1^2 = e^2",
        r"M_{ij} = M_{ji}",
        r"(AB)^\top = A^\top B^\top",
        r"x^\top A y = y^\top A x",
        r"x^T A B x = x^T B A x",
        r"x y^\top = y x^\top",
        r"\|Ax\|_2 = |A| \|x\|_2",
        r"\|2x\|_0 = 2\|x\|_0",
        r"\|x + y\|_1^2 = \|x\|_1^2 + 2\langle x, y \rangle + \|y\|_1^2",
        r"\mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y]",
        r"\mathbb{E}[XY] = X \mathbb{E}[Y]",
        r"\mathbb{E}[u] = u",
        r"\mathbb{E}[X^2] \le \mathbb{E}[X]^2",
        r"\mathbb{E}[X \mid Y] = \mathbb{E}[X]",
        r"\mathbb{E}_x[f(x, y)] = \mathbb{E}_y[f(x, y)]",
        r"\mathbb{E}[\sup_f f(Z)] \le \sup_f \mathbb{E}[f(Z)]",
        r"\sum_{i=1}^n a_i b_i = a_i \sum_{i=1}^n b_i",
        r"\sum_{i=1}^n a_i \le \sum_{i=1}^m a_i",
        r"\sum_{i=1}^n a_i = n a_i",
        r"\sum_{i=1}^n \sum_{j=1}^i a_j = \sum_{j=1}^i \sum_{i=1}^n a_j",
        r"\sup_x (f(x) + g(x)) = \sup_x f(x) + \sup_x g(x)",
        r"\sup_x \inf_y f(x, y) \ge \inf_y \sup_x f(x, y)",
        r"\sup_{x \in A} f(x) \le \sup_{x \in B} f(x)",
        r"\sup (A + B) \ge \sup A + \sup B",
        r"\sup_\theta (u + v) \ge \sup_\theta u + \sup_\theta v",
        r"\sup_x (f(x) + g(x)) \ge \sup_x f(x) + \sup_x g(x)",
        r"\sup_{a, b} (f(a) + g(a)) \ge \sup_{a, b} f(a) + \sup_{a, b} g(a)",
        r"\sup_x (f(x) u) \ge \sup_x f(x) \cdot \sup_x u",
        r"\mathbb{E}[|u - \mathbb{E}[u \mid v]|] \le 0",
        r"\mathbb{E}[\max(u, v) - \mathbb{E}_v[\max(u, v)]] \ge \mathbb{E}[u - v]",
        r"\mathbb{E}_a[u] \mathbb{E}_b[u] \ge 0",
        r"\sum_i a_i \sum_i b_i \le \sum_i (a_i^2 + b_i^2)",
        r"\sum u \sum v \le \sum (u^2 + v^2)",
        r"\Pr[X > 1] \le \Pr[X > 2]",
        r"\int_1^0 x^2 dx \ge 0",
        r"O(n) - O(n) = 0",
        r"\frac{d y}{d x} = \frac{y}{x}",
        r"\|w\|_2 \le \|w\|_\infty",
    ],
)
def test_false_steps_are_not_proved(last, formula):
    assert last(rf"We have \[ {formula} \]").verdict not in CHECKED


def test_matrices_named_in_the_prose_do_not_commute(last):
    step = last(r"For matrices $A$ and $B$ we have \[ (A + B)^2 = A^2 + 2AB + B^2. \]")
    assert step.verdict not in CHECKED
    assert step.roles == {"A": "matrix", "B": "matrix"}


def test_roles_are_shown(last):
    step = last(r"Thus \[ \sum_{i=1}^n f(x_i) p(1-p) \le \|w^*\|. \]")
    expected = {"f": "function", "p": "scalar", "w_star": "vector", "i": "index"}
    assert expected.items() <= step.roles.items()


def test_a_constant_leaves_a_mean_only_by_a_proviso(last):
    step = last(r"Thus \[ \mathbb{E}[cX] = c\, \mathbb{E}[X]. \]")
    assert (step.verdict, [h.text for h in step.hypotheses]) == ("holds-if", ["c is not random"])


def test_an_ambiguous_step_is_skipped_with_its_readings(last):
    step = last(r"Thus \[ a/2b \le a. \]")
    assert (step.verdict, step.reason) == ("skipped", "more than one reading")
    assert "a/(2*b)" in step.notes[0]
