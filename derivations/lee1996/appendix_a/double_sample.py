"""Lemma A.6: from a mean and an expectation to the means on two samples."""

from sympy import Expr, Rational, Rel

from symbounds.calculus import (
    E,
    E_hat,
    Exists,
    Fact,
    Inference,
    Mean,
    Pr,
    Proof,
    assumption,
    lemma,
    m,
    probability_in,
    relation,
    repair,
    z,
)

from .events import follows, include
from .notation import (
    EVERY_F,
    K_1,
    At,
    F,
    Square,
    alpha,
    bernstein_class,
    d1,
    f,
    halves_differ,
    nu,
    nu_c,
    square_is_close,
    z_prime,
)
from .tail_bounds import bernstein, chebyshev, proper

strays = Pr(Exists(f, d1(E(f), E_hat(f)) >= alpha, square_is_close(f)))
given = [*bernstein_class, nu + nu_c > 0, *proper]
QUARTER = Rational(1, 4)
PRINTED_MIDDLE = d1(E(f) - E_hat(f), Mean(z_prime, f)) >= alpha / 2


def with_second_sample(chance: Expr, *tails: Fact) -> Expr:
    """The chance of an event on z, for a function at which z' avoids the events of `tails`."""
    avoided = [r.negated for tail in tails for r in probability_in(tail).event.relations]
    moved = (relation(r.lhs.xreplace({z: z_prime}), r.rel_op, r.rhs) for r in avoided)
    return Pr(Exists(f, *chance.event.relations, *moved), size=2 * m)


@assumption("independent second sample")
def second_sample(chance: Expr, first: Fact, second: Fact) -> Inference:
    """Given a sample and a function for which an event happens, an independent sample avoids two
    events about that function, except with the sum of their probabilities."""
    both = with_second_sample(chance, first, second)
    share = 1 - first.bound - second.bound
    return Inference([both >= share * chance], [first.relation, second.relation])


@lemma(
    "A.6",
    "Symmetrisation by a second sample",
    given=[abs(At(f)) < K_1, *given],
    states=strays <= 2 * halves_differ(f),
    notes=[EVERY_F, "Lemma A.5 gives a probability of at most 1/4, which is all that is needed."],
    patches=[
        repair(
            "In the transcription the middle line of the last display has the event "
            "d1(E f - E_z f, E_z' f) >= alpha/2, which does not imply the line before it. The "
            "statement survives: the event that is meant is (A.3) and (A.4) together.",
            at="the last display",
            rank="misprint",
            fix="Put (A.3) and (A.4) in the middle event.",
            middle=None,
        ),
        repair(
            "In the transcription the hypothesis |f| < K_1 is strict, but Theorem A.11 has only "
            "<=. The proof needs no more, once the hypotheses of Lemma A.5 are not strict either.",
            at="the hypotheses",
            rank="misprint",
            given=given,
            evidence=lambda proof: proof.refute(abs(At(f)) < K_1, given=[K_1 > 0]),
        ),
    ],
)
def symmetrisation(
    proof: Proof,
    risk: Expr = QUARTER,
    middle: Rel | None = PRINTED_MIDDLE,
) -> None:
    """`risk` is allowed to each of the two ways in which the second sample can be bad."""
    mean_tail = proof.use(bernstein, alpha=alpha / 2)
    enough = proof.solve(mean_tail, m, risk)
    large = proof.have(m > enough.bound)
    mean_tail = proof.meet(enough, by=large)
    square_tail = proof.use(chebyshev, F=Square(F), M=Square(F).high)
    square_tail = proof.have(probability_in(square_tail) <= risk, by=square_tail)
    likely = proof.assume(second_sample(strays, mean_tail, square_tail))

    both, target = likely.relation.lhs, halves_differ(f)
    differ, *close = target.event.relations
    if middle is not None:
        proof.suppose(middle, *close).have(differ, action="the middle event implies the first")
    inside = proof.suppose(*both.event.relations)
    margin = alpha * (nu + nu_c + E(f))
    first = inside.have(E(f) - E_hat(f) >= margin, action="(A.3)")
    second = inside.have(E(f) - Mean(z_prime, f) < margin / 2, action="(A.4)")
    shown = follows(inside, differ, first, second, nu + nu_c > 0, E(f) >= 0)
    included = include(proof, both, target, shown)
    proof.conclude(follows(proof, strays <= target / (1 - 2 * risk), likely, included))
