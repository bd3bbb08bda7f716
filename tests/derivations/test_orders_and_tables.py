"""The thesis's orders of growth: Corollary 3.11, the tables, Section 5.3 and Chapter 7."""

from functools import cache

import pytest
from sympy import expand, log, symbols

import symbounds
from symbounds.calculus import BigO
from symbounds.calculus.checks.checking import Checker

epsilon, delta, n, q = symbols("epsilon delta n q")
CHECKER = Checker()
load = cache(lambda edition: symbounds.load("lee1996", edition))
UNITS = ("sinusoid", "threshold", "sigmoid")
# The results whose own steps fail until they are repaired.
FAILING = {
    *(f"cor-3.11.{item}" for item in (1, 2, 3)),
    *(f"sec-B.1.4.{name}" for name in UNITS),
    "thm-7.1.sigmoid",
    "sec-7.3.first-moment",
}
NAMES = ["cor-3.11", "table-3.1", "table-3.2", "table-7.1", "sec-5.1", "sec-5.3", "sec-7.3"]
NAMES += ["sec-B.1.4", "thm-7.1", "thm-7.2", "sec-7.1", "sec-7.5"]


def verdicts(result):
    return {step.verdict for step in CHECKER.steps(result)}


@pytest.mark.parametrize("edition", ["printed", "errata", "repaired"])
def test_the_steps_that_fail_are_those_on_record(edition):
    results = load(edition)
    found = {key: verdicts(results[key]) for name in NAMES for key in results.source.keys_for(name)}
    failing = {key for key in found if "refuted" in found[key]}
    assert failing == (set() if edition == "repaired" else FAILING)
    assert {key for key in found if "gap" in found[key]} == {"thm-7.1.time", "thm-7.2.time"}
    assert set().union(*found.values()) <= {"proved", "assumed", "refuted", "gap"}


@pytest.mark.parametrize(
    ("part", "exponent"),
    [
        ("sinusoid", 2 + 2 * n / q),
        ("threshold", 2 + (2 * n + 2) / q),
        ("sigmoid", 2 + (2 * n + 2) / q),
        ("sinusoid-noise", 1 + n / q),
        ("threshold-noise", 1 + (n + 1) / q),
        ("sigmoid-noise", 1 + (n + 1) / q),
    ],
)
def test_the_exponents_of_table_7_1_are_computed(part, exponent):
    logs = log(1 / epsilon) + log(1 / delta)
    assert load("repaired")[f"table-7.1.{part}"].derived == epsilon ** -expand(exponent) * logs


def test_a_cell_that_is_too_small_is_caught():
    cell = load("repaired")["table-3.2.agnostic-pdim"]
    faster = BigO(cell.stated.rate * epsilon, **cell.stated.roles)
    changed = load("repaired").changed(cell.id, states=cell.statement.lhs >= faster)
    assert "refuted" in verdicts(changed[cell.id])


def test_the_erratum_of_page_21_takes_fat_out_of_the_logarithm():
    before, after = (symbounds.table("table-3.2", edition=e) for e in ("printed", "errata"))
    assert {cell.verdict for cell in (*before.cells, *after.cells)} == {"proved"}
    changed = [
        new
        for old, new in zip(before.cells, after.cells, strict=True)
        if old.printed != new.printed
    ]
    assert [cell.column for cell in changed] == ["Fat-shattering function"] * 4
    assert all(cell.printed.has(log(1 / epsilon) ** 2) for cell in changed)


def test_table_3_1_names_its_sources_and_its_doubling():
    cells = symbounds.table("lee1996:table-3.1").to_json()["cells"]
    sources = ["sec-3.2.1", "sec-3.2.2", "cor-3.5", "sec-3.2.3", "thm-4.4"]
    assert [cell["from"] for cell in cells] == [[f"lee1996:{key}"] for key in sources]
    assert {cell["verdict"] for cell in cells} == {"proved"}
    assert all(cell["assumed"] == ["doubling"] for cell in cells[:4])
    assert cells[4]["derived"].startswith("Omega(")
