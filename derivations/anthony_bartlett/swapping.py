"""Lemma 17.5: two samples rarely differ once their points are swapped at random."""

from collections.abc import Callable

from sympy import Expr, exp, symbols

from symbounds.calculus import (
    Constructed,
    Cover,
    Fact,
    Functions,
    Inference,
    Label,
    Mean,
    Pr,
    Proof,
    Size,
    assumption,
    function_class,
    lemma,
    m,
    relation,
    repair,
    union_bound,
    z,
)

from .definitions import F, Q, epsilon, f, s, sample, samples_differ
from .hoeffding import concentrate
from .loss_covers import loss_cover

sigma = Label("sigma", r"\sigma")  # random swaps of the double sample that is worst for the event
signs = Label("beta", r"\beta")  # the m signs that say which pairs were swapped
gap, beta = symbols("gap beta")  # one pair's difference in loss, and its sign
signed_gap, unsigned_gap = abs(gap) * beta, abs(gap) * abs(beta)
G = function_class("G", 0, 1)
Loss = Callable[[Functions], Functions]


class Signed(Constructed):
    """The difference between a loss at the two points of a pair, times the pair's sign."""

    text, latex = "signed({0})", r"\Delta {0}"

    @property
    def range(self) -> tuple[Expr, Expr]:
        return -self.width, self.width


@assumption("cover on the double sample")
def cover_on_double_sample(loss: Loss, radius: Expr) -> Inference:
    """Let the losses of G be a smallest l1 cover of those of F on the 2m points, and g the centre
    of f. However the points are swapped, the two halves' mean differences average to at most the
    l1 distance."""
    halves = [abs(Mean(half, loss(f)) - Mean(half, loss(G.member("g")))) for half in (z, s)]
    size = Size(G) <= Cover(radius, loss(F), 2 * m)
    return Inference([size, sum(halves) / 2 <= radius], premises=[radius > 0])


@assumption("random signs")
def random_signs(loss: Functions, term: Expr, deviation: Expr) -> Inference:
    """Swapping a pair changes the sign of its difference in loss. So the difference of the halves'
    means is distributed as a mean of m independent terms, and if each term is odd in its sign,
    that mean has expectation 0."""
    apart = abs(Mean(z, loss) - Mean(s, loss)) >= deviation
    centred = abs(Mean(signs, Signed(loss)) - Mean(sigma, Signed(loss))) >= deviation
    return Inference(
        [Pr(apart, sigma) <= Pr(centred, sigma)],
        premises=[relation(term.subs(beta, -1), "=", -term.subs(beta, 1))],
        for_all=[abs(gap) <= Signed(loss).high],
        each=[loss],
    )


def swap(proof: Proof, loss: Loss, term: Expr = signed_gap) -> Fact:
    """The lemma's argument for any bounded loss, up to the covering number of the losses."""
    radius = epsilon / 8
    deviation = epsilon / 2 - 2 * radius
    size, near = proof.assume_all(cover_on_double_sample(loss, radius))
    centre = G.member("f")
    tail = proof.assume(random_signs(loss(centre), term, deviation))
    tail = proof.weaken(tail, by=concentrate(proof, Signed(loss(G)), deviation, P=sigma, z=signs))
    tail = proof.weaken(proof.assume(union_bound(tail, centre)), by=size)
    return proof.unless(tail, at=[G.member("g")]).excludes(samples_differ(loss(f)), by=near)


@lemma(
    "17.5",
    "The chance that random swaps separate two samples",
    given=[epsilon > 0, *sample],
    states=Pr(samples_differ(Q(f)), sigma)
    <= 2 * Cover(epsilon / 16, F, 2 * m) * exp(-(epsilon**2) * m / 32),
    notes=["Pr_sigma is over the random swaps, of the double sample for which it is largest."],
    patches=[
        repair(
            "In the transcription, the last sum has |beta_i| for beta_i. Its terms then do not "
            "have mean 0, and Hoeffding's inequality gives no such bound. The statement survives.",
            term=signed_gap,
        )
    ],
)
def random_swaps(proof: Proof, term: Expr = unsigned_gap) -> None:
    proof.conclude(proof.weaken(swap(proof, Q, term), by=loss_cover))
