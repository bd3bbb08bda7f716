"""Theorem 6.6: greedy approximation that minimises an inner product in each round."""

from typing import Any

from sympy import Eq, Expr, Rel, S, expand, sqrt, symbols

from symbounds.calculus import (
    Evidence,
    Fact,
    Inference,
    Proof,
    Scope,
    Whole,
    assumption,
    implies,
    inner,
    mean,
    norm,
    relation,
    repair,
    theorem,
    vector,
)

from ..hilbert import (
    G,
    b,
    bounded,
    c,
    d_f,
    f_star,
    g,
    g_i,
    i,
    k,
    member,
    nearly_nearest,
    slack,
    sq,
    squared,
)
from ..hilbert import target as f
from .iterative_approximation import epsilon, excess, iterate

n, alpha, error, x, y, d = symbols("n alpha error x y d")
h, pick = vector("h"), vector("g_chosen", latex="g'")
rounds = [Whole(n), n >= 1]
reach = 2 * b + d_f


def nearly_minimises(chosen: Expr, previous: Expr, within: Any) -> Rel:
    residual = previous - f
    return implies(member(g), inner(residual, chosen) <= inner(residual, g) + within, for_all=[g])


def mixture(step: Any) -> Expr:
    return (1 - 1 / step) * iterate(step - 1) + vector("g", step) / step


def hypotheses(shift: Any) -> list[Any]:
    """Those of the theorem, where each round adds `shift` to the mixture."""
    each_round = [
        norm(iterate(n) - mixture(n) - shift) <= 0,
        member(vector("g", n)),
        nearly_minimises(vector("g", n), iterate(n - 1), epsilon(n)),
        epsilon(n) <= (c**2 - reach**2) / n**2,
    ]
    start = norm(iterate(0)) <= 0
    return [bounded(G, b), c > reach, start, implies(rounds, each_round, [n]), k >= 1, Whole(k)]


def one_round(proof: Proof, averaged: Expr) -> Fact:
    """(6.4)."""
    rest, residual = 1 - alpha, h - f
    premises = [alpha >= 0, alpha <= 1, member(pick), nearly_minimises(pick, h, error)]
    round_ = proof.suppose(*premises)
    near = round_.suppose(slack > 0)
    in_set, close = near.assume_all(nearly_nearest())
    far, paired = d_f + slack, inner(residual, pick - f)
    average = near.chain(
        mean(i, inner(residual, averaged - f)),
        ("=", inner(residual, f_star - f)),
        ("<=", norm(residual) * norm(f_star - f), near.cauchy_schwarz(residual, f_star - f)),
        ("<=", far * norm(residual), close),
    )
    beaten = near.average(near.apply(premises[-1], g=g_i, by=in_set), i)
    aligned = near.have(paired <= far * norm(residual) + error, by=[average, beaten])

    # The hull lies in the same ball as G, since a variance is not negative.
    atoms = near.average(squared(near, near.apply(bounded(G, b), g=g_i, by=in_set)), i)
    variance = near.average(relation(sq(g_i - f_star), ">=", 0), i)
    inside = near.apply(bounded(G, b), g=pick)
    hull = near.have(sq(f_star) <= b**2, by=[atoms, variance])
    hull = near.general(x <= b, [x**2 <= b**2, x >= 0, b >= 0], {x: norm(f_star)}, [hull, inside])
    distance = near.chain(
        norm(pick - f),
        (
            "<=",
            norm(pick) + norm(-f_star) + norm(f_star - f),
            near.triangle(pick, -f_star, f_star - f),
        ),
        ("<=", reach + slack, [inside, close, near.have(Eq(norm(-f_star), norm(f_star))), hull]),
    )
    new, kept = sq(alpha * h + rest * pick - f), alpha**2 * sq(residual)
    mixed = 2 * alpha * rest
    bound = near.chain(
        new,
        ("=", kept + rest**2 * sq(pick - f) + mixed * paired),
        ("<=", kept + rest**2 * (reach + slack) ** 2 + mixed * paired, squared(near, distance)),
        (
            "<=",
            kept + rest**2 * (reach + slack) ** 2 + mixed * (far * norm(residual) + error),
            aligned,
        ),
    )
    main = kept + mixed * d_f * norm(residual) + rest**2 * reach**2
    shown = round_.chain(
        new,
        ("<=", main + mixed * error, round_.let_vanish(bound, slack)),
        ("<=", main + error, round_.have(error >= 0, by=round_.apply(premises[-1], g=pick))),
    )
    return proof.have(implies(premises, shown.relation, for_all=[h, pick, alpha, error]), by=shown)


def advance(scope: Scope, recursion: Fact, step: Any) -> Fact:
    """(6.4) for the iterate of a round, with the largest error that the round allows."""
    (each_round,) = (given for given in scope.hypotheses if given.has(vector("g", n)))
    defined, in_set, chosen, allowed = scope.apply_all(each_round, n=step)
    new, old = iterate(step) - f, mixture(step) - f
    same = scope.have(norm(new - old) <= 0, by=defined)
    near = scope.have(norm(new) <= norm(old), by=[same, scope.triangle(new - old, old)])
    values = {"h": iterate(step - 1), "g_chosen": vector("g", step), "error": epsilon(step)}
    every = scope.suppose(member(g)).apply(chosen)
    bound = scope.apply(recursion, alpha=1 - 1 / step, by=[in_set, every], **values)
    before = norm(iterate(step - 1) - f)
    largest = ((step - 1) ** 2 * before**2 + 2 * (step - 1) * d_f * before + c**2) / step**2
    result: Fact = scope.chain(
        sq(new), ("<=", sq(old), squared(scope, near)), ("<=", largest, [bound, allowed])
    )
    return result


