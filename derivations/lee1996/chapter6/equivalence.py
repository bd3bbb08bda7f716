"""Theorem 6.3: networks are efficiently learnable exactly if their hidden units are."""

from sympy import Eq, Expr, Max, Min, Rel, log, symbols

from symbounds.calculus import (
    Fact,
    Functions,
    Inference,
    Proof,
    Scope,
    Size,
    Whole,
    all_of,
    assumption,
    erratum,
    function_class,
    holds,
    implies,
    index,
    m,
    mean,
    relation,
    repair,
    sequence,
    theorem,
)

from .. import hilbert
from ..chapter5.networks import G, K, SignedUnits, admissible, b, k, networks
from ..definitions import T, delta, epsilon
from . import iterative_approximation as greedy
from .finite_classes import finite_class_size

i, w, u, v = symbols("i w u v")
z = index("z")  # an observation (x, y)
y, previous, unit, learnt = (sequence(name)(z) for name in ("y", "f_prev", "g", "h"))
signed = SignedUnits(G, K)
kept = 1 - 2 / (i + 1)
tolerance = 4 * K**2 * b**2 / (i + 1) ** 2
risk = delta / (2 * k)
in_round = [Whole(i), i >= 1]
evenly_mixed = mean(z, (w * unit / i + (1 - 1 / i) * previous - y) ** 2)
losses = function_class("L", 0, (2 * T) ** 2)  # those of the four hypotheses


def efficiently_learnable(family: Functions) -> Rel:
    return holds("{0} is efficiently agnostically learnable", family)


def on_signed_units(formula: Expr) -> Expr:
    return formula.xreplace({hilbert.G: signed})


@assumption("units are scaled networks")
def units_from_networks() -> Inference:
    """The networks include Kg for each unit g. So a learner of the networks, given the labels Ky
    and the accuracy K^2 epsilon, returns K times a function that learns the units."""
    scaled = Eq(mean(z, (K * unit - K * y) ** 2), K**2 * mean(z, (unit - y) ** 2))
    return Inference([efficiently_learnable(G)], [efficiently_learnable(networks), scaled])


@assumption("norms of the signed units")
def signed_norms(radius: Expr) -> Inference:
    """A signed unit is Kg or -Kg with |g| <= b, or one of the constants K and -K. Its norm in
    L_2(P) is at most its largest absolute value."""
    return Inference(
        [hilbert.bounded(signed, radius)], [relation(end, "<=", radius) for end in (K * b, K)]
    )


@assumption("four hypotheses")
def four_hypotheses() -> Inference:
    """SUBLEARN tests four functions into [-T, T] on new observations."""
    return Inference([losses.being("finite"), Eq(Size(losses), 4)])


def after_round(g: Expr) -> Expr:
    return mean(z, (2 * w * g / (i + 1) + kept * previous - y) ** 2)


@assumption("a round of SUBLEARN")
def sublearn_rounds(lost: Expr, deviation: Expr) -> Inference:
    """Suppose that in each round the learner of the units succeeds for the weight of the best
    signed unit, losing at most l, and that the four tested losses are within d of their means. The
    chosen function is then within l + 2d of the best. Loss is squared distance to y in L_2(P)."""
    chosen, best, seen, seen_best = symbols("l l_best l_hat l_hat_best")
    tested = [
        abs(chosen - seen) <= deviation,
        abs(best - seen_best) <= deviation,
        seen <= seen_best,
    ]
    selects = implies([*in_round, *tested], chosen <= best + 2 * deviation)
    allowed = Eq(greedy.epsilon(greedy.n), (lost + 2 * deviation).subs(i, greedy.n))
    return Inference(
        [
            on_signed_units(greedy.first_choice),
            on_signed_units(greedy.choices),
            implies([Whole(greedy.n), greedy.n >= 1], allowed, for_all=[greedy.n]),
        ],
        [efficiently_learnable(G), selects],
    )


@assumption("iterating SUBLEARN")
def iterating(problem: list[Rel], failure: Expr) -> Inference:
    """If k rounds, each of which fails with probability at most p, leave an excess loss of at most
    epsilon, and kp <= delta, then they learn the networks. They take polynomial time, since k and
    each round's sample sizes, accuracies and ranges are polynomial."""
    close = on_signed_units(greedy.excess(k)) <= epsilon
    return Inference(
        [efficiently_learnable(networks)],
        [close, relation(k * failure, "<=", delta)],
        for_all=problem,
    )


