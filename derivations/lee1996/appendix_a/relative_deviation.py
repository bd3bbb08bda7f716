"""Lemma A.10 and Theorem A.11: uniform convergence where second moments are bounded by means."""

from sympy import Eq, Expr, Integer, Rel, Symbol, exp

from symbounds.calculus import (
    E,
    E_hat,
    Entry,
    Exists,
    Fact,
    Functions,
    Inference,
    Pr,
    Proof,
    assumption,
    choice,
    lemma,
    m,
    mean,
    probability_in,
    repair,
    theorem,
)

from ..definitions import N, epsilon, sample
from .double_sample import symmetrisation
from .events import either, follows, include
from .notation import (
    EVERY_F,
    K_1,
    K_2,
    At,
    F,
    Square,
    alpha,
    bernstein_class,
    d1,
    f,
    least_sample,
    nu,
    nu_c,
    square_is_close,
    tolerances,
)
from .samples import f_i, g_i, i, image_of_cover, in_range
from .swapping import PRINTED_RADIUS, REPAIRED_RADIUS, decay, swapped_means
from .tail_bounds import cautious_haussler, haussler

POSITIVE = "K_1 > 0 is part of the statement, which bounds |f| by K_1 and divides by it."


@lemma(
    "A.10",
    "Covering numbers of squares",
    given=[K_1 > 0, epsilon > 0, *sample],
    states=N(epsilon, Square(F), m) <= N(epsilon / (2 * K_1), F, m),
    notes=[
        "The lemma holds on each sample, and is stated here for the largest covering numbers.",
        POSITIVE,
    ],
)
def square_cover(proof: Proof) -> None:
    bounded, slope = proof.assume_all(in_range(F, f_i, g_i)), Square(F).lipschitz
    factored = abs(f_i + g_i) * abs(f_i - g_i)
    close = proof.chain(
        mean(i, abs(f_i**2 - g_i**2)),
        ("<=", mean(i, factored), proof.average(abs(f_i**2 - g_i**2) <= factored, i)),
        (
            "<=",
            slope * mean(i, abs(f_i - g_i)),
            proof.average(factored <= slope * abs(f_i - g_i), i, by=bounded),
        ),
    )
    proof.conclude(proof.assume(image_of_cover(Square(F), lambda v: v**2, slope, close)))


def converges(first_radius: Expr) -> Rel:
    second = 4 * N(alpha * nu_c / (4 * K_1), F, 2 * m) * exp(-(alpha**2) * nu * m / (2 * K_1**2))
    strays = Exists(f, d1(E(f), E_hat(f)) >= alpha)
    return Pr(strays) <= 2 * N(first_radius, F, 2 * m) * decay + second


def two_terms(
    proof: Proof,
    F: Functions,
    second_moments: Entry,
    divisor: Expr | int = 1,
    *by: Fact,
    kept: Expr | int = 1,
) -> Fact:
    """Bound both terms of (A.1), for a class that has been divided by `divisor`.

    The events depend only on nu + nu_c, so the second term can move all but `kept` of nu to nu_c.
    """
    f, offsets = F.member("f"), {"nu": nu / divisor, "nu_c": nu_c / divisor}
    offset = sum(offsets.values())
    values = {"F": F, "K_1": K_1 / divisor, "K_2": K_2 / divisor, **offsets}
    strays = d1(E(f), E_hat(f), offset) >= alpha
    split = proof.assume(either(f, strays, square_is_close(f, offset=offset), Pr(strays)))
    first = proof.use(symmetrisation, **values, by=by)
    first = proof.weaken(first, by=proof.use(swapped_means, **values, by=by))
    rate = kept * offsets["nu"]
    second = proof.use(second_moments, F=Square(F), M=Square(F).high, nu=rate, nu_c=offset - rate)
    second = proof.weaken(second, by=square_cover, K_1=K_1 / divisor)
    return proof.weaken(proof.weaken(split, by=first), by=second)


kept = Symbol("kept")


@theorem(
    "A.11",
    "Uniform convergence under a bound on second moments",
    given=[*bernstein_class, *tolerances],
    states=converges(PRINTED_RADIUS),
    notes=[
        EVERY_F,
        POSITIVE,
        "In both radii, the transcription's nu*c is read as nu_c.",
        "The proof quotes (A.1), which is about g(f); it is read as being about f.",
    ],
    patches=[
        repair(
            "The first term takes its radius from Lemma A.9, whose proof gives only "
            "alpha*nu_c/(6 + K_1/K_2). Theorem A.1 survives, since the second term has the "
            "smaller radius there.",
            at="the first term",
            printed=2 * N(PRINTED_RADIUS, F, 2 * m) * decay,
            derived=2 * N(REPAIRED_RADIUS, F, 2 * m) * decay,
            fix="State the derived first term.",
            states=converges(REPAIRED_RADIUS),
            evidence=lambda proof: proof.refute(
                N(REPAIRED_RADIUS, F, 2 * m) <= N(PRINTED_RADIUS, F, 2 * m),
                given=[K_1 > 0, K_2 >= 1, *tolerances],
            ),
        ),
    ],
    options=[
        choice(
            "The share of nu that the second term keeps, with the safer radius in Theorem A.2",
            [0 < kept, kept <= 1],
            second_moments=cautious_haussler,
        )
    ],
)
def relative_convergence(
    proof: Proof, second_moments: Entry = haussler, kept: Expr | int = 1
) -> None:
    proof.conclude(two_terms(proof, F, second_moments, kept=kept))


@assumption("means of a multiple")
def scaled_means(divisor: Expr) -> Inference:
    """Dividing a function by c divides its values and mean by c, and its second moment by c^2."""
    small = f / divisor
    linear = [Eq(of(small), of(f) / divisor) for of in (At, E)]
    return Inference([*linear, Eq(E(Square(small)), E(Square(f)) / divisor**2)])


DIVISOR = Integer(3)


@theorem(
    "A.11",
    "Theorem A.11 from the smaller radius in Theorem A.2",
    part="cautious",
    given=[*bernstein_class, abs(At(f)) < K_1, K_2 >= DIVISOR, *tolerances],
    states=converges(REPAIRED_RADIUS),
    notes=[
        "Not in the thesis. Dividing the class, nu and nu_c by 3 leaves the event and the first "
        "term as they are, and multiplies the radius of the second term by 3."
    ],
)
def cautious_convergence(proof: Proof, divisor: Expr = DIVISOR) -> None:
    means = proof.assume_all(scaled_means(divisor))
    small, large = f / divisor, least_sample(K_1, K_2)
    met = [
        follows(
            proof,
            m >= least_sample(K_1 / divisor, K_2 / divisor),
            m >= large,
            nu > 0,
            nu_c > 0,
            0 < alpha,
            K_1 > 0,
            K_2 >= 1,
        ),
        follows(proof, abs(At(small)) < K_1 / divisor, abs(At(f)) < K_1, means[0]),
        follows(proof, E(small) >= 0, E(f) >= 0, means[1]),
        proof.have(E(Square(small)) <= K_2 / divisor * E(small), by=means[1:]),
    ]
    tail = proof.rescale(two_terms(proof, F / divisor, cautious_haussler, divisor, *met))
    chance = proof.statement.lhs
    same = proof.suppose(*chance.event.relations).have(probability_in(tail).event.relations[0])
    included = include(proof, chance, probability_in(tail), same)
    proof.conclude(proof.weaken(included, by=tail))
