"""Figure 7.1 and Section B.1.3: learning the output weights of the random units."""

from sympy import E as e
from sympy import Eq, Expr, S, cos, log, pi, sin, symbols

from symbounds.calculus import (
    E,
    E_hat,
    Evidence,
    Inference,
    Pr,
    Proof,
    PseudoDimension,
    Whole,
    assumption,
    figure,
    holds,
    m,
    opt,
    relation,
    repair,
    section,
    sequence,
)

from ..chapter3.covering_numbers import pseudo_dimension_cover
from ..chapter3.fast_rates import convex_deviation
from ..definitions import CLOSURE_CONVEX, Q, T, d, delta, epsilon, g, learning, x_log_x
from .monte_carlo import scale_in
from .notation import SMOOTH, B, X, at_X, f_r, particular, r, smooth
from .windowing import windowed_height

networks = particular("F", r"\mathcal{F}", B)  # the combinations of the units that step 3 allows
f_hat = networks.member("f_hat", r"\hat{f}")
excess = g(f_hat, networks)
bounded = holds("every function that SMOOTHLEARN ranges over is within {0} on the whole domain", B)


def fit_explodes(proof: Evidence) -> None:
    """One frequency, 1/(2 pi). Y is -1 at 0 and 1 at 1/m; a point pi/2 of mass 1/(2m) has Y = 0."""
    steep = (1 + cos(1 / m)) / sin(1 / m)
    near, far = (-cos(x) + steep * sin(x) for x in (1 / m, pi / 2))
    eta, any_size = symbols("eta"), proof.suppose(m >= 1, Whole(m))
    any_size.have(relation(near, "=", 1), action="fit both close points, within any B >= 1")
    slope = (1 + cos(eta)) / sin(eta) >= 1 / eta
    tall = any_size.general(slope, given=[0 < eta, eta <= 1], at={eta: 1 / m})
    any_size.have((1 - 1 / (2 * m)) ** m >= S.Half, action="miss the far point half of the time")
    any_size.have(far**2 / (2 * m) >= m / 2, by=tall, action="lose m/2 there, where 0 loses 1")


smoothlearn = figure(
    "7.1",
    "SMOOTHLEARN",
    states=bounded,
    patches=[
        repair(
            "Step 3 bounds f only at the observations, but Theorem 3.7 needs "
            "a class that is bounded on the whole domain. With two close points of opposite labels "
            "and a rare far one, the fit's expected loss grows with the sample size.",
            at="step 3",
            evidence=fit_explodes,
            printed="f(X_i) <= B for all the observations",
            fix="Require |f(x)| <= B on all of [-pi, pi]^n. The class stays convex and holds f_k, "
            "but there are now infinitely many constraints.",
        )
    ],
)


@assumption("constrained combinations")
def constrained_combinations() -> Inference:
    """Linear combinations of finitely many fixed units that are within B everywhere are a convex
    and permissible class."""
    return Inference([networks.being(CLOSURE_CONVEX), networks.being("permissible")], [bounded])


@assumption("least squares")
def least_squares(slack: Expr) -> Inference:
    """The optimiser comes within a slack > 0 of the least empirical loss. The function that g is
    measured from has the least expected loss in the class, and expectation is linear."""
    definition = Eq(E(excess), E(Q(f_hat)) - opt(Q(networks)))
    return Inference([E_hat(excess) <= slack, definition], [slack > 0])


fails = E(Q(f_hat)) > opt(Q(networks)) + 3 * epsilon


@section(
    "B.1.3",
    "The estimation error",
    given=[*smooth, *learning, epsilon <= T, Eq(d, PseudoDimension(networks)), Whole(d), d >= 1],
    states=m
    >= (7000 * B**2 / epsilon)
    * (d * log(x_log_x(2048 * e * B**2 / epsilon)) + d * log(2) + log(6 / delta)),
    guarantees=Pr(fails) <= delta,
    notes=[SMOOTH, "d is 2k for sinusoids, and k + 1 for thresholds or sigmoids."],
    patches=[
        repair(
            "The text sets nu = nu_c = epsilon/(4B^2), which gives 14000 and 4096. The stated "
            "7000 and 2048, and the stated accuracy, are those of epsilon/(2B^2).",
            share=S.Half,
        )
    ],
)
def estimation_error(proof: Proof, share: Expr = S.One / 4) -> None:
    f_k, windowed = sequence("f_k")(X), proof.suppose(r > 0)
    success = windowed.suppose(abs(at_X(f_r) - f_k) <= epsilon)
    success.have(abs(f_k) <= B, by=windowed.use(windowed_height), action="keep f_k in the class")
    properties = proof.assume_all(constrained_combinations(), by=proof.use(smoothlearn))
    nu, scaled = share * epsilon / B**2, networks / B
    values = {"F": scaled, "F_k": scaled, "T": 1, "nu": nu, "nu_c": nu, "alpha": S.Half}
    tail = proof.rescale(proof.use(convex_deviation, **values, by=properties))
    cover = proof.use(pseudo_dimension_cover, F=networks, T=B, epsilon=scale_in(tail), m=2 * m)
    good = proof.unless(proof.weaken(tail, by=cover), at=[f_hat])
    close = good.have(E(excess) <= 2 * E_hat(excess) + epsilon)
    tail = good.excludes(fails, only_by=[close, *good.assume_all(least_squares(epsilon))])
    proof.conclude(proof.solve(tail, m, delta))
