"""Section 7.5: what fixed and adaptable basis functions cost, for a first Fourier moment."""

from sympy import Rel

from symbounds.calculus import BigO, BigOmega, Proof, assumption, doubt, section

from ..appendix_b.notation import Magnitude, dimension, k, n
from ..definitions import epsilon


class SupError(Magnitude):
    """(k, n): the error in the supremum norm of the best network of k threshold units."""

    name, text, latex = "error", "sup_error({0}, {1})", r"\mathrm{{err}}_\infty({0}, {1})"


class Adaptable(Magnitude):
    """(epsilon, n): the fewest basis functions, chosen for the target, for an L2 error epsilon."""

    name, text, latex = "k_adapt", "k_adaptable({0}, {1})", r"k_{{\mathrm{{adaptable}}}}({0}, {1})"


class Fixed(Magnitude):
    """The same, if one set must serve the whole class."""

    name, text, latex = "k_fixed", "k_fixed({0}, {1})", r"k_{{\mathrm{{fixed}}}}({0}, {1})"


class FixedUniform(Magnitude):
    """The same again, in the supremum norm."""

    name, text, latex = (
        "k_sup",
        "k_fixed_sup({0}, {1})",
        r"k_{{\mathrm{{fixed}}, \infty}}({0}, {1})",
    )


ranges, limits = [*dimension, epsilon > 0], {"small": [epsilon], "fixed": [n]}
exponential = BigOmega(1 / epsilon**n, **limits)

adapted = section(
    "7.5",
    "Approximation in the supremum norm by adapted units",
    part="adapted",
    cites="Barron 1992",
    given=[*dimension, k >= 1],
    states=SupError(k, n) <= BigO(1 / k, large=[k], fixed=[n]),
    patches=[
        doubt(
            "The rate 1/k may be that of the squared error, as in Theorem 5.1. For the error "
            "itself it would need only O(1/epsilon) units, and the next paragraph gives "
            "O(1/epsilon^2) for the weaker L2 norm."
        )
    ],
)
adaptable = section(
    "7.5",
    "The number of adaptable basis functions",
    part="adaptable",
    cites="Barron 1993",
    given=ranges,
    states=Adaptable(epsilon, n) <= BigO(1 / epsilon**2, **limits),
)
fixed = section(
    "7.5",
    "The number of fixed basis functions",
    part="fixed",
    cites="Barron 1993",
    given=ranges,
    states=Fixed(epsilon, n) >= exponential,
)


@assumption("the supremum norm is stronger")
def stronger_norm() -> Rel:
    """Under a probability distribution, the L2 error is at most the largest error."""
    return FixedUniform(epsilon, n) >= Fixed(epsilon, n)


@section(
    "7.5",
    "A first moment is not enough for a small fixed set",
    part="uniform",
    given=ranges,
    states=FixedUniform(epsilon, n) >= exponential,
)
def fixed_uniform(proof: Proof) -> None:
    least, stronger = proof.use(fixed), proof.assume(stronger_norm())
    proof.conclude(proof.have(stronger.relation.lhs >= least.bound, by=[least, stronger]))
