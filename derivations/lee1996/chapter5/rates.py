"""Section 5.3, and the rate that Section 5.1 cites: the orders of the chapter's sample sizes."""

from collections.abc import Iterable, Sequence
from typing import Any

from sympy import Eq, Expr, Max, Rel, log, sqrt, symbols

from symbounds.calculus import (
    BigO,
    BigOmega,
    Fact,
    Inference,
    Opaque,
    Proof,
    PseudoDimension,
    Size,
    Whole,
    assumption,
    function_class,
    holds,
    m,
    of_order,
    section,
)

from .. import definitions
from ..chapter3.agnostic_learning import dismiss_large_epsilon
from ..chapter3.pseudo_dimension import noisy_or_convex_learning, one_function
from ..definitions import CLOSURE_CONVEX, F, T, d, delta, epsilon, learning, permissible
from . import learning as learning_networks
from .dimensions import by_pseudo_dimension
from .networks import C, G, K, b, problem, repaired_C
from .networks import learns as learns

n = symbols("n")
proper_rate = log(1 / delta) / epsilon**2  # of Theorem 4.4
barron_rate = (log(1 / epsilon) / epsilon + log(1 / delta)) / epsilon
are_thresholds = holds("{0} is the class of linear threshold units on R^{1}", G, n)
threshold_units = [*problem, *repaired_C, n >= 1, Whole(n), are_thresholds]
IN_HULL = (
    "By the repaired Theorem 5.1, Gamma_1 on [-1, 1]^n lies in the closure of such networks once "
    "K is at least |f(0)| plus twice the first moment. So they learn it too."
)


def in_accuracy(rate: Expr, *fixed: Expr) -> Any:
    return BigO(rate, small=[epsilon, delta], fixed=[C, K, b, T, *fixed])


def corollary_5_3(proof: Proof, by: Sequence[Fact] = (), **values: Expr) -> Fact:
    """The units are within max(b, 1) too, and with that bound every edition has the same C."""
    return proof.use(by_pseudo_dimension, b=Max(b, 1), by=by, **values)


@assumption("pseudo-dimension of thresholds")
def threshold_dimension() -> Inference:
    """Linear threshold units with n inputs have pseudo-dimension n + 1."""
    return Inference([Eq(n + 1, PseudoDimension(G))], [are_thresholds])


@section(
    "5.3",
    "Learning networks of threshold units",
    part="thresholds",
    given=threshold_units,
    states=m >= in_accuracy((n / epsilon * log(1 / epsilon) + log(1 / delta)) / epsilon),
    guarantees=learns,
    notes=[IN_HULL, "The constant does not depend on n, as long as the weight bound K is fixed."],
)
def thresholds(proof: Proof) -> None:
    learning_networks.dismiss_large_epsilon(proof)  # where Corollary 5.3 may have no value
    dimension = proof.assume(threshold_dimension())
    proof.conclude(corollary_5_3(proof, [dimension], d=n + 1))


@section(
    "5.1",
    "Learning functions with a first Fourier moment",
    cites="Barron 1994",
    given=threshold_units,
    states=m >= in_accuracy(barron_rate, n),
    guarantees=learns,
    notes=[IN_HULL, "The text cites this rate for learning with noise. Section 5.3 implies it."],
)
def first_moment(proof: Proof) -> None:
    proof.conclude(proof.use(thresholds))


class FirstMomentSamples(Opaque):
    """(n, epsilon): the fewest observations from which any estimator learns Gamma_1."""

    name, text, latex = "m_Gamma", "m_Gamma({0}, {1})", r"m_{{\Gamma_1}}({0}, {1})"

    def facts(self) -> Iterable[Rel]:
        return (self >= 0,)


lower_bound = section(
    "5.3",
    "A lower bound for functions with a first Fourier moment",
    part="lower",
    cites="Barron 1992",
    given=[n >= 1, Whole(n), epsilon > 0],
    states=FirstMomentSamples(n, epsilon)
    >= BigOmega(1 / epsilon ** ((2 * n + 2) / (n + 2)), small=[epsilon], fixed=[n]),
)


@section(
    "5.3",
    "The convex hull costs at most a logarithmic factor",
    part="hull",
    given=[*problem, *repaired_C, Eq(d, PseudoDimension(G)), Whole(d), d >= 0],
    states=m >= in_accuracy(log(1 / epsilon) * proper_rate, d),
    guarantees=learns,
    notes=[
        "The factor is read as ln(1/epsilon), over Theorem 4.4's rate for proper learning.",
    ],
)
def hull(proof: Proof) -> None:
    proof.conclude(corollary_5_3(proof))


finite = function_class("G", -T, T)
is_hull = holds("{0} is the convex hull of the finite class {1}", F, finite)


@assumption("hull of a finite class")
def finite_hull() -> Inference:
    """The convex hull of a finite class is convex. It lies in a vector space whose dimension is at
    most the size of the class, and that bounds its pseudo-dimension."""
    return Inference([F.being(CLOSURE_CONVEX), PseudoDimension(F) <= Size(finite)], [is_hull])


@section(
    "5.3",
    "Learning the convex hull of a finite class",
    part="finite",
    given=[is_hull, permissible, T > 0, *learning],
    states=m
    >= BigO(
        (log(1 / epsilon) + log(1 / delta)) / epsilon,
        small=[epsilon, delta],
        fixed=[T, Size(finite)],
    ),
    guarantees=definitions.learns,
)
def finite_class(proof: Proof) -> None:
    dismiss_large_epsilon(proof)
    alone = proof.case(PseudoDimension(F) < 1)
    alone.trivial(by=alone.never(definitions.fails, by=alone.assume(one_function())))
    convex, small = proof.assume_all(finite_hull())
    order = proof.statement.rhs
    faster = of_order(order.rate, order.at(sqrt(epsilon) * proper_rate))
    proof.have(faster, action="fall below the rate of proper learning, by a power of epsilon")
    enough = proof.use(noisy_or_convex_learning, d=PseudoDimension(F), T=Max(T, 1), by=convex)
    proof.conclude(enough, by=small)
