"""Lemma A.9: two samples rarely have very different means, by swapping their points at random."""

from sympy import Eq, Expr, Rel, S, Symbol, exp, symbols

from symbounds.calculus import (
    E,
    E_hat,
    Exists,
    Fact,
    Functions,
    Inference,
    Mean,
    Pr,
    Proof,
    assumption,
    lemma,
    m,
    probability_in,
    relation,
    repair,
    sharper,
    solution,
    z,
)

from ..definitions import N, epsilon
from .events import follows, include
from .notation import (
    EVERY_F,
    K_1,
    K_2,
    F,
    Square,
    alpha,
    bernstein_class,
    f,
    halves_differ,
    nu,
    nu_c,
    tolerances,
    z_prime,
)
from .random_signs import (
    Net,
    Signed,
    U,
    compare_with_net,
    moment_drift,
    second_moments,
    second_moments_of_net,
    sign_variance,
    signed_cover,
    signed_variance,
)
from .tail_bounds import craig, craig_rate, tau

# What (A.9) leaves of the offset nu + nu_c, and the weight that it gives to the second moments.
share = alpha / 2 - alpha**2 / (2 * K_2 * (1 + alpha))
weight = alpha * (1 - alpha) / (4 * (1 + alpha) * K_2)
threshold = share * (nu + nu_c) + weight * second_moments(f)
swapped = Pr(Exists(f, E_hat(Signed(f)) >= threshold), U)
basics = [K_1 > 0, K_2 >= 1, 0 < alpha, alpha <= S.Half]
Corner = tuple[Expr, Expr]
x, y = symbols("x y")
PRINTED_RADIUS, REPAIRED_RADIUS = alpha * nu_c / 4, alpha * nu_c / (6 + K_1 / K_2)
decay = exp(-3 * alpha**2 * nu * m / (4 * K_1 + 162 * K_2))


@assumption("random swaps")
def random_swaps(tail: Fact) -> Inference:
    """Swapping z_i with z'_i changes neither the law of a double sample nor the sum of its two
    second moments. So a bound over random swaps, for every fixed double sample, bounds the
    probability over double samples."""
    differ = Pr(Exists(f, Mean(z_prime, f) - E_hat(f) >= threshold), size=2 * m)
    return Inference([differ <= tail.bound], [swapped <= tail.bound])


@assumption("the zero class")
def zero_class() -> Inference:
    """If K_1 is 0, every function is 0, so its means on two samples never differ."""
    return Inference([halves_differ(f) <= 0], [K_1 <= 0])


@assumption("centred signs")
def centred_signs(f: Functions) -> Rel:
    """The terms u_i (f(z_i) - f(z'_i)) are independent and have mean 0. They are not identically
    distributed, as Lemma A.4 asks, but Craig's inequality needs only independence."""
    return Eq(Mean(U, Signed(f)), 0)


@assumption("union bound over a cover")
def union_over_cover(tail: Fact, near: Functions) -> Inference:
    """A smallest cover on 2m points has at most N elements, and clipping them to the range of the
    class leaves a cover. If an event has probability at most p for each, then it happens for one
    of them with probability at most N * p."""
    chance = probability_in(tail)
    union = chance.of(Exists(f, *chance.event.relations))
    return Inference([union <= N(near.args[1], F, 2 * m) * tail.bound], [tail.relation])


def in_second_moments(proof: Proof) -> Fact:
    """(A.6) to (A.9): put the threshold in terms of what a swap does not change."""
    chance, offset, square = halves_differ(f), nu + nu_c, E(Square(f))
    inside, gap = proof.suppose(*chance.event.relations), Mean(z_prime, f) - E_hat(f)
    differ = inside.have(gap >= alpha * offset / 2 + alpha * E(f) / 2, action="(A.6)")
    bounds, lower = [], []
    for name, half in (("(A.7)", z), ("(A.8)", z_prime)):
        seen = Mean(half, Square(f))
        close = inside.have(abs(seen - square) <= alpha * (offset + square + seen), action=name)
        lower.append((1 - alpha) * seen - alpha * offset)
        bounds.append(follows(inside, (1 + alpha) * square >= lower[-1], close))
    links = [
        differ,
        proof.have(differ.bound >= alpha * offset / 2 + alpha * square / (2 * K_2)),
    ]
    halves = alpha * offset / 2 + alpha / 2 * sum(part / (2 * K_2 * (1 + alpha)) for part in lower)
    links.append(follows(inside, links[-1].bound >= halves, *bounds, *basics))
    links.append(follows(proof, relation(halves, ">=", threshold), *basics))
    shown = inside.chain(gap, *((">=", link.bound, link) for link in links))
    return include(proof, chance, chance.of(Exists(f, shown.relation)), shown)


def at_corner(rate: Expr, corner: dict[Symbol, Expr]) -> Expr:
    """Round tau/(alpha^2 nu m) to 1/(a K_1 + b K_2), with a and b taken where they are largest."""
    b = (1 / rate).subs(K_1, 0) / K_2
    a = (1 / rate).diff(K_1)
    return 1 / (a.subs(corner).cancel() * K_1 + b.subs(corner).cancel() * K_2)


