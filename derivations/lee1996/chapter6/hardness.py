"""Theorems 6.10 to 6.12: an agnostic learner of monomials would learn DNF formulae."""

from sympy import Eq, Expr, Rational, Rel, S, symbols

from symbounds.calculus import (
    Fact,
    Functions,
    Inference,
    Proof,
    Size,
    Whole,
    all_of,
    assumption,
    function_class,
    holds,
    implies,
    index,
    lemma,
    m,
    mean,
    relation,
    repair,
    sequence,
    theorem,
)

from ..chapter5.networks import Networks
from ..definitions import delta
from .equivalence import efficiently_learnable, equivalence
from .finite_classes import finite_class_size

p, estimate = symbols("p alpha_hat")
QUARTER = Rational(1, 4)
G = function_class("G", 0, 1)
DNF = function_class("DNF", 0, 1, r"\mathrm{DNF}")


def boolean(family: Functions) -> Rel:
    return holds("the functions of {0} take the values 0 and 1", family)


def weakly_learnable(family: Functions) -> Rel:
    return holds("{0} is efficiently weakly PAC learnable", family)


def pac_learnable(family: Functions) -> Rel:
    return holds("{0} is efficiently PAC learnable", family)


boosting = theorem(
    "6.10",
    "Weak learning is as hard as learning",
    cites="Schapire 1990",
    given=[boolean(G)],
    states=all_of(
        implies(weakly_learnable(G), pac_learnable(G)),
        implies(pac_learnable(G), weakly_learnable(G)),
    ),
    notes=["A weak learner (Definition 6.9) errs with probability at most 1/2 - 1/polynomial."],
)

x = index("x")
f, h, omega = (sequence(name)(x) for name in ("f", "h", "omega"))


def zero_or_one(value: Expr) -> Rel:
    return Eq(value * (1 - value), 0)


def mistakes(guess: Expr) -> Expr:
    """The probability that a coin of bias guess(x) differs from f(x)."""
    return mean(x, f * (1 - guess) + (1 - f) * guess)


@lemma(
    "6.11",
    "The error of a randomised hypothesis",
    cites="Kearns, Schapire and Sellie 1994",
    given=[zero_or_one(f), h >= 0, h <= 1],
    states=mistakes(h) <= mean(x, (f - h) ** 2) + QUARTER,
    notes=[
        "The left side is the probability that f(x) differs from a coin of bias h(x).",
        "The thesis prints no proof. This one averages the inequality at each point.",
    ],
)
def randomised_error(proof: Proof) -> None:
    proof.conclude(proof.average(mistakes(h).args[0] <= (f - h) ** 2 + QUARTER, x))


positives = mean(x, f)
has_monomials = holds("on {{0, 1}}^n, {0} includes the monomials", G)


@assumption("the best term of a DNF formula")
def best_term() -> Inference:
    """The formulae with p terms take the values 0 and 1. The terms of the target f cover its
    positive examples, so one of them, omega, is 1 on a share 1/p of those, and on no others."""
    return Inference(
        [
            *(boolean(DNF), zero_or_one(f), zero_or_one(omega)),
            *(omega <= f, mean(x, omega) >= positives / p),
        ],
        [has_monomials],
    )


def clipped_hypothesis(accuracy: Expr) -> list[Rel]:
    return [h >= 0, h <= 1, mean(x, (f - h) ** 2) <= mean(x, (f - (omega + 1) / 2) ** 2) + accuracy]


def weak_branches(slack: Expr, accuracy: Expr) -> list[tuple[list[Rel], Expr]]:
    """What is known in each branch of the weak learner, and the hypothesis that it returns."""
    close = abs(estimate - positives) <= slack / 2
    low, high = QUARTER + slack / 2, 3 * QUARTER - slack / 2
    return [
        ([close, estimate < low], S.Zero),
        ([close, estimate > high], S.One),
        ([close, estimate >= low, estimate <= high, *clipped_hypothesis(accuracy)], h),
    ]


