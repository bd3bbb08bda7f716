"""Chapter 5, Section A.2 and the covering numbers of Chapter 6: statuses and computed constants."""

from functools import cache

import pytest
from sympy import E as e
from sympy import Rational, S, ceiling, log, symbols

import symbounds
from symbounds.calculus import Cover
from symbounds.calculus.checks.checking import Checker

EDITIONS = ("printed", "errata", "repaired")
MENDED = ("unsupported", "unsupported", "conditional")
SOUND = ("conditional",) * 3
STATUSES = {
    "lem-3.9": ("false", "false", "conditional"),
    "thm-5.1": ("false", "false", "cited"),
    "thm-5.2": MENDED,
    "sec-5.2": SOUND,
    "cor-5.3": MENDED,
    "cor-5.4": MENDED,
    "lem-5.6": SOUND,
    "lem-5.7": SOUND,
    "lem-6.4": SOUND,
    "thm-6.5": MENDED,
    "thm-6.5.efficiency": SOUND,
    "lem-6.13": MENDED,
    "cor-6.14": MENDED,
    "thm-A.14": ("cited",) * 3,
    "cor-A.15": MENDED,
    "lem-A.16": SOUND,
    "lem-A.17": MENDED,
}
C, K, T, d, delta, epsilon = symbols("C K T d delta epsilon")
checker = Checker()


@cache
def edition(name):
    return symbounds.load("lee1996", edition=name)


@pytest.mark.parametrize("key", STATUSES)
def test_own_status_in_each_edition_and_evidence(key):
    checks = [checker.check(edition(name)[key]) for name in EDITIONS]
    assert tuple(check.own_status for check in checks) == STATUSES[key]
    assert all(finding.evidence.verdict == "holds" for finding in checks[-1].findings)


@pytest.mark.parametrize(
    ("name", "key", "units", "confidence"),
    [
        ("printed", "thm-5.2", 4 * C**2 / epsilon, 6),
        ("errata", "thm-5.2", 16 * C**2 / epsilon, 6),
        ("repaired", "thm-5.2", ceiling(12 * C**2 / epsilon), 6),
        ("repaired", "sec-5.2", ceiling(3 * C**2 / epsilon), 6),
        ("printed", "thm-6.5", 32 * C**2 / epsilon, 12),
    ],
)
def test_the_constants_of_the_sample_sizes_are_computed(name, key, units, confidence):
    derived = edition(name)[key].derived
    (cover,) = derived.atoms(Cover)
    assert cover.args[0] == epsilon / (1024 * C * K)
    logs = units * (log(cover + 1) + log(2)) + log(confidence / delta)
    assert (derived - 14000 * C**2 / epsilon * logs).expand() == 0


def test_the_corollaries_follow_the_erratum():
    ratio, front = 4096 * e * C**2 / epsilon, 14000 * C**2 / epsilon
    for name, units in (("printed", 4 * C**2 / epsilon), ("errata", 16 * C**2 / epsilon)):
        covers = {
            "cor-5.3": d * log(ratio * log(ratio) + 1) + 2 * log(2),
            "cor-5.4": 8 * d / log(2) * log(2048 * (1024 * C**2 / epsilon) ** 4 * d / log(2)) ** 2
            + 1
            + log(2),
        }
        for key, cover in covers.items():
            expected = front * (units * cover + log(6 / delta))
            assert (edition(name)[key].derived - expected).expand() == 0


def test_c_is_the_maximum_that_the_edition_defines():
    values = {"d": 3, "epsilon": "0.1", "delta": "0.05"}
    parts = {"K": 100, "b": "0.01", "T": 2}
    for name, largest in (("errata", 2), ("repaired", 100)):
        result = edition(name)["cor-5.3"]
        assert result.evaluate(**values, **parts) == result.evaluate(**values, C=largest)
    for wrong, message in (
        ({"C": "0.5"}, "C >= 1"),
        ({"C": 3, **parts}, "C = max"),
        ({}, "give C itself, or K, T, b"),
    ):
        with pytest.raises(symbounds.InputError, match=message):
            result.evaluate(**values, **wrong)


def test_corollary_5_4_as_printed_does_not_assume_a_shattered_point():
    assert (d >= 1) not in edition("errata")["cor-5.4"].assumptions
    assert (d >= 1) in edition("repaired")["cor-5.4"].assumptions


def test_lemma_a17_is_computed_from_corollary_a15():
    before = edition("repaired")
    stated = before["cor-A.15"].statement
    wider = before.changed("cor-A.15", states=stated.xreplace({S(16): S(32)}))
    assert before["lem-A.17"].derived.has(log(512 * d / (epsilon**4 * log(2))))
    assert wider["lem-A.17"].derived.has(log(1024 * d / (epsilon**4 * log(2))))


def test_rescaling_lemma_a17_gives_8192():
    assert edition("printed")["lem-3.9"].derived.has(log(8192 * T**4 * d / (epsilon**4 * log(2))))


def test_a_free_choice_changes_the_derived_bound():
    changed = edition("errata").changed("thm-5.2", shares=(S.Half, Rational(1, 8)))
    derived = changed["thm-5.2"].derived
    assert derived.as_coeff_Mul()[0] == 7000
    assert [cover.args[0] for cover in derived.atoms(Cover)] == [epsilon / (2048 * C * K)]
