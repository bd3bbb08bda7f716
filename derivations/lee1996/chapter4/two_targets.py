"""Claim 4.7 and Lemma 4.8: the plane of Figure 4.1, and telling two targets apart in it."""

from sympy import Eq, Expr, Rel, S, sqrt, symbols

from symbounds.calculus import (
    Evidence,
    Fact,
    Inference,
    Proof,
    Scope,
    all_of,
    assumption,
    claim,
    implies,
    inner,
    lemma,
    named,
    norm,
    repair,
    section,
    vector,
)

from ..definitions import epsilon
from ..hilbert import sq, squared

p, gamma, x, accuracy = symbols("p gamma x epsilon_1")
y = sqrt(1 - x**2)
f_m, f_d, f_hat = vector("f_m"), vector("f_d1"), vector("f_hat", latex=r"\hat{f}")
f_1, f_2 = named("f_1", x * f_m + y * f_d), named("f_2", x * f_m - y * f_d)
star_1 = p * f_1
f_c = named("f_c", p * x * f_m)

PLANE = (
    "The centre c is the origin. f_m and f_d1 are orthogonal and lie on the sphere, as the proof "
    "of Claim 4.7 says. Then f_1 and f_2 are x f_m + y f_d1 and x f_m - y f_d1, where "
    "y = sqrt(1 - x^2), and x >= 0 by the choice of f_m. The targets f_1* and f_2* are p f_1 and "
    "p f_2, and f_c is midway between them."
)
radius = sq(f_m)
plane = [
    *(radius > 0, Eq(sq(f_d), radius), Eq(inner(f_m, f_d), 0)),
    *(x >= 0, x < 1, 0 < p, p < 1),
    Eq(epsilon, sq(f_m - star_1) - sq(f_1 - star_1)),
]
defines_gamma = Eq(inner(star_1 - f_c, f_d), gamma * sq(f_d))
across, along = inner(f_1, f_d), inner(f_1, f_m)
shortfall = 2 * (1 - along / radius)


@claim(
    "4.7",
    "The bias in terms of the accuracy",
    given=[*plane, defines_gamma],
    states=all_of(
        Eq(gamma, p * across / sq(f_d)),
        Eq(gamma, epsilon * across / (shortfall * norm(f_m) ** 4)),
    ),
    notes=[PLANE],
)
def bias(proof: Proof) -> None:
    proof.have(Eq(sq((star_1 + p * f_2) / 2 - f_c), 0), action="f_c is midway between the targets")
    coordinates = [proof.have(Eq(across, y * radius)), proof.have(Eq(along, x * radius))]
    proof.have(Eq(sq(star_1 - f_c - p * across / sq(f_d) * f_d), 0), action="(4.1)")
    first = proof.chain(gamma, ("=", p * y), ("=", p * across / sq(f_d), coordinates))
    proof.have(Eq(sq(f_c - p * along / radius * f_m), 0), action="(4.2)")
    near = proof.chain(
        sq(f_1 - star_1), ("=", (1 - p) ** 2 * sq(f_1)), ("=", (1 - 2 * p + p**2) * sq(f_1))
    )
    legs = p**2 * across**2 / sq(f_d) + p**2 * along**2 / radius
    far = proof.chain(
        sq(f_m - star_1),
        ("=", sq(star_1 - f_c) + sq(f_m - f_c)),
        ("=", legs + radius - 2 * inner(f_m, f_c)),
        ("=", p**2 * sq(f_1) + radius - 2 * p * along),
    )
    difference = proof.have(Eq(p * shortfall * radius, epsilon), by=[near, far])
    apart = proof.have(shortfall > 0, by=coordinates)
    solved = proof.have(Eq(p, epsilon / (shortfall * radius)), [difference, apart], action="(4.5)")
    second = proof.chain(
        gamma,
        ("=", first.bound, first),
        ("=", solved.bound * across / sq(f_d), [solved, apart]),
        ("=", epsilon * across / (shortfall * radius**2), apart),
    )
    proof.conclude(proof.have(proof.statement, by=[first, second]))


outside = sq(f_hat) >= radius


def is_good(own: Expr, reference: Expr) -> Rel:
    return sq(f_hat - p * own) - sq(reference - p * own) <= accuracy


def decides(own: Expr, rival: Expr, reference: Expr) -> Rel:
    """(4.7) or (4.8): a good hypothesis for the target p * own is no nearer to the rival."""
    return implies(is_good(own, reference), norm(f_hat - own) <= norm(f_hat - rival))


