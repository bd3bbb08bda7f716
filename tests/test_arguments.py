"""An argument of the wrong type is named, and is no TypeError from deep inside."""

from pathlib import Path

import numpy as np
import pytest
from sympy import Rational, Symbol

import symbounds
from symbounds.calculus import Source, lemma

PAPER = Path(__file__).with_name("format_1") / "paper.py"
LEMMA = f"{PAPER}:lem-1"
x = Symbol("x")


def derived(derivation):
    return symbounds.check(Source("paper", "", [lemma("1", "", states=x > 0)(derivation)]))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: symbounds.read("x", habits=3), "not a known habit"),
        (lambda: symbounds.prove_batch(None), "a file or a list"),
        (lambda: symbounds.prove_batch({"claim": "2 > 1"}), "a file or a list"),
        (lambda: symbounds.check(LEMMA, progress=True), "progress is a function"),
        (lambda: symbounds.findings(PAPER, progress=True), "progress is a function"),
        (lambda: symbounds.simulate(PAPER, progress=True), "progress is a function"),
        (lambda: symbounds.check("paper.tex", allow_input=True), "a folder or a list"),
        (lambda: symbounds.show(LEMMA, edition=["printed"]), "named by text"),
        (lambda: symbounds.load(PAPER)[0], "there is no result"),
        (lambda: symbounds.errata(symbounds.load(PAPER)), "a source is"),
        (lambda: lemma("1", "", states="x > 0"), "but text"),
        (lambda: lemma("1", "", states=x > 0, patches=["a slip"]), "a patch is"),
        (lambda: derived(lambda proof: proof.have("x > 0")), "is text"),
        (lambda: derived(lambda proof: proof.chain(x, ">", 0)), "is a pair"),
        (lambda: derived(lambda proof: proof.assume(x > 0)), "@assumption"),
        (lambda: symbounds.calculus.cite(3.5), "named by text"),
        (lambda: symbounds.evaluate(LEMMA, [1]), "a dictionary"),
        (lambda: symbounds.evaluate(LEMMA, solve=True), "a name or a symbol"),
        (lambda: symbounds.table(LEMMA, values=[1]), "a dictionary"),
        (lambda: symbounds.what_if(LEMMA, {2: 1}, only=2), "a target is"),
        (lambda: symbounds.new(None), "text or a Path"),
    ],
)
def test_a_wrong_type_is_named(call, cause):
    with pytest.raises(symbounds.InputError, match=cause):
        call()


def test_a_symbol_may_name_a_parameter():
    assert float(symbounds.evaluate(LEMMA, {x: 3}).value) == 1.5
    assert symbounds.load(PAPER)["lem-1"].evaluate({x: 3}) == 1.5


@pytest.mark.parametrize("values", [np.arange(1, 3), np.float32([1, 2]), [Rational(1), "2"]])
def test_a_grid_takes_any_kind_of_number(values):
    assert [row[0].number for row in symbounds.table(LEMMA, x=values).values] == [0.5, 1]
