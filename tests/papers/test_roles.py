"""A name is not taken for a real number where the paper shows that it is none."""

import pytest

CHECKED = ("proved", "holds-if")


@pytest.mark.parametrize(
    "body",
    [
        r"Let $A$ and $B$ be symmetric. Then \[ (A+B)(A-B) = A^2 - B^2 \]",
        r"\[ \Sigma^{-1/2} \hat\Sigma \Sigma^{-1/2} = \Sigma^{-1} \hat\Sigma \]",
        r"\[ A^{-1} - B^{-1} = (B - A) A^{-1} B^{-1} \]",
        r"\[ \lambda_{\max}(AB) = \lambda_{\max}(BA) + \lambda_{\min}(A B C) - \lambda_{\min}(B"
        r" A C) \]",
        r"Let $P$ and $Q$ be orthogonal projectors. Then \[ PQ = QP \]",
        r"Let $U$ be orthogonal and $D$ diagonal. Then \[ U D U^{-1} = D \]",
        r"We have $\mu I \preceq H$ and $\mu I \preceq G$. So \[ HG = GH \]",
        r"Let $A \in \mathbb{R}^{d \times d}$. Then \[ A^2 \ge 0 \]",
        r"Let $A, B \in \mathbb{R}^{d \times d}$ with $A \ge B$ and $B \ge 0$. Then \[ A^2 \ge"
        r" B^2 \]",
    ],
)
def test_matrices_are_no_numbers(last, body):
    assert last(body).verdict not in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"We have $x^k \in \mathbb{R}^d$. Then \[ x^{k+1} = x^k x \]",
        r"The step sizes $\alpha^k$ satisfy \[ \alpha^{k+1} \alpha^{k-1} = (\alpha^k)^2 \]",
        r"Let $w_i^t$ be the weight of expert $i$ at round $t$. Then \[ w_i^{t+1} = w_i^t w_i"
        r" \]",
        r"Let $y^1, y^2, \dots, y^n$ be the labels. Then \[ y^2 \ge 0 \]",
        r"Let $F$ be a cdf. Then \[ F^{-1} F = 1 \]",
    ],
)
def test_a_superscript_that_counts_is_no_power(last, body):
    assert last(body).verdict not in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"Let $f \in L^2(\mu)$. Then \[ \|f\|_\infty \le \|f\|_2 \]",
        r"Let $f: [0,1] \to \mathbb{R}$. Then \[ \|f\|_2 \le \|f\|_1 \]",
        r"Let $p$ and $q$ be densities. Then \[ \|p - q\|_\infty \le \|p - q\|_1 \]",
        r"Let $X$ be a random variable. Then \[ \|XY\|_2 \le \|X\|_2 \|Y\|_2 \]",
    ],
)
def test_functions_and_random_variables_have_norms_of_their_own(last, body):
    assert last(body).verdict not in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"\[ \mathbb{E}[\mathbb{E}[Y \mid X = x]] = \mathbb{E}[Y] \]",
        r"\[ \mathbb{E}[\mathbb{E}[Y \mid \mathcal{E}]] = \mathbb{E}[Y] \]",
        r"Let $\xi_t$ be the noise. Then \[ \mathbb{E}[\xi_t g_t] = \xi_t \mathbb{E}[g_t] \]",
        r"Let $N$ be the number of pulls. Then \[ \mathbb{E}[\sum_{i=1}^N X_i] = \sum_{i=1}^N"
        r" \mathbb{E}[X_i] \]",
        r"Let $T = \min\{t : X_t > 0\}$. Then \[ \mathbb{E}[\sum_{t=1}^T X_t] = \sum_{t=1}^T"
        r" \mathbb{E}[X_t] \]",
        r"\[ \sum_{t=1}^T \mathbb{E}_t[X] = T \mathbb{E}_t[X] \]",
        r"\[ \mathbb{E}[\mathbb{E}_t[X] Y] = \mathbb{E}_t[X] \mathbb{E}[Y] \]",
        r"We have $\mathbb{E}[X] = 0$. Then \[ \mathbb{E}_t[X] = 0 \]",
    ],
)
def test_what_is_random_stays_under_its_mean(last, body):
    assert last(body).verdict not in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"Let $x, y \in \mathbb{Z}_p$ with $2x = 2y$. Then \[ x = y \]",
        r"We have $a = \omega(1)$ and $b = \omega(1)$. So \[ a - b = 0 \]",
        r"We have $X = \mathcal{N}(0, 1)$ and $Y = \mathcal{N}(0,1)$. So \[ X - Y = 0 \]",
    ],
)
def test_orders_laws_and_residues_are_no_numbers(last, body):
    assert last(body).verdict not in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"Let $A$ and $B$ be positive definite matrices. Then \[ \sqrt{AB} = \sqrt{A} \sqrt{B} \]",
        r"We have $w^{k+1} = w^k - c g^k$. Hence \[ w^{k+1} - w^k = w^k (w - 1) \]",
        r"\[ \Delta x \Delta y = \Delta^2 x y \]",
    ],
)
def test_arithmetic_does_not_undo_what_the_paper_has_shown(last, body):
    assert last(body).verdict not in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"Also $\mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y]$.",
        r"The variance is $\mathrm{Var}(X) = \mathbb{E}[X^2] + \mathbb{E}[X]^2$.",
        r"\[ \phi(2x) = 2\phi(x) \]",
    ],
)
def test_a_law_is_a_claim_and_no_definition(check, body):
    assert check(body).claims == 1


@pytest.mark.parametrize(
    "body",
    [
        r"\[ \sum_{i} \sum_{t} 1 = \left(\sum_i 1\right)^2 \]",
        r"\[ \mathsf{A} - A = 0 \]",
        r"\[ \epsilon - \varepsilon = 0 \]",
        r"\[ UCB_i - LCB_i = (U - L) CB_i \]",
        r"\[ tr(A + B) = trA + Brt \]",
        r"\[ \|\mathcal{T} Q - \mathcal{T} V\|_\infty = \|\mathcal{T}(Q - V)\|_\infty \]",
    ],
)
def test_names_that_look_alike_are_kept_apart(last, body):
    assert last(body).verdict not in CHECKED


def test_a_superscript_0_is_no_power_even_on_a_number(last):
    assert last(r"Let $\theta > 0$. Then \[ 2\theta^0 \le 2 \]").verdict not in CHECKED
