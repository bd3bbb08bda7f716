"""Each textbook rule proves an ordinary step, and not the slip beside it."""

import pytest

CHECKED = ("proved", "holds-if")


@pytest.mark.parametrize(
    "body",
    [
        r"Let $x_{t+1} = x_t - \eta g_t$. Then \[ \|x_{t+1} - x^*\|^2 = \|x_t - x^*\|^2 - 2\eta"
        r" \langle g_t, x_t - x^* \rangle + \eta^2 \|g_t\|^2 \]",
        r"\[ \mathbb{E}[\|g - \mathbb{E}[g]\|^2] = \mathbb{E}[\|g\|^2] - \|\mathbb{E}[g]\|^2 \]",
        r"\[ \left\|\frac1n \sum_{i=1}^n g_i\right\|^2 \le \frac1n \sum_{i=1}^n \|g_i\|^2 \]",
        r"Assume $\mathbb{E}[\xi] = 0$. Then \[ \mathbb{E}[\|a + \xi\|^2] = \|a\|^2 +"
        r" \mathbb{E}[\|\xi\|^2] \]",
        r"\[ \langle x, \theta \rangle \le \|x\|_{V^{-1}} \|\theta\|_{V} \]",
        r"Assume $\mathbb{E}_t[g_t] = \nabla f(x_t)$. Then \[ \mathbb{E}_t[\|x_t - \eta g_t -"
        r" u\|^2] = \|x_t - u\|^2 - 2\eta \langle \nabla f(x_t), x_t - u \rangle + \eta^2"
        r" \mathbb{E}_t[\|g_t\|^2] \]",
    ],
)
def test_steps_on_norms(last, body):
    assert last(body).verdict in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"\[ \mathrm{Var}(X) \le \mathbb{E}[X^2] \]",
        r"\[ \mathrm{Cov}(X, Y) = \mathbb{E}[XY] - \mathbb{E}[X]\mathbb{E}[Y] \]",
        r"\[ \Pr[A \cup B] \le \Pr[A] + \Pr[B] \]",
        r"\[ \mathbb{P}(A^c) = 1 - \mathbb{P}(A) \]",
        r"\[ \mathbb{P}\left(\bigcup_{i=1}^n A_i\right) \le \sum_{i=1}^n \mathbb{P}(A_i) \]",
        r"\[ \mathbb{P}(\max_{i \in [n]} X_i > t) \le \sum_{i=1}^n \mathbb{P}(X_i > t) \]",
        r"\[ \mathbb{P}(X + Y > t) \le \mathbb{P}(X > t/2) + \mathbb{P}(Y > t/2) \]",
        r"For $\lambda > 0$, \[ \mathbb{P}(X \ge t) = \mathbb{P}(e^{\lambda X} \ge e^{\lambda"
        r" t}) \]",
        r"For $\lambda > 0$, \[ \mathbb{P}(X \ge t) \le e^{-\lambda t} \mathbb{E}[e^{\lambda"
        r" X}] \]",
        r"\[ \mathbb{P}(|X - \mathbb{E}[X]| \ge t) \le \mathrm{Var}(X)/t^2 \]",
        r"\[ \mathbb{E}[\mathbf{1}\{X > t\}] = \mathbb{P}(X > t) \]",
        r"\[ \mathbb{E}[X] = \mathbb{E}[X \mathbf{1}\{X > t\}] + \mathbb{E}[X \mathbf{1}\{X \le"
        r" t\}] \]",
        r"\[ \mathbb{E}[\mathbb{E}_t[X]] = \mathbb{E}[X] \]",
        r"\[ \mathrm{KL}(P \| Q) + a^2 \ge 0 \]",
    ],
)
def test_steps_on_chances(last, body):
    assert last(body).verdict in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"Assume $\mathbb{E}[X_i] = \mu$ for all $i$. Then \[ \mathbb{E}\left[\frac1n"
        r" \sum_{i=1}^n X_i\right] = \mu \]",
        r"\[ \prod_{i=1}^n (1-p) = (1-p)^n \]",
        r"\[ \mathbb{E}[\max_{i} e^{\lambda X_i}] \le \sum_{i} \mathbb{E}[e^{\lambda X_i}] \]",
        r"\[ e^{-\eta L_j} \le \sum_{i=1}^K e^{-\eta L_i} \]",
        r"\[ \sum_{t=1}^T a_t \le \sqrt{T \sum_{t=1}^T a_t^2} \]",
        r"\[ |\sup_x f(x) - \sup_x g(x)| \le \sup_x |f(x) - g(x)| \]",
        r"Assume $\|x_i\|_2 \le R$ for all $i$. Then \[ \frac{B}{n} \sqrt{\sum_{i=1}^n"
        r" \|x_i\|_2^2} \le \frac{BR}{\sqrt n} \]",
        r"\[ \sum_{i: \Delta_i \le \epsilon} \Delta_i N_i \le \epsilon \sum_{i: \Delta_i \le"
        r" \epsilon} N_i \]",
        r"\[ \sum_{t=1}^T a_t = \sum_{t=1}^m a_t + \sum_{t=m+1}^T a_t \]",
    ],
)
def test_steps_on_sums(last, body):
    assert last(body).verdict in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"Assume $|f(x) - f(y)| \le L \|x - y\|$ for all $x, y$. Then \[ f(x_t) - f(x^*) \le L"
        r" \|x_t - x^*\| \]",
        r"Assume that \[ f(y) \le f(x) + \langle \nabla f(x), y - x \rangle + \frac{L}{2} \|y -"
        r" x\|^2 \quad \text{for all } x, y. \] Then \[ f(x_{t+1}) \le f(x_t) + \langle \nabla"
        r" f(x_t), x_{t+1} - x_t \rangle + \frac{L}{2} \|x_{t+1} - x_t\|^2 \]",
        r"Assume $\|x_i\| \le R$ for all $i$. Then \[ \|x_j\|^2 \le R^2 \]",
        r"Assume $a_t \le 1$ for all $t$. Then \[ a_{t+1} + a_t \le 2 \]",
    ],
)
def test_a_hypothesis_for_all_values_is_used_at_those_of_the_step(last, body):
    assert last(body).verdict in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"\[ \mathbb{P}(\exists x \in \mathbb{R}: X = x) \le \sum_{x \in \mathbb{R}}"
        r" \mathbb{P}(X = x) \]",
        r"\[ \mathbb{P}(A \cup B) = \mathbb{P}(A) + \mathbb{P}(B) \]",
        r"\[ \mathbb{P}(A \cap B) \ge \mathbb{P}(A) \]",
        r"\[ \mathbb{P}(X + Y > t) \le \mathbb{P}(X > t) + \mathbb{P}(Y > t) \]",
        r"For $\lambda < 0$, \[ \mathbb{P}(X \ge t) \le e^{-\lambda t} \mathbb{E}[e^{\lambda"
        r" X}] \]",
        r"For $\lambda > 0$, \[ \mathbb{P}(X \ge t) \le e^{-2\lambda t} \mathbb{E}[e^{\lambda"
        r" X}] \]",
        r"\[ \mathbb{E}_t[\mathbf{1}\{X > s\}] = \mathbb{P}(X > s) \]",
        r"\[ \max_{i \in [n]} a_i \le \sum_{i=1}^n a_i \]",
        r"\[ a_j \le \sum_{i=1}^n a_i \]",
        r"\[ \left\|\sum_{i=1}^n g_i\right\|^2 \le \sum_{i=1}^n \|g_i\|^2 \]",
        r"\[ \left\|\sum_{i=0}^n g_i\right\|^2 \le n\sum_{i=0}^n \|g_i\|^2 \]",
        r"\[ \sum_{t=1}^T a_t = \sum_{t=1}^m a_t + \sum_{t=m}^T a_t \]",
        r"\[ \prod_{i=0}^n (1-p) = (1-p)^n \]",
        r"\[ \langle x, y \rangle \le \|x\|_{V^{-1}} \|y\|_{V^{-1}} \]",
        r"Let $x_{t+1} = x_t - \eta g_t$. Then \[ \|x_{t+1} - u\|^2 = \|x_t - u\|^2 + 2\eta"
        r" \langle g_t, x_t - u \rangle + \eta^2 \|g_t\|^2 \]",
        r"Assume $\mathbb{E}[g] = 0$ and let $x$ be a random vector. Then \[ \mathbb{E}[\langle"
        r" g, x \rangle] = 0 \]",
        r"\[ \sum_{i: \Delta_i > \epsilon} \Delta_i N_i \le \epsilon \sum_{i: \Delta_i >"
        r" \epsilon} N_i \]",
        r"\[ \sum_{t=1}^T \sum_{i: a_i > t} 1 = T \sum_{i: a_i > t} 1 \]",
    ],
)
def test_slips_in_these_steps(last, body):
    assert last(body).verdict not in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"Assume $f(x) \le 1$ for all $x \ge 1$. Then \[ 2f(0) \le 2 \]",
        r"Assume $a_t \le 1$ for all $t \ge 1$. Then \[ 2a_0 \le 2 \]",
        r"Assume $f(x) \le 1$ for all $x \in A$. Then \[ \sum_{y \in B} f(y) \le |B| \]",
        r"Assume $\mu_i < \mu^*$ for all $i \ne 1$. Then \[ 2\mu_1 < 2\mu^* \]",
        r"Assume $\langle x_i, x_j \rangle = 0$ for all $i \ne j$. Then \[ \sum_{i=1}^n"
        r" \sum_{j=1}^n \langle x_i, x_j \rangle = 0 \]",
        r"For all $x$ there is a $y$ with $f(x) \le y$. Then \[ f(z) - y \le 0 \]",
        r"Assume $f(x) \le g(y)$ for all $x$. Then \[ f(z) - g(z) \le 0 \]",
        r"For each $h$, with probability $1 - \delta$, $L(h) \le M(h)$. Then \[ L(\hat h) -"
        r" M(\hat h) \le 0 \]",
        r"We have $\mathbb{E}[f(h)] = L(h)$ for all $h$. Then \[ \mathbb{E}[f(\hat h)] - L(\hat"
        r" h) = 0 \]",
        r"We have $\mathbb{E}[X_t] = 0$ for all $t$. Then \[ 2\mathbb{E}[X_\tau] = 0 \]",
    ],
)
def test_no_value_is_put_in_that_the_hypothesis_does_not_cover(last, body):
    assert last(body).verdict not in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"For any $\delta > 0$, with probability $1 - \delta$, \[ L(h) \le M(h) + \epsilon"
        r" \quad \forall h \in H. \] In particular \[ L(\hat h) \le M(\hat h) + \epsilon \]",
        r"Assume $\|x - y\| \le D$ for all $x, y \in K$. Then \[ \frac{\|x_1 - x^*\|^2}{2\eta}"
        r" \le \frac{D^2}{2\eta} \]",
        r"\[ \mathbb{E}[\mathbb{1}_A] = \mathbb{P}(A) \]",
        r"\[ \max_{i \in [n]} a_i \ge a_1 \]",
    ],
)
def test_steps_that_take_a_mean_a_term_or_a_uniform_bound(last, body):
    assert last(body).verdict in CHECKED


