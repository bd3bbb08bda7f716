"""McDiarmid's inequality, for a function Z of the sample with bounded differences."""

from sympy import Eq, Expr, Rel, exp, log, symbols

from symbounds.calculus import (
    Entry,
    Fact,
    Inference,
    Pr,
    Proof,
    assumption,
    corollary,
    holds,
    index,
    m,
    mean,
    relation,
    sequence,
    theorem,
    total,
)

from .exponential_moments import SIDES, best_rate, chernoff_method
from .hoeffding import hoeffding_lemma
from .notation import Expectation, chance, confidence, delta, epsilon, omega, s, sample, t
from .sampling import both_tails

PAPER = "McDiarmid 1989"
i, past = index("i", size=m), index("past")
Z, c = sequence("Z")(), sequence("c")(i)
B, v = symbols("B v")
# Z less its expectation on the sample omega; and the i-th step of its Doob martingale, given the
# earlier observations, as a function of the i-th.
centred = sequence("centred_Z")(omega)
step, lowest = sequence("step")(i, past, omega), sequence("lowest")(i, past)


def bounded_differences(statistic: Expr, change: Expr) -> Rel:
    """The hypothesis of McDiarmid's inequality. `change` may depend on the position `i`."""
    return holds("changing the i-th observation changes {0} by at most {1}", statistic, change)


def strays(sign: int, level: Expr) -> Rel:
    excess = Z - Expectation(Z)
    return relation(sign * excess if sign else abs(excess), ">=", level)


@assumption("a deviation's probability as a mean")
def statistic_as_mean(sign: int) -> Rel:
    """The probability that Z strays is the mean of that event's indicator over the samples."""
    return Eq(Pr(strays(sign, t)), chance(sign * centred, t))


@assumption("martingale steps")
def martingale_steps() -> Inference:
    """The observations are independent. So, given the earlier ones, the change that the i-th makes
    to the conditional expectation of Z has mean 0, and lies in an interval of length c(i)."""
    return Inference(
        [Eq(mean(omega, step), 0), lowest <= step, step <= lowest + c], [bounded_differences(Z, c)]
    )


@assumption("tower rule")
def tower_rule(each: Fact, rate: Expr) -> Inference:
    """The steps add up to Z less its expectation. If exp(s * step) has a conditional mean of at
    most exp(k(i)) whatever came before, then the product has a mean of at most exp(sum of k)."""
    k = (rate * c) ** 2 / 8
    whole = mean(omega, exp(rate * centred)) <= exp(total(i, k))
    return Inference([whole], [mean(omega, exp(rate * step)) <= exp(k)])


hypotheses = [bounded_differences(Z, c), c > 0, total(i, c**2) <= v, v > 0, t > 0, *sample]


def one_tail(sign: int) -> Entry:
    @theorem(
        "mcdiarmid",
        f"McDiarmid's inequality for the {SIDES[sign]} tail",
        part=SIDES[sign],
        cites=PAPER,
        given=hypotheses,
        states=Pr(strays(sign, t)) <= exp(-2 * t**2 / v),
    )
    def derivation(proof: Proof) -> None:
        rate, steps = best_rate(s**2 * v / 8 - s * t), proof.assume_all(martingale_steps())
        each = proof.use(hoeffding_lemma, X=step, a=lowest, b=lowest + c, s=sign * rate, by=steps)
        moment = proof.assume(tower_rule(each, sign * rate))
        tail = proof.weaken(proof.use(chernoff_method, X=sign * centred, s=rate), by=moment)
        same = proof.assume(statistic_as_mean(sign))
        proof.conclude(proof.have(same.relation.lhs <= tail.bound, by=[same, tail]))

    return derivation


mcdiarmid_upper, mcdiarmid_lower = one_tail(1), one_tail(-1)


@theorem(
    "mcdiarmid",
    "McDiarmid's inequality",
    cites=PAPER,
    given=hypotheses,
    states=Pr(strays(0, t)) <= 2 * exp(-2 * t**2 / v),
)
def mcdiarmid(proof: Proof) -> None:
    tails = proof.use(mcdiarmid_upper), proof.use(mcdiarmid_lower)
    proof.conclude(both_tails(proof, *tails))


@corollary(
    "mcdiarmid",
    "The sample size from McDiarmid's inequality",
    given=[bounded_differences(Z, B / m), B > 0, *confidence],
    states=m >= B**2 / (2 * epsilon**2) * log(2 / delta),
    guarantees=Pr(strays(0, epsilon)) <= delta,
)
def mcdiarmid_sample_size(proof: Proof) -> None:
    tail = proof.use(mcdiarmid, c=B / m, v=B**2 / m, t=epsilon)
    proof.conclude(proof.solve(tail, m, delta))
