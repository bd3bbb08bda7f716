"""The search and the replay, on the questions of questions.txt."""

from pathlib import Path

import pytest

from symbounds.kernel.context import Context
from symbounds.kernel.rules import Checker
from symbounds.notation import parse_relations, parse_term, read_claim
from symbounds.orders import Question, facts, lemmas
from symbounds.orders.settling import settle

LINES = Path(__file__).with_name("questions.txt").read_text(encoding="utf-8").splitlines()[1:]


@pytest.fixture(autouse=True)
def _patience(monkeypatch):
    monkeypatch.setattr(facts, "_ASKING_SECONDS", 120)


@pytest.mark.parametrize("line", LINES)
def test_verdict(line):
    verdict, f, g, large, small, given, free = (part.strip() for part in line.split("|"))
    givens = [r for text in given.split(";") if text for r in parse_relations(text)]
    if "factorial" in line or "binomial" in line:
        givens = read_claim(f"{f} <= {g}", given or (), large.split()).givens
    names = (tuple(names.split()) for names in (large, small))
    question = Question(parse_term(f), parse_term(g), *names, tuple(givens), tuple(free.split()))
    outcome = settle(question, None, 600)
    assert outcome.verdict == verdict
    for term in [outcome.constant, *outcome.thresholds.values()]:
        assert term is None or term.variables <= question.fixed


def test_each_lemma_has_a_stored_proof_that_needs_only_the_kernel():
    for lemma in lemmas.ALL:
        checker = Checker()
        context = Context().assume(*lemma.givens)
        checker.check(context, lemma.relations[0], lemmas.stored_proof(lemma))
        assert not checker.trusts
