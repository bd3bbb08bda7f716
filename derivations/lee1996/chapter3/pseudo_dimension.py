"""Corollary 3.10: the chapter's sample sizes, made explicit by the pseudo-dimension."""

from sympy import E as e
from sympy import Eq, log

from symbounds.calculus import (
    E,
    Fact,
    Inference,
    Proof,
    PseudoDimension,
    Whole,
    assumption,
    corollary,
    m,
    opt,
)

from ..definitions import (
    CLOSURE_CONVEX,
    REALIZABLE,
    WELL_SPECIFIED,
    F,
    Q,
    T,
    d,
    delta,
    epsilon,
    f_hat,
    fails,
    learning,
    learns,
    permissible,
    x_log_x,
)
from .agnostic_learning import agnostic_sample_size, dismiss_large_epsilon
from .covering_numbers import pseudo_dimension_cover
from .fast_rates import convex_sample_size, noisy_sample_size
from .function_learning import function_sample_size

given = [permissible, T >= 1, Eq(d, PseudoDimension(F)), Whole(d), d >= 0, *learning]
notes = [
    "The bound on the sample complexity is read as: every whole m that reaches it suffices. Far "
    "beyond epsilon = 4T^2, where any hypothesis will do, the formula turns negative and then "
    "has no value."
]


@assumption("one function")
def one_function() -> Inference:
    """Two different functions pseudo-shatter a point, so a class of pseudo-dimension 0 has only
    one, and that one is the best."""
    return Inference([Eq(E(Q(f_hat)), opt(Q(F)))], premises=[PseudoDimension(F) < 1])


def dismiss_trivial_ranges(proof: Proof) -> None:
    """Lemma 3.8 needs d >= 1 and a scale of at most 2T, and the corollary assumes neither."""
    dismiss_large_epsilon(proof)
    alone = proof.case(d < 1)
    alone.trivial(by=alone.never(fails, by=alone.assume(one_function())))


def make_explicit(proof: Proof, implicit: Fact) -> None:
    proof.conclude(proof.weaken(implicit, by=pseudo_dimension_cover))


@corollary(
    "3.10",
    "Agnostic learning, by pseudo-dimension",
    part=1,
    given=given,
    states=m
    >= 9216 * T**4 / epsilon**2 * (d * log(x_log_x(1152 * e * T**2 / epsilon)) + log(8 / delta)),
    guarantees=learns,
    notes=notes,
)
def agnostic_learning(proof: Proof) -> None:
    dismiss_trivial_ranges(proof)
    make_explicit(proof, proof.use(agnostic_sample_size))


@corollary(
    "3.10",
    "Function learning, by pseudo-dimension",
    part=2,
    given=[F.being(REALIZABLE), *given],
    states=m
    >= 128 * T**2 / epsilon * (d * log(x_log_x(384 * e * T**2 / epsilon)) + log(8 / delta)),
    guarantees=learns,
    notes=notes,
)
def function_learning(proof: Proof) -> None:
    dismiss_trivial_ranges(proof)
    make_explicit(proof, proof.use(function_sample_size))


noisy_or_convex = F.being(WELL_SPECIFIED, CLOSURE_CONVEX)


@corollary(
    "3.10",
    "Learning with noise or a closure-convex class, by pseudo-dimension",
    part=3,
    given=[noisy_or_convex, *given],
    states=m
    >= 7000 * T**2 / epsilon * (d * log(x_log_x(2048 * e * T**2 / epsilon)) + log(12 / delta)),
    guarantees=learns,
    notes=notes,
)
def noisy_or_convex_learning(proof: Proof) -> None:
    dismiss_trivial_ranges(proof)
    noisy, convex = proof.cases(noisy_or_convex)
    make_explicit(noisy, noisy.use(noisy_sample_size))
    make_explicit(convex, convex.use(convex_sample_size))
