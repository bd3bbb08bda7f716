"""Appendix A.1 of the thesis: its statuses, its computed constants, and its free choices."""

import pytest
from symbounds.derivations.lee1996.appendix_a import double_sample, events, notation
from symbounds.derivations.lee1996.appendix_a.notation import K_1, K_2, C, F_k, alpha, nu, nu_c
from symbounds.derivations.lee1996.appendix_a.random_signs import f, second_moments
from sympy import Rational, exp

import symbounds
from symbounds.calculus import Cover, E, Source, lemma, m
from symbounds.calculus.checks.checking import Checker
from symbounds.calculus.editions import Edition

SOUND = ("conditional",) * 3
CITED = ("cited",) * 3
MENDED = ("unsupported", "unsupported", "conditional")
OWN_STATUS = {
    "thm-3.6": ("proved",) * 3,
    "thm-3.7": ("proved",) * 3,
    "thm-A.1": ("proved",) * 3,
    "thm-A.1.cautious": ("proved",) * 3,
    "sec-A.1": ("proved",) * 3,
    "thm-A.2": CITED,
    "thm-A.2.cautious": ("proved",) * 3,
    "lem-A.3": CITED,
    "lem-A.4": CITED,
    "lem-A.5": MENDED,
    "lem-A.6": MENDED,
    "lem-A.7": SOUND,
    "lem-A.8": ("false", "false", "conditional"),
    "lem-A.9": MENDED,
    "lem-A.10": SOUND,
    "thm-A.11": MENDED,
    "thm-A.11.cautious": SOUND,
    "lem-A.12": SOUND,
    "lem-A.13": MENDED,
}


@pytest.fixture(scope="module")
def editions():
    return [symbounds.load("lee1996", edition=name) for name in ("printed", "errata", "repaired")]


@pytest.fixture(scope="module")
def checker():
    return Checker(timeout=60)


def rate(result):
    (decay,) = result.derived.atoms(exp)
    return (-decay.args[0] / (alpha**2 * nu * m)).cancel()


@pytest.mark.parametrize("key", OWN_STATUS)
def test_own_status_in_each_edition(key, editions, checker):
    assert tuple(checker.check(edition[key]).own_status for edition in editions) == OWN_STATUS[key]


def test_theorem_3_7_needs_the_repairs(editions, checker):
    assert tuple(checker.check(edition["thm-3.7"]).status for edition in editions) == MENDED


@pytest.mark.parametrize("key", ["thm-A.1", "thm-A.1.cautious"])
def test_6_and_128_are_computed_and_875_is_rounded_from_2624_thirds(key, editions):
    cover = Cover(alpha * nu_c / (128 * C**3), F_k, 2 * m)
    for edition in editions:
        assert edition[key].derived == 6 * cover * exp(-3 * alpha**2 * nu * m / (2624 * C**4))


def test_the_proof_of_theorem_a1_passes_through_its_printed_sum(editions):
    first, second = (Cover(alpha * nu_c / k, F_k, 2 * m) for k in (16 * C, 128 * C**3))
    x = alpha**2 * nu * m
    printed = 2 * first * exp(-3 * x / (2624 * C**2)) + 4 * second * exp(-x / (128 * C**4))
    assert printed in [fact.bound for step in editions[0]["thm-A.1"].steps for fact in step.yields]
    assert editions[0]["sec-A.1"].derived == printed


def test_lemma_a9_proves_the_comparison_of_lemma_a8_and_allows_the_zero_class(editions):
    result = editions[2]["lem-A.9"]
    assert not any("A.8" in step.assumption.name for step in result.steps if step.assumption)
    assert (K_1 > 0) not in result.assumptions


def test_162_is_computed_and_the_4_beside_it_could_be_3(editions):
    assert rate(editions[2]["lem-A.9"]).equals(3 / (3 * K_1 + 162 * K_2))


def test_the_cautious_proof_meets_theorem_a2_only_through_its_weaker_form(editions):
    for key in ("thm-A.1.cautious", "thm-A.11.cautious"):
        used = {result.entry.key for result in editions[2][key].uses}
        assert not used & {"thm-A.2", "thm-A.11"}


def test_free_choices_carry_through(editions):
    edition = editions[2]
    assert rate(edition.changed("thm-A.1", K_1=4 * C**2)["thm-A.1"]) == Rational(3, 2608) / C**4
    sharp = edition.changed("lem-A.7", sharp=True)["lem-A.7"]
    assert sharp.derived == 2 * second_moments(f)
    restated = edition.changed("lem-A.7", states=sharp.statement.lhs <= sharp.derived)
    assert rate(restated["lem-A.9"]).equals(3 / (3 * K_1 + 108 * K_2))


def test_an_event_is_not_included_in_one_that_it_does_not_imply(checker):
    small = double_sample.strays
    large = small.of(small.event.func(notation.f, E(notation.f) >= 1))

    @lemma("1", "A wrong inclusion", given=double_sample.given, states=small <= large)
    def wrong(proof):
        proof.conclude(events.include(proof, small, large, proof.have(K_2 >= 1)))

    result = Edition(Source("mock", "A mock", [wrong]))["lem-1"]
    assert checker.check(result).own_status == "unsupported"
