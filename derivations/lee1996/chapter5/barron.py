"""Theorem 5.1: networks approximate functions whose Fourier transform has a first moment."""

from collections.abc import Iterable

from sympy import Eq, Expr, Rational, Rel, exp, oo, pi, sqrt, symbols

from symbounds.calculus import (
    Evidence,
    Fact,
    Inference,
    Label,
    Opaque,
    P,
    Whole,
    assumption,
    holds,
    integral,
    relation,
    repair,
    theorem,
)

from .networks import C, k

w = symbols("w")
f = Label("f")
bell = Label("exp(-x^2/200)", r"e^{-x^2/200}")
VARIANCE, MOMENT = 100, Rational(2, 25)  # of the bell, and a bound on its first moment


class FirstMoment(Opaque):
    """The integral of sum |2 pi u_j| |F(u)|, where F is the Fourier transform of a function."""

    name, text, latex = "moment", "moment({0})", r"C_{{{0}}}"

    def facts(self) -> Iterable[Rel]:
        return (self >= 0,)


class LeastError(Opaque):
    """LeastError(f, P, k, K): the infimum of the mean squared distance from f, over networks of k
    threshold or sigmoid units with |w_0| + ... + |w_k| <= K."""

    name = "error"
    text = "inf E_{1}[({0} - f_k)^2] over {2} units with |w_0| + ... + |w_k| <= {3}"
    latex = r"\inf_{{f_k \in \mathcal{{N}}_{{{3}, {2}}}}} \int ({0} - f_k)^2 \, d{1}"

    def facts(self) -> Iterable[Rel]:
        return (self >= 0,)


class LeastErrorWithBias(LeastError):
    """The same with w_0 = f(0), which does not count towards K."""

    text = "inf E_{1}[({0} - f_k)^2] over {2} units with w_0 = {0}(0), |w_1| + ... + |w_k| <= {3}"
    latex = r"\inf_{{w_0 = {0}(0),\ \sum_{{i=1}}^{{{2}}} |w_i| \le {3}}} \int ({0} - f_k)^2 \, d{1}"


def point_mass(x: int) -> Label:
    return Label(f"mass({x})", rf"\delta_{{{x}}}")


@assumption("transform of a Gaussian")
def gaussian_transform(half: Expr) -> Rel:
    """In the angular frequency w = 2 pi u, the Fourier transform of exp(-x^2/(2v)) is the density
    of a normal law with variance 1/v. It is even, so its first moment is twice that over w > 0."""
    return Eq(FirstMoment(bell), 2 * half)


@assumption("networks at one point")
def at_one_point(error: LeastError, x: int, centre: Expr) -> Inference:
    """Units lie in [0, 1], so a network is everywhere within its weight bound of its fixed bias,
    or of 0 if it has none. Under a point mass only the value at that point counts."""
    shortfall = abs(exp(-Rational(x**2, 2 * VARIANCE)) - centre) - error.args[3]
    return Inference([error >= shortfall**2], premises=[relation(shortfall, ">=", 0)])


def in_cube(law: Label) -> Rel:
    return holds("{0} is concentrated on [-1, 1]^n", law)


@assumption("mass at the origin")
def mass_at_origin() -> Rel:
    """A point mass at 0 lies in the cube."""
    return in_cube(point_mass(0))


def bell_moment(proof: Evidence) -> Fact:
    height, shape = sqrt(VARIANCE / (2 * pi)), exp(-VARIANCE * w**2 / 2)
    half = integral(w * height * shape, w, 0, oo)
    value = proof.integrate(half, -height * shape / VARIANCE, tail=1)
    transform = proof.assume(gaussian_transform(half))
    return proof.have(FirstMoment(bell) <= MOMENT, by=[value, transform])


def bias_too_large(proof: Evidence) -> None:
    law = point_mass(0)
    error = proof.assume(at_one_point(LeastError(bell, law, 1, 2 * MOMENT), 0, 0))
    facts = [bell_moment(proof), error, proof.assume(mass_at_origin())]
    proof.contradict(f=bell, P=law, k=1, C=MOMENT, by=facts)


def mass_far_away(proof: Evidence) -> None:
    law = point_mass(30)
    error = proof.assume(at_one_point(LeastErrorWithBias(bell, law, 1, 2 * MOMENT), 30, 1))
    proof.contradict(f=bell, P=law, k=1, C=MOMENT, by=[bell_moment(proof), error])


given = [FirstMoment(f) <= C, k >= 1, Whole(k)]
rate = (2 * C) ** 2 / k

barron = theorem(
    "5.1",
    "Approximation of functions with a first Fourier moment",
    cites="Barron 1993",
    given=given,
    states=LeastError(f, P, k, 2 * C) <= rate,
    notes=[
        "The theorem says that some network reaches the bound; this is stated of the infimum.",
        "It also asks for w_0 = f(0). The printed statement is false even without that demand.",
    ],
    patches=[
        repair(
            "The bias w_0 = f(0) cannot count towards the weight bound 2C: a function can be large "
            "at 0 and have a small first moment.",
            evidence=bias_too_large,
            states=LeastErrorWithBias(f, P, k, 2 * C) <= rate,
        ),
        repair(
            "The distribution must live on a bounded set. Even with the bias outside the weight "
            "bound, a network stays within 2C of f(0), and far from 0 the function does not.",
            evidence=mass_far_away,
            given=[*given, in_cube(P)],
        ),
    ],
)
