"""Section 3.2.1: a rate of 1/epsilon when some function of the class fits the data exactly."""

from sympy import Eq, Expr, S, log

from symbounds.calculus import E, E_hat, Inference, Proof, assumption, erratum, m, section

from ..definitions import (
    REALIZABLE,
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
)
from .agnostic_learning import loss_cover
from .uniform_convergence import relative_deviation


@assumption("exact fit")
def exact_fit() -> Inference:
    """If the target is in the class, then on almost every sample some function of the class has
    empirical loss 0. The learner chooses one."""
    return Inference([Eq(E_hat(Q(f_hat)), 0)], premises=[F.being(REALIZABLE)])


@section(
    "3.2.1",
    "Sample size for function learning",
    given=[permissible, F.being(REALIZABLE), T > 0, *learning],
    states=m >= 128 * T**2 / epsilon * (log(N(epsilon / (96 * T), F, 2 * m)) + log(4 / delta)),
    guarantees=learns,
    notes=["Realizable means that Y = f(X) for some f in F."],
    patches=[
        erratum(
            "The closing line says agnostic learning, where the section assumes function "
            "learning throughout. No formula changes.",
            page="24",
        )
    ],
)
def function_sample_size(proof: Proof, alpha: Expr = S.Half) -> None:
    tail = proof.use(relative_deviation, F=Q(F), M=Q(F).high, nu=epsilon, alpha=alpha)
    good = proof.unless(proof.weaken(tail, by=loss_cover), at=[f_hat])
    close = good.have(E(Q(f_hat)) <= 3 * E_hat(Q(f_hat)) + epsilon)
    tail = good.excludes(fails, only_by=[close, good.assume(exact_fit())])
    proof.conclude(proof.solve(tail, m, delta))
