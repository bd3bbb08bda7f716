"""`what_if`, and the reading of formulas about a result."""

import pytest
from sympy import Rational, S, exp, log, symbols

import symbounds
from symbounds import InputError
from symbounds.calculus import Cover, Source, function_class, lemma, m, theorem
from symbounds.calculus.tightening.replacements import changes_to

x, epsilon, T = symbols("x epsilon T")
F = function_class("F", -T, T)


@lemma("1", "A tangent", given=[x > 0], states=log(1 + x) <= 2 * x)
def tangent(proof, slope=2):
    proof.conclude(proof.have(log(1 + x) <= slope * x))


@theorem("2", "Its user", given=[x > 0], states=log(1 + 3 * x) <= 6 * x)
def user(proof):
    proof.conclude(proof.use(tangent, x=3 * x))


@theorem("3", "A user of that", given=[x > 0], states=log(1 + 6 * x) <= 12 * x)
def second_user(proof):
    if proof.stated(user) == 15 * x:
        raise ValueError("written for another bound")
    proof.conclude(proof.use(user, x=2 * x))


apart = lemma("4", "Apart", cites="someone", states=exp(x) >= 1 + x)
PAPER = symbounds.load(Source("paper", "A paper", [tangent, user, second_user, apart]))


def test_every_dependant_gets_its_new_bound_and_the_source_is_unchanged():
    found = symbounds.what_if(PAPER["lem-1"], {2: 1})
    assert [(d.statement.rhs, d.status) for d in found.dependants] == [
        (3 * x, "conditional"),
        (6 * x, "conditional"),
    ]
    assert (found.replaced.status, found["Theorem 3"].before.stated) == ("supposed", 12 * x)
    assert found.edition["lem-1"].title == "A tangent (supposed)"
    assert (PAPER["lem-1"].stated, PAPER["thm-3"].derived) == (2 * x, 12 * x)


def test_a_parameter_supposes_nothing_and_only_names_the_dependants():
    found = symbounds.what_if(PAPER["lem-1"], {"slope": "1"}, only="Theorem 3")
    assert [(d.statement.rhs, d.status) for d in found.dependants] == [(6 * x, "proved")]
    with pytest.raises(InputError, match="nothing that is named depends on Lemma 1"):
        symbounds.what_if(PAPER["lem-1"], {2: 1}, only=PAPER["lem-4"])


def test_a_false_supposition_is_called_false():
    found = symbounds.what_if(PAPER["lem-1"], states=x / 2, only=PAPER["thm-2"])
    assert (found.replaced.status, found["thm-2"].status) == ("false", "false")


def test_a_derivation_that_no_longer_runs_is_open_and_says_why():
    stopped = symbounds.what_if(PAPER["lem-1"], {2: 5})["thm-3"]
    assert (stopped.status, stopped.is_changed) == ("open", False)
    assert "written for another bound" in stopped.problem


COVER = lemma(
    "5",
    "A cover",
    cites="someone",
    states=Cover(epsilon, F, m) <= 2 * Cover(epsilon / (6 * T), F, 2 * m) ** 2,
)
FOURTH = Cover(epsilon / (4 * T), F, 2 * m)


@pytest.mark.parametrize(
    ("values", "states", "bound"),
    [
        ({"6": "4"}, None, 2 * FOURTH**2),
        ({6: 4, 2: "T"}, None, T * FOURTH**2),  # neither the power nor the sample size
        ({}, "N(epsilon/(4*T), F, 2*m)", FOURTH),
        ({}, "N(epsilon,F,m) <= 0.5*N(epsilon/(4*T), F, 2*m)", S.Half * FOURTH),
        ({}, "N(epsilon/(4*T), F, 2*m) >= N(epsilon, F, m)", FOURTH),
        (
            {},
            r"N(\epsilon, F, m) \le \frac{3}{2} N\left(\frac{\epsilon}{4T}, F, 2m\right)",
            Rational(3, 2) * FOURTH,
        ),
    ],
)
def test_ways_to_replace_a_statement(values, states, bound):
    assert changes_to(COVER, values, states) == {"states": COVER.states.lhs <= bound}


@pytest.mark.parametrize(
    ("values", "states", "message"),
    [
        ({}, None, "say what to replace"),
        ({7: 4}, None, "has no constant 7; it has 2, 6"),
        ({6: "9**9**9"}, None, "too large"),
        ({6: 0}, None, "divides by 0"),
        ({"alpha": 1}, None, "no parameter 'alpha'"),
        ({}, "N(epsilon/Q, F, m)", "Q has no meaning here"),
        ({}, "N(epsilon, G, m)", "no class 'G'"),
        ({}, "N(epsilon)", "all 3 arguments"),
        ({}, "N(epsilon, F, m", "never closed"),
        ({}, "N(epsilon, F, m) >= 1", "must begin"),
        ({}, "1 <= T <= 2", "one relation"),
        ({}, T / 2.0, "Float"),
        ({}, "open('made', 'w')", None),
    ],
)
def test_a_bad_replacement_is_named(values, states, message):
    with pytest.raises(InputError, match=message):
        changes_to(COVER, values, states)
