"""Theorems 16.2 and 16.3: sample error minimization over a finite class."""

from sympy import Eq, log, sqrt, symbols

from symbounds.calculus import (
    Inference,
    Proof,
    Size,
    Whole,
    assumption,
    m,
    opt,
    opt_hat,
    theorem,
    union_bound,
)

from .definitions import (
    F,
    Q,
    confidence,
    delta,
    epsilon,
    er,
    er_hat,
    f,
    f_star,
    f_z,
    fails,
    learns,
    sample,
)
from .hoeffding import concentrate

k, W = symbols("k W")
minimises_sample_error = Eq(er_hat(f_z), opt_hat(Q(F)))
network = F.being("computed by a network with W weights and thresholds of k bits")


@assumption("best function")
def best_function() -> Inference:
    """A finite class has a function f* of least error."""
    return Inference([Eq(er(f_star), opt(Q(F)))], premises=[F.being("finite")])


@theorem(
    "16.2",
    "Estimation error for a finite class",
    given=[F.being("finite"), minimises_sample_error, epsilon > 0, *confidence, *sample],
    states=epsilon >= sqrt(2 / m * log(2 * Size(F) / delta)),
    guarantees=learns,
)
def finite_class(proof: Proof) -> None:
    tail = proof.assume(union_bound(concentrate(proof, Q(F), epsilon / 2), f))
    best = proof.assume(best_function())
    good = proof.unless(tail, at=[f_z, f_star])
    close = good.chain(
        er(f_z),
        ("<", er_hat(f_z) + epsilon / 2),
        ("<=", er_hat(f_star) + epsilon / 2),
        ("<", er(f_star) + epsilon / 2 + epsilon / 2),
        ("=", opt(Q(F)) + epsilon, best),
    )
    proof.conclude(proof.solve(good.excludes(fails, only_by=close), epsilon, delta))


@assumption("counting states")
def counting_states() -> Inference:
    """A network computes at most one function for each setting of its kW bits."""
    return Inference([F.being("finite"), Size(F) <= 2 ** (k * W)], premises=[network])


@theorem(
    "16.3",
    "Sample size for a network with k-bit weights",
    given=[
        network,
        minimises_sample_error,
        *(k >= 1, Whole(k), W >= 1, Whole(W)),
        *(0 < epsilon, epsilon < 1, *confidence, *sample),
    ],
    states=m >= 2 / epsilon**2 * (k * W * log(2) + log(2 / delta)),
    guarantees=learns,
)
def finite_precision_network(proof: Proof) -> None:
    finite, size = proof.assume_all(counting_states())
    enough = proof.solve(proof.use(finite_class, by=finite), m)
    proof.conclude(proof.weaken(enough, by=size))
