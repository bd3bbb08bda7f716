"""Lemma 3.1 to Corollary 3.3: uniform convergence, and why it is enough for learning."""

from collections.abc import Sequence
from typing import Any

from sympy import Expr, Rational, Rel, exp, symbols

from symbounds.calculus import (
    E,
    E_hat,
    Exists,
    Pr,
    Proof,
    choice,
    corollary,
    function_class,
    infima,
    lemma,
    m,
    opt,
    opt_hat,
    relation,
    repair,
    theorem,
)

from ..definitions import N, delta, epsilon, sample

M, nu, alpha = symbols("M nu alpha")
share, ratio = symbols("share ratio")

L = function_class("L")  # the losses of a class, whatever the loss function
loss, chosen = L.member("f"), L.member("f_hat", r"\hat{f}")
deviation, regret = abs(E_hat(loss) - E(loss)), abs(E(chosen) - opt(L))
shortfall, THIRD = abs(E_hat(chosen) - opt_hat(L)), Rational(1, 3)


def events(sign: str, share: Expr = THIRD) -> dict[str, Any]:
    """The lemma's hypotheses and statement, with `sign` in both of its events.

    The minimiser has `share` of epsilon, and each of two deviations has half of the rest.
    """
    converges = Pr(Exists(loss, relation(deviation, sign, (1 - share) / 2 * epsilon))) <= delta
    nearly_minimises = shortfall <= share * epsilon
    return {
        "given": [epsilon > 0, 0 < delta, delta < 1, converges, nearly_minimises],
        "states": Pr(relation(regret, sign, epsilon)) <= delta,
    }


def allowances(given: Sequence[Rel]) -> tuple[Expr, Expr]:
    """What the lemma's hypotheses allow to each deviation, and to the minimiser."""
    (converges,), (minimises,) = ([h for h in given if h.has(x)] for x in (Exists, shortfall))
    return converges.lhs.event.relations[0].rhs, minimises.rhs


@lemma(
    "3.1",
    "Uniform convergence suffices for learning",
    **events(">="),
    notes=["L is the class of the losses of F, and f_hat is the loss of the algorithm's choice."],
    patches=[
        repair(
            "The proof bounds the error by <= epsilon, which leaves the stated event >= epsilon "
            "possible. The statement survives, since (3.1) makes (3.2) strict.",
            rank="proof",
            printed="(3.2) with <=",
            derived="(3.2) with <",
            fix="Keep (3.2) strict. The same proof serves with > in both events, and the repaired "
            "edition states that form, which is the one that Corollary 3.3 fits.",
            keep_sign=True,
            **events(">"),
        )
    ],
    options=[
        choice(
            "The share of epsilon that the minimiser may miss by, in place of a third",
            [0 < share, share < 1],
            **events(">", share),
        )
    ],
)
def convergence_suffices(proof: Proof, keep_sign: bool = False) -> None:
    (converges,) = (given for given in proof.hypotheses if given.has(Exists))
    good = proof.unless(proof.have(converges), at=[loss, chosen])
    allowed, _ = allowances(proof.hypotheses)
    sign = good.hypotheses[-1].rel_op if keep_sign else "<="
    close = good.have(relation(abs(E_hat(chosen) - E(chosen)), sign, allowed))
    optima = good.assume(infima(loss, allowed))
    triangle = good.have(relation(regret, sign, epsilon), by=[close, optima])
    proof.conclude(good.excludes(proof.statement.lhs.event, only_by=triangle))


F = function_class("F", 0, M)
f = F.member("f")


def d_nu(r: Expr, s: Expr) -> Expr:
    return abs(r - s) / (r + s + nu)


relative_deviation = theorem(
    "3.2",
    "Uniform convergence in the d_nu metric",
    cites="Haussler 1992",
    given=[F.being("permissible"), M > 0, *sample, nu > 0, 0 < alpha, alpha < 1],
    states=Pr(Exists(f, d_nu(E_hat(f), E(f)) > alpha))
    <= 4 * N(alpha * nu / 8, F, 2 * m) * exp(-(alpha**2) * nu * m / (8 * M)),
)

strays = Exists(f, abs(E_hat(f) - E(f)) > epsilon)


@corollary(
    "3.3",
    "Uniform convergence with additive deviations",
    cites="Haussler 1992",
    given=[F.being("permissible"), *sample, 0 < epsilon, epsilon < M],
    states=Pr(strays) <= 4 * N(epsilon / 16, F, 2 * m) * exp(-(epsilon**2) * m / (64 * M**2)),
    notes=["The thesis prints no proof. This one takes nu = 2M in Theorem 3.2."],
    options=[choice("The offset nu, as a multiple of M", [ratio > 0], offset=ratio * M)],
)
def additive_deviation(proof: Proof, offset: Expr = 2 * M) -> None:
    largest_denominator = M + M + offset
    tail = proof.use(relative_deviation, nu=offset, alpha=epsilon / largest_denominator)
    proof.conclude(proof.unless(tail).excludes(strays))
