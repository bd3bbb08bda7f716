"""The trusted reduction must refuse evidence that does not bear out its verdict."""

import copy
import json
import sys
from dataclasses import replace

import pytest

from symbounds.kernel.terms import Rejected
from symbounds.notation import parse_relations, parse_term
from symbounds.orders import Question
from symbounds.orders.settling import settle
from symbounds.reductions.orders import FORMAT, VERSION, replay

SCALED = Question(
    parse_term("T*(n + m)"), parse_term("n + 2*m"), ("n", "m"), (), parse_relations("T > 0")
)
PRODUCT = Question(parse_term("n*m"), parse_term("n + m"), ("n", "m"))


@pytest.fixture(scope="module")
def found():
    return {question: settle(question, None, 600).evidence for question in (SCALED, PRODUCT)}


@pytest.fixture
def proof(found):
    return copy.deepcopy(found[SCALED])


@pytest.fixture
def refutation(found):
    return copy.deepcopy(found[PRODUCT])


def rejected(question, evidence, match=None):
    with pytest.raises(Rejected, match=match):
        replay(question, evidence)


def test_stored_evidence_replays_without_a_search(proof, refutation, monkeypatch):
    monkeypatch.setitem(sys.modules, "symbounds.orders.search", None)
    assert settle(SCALED, json.loads(json.dumps(proof)), 600).verdict == "proved"
    assert settle(PRODUCT, json.loads(json.dumps(refutation)), 600).verdict == "refuted"


def test_evidence_for_another_question_only_costs_a_search(proof):
    assert settle(PRODUCT, proof, 600).verdict == "refuted"


@pytest.mark.parametrize(
    "change",
    [
        {"f": parse_term("T*n*m")},
        {"g": parse_term("n")},
        {"givens": ()},
        {"givens": parse_relations("T > -1")},
        {"free": ("T",)},
        {"large": ("n", "m", "T")},
        {"large": ("n",), "small": ("m",)},
        {"small": ("n",)},
    ],
)
def test_a_proof_is_of_one_question(proof, change):
    rejected(replace(SCALED, **change), proof)


@pytest.mark.parametrize(
    "change",
    [
        {"constant": "1"},
        {"constant": "n"},
        {"verdict": "refuted"},
        {"verdict": "ill-defined"},
        {"version": VERSION + 1},
        {"format": "other"},
        {"steps": []},
        {"steps": [["axiom", 0]]},
        {"steps": [["lemma", 0, 5]]},
        {"steps": None},
        {"path_steps": []},
        {"path": {"T": "-1", "m": "t", "n": "t"}},
        {"path": {"T": "t", "m": "t", "n": "t"}},
        {"lemmas": []},
    ],
)
def test_a_changed_proof_is_rejected(proof, change):
    rejected(SCALED, proof | change)


def test_a_changed_refutation_is_rejected(refutation):
    rejected(PRODUCT, refutation | {"path": {"m": "1", "n": "t"}})
    rejected(PRODUCT, refutation | {"verdict": "proved", "constant": "1"})
    rejected(replace(PRODUCT, large=("n",)), refutation, "moves a fixed name")
    rejected(replace(PRODUCT, givens=parse_relations("m <= 5")), refutation, "meet the givens")


def test_a_false_lemma_is_rejected(proof):
    proof["lemmas"].append({"given": [], "claim": "(<= n 1)", "proof": [{"rule": "evident"}]})
    rejected(SCALED, proof, "does not follow")


def test_both_cases_are_needed(proof):
    for step in proof["steps"]:
        if step[0] == "cases":
            step[4] = step[3]
    rejected(SCALED, proof, "bear out")


def forged(steps, *lemmas):
    listed = [{"given": g, "claim": c, "proof": [{"rule": "evident"}]} for g, c in lemmas]
    header = {"format": FORMAT, "version": VERSION, "verdict": "ill-defined"}
    return header | {"steps": steps, "lemmas": listed}


def test_a_threshold_cannot_move():
    steps = [["lemma", 0], ["beyond", "n", 0]]
    rejected(PRODUCT, forged(steps, ([], "(= m m)")), "cannot be a threshold")


def test_a_supposition_is_no_fact():
    rejected(PRODUCT, forged([["lemma", 0], ["suppose", ">", 0]], ([], "(= 0 0)")))


def test_a_lemma_must_fit_its_premises():
    lemmas = ([], "(> 1 0)"), (["(> 0 0)"], "(> 0 0)")
    rejected(PRODUCT, forged([["lemma", 0], ["lemma", 1, 0]], *lemmas), "does not apply")
