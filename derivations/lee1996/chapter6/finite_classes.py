"""Theorem 6.2: uniform convergence over a finite class."""

from sympy import Eq, Expr, Rational, exp, log, symbols

from symbounds.calculus import (
    E,
    E_hat,
    Evidence,
    Exists,
    Inference,
    Pr,
    Proof,
    Size,
    assumption,
    function_class,
    m,
    relation,
    repair,
    theorem,
    union_bound,
)

from ..definitions import delta, epsilon, sample

C = symbols("C")
F = function_class("F", 0, C)
f = F.member("f")
strays = abs(E_hat(f) - E(f)) > epsilon
some_strays = Pr(Exists(f, strays))
ranges = [C > 0, epsilon > 0, *sample]

hoeffding = theorem(
    "hoeffding",
    "Hoeffding's inequality",
    cites="Hoeffding 1963",
    given=ranges,
    states=Pr(strays) <= 2 * exp(-2 * epsilon**2 * m / C**2),
    notes=["The thesis uses this for Theorem 6.2 without stating it."],
)


@assumption("a fair coin")
def fair_coin(height: int, deviation: Expr) -> Inference:
    """The class of one function that is 0 or C, each with probability 1/2, is finite. One
    observation of it always lies C/2 from its mean."""
    coin = function_class("F", 0, height)
    toss = coin.member("f")
    always = Pr(Exists(toss, abs(E_hat(toss) - E(toss)) > deviation), size=1)
    return Inference(
        [coin.being("finite"), Eq(Size(coin), 1), Eq(always, 1)],
        [relation(deviation, "<", Rational(height, 2))],
    )


def one_toss(proof: Evidence) -> None:
    facts = proof.assume_all(fair_coin(16, Rational(4)))
    proof.contradict(F=function_class("F", 0, 16), C=16, epsilon=4, m=1, by=facts)


@theorem(
    "6.2",
    "Uniform convergence over a finite class",
    given=[F.being("finite"), *ranges],
    states=some_strays <= 2 * Size(F) * exp(-2 * epsilon**2 * m / C),
    patches=[
        repair(
            "In the transcription the exponent divides by C, where Hoeffding's inequality gives "
            "C^2. The theorem's own sample size has the square.",
            at="the tail bound",
            evidence=one_toss,
            states=some_strays <= 2 * Size(F) * exp(-2 * epsilon**2 * m / C**2),
        )
    ],
)
def finite_class_tail(proof: Proof) -> None:
    proof.conclude(proof.assume(union_bound(proof.use(hoeffding), f)))


@theorem(
    "6.2",
    "Sample size for a finite class",
    part="size",
    given=[F.being("finite"), *ranges, 0 < delta, delta <= 1],
    states=m >= C**2 / (2 * epsilon**2) * (log(Size(F)) + log(2 / delta)),
    guarantees=some_strays <= delta,
    patches=[
        repair(
            "For C < 1 this sample size does not follow from the printed tail bound. It is "
            "exactly what the repaired one gives.",
            rank="misprint",
        )
    ],
)
def finite_class_size(proof: Proof) -> None:
    proof.conclude(proof.solve(proof.use(finite_class_tail), m, delta))
