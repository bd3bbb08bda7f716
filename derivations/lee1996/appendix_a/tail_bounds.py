"""Theorem A.2 to Lemma A.5: three inequalities from the literature, and one of Bernstein's type."""

from sympy import Eq, Expr, Rel, exp, symbols

from symbounds.calculus import (
    Constructed,
    E,
    E_hat,
    Exists,
    Functions,
    Inference,
    P,
    Pr,
    Proof,
    assumption,
    doubt,
    function_class,
    keep,
    lemma,
    m,
    probability_in,
    relation,
    repair,
    solution,
    theorem,
)

from ..definitions import N, sample
from .events import follows
from .notation import K_1, K_2, At, MeanVariance, Square, alpha, d, d1, f, nu, nu_c

M, h, c, xi, tau = symbols("M h c xi tau")
L = function_class("F", 0, M)
loss = L.member("f")
DRAWS = "V_i is f(z_i), where the z_i are drawn independently from P."
proper = [0 < alpha, alpha < 1, *sample]
haussler_given = [L.being("permissible"), M > 0, nu > 0, nu_c > 0, *proper]


def haussler_bound(radius: Expr) -> Rel:
    strays = Exists(loss, d(E_hat(loss), E(loss)) > alpha)
    return Pr(strays) <= 4 * N(radius, L, 2 * m) * exp(-(alpha**2) * nu * m / (2 * M))


haussler = theorem(
    "A.2",
    "Uniform convergence in the metric with two offsets",
    cites="Haussler 1992",
    given=haussler_given,
    states=haussler_bound(alpha * nu_c / 2),
    patches=[
        doubt(
            "The thesis modifies Haussler's theorem and prints no proof. Redoing his argument "
            "seems to give the radius alpha*nu_c/(4 + 2*alpha), not alpha*nu_c/2. Theorem A.1 "
            "holds either way: Theorem A.1(cautious) derives it from the smaller radius."
        )
    ],
)


@theorem(
    "A.2",
    "Theorem A.2 with a smaller radius",
    part="cautious",
    given=haussler_given,
    states=haussler_bound(alpha * nu_c / (4 + 2 * alpha)),
    notes=["Not in the thesis. It is all that Theorem A.1(cautious) takes from Theorem A.2."],
    options=[keep("The larger radius of Theorem A.2 is in doubt")],
)
def cautious_haussler(proof: Proof) -> None:
    proof.conclude(proof.use(haussler))


chebyshev = lemma(
    "A.3",
    "Chebyshev's inequality in the metric with two offsets",
    cites="Haussler 1992",
    given=[M > 0, nu + nu_c > 0, *proper],
    states=Pr(d(E_hat(loss), E(loss)) > alpha) < M / (4 * alpha**2 * (nu + nu_c) * m),
    notes=[DRAWS],
)

V = function_class("F").member("f")
craig = lemma(
    "A.4",
    "Craig's inequality",
    cites="Craig 1933",
    given=[abs(At(V) - E(V)) <= 3 * h, tau > 0, 0 < xi * h, xi * h <= c, c < 1, *sample],
    states=Pr(E_hat(V) - E(V) >= tau / (m * xi) + m * xi * MeanVariance(P, V, m) / (2 * (1 - c)))
    <= exp(-tau),
    notes=[
        DRAWS,
        "The transcription divides the first sum by n, which is not defined, and starts the "
        "variables at V_i. These are read as m and V_1.",
    ],
)


def craig_rate(weight: Expr, h: Expr) -> Expr:
    """The xi at which Lemma A.4, with c = xi*h, gives the variance this weight."""
    return solution(xi / (2 * (1 - xi * h)), weight, xi).factor()


class Negated(Constructed):
    text = latex = "-{0}"

    @property
    def range(self) -> tuple[Expr, Expr]:
        low, high = self.args[0].range
        return -high, -low


@assumption("variance of a mean")
def variance_of_mean(f: Functions) -> Inference:
    """Negating a function negates its means and keeps its variance, and the mean of m independent
    copies has 1/m of that variance."""
    minus = Negated(f)
    variance = Eq(m * MeanVariance(P, minus, m), E(Square(f)) - E(f) ** 2)
    return Inference([Eq(E(minus), -E(f)), Eq(E_hat(minus), -E_hat(f)), variance])


def hypotheses(sign: str) -> list[Rel]:
    bounds = relation(abs(At(f)), sign, K_1), relation(E(Square(f)), sign, K_2 * E(f))
    return [*bounds, K_1 > 0, E(f) >= 0, K_2 >= 1, nu + nu_c > 0, *proper]


@lemma(
    "A.5",
    "A relative deviation bound for one function",
    given=hypotheses("<"),
    states=Pr(d1(E(f), E_hat(f)) >= alpha)
    <= exp(-3 * alpha**2 * (nu + nu_c) * m / (2 * (K_1 + K_2))),
    notes=[DRAWS, "The offset nu + nu_c is positive, as wherever the metric is used."],
    patches=[
        repair(
            "In the transcription xi = 6*alpha/(3*K_2 + 4*K_1) does not solve the equation that "
            "it is chosen for: 4*K_1 lacks a factor alpha, there and in tau. The statement "
            "survives, since the true solution gives a larger tau.",
            at="the choice of xi",
            rank="misprint",
            fix="Solve for xi: it is 6*alpha/(3*K_2 + 4*K_1*alpha).",
            rate=None,
        ),
        repair(
            "In the transcription the hypothesis E[V^2] < K_2 E[V] is strict, but Lemma A.6 has "
            "only <=, and equality does occur: at f = f_a both sides are 0. The proof needs "
            "neither this hypothesis nor |V| < K_1 to be strict.",
            at="the hypotheses",
            rank="misprint",
            given=hypotheses("<="),
            evidence=lambda proof: proof.refute(E(Square(f)) < K_2 * E(f), given=hypotheses("<=")),
        ),
    ],
)
def bernstein(proof: Proof, rate: Expr | None = 6 * alpha / (3 * K_2 + 4 * K_1)) -> None:
    """`rate` is xi. With None it is solved for."""
    minus, h = Negated(f), f.range[1] * 2 / 3
    *means, variance = proof.assume_all(variance_of_mean(f))
    small = proof.chain(variance.relation.lhs, ("<=", E(Square(f)), variance), ("<=", K_2 * E(f)))
    xi = craig_rate(alpha / K_2, h) if rate is None else rate
    proof.have(Eq(K_2 * xi / (2 * (1 - xi * h)), alpha), action="choose xi")
    level = solution(tau / (xi * m), alpha * (nu + nu_c), tau).factor()
    proof.have(relation(level / (xi * m), "=", alpha * (nu + nu_c)), action="choose tau")
    tail = proof.use(craig, F=minus.family, h=h, c=xi * h, xi=xi, tau=level)
    (event,), margin = probability_in(tail).event.relations, alpha * (nu + nu_c)
    linear = margin + alpha / K_2 * variance.relation.lhs
    same = proof.have(Eq(event.rhs, linear))
    lower = follows(proof, linear <= margin + alpha * E(f), small, alpha > 0, K_2 >= 1)
    good = proof.unless(tail)
    close = follows(good, E(f) - E_hat(f) < lower.bound, event.negated, same, lower, *means)
    proof.conclude(good.excludes(proof.statement.lhs.event, only_by=close))
