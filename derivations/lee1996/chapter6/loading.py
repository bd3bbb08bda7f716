"""Section 6.5.2: SPLITTING finds every dichotomy, and what it and CONSTRUCT cost."""

from sympy import Eq, Expr, Rational, Rel, binomial, symbols

from symbounds.calculus import (
    BigO,
    Fact,
    Inference,
    Proof,
    Whole,
    all_of,
    assumption,
    holds,
    implies,
    lemma,
    m,
    relation,
    section,
    sequence,
)

from ..definitions import sample
from .fan_in_covers import fan_in_sample_size
from .figures import construct_figure, splitting_figure

n, tau, k, t, margin, u, v = symbols("n tau k t gamma u v")
sizes = [Whole(n), Whole(tau), tau >= 1, tau <= n, *sample]
A = sequence("A")()  # the constant that the implementation hides in its orders
partial_sum = sequence("S")  # of 2^i binomial(m, i), over i = 1, ..., t
splitting_steps = sequence("steps_SPLITTING", r"\mathrm{SPLITTING}")(n, tau, m)
construct_steps = sequence("steps_CONSTRUCT", r"\mathrm{CONSTRUCT}")(n, tau, m, k)
systems = binomial(n, tau) * partial_sum(tau + 1)
splitting_order = 2**tau * tau**3 * n ** (2 * tau) * m ** (2 * (tau + 1))


@assumption("systems of equations")
def counting_systems() -> Inference:
    """For each choice of coordinates, SPLITTING solves S(tau + 1) systems, where S(t) is the sum
    of 2^i binomial(m, i) over i = 1, ..., t."""
    grows = Eq(partial_sum(t), partial_sum(t - 1) + 2**t * binomial(m, t))
    return Inference([Eq(partial_sum(1), 2 * m), implies([Whole(t), t >= 2], grows, for_all=[t])])


def count_systems(proof: Proof) -> Fact:
    subsets = proof.induction(binomial(m, t) <= m**t / 2, t, start=2)
    ratio = subsets.have(t * binomial(m, t) <= m * binomial(m, t - 1))
    halved = subsets.conclude(base=[], step=ratio)

    first, grows = proof.assume_all(counting_systems())
    step = proof.induction(partial_sum(t) <= 2**t * m**t, t)
    power, earlier = 2**t * m**t, 2 ** (t - 1) * m ** (t - 1)
    bound = step.chain(
        partial_sum(t),
        ("<=", earlier + 2**t * binomial(m, t), step.apply(grows)),
        ("<=", earlier + power / 2, step.apply(halved)),
        ("=", power * (1 / m + 1) / 2),
        ("<=", power),
    )
    every = step.conclude(base=first, step=bound)
    tuples, coordinates = proof.apply(every, t=tau + 1), proof.have(binomial(n, tau) <= n**tau)
    return proof.chain(
        systems,
        ("<=", binomial(n, tau) * tuples.bound, tuples),
        ("<=", n**tau * 2 ** (tau + 1) * m ** (tau + 1), coordinates),
    )


@assumption("cost of SPLITTING")
def splitting_cost(count: Expr) -> Inference:
    """For each system, Gaussian elimination takes O(tau^3) steps, and the comparison with the
    dichotomies found so far takes O(n^tau m^(tau + 1))."""
    cost = A * count * (tau**3 + n**tau * m ** (tau + 1))
    return Inference([A > 0, splitting_steps <= cost], [systems <= count])


@lemma(
    "6.15",
    "The running time of SPLITTING",
    given=sizes,
    states=splitting_steps <= BigO(splitting_order, large=[n, tau, m], fixed=[A]),
    notes=[
        "The lemma's other half is its part on dichotomies. A is the constant of the machine.",
        "SPLITTING is taken to try the tuples of at most tau + 1 points, as the count does.",
        "The fan-in is at most n.",
    ],
)
def splitting_time(proof: Proof) -> None:
    counted = count_systems(proof)
    positive, cost = proof.assume_all(splitting_cost(counted.bound), by=counted)
    comparison = n**tau * m ** (tau + 1)
    powers = [proof.have(n**tau >= 1), proof.have(m ** (tau + 1) >= 1)]
    values = {u: tau**3, v: comparison}
    product = proof.general(u + v <= 2 * u * v, [u >= 1, v >= 1], values, powers)
    largest = A * counted.bound * product.bound
    explicit = proof.have(splitting_steps <= largest, by=[positive, cost, product])
    proof.conclude(explicit, by=positive)


finds_all = holds("SPLITTING finds every split of the points into two sets by a unit of fan-in tau")


def separated(distance: Expr) -> Rel:
    """Dividing a unit's weights by a number moves an activation u off the interval (-1, 1)."""
    return implies([margin > 0, abs(u) >= margin], abs(u / distance) >= 1, for_all=[margin, u])


