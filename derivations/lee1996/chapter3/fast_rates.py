"""Sections 3.2.2 and 3.2.3: a rate of 1/epsilon with noise, and for closure-convex classes."""

from sympy import Eq, Expr, Rational, Rel, S, Symbol, log, symbols

from symbounds.calculus import (
    E,
    E_hat,
    Entry,
    Evidence,
    Inference,
    Proof,
    assumption,
    choice,
    erratum,
    m,
    opt,
    repair,
    section,
    theorem,
)

from ..appendix_a.fast_convergence import excess_convergence
from ..appendix_a.notation import F_k, excess_loss_converges, ranges
from ..definitions import (
    CLOSURE_CONVEX,
    WELL_SPECIFIED,
    F,
    N,
    Q,
    T,
    delta,
    epsilon,
    f_hat,
    fails,
    g,
    learning,
    learns,
    permissible,
)

Shares = tuple[Expr, Expr]
HALVES = (S.Half, S.Half)
# As free choices: alpha, and nu and nu_c as fractions of the accuracy.
level, nu_share, nu_c_share = symbols("alpha nu_share nu_c_share")
levels = [0 < level, level <= S.Half, nu_share > 0, nu_c_share > 0]
left_over = 1 - level - level * (nu_share + nu_c_share)  # of the accuracy, for the fit
SPLIT = "The level alpha, and nu and nu_c as shares of the accuracy"


@assumption("excess loss")
def excess_loss() -> Rel:
    """The function that g is measured from has the least expected loss in the closure of F, and
    expectation is linear."""
    return Eq(E(g(f_hat, F)), E(Q(f_hat)) - opt(Q(F)))


@assumption("empirical minimiser")
def empirical_minimiser() -> Rel:
    """The least empirical loss over F is attained, and is no more than that of the function that
    g is measured from. The learner chooses a function that attains it."""
    return E_hat(g(f_hat, F)) <= 0


@assumption("near minimiser")
def near_minimiser(slack: Expr) -> Inference:
    """On almost every sample, F has the same infimum of empirical losses as its closure. The
    learner chooses a function within a slack > 0 of it."""
    return Inference([E_hat(g(f_hat, F)) <= slack], premises=[slack > 0])


def learn(proof: Proof, convergence: Entry, alpha: Expr, shares: Shares, slack: Expr) -> None:
    """The argument of both sections. `shares` are nu and nu_c as fractions of the accuracy."""
    # Dividing by T makes C = 1, and the accuracy to reach becomes epsilon/T^2.
    nu, nu_c = (share * epsilon / T**2 for share in shares)
    classes = {"F": F / T, "F_k": F / T} if convergence is convex_deviation else {"F": F / T}
    tail = proof.rescale(proof.use(convergence, **classes, T=1, nu=nu, nu_c=nu_c, alpha=alpha))
    good = proof.unless(tail, at=[f_hat])
    margin = alpha * sum(shares) * epsilon
    close = good.have(E(g(f_hat, F)) <= (E_hat(g(f_hat, F)) + margin) / (1 - alpha))
    learner = good.assume(near_minimiser(slack) if slack != 0 else empirical_minimiser())
    tail = good.excludes(fails, only_by=[close, learner, good.assume(excess_loss())])
    proof.conclude(proof.solve(tail, m, delta))


factor, cover = 7000 * T**2 / epsilon, N(epsilon / (512 * T), F, 2 * m)
as_printed = m >= factor * log(cover + log(6 / delta))
corrected = m >= factor * (log(cover) + log(6 / delta))
BRACKET = "A misplaced bracket puts ln(6/delta) inside the logarithm of the covering number."


@theorem(
    "3.6",
    "Convergence of excess losses with noise",
    given=[permissible, F.being(WELL_SPECIFIED), *ranges],
    states=excess_loss_converges(F),
    notes=["Well-specified means that f* = E[Y|X] is in F, and g(f) is Q(f) - Q(f*)."],
    patches=[
        erratum(
            "Theorem 3.6 follows from Theorem A.1 by taking every F_k to be F. The appendix writes "
            "G, which names no class there; the derivation reads F in every edition.",
            page="83",
        )
    ],
)
def noisy_deviation(proof: Proof) -> None:
    proof.conclude(proof.use(excess_convergence, F_k=F))


@section(
    "3.2.2",
    "Sample size for learning with noise",
    given=[permissible, F.being(WELL_SPECIFIED), T > 0, *learning],
    states=as_printed,
    guarantees=learns,
    notes=[
        "Well-specified means that E[Y|X] is in F.",
        "The text takes the least empirical loss over F to be attained. Where it is not, the "
        "choices in the repair of Section 3.2.3 give the same sample size for a near minimiser.",
    ],
    patches=[erratum(BRACKET, page="25", states=corrected)],
    options=[choice(SPLIT, [*levels, left_over >= 0], shares=(nu_share, nu_c_share))],
)
def noisy_sample_size(proof: Proof, alpha: Expr = S.Half, shares: Shares = HALVES) -> None:
    learn(proof, noisy_deviation, alpha, shares, slack=S.Zero)


@theorem(
    "3.7",
    "Convergence of excess losses for closure-convex classes",
    given=[F.being(CLOSURE_CONVEX), F_k.within(F), F_k.being("permissible"), *ranges],
    states=excess_loss_converges(F_k),
    notes=[
        "F is a union of permissible classes F_1, F_2, ..., and F_k is any one of them.",
        "g(f) is Q(f) - Q(f_a), where f_a is the nearest function to E[Y|X] in the closure of F.",
    ],
)
def convex_deviation(proof: Proof) -> None:
    proof.conclude(proof.use(excess_convergence))


def no_minimiser(proof: Evidence) -> None:
    """With Y = 0, each constant c in (0, 1) has a larger loss than their limit f_a = 0."""
    c = Symbol("c")
    proof.suppose(c > 0, c < 1).have(c**2 > 0, action="compare the losses of c and of f_a")


@section(
    "3.2.3",
    "Sample size for closure-convex classes",
    given=[permissible, F.being(CLOSURE_CONVEX), T > 0, *learning],
    states=as_printed,
    guarantees=learns,
    notes=["The text refers to (3.8) once where it works with (3.9); their right sides agree."],
    patches=[
        erratum(BRACKET, page="26", states=corrected),
        repair(
            "The text assumes a function of F with no more empirical loss than f_a, which may lie "
            "outside F: for the constants in (0, 1) and Y = 0 there is none. The statement "
            "survives: alpha = 2/5 gives the same constants and leaves room for a near minimiser.",
            alpha=Rational(2, 5),
            shares=(Rational(25, 32), Rational(5, 8)),
            slack=epsilon / 32,
            evidence=no_minimiser,
        ),
    ],
    options=[
        choice(
            SPLIT,
            [*levels, left_over > 0],
            shares=(nu_share, nu_c_share),
            slack=left_over * epsilon,
        )
    ],
)
def convex_sample_size(
    proof: Proof, alpha: Expr = S.Half, shares: Shares = HALVES, slack: Expr = S.Zero
) -> None:
    learn(proof, convex_deviation, alpha, shares, slack)