def margin(proof: Scope, own: Expr, rival: Expr) -> Fact:
    """The excess error for the target p * own is at least epsilon, and more if nearer the rival."""
    u, v = symbols("u v")
    sides = {u: norm(f_hat), v: norm(f_m)}
    inside = proof.general(v <= u, [v**2 <= u**2, u >= 0, v >= 0], sides)
    shift = proof.general(
        Eq(u, v), [Eq(u**2, v**2), u >= 0, v >= 0], {u: norm(f_c), v: p * x * norm(f_m)}
    )
    away = proof.have(
        (1 - p * x) * norm(f_m) <= norm(f_hat - f_c),
        by=[inside, shift, proof.triangle(f_hat - f_c, f_c)],
    )
    target = p * own
    cross = 2 * inner(f_hat - f_c, f_c - target)
    error = proof.chain(
        sq(f_hat - target),
        ("=", sq(f_hat - f_c) + sq(f_c - target) + cross),
        (">=", sq(f_m - f_c) + sq(f_c - target) + cross, squared(proof, away)),
        ("=", sq(f_m - target) + cross),
    )
    lead = sq(f_hat - own) - sq(f_hat - rival)
    same_sign = proof.chain(
        p * lead, ("=", 2 * p * inner(f_hat - f_c, rival - own)), ("=", 2 * cross)
    )
    middle = proof.have(Eq(sq(f_m - target) - sq(own - target), epsilon))
    excess = sq(f_hat - target) - sq(own - target)
    return proof.have(excess >= epsilon + p * lead / 2, by=[error, same_sign, middle])


@assumption("a point of the plane")
def on_the_axis() -> Inference:
    """Take orthonormal vectors f_m and f_d1."""
    return Inference([Eq(radius, 1), Eq(sq(f_d), 1), Eq(inner(f_m, f_d), 0)])


def the_wrong_point(proof: Evidence) -> None:
    facts = proof.assume_all(on_the_axis())
    proof.contradict(x=0, p=S.Half, epsilon=1, epsilon_1=0, f_hat=f_d, by=facts)


@lemma(
    "4.8",
    "A good hypothesis picks the right target",
    given=[*plane, outside, accuracy <= epsilon],
    states=all_of(decides(f_1, f_2, f_1), decides(f_2, f_1, f_1)),
    notes=[
        PLANE,
        "Of f_hat in F, only that it is not inside the ball is used. epsilon_1 is epsilon'.",
    ],
    patches=[
        repair(
            "In the transcription, (4.8) measures the error for the target f_2* against f_1, where "
            "symmetry gives f_2. Then f_hat = f_1 meets its premise and breaks its conclusion.",
            at="(4.8)",
            states=all_of(decides(f_1, f_2, f_1), decides(f_2, f_1, f_2)),
            reference=f_2,
            evidence=the_wrong_point,
            printed="||f_hat - f_2*||^2 - ||f_1 - f_2*||^2",
            derived="||f_hat - f_2*||^2 - ||f_2 - f_2*||^2",
            fix="Write f_2 for f_1.",
        )
    ],
)
def right_target(proof: Proof, reference: Expr = f_1) -> None:
    shown = [
        _chooses(proof, f_1, f_2, f_1),
        _chooses(proof, f_2, f_1, reference),
    ]
    proof.conclude(proof.have(all_of(*(fact.relation for fact in shown)), by=shown))


def _chooses(proof: Proof, own: Expr, rival: Expr, reference: Expr) -> Fact:
    u, v = symbols("u v")
    good = proof.suppose(is_good(own, reference))
    nearer = good.have(sq(f_hat - own) <= sq(f_hat - rival), by=margin(proof, own, rival))
    sides = {u: norm(f_hat - own), v: norm(f_hat - rival)}
    nearer = good.general(u <= v, [u**2 <= v**2, u >= 0, v >= 0], sides, by=nearer)
    return proof.have(decides(own, rival, reference), by=nearer)


@section(
    "4.2",
    "A tie cannot happen",
    part="ties",
    given=[*plane, outside, accuracy < epsilon],
    states=implies(is_good(f_2, f_2), sq(f_hat - f_2) < sq(f_hat - f_1)),
    notes=["The remark after Lemma 4.8, for the target f_2*, against which a tie is decided."],
)
def no_tie(proof: Proof) -> None:
    proof.conclude(proof.have(proof.statement, by=margin(proof, f_2, f_1)))
