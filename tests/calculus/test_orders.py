"""Results that state an order of growth."""

import json

import pytest
from sympy import log, sqrt, symbols

import symbounds
from symbounds.calculus import (
    BigO,
    BigOmega,
    FatShattering,
    Source,
    function_class,
    lemma,
    of_order,
)
from symbounds.calculus.checks.checking import Checker
from symbounds.calculus.formulas.printing import text
from symbounds.errors import InputError

x, n, c, epsilon = symbols("x n c epsilon")
F = function_class("F")
ranges = [n >= 1, c >= 1, epsilon > 0]


def bounded(number, bound, order, given=ranges):
    """The lemma that whatever is within an explicit bound is of an order."""
    within, states = (x <= bound, x <= order) if order.side == "<=" else (x >= bound, x >= order)
    entry = lemma(number, "A bound", given=[*given, within], states=states)
    return entry(lambda proof: proof.conclude(proof.have(within)))


def checked(*entries):
    return symbounds.load(Source("toy", "A toy", entries))[entries[-1].key].check()


@pytest.mark.parametrize(
    ("bound", "order", "status"),
    [
        (3 * n + log(n), BigO(n, large=[n]), "proved"),
        (n * log(n), BigO(n, large=[n]), "unsupported"),
        (c * n, BigO(n, large=[n], fixed=[c]), "proved"),
        (c * n, BigO(n, large=[n]), "unsupported"),
        (n / 3 - 5, BigOmega(n, large=[n]), "proved"),
        (sqrt(n), BigOmega(n, large=[n]), "unsupported"),
        (log(4 / epsilon), BigO(log(1 / epsilon), small=[epsilon]), "proved"),
    ],
)
def test_an_explicit_bound_is_reduced_to_its_order(bound, order, status):
    found = checked(bounded("1", bound, order))
    assert found.status == status
    assert found.result.verify_numerically() == (status == "proved")
    assert (found.steps[-1].witness is None) == (status == "proved")


def test_the_constant_cannot_depend_on_an_opaque_value_unless_it_is_fixed():
    fat = FatShattering(1, F)
    assert checked(bounded("1", fat * n, BigO(n, large=[n]))).status == "unsupported"
    assert checked(bounded("1", fat * n, BigO(n, large=[n], fixed=[fat]))).status == "proved"


def test_opaque_values_are_compared_by_their_declared_facts():
    fine, coarse = (FatShattering(scale, F) + 1 for scale in (epsilon / 2, epsilon))
    assert checked(bounded("1", coarse, BigO(fine, small=[epsilon]))).status == "proved"
    assert checked(bounded("1", fine, BigO(coarse, small=[epsilon]))).status == "unsupported"


@pytest.mark.parametrize(
    ("values", "order", "status"),
    [
        ({}, BigO(1 / epsilon, small=[epsilon], fixed=[c]), "proved"),
        ({"epsilon": epsilon / 3}, BigO(1 / epsilon, small=[epsilon], fixed=[c]), "proved"),
        ({"c": 2}, BigO(1 / epsilon, small=[epsilon]), "proved"),
        ({}, BigO(1 / sqrt(epsilon), small=[epsilon], fixed=[c]), "unsupported"),
        ({}, BigO(1 / epsilon, small=[epsilon]), "unsupported"),  # Its constant depends on c.
        ({"c": 1 + 1 / epsilon}, BigO(1 / epsilon, small=[epsilon]), "unsupported"),
        ({}, BigO(n / epsilon, large=[n], fixed=[c]), "unsupported"),  # epsilon is not small.
        ({"epsilon": 1 + epsilon}, BigO(1, small=[epsilon], fixed=[c]), "unsupported"),
    ],
)
def test_an_order_is_used_only_where_it_is_stated(values, order, status):
    rate = BigO(1 / epsilon, small=[epsilon], fixed=[c])
    first = lemma("1", "Cited", cites="someone", given=ranges, states=x <= rate)

    @lemma("2", "Twice as much", given=ranges, states=2 * x <= order)
    def second(proof):
        used = proof.use(first, **values)
        proof.conclude(proof.have(2 * x <= 2 * used.bound, by=used))

    assert checked(first, second).own_status == status


def test_a_claim_of_order_can_be_the_statement():
    def claimed(value):
        entry = lemma("1", "An order", states=of_order(value, BigO(n, large=[n])))
        return checked(entry(lambda proof: proof.conclude(proof.have(proof.statement))))

    assert text(claimed(2 * n).result.statement) == "2*n = O(n)"
    assert [claimed(value).status for value in (n + 1, n**2)] == ["proved", "unsupported"]


def test_evidence_is_stored_and_replayed_and_cannot_be_forged(tmp_path):
    order = BigO(n, large=[n])
    source = Source(
        "toy",
        "A toy",
        [bounded("1", 3 * n + log(n), order), bounded("2", n**2, order)],
        certificates=tmp_path,
    )
    assert not symbounds.certify(source).undecided
    results, checker = list(symbounds.load(source).values()), Checker()
    assert [found.status for found in checker.check_all(results)] == ["proved", "unsupported"]
    assert not checker.searched
    (file,) = tmp_path.glob("*.json")
    stored = json.loads(file.read_text())
    proof = next(value for value in stored.values() if "constant" in value)
    file.write_text(json.dumps(dict.fromkeys(stored, proof)))
    assert [found.status for found in Checker().check_all(results)] == ["proved", "unsupported"]


def test_an_order_has_no_value():
    with pytest.raises(InputError, match="only an order of growth"):
        checked(bounded("1", n, BigO(n, large=[n]))).result.evaluate(n=3)


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda: BigO(n), "large or a small"),
        (lambda: BigO(n, large=n), "lists"),
        (lambda: BigO(n, large=[2 * n]), "only a symbol"),
        (lambda: BigO(n, large=[n], fixed=[n]), "two roles"),
        (lambda: BigO("n", large=[n]), "a rate is"),
        (lambda: of_order(n, n), "no order"),
        (lambda: lemma("1", "", states=x >= BigO(n, large=[n])), "needs <="),
        (lambda: lemma("1", "", states=x <= -BigO(n, large=[n])), "whole right side"),
        (lambda: lemma("1", "", states=x <= n, given=[x <= BigO(n, large=[n])]), "right side"),
    ],
)
def test_a_misused_order_is_refused(declare, message):
    with pytest.raises(InputError, match=message):
        declare()
