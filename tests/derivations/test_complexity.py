"""The lower bounds of Chapter 4, and the reductions and algorithms of Chapter 6."""

from fractions import Fraction

import pytest
from symbounds.derivations.lee1996.chapter6 import pseudo_code
from symbounds.derivations.lee1996.chapter6.finite_classes import F
from sympy import exp, log, simplify, symbols

import symbounds
from symbounds.calculus import Size
from symbounds.calculus.checks.checking import Checker

EDITIONS = ("printed", "errata", "repaired")
REPAIRED = ("unsupported", "unsupported", "conditional")
SOUND = ("conditional",) * 3
# For each result: its own status in the three editions, and the ranks of its findings.
EXPECTED = {
    "lem-4.2": (("cited",) * 3, []),
    "thm-4.3": (REPAIRED, ["doubt", "misprint"]),
    "lem-4.5": (REPAIRED, ["misprint", "proof", "proof", "proof"]),
    "thm-6.2": (("false", "false", "conditional"), ["false"]),
    "thm-6.2.size": (("unsupported", "unsupported", "proved"), ["misprint"]),
    "thm-6.3": (REPAIRED, ["proof", "proof"]),
    "fig-6.1": (REPAIRED, ["algorithm", "algorithm"]),
    "thm-6.7": (SOUND, []),
    "thm-6.10": (("cited",) * 3, []),
    "lem-6.11": (("proved",) * 3, []),
    "thm-6.12": (REPAIRED, ["misprint"]),
    "lem-6.15": (SOUND, []),
    "lem-6.15.dichotomies": (SOUND, []),
    "fig-6.2": (REPAIRED, ["algorithm", "misprint"]),
    "fig-6.3": (REPAIRED, ["algorithm"] * 3),
    "sec-6.5.2": (SOUND, []),
    "sec-6.5.2.footnote": (("proved",) * 3, []),
    "sec-6.5.2.learning": (SOUND, []),
    "sec-6.6": (("proved",) * 3, []),
    "sec-6.6.union": (SOUND, []),
    "cor-6.16": (SOUND, []),
}


@pytest.fixture(scope="module")
def checked():
    checker = Checker(timeout=60)
    editions = {name: symbounds.load("lee1996", edition=name) for name in EDITIONS}
    return lambda edition, key: checker.check(editions[edition][key])


@pytest.mark.parametrize("key", EXPECTED)
def test_status_and_findings(key, checked):
    statuses, ranks = EXPECTED[key]
    assert tuple(checked(edition, key).own_status for edition in EDITIONS) == statuses
    findings = checked("repaired", key).findings
    assert sorted(finding.rank for finding in findings) == ranks
    assert all(finding.evidence.verdict == "holds" for finding in findings)


def test_the_errata_mend_some_steps_and_leave_others(checked):
    def failing(edition, key):
        return sum(step.failed for step in checked(edition, key).steps)

    assert [failing(edition, "lem-4.5") for edition in EDITIONS] == [3, 1, 0]
    assert [failing(edition, "thm-6.3") for edition in EDITIONS] == [2, 1, 0]


def test_computed_bounds():
    C, epsilon, delta, m = symbols("C epsilon delta m")
    edition = symbounds.load("lee1996")
    assert edition["thm-6.2"].derived == 2 * Size(F) * exp(-2 * epsilon**2 * m / C**2)
    rate = (1 - epsilon**2) * (log(1 / delta) - log(4)) / epsilon**2
    assert simplify(edition["lem-4.5"].derived - rate) == 0


def test_mended_splitting_finds_every_labelling_of_a_line():
    x = pseudo_code.values(0, 1, 3, 7)
    units = pseudo_code.splitting(x, at_most=True, oriented=True)
    rising = {(0,) * i + (1,) * (4 - i) for i in range(5)}
    assert {pseudo_code.output(unit, x) for unit in units} == rising | {r[::-1] for r in rising}
    assert len(pseudo_code.splitting(x)) == len(units) // 2


def test_printed_construct_skips_rounds():
    y = pseudo_code.values(Fraction(1, 2))
    assert pseudo_code.construct([], y, 3) == ((Fraction(2, 3),), [2])
