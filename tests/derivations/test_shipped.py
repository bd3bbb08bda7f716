"""Chapter 3 and the slides: their constants, their findings, and that a wrong one is caught."""

import ast
from pathlib import Path

import pytest
import sympy
from symbounds.derivations.lee1996.definitions import F, N, Q, T, d, delta, epsilon
from sympy import Rational, log

import symbounds
from symbounds import derivations
from symbounds.calculus import Cover, m
from symbounds.calculus.checks.checking import Checker
from symbounds.calculus.declarations.entries import EDITIONS
from symbounds.calculus.formulas.printing import text
from symbounds.notation import parse_relations

CONSTANTS = {
    "lee1996:cor-3.3": [16, 64],
    "lee1996:cor-3.5": [9216, 288],
    "lee1996:sec-3.2.1": [128, 96],
    "lee1996:sec-3.2.2": [7000, 512],
    "lee1996:sec-3.2.3": [7000, 512],
    "lee1996:cor-3.10.1": [9216, 1152, 8],
    "lee1996:cor-3.10.2": [128, 384, 8],
    "lee1996:cor-3.10.3": [7000, 2048, 12],
    "anthony-bartlett:thm-16.5": [72, 12],
    "anthony-bartlett:lem-17.5": [16, 32],
    "anthony-bartlett:thm-17.1": [16, 32],
    "anthony-bartlett:thm-17.7": [8, 32],
}
BRACKETS = {"lee1996:sec-3.2.2", "lee1996:sec-3.2.3"}
BEYOND_ERRATA = {
    "lee1996:lem-3.1",
    "lee1996:cor-3.5",
    "anthony-bartlett:thm-16.5",
    "anthony-bartlett:lem-17.4",
    "anthony-bartlett:lem-17.5",
}


@pytest.fixture(scope="module")
def checker():
    return Checker(timeout=60)


@pytest.fixture(scope="module")
def checks(checker):
    """The checks of the results that are named above, by edition and id."""

    def in_edition(edition):
        for source in ("lee1996", "anthony-bartlett"):
            for result in symbounds.load(source, edition).values():
                if result.id in {*CONSTANTS, *BEYOND_ERRATA}:
                    yield result.id, checker.check(result)

    return {edition: dict(in_edition(edition)) for edition in EDITIONS}


def having(checks, own_status):
    return {id for id, check in checks.items() if check.own_status == own_status}


@pytest.mark.parametrize(
    ("edition", "failing"),
    [("printed", BRACKETS | BEYOND_ERRATA), ("errata", BEYOND_ERRATA), ("repaired", set())],
)
def test_what_fails_in_each_edition(checks, edition, failing):
    assert having(checks[edition], "unsupported") == failing
    assert not having(checks[edition], "open")
    for id in failing:
        check = checks[edition][id]
        assert any(step.witness for step in check.steps)
        assert any(f.on_record and not f.mended for f in check.findings)


def test_derived_bounds_equal_the_stated_ones_but_for_one(checks):
    compared = {id: c.comparison for id, c in checks["repaired"].items() if c.comparison}
    assert compared.pop("anthony-bartlett:thm-17.7") == "looser"
    assert set(compared.values()) == {"equal"}
    assert {checks["printed"][id].comparison for id in BRACKETS} == {"stronger"}


def test_dependants_list_what_they_rest_on(checks):
    data = checks["repaired"]["lee1996:cor-3.10.3"].to_json()
    assert (data["own_status"], data["status"]) == ("conditional", "conditional")
    assert set(data["uses"]) == {*BRACKETS, "lee1996:lem-3.8"}
    assert "rescaling" in data["rests_on"]["assumed"]
    because = checks["errata"]["lee1996:cor-3.10.3"].because()
    assert "it rests on Lemma A.8, which is false" in because


@pytest.mark.parametrize(("id", "constant"), [(i, c) for i, cs in CONSTANTS.items() for c in cs])
def test_a_constant_just_past_the_derived_one_fails(checks, checker, id, constant):
    edition = symbounds.load(id.partition(":")[0])
    statement = edition[id].statement
    old, new = Rational(constant), constant - Rational(1, 100)
    bound = statement.rhs.xreplace({old: new, 1 / old: 1 / new, -1 / old: -1 / new})
    assert bound != statement.rhs
    check = checker.check(edition.changed(id, states=statement.func(statement.lhs, bound))[id])
    assert (check.own_status, check.comparison) == ("unsupported", "stronger")
    assert check.result.derived == edition[id].derived


def test_a_sharper_lemma_3_4_turns_288_into_192(checker):
    sharper = N(epsilon, Q(F), m) <= N(epsilon / (4 * T), F, m)
    result = symbounds.load("lee1996").changed("Lemma 3.4", states=sharper)["Corollary 3.5"]
    assert result.derived.atoms(Cover) == {N(epsilon / (192 * T), F, 2 * m)}
    check = checker.check(result)
    assert (check.status, check.comparison) == ("conditional", "looser")
    assert symbounds.load("lee1996")["cor-3.5"].derived.has(epsilon / (288 * T))


def test_the_python_attributes_of_a_result():
    result = symbounds.load("lee1996", edition="errata")["cor-3.10.2"]
    x = 384 * sympy.E * T**2 / epsilon
    assert result.statement == (m >= result.stated)
    assert (T >= 1) in result.assumptions
    assert result.derived.has(log(4 / delta))
    assert result.simplified() == 128 * T**2 / epsilon * (d * log(x * log(x)) + log(8 / delta))
    assert parse_relations(text(result.statement))
    assert r"\frac{384 e T^{2}}{\epsilon}" in result._repr_latex_()


def test_numeric_verification_can_say_no(monkeypatch):
    assert symbounds.load("lee1996", "errata")["sec-3.2.2"].verify_numerically(digits=50)
    printed = symbounds.load("lee1996", "printed")["sec-3.2.2"]
    assert not printed.verify_numerically(digits=50)
    # It is mpmath's own opinion: a prover that accepts everything does not change it.
    monkeypatch.setattr(
        Checker, "_decide", lambda _, claim, offer: symbounds.Outcome("proved", claim)
    )
    assert not printed.verify_numerically(digits=50)


def test_derivations_import_only_the_public_api():
    files = list(Path(derivations.__file__).parent.rglob("*.py"))
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))]
    modules = {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}
    public = {"symbounds", "symbounds.calculus", "symbounds.learning", "symbounds.montecarlo"}
    assert {name for name in modules if name.startswith("symbounds")} <= public
