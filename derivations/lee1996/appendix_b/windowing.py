"""Section B.1.1, and the bound on f_r: the error of cutting the Fourier transform to a window."""

from sympy import Eq, Expr, Mul, Rational, S, pi, sqrt, symbols

from symbounds.calculus import (
    Evidence,
    Fact,
    Inference,
    Label,
    Proof,
    Scope,
    assumption,
    corollary,
    holds,
    lemma,
    mean,
    relation,
    repair,
    section,
    sequence,
)

from ..definitions import T
from .notation import (
    SMOOTH,
    C,
    M,
    Magnitude,
    X,
    at_X,
    distance,
    error,
    f_a,
    f_r,
    f_star,
    q,
    r,
    smooth,
    window,
    with_noise,
)

u_i = symbols("u_i")
F, F_a, F_r, F_cut = Label("F"), Label("F_a"), Label("F_r"), Label("F_a - F_r")
f = sequence("f")(X)


class Mass(Magnitude):
    """The integral of the modulus of a transform."""

    name, text, latex = "mass", "integral(|{0}|)", r"\int \left|{0}\right|"


class Outside(Magnitude):
    """Outside(F, a): the same, outside the cube [-a, a]^n."""

    name, text = "outside", "integral(|{0}|, max|u_i| >= {1})"
    latex = r"\int_{{\|u\|_\infty \ge {1}}} \left|{0}\right|"


class Moment(Magnitude):
    name, text = "moment", "integral(sum_i |2 pi u_i|^{1} |{0}|)"
    latex = r"\int \sum_i |2 \pi u_i|^{{{1}}} \left|{0}\right|"


def is_transform(transform: Label, function: Expr) -> Expr:
    return holds("{0} is the integrable Fourier transform of {1}", transform, function)


@assumption("Fourier inversion")
def inversion(transform: Label, function: Expr) -> Inference:
    """A continuous function with an integrable transform is the integral of that transform times
    a factor of modulus 1."""
    return Inference([abs(function) <= Mass(transform)], [is_transform(transform, function)])


@lemma(
    "B.1",
    "The mean square of a function, from its transform",
    given=[is_transform(F, f)],
    states=mean(X, f**2) <= Mass(F) ** 2,
    notes=["f is taken to be continuous. Otherwise P may sit where inversion fails."],
)
def mean_square(proof: Proof) -> None:
    bounded = proof.assume(inversion(F, f))
    proof.conclude(proof.average(f**2 <= bounded.bound**2, X, by=bounded))


@assumption("smooth class")
def smooth_class() -> Inference:
    """The nearest function f_a belongs to the class, so its values are within T and its moment is
    at most C. The observed values, and so their conditional mean, are within T."""
    return Inference([Moment(F_a, q) <= C, abs(at_X(f_a)) <= T, abs(at_X(f_star)) <= T])


@assumption("window")
def windowed() -> Inference:
    """The transform of f_r is that of f_a inside the window, and 0 outside it."""
    return Inference(
        [
            is_transform(F_cut, at_X(f_a) - at_X(f_r)),
            is_transform(F_r, at_X(f_r)),
            Eq(Mass(F_cut), Outside(F_a, r)),
            Mass(F_r) <= Mass(F_a),
        ]
    )


@assumption("tail of a transform")
def tail_by_moment(radius: Expr, factor: Expr, order: Expr) -> Inference:
    """Outside a cube some coordinate is large. If that coordinate's weight in the moment, times a
    factor, is at least 1, then the factor times the moment bounds the integral there."""
    return Inference(
        [Outside(F_a, radius) <= factor * Moment(F_a, order)],
        [factor * abs(2 * pi * u_i) ** order >= 1],
        for_all=[abs(u_i) >= radius],
    )


def truncation_factor() -> Expr:
    return 1 / (2 * pi * r) ** q


@lemma(
    "B.2",
    "The distance to the windowed function",
    given=[*smooth, r > 0],
    states=distance(f_a, f_r) <= C**2 / (2 * pi * r) ** (2 * q),
    notes=[SMOOTH],
)
def windowed_distance(proof: Proof) -> None:
    (moment, *_), (transform, _, cut, _) = map(proof.assume_all, (smooth_class(), windowed()))
    tail = proof.weaken(proof.assume(tail_by_moment(r, truncation_factor(), q)), by=moment)
    mass = proof.have(Mass(F_cut) <= tail.bound, by=[cut, tail])
    square = proof.use(mean_square, f=at_X(f_a) - at_X(f_r), F=F_cut, by=transform)
    proof.conclude(proof.weaken(square, by=mass))


def cross_term(middle: Label, last: Label) -> Expr:
    return mean(X, (at_X(f_star) - at_X(middle)) * (at_X(middle) - at_X(last)))


def expand(proof: Scope, middle: Label, last: Label) -> Fact:
    """The excess error of `last` over `middle`, as a square and a cross term."""
    excess = error(last) - error(middle)
    return proof.have(Eq(excess, distance(middle, last) + 2 * cross_term(middle, last)))


