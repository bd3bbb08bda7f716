"""The argument of Theorems 5.2 and 6.5: fit the sample with k units, and bound the excess loss."""

from sympy import Eq, Expr, Rational, Rel, S, log, symbols

from symbounds.calculus import (
    E,
    E_hat,
    Entry,
    Event,
    Fact,
    Functions,
    Inference,
    Proof,
    Scope,
    Whole,
    assumption,
    inner,
    m,
    opt,
    relation,
    solution,
    vector,
)

from .. import hilbert
from ..chapter3.fast_rates import Shares, convex_deviation
from ..chapter6.iterative_approximation import (
    choices,
    first_choice,
    iterate,
    iterative_approximation,
    n,
    tolerances,
)
from ..definitions import CLOSURE_CONVEX, N, Q, T, delta, epsilon, g
from ..hilbert import sq, target
from .networks import C, G, K, SignedUnits, failure, hypothesis, k, networks

QUARTERS = (S.One / 4, S.One / 4)
# Another split with the same constants in the tail, which leaves 3 epsilon/8 for the fit.
ROOMY = {"alpha": Rational(1, 4), "shares": (S.One, S.Half)}
ROUNDING = "Round k up, and make room for it with alpha = 1/4, nu = epsilon/C^2 and nu_c = nu/2."

u, v = symbols("u v")
signed = SignedUnits(G, K)
# On the sample, as vectors: the observed values, and the best function for P. The `target` is
# f', the mean of the observed values at each point.
observed, best = vector("y"), vector("f_a")
fit = vector("f_k")
unit_cover = N(epsilon / (1024 * C * K), G, 2 * m)
PRINTED_UNITS, CORRECTED_UNITS = 4 * C**2 / epsilon, 16 * C**2 / epsilon


def sample_size(units: Expr) -> Rel:
    return m >= 14000 * C**2 / epsilon * (units * (log(unit_cover + 1) + log(2)) + log(6 / delta))


def fitted(sums: Functions) -> Functions:
    return sums.member("f_k", r"\hat{f}_k")


def excess(sums: Functions) -> Functions:
    return g(fitted(sums), networks)


@assumption("zero network")
def zero_network(units: Functions) -> Inference:
    """If epsilon >= T^2, the learner returns the network with no weights, whose loss is at most
    T^2."""
    return Inference([E(Q(hypothesis(units))) <= T**2], premises=[epsilon >= T**2])


def dismiss_large_epsilon(proof: Proof, units: Functions = G) -> None:
    easy = proof.case(epsilon >= T**2)
    easy.trivial(by=easy.never(failure(units), by=easy.assume(zero_network(units))))


@assumption("convex hull")
def convex_hull(sums: Functions) -> Inference:
    """The networks form a convex class. Its members with k units and fixed weights form a
    permissible class if the units do."""
    facts = [networks.being(CLOSURE_CONVEX), (sums / C).within(networks / C)]
    return Inference([*facts, sums.being("permissible")], premises=[G.being("permissible")])


@assumption("no network beats the best")
def no_network_is_better(*losses: Functions) -> Inference:
    """No network has less expected loss than the best function in their closure, on any scale."""
    return Inference([E(loss) >= 0 for loss in losses])


@assumption("excess loss of a network")
def excess_loss(sums: Functions) -> Rel:
    """The learner returns the network that it fitted. The function that g is measured from has the
    least expected loss in the closure of the networks, and expectation is linear."""
    return Eq(E(excess(sums)), E(Q(hypothesis(G))) - opt(Q(networks)))


@assumption("the sample as a Hilbert space")
def on_sample(sums: Functions, fit: Expr) -> Inference:
    """The mean of a product on the sample is an inner product. The observed values less their mean
    at each point are orthogonal to every function of the point."""
    orthogonal = [Eq(inner(observed - target, other), 0) for other in (fit, best)]
    return Inference(
        [Eq(E_hat(excess(sums)), sq(observed - fit) - sq(observed - best)), *orthogonal]
    )


@assumption("no better on the sample")
def no_better_on_sample(least: Expr) -> Rel:
    """The best function for P is a limit of networks. So on almost every sample it is no nearer to
    f' than the convex hull of the signed units is."""
    return relation(least, "<=", sq(target - best))