@assumption("a weak learner of DNF")
def weak_learner(slack: Expr, accuracy: Expr, edge: Expr, *facts: Fact) -> Inference:
    """Estimate the share of positive examples, and return a constant if it is near 0 or 1.
    Otherwise learn the networks of G with weights up to 1, which include (omega + 1)/2, and clip
    the result h to [0, 1]. Each stage fails with probability delta/2 at most, and takes polynomial
    time. If every branch beats 1/2 by the same inverse polynomial, this is a weak learner; that
    its hypotheses are randomised does not hinder boosting."""
    beats = [
        implies(known, mistakes(guess) <= S.Half - edge)
        for known, guess in weak_branches(slack, accuracy)
    ]
    learner = efficiently_learnable(Networks(G, 1, 1))
    return Inference([weakly_learnable(DNF)], [learner, slack > 0, accuracy > 0, edge > 0, *beats])


@assumption("one indicator")
def one_indicator(labels: Functions) -> Inference:
    """The label of an example is a single function, and so a finite class."""
    return Inference([labels.being("finite"), Eq(Size(labels), 1)])


def estimate_positives(proof: Proof, slack: Expr) -> None:
    """Polynomially many examples estimate the share of positive ones."""
    labels = function_class("Y", 0, 1)
    scope = proof.suppose(0 < delta, delta <= 1, m >= 1, Whole(m))
    single = scope.assume_all(one_indicator(labels))
    size = scope.use(
        finite_class_size, F=labels, C=1, epsilon=slack / 2, delta=delta / 2, by=single
    )
    scope.have(size.bound <= 8 / (slack**2 * delta), by=single)


@theorem(
    "6.12",
    "Agnostic learning of monomials would learn DNF",
    given=[G.being("permissible"), boolean(G), has_monomials, p >= 1, efficiently_learnable(G)],
    states=pac_learnable(DNF),
    notes=[
        "DNF is the class of formulae with p terms, where p is a polynomial in n. The learner's "
        "hypotheses are randomised.",
        "Lemma 6.11 needs a hypothesis into [0, 1], which the proof does not ensure. Here it is "
        "clipped to that range, which cannot raise its loss.",
        "The proof allows any small epsilon < 7/(32p). Here it is 1/(8p).",
        "The remark after the proof takes the output weights to be 1/k. Those of Theorem 6.1 are "
        "2i/(k(k + 1)), which serve as well.",
    ],
    patches=[
        repair(
            "The loss of (omega + 1)/2 can equal 1/4 - 1/(16p), so it need not be less, and the "
            "final bound is not strict either. Definition 6.9 does not ask that it be.",
            at="the quadratic error",
            rank="misprint",
            sign="<=",
        )
    ],
)
def dnf_hardness(proof: Proof, sign: str = "<") -> None:
    slack, accuracy = 1 / (8 * p), 1 / (32 * p)
    limit = 7 / (32 * p)
    estimate_positives(proof, slack)
    is_boolean, *term, covers = proof.assume_all(best_term())
    weak = (f - (omega + 1) / 2) ** 2
    halfway = proof.average(Eq(weak, (1 - omega) / 4), x, by=term)
    *constants, (known, _) = weak_branches(slack, accuracy)

    middle = proof.suppose(*known)
    balanced = middle.have(positives >= QUARTER)
    best = middle.chain(
        mean(x, weak),
        ("<=", positives * (1 - 1 / p) / 4 + (1 - positives) / 4, [halfway, covers]),
        (sign, (1 - 1 / p) / 16 + (1 - QUARTER) / 4, balanced),
        ("=", QUARTER - 1 / (16 * p)),
    )
    randomised = middle.use(randomised_error, by=term)
    edge = S.Half - (best.bound + accuracy + QUARTER)
    beats = [middle.have(relation(mistakes(h), sign, S.Half - edge), by=[best, randomised])]
    for known, guess in constants:
        branch = proof.suppose(*known)
        links = ("<=", QUARTER + slack), ("<", QUARTER + limit), ("<=", S.Half - edge)
        beats.append(branch.chain(mistakes(guess), *links))

    both_ways = proof.use(equivalence, G=G, K=1, b=1, T=1)
    learner = proof.apply(proof.apply_all(both_ways)[0])
    weakly = proof.assume(weak_learner(slack, accuracy, edge, learner, *beats))
    boost = proof.apply_all(proof.use(boosting, G=DNF, by=is_boolean))[0]
    proof.conclude(proof.apply(boost, by=weakly))
