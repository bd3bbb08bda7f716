"""Theorem 6.1: greedy approximation of any target by a convex hull, at the rate 1/k."""

from typing import Any

from sympy import Expr, Rel, cancel, symbols

from symbounds.calculus import (
    Fact,
    Proof,
    Whole,
    erratum,
    implies,
    inner,
    mean,
    sequence,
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

n, alpha, least = symbols("n alpha least")
h, epsilon = vector("h"), sequence("epsilon")


def iterate(step: Any) -> Expr:
    return vector("f", step)


def excess(step: Any) -> Expr:
    return sq(f - iterate(step)) - d_f**2


def below_infimum(value: Expr, previous: Any, weight: Any) -> Rel:
    """value <= the infimum over g in G of ||weight * previous + (1 - weight) * g - f||^2."""
    return implies(member(g), value <= sq(weight * previous + (1 - weight) * g - f), for_all=[g])


def attained(step: Any) -> Expr:
    return sq(iterate(step) - f) - epsilon(step)


kept, tolerance = 1 - 2 / (n + 1), 4 * (c - b**2) / (n + 1) ** 2
first_choice = below_infimum(attained(1), 0, 0)
choices = implies([Whole(n), n >= 2], below_infimum(attained(n), iterate(n - 1), kept), for_all=[n])
tolerances = implies([Whole(n), n >= 1], epsilon(n) <= tolerance, for_all=[n])


def one_round(proof: Proof) -> Fact:
    """(6.2) in the limit, for any previous iterate h and any lower bound on the infimum."""
    rest, premises = 1 - alpha, [alpha >= 0, alpha <= 1, below_infimum(least, h, alpha)]
    round_ = proof.suppose(*premises)
    near = round_.suppose(slack > 0)
    in_set, close = near.assume_all(nearly_nearest())
    new, old, miss, atom = alpha * h + rest * g_i, h - f_star, f_star - f, g_i - f_star
    cross, gain = 2 * inner(new - f_star, miss), sq(new - f) - sq(miss)
    spread = alpha**2 * sq(old) + rest**2 * sq(atom) + 2 * alpha * rest * inner(old, atom)
    near.chain(
        gain,
        ("=", sq(new - f_star) + cross),
        ("=", sq(alpha * old + rest * atom) + cross),
        ("=", spread + cross),
    )
    small = near.apply(bounded(G, b), g=g_i, by=in_set)
    squares = squared(near, small)
    outer = alpha**2 * sq(old) + 2 * alpha * inner(old, miss)
    variance = near.chain(
        mean(i, sq(atom)),
        ("=", mean(i, sq(g_i)) - sq(f_star)),
        ("<=", b**2, near.average(squares, i)),
    )
    averaged = near.chain(
        mean(i, gain),
        ("=", outer + rest**2 * mean(i, sq(atom))),
        ("<=", outer + rest**2 * b**2, variance),
        ("<=", alpha * (sq(old) + 2 * inner(old, miss)) + rest**2 * b**2),
        ("=", alpha * (sq(h - f) - sq(miss)) + rest**2 * b**2),
    )
    lowest = near.average(near.apply(premises[-1], g=g_i, by=in_set), i)
    settled = alpha * sq(h - f) + rest**2 * b**2
    bound = near.chain(
        least,
        ("<=", mean(i, gain) + sq(miss), lowest),
        ("<=", settled + rest * sq(miss), averaged),
        ("<=", settled + rest * (d_f + slack) ** 2, squared(near, close)),
    )
    recursion = least - d_f**2 <= alpha * (sq(h - f) - d_f**2) + rest**2 * b**2
    shown = round_.have(recursion, by=round_.let_vanish(bound, slack))
    return proof.have(implies(premises, recursion, for_all=[h, alpha, least]), by=shown)


def least_constant() -> Expr:
    """The limit of the least A with which A/n passes the step from n - 1 to n."""
    x = symbols("x")
    needed = ((1 - kept) ** 2 * b**2 + tolerance) / (1 / n - kept / (n - 1))
    return cancel(needed.subs(n, 1 / x)).subs(x, 0)


@theorem(
    "6.1",
    "Iterative approximation",
    given=[bounded(G, b), c >= b**2, first_choice, choices, tolerances, k >= 1, Whole(k)],
    states=excess(k) <= 4 * c / k,
    notes=[
        "A bound by an infimum over G is written as a bound for every g in G. The points f_n are "
        "the iterates, and n counts the rounds."
    ],
    patches=[
        erratum(
            "The factor alpha is missing from the numerator of 4c/(k - 1) in the inductive step.",
            page="51",
            shrinks=kept,
            printed="4c/(k - 1)",
            derived="4c alpha/(k - 1)",
            fix="Multiply that term by alpha.",
        )
    ],
)
def iterative_approximation(proof: Proof, shrinks: Any = 1) -> None:
    recursion, A = one_round(proof), least_constant()
    best = proof.suppose(member(g)).apply(first_choice)
    first = proof.apply(recursion, h=0, alpha=0, least=attained(1), by=best)
    step = proof.induction(excess(n) <= A / n, n)
    chosen, allowed = step.apply(choices), step.apply(tolerances)
    values = {"h": iterate(n - 1), "alpha": kept, "least": attained(n)}
    chosen_here = step.suppose(member(g)).apply(chosen)
    advance = step.apply(recursion, by=chosen_here, **values)
    added = (1 - kept) ** 2 * b**2 + tolerance
    before = step.have(kept * excess(n - 1) <= kept * A / (n - 1))
    bound = step.chain(
        excess(n),
        ("<=", kept * excess(n - 1) + added, [advance, allowed]),
        ("<=", shrinks * A / (n - 1) + added, before),
        ("<=", A / (n + 1) + 4 * b**2 / (n + 1) ** 2 + tolerance),
        ("=", A / (n + 1) + 4 * c / (n + 1) ** 2),
        ("<=", A / n),
    )
    every = step.conclude(base=[first, proof.apply(tolerances, n=1)], step=bound)
    proof.conclude(proof.apply(every, n=k))