@pytest.mark.parametrize(
    "body",
    [
        r"\[ \max_{i \in [n]} a_i \ge a_0 \]",
        r"\[ \sup_{x \ge 1} f(x) \ge f(0) \]",
        r"We have $X \le Y$ with probability $1/2$. Taking expectations, \[ \mathbb{E}[X] \le"
        r" \mathbb{E}[Y] \]",
        r"We have $X \le Y Z$. Taking expectations, \[ \mathbb{E}[X] \le \mathbb{E}[Y]"
        r" \mathbb{E}[Z] \]",
        r"For all $h$, we have with probability $1-\delta$ that $L(h) \le M(h)$. So \[ L(\hat"
        r" h) - M(\hat h) \le 0 \]",
        r"Let $S$ be a random subset. Then \[ \mathbb{E}[\sum_{i \in S} a_i] = \sum_{i \in S}"
        r" \mathbb{E}[a_i] \]",
        r"\[ \sum_{s \in S} \sum_{a \in A_s} d(s,a) = \sum_{a \in A_s} \sum_{s \in S} d(s,a) \]",
        r"Assume that for every $x$ in the support, $\|x\| \le 1$. Then \[ \|w\|^2 \le 1 \]",
        r"Assume $f(x) \le 1$ for all $x$ such that $g(x) \le 1$. Then \[ 2f(w) \le 2 \]",
    ],
)
def test_no_point_outside_a_range_and_no_chance_event_is_used(last, body):
    assert last(body).verdict not in CHECKED