def root_of(square: Expr) -> Expr:
    """The square root of a product of positive factors. The step that uses it proves it right."""
    powers = (factor.as_base_exp() for factor in Mul.make_args(square))
    return Mul(*(base ** (exponent / 2) for base, exponent in powers))


def by_cauchy_schwarz(proof: Scope, left: Expr, right: Expr, bounds: list[Fact]) -> Fact:
    """Bound the mean of a product, from bounds on the mean squares of its factors."""
    inequality = proof.cauchy_schwarz(left, right, over=X)
    x, y, z, a, b = symbols("x y z a b")
    given = [abs(z) <= sqrt(x) * sqrt(y), x >= 0, y >= 0, x <= a**2, y <= b**2, a >= 0, b >= 0]
    values = {x: mean(X, left**2), y: mean(X, right**2), z: mean(X, left * right)}
    values |= {a: root_of(bounds[0].bound), b: root_of(bounds[1].bound)}
    return proof.general(z <= a * b, given, at=values, by=[inequality, *bounds])


excess, scale = error(f_r) - error(f_a), (2 * pi * r) ** q
two_terms = C**2 / (2 * pi * r) ** (2 * q) + 4 * T * C / scale


@corollary(
    "B.3",
    "The windowing error",
    given=[*smooth, window],
    states=excess < 5 * T * C**2 / scale,
    notes=[SMOOTH, "The proof's last display leaves out the factor 2 of the cross term."],
    patches=[
        repair(
            "The last inequality is not strict: its sides are equal at T = C = 2 pi r = 1.",
            rank="misprint",
            states=excess <= 5 * T * C**2 / scale,
        )
    ],
)
def windowing_error(proof: Proof) -> None:
    expanded, (_, *ranges) = expand(proof, f_a, f_r), proof.assume_all(smooth_class())
    residual = at_X(f_star) - at_X(f_a)
    wide = proof.have(abs(residual) <= sum(fact.bound for fact in ranges), by=ranges)
    squares = [proof.average(residual**2 <= wide.bound**2, X, by=wide)]
    squares.append(proof.use(windowed_distance))
    cross = by_cauchy_schwarz(proof, residual, at_X(f_a) - at_X(f_r), squares)
    total = proof.have(
        excess <= squares[1].bound + 2 * cross.bound, by=[expanded, squares[1], cross]
    )
    proof.have(excess <= two_terms, by=total, action="compare with the first stated bound")
    proof.conclude(total)


@corollary(
    "B.4",
    "The windowing error with noise",
    given=[with_noise, *smooth, r > 0],
    states=error(f_r) <= C**2 / (2 * pi * r) ** (2 * q),
    notes=[SMOOTH],
)
def noisy_windowing_error(proof: Proof) -> None:
    same = proof.average(Eq((at_X(f_star) - at_X(f_r)) ** 2, (at_X(f_a) - at_X(f_r)) ** 2), X)
    close = proof.use(windowed_distance)
    proof.conclude(proof.have(error(f_r) <= close.bound, by=[same, close]))


@assumption("bounded transform")
def inside_unit_cube() -> Inference:
    """The modulus of a transform is at most the function's L1 norm M, and the cube
    [-1/2, 1/2]^n has volume 1."""
    return Inference([Mass(F_a) <= M + Outside(F_a, S.Half)])


def first_moment_can_be_larger(proof: Evidence) -> None:
    """At one point outside the cube: u_1 = 1/2, and 39 coordinates with 2 pi u_i = 1/2."""
    first, second = (pi**order + 39 * Rational(1, 2) ** order for order in (1, 2))
    proof.have(relation(first, ">", second), action="compare the weights for q = 1 and q = 2")


@section(
    "B.1.2",
    "The integral of the transform's modulus",
    part="transform",
    given=smooth,
    states=Mass(F_a) <= M + C,
    notes=[SMOOTH, "The text writes |F_a(u)| < M, where only <= holds and is needed."],
    patches=[
        repair(
            "The text bounds the first moment by C, which bounds only the q-th. With the exponent "
            "q the same argument works.",
            rank="proof",
            evidence=first_moment_can_be_larger,
            order=q,
        )
    ],
)
def transform_mass(proof: Proof, order: Expr = S.One) -> None:
    moment, *_ = proof.assume_all(smooth_class())
    tail = proof.assume(tail_by_moment(S.Half, S.One, order))
    tail = proof.have(tail.relation.lhs <= moment.bound, by=[tail, moment])
    proof.conclude(proof.weaken(proof.assume(inside_unit_cube()), by=tail))


@section(
    "B.1.2",
    "The size of the windowed function",
    part="height",
    given=[*smooth, r > 0],
    states=abs(at_X(f_r)) <= M + C,
    notes=[SMOOTH],
)
def windowed_height(proof: Proof) -> None:
    _, transform, _, smaller = proof.assume_all(windowed())
    height = proof.weaken(proof.assume(inversion(F_r, at_X(f_r)), by=transform), by=smaller)
    proof.conclude(proof.weaken(height, by=proof.use(transform_mass)))
