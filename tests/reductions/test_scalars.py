"""Claims about opaque functions: what the declared facts give, and what they do not."""

import pytest
import sympy
from sympy import Eq, log

from symbounds import InputError
from symbounds.calculus import Cover, E, Whole, function_class, m, opt, relation
from symbounds.kernel.terms import number
from symbounds.prover import Outcome, decide
from symbounds.reductions.scalars import Reduction, settle

a, b = sympy.symbols("a b")
F, G = function_class("F", 0, 1), function_class("G", 0, 1)
f, g = F.member("f"), G.member("g")
POSITIVE = [a > 0, b > 0, m >= 1]


def N(scale, family=F, size=m):
    return Cover(scale, family, size)


def patient(claim):
    return decide(claim, 60, warm=True)


def settled(goal, *givens):
    return settle(Reduction([goal], [*POSITIVE, *givens]), patient)


@pytest.mark.parametrize(
    ("goal", "givens"),
    [
        (log(N(a)) >= 0, []),
        (N(a) <= N(a / 2), []),
        (N(a) <= N(b), [b <= a]),
        (Eq(N(a), N(b)), [Eq(a, b)]),
        (N(a) >= 2, [N(a) > 1]),
        (Whole(2 * N(a)), []),
        (opt(F) <= E(f), []),
        (E(f) <= 1, []),
    ],
    ids=str,
)
def test_declared_facts_are_known(goal, givens):
    assert settled(goal, *givens).verdict == "proved"


@pytest.mark.parametrize(
    "goal",
    [
        N(a / 2) <= N(a),
        N(a) <= N(b),
        N(a) < N(a / 2),
        N(a, G) <= N(a / 2),
        N(a) <= N(a, size=2 * m),
        opt(F) <= E(g),
        E(f) < 1,
    ],
    ids=str,
)
def test_nothing_else_is_known(goal):
    assert settled(goal).verdict == "refuted"


def test_an_application_must_exist():
    found = settled(N(a - 1) >= 1)
    assert found.verdict == "refuted"
    assert found.witness[a].value <= 1


def test_a_witness_respects_monotonicity_whose_premise_is_not_proved():
    table = settled(N(a) <= N(b)).witness
    assert table[N(a)].value > table[N(b)].value
    assert table[a].value < table[b].value


def test_a_table_that_breaks_monotonicity_is_no_counterexample():
    # True of every non-increasing function, but neither order of a and b can be proved.
    found = settled((N(a) - N(b)) * (a - b) <= 0)
    assert found.verdict in ("proved", "unknown")


def test_an_unproved_premise_adds_no_link():
    def undecided_premises(claim):
        return patient(claim) if "N_1" in str(claim.relations) else Outcome("unknown", claim)

    assert settle(Reduction([N(a) <= N(a / 2)], POSITIVE), undecided_premises).verdict == "unknown"


def test_a_symbol_is_not_mistaken_for_an_application():
    twin = sympy.Symbol("N_1")
    assert settled(relation(N(a), "<=", twin)).verdict == "refuted"


def test_masking_rewrites_nothing():
    quotient = sympy.Mul(N(a) - 1, 1 / (N(a) - 1), evaluate=False)
    found = settled(relation(quotient, "=", 1))
    assert (found.verdict, found.witness[N(a)]) == ("ill-defined", number(1))


def test_a_class_is_no_number():
    with pytest.raises(InputError, match="F is used as a number"):
        Reduction([F + 1 >= 0], [])
