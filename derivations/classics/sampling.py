"""What is assumed of independent samples. It turns `Pr` and `E` into means over a random point."""

from sympy import Eq, Expr, Rel, exp

from symbounds.calculus import (
    E,
    E_hat,
    Fact,
    Functions,
    Inference,
    Pr,
    Proof,
    assumption,
    m,
    mean,
    probability_in,
    relation,
    sequence,
)

from .notation import Cumulant, Variance, chance, omega


def centred(f: Functions) -> Expr:
    """f - E[f] at the observation omega."""
    return sequence("centred")(f, omega)


def excess(f: Functions) -> Expr:
    """E_hat[f] - E[f] on the sample omega."""
    return sequence("excess")(f, m, omega)


@assumption("one observation")
def one_observation(f: Functions) -> Inference:
    """At a random observation, f - E[f] has mean 0 and lies in the range of f less E[f]."""
    low, high = f.range
    ends = [centred(f) >= low - E(f), centred(f) <= high - E(f)]
    finite = [end for end, at in zip(ends, f.range, strict=True) if not at.is_infinite]
    return Inference([Eq(mean(omega, centred(f)), 0), *finite], each=[f])


@assumption("variance")
def variance(f: Functions) -> Inference:
    """By definition, the variance is the mean of (f - E[f])^2."""
    return Inference([Eq(mean(omega, centred(f) ** 2), Variance(f))], each=[f])


@assumption("cumulant")
def cumulant(f: Functions, rate: Expr) -> Inference:
    """By definition, exp(K(s, f)) is the mean of exp(s (f - E[f]))."""
    return Inference([Eq(exp(Cumulant(rate, f)), mean(omega, exp(rate * centred(f))))], each=[f])


@assumption("probability as a mean")
def as_mean(event: Rel, f: Functions) -> Inference:
    """The probability of an event is the mean of its indicator over the samples."""
    variable = event.lhs.xreplace({E_hat(f): excess(f) + E(f)})
    return Inference([Eq(Pr(event), chance(variable, event.rhs))], each=[f])


@assumption("linearity")
def unbiased(f: Functions) -> Inference:
    """The sample mean has the expectation E[f], and lies in the range of f."""
    return Inference([Eq(mean(omega, excess(f)), 0), excess(f) >= f.range[0] - E(f)], each=[f])


@assumption("independence: variances add")
def variances_add(f: Functions) -> Inference:
    """The mean of m independent copies has the same expectation, and 1/m of the variance."""
    moments = [Eq(mean(omega, excess(f)), 0), Eq(mean(omega, excess(f) ** 2), Variance(f) / m)]
    return Inference(moments, each=[f])


@assumption("independence: means multiply")
def means_multiply(f: Functions, rate: Expr) -> Inference:
    """The mean of a product of m independent factors is the product of their means."""
    product = Eq(mean(omega, exp(rate * m * excess(f))), exp(m * Cumulant(rate, f)))
    return Inference([product], each=[f])


@assumption("union of two tails")
def either_tail(above: Rel, each: list[Functions]) -> Inference:
    """The probability of a deviation on either side is at most the sum of those on each."""
    below, either = (relation(side, ">=", above.rhs) for side in (-above.lhs, abs(above.lhs)))
    return Inference([Pr(either) <= Pr(above) + Pr(below)], each=each)


def both_tails(proof: Proof, above: Fact, below: Fact, *each: Functions) -> Fact:
    (event,) = probability_in(above).event.relations
    either = proof.assume(either_tail(event, list(each)))
    return proof.have(either.relation.lhs <= above.bound + below.bound, by=[either, above, below])
