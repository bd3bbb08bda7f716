"""Appendix B of the thesis: what holds in each edition, and the constants that are computed."""

import pytest
from sympy import Integer, Rational, S, Symbol, pi

import symbounds
from symbounds.calculus.checks.checking import Checker

C, U = "conditional", "unsupported"
OWN_STATUS = {  # printed, errata, repaired
    "lem-B.1": (C, C, C),
    "lem-B.2": (C, C, C),
    "cor-B.3": (U, U, C),
    "cor-B.4": ("proved",) * 3,
    "cor-B.5": (C, C, C),
    "lem-B.6": (U, U, C),
    "lem-B.7": (U, C, C),
    "cor-B.8.1": (U, U, C),
    "cor-B.8.2": (U, U, C),
    "lem-B.9": ("false", "false", C),
    "cor-B.10.1": (U, U, C),
    "cor-B.10.2": (C, C, C),
    "lem-B.11": (U, U, C),
    "cor-B.12.1": (C, C, C),
    "cor-B.12.2": (C, C, C),
    "lem-B.13": (U, U, C),
    "lem-B.14": (U, U, C),
    "lem-B.15": (U, U, C),
    "cor-B.16": (U, U, C),
    "sec-B.1.2.transform": (U, U, C),
    "sec-B.1.2.height": (C, C, C),
    "sec-B.1.2.thresholds": ("proved",) * 3,
    "sec-B.1.2.area": ("proved",) * 3,
    "sec-B.1.2.sigmoids": (U, U, C),
    "sec-B.1.2.smoothing": (C, C, C),
    "sec-B.1.3": (U, U, C),
    "fig-7.1": (U, U, C),
    "sec-B.2.truncation": (C, C, C),
    "sec-B.2.tail": (U, U, C),
    "sec-B.2.size": ("proved",) * 3,
    "thm-7.3": (U, U, C),
}


@pytest.fixture(scope="module")
def editions():
    return [symbounds.load("lee1996", name) for name in ("printed", "errata", "repaired")]


@pytest.fixture(scope="module")
def checker():
    return Checker(timeout=60)


@pytest.mark.parametrize("key", OWN_STATUS)
def test_own_status_in_each_edition(editions, checker, key):
    checks = [checker.check(edition[key]) for edition in editions]
    assert tuple(check.own_status for check in checks) == OWN_STATUS[key]
    assert all(finding.evidence.verdict == "holds" for finding in checks[-1].findings)


@pytest.mark.parametrize(
    ("key", "constants"),
    [
        ("cor-B.5", [8, Rational(1, 32), Rational(-1, 256)]),
        ("lem-B.6", [16]),
        ("lem-B.7", [1024, 512, 16]),
        ("lem-B.9", [16384, 512, 16]),
        ("lem-B.11", [16384, 512, 16]),
        ("sec-B.1.3", [7000, 2048]),
        ("lem-B.13", [32]),
        ("lem-B.14", [1024, 8]),
        ("lem-B.15", [4, 16]),
        ("cor-B.16", [2 * 1024, 128, 32]),
        ("sec-B.2.tail", [16 * 2048**2, 8192, Rational(-1, 1024)]),
    ],
)
def test_the_constants_are_derived(editions, key, constants):
    assert set(map(S, constants)) <= editions[-1][key].derived.atoms(Rational)


@pytest.mark.parametrize("key", ["lem-B.7", "cor-B.8.1", "lem-B.9", "lem-B.11", "cor-B.12.2"])
def test_only_the_repairs_assume_a_wide_window(editions, key):
    window = Symbol("r") >= 1 / (2 * pi)
    assert [window in edition[key].assumptions for edition in editions] == [False, False, True]


def test_the_printed_choices_give_other_constants(editions):
    printed = editions[0]
    assert Integer(1024) in printed["lem-B.9"].derived.atoms(Integer)
    assert {Integer(14000), Integer(4096)} <= printed["sec-B.1.3"].derived.atoms(Integer)
