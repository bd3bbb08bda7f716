"""Lemmas B.13 to B.15 and Corollary B.16: covering the terms of all truncated Fourier series."""

from sympy import E as e
from sympy import Eq, Expr, Rational, S, ceiling, cos, exp, log, pi, sin, symbols

from symbounds.calculus import (
    Fact,
    Inference,
    Label,
    Proof,
    Scope,
    Whole,
    assumption,
    corollary,
    lemma,
    m,
    probability_in,
    relation,
    repair,
)

from ..definitions import N, epsilon, sample, x_log_x
from .monte_carlo import (
    TURN,
    a,
    added,
    b,
    c,
    deviation,
    linear_class,
    linear_cover,
    lipschitz,
    s,
    scale_in,
    solve_for_k,
    triangle,
    wave,
)
from .notation import M, Particular, dimension, k, n, particular, r

a_near, b_near = symbols("c_2 c_3")  # the cover's values for a and b
count = (2 * r + 1) ** n  # of the frequencies in the window
amplitude = count * M
G, cosine_weights, sine_weights = (particular(x, rf"\mathcal{{{x}}}", amplitude) for x in "GAB")
H = Particular("H_k", r"\mathcal{H}_k", -amplitude, amplitude, k)
lattice = [M > 0, *dimension, r >= 1, Whole(r), epsilon > 0]
given = [*lattice, *sample]
terms = [k >= 1, Whole(k)]
LATTICE = "r is a positive integer, as Section 7.4 says: the window holds (2r + 1)^n frequencies."
AT_LEAST = "The text fixes the number of cosines by an equation, which is read as a least value."
NO_LIMIT = "Lemma 3.8 needs a scale within the range of the linear maps, and epsilon has no limit."

coefficients = [abs(a) <= amplitude, abs(b) <= amplitude]
moved = abs(wave(a, b, s) - wave(a_near, b_near, c))


@assumption("product of three covers")
def three_covers(constant: Expr, linear: Expr, weights: Expr) -> Inference:
    """A term is fixed by u.x and its two coefficients. Each choice of one element from a cover of
    each gives an element of a cover of the terms, and mean distances add as pointwise ones do."""
    covers = N(weights, cosine_weights, m) * N(weights, sine_weights, m)
    return Inference(
        [N(epsilon, G, m) <= N(linear, linear_class(), m) * covers],
        [
            moved <= constant * abs(s - c) + abs(a - a_near) + abs(b - b_near),
            relation(constant * linear + weights + weights, "<=", epsilon),
        ],
        for_all=coefficients,
    )


def damped(point: Scope, weight: Expr, sinusoid: Expr, limit: Expr) -> Fact:
    """A weight within a limit stays within it when a sinusoid multiplies it."""
    x, y, z = symbols("x y z")
    values = {x: weight, y: sinusoid, z: limit}
    return point.general(abs(x) * abs(y) <= z, [abs(x) <= z, abs(y) <= 1], at=values)


def positive_logarithms(proof: Proof, *bounds: Expr) -> list[Fact]:
    """The bases x ln x are positive, without which the laws of powers fail."""
    arguments = {part.args[0] for bound in bounds for part in bound.atoms(log)}
    return [proof.have(x > 1) for x in sorted(arguments, key=str)]


def term_bound(constant: Expr) -> Expr:
    linear = 2 * x_log_x(32 * pi**2 * constant * n * r * amplitude / epsilon) ** n
    return linear * N(epsilon / 4, cosine_weights, m) * N(epsilon / 4, sine_weights, m)


@lemma(
    "B.13",
    "Covering the terms of a series by covering their coefficients",
    given=given,
    states=N(epsilon, G, m) <= term_bound(epsilon),
    notes=[LATTICE],
    patches=[
        repair(
            "In the transcription the bound has epsilon for Euler's e in both numerators, so that "
            "the scale cancels. Corollary B.16 has e.",
            rank="misprint",
            states=N(epsilon, G, m) <= term_bound(e),
        ),
        repair(NO_LIMIT, given=[*given, epsilon <= 16 * pi**2 * n * r * amplitude]),
        repair(
            "In the transcription the term b sin(2 pi c) is added twice, where it should be "
            "subtracted and added, and the next lines carry a sum of sines for their difference.",
            rank="misprint",
            at="the displayed chain",
            printed="sin(2 pi u.x) + sin(2 pi c)",
            derived="sin(2 pi u.x) - sin(2 pi c)",
            fix="Subtract.",
            sign=S.NegativeOne,
        ),
    ],
)
def term_cover(proof: Proof, sign: Expr = S.One) -> None:
    cos_s, cos_c, sin_s, sin_c = (f(2 * pi * x) for f in (cos, sin) for x in (s, c))
    cosines, sines = cos_s - cos_c, sin_s - sin_c
    regrouped = b * (sin_s + sign * sin_c) + (b - b_near) * sin_c
    proof.general(Eq(b * sin_s - b_near * sin_c, regrouped))
    first, second = a * cosines + (a - a_near) * cos_c, b * sines + (b - b_near) * sin_c
    weights = abs(a - a_near) * abs(cos_c) + abs(b - b_near) * abs(sin_c)
    constant = sum(bound.rhs * TURN for bound in coefficients)
    point = proof.suppose(*coefficients)
    slopes = [lipschitz(point, *pair) for pair in zip((cos, sin), coefficients, strict=True)]
    slopes += [damped(point, w, f, abs(w)) for w, f in ((a - a_near, cos_c), (b - b_near, sin_c))]
    splits = [triangle(point, (a, cosines), (a - a_near, cos_c))]
    splits += [triangle(point, (b, sines), (b - b_near, sin_c))]
    close = point.chain(
        moved,
        ("=", abs(first + second)),
        ("<=", abs(first) + abs(second)),
        ("<=", abs(a) * abs(cosines) + abs(b) * abs(sines) + weights, added(point, splits)),
        ("<=", constant * abs(s - c) + abs(a - a_near) + abs(b - b_near), added(point, slopes)),
    )
    scale = epsilon / 2 / constant
    cover = proof.assume(three_covers(constant, scale, epsilon / 4), by=close)
    proof.conclude(proof.weaken(cover, by=linear_cover(proof, scale)))


