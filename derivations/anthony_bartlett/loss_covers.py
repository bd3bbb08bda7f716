"""Lemma 17.4: a cover of a class gives a cover of its squared losses."""

from collections.abc import Callable

from sympy import Expr, Rel

from symbounds.calculus import (
    Cover,
    Fact,
    Functions,
    Inference,
    Proof,
    assumption,
    lemma,
    m,
    relation,
    repair,
)

from .definitions import F, Q, epsilon, sample, squared_error, u, unit_label, unit_values, v, y


@assumption("image of a cover")
def image_of_cover(
    losses: Functions, loss: Callable[[Expr], Expr], pointwise: Fact, points: list[Rel]
) -> Inference:
    """If two losses differ at each point by at most K |f(x) - g(x)|, the same holds for l1
    distances, so the losses of an (epsilon/K)-cover are an epsilon-cover."""
    slope = pointwise.bound / abs(u - v)
    return Inference(
        [Cover(epsilon, losses, m) <= Cover(epsilon / slope, F, m)],
        premises=[abs(loss(u) - loss(v)) <= pointwise.bound, relation(slope, ">", 0)],
        for_all=points,
    )


@lemma(
    "17.4",
    "Covering numbers of squared losses",
    given=[epsilon > 0, *sample],
    states=Cover(epsilon, Q(F), m) <= Cover(epsilon / 2, F, m),
    patches=[
        repair(
            "In the transcription, the difference of squares is factored with f(x) - y where "
            "f(x) - g(x) belongs. The statement survives.",
            first_factor=u - v,
        )
    ],
)
def loss_cover(proof: Proof, first_factor: Expr = u - y) -> None:
    points = [*unit_values, *unit_label]
    pointwise = proof.suppose(*points).chain(
        abs(squared_error(u) - squared_error(v)),
        ("=", abs(first_factor * (u + v - 2 * y))),
        ("<=", 2 * abs(u - v)),
    )
    proof.conclude(proof.assume(image_of_cover(Q(F), squared_error, pointwise, points)))
