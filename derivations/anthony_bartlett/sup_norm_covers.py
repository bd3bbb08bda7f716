"""Theorem 16.5 and its lemma: a finite cover in the supremum norm can stand in for the class."""

from sympy import Eq, Expr, Rel, Symbol, log, sqrt

from symbounds.calculus import (
    Fact,
    Inference,
    Label,
    Mean,
    Opaque,
    P,
    Proof,
    Size,
    SupCover,
    assumption,
    function_class,
    m,
    opt,
    opt_hat,
    repair,
    solution,
    theorem,
    union_bound,
    z,
)

from .definitions import (
    F,
    Q,
    confidence,
    delta,
    epsilon,
    er,
    er_hat,
    f,
    f_star,
    f_z,
    fails,
    learns,
    sample,
    squared_error,
    u,
    unit_label,
    unit_values,
    v,
)
from .hoeffding import concentrate

alpha = Symbol("alpha")
D = Label("D")  # any distribution on the observations
g = function_class("G", 0, 1).member("g")
loss_gap, error_gap = abs(squared_error(u) - squared_error(v)), abs(Mean(D, Q(f)) - Mean(D, Q(g)))


class SupDistance(Opaque):
    """d_inf(f, g): the distance of two functions in the supremum norm."""

    name, text, latex = "d_inf", "d_inf({0}, {1})", r"d_{{L_\infty}}({0}, {1})"

    def facts(self) -> list[Rel]:
        return [self >= 0]


@assumption("averaging")
def averaging(pointwise: Fact) -> Inference:
    """If two losses differ at each point by at most K |f(x) - g(x)|, then their means under any
    distribution differ by at most K sup |f - g|."""
    slope = pointwise.bound / abs(u - v)
    return Inference(
        [error_gap <= slope * SupDistance(f, g)],
        premises=[loss_gap <= pointwise.bound],
        for_all=[*unit_values, *unit_label],
    )


@theorem(
    "16.5",
    "Close functions have close errors",
    part="lemma",
    given=[SupDistance(f, g) < alpha],
    states=error_gap < 2 * alpha,
    notes=["The slides state this lemma, unnumbered, inside the proof of Theorem 16.5."],
)
def close_errors(proof: Proof) -> None:
    point = proof.suppose(*unit_values, *unit_label)
    averaged = proof.assume(averaging(point.have(loss_gap <= 2 * abs(u - v))))
    at_alpha = averaged.bound.subs(SupDistance(f, g), alpha)
    proof.conclude(proof.chain(error_gap, ("<=", averaged.bound, averaged), ("<", at_alpha)))


C = function_class("C", 0, 1)
c_z, c_star = C.member("c_z", r"\hat{f}_z"), C.member("c_star", r"\hat{f}^*")


@assumption("sup-norm cover")
def sup_norm_cover(radius: Expr) -> Inference:
    """A totally bounded class has a smallest cover C at each radius, and each of its functions
    has a centre in C that is nearer than the radius."""
    near = [SupDistance(f_z, c_z) < radius, SupDistance(f_star, c_star) < radius]
    size = Size(C) <= SupCover(radius, F)
    return Inference([size, *near], premises=[F.being("totally bounded"), radius > 0])


@assumption("nearly best function")
def nearly_best_function(slack: Expr) -> Inference:
    """Some function f* of the class has an error within any slack > 0 of the infimum."""
    return Inference([er(f_star) < opt(Q(F)) + slack], premises=[slack > 0])


@assumption("one centre")
def one_centre(size: Fact) -> Inference:
    """In a cover of one function, any two centres are the same."""
    return Inference([Eq(er(c_z), er(c_star))], premises=[Size(C) <= 1])


@theorem(
    "16.5",
    "Sample size from a cover in the supremum norm",
    given=[
        F.being("totally bounded"),
        er_hat(f_z) < opt_hat(Q(F)) + 1 / sqrt(2 * m),
        *(0 < epsilon, epsilon < 1, *confidence, *sample),
    ],
    states=m >= 72 / epsilon**2 * log(2 * SupCover(epsilon / 12, F) / delta),
    guarantees=learns,
    patches=[
        repair(
            "The step marked aSEM needs 1/sqrt(2m) <= epsilon/12, that is m >= 72/epsilon^2. The "
            "sample size gives this only if ln(2N/delta) >= 1, which fails for N = 1 and "
            "delta > 2/e. The statement survives: if N = 1, any hypothesis will do.",
            treats_one_centre=True,
        )
    ],
)
def totally_bounded_class(proof: Proof, treats_one_centre: bool = False) -> None:
    radius = solution(proof.stated(close_errors), epsilon / 6, alpha)
    size, near_z, near_star = proof.assume_all(sup_norm_cover(radius))
    eq2_z, eq3_z, eq2_star, eq3_star = (
        proof.use(close_errors, f=function, g=centre, D=law, alpha=radius, by=near)
        for function, centre, near in [(f_z, c_z, near_z), (f_star, c_star, near_star)]
        for law in (P, z)
    )
    eq4 = proof.assume(nearly_best_function(epsilon / 12))
    if treats_one_centre:
        alone = proof.case(size.bound <= 1)
        same = alone.assume(one_centre(size))
        alone.trivial(by=alone.never(fails, by=[eq2_z, same, eq2_star, eq4]))
    tail = proof.assume(union_bound(concentrate(proof, Q(C), epsilon / 12), C.member("f")))
    eq5 = proof.solve(proof.weaken(tail, by=size), m, delta)
    precise = proof.have(1 / sqrt(2 * m) <= epsilon / 12, by=eq5)
    good = proof.unless(eq5, at=[c_z, c_star])
    close = good.chain(
        er(f_z),
        ("<", er(c_z) + epsilon / 6, eq2_z),
        ("<", er_hat(c_z) + epsilon / 12 + epsilon / 6),
        ("<", er_hat(f_z) + epsilon / 6 + 3 * epsilon / 12, eq3_z),
        ("<", opt_hat(Q(F)) + epsilon / 12 + 5 * epsilon / 12, precise),
        ("<=", er_hat(f_star) + epsilon / 2),
        ("<", er_hat(c_star) + epsilon / 6 + epsilon / 2, eq3_star),
        ("<", er(c_star) + epsilon / 12 + 2 * epsilon / 3),
        ("<", er(f_star) + epsilon / 6 + 3 * epsilon / 4, eq2_star),
        ("<", opt(Q(F)) + epsilon / 12 + 11 * epsilon / 12, eq4),
    )
    proof.conclude(good.excludes(fails, only_by=close))
