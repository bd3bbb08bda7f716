"""Corollary B.5: uniform convergence for functions that take both signs."""

from sympy import Expr, S, exp, symbols

from symbounds.calculus import (
    Constructed,
    E,
    E_hat,
    Evidence,
    Exists,
    Fact,
    Functions,
    Inference,
    Pr,
    Proof,
    assumption,
    corollary,
    function_class,
    m,
    probability_in,
    repair,
)

from ..chapter3.uniform_convergence import additive_deviation
from ..definitions import N, epsilon, sample
from .notation import M, alpha

nu = symbols("nu")
F = function_class("F", -M, M)
f = F.member("f")
strays = Exists(f, abs(E_hat(f) - E(f)) > epsilon)


class PositivePart(Constructed):
    text, latex = "max({0}, 0)", "{0}^+"

    @property
    def range(self) -> tuple[Expr, Expr]:
        return S.Zero, self.args[0].high


class NegativePart(Constructed):
    text, latex = "max(-{0}, 0)", "{0}^-"

    @property
    def range(self) -> tuple[Expr, Expr]:
        return S.Zero, -self.args[0].range[0]


@assumption("covers of parts")
def part_cover(part: Functions, scale: Expr) -> Inference:
    """Taking positive or negative parts moves no two numbers apart, so it maps a cover of a class
    to a cover of the parts."""
    return Inference([N(scale, part, 2 * m) <= N(scale, F, 2 * m)], [scale > 0])


@assumption("union over the parts")
def either_part(positive: Fact, negative: Fact) -> Inference:
    """A function's deviation is that of its positive part less that of its negative part. If one
    of these must stray whenever the function does, the union bound adds their probabilities."""
    chances = [probability_in(tail) for tail in (positive, negative)]
    deviations = symbols("u v")
    small = [abs(x) <= p.event.relations[0].rhs for x, p in zip(deviations, chances, strict=True)]
    together = abs(deviations[0] - deviations[1]) <= epsilon
    return Inference([Pr(strays) <= sum(chances)], [together], for_all=small)


def scale_is_unrestricted(proof: Evidence) -> None:
    proof.refute(epsilon > 0, given=[nu > 0, 0 < alpha, alpha < 1])


@corollary(
    "B.5",
    "Uniform convergence for functions of either sign",
    given=[F.being("permissible"), M > 0, epsilon > 0, *sample],
    states=Pr(strays) <= 8 * N(epsilon / 32, F, 2 * m) * exp(-(epsilon**2) * m / (256 * M**2)),
    patches=[
        repair(
            "The corollary restricts nu and alpha, which do not occur in it, in place of epsilon. "
            "Every edition reads epsilon > 0, as for any accuracy.",
            rank="misprint",
            evidence=scale_is_unrestricted,
            printed="nu > 0 and 0 < alpha < 1",
            fix="Say epsilon > 0.",
        )
    ],
)
def signed_deviation(proof: Proof) -> None:
    easy = proof.case(epsilon >= 2 * M)
    easy.trivial(by=easy.never(strays))
    tails = []
    for part in (PositivePart(F), NegativePart(F)):
        tail = proof.use(additive_deviation, F=part, epsilon=epsilon / 2)
        (cover,) = tail.bound.atoms(N)
        tails.append(proof.weaken(tail, by=proof.assume(part_cover(part, cover.args[0]))))
    total = proof.assume(either_part(*tails))
    bound = sum(tail.bound for tail in tails)
    proof.conclude(proof.have(Pr(strays) <= bound, by=[total, *tails], action="add the bounds"))
