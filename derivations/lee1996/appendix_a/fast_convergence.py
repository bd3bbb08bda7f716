"""Theorem A.1, which holds Theorems 3.6 and 3.7."""

from sympy import Add, Expr, Min, Symbol, degree, exp, fraction

from symbounds.calculus import Cover, E, Entry, Fact, Proof, erratum, m, relation, sharper, theorem

from ..definitions import CLOSURE_CONVEX, WELL_SPECIFIED, F, N, T, g
from .excess_losses import excess_cover, second_moment
from .notation import C, F_k, alpha, excess_loss_converges, least_sample, nu, ranges
from .relative_deviation import cautious_convergence, relative_convergence

given = [F.being(CLOSURE_CONVEX, WELL_SPECIFIED), F_k.within(F), F_k.being("permissible"), *ranges]


def worst(values: list[Expr], unit: Expr) -> Expr:
    """The least of some multiples of `unit` over powers of C: least factor, highest power."""
    c = Symbol("c")
    ratios = [(value / unit).xreplace({C: c}).factor() for value in values]
    power = min(degree(top, c) - degree(bottom, c) for top, bottom in map(fraction, ratios))
    least: dict[Expr, Expr] = {}  # of the numbers in front of each formula
    for number, rest in (ratio.subs(c, 1).factor().as_coeff_Mul() for ratio in ratios):
        least[rest] = min(number, least.get(rest, number))
    return Min(*(number * rest for rest, number in least.items())) * unit * C**power


def as_one_term(proof: Proof, tail: Fact) -> Fact:
    """Bound a sum of terms c * N(radius) * exp(-rate) by its smallest radius and rate."""
    terms = Add.make_args(tail.bound)
    covers, decays = ([t.atoms(kind).pop() for t in terms] for kind in (Cover, exp))
    cover = N(worst([cover.args[0] for cover in covers], alpha), F_k, 2 * m)
    decay = exp(-worst([-decay.args[0] for decay in decays], alpha**2 * nu * m))
    for old, new in (*((c, cover) for c in covers), *((d, decay) for d in decays)):
        if old != new:
            tail = proof.weaken(tail, by=proof.have(relation(old, "<=", new)))
    return tail


def dismiss_small_samples(small: Proof) -> None:
    """Below the sample size that Theorem A.11 asks for, the stated bound is at least 1."""
    (decay,), x = small.statement.rhs.atoms(exp), Symbol("x")
    slow = small.have(-decay.args[0] <= 1)
    small.trivial(by=small.general(exp(-x) >= exp(-1), [x <= 1], {x: -decay.args[0]}, by=slow))


def as_two_terms(proof: Proof, convergence: Entry, K_1: Expr) -> Fact:
    excess = g(F_k, F)
    moment = proof.use(second_moment)
    mean = E(excess.member("f"))
    K_2 = (moment.bound / mean).subs(T, C)
    if (m >= least_sample(K_1, K_2)) not in proof.hypotheses:
        dismiss_small_samples(proof.case(m < least_sample(K_1, K_2)))
    facts = [proof.have(mean >= 0, by=moment)]
    facts.append(proof.have(moment.relation.lhs <= K_2 * mean, by=[moment, *facts]))
    tail = proof.use(convergence, F=excess, K_1=K_1, K_2=K_2, by=facts)
    for cover in sorted(tail.bound.atoms(Cover), key=str):
        bound = proof.use(excess_cover, epsilon=cover.args[0], F=F_k, H=F, T=C, m=2 * m)
        tail = proof.weaken(tail, by=bound)
    return tail


def combine(proof: Proof, convergence: Entry, K_1: Expr) -> None:
    proof.conclude(as_one_term(proof, as_two_terms(proof, convergence, K_1)))


@theorem(
    "A.1",
    "Convergence of excess losses",
    given=given,
    states=excess_loss_converges(F_k),
    notes=[
        "F is a union of permissible classes F_1, F_2, ..., and F_k is any one of them.",
        "g(f) is Q(f) - Q(f_a), where f_a is the nearest function to E[Y|X] in the closure of F. "
        "Well-specified means that E[Y|X] is in F.",
        "The proof does not mention the lower bound on m in Theorem A.11. Below it the stated "
        "bound is above 1, which the first case shows.",
    ],
    patches=[
        erratum(
            "Replaces the distance between the two second moments in the third line of (A.1). In "
            "the transcription the old and the new text read the same, so nothing changes.",
            page="84",
        )
    ],
    options=[sharper("Bound an excess loss by 4C^2, not 8C^2", K_1=4 * C**2)],
)
def excess_convergence(proof: Proof, K_1: Expr = 8 * C**2) -> None:
    combine(proof, relative_convergence, K_1)


@theorem(
    "A.1",
    "Theorem A.1 from the smaller radius in Theorem A.2",
    part="cautious",
    given=given,
    states=excess_loss_converges(F_k),
    notes=["Not in the thesis. The statement is that of Theorem A.1, with the same constants."],
)
def cautious_excess_convergence(proof: Proof, K_1: Expr = 8 * C**2) -> None:
    combine(proof, cautious_convergence, K_1)