def test_a_descent_lemma_is_followed_through(check):
    report = check(
        r"Assume $\mathbb{E}_k[g^k] = h^k$. The method is \[ x^{k+1} = x^k - c g^k. \]"
        r" Let $c > 0$. We have \[ u \le \langle h^k, x^{k+1} - x^k \rangle + \|x^{k+1} - x^k\|^2"
        r" = c^2 \|g^k\|^2 - c \langle h^k, g^k \rangle. \] Taking expectations,"
        r" \[ \mathbb{E}_k[u] \le c^2 \mathbb{E}_k[\|g^k\|^2] - c \|h^k\|^2 \]"
    )
    assert [step.verdict for step in report.steps if step.claim][1:] == ["holds-if", "holds-if"]


def test_an_ambiguous_definition_is_named_where_it_is_missed(last):
    step = last(r"Let $u = \log n / c$. Then \[ c u \le 2 \log n + \|w\| \]")
    assert step.verdict == "skipped"
    assert "line 1 was not used, as it is ambiguous" in step.notes[-1]


def test_the_union_bound_is_not_used_on_a_set_that_may_be_uncountable(last):
    step = last(r"\[ \Pr[\exists h \in H : L(h) > c] \le \sum_{h \in H} \Pr[L(h) > c] \]")
    assert step.verdict == "skipped"


def test_a_norm_is_taken_to_be_euclidean_only_if_that_is_needed(last):
    step = last(
        r"Since $\langle g, x - y \rangle \ge 0$,"
        r" \[ \langle g, x - y \rangle + \|x - y\|^2 \ge \|x - y\|^2 \]"
    )
    assert [hypothesis.origin for hypothesis in step.hypotheses] == ["step"]


def test_a_supremum_in_another_step_is_not_opened_at_any_vector(last):
    step = last(r"We have $\max_{p \in S} \|p\|_2^2 \le 1$. Hence \[ \|v\|_2 \le 1 \]")
    assert step.verdict == "skipped"


def test_a_product_is_not_called_ill_defined_as_its_power_would_be(last):
    step = last("% symbounds: given n \\ge 1\n" + r"\[ \prod_{i=1}^n (1 - p) \le 1 + p^2 \]")
    assert step.verdict in ("unknown", "refuted")