P_f = Label("P_f")  # has a density proportional to |f|
harmonics = particular(
    "C_f", r"\mathcal{C}_f", amplitude
)  # x -> (2r+1)^n M_f sign(f) cos(2 pi u.x)


@assumption("finitely many frequencies")
def frequencies(cover: Expr) -> Inference:
    """A class with one function for each frequency of the window is its own cover."""
    return Inference([cover <= count])


@assumption("opposite frequencies")
def opposite_frequencies(cover: Expr) -> Inference:
    """The frequencies u and -u give the same cosine, so one of each pair, and 0, are a cover."""
    return Inference([cover <= (count + 1) / 2])


@assumption("some sample is good")
def good_sample_exists(tail: Fact) -> Inference:
    """If a sample fails with probability less than 1, some sample puts a function of H_k within
    the accuracy of the coefficients. By the triangle inequality, a cover of H_k covers them."""
    chance = probability_in(tail)
    rest = epsilon - chance.event.relations[0].rhs
    return Inference([N(epsilon, cosine_weights, m) <= N(rest, H, m)], [chance < 1])


def terms_needed(factor: int) -> Expr:
    return factor * (2 * r + 1) ** (2 * n) * M**2 / epsilon**2 * (n * log(2 * r + 1) + log(8))


@lemma(
    "B.14",
    "Fourier coefficients are near averages of k cosines",
    given=[*given, *terms],
    states=k >= terms_needed(1024),
    guarantees=N(epsilon, cosine_weights, m) <= N(epsilon / 2, H, m),
    notes=[LATTICE],
    patches=[
        repair(
            "At the stated k the tail bound is exactly 1, which leaves no good sample. Opposite "
            "frequencies give the same cosine, so the bound is in fact at most 2/3.",
            at="(B.5)",
            printed="at most (2r + 1)^n functions",
            derived="a probability of at most 1",
            fix="Count u and -u once.",
            share=Rational(2, 3),
        )
    ],
)
def sampled_coefficients(proof: Proof, share: Expr = S.One) -> None:
    tail = deviation(proof, harmonics, P_f, epsilon / 2)
    (cover,) = tail.bound.atoms(N)
    counted = proof.assume((frequencies if share == 1 else opposite_frequencies)(cover))
    tail = proof.weaken(tail, by=proof.have(cover <= share * count, by=counted))
    displayed = 8 * count * exp(-(epsilon**2) * k / (1024 * (2 * r + 1) ** (2 * n) * M**2))
    proof.have(tail.relation.lhs <= displayed, by=tail, action="compare with the displayed bound")
    proof.conclude(proof.assume(good_sample_exists(solve_for_k(proof, tail, share))))


scaled_cosine = count * abs(b * cos(2 * pi * s) - b_near * cos(2 * pi * c))


@assumption("cover of averages")
def cover_of_averages(linear: Expr, step: Expr, radius: Expr) -> Inference:
    """An average is fixed by b, k signs and k linear maps on [-pi, pi]^n. Choose b from a grid of
    ceil(M/step) points, which is within a step of all of [-M, M], and each map from a cover."""
    size = ceiling(M / step) * 2**k * N(linear, linear_class(radius), m) ** k
    return Inference(
        [N(epsilon, H, m) <= size],
        [
            scaled_cosine <= TURN * amplitude * abs(s - c) + count * step,
            relation(TURN * amplitude * linear + count * step, "<=", epsilon),
        ],
        for_all=[abs(b) <= M, abs(b - b_near) <= step],
    )


