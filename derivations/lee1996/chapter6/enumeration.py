"""Corollary 6.16: units that can be listed on a sample give learnable networks."""

from sympy import Expr, Max, Rel, log, symbols

from symbounds.calculus import Fact, Inference, Proof, assumption, corollary, holds, m, sequence

from ..chapter3.agnostic_learning import agnostic_sample_size
from ..chapter5.networks import G, admissible, b, networks
from ..definitions import N, T, delta, learning
from .efficient_networks import efficient_networks, properly_learnable

a, u = symbols("a u")
A, q = sequence("A")(), sequence("q")()
enumerable = holds("{0} can be listed on any m points in polynomial time", G)


@assumption("a list is a cover")
def list_covers(cover: Expr) -> Inference:
    """A list of the units on some points covers them at every scale. It is no longer than the time
    that it takes, A m^q, where A is polynomial in the complexity parameters."""
    return Inference([A >= 1, q >= 1, cover <= A * cover.args[2] ** q], [enumerable])


@assumption("the best of a list")
def best_of_list(task: list[Rel], learns: Fact) -> Inference:
    """The unit with the least empirical loss is found by going through the list. If that learns
    from polynomially many observations, it is a proper and efficient learner."""
    return Inference([properly_learnable(G)], [enumerable, learns.relation], for_all=task)


@corollary(
    "6.16",
    "Networks of units that can be enumerated",
    given=[*admissible, T > 0, enumerable],
    states=properly_learnable(networks),
    notes=["The proof stops at the units. Theorem 6.5 takes it from there to the networks."],
)
def enumerable_units(proof: Proof) -> None:
    sized = proof.suppose(*learning).use(agnostic_sample_size, F=G, T=Max(b, T))
    (cover,) = sized.bound.atoms(N)
    factor, rest = sized.bound.subs(log(cover), 1 - log(4 / delta)), A + 4 / delta
    polynomial = [m >= 8 * factor**2 * q**2, m >= 2 * factor * rest]
    task = [*learning, *polynomial]
    scope = proof.suppose(*task)
    *constants, listed = scope.assume_all(list_covers(cover))
    logarithm = scope.have(log(cover) <= log(A) + q * log(2 * m), by=[*constants, listed])
    confidence = scope.have(log(A) + log(4 / delta) <= rest, by=constants)
    grows = scope.general(
        a * u * log(2 * m) <= m / 2,
        [a > 0, u >= 1, m >= 1, m >= 8 * a**2 * u**2],
        {a: factor, u: q},
        constants,
    )
    size = scope.chain(
        sized.bound,
        ("<=", factor * (q * log(2 * m) + rest), [logarithm, confidence]),
        ("<=", m, grows),
    )
    learns = scope.meet(sized, by=size)
    units = proof.assume(best_of_list(task, learns))
    proof.conclude(proof.use(efficient_networks, by=units))
