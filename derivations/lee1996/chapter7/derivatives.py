"""Section 7.1: enough square-integrable derivatives give a finite q-th Fourier moment."""

from sympy import Eq, Expr, Rel, floor, oo, sqrt, symbols

from symbounds.calculus import (
    Inference,
    Label,
    Proof,
    Whole,
    assumption,
    holds,
    implies,
    integral,
    section,
)

from ..appendix_b.notation import dimension, n, q

# At a frequency u: its length, the size of one coordinate, and the modulus of the transform.
rho, u_j, F, t = symbols("rho u_j F t")
f = Label("f")
frequency = [rho > 0, u_j > 0, F >= 0]
a, b = 1 / sqrt(1 + rho ** (2 * t)), u_j**q * F * sqrt(1 + rho ** (2 * t))
finite_moment = holds("{0} has a finite Fourier moment of order {1}", f, q)


def has_derivatives(order: Expr) -> Rel:
    return holds("the partial derivatives of {0} up to order {1} are square-integrable", f, order)


@assumption("Cauchy-Schwarz and Parseval")
def finite_factors(power: Expr, order: Expr, tail: Expr) -> Inference:
    """The integral of ab is finite if those of a^2 and b^2 are. In polar coordinates, that of a^2
    is finite if rho^(n - 1) a^2 has an integrable bound beyond 1. By Parseval's theorem, that of
    |F|^2 times a power 2s of the frequency is finite if the derivatives of order s are
    square-integrable."""
    left, right = (factor.subs(t, power) for factor in (a, b))
    weights = u_j ** (2 * q) + u_j ** (2 * q) * rho ** (2 * power)
    premises = [Eq(left * right, u_j**q * F, evaluate=False), Eq(right**2, F**2 * weights)]
    premises += [Whole(power), power + q <= order, has_derivatives(order)]
    premises += [
        implies(rho >= 1, rho ** (n - 1) * left**2 <= tail),
        integral(tail, rho, 1, oo) < 2,
    ]
    return Inference([finite_moment], premises, for_all=frequency)


s = floor(n / 2) + q + 1


@section(
    "7.1",
    "Smoothness gives a finite moment",
    given=[*dimension, q >= 1, Whole(q), has_derivatives(s)],
    states=finite_moment,
    notes=["Only finiteness is claimed. The bound C on the moment depends on the function."],
)
def moment_from_derivatives(proof: Proof) -> None:
    power, tail = s - q, 1 / rho**2
    enough = proof.have(2 * power >= n + 1, action="choose t with 2t > n")
    far = proof.suppose(rho >= 1)
    decays = far.general(
        rho ** (n - 1) * a**2 <= tail, [rho >= 1, 2 * t >= n + 1], at={t: power}, by=enough
    )
    area = proof.integrate(integral(tail, rho, 1, oo), -1 / rho, tail=1)
    proof.conclude(proof.assume(finite_factors(power, s, tail), by=[decays, area]))
