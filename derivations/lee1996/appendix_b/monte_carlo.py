"""The arguments that the appendix repeats: covers of linear maps, and Monte Carlo averages."""

from collections.abc import Callable

from sympy import E as e
from sympy import Eq, Expr, Rel, cos, exp, log, pi, sin, symbols

from symbounds.calculus import (
    Fact,
    Functions,
    Inference,
    Label,
    Proof,
    PseudoDimension,
    Scope,
    assumption,
    probability_in,
)

from ..chapter3.covering_numbers import pseudo_dimension_cover
from ..definitions import N, delta, epsilon, x_log_x
from .notation import Gap, k, n, particular, r
from .signed_deviation import signed_deviation

s, c, a, b, theta, modulus = symbols("s c a b theta modulus")  # s is u.x, and c approximates it
TURN = 2 * pi  # the Lipschitz constant of cos(2 pi s) and sin(2 pi s)


def wave(cosine: Expr, sine: Expr, at: Expr) -> Expr:
    return cosine * cos(2 * pi * at) + sine * sin(2 * pi * at)


def lipschitz(point: Scope, sinusoid: Callable[[Expr], Expr], limit: Rel) -> Fact:
    """How far a multiple of a sinusoid moves from s to c. `limit` bounds the coefficient's size."""
    change = abs(sinusoid(2 * pi * s) - sinusoid(2 * pi * c))
    slope = point.general(change <= TURN * abs(s - c))
    w, x, y, z = symbols("w x y z")
    values = {w: limit.lhs, x: limit.rhs, y: change, z: slope.bound}
    return point.general(w * y <= x * z, [0 <= w, w <= x, 0 <= y, y <= z], at=values, by=slope)


def triangle(point: Scope, first: tuple[Expr, Expr], second: tuple[Expr, Expr]) -> Fact:
    """The triangle inequality for a sum of two products."""
    w, x, y, z = symbols("w x y z")
    values = dict(zip((w, x, y, z), (*first, *second), strict=True))
    return point.general(abs(w * x + y * z) <= abs(w) * abs(x) + abs(y) * abs(z), at=values)


def added(point: Scope, facts: list[Fact]) -> Fact:
    """The sum of some upper bounds, with letters for their sides so that it stays linear."""
    lows, highs = (symbols(f"{letter}_:{len(facts)}") for letter in "xy")
    values = {low: fact.relation.lhs for low, fact in zip(lows, facts, strict=True)}
    values |= {high: fact.bound for high, fact in zip(highs, facts, strict=True)}
    given = [low <= high for low, high in zip(lows, highs, strict=True)]
    return point.general(sum(lows) <= sum(highs), given, at=values, by=facts)


@assumption("linear maps")
def linear_maps(family: Functions, radius: Expr) -> Inference:
    """The maps u -> u.x on the window, for x in a cube, have pseudo-dimension n. Their values are
    sums of n products u_i x_i."""
    u_i, x_i = symbols("u_i x_i")
    return Inference(
        [Eq(PseudoDimension(family), n)],
        [n * abs(u_i * x_i) <= family.high],
        for_all=[abs(u_i) <= r, abs(x_i) <= radius],
    )


def linear_class(radius: Expr = pi) -> Functions:
    return particular("L", r"\mathcal{L}", n * r * radius)


in_domain = abs(s) <= linear_class().high


def linear_cover(proof: Proof, scale: Expr, radius: Expr = pi) -> Fact:
    """Lemma 3.8 for the maps u -> u.x with |x_i| <= radius."""
    L = linear_class(radius)
    dimension = proof.assume(linear_maps(L, radius))
    return proof.use(pseudo_dimension_cover, F=L, T=L.high, d=n, epsilon=scale, by=dimension)


@assumption("permissible integrands")
def integrands(family: Functions) -> Inference:
    """The integrands are indexed measurably by a subset of a Euclidean space, so their class is
    permissible."""
    return Inference([family.being("permissible")])


@assumption("Monte Carlo average")
def monte_carlo(tail: Fact, gap: Gap, unbiased: Rel) -> Inference:
    """At each x, the approximation is the sample mean of one function of the class of integrands,
    and the function approximated is its expectation if the two agree at each frequency."""
    chance = probability_in(tail)
    level = chance.event.relations[0].rhs
    return Inference(
        [chance.of(gap > level) <= tail.bound], [tail.relation, unbiased], for_all=[in_domain]
    )


@assumption("bounded integrands")
def bounded_integrands(chance: Expr, family: Functions) -> Inference:
    """A sample mean and an expectation of one function both lie in the function's range, so they
    never differ by more than its width."""
    return Inference([chance <= 0], [chance.event.relations[0].rhs >= 2 * family.high])


def deviation(proof: Proof, family: Functions, law: Label, accuracy: Expr = epsilon) -> Fact:
    """Corollary B.5 for k draws of the integrands' argument."""
    measurable = proof.assume(integrands(family))
    values = {"F": family, "M": family.high, "P": law, "m": k, "epsilon": accuracy}
    return proof.use(signed_deviation, **values, by=measurable)


def scale_in(fact: Fact) -> Expr:
    """The scale of the one covering number in a bound."""
    (cover,) = fact.bound.atoms(N)
    return cover.args[0]


def dismiss_large_epsilon(proof: Proof, chance: Expr, family: Functions, argument: Expr) -> None:
    """Lemma 3.8 holds only while the argument of its logarithm is at least 2e."""
    easy = proof.case(argument < 2 * e)
    easy.trivial(by=easy.assume(bounded_integrands(chance, family)))


def units_needed(factor: Expr, argument: Expr) -> Expr:
    """The form that all the printed numbers of units have."""
    return factor * (n * log(x_log_x(argument)) + log(16 / delta))


def solve_for_k(proof: Proof, tail: Fact, level: Expr) -> Fact:
    """Solve x exp(-k/y) <= level, with letters for x and y so that their powers do not slow it."""
    (decay,), (x, y, w) = tail.bound.atoms(exp), symbols("x y w")
    values = {x: tail.bound / decay, y: -k / decay.args[0], w: level}
    enough = k >= y * log(x / w)
    small = proof.suppose(enough.xreplace(values)).general(
        x * exp(-k / y) <= w, [x > 0, y > 0, w > 0, enough], values
    )
    return proof.solve(tail, k, level, by=small)


def solve_for_units(proof: Proof, tail: Fact, displayed: Expr) -> None:
    """Check the displayed tail bound, and end with the k that the derived one asks for."""
    proof.have(tail.relation.lhs <= displayed, by=tail, action="compare with the displayed bound")
    proof.suppose(proof.statement).have(
        displayed <= delta, action="set the displayed bound to delta"
    )
    proof.conclude(solve_for_k(proof, tail, delta))