def learn_one_unit(scope: Scope, last_line: Expr) -> Expr:
    """Steps 2 and 3 of SUBLEARN. Returns the loss that the learner of the units gives away."""
    scope = scope.suppose(Eq(w**2, K**2), abs(previous) <= T, abs(y) <= T)
    shift, scale = (i + 1) / (2 * w) * (kept * previous - y), (2 * w / (i + 1)) ** 2
    residual = scope.have(abs(kept * previous - y) <= 2 * T)
    scope.have((i + 1) / (2 * K) * residual.relation.lhs <= (i + 1) * T / K, by=residual)
    accuracy = (i + 1) ** 2 * tolerance / (8 * K**2)
    best = mean(z, (unit + shift) ** 2)
    succeeds = scope.suppose(mean(z, (learnt + shift) ** 2) <= best + accuracy)
    lost = (scale * accuracy).subs(w, K)
    succeeds.chain(
        after_round(learnt),
        ("=", scale * mean(z, (learnt + shift) ** 2)),
        ("<=", scale * (best + accuracy)),
        ("=", after_round(unit) + lost),
    )
    scope.have(relation(after_round(unit) + lost, "=", last_line + tolerance / 2))
    clipped = Max(-T, Min(T, u))
    scope.general((clipped - v) ** 2 <= (u - v) ** 2, [abs(v) <= T], {u: learnt, v: y})
    return lost


def test_four(scope: Scope, deviation: Expr) -> Fact:
    """Step 4 of SUBLEARN draws enough observations."""
    drawn = 8 * (2 * T) ** 4 / tolerance**2 * (log(4) + log(4 * k / delta))
    scope = scope.suppose(Whole(m), m >= 1, m >= drawn)
    scope.suppose(abs(u) <= T, abs(v) <= T).have((u - v) ** 2 <= losses.high)
    four = scope.assume_all(four_hypotheses())
    values = {"F": losses, "C": losses.high, "epsilon": deviation, "delta": risk}
    return scope.meet(scope.use(finite_class_size, by=four, **values), by=four)


@theorem(
    "6.3",
    "Learning networks is as hard as learning their units",
    given=[*admissible, T > 0],
    states=all_of(
        implies(efficiently_learnable(G), efficiently_learnable(networks)),
        implies(efficiently_learnable(networks), efficiently_learnable(G)),
    ),
    notes=[
        "The number of rounds, 4c/epsilon, is rounded up. The steps follow the text, where "
        "Figure 6.1 differs from it.",
        "A round calls the learner twice and tests once, each with risk delta/(2k). It still fails "
        "with probability at most delta/k, as only the call for the best weight has to succeed.",
    ],
    patches=[
        erratum(
            "The last line of the display mixes with the weights 2/(i + 1) and 1 - 2/(i + 1), as "
            "the lines before it do, and not with 1/i and 1 - 1/i.",
            page="54",
            last_line=after_round(unit),
            printed="(wg(x)/i + (1 - 1/i) f_(i-1)(x) - y)^2",
            derived="(2wg(x)/(i + 1) + (1 - 2/(i + 1)) f_(i-1)(x) - y)^2",
            fix="Use the weights of Theorem 6.1.",
        ),
        repair(
            "The signed units include the constants K and -K, whose norm exceeds Kb if b < 1. "
            "Theorem 6.1 then does not apply with c = 2 K^2 b^2.",
            at="the choice of c",
            radius=K * Max(b, 1),
            printed="c = 2 K^2 b^2",
            derived="c = 2 K^2 max(b, 1)^2",
            fix="Bound the norms by K max(b, 1).",
        ),
    ],
)
def equivalence(
    proof: Proof,
    radius: Expr = K * b,
    last_line: Expr = evenly_mixed,
) -> None:
    only_if = proof.suppose(efficiently_learnable(networks)).assume(units_from_networks())

    c, deviation = 2 * radius**2, tolerance / 4
    problem = [epsilon > 0, 0 < delta, delta <= 1, Whole(k), k >= 1, k >= 4 * c / epsilon]
    units = proof.suppose(efficiently_learnable(G))
    run = units.suppose(*problem)
    lost = learn_one_unit(proof.suppose(*in_round), last_line)
    tested = test_four(proof.suppose(*problem[1:5], *in_round), deviation)

    bounded = proof.assume(signed_norms(radius))
    first, later, allowed = units.assume_all(sublearn_rounds(lost, deviation))
    each = units.suppose(Whole(greedy.n), greedy.n >= 1).apply(allowed)
    shown = [bounded, first, later, each]
    rate = run.use(greedy.iterative_approximation, G=signed, b=radius, c=c, by=shown)
    learns = units.assume(iterating(problem, risk + tested.bound), by=rate)
    proof.conclude(proof.have(proof.statement, by=[learns, only_if]))
