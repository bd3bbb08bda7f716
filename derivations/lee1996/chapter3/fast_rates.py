"""Sections 3.2.2 and 3.2.3: a rate of 1/epsilon with noise, and for closure-convex classes."""

from sympy import Eq, Max, Rational, Rel, exp, log, symbols

from symbounds.calculus import (
    E,
    E_hat,
    Exists,
    Fact,
    Functions,
    Pr,
    Proof,
    assumption,
    erratum,
    function_class,
    m,
    opt,
    section,
    theorem,
)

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
    sample,
)

nu, nu_c, alpha = symbols("nu nu_c alpha")
C = Max(T, 1)
F_k = function_class("F_k", -T, T, latex=r"\mathcal{F}_k")
ranges = [T > 0, nu > 0, nu_c > 0, 0 < alpha, alpha <= Rational(1, 2), *sample]
IN_APPENDIX = "its proof in Appendix A is not encoded"


def excess_loss_converges(part: Functions) -> Rel:
    """Equations (3.8) and (3.9), which differ only in the part of F that they are about."""
    f = part.member("f")
    strays = Exists(f, (E(g(f, F)) - E_hat(g(f, F))) / (nu + nu_c + E(g(f, F))) >= alpha)
    cover = N(alpha * nu_c / (128 * C**3), part, 2 * m)
    return Pr(strays) <= 6 * cover * exp(-(alpha**2) * nu * m / (875 * C**4))


@assumption("excess loss")
def excess_loss() -> Rel:
    """The function that g is measured from has the least expected loss in the closure of F, and
    expectation is linear."""
    return Eq(E(g(f_hat, F)), E(Q(f_hat)) - opt(Q(F)))


@assumption("empirical minimiser")
def empirical_minimiser() -> Rel:
    """Some function of F has the least empirical loss in the closure of F, and so no more than
    the function that g is measured from. The learner chooses it."""
    return E_hat(g(f_hat, F)) <= 0


def learn_from(proof: Proof, scaled_tail: Fact) -> None:
    """The argument that both sections share, from the tail bound for the class F/T."""
    good = proof.unless(proof.rescale(scaled_tail), at=[f_hat])
    close = good.have(E(g(f_hat, F)) <= 2 * E_hat(g(f_hat, F)) + epsilon)
    learner = [good.assume(empirical_minimiser()), good.assume(excess_loss())]
    proof.conclude(proof.solve(good.excludes(fails, only_by=[close, *learner]), m, delta))


# Dividing by T makes C = 1, and the accuracy to reach becomes epsilon/T^2.
half = epsilon / T**2 / 2
scaled = {"F": F / T, "T": 1, "nu": half, "nu_c": half, "alpha": Rational(1, 2)}

factor, cover = 7000 * T**2 / epsilon, N(epsilon / (512 * T), F, 2 * m)
as_printed = m >= factor * log(cover + log(6 / delta))
corrected = m >= factor * (log(cover) + log(6 / delta))
BRACKET = "A misplaced bracket puts ln(6/delta) inside the logarithm of the covering number."

noisy_deviation = theorem(
    "3.6",
    "Convergence of excess losses with noise",
    pending=IN_APPENDIX,
    given=[permissible, F.being(WELL_SPECIFIED), *ranges],
    states=excess_loss_converges(F),
    notes=["Well-specified means that f* = E[Y|X] is in F, and g(f) is Q(f) - Q(f*)."],
)


@section(
    "3.2.2",
    "Sample size for learning with noise",
    given=[permissible, F.being(WELL_SPECIFIED), T > 0, *learning],
    states=as_printed,
    guarantees=learns,
    notes=["Well-specified means that E[Y|X] is in F."],
    patches=[erratum(BRACKET, page="25", states=corrected)],
)
def noisy_sample_size(proof: Proof) -> None:
    learn_from(proof, proof.use(noisy_deviation, **scaled))


convex_deviation = theorem(
    "3.7",
    "Convergence of excess losses for closure-convex classes",
    pending=IN_APPENDIX,
    given=[F.being(CLOSURE_CONVEX), F_k.within(F), F_k.being("permissible"), *ranges],
    states=excess_loss_converges(F_k),
    notes=[
        "F is a union of permissible classes F_1, F_2, ..., and F_k is any one of them.",
        "g(f) is Q(f) - Q(f_a), where f_a is the nearest function to E[Y|X] in the closure of F.",
    ],
)


@section(
    "3.2.3",
    "Sample size for closure-convex classes",
    given=[permissible, F.being(CLOSURE_CONVEX), T > 0, *learning],
    states=as_printed,
    guarantees=learns,
    notes=[
        "The text refers to (3.8) once where it works with (3.9); their right sides agree.",
        "f_a may lie outside F, so an empirical minimiser in F is a real assumption here.",
    ],
    patches=[erratum(BRACKET, page="26", states=corrected)],
)
def convex_sample_size(proof: Proof) -> None:
    learn_from(proof, proof.use(convex_deviation, F_k=F / T, **scaled))