@assumption("greedy rounds")
def greedy_rounds(c: Expr) -> Inference:
    """The norm of a signed unit is at most the top of its range. Each round of Theorem 6.1 can come
    within its tolerance of the infimum, provided that the tolerance is positive."""
    values = {hilbert.G: signed, hilbert.b: C, hilbert.c: c}
    rounds = [hilbert.bounded(hilbert.G, hilbert.b), first_choice, choices, tolerances]
    premises = [relation(signed.high, "<=", C), relation(c, ">", C**2)]
    return Inference([part.xreplace(values) for part in rounds], premises)


def room(alpha: Expr, shares: Shares) -> Expr:
    """The empirical excess loss that the fit may have, for an expected one of epsilon."""
    return (1 - alpha - alpha * sum(shares)) * epsilon


def units_needed(proof: Proof, approximation: Entry, c: Expr, allowed: Expr) -> Expr:
    return solution(proof.stated(approximation).subs(hilbert.c, c), allowed, k)


def measure_from_means(proof: Scope, sums: Functions, fit: Expr) -> Fact:
    """The empirical excess loss does not change when f' replaces the observed values."""
    facts = proof.assume_all(on_sample(sums, fit))
    return proof.have(Eq(E_hat(excess(sums)), sq(target - fit) - sq(target - best)), by=facts)


def greedy_fit(proof: Scope, sums: Functions, c: Expr, size: Expr) -> Fact:
    """A bound on the empirical excess loss after some rounds of Theorem 6.1."""
    fit, least = iterate(size), hilbert.HullDistance(target, signed) ** 2
    rounds = proof.assume_all(greedy_rounds(c))
    allowed = proof.suppose(Whole(n), n >= 1).apply(rounds[-1])
    near = proof.use(iterative_approximation, G=signed, b=C, c=c, k=size, by=[*rounds, allowed])
    return proof.chain(
        E_hat(excess(sums)),
        ("=", sq(target - fit) - sq(target - best), measure_from_means(proof, sums, fit)),
        ("<=", sq(target - fit) - least, proof.assume(no_better_on_sample(least))),
        ("<=", near.bound, near),
    )


def within_room(scope: Scope, error: Fact, size: Expr, allowed: Expr) -> Fact:
    """With `size` units, an error that falls like 1/size is as small as is allowed."""
    values = {u: error.bound * size, v: allowed, k: size}
    enough = scope.general(u / k <= v, [u > 0, v > 0, k >= u / v], values)
    return scope.chain(error.relation.lhs, ("<=", error.bound, error), ("<=", allowed, enough))


def generalise(
    proof: Proof,
    sums: Functions,
    cover: Entry,
    alpha: Expr,
    shares: Shares,
    event: Event | Rel,
    level: Expr,
    by: list[Fact],
) -> Fact:
    """(5.2) solved at `level`, for an event in which the learner fails but fits the sample.

    `shares` are nu and nu_c as fractions of the accuracy, which is epsilon/C^2 after scaling.
    """
    nu, nu_c = (share * epsilon / C**2 for share in shares)
    values = {"F": networks / C, "F_k": sums / C, "T": 1, "nu": nu, "nu_c": nu_c, "alpha": alpha}
    f = sums.member("f")
    losses = g(f / C, networks / C), g(f, networks), excess(sums)
    scaled, unscaled, own = proof.assume_all(no_network_is_better(*losses))
    tail = proof.use(convex_deviation, by=[*proof.assume_all(convex_hull(sums)), scaled], **values)
    good = proof.unless(proof.rescale(tail, by=unscaled), at=[fitted(sums)], by=own)
    margin = alpha * sum(shares) * epsilon
    close = good.have(E(excess(sums)) <= (E_hat(excess(sums)) + margin) / (1 - alpha), by=own)
    tail = good.excludes(event, only_by=[close, good.assume(excess_loss(sums)), *by])
    implicit = proof.solve(tail, m, level)

    (whole,), size = implicit.bound.atoms(N), sums.args[2]
    covered = proof.use(cover, epsilon=whole.args[0], m=whole.args[2], k=size)
    (single,) = covered.bound.atoms(N)
    logged = proof.general(
        log(u) <= k * (log(v + 1) + log(2)),
        given=[u >= 1, v >= 1, k > 0, u <= proof.stated(cover).replace(N, lambda *_: v)],
        at={u: whole, v: single, k: size},
        by=covered,
    )
    return proof.weaken(implicit, by=logged)