def on_the_cover(proof: Proof, shift: Expr | None) -> tuple[Functions, Expr, Fact]:
    """(A.10): the cover's element, the weight of its variance, and that it strays if f does."""
    (net,) = proof.stated(signed_cover).atoms(Net)
    ratio = net.args[1] / epsilon
    if shift is None:
        cost = epsilon + weight * moment_drift(Net(f, net.args[1]))
        shift = solution(cost, share * nu_c, epsilon).factor()
    follows(proof, shift <= share * nu_c, *basics, nu_c > 0)
    near = Net(f, ratio * shift)
    # The threshold depends on the function, so it takes the lemma's argument and not only its end.
    proof.use(signed_cover, epsilon=shift)
    compared = compare_with_net(proof, near, shift)
    drifts, variance = second_moments_of_net(proof, near), proof.use(signed_variance, f=near)
    slope = weight / (variance.bound / second_moments(near)).cancel()
    paid = follows(proof, shift + weight * moment_drift(near) <= share * nu_c, *basics, nu_c > 0)
    positive = follows(proof, weight > 0, *basics)
    spread = follows(
        proof,
        slope * sign_variance(near) <= weight * drifts.bound,
        variance,
        drifts,
        positive,
        *basics,
    )
    level = share * nu + slope * sign_variance(near)
    lower = follows(proof, threshold - shift >= level, spread, paid, *basics)
    (happens,) = swapped.event.relations
    inside = proof.suppose(happens)
    shifted = inside.general(
        x - shift >= y - shift, [x >= y, *basics], {x: happens.lhs, y: threshold}
    )
    links = ((">=", fact.bound, fact) for fact in (compared, shifted, lower))
    return near, slope, inside.chain(E_hat(Signed(near)), *links)


def for_one_element(proof: Proof, near: Functions, slope: Expr) -> tuple[Fact, Expr]:
    """Lemma A.4 for one element of the cover: the tail bound, and its exponent tau."""
    h = Signed(F).high / 3
    xi = craig_rate(slope, h)
    follows(proof, Eq(xi / (2 * (1 - xi * h)), slope), *basics)
    exponent = solution(tau / (xi * m), share * nu, tau).factor()
    if slope == weight / 3:
        check_printed_choices(proof, xi, exponent)
    centred = proof.assume(centred_signs(near))
    ranges = exponent > 0, 0 < xi * h, xi * h < 1
    met = [centred, *(follows(proof, goal, *basics, nu > 0, m >= 1) for goal in ranges)]
    tail = proof.use(craig, F=Signed(near).family, P=U, h=h, c=xi * h, xi=xi, tau=exponent, by=met)
    (event,), level = probability_in(tail).event.relations, share * nu + slope * sign_variance(near)
    same = follows(proof, Eq(event.rhs, level), *basics, m >= 1)
    good = proof.unless(tail)
    below = follows(good, E_hat(Signed(near)) < level, event.negated, centred, same)
    return good.excludes(E_hat(Signed(near)) >= level, only_by=below), exponent


def check_printed_choices(proof: Proof, xi: Expr, tau: Expr) -> None:
    printed_xi = 3 * alpha * (1 - alpha) / (18 * (1 + alpha) * K_2 + 2 * K_1 * alpha * (1 - alpha))
    top = 3 * K_2 * (1 - alpha**2) * alpha**2 * nu - 3 * alpha**3 * (1 - alpha) * nu
    bottom = 36 * K_2**2 * (1 + alpha) ** 2 + 4 * alpha * (1 - alpha**2) * K_1 * K_2
    follows(proof, relation(xi, "=", printed_xi), *basics)
    follows(proof, relation(tau / m, "=", top / bottom), *basics)
    follows(proof, top / bottom > -decay.args[0] / m, *basics, nu > 0)


@lemma(
    "A.9",
    "The means on two samples rarely differ",
    given=[given for given in (*bernstein_class, *tolerances) if given != (K_1 > 0)],
    states=halves_differ(f) <= N(PRINTED_RADIUS, F, 2 * m) * decay,
    notes=[EVERY_F, "The lower bound on m is not needed."],
    patches=[
        repair(
            "Step (A.10) bounds the variance of the cover's element by the second moments of the "
            "function that it replaces, and takes its radius from Lemma A.8, which is off by a "
            "factor 2. Paying for both gives the radius alpha*nu_c/(6 + K_1/K_2). The proof of "
            "the printed radius fails; the exponent and Theorem A.1 survive.",
            at="step (A.10)",
            printed=N(PRINTED_RADIUS, F, 2 * m) * decay,
            derived=N(REPAIRED_RADIUS, F, 2 * m) * decay,
            fix="State the derived bound, and use Lemma A.8 with twice its radius as epsilon.",
            states=halves_differ(f) <= N(REPAIRED_RADIUS, F, 2 * m) * decay,
            shift=2 * REPAIRED_RADIUS,
        )
    ],
    options=[
        sharper("Take the largest radius that nu_c pays for", shift=None),
        sharper("Do not round the exponent at alpha = 1/2 and K_2 = 1", corner=None),
    ],
)
def swapped_means(
    proof: Proof, shift: Expr | None = PRINTED_RADIUS, corner: Corner | None = (S.Half, S.One)
) -> None:
    """`shift` is the epsilon of Lemma A.8; with None it is the largest that nu_c pays for.
    The exponent is rounded at the values `corner` of alpha and K_2, or with None not at all."""
    zero = proof.case(K_1 <= 0)
    zero.trivial(by=zero.assume(zero_class()))
    reduced = in_second_moments(proof)
    near, slope, strays = on_the_cover(proof, shift)
    tail, exponent = for_one_element(proof, near, slope)
    tail = proof.assume(union_over_cover(tail, near))
    included = include(proof, swapped, probability_in(tail), strays)
    tail = proof.assume(random_swaps(proof.weaken(included, by=tail)))
    tail = proof.weaken(reduced, by=tail)
    if corner is not None:
        scale = alpha**2 * nu * m
        rounded = scale * at_corner(exponent / scale, dict(zip((alpha, K_2), corner, strict=True)))
        larger = follows(proof, exponent >= rounded, *basics, nu > 0, m >= 1)
        falls = proof.general(exp(-x) <= exp(-y), [x >= y], {x: exponent, y: rounded}, by=larger)
        tail = proof.weaken(tail, by=falls)
    proof.conclude(tail)