@assumption("a set of one point")
def one_point() -> Inference:
    """In the real line take G = {0} and f = 1, so that d_f = 1. Each round chooses 0 with no error,
    and the iterates follow the printed rule."""
    follows = norm(iterate(n) - mixture(n) + f) <= 0
    each_round = implies(rounds, [follows, member(vector("g", n)), Eq(epsilon(n), 0)], [n])
    return Inference([bounded(G, 0), Eq(norm(f), 1), Eq(d_f, 1), norm(iterate(0)) <= 0, each_round])


def iterates_drift(proof: Evidence) -> None:
    origin, *numbers, each_round = proof.assume_all(one_point())

    def vanishing(scope: Scope, step: Any) -> list[Fact]:
        follows, in_set, exact = scope.apply_all(each_round, n=step)
        return [follows, in_set, exact, scope.apply(origin, g=vector("g", step), by=in_set)]

    later = proof.suppose(*rounds)
    other, facts = later.suppose(member(g)), vanishing(later, n)
    bounds = [other.cauchy_schwarz(iterate(n - 1) - f, v) for v in (g, vector("g", n))]
    equal = other.have(
        inner(iterate(n - 1) - f, vector("g", n)) <= inner(iterate(n - 1) - f, g) + epsilon(n),
        by=[*bounds, other.apply(origin), *facts[2:]],
    )
    # 5f is twice f - f_2, but for vectors of norm 0.
    nothing = [vanishing(proof, step)[which] for step in (S(1), S(2)) for which in (0, 3)]
    parts = [fact.relation.lhs.args[0] for fact in nothing]
    whole = proof.triangle(f - iterate(2), f - iterate(2), *parts, parts[2])
    length = proof.general(Eq(x, 5), [x >= 0, Eq(x**2, 25)], {x: whole.relation.lhs}, numbers[0])
    far = squared(
        proof, proof.have(relation(S(5) / 2, "<=", norm(f - iterate(2))), [whole, length, *nothing])
    )
    proof.contradict(b=0, c=2, k=2, by=[origin, *numbers, *facts[:3], equal, far])


@theorem(
    "6.6",
    "Iterative approximation by inner products",
    given=hypotheses(-f),
    states=excess(k) <= 2 * c * d_f / sqrt(k) + c**2 / k,
    notes=[
        "The proof follows Koiran 1994. The points f_n are the iterates, g_n is the choice g' of "
        "round n, and a vector equation says that a difference has norm 0.",
        "One display has f_n for f_k; it is read as f_k.",
    ],
    patches=[
        repair(
            "In the transcription each iterate has f taken off it, so the iterates drift away from "
            "the target. The proof bounds the mixture without that term.",
            given=hypotheses(0),
            evidence=iterates_drift,
            printed="f_k = (1 - 1/k) f_(k-1) + g'/k - f",
            derived="f_k = (1 - 1/k) f_(k-1) + g'/k",
            fix="Delete the term - f.",
        ),
        repair(
            "In the transcription the inner product that is averaged has f - f for g - f.",
            at="the sentence before (6.5)",
            rank="misprint",
            averaged=g_i,
            printed="<h - f, f - f>",
            derived="<h - f, g - f>",
            fix="Write g - f.",
        ),
    ],
)
def inner_product_approximation(proof: Proof, averaged: Expr = f) -> None:
    recursion = one_round(proof, averaged)
    # Scalar steps are proved in letters: x and y are distances, and d is d_f.
    radius = d_f + c / sqrt(n)
    step = proof.induction(sq(iterate(n) - f) <= radius**2, n)
    positive = proof.have(c > 0, by=_radius_is_not_negative(proof))
    ranges, letters = [n >= 2, c > 0, d >= 0], {d: d_f, x: norm(iterate(n - 1) - f)}
    before = d + c / sqrt(n - 1)
    root = step.general(
        x <= y, [x**2 <= y**2, x >= 0, y >= 0], {**letters, y: before.subs(d, d_f)}, positive
    )
    moved = advance(step, recursion, n)
    inserted = ((n - 1) ** 2 * before**2 + 2 * (n - 1) * d * before + c**2) / n**2
    summed = d**2 * (n**2 - 1) / n**2 + 2 * d * c * sqrt(n - 1) / n + c**2 / n
    grows = ((n - 1) ** 2 * x**2 + 2 * (n - 1) * d * x + c**2) / n**2
    links = [
        step.general(
            grows <= grows.subs(x, y),
            [*ranges, x >= 0, x <= y],
            {**letters, y: root.bound},
            [root, positive],
        ),
        step.general(Eq(inserted, summed), ranges, letters, positive),
        step.general(summed <= (d + c / sqrt(n)) ** 2, ranges, letters, positive),
    ]
    bound = step.chain(
        sq(iterate(n) - f),
        ("<=", moved.bound, moved),
        *(("<=", link.bound, link) for link in links),
    )
    every = step.conclude(base=[advance(proof, recursion, S.One), positive], step=bound)
    last = proof.apply(every, n=k)
    proof.conclude(proof.have(excess(k) <= expand(last.bound - d_f**2), by=last))


def _radius_is_not_negative(proof: Proof) -> Fact:
    (each_round,) = (given for given in proof.hypotheses if given.has(vector("g", n)))
    return proof.apply(bounded(G, b), g=vector("g", 1), by=proof.apply_all(each_round, n=1)[1])
