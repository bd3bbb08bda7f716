"""Lemma 3.4 and Corollary 3.5: agnostic learning from the class's own covering number."""

from sympy import Expr, log

from symbounds.calculus import (
    E_hat,
    Inference,
    Proof,
    assumption,
    corollary,
    lemma,
    m,
    opt_hat,
    repair,
)

from ..definitions import (
    F,
    N,
    Q,
    T,
    delta,
    epsilon,
    f_hat,
    fails,
    learning,
    learns,
    permissible,
    sample,
)
from .uniform_convergence import additive_deviation, allowances, convergence_suffices

loss_cover = lemma(
    "3.4",
    "Covering numbers of squared losses",
    cites="Bartlett, Long and Williamson 1994",
    given=[T > 0, epsilon > 0, *sample],
    states=N(epsilon, Q(F), m) <= N(epsilon / (6 * T), F, m),
)


@assumption("approximate minimiser")
def approximate_minimiser(slack: Expr) -> Inference:
    """For any slack > 0, some mapping takes each sample to a function whose empirical loss is
    within the slack of the infimum. The learner is such a mapping."""
    return Inference([abs(E_hat(Q(f_hat)) - opt_hat(Q(F))) <= slack], premises=[slack > 0])


def dismiss_large_epsilon(proof: Proof) -> None:
    """No hypothesis can be worse than the best by more than the range of the loss."""
    easy = proof.case(epsilon >= Q(F).high)
    easy.trivial(by=easy.never(fails))


@corollary(
    "3.5",
    "Sample size for agnostic learning",
    given=[permissible, T > 0, *learning],
    states=m >= 9216 * T**4 / epsilon**2 * (log(N(epsilon / (288 * T), F, 2 * m)) + log(4 / delta)),
    guarantees=learns,
    notes=[
        "The proof asks for an empirical loss below epsilon/3, which need not exist. It is read "
        "as within epsilon/3 of the infimum, which is what Lemma 3.1 takes."
    ],
    patches=[
        repair(
            "Lemma 3.1 needs a bound on deviations >= epsilon/3, and Corollary 3.3 gives one only "
            "on deviations > epsilon/3. The statement survives: the repair of Lemma 3.1 mends it."
        )
    ],
)
def agnostic_sample_size(proof: Proof) -> None:
    proof.case(delta >= 1).trivial()
    dismiss_large_epsilon(proof)
    allowed, slack = allowances(proof.given(convergence_suffices))
    tail = proof.use(additive_deviation, F=Q(F), M=Q(F).high, epsilon=allowed)
    converges = proof.solve(proof.weaken(tail, by=loss_cover), m, delta)
    learner = proof.assume(approximate_minimiser(slack))
    close = proof.use(convergence_suffices, L=Q(F), by=[converges, learner])
    proof.conclude(proof.unless(close).excludes(fails))
