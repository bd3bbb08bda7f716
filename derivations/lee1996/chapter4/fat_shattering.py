"""Definition 4.1 to Theorem 4.3: a lower bound from the fat-shattering function."""

from collections.abc import Iterable, Iterator
from typing import Any

from sympy import Eq, Expr, Rational, Rel, ceiling, log, symbols

from symbounds.calculus import (
    Constructed,
    Evidence,
    FatShattering,
    Functions,
    Inference,
    Opaque,
    Proof,
    Whole,
    assumption,
    doubt,
    function_class,
    holds,
    implies,
    index,
    lemma,
    mean,
    relation,
    repair,
    sequence,
    theorem,
)

from ..definitions import d, delta, epsilon

alpha, gamma, value = symbols("alpha gamma v")
F = function_class("F", 0, 1)


def quantise(y: Expr, width: Expr) -> Expr:
    """Definition 4.1: the nearest multiple of the width."""
    return width * ceiling((y - width / 2) / width)


class Quantised(Constructed):
    """Definition 4.1, applied to each function of a class."""

    text, latex = "Delta({1}, {0})", r"\Delta_{{{1}}}({0})"

    def domain(self) -> list[Rel]:
        return [relation(self.args[1], ">", 0)]

    @property
    def range(self) -> tuple[Expr, Expr]:
        low, high = self.args[0].range
        return low - self.args[1] / 2, high + self.args[1] / 2


class SampleComplexity(Opaque):
    """(F, accuracy, delta): the fewest observations that learn F agnostically, by squared loss."""

    name, text, latex = "m_agn", "m_agn({0}, {1}, {2})", r"m\left({0}, {1}, {2}\right)"
    non_increasing_in = (1, 2)

    def facts(self) -> Iterable[Rel]:
        return (self >= 0,)


class Examples(SampleComplexity):
    """(F, loss, delta): the fewest examples of any function of F that give an expected absolute
    loss below `loss` with probability at least 1 - delta."""

    name, text, latex = "m_abs", "m_abs({0}, {1}, {2})", r"m_\Lambda\left({0}, {1}, {2}\right)"


def on_grid(family: Functions, width: Expr) -> Rel:
    return holds("{0} maps into [0, 1] quantised to multiples of {1}", family, width)


def lower_bound(width: Expr) -> Expr:
    return (d - 400) / (4 + 192 * log(ceiling(1 / width)))


H = function_class("H")
quantised_lower_bound = lemma(
    "4.2",
    "Learning quantised functions with the absolute loss",
    cites="Bartlett, Long and Williamson 1994",
    given=[alpha > 0, on_grid(H, alpha), d > 400, gamma > 0, FatShattering(gamma, H) >= d],
    states=Examples(H, gamma / 32, 1 - Rational(1, 16)) >= lower_bound(alpha),
    notes=["m_abs(H, l, delta) examples are needed for a loss below l with probability 1 - delta."],
)

x = index("x")
target, label, guess = (sequence(name)(x) for name in ("f", "y", "h"))


@assumption("quantised class")
def quantising(width: Expr, shift: Expr) -> Inference:
    """A quantised class takes its values on the grid. If quantising moves no value by more than
    s, the points that the class shatters with margin gamma stay shattered with gamma - s."""
    family = Quantised(F, width)
    return Inference(
        [on_grid(family, width), FatShattering(gamma - shift, family) >= FatShattering(gamma, F)],
        [implies([], abs(quantise(value, width) - value) <= shift, for_all=[value]), shift < gamma],
    )


def learnt(width: Expr, accuracy: Expr) -> Iterator[Rel]:
    yield Eq(label, quantise(target, width))
    yield mean(x, (guess - label) ** 2) <= mean(x, (target - label) ** 2) + accuracy


@assumption("learning quantised labels")
def reduction(width: Expr, accuracy: Expr, loss: Expr, risk: Expr) -> Inference:
    """Give an agnostic learner of F the quantised values y of some f in F. With probability
    1 - delta its hypothesis h is within its accuracy of f in squared loss. If every such h has a
    small absolute loss, the learner learns the quantised class from as many examples."""
    enough = Examples(Quantised(F, width), loss, risk) <= SampleComplexity(F, accuracy, risk)
    return Inference(
        [enough], [implies(list(learnt(width, accuracy)), mean(x, abs(guess - label)) < loss)]
    )


