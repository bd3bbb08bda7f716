"""What Tables 3.1 and 3.2 take for granted about how a class grows as the scale shrinks."""

from collections.abc import Callable, Iterable

from sympy import Expr, Rel, log, symbols

from symbounds.calculus import (
    BigO,
    Cover,
    Evidence,
    FatShattering,
    Inference,
    Opaque,
    assumption,
    holds,
    m,
    of_order,
    relation,
)

from ..definitions import F, N, delta, epsilon

t = symbols("t")
cover, fat = N(epsilon, F, 2 * m), FatShattering(epsilon, F)
polynomial_cover = holds("the covering number of {0} grows polynomially, and not with m", F)
polynomial_fat = holds("the fat-shattering function of {0} grows polynomially", F)


class Exponent(Opaque):
    """A constant of a class."""

    def facts(self) -> Iterable[Rel]:
        return (self >= 1,)


class Doubling(Exponent):
    name, text, latex = "doubling", "doubling({0})", r"D_{{{0}}}"


class Degree(Exponent):
    name, text, latex = "degree", "degree({0})", r"p_{{{0}}}"


@assumption("doubling")
def doubling(finer: Cover | FatShattering) -> Inference:
    """Halving the scale multiplies 1 + ln N, or a fat-shattering function that is not 0, by at
    most a constant 2^D of the class. So dividing it by c > 0 costs at most (2 + 2c)^D. This is
    more than polynomial growth."""
    ratio = epsilon / finer.args[0]
    factor = (2 + 2 * ratio) ** Doubling(F)
    if isinstance(finer, Cover):
        return Inference([log(finer) <= factor * (1 + log(cover))], [ratio > 0])
    return Inference([finer <= factor * fat], [ratio > 0, fat >= 1])


@assumption("polynomial growth")
def polynomial_growth() -> Inference:
    """To grow polynomially with 1/epsilon is to stay below some fixed power of 2 + 1/epsilon."""
    return Inference([fat <= (2 + 1 / epsilon) ** Degree(F)], [polynomial_fat])


def staircase(quantity: Opaque, following: Expr) -> Callable[[Evidence], None]:
    """A quantity that jumps to t at the scale 1/t, and stays there until the scale 1/following.

    It never exceeds 1/epsilon. The printed rate fails to keep up across each halving at a jump.
    """

    def polynomial_growth_is_not_enough(proof: Evidence) -> None:
        stair = proof.suppose(t >= 2)
        stair.have(
            relation(2 / following, "<=", 1 / t), action="twice the next scale is this stair"
        )
        stair.suppose(epsilon > 0, epsilon <= 1 / t).have(t <= 1 / epsilon, action="grow linearly")
        rate, place = proof.statement.rhs.rate, {epsilon: 2 / following, delta: 1 / t}
        finer, printed = (rate.xreplace({quantity: value} | place) for value in (following, t))
        claim = of_order(finer, BigO(printed, large=[t]))
        proof.refute(claim, given=[t >= 2], action="halve the scale in the printed rate")

    return polynomial_growth_is_not_enough
