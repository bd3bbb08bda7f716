"""Lemma 17.6 and Theorem 17.7: the same arguments for any bounded Lipschitz loss."""

from sympy import Expr, Rel, S, exp, symbols

from symbounds.calculus import (
    Constructed,
    Cover,
    Functions,
    Opaque,
    Pr,
    Proof,
    assumption,
    lemma,
    m,
    theorem,
)

from .definitions import F, epsilon, f, sample, strays, u, unit_values, v, y
from .loss_covers import image_of_cover
from .swapping import swap
from .symmetrization import symmetrize
from .uniform_convergence import permutation

B, L = symbols("B L")
given = [B >= 1, L > 0, epsilon > 0, *sample]
LOSS = "l is a loss with values in [0, B] and Lipschitz constant L in its first argument."


class LipschitzLoss(Constructed):
    """LipschitzLoss(f, B, L): (x, y) -> l(f(x), y)."""

    text, latex = "l({0})", "l_{{{0}}}"

    @property
    def range(self) -> tuple[Expr, Expr]:
        return S.Zero, self.args[1]


class LossValue(Opaque):
    name, text, latex = "l", "l({0}, {1})", "l({0}, {1})"


def loss(functions: Functions) -> Functions:
    return LipschitzLoss(functions, B, L)


def loss_at(value: Expr) -> Expr:
    return LossValue(value, y)


@assumption("Lipschitz loss")
def lipschitz(first: Expr, second: Expr) -> Rel:
    """The hypothesis of Section 17.2 on the loss, which holds for every two values and label."""
    return loss_at(first) - loss_at(second) <= L * abs(first - second)


@lemma(
    "17.6",
    "Covering numbers of Lipschitz losses",
    given=given,
    states=Cover(epsilon, loss(F), m) <= Cover(epsilon / L, F, m),
    notes=[LOSS, "The slides print no proof. This one follows that of Lemma 17.4."],
)
def lipschitz_cover(proof: Proof) -> None:
    point = proof.suppose(*unit_values)
    both_ways = [point.assume(lipschitz(u, v)), point.assume(lipschitz(v, u))]
    pointwise = point.have(abs(loss_at(u) - loss_at(v)) <= both_ways[0].bound, by=both_ways)
    proof.conclude(proof.assume(image_of_cover(loss(F), loss_at, pointwise, unit_values)))


@theorem(
    "17.7",
    "Uniform convergence of Lipschitz losses",
    given=given,
    states=Pr(strays(loss(f)))
    <= 4 * Cover(epsilon / (8 * L), F, 2 * m) * exp(-(epsilon**2) * m / (32 * B**4)),
    notes=[
        LOSS,
        "The slides print no proof. That of Theorem 17.1 gives B^2 where the transcription has "
        "B^4, which is safe because B >= 1.",
    ],
)
def lipschitz_convergence(proof: Proof) -> None:
    proof.case(m < 4 * B**2 / epsilon**2).trivial()
    tail = proof.weaken(symmetrize(proof, loss(f)), by=proof.assume(permutation(loss(f))))
    tail = proof.weaken(tail, by=swap(proof, loss))
    proof.conclude(proof.weaken(tail, by=lipschitz_cover))