def halved(logarithm: Any) -> Expr:
    return d / (8 + 384 * logarithm(65 / (2 * gamma)))


def log2(argument: Expr) -> Expr:
    return log(argument) / log(2)


def natural_logarithms(proof: Evidence) -> None:
    ranges = [0 < gamma, gamma < 1, d > 800, Whole(d)]
    proof.refute(lower_bound(2 * gamma / 65) > halved(log), given=ranges)
    scope = proof.suppose(*ranges)
    rounded = scope.have(log(ceiling(65 / (2 * gamma))) <= log(40 / gamma))
    scope.have(lower_bound(2 * gamma / 65) > d / (400 * log(40 / gamma)), by=rounded)


@theorem(
    "4.3",
    "A lower bound from the fat-shattering function",
    given=[
        *(0 < gamma, gamma < 1, 0 < epsilon, epsilon <= gamma / 65),
        *(0 <= delta, delta <= Rational(1, 16), Whole(d), FatShattering(gamma, F) >= d, d > 800),
    ],
    states=SampleComplexity(F, 3 * epsilon**2, delta) > d / (400 * log2(40 / gamma)),
    notes=[
        "m_agn is the sample complexity of agnostic learning with the squared loss.",
        "Beside ln, log is read as base 2, as in Appendix A. The square brackets around "
        "1/(2 epsilon) in the transcription are read as the ceiling of Lemma 4.2.",
        "A quantised value can exceed 1 by epsilon. An agnostic learner must cope with that.",
    ],
    patches=[
        repair(
            "The proof takes a learner's loss to be strictly within its accuracy, but Section 2.1 "
            "allows equality. The absolute loss can then be exactly (gamma - epsilon)/32, and "
            "Lemma 4.2 needs less. A slightly finer grid leaves room.",
            at="the quantisation",
            rank="misprint",
            width=gamma / 33,
        ),
        doubt(
            "If log is the natural logarithm, the first link of the last display fails, as it "
            "drops a ceiling. The two ends of the display still compare as printed.",
            at="the last display",
            evidence=natural_logarithms,
        ),
    ],
)
def fat_shattering_lower_bound(proof: Proof, width: Expr = 2 * gamma / 65) -> None:
    accuracy, risk = 3 * (gamma / 65) ** 2, Rational(1, 16)  # the easiest problem that is allowed
    shift, family = width / 2, Quantised(F, width)
    moves = abs(quantise(value, width) - value) <= shift
    rounding = proof.have(implies([], moves, for_all=[value]))

    good, squared = proof.suppose(*learnt(width, accuracy)), mean(x, (guess - label) ** 2)
    near = good.have(abs(label - target) <= shift)
    best = good.average((target - label) ** 2 <= shift**2, x, by=near)
    small = good.have(squared <= shift**2 + accuracy, by=best)
    jensen = good.jensen(lambda u: u**2, abs(guess - label), x)
    same = good.average(Eq(abs(guess - label) ** 2, (guess - label) ** 2, evaluate=False), x)
    loss = (gamma - shift) / 32
    room = proof.have(small.bound < loss**2)
    absolute = good.have(mean(x, abs(guess - label)) < loss, by=[small, jensen, same, room])
    learns = proof.assume(reduction(width, accuracy, loss, risk), by=absolute)

    shattered = proof.assume_all(quantising(width, shift), by=rounding)
    needed = proof.use(
        quantised_lower_bound, H=family, alpha=width, gamma=gamma - shift, by=shattered
    )
    rounded = proof.have(log(ceiling(1 / width)) <= log2(65 / (2 * gamma)))
    proof.conclude(
        proof.chain(
            proof.statement.lhs,
            (">=", SampleComplexity(F, accuracy, risk)),
            (">=", needed.bound, [learns, needed]),
            (">", halved(log2), rounded),
        )
    )
