"""Lemmas A.7 and A.8: means with random signs, on a fixed double sample."""

from sympy import Eq, Expr, Max, Rational, Rel, S, sqrt

from symbounds.calculus import (
    Constructed,
    E_hat,
    Evidence,
    Exists,
    Fact,
    Functions,
    Inference,
    Label,
    Mean,
    Pr,
    Proof,
    assumption,
    function_class,
    lemma,
    m,
    mean,
    relation,
    repair,
    sequence,
    sharper,
)

from ..definitions import epsilon, sample
from .events import include
from .notation import MeanVariance, Square, alpha, z_prime
from .samples import f_i, g_i, i, in_range

U = Label("U")  # the law of the signs
F = function_class("F")
f = F.member("f")
u_i = sequence("u")(i)
f_j, g_j = sequence("f_prime", "f'")(i), sequence("g_prime", "g'")(i)  # the values on z'
SIGNED = "The values of signed(f) are u_i (f(z_i) - f(z'_i)), where the signs u_i are uniform."


class Signed(Constructed):
    """The differences u_i (f(z_i) - f(z'_i))."""

    text, latex = "signed({0})", r"\mathrm{{signed}}({0})"

    @property
    def range(self) -> tuple[Expr, Expr]:
        return -self.width, self.width


class Net(Constructed):
    """Net(F, r): an l1 r-cover of F on the double sample. Net(f, r) is its element near f."""

    text, latex = "net({0}, {1})", r"\mathrm{{net}}_{{{1}}}({0})"

    @property
    def range(self) -> tuple[Expr, Expr]:
        low, high = self.args[0].range
        return low, high


def second_moments(f: Functions) -> Expr:
    return E_hat(Square(f)) + Mean(z_prime, Square(f))


def sign_variance(f: Functions) -> Expr:
    return m * MeanVariance(U, Signed(f), m)


@assumption("sample means")
def written_out(f: Functions, first: Expr, second: Expr) -> Inference:
    """The means of a function on the halves of a double sample are the averages of its values."""
    return Inference(
        [
            Eq(E_hat(Signed(f)), mean(i, u_i * (first - second))),
            Eq(E_hat(Square(f)), mean(i, first**2)),
            Eq(Mean(z_prime, Square(f)), mean(i, second**2)),
        ]
    )


@assumption("random signs")
def random_signs() -> Inference:
    """The signs are -1 or 1, with mean 0 and variance 1. They are independent, so variances add."""
    return Inference([abs(u_i) <= 1, Eq(sign_variance(f), mean(i, (f_i - f_j) ** 2))])


@assumption("cover of a double sample")
def within_radius(near: Functions) -> Rel:
    """An r-cover has an element within r of each function. The l1 distance is the average over
    all 2m points."""
    return (mean(i, abs(g_i - f_i)) + mean(i, abs(g_j - f_j))) / 2 <= near.args[1]


@lemma(
    "A.7",
    "The variance of a mean with random signs",
    given=sample,
    states=sign_variance(f) <= 3 * E_hat(Square(f)) + 3 * Mean(z_prime, Square(f)),
    notes=[SIGNED],
    options=[sharper("Bound the geometric mean by the arithmetic one", sharp=True)],
)
def signed_variance(proof: Proof, sharp: bool = False) -> None:
    """With `sharp`, the geometric mean is bounded by the arithmetic one, which turns 3 into 2."""
    _, variance = proof.assume_all(random_signs())
    _, *moments = proof.assume_all(written_out(f, f_i, f_j))
    a, b = mean(i, f_i**2), mean(i, f_j**2)
    middle, most = ((a + b) / 2,) * 2 if sharp else (Max(a, b, evaluate=False), a + b)
    last = (a + b + 2 * most).xreplace({fact.bound: fact.relation.lhs for fact in moments})
    shown = proof.chain(
        sign_variance(f),
        ("=", a + b - 2 * mean(i, f_i * f_j), variance),
        ("<=", a + b + 2 * sqrt(a) * sqrt(b), proof.cauchy_schwarz(f_i, f_j, over=i)),
        ("<=", a + b + 2 * middle),
        ("<=", last, moments),
    )
    proof.conclude(shown)


def covers(radius: Expr) -> Rel:
    before = Exists(f, E_hat(Signed(f)) >= alpha + epsilon)
    return Pr(before, U) <= Pr(Exists(f, E_hat(Signed(Net(f, radius))) >= alpha), U)