@assumption("a face of a polyhedron")
def minimal_face() -> Inference:
    """A split of finitely many points has a hyperplane that misses them all by some gamma > 0. If
    rescaling makes that 1, the weights with margin 1 form a polyhedron that is not empty. It has a
    face that is the set of all solutions of at most tau + 1 of its equations (Farago and Lugosi
    1993), and SPLITTING tries every such system on every choice of tau coordinates."""
    return Inference([finds_all], [separated(margin)])


@lemma(
    "6.15",
    "SPLITTING finds every dichotomy",
    part="dichotomies",
    given=sizes,
    states=finds_all,
    notes=["A dichotomy is read as an unordered pair, as in Figure 6.2."],
)
def splitting_dichotomies(proof: Proof) -> None:
    proof.conclude(proof.assume(minimal_face()))


b_1, b_2 = symbols("b_1 b_2")
OUTER, MIDDLE = [(1, 0), (0, 1)], (1, 1)


def activation(point: tuple[int, int], weights: tuple[Expr, Expr] = (b_1, b_2)) -> Expr:
    return point[0] * weights[0] + point[1] * weights[1]


def middle_is(outer: str, level: int, middle: str, other: int) -> Rel:
    """If both outer points compare so with one level, the middle one compares so with another."""
    b = symbols("c_1 c_2")
    sides = [relation(activation(point, b), outer, level) for point in OUTER]
    return implies(sides, relation(activation(MIDDLE, b), middle, other), for_all=b)


weights = (Rational(3, 2), Rational(3, 2))


@section(
    "6.5.2",
    "The footnote on Farago and Lugosi",
    part="footnote",
    given=[activation(point) >= 3 for point in OUTER],
    states=activation(MIDDLE) > 1,
    notes=[
        "So no b meets the three inequalities that Farago and Lugosi's method sets up.",
        "The thesis names no b whose line b . x = 2 splits the points. (3/2, 3/2) is one.",
        "It has the points labelled 1 below 2, and no b has them above. The gap between 1 and 3 "
        "rules out the opposite labels too, so the method misses the dichotomy either way round.",
    ],
)
def farago_lugosi(proof: Proof) -> None:
    split = [relation(activation(point, weights), "<", 2) for point in OUTER]
    split.append(relation(activation(MIDDLE, weights), ">", 2))
    proof.have(all_of(*split), action="a line b . x = 2 splits the points")
    proof.have(middle_is(">", 2, ">", 2), action="no b gives the printed labels, even without gap")
    proof.have(middle_is("<=", 1, "<", 3), action="the gap rules out the opposite labels")
    proof.conclude(proof.have(activation(MIDDLE) >= sum(h.rhs for h in proof.hypotheses)))


@assumption("cost of CONSTRUCT")
def construct_cost(count: Expr) -> Inference:
    """CONSTRUCT calls SPLITTING once, which returns at most one unit for each system. Each round
    then tries both signs of each unit and of the constant, in O(tau) steps a point."""
    cost = splitting_steps + A * k * (2 * count + 2) * tau * m
    return Inference([A > 0, construct_steps <= cost], [systems <= count])


@section(
    "6.5.2",
    "The running time of CONSTRUCT",
    given=[*sizes, Whole(k), k >= 1],
    states=construct_steps <= BigO(k * splitting_order, large=[n, tau, m, k], fixed=[A]),
    notes=["The thesis gives the order without a count. A is the constant of the machine."],
)
def construct_time(proof: Proof) -> None:
    counted, splitting = count_systems(proof), proof.use(splitting_time)
    positive, cost = proof.assume_all(construct_cost(counted.bound), by=counted)
    total = cost.bound.xreplace({splitting_steps: splitting.bound})
    proof.conclude(proof.have(construct_steps <= total, by=[cost, splitting]), by=positive)


learns = holds("CONSTRUCT learns the networks of a fixed fan-in agnostically and efficiently")


@assumption("CONSTRUCT as a learner")
def construct_as_learner(*parts: Fact) -> Inference:
    """If SPLITTING lists every unit on the sample and each round adds the best one, CONSTRUCT
    makes the greedy fit of Theorem 6.5. For a fixed fan-in, its time and the sample size of
    Corollary 6.14 are polynomial."""
    return Inference([learns], [part.relation for part in parts])


@section(
    "6.5.2",
    "CONSTRUCT is an efficient agnostic learner",
    part="learning",
    given=sizes,
    states=learns,
)
def construct_learns(proof: Proof) -> None:
    proof.suppose(*proof.given(fan_in_sample_size)).use(fan_in_sample_size)
    proof.suppose(Whole(k), k >= 1).use(construct_time)
    parts = map(proof.use, (splitting_dichotomies, splitting_figure, construct_figure))
    proof.conclude(proof.assume(construct_as_learner(*parts)))
