"""The results that argue in a Hilbert space: Section 4.2, Lemma 5.5, Theorems 6.1 and 6.6."""

import pytest
from symbounds.derivations.lee1996.chapter6.iterative_approximation import excess
from symbounds.derivations.lee1996.hilbert import c, k
from sympy import Rational, expand

import symbounds
from symbounds.calculus.checks.checking import Checker

EDITIONS = ("printed", "errata", "repaired")


@pytest.fixture(scope="module")
def checker():
    return Checker(timeout=60)


@pytest.mark.parametrize(
    ("key", "statuses"),
    [
        ("thm-4.4", ("unsupported", "unsupported", "open")),
        ("lem-4.6", ("false", "false", "conditional")),
        ("claim-4.7", ("proved", "proved", "proved")),
        ("lem-4.8", ("false", "false", "proved")),
        ("sec-4.2.ties", ("proved", "proved", "proved")),
        ("lem-5.5", ("cited", "cited", "cited")),
        ("thm-6.1", ("unsupported", "conditional", "conditional")),
        ("thm-6.6", ("false", "false", "conditional")),
    ],
)
def test_own_statuses(checker, key, statuses):
    checks = [checker.check(symbounds.load("lee1996", edition=name)[key]) for name in EDITIONS]
    assert tuple(check.own_status for check in checks) == statuses
    evidence = [found.evidence for found in checks[-1].findings if found.rank != "gap"]
    assert all(shown.verdict == "holds" for shown in evidence)


def test_the_rates_are_computed():
    thesis = symbounds.load("lee1996")
    assert thesis["thm-6.1"].derived == 4 * c / k
    assert expand(thesis["thm-6.6"].derived - thesis["thm-6.6"].stated) == 0


def test_a_smaller_constant_is_caught(checker):
    bolder = excess(k) <= Rational(399, 100) * c / k
    changed = symbounds.load("lee1996").changed("thm-6.1", states=bolder)
    assert checker.check(changed["thm-6.1"]).comparison == "stronger"