PAIRS, COVER = ((1, -1), (0, 0)), ((0, 0),)


def share_of_signs(pairs: tuple[tuple[int, int], ...], level: int) -> Rational:
    return Rational(sum(any(u * (a - b) >= level for a, b in pairs) for u in (-1, 1)), 2)


@assumption("two functions on two points")
def two_functions(statement: Rel, alpha: int, epsilon: int) -> Inference:
    """Let m = 1 and F = {(1, -1), (0, 0)}, with the cover {(0, 0)}. Each probability is the share
    of the two signs for which its event happens."""
    distance = max(min(Rational(abs(a - p) + abs(b - q), 2) for p, q in COVER) for a, b in PAIRS)
    shares = share_of_signs(PAIRS, alpha + epsilon), share_of_signs(COVER, alpha)
    chances = [Eq(side, share) for side, share in zip(statement.args, shares, strict=True)]
    return Inference(chances, [relation(distance, "<=", epsilon)])


def counterexample(proof: Evidence) -> None:
    statement = covers(epsilon).xreplace({m: S.One, alpha: S.One, epsilon: S.One})
    proof.contradict(m=1, alpha=1, epsilon=1, by=proof.assume_all(two_functions(statement, 1, 1)))


@lemma(
    "A.8",
    "From a class to its cover",
    given=[epsilon > 0, *sample],
    states=covers(epsilon),
    notes=[
        SIGNED,
        "net(f, r) is the element near f of an l1 r-cover of F on the double sample.",
        "In the fourth line of the chain, the minus sign is read as applying to both distances.",
    ],
    patches=[
        repair(
            "The l1 distance on 2m points divides by 2m, so an epsilon-cover bounds the two "
            "averages by 2*epsilon together, and not strictly. The lemma needs an epsilon/2-cover. "
            "With m = 1, F = {(1, -1), (0, 0)} and alpha = epsilon = 1 it claims 1/2 <= 0.",
            at="the radius of the cover",
            states=covers(epsilon / 2),
            sign="<=",
            evidence=counterexample,
        )
    ],
)
def signed_cover(proof: Proof, sign: str = "<") -> None:
    before, after = proof.statement.args
    (near,) = after.atoms(Net)
    compared = compare_with_net(proof, near, epsilon, sign)
    shown = proof.suppose(*before.event.relations).have(after.event.relations[0], by=compared)
    proof.conclude(include(proof, before, after, shown))


def compare_with_net(proof: Proof, near: Functions, shift: Expr, sign: str = "<=") -> Fact:
    """Whatever the signs, a cover's element is at most `shift` short of its function."""
    f, errors = near.args[0], abs(g_i - f_i) + abs(g_j - f_j)
    close = proof.have(relation(mean(i, errors), sign, shift), by=proof.assume(within_radius(near)))
    unit, _ = proof.assume_all(random_signs())
    old, new = (proof.assume_all(written_out(*h))[0] for h in ((f, f_i, f_j), (near, g_i, g_j)))
    change = u_i * (g_i - f_i - g_j + f_j)
    return proof.chain(
        E_hat(Signed(near)),
        ("=", old.bound + mean(i, change), new),
        (">=", old.bound - mean(i, errors), proof.average(change >= -errors, i, by=unit)),
        (">=", E_hat(Signed(f)) - shift, [old, close]),
    )


def moment_drift(near: Functions) -> Expr:
    """The distance on the two halves together is twice the radius."""
    return Square(near).lipschitz * 2 * near.args[1]


def second_moments_of_net(proof: Proof, near: Functions) -> Fact:
    """By how much the second moments of a cover's element can exceed those of the function."""
    f, slope = near.args[0], Square(near).lipschitz
    facts = [proof.assume(within_radius(near))]
    for function, *values in ((f, f_i, f_j), (near, g_i, g_j)):
        facts += proof.assume_all(written_out(function, *values))[1:]
    for old, new in ((f_i, g_i), (f_j, g_j)):
        bounded = proof.assume_all(in_range(f, old, new))
        facts.append(proof.average(new**2 - old**2 <= slope * abs(new - old), i, by=bounded))
    return proof.have(second_moments(near) <= second_moments(f) + moment_drift(near), by=facts)
