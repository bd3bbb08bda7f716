"""Theorem 6.7: a proper agnostic PAC learner of the units is enough to learn networks."""

from sympy import Eq, Expr, Rel, sqrt, symbols

from symbounds.calculus import (
    Fact,
    Inference,
    Proof,
    Whole,
    assumption,
    function_class,
    holds,
    implies,
    index,
    m,
    mean,
    sequence,
    theorem,
    total,
)

from .. import hilbert
from ..chapter5.networks import K, Networks, SignedUnits, k
from ..definitions import T, epsilon, sample
from .efficient_networks import efficient_networks, properly_learnable
from .hardness import boolean, zero_or_one
from .inner_product_greedy import inner_product_approximation

tolerance = symbols("epsilon_i")
G = function_class("G", 0, 1)
signed = SignedUnits(G, K)
d_f = hilbert.HullDistance(hilbert.target, signed)
pac_learnable = holds("{0} is properly efficiently agnostically PAC learnable", G)

j = index("j", size=m)
r, h, found, rival, y = (sequence(name)(j) for name in ("r", "h", "g_found", "g", "y"))
weight = total(j, abs(r))  # s


@assumption("distance to the networks")
def zero_is_a_network() -> Rel:
    """The zero function is a network, and the target's values lie in [-T, T]."""
    return d_f <= T


def enough_rounds(proof: Proof) -> None:
    """Polynomially many rounds of Theorem 6.6 come within epsilon/4 on the sample."""
    c, near = 2 * K + 2 * T, proof.assume(zero_is_a_network())
    many = [k >= (16 * c * T / epsilon) ** 2, k >= 8 * c**2 / epsilon]
    scope = proof.suppose(epsilon > 0, Whole(k), k >= 1, *many)
    values = {hilbert.G: signed, hilbert.b: K, hilbert.c: c}
    # The rounds are supposed to go as Theorem 6.6 asks. That c is large enough is to be shown.
    rounds = (
        part for part in proof.given(inner_product_approximation) if hilbert.c not in part.args
    )
    run = scope.suppose(*(part.xreplace(values) for part in rounds))
    rate = run.use(inner_product_approximation, G=signed, b=K, c=c, by=near)
    root = scope.have(sqrt(k) >= 16 * c * T / epsilon)
    scope.have(rate.bound <= epsilon / 4, by=[near, root])


def disagreement(g: Expr) -> Expr:
    """Pr(h != g), where the point x_j has probability |r_j|/s."""
    return total(j, abs(r) * (h * (h - g) + (1 - h) * (g - h))) / weight


labelled = [zero_or_one(h), h * r <= 0, (1 - h) * r >= 0]
weighted = [*sample, weight > 0, tolerance > 0, *labelled]
learnt = disagreement(found) <= disagreement(rival) + m * tolerance / (K * weight)
minimises = mean(j, r * K * found) - mean(j, r * K * rival) <= tolerance


def reweighting(proof: Proof) -> Fact:
    """The display: a small error on the reweighted sample is a small inner product."""
    scope = proof.suppose(*weighted)
    signs = scope.have(Eq(abs(r) * (1 - 2 * h), r))
    difference = abs(r) * (h * (rival - found) - (1 - h) * (rival - found))
    summed = scope.average(Eq(difference, r * (found - rival)), j, by=signs)
    gap = scope.chain(
        disagreement(found) - disagreement(rival),
        ("=", total(j, difference) / weight),
        ("=", total(j, r * (found - rival)) / weight, summed),
    )
    # As an equation, this also makes the unit with the least error minimise the inner product.
    return scope.suppose(learnt).have(minimises, by=gap)


def accuracy_is_polynomial(proof: Proof) -> None:
    previous, target = sequence("f_prev")(j), sequence("f")(j)
    scope = proof.suppose(*sample, abs(previous) <= K, abs(target) <= T)
    residual = scope.average(abs(previous - target) <= T + K, j)
    scope.have(K * total(j, abs(previous - target)) / m <= K * (T + K), by=residual)


@assumption("learning a reweighted sample")
def learning_by_reweighting() -> Inference:
    """Run on draws from the reweighted sample, the PAC learner finds in polynomial time a unit that
    nearly minimises an inner product. For units with values 0 and 1 the quadratic loss is such a
    product. Their VC-dimension is polynomial (Blumer et al. 1989), so a polynomial sample is
    enough, and this learns them properly with the quadratic loss."""
    linear = implies(zero_or_one(rival), Eq((rival - y) ** 2, (1 - 2 * y) * rival + y**2))
    premises = [pac_learnable, boolean(G), implies([*weighted, learnt], minimises), linear]
    return Inference([properly_learnable(G)], premises)


@theorem(
    "6.7",
    "Networks from a proper agnostic PAC learner",
    given=[G.being("permissible"), boolean(G), K > 0, T > 0, pac_learnable],
    states=properly_learnable(Networks(G, K, T)),
    notes=[
        "r is f_(k-1) - f for the weight K, and its negative for -K. If it vanishes, every unit "
        "minimises the inner product. The proof names no c or k; here c = 2K + 2T.",
        "The proof ends by analogy with Theorem 6.5. Here it ends by applying that theorem.",
    ],
)
def networks_from_pac_learning(proof: Proof) -> None:
    enough_rounds(proof)
    accuracy_is_polynomial(proof)
    units = proof.assume(learning_by_reweighting(), by=reweighting(proof))
    proof.conclude(proof.use(efficient_networks, G=G, b=1, by=units))