@lemma(
    "B.15",
    "Covering numbers of averages of k cosines",
    given=[*given, *terms],
    states=N(epsilon, H, m)
    <= (4 * pi * amplitude / epsilon * 2 ** (2 * k))
    * x_log_x(16 * pi**2 * e * amplitude * n * r / epsilon) ** (n * k),
    notes=[LATTICE, "The proof's closing line calls the class G_c."],
    patches=[
        repair(
            NO_LIMIT + " The grid for b needs a tighter one, for its stated size to be at least 1.",
            given=[*given, *terms, epsilon <= 4 * pi * amplitude],
        ),
        repair(
            "The size of the grid for b is not rounded up. A grid 2 pi times as coarse is enough, "
            "and that leaves room for the rounding.",
            printed="4 pi M (2r + 1)^n/epsilon points",
            derived="that number, rounded up",
            fix="Cover b at the scale epsilon/(2 (2r + 1)^n).",
            coarser=TURN,
        ),
        repair(
            "The linear maps are defined with 0 <= x_i <= 2 pi, which would double the constant 16 "
            "from Lemma 3.8. The class H_k has |x_i| <= pi.",
            rank="misprint",
            radius=pi,
        ),
    ],
)
def average_cover(proof: Proof, coarser: Expr = S.One, radius: Expr = 2 * pi) -> None:
    linear, step = epsilon / (2 * TURN * amplitude), coarser * epsilon / (4 * pi * count)
    cosines = cos(2 * pi * s) - cos(2 * pi * c)
    point, rounding = (
        proof.suppose(abs(b) <= M, abs(b - b_near) <= step),
        (b - b_near, cos(2 * pi * c)),
    )
    split = triangle(point, (b, cosines), rounding)
    slopes = [lipschitz(point, cos, abs(b) <= M), damped(point, *rounding, step)]
    parts = point.chain(
        scaled_cosine / count,
        ("=", split.relation.lhs),
        ("<=", split.bound, split),
        ("<=", TURN * M * abs(s - c) + step, added(point, slopes)),
    )
    cover = proof.assume(cover_of_averages(linear, step, radius), by=parts)
    grid = proof.have(ceiling(M / step) <= coarser * M / step, action="count the grid")
    cover = proof.weaken(cover, by=grid)
    maps, (w, x, y, u) = linear_cover(proof, linear, radius), symbols("w x y u")
    values = {w: cover.relation.lhs, u: maps.relation.lhs, y: maps.bound}
    values[x] = cover.bound / values[u] ** k
    known = [w <= x * u**k, u < y, u >= 1, x > 0, k >= 1]
    proof.conclude(
        proof.general(w <= x * y**k, known, at=values, by=[cover, maps]),
        by=positive_logarithms(proof, maps.bound),
    )


@assumption("sines for cosines")
def likewise(cover: Fact) -> Inference:
    """Lemmas B.14 and B.15 hold of the imaginary parts too: they use only that the cosine is
    bounded and Lipschitz, and that opposite frequencies deviate alike."""
    scale = cover.relation.lhs.args[0]
    return Inference([N(scale, sine_weights, m) <= cover.bound], [cover.relation])


def series_bound(constant: int) -> Expr:
    return (
        2
        * x_log_x(32 * pi**2 * e * n * r * amplitude / epsilon) ** n
        * (constant * pi**2 * M**2 * (2 * r + 1) ** (2 * n) / epsilon**2 * 2 ** (4 * k))
        * x_log_x(128 * pi**2 * e * amplitude * n * r / epsilon) ** (2 * n * k)
    )


@corollary(
    "B.16",
    "Covering numbers of the terms of all truncated series",
    given=[*given, k >= terms_needed(16384)],
    states=N(epsilon, G, m) <= series_bound(256),
    notes=[LATTICE, AT_LEAST, "The thesis prints no proof. This one combines Lemmas B.13 to B.15."],
    patches=[
        repair(
            "Lemma B.15 is applied at the scale epsilon/8, so its first factor, squared, is "
            "(32 pi)^2 = 1024 pi^2. The printed 256 pi^2 is that of epsilon/4.",
            states=N(epsilon, G, m) <= series_bound(1024),
        ),
        repair(
            "k counts terms and must be rounded up, and the limit on epsilon that Lemma B.15 "
            "needs carries over.",
            given=[*given, *terms, k >= terms_needed(16384), epsilon <= 32 * pi * amplitude],
        ),
    ],
)
def series_cover(proof: Proof) -> None:
    cover = proof.use(term_cover)
    (scale,) = {number.args[0] for number in cover.bound.atoms(N)}
    sampled = proof.meet(proof.use(sampled_coefficients, epsilon=scale))
    averages = proof.use(average_cover, epsilon=scale_in(sampled))
    signs = positive_logarithms(proof, cover.bound, averages.bound)
    cosines = proof.have(sampled.relation.lhs <= averages.bound, by=[sampled, averages, *signs])
    sines = proof.assume(likewise(cosines))
    w, x, y, u, v = symbols("w x y u v")
    values = {w: cover.relation.lhs, u: cosines.relation.lhs, v: sines.relation.lhs}
    values |= {x: cover.bound / values[u] / values[v], y: cosines.bound}
    known = [w <= x * u * v, u <= y, v <= y, w >= 1, u >= 1, v >= 1]
    proof.conclude(
        proof.general(w <= x * y**2, known, at=values, by=[cover, cosines, sines, *signs]), by=signs
    )
