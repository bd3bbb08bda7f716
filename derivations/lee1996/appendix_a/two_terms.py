"""The display in the proof of Theorem A.1, before its two terms are made one."""

from sympy import Rel, exp

from symbounds.calculus import Proof, m, repair, section

from ..definitions import N
from .fast_convergence import as_two_terms, given
from .notation import C, F_k, alpha, excess_loss_converges, least_sample, nu, nu_c
from .relative_deviation import relative_convergence


def displayed(divisor: int) -> Rel:
    first = N(alpha * nu_c / (divisor * C), F_k, 2 * m) * exp(
        -3 * alpha**2 * nu * m / (2624 * C**2)
    )
    second = N(alpha * nu_c / (128 * C**3), F_k, 2 * m) * exp(-(alpha**2) * nu * m / (128 * C**4))
    return excess_loss_converges(F_k).lhs <= 2 * first + 4 * second


@section(
    "A.1",
    "The two terms in the proof of Theorem A.1",
    given=[*given, m >= least_sample(8 * C**2, 16 * C**2)],
    states=displayed(16),
    notes=["The display bounds the right side of Theorem A.11, so it has that theorem's least m."],
    patches=[
        repair(
            "With Lemma A.9 repaired, the first radius is alpha*nu_c/(26*C). The second is smaller "
            "still, so Theorem A.1 is unchanged.",
            at="the first term",
            printed="alpha*nu_c/(16*C)",
            derived="alpha*nu_c/(26*C)",
            fix="Write 26 for 16.",
            states=displayed(26),
        )
    ],
)
def two_terms(proof: Proof) -> None:
    proof.conclude(as_two_terms(proof, relative_convergence, 8 * C**2))
