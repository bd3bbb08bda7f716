"""Tries to get a wrong verdict past the kernel, with mpmath as the judge.

SYMBOUNDS_CAMPAIGN=N makes each test N times as long, and `pytest -n 0 -s` prints the counts.
Searches are cut off after so many steps, not seconds, so every run tries the same things.
"""

import json
import os
import re
from collections import Counter
from math import inf
from pathlib import Path
from random import Random

import pytest
from flint import ctx as arb_context
from flint import fmpq

from symbounds.kernel.certificates import certificate, replay
from symbounds.kernel.context import Context
from symbounds.kernel.terms import Claim, Rejected, apply, decode, number, variable
from symbounds.notation import claim_to_text, read_claim
from symbounds.prover.numerics.balls import BITS
from symbounds.prover.numerics.samples import Samples
from symbounds.prover.refuting import Refuter
from symbounds.prover.search import proof_search
from symbounds.prover.second_opinion import _Evaluator, objection

LENGTH = int(os.environ.get("SYMBOUNDS_CAMPAIGN", "1"))
SUITE = Path(__file__).parents[1] / "benchmarks" / "claims" / "tuning.jsonl"
GRID = [fmpq(p, q) for p in (0, 1, -1, 2, -2, 3, -3, 5, 17, 1000, -1000) for q in (1, 2, 7, 1000)]


@pytest.fixture(autouse=True)
def precision():
    with arb_context.workprec(BITS):
        yield


def refuter_of(claim):
    refuter = Refuter(claim, Context().assume(*claim.givens))
    refuter.run(80, inf)
    return refuter


def attempted_proof(claim, point, steps=120):
    """What the proof search offers when nothing stops it from trying."""
    engine = proof_search(Context().assume(*claim.givens), claim, claim.relations)
    engine.run(steps, inf)
    proofs = [part["proof"] for part in engine.root.proof or []]
    return certificate(claim, "proved", point, proofs) if proofs and point is not None else None


def judged(data, random):
    """The verdict that the kernel gives, once mpmath has failed to contradict it."""
    try:
        replayed = replay(data)
    except Rejected:
        return "rejected"
    claim = replayed.claim
    assert objection(replayed) is None, claim_to_text(claim)
    for _ in range(60 if replayed.verdict == "proved" else 0):
        at = _Evaluator({name: number(random.choice(GRID)) for name in claim.variables})
        if at.meets(claim.givens):
            assert {at.judge(r) for r in claim.relations} <= {"true", "unclear"}, at.point
    return replayed.verdict


@pytest.fixture(scope="module")
def proofs():
    found = []
    with arb_context.workprec(BITS):
        for line in map(json.loads, SUITE.read_text().splitlines()[: 40 * LENGTH]):
            if line["truth"]:
                claim = read_claim(line["claim"], line["given"], line["integers"])
                found.append(attempted_proof(claim, refuter_of(claim).example, 100))
    return [data for data in found if data]


TOKEN = re.compile(r'(?<=[ "(])(-?\d+(?:/\d+)?|[<>]=?|[+*]|log|exp|sin|cos|floor|[a-z])(?=[ ")])')
SWAPS = {">=": "> <=", "<=": "< >=", ">": ">= <", "<": "<= >", "+": "*", "*": "+"}


def another(token, random):
    if token[-1].isdigit():
        value = fmpq(token)
        return str(
            random.choice([value + 1, value - 1, -value, value * fmpq(1001, 1000), value / 2])
        )
    usual = "x y 0 1" if len(token) == 1 else "log exp sin cos floor abs"
    return random.choice(SWAPS.get(token, usual).split())


def mutated(data, random, within=None):
    """One token changed: in one place, or the same way everywhere. Or one list item dropped."""
    data = json.loads(json.dumps(data))
    part = within or random.choice(["claim", "given", "proofs", "proofs", "point"])
    text = json.dumps(data[part])
    tokens = list(TOKEN.finditer(text))
    if not tokens or random.random() < 0.15:
        lists = [each for each in nested_lists(data[part]) if each]
        if lists:
            chosen = random.choice(lists)
            del chosen[random.randrange(len(chosen))]
        return data
    old = random.choice(tokens)
    new = another(old[0], random)
    data[part] = json.loads(text[: old.start()] + new + text[old.end() :])
    if part != "proofs" and random.random() < 0.5:
        everywhere = TOKEN.sub(
            lambda t: new if t[0] == old[0] else t[0], json.dumps(data["proofs"])
        )
        data["proofs"] = json.loads(everywhere)
    return data


def nested_lists(data):
    if isinstance(data, list):
        yield data
    for inner in (
        data.values() if isinstance(data, dict) else data if isinstance(data, list) else []
    ):
        yield from nested_lists(inner)


def test_a_changed_certificate_is_rejected_or_still_right(proofs):
    random = Random(1)
    seen = Counter(
        judged(mutated(random.choice(proofs), random), random) for _ in range(400 * LENGTH)
    )
    print("\nchanged certificates:", dict(seen))
    assert seen["rejected"] > seen["proved"] > 0


def test_a_true_claim_made_false_is_never_proved(proofs, monkeypatch):
    # Samples would turn a false goal away before the kernel ever saw it.
    monkeypatch.setattr(Samples, "allow", lambda *_: True)
    random, seen = Random(2), Counter()
    for _ in range(50 * LENGTH):
        original = random.choice(proofs)
        data = mutated(original, random, random.choice(["claim", "claim", "given"]))
        try:
            claim = Claim(*(tuple(map(decode, data[part])) for part in ("claim", "given")))
            refuter = refuter_of(claim)
        except Rejected:
            continue
        if fault := refuter.faults.get("refuted") or refuter.faults.get("ill-defined"):
            assert objection(fault) is None
            seen["false claims"] += 1
            for offer in (data, attempted_proof(claim, refuter.example, 60)):
                assert offer is None or judged(offer, random) == "rejected"
    print("\nperturbed claims:", dict(seen))
    assert seen["false claims"] >= 10


UNARY = ["neg", "log", "exp", "sqrt", "abs", "floor", "ceil", "tanh", "cosh", "sin", "cos", "atan"]


def random_term(random, depth):
    if depth == 0 or random.random() < 0.2:
        leaves = [variable(name) for name in "xxxyyn"] + [number(v) for v in (1, 2, fmpq(1, 2), -1)]
        return random.choice(leaves)
    if random.random() < 0.4:
        return apply(random.choice([*UNARY, "factorial"]), random_term(random, depth - 1))
    op = random.choice(["+", "+", "*", "*", "/", "^", "min", "max"])
    return apply(op, random_term(random, depth - 1), random_term(random, depth - 1))


def random_claim(random):
    signs = ["<", "<=", "<=", ">=", ">"]
    goal = apply(random.choice([*signs, "=", "!="]), random_term(random, 3), random_term(random, 2))
    givens = [apply("integer", variable("n"))] if "n" in goal.variables else []
    for name in sorted(goal.variables):
        givens.append(
            apply(random.choice([">", ">="]), variable(name), random.choice([0, 0, 1, -1]))
        )
        if random.random() < 0.5:
            givens.append(apply(random.choice(signs), variable(name), random_term(random, 1)))
    return Claim((goal,), tuple(givens))


def test_mpmath_never_contradicts_the_verdict_on_a_random_claim():
    random, seen = Random(3), Counter()
    for _ in range(150 * LENGTH):
        claim = random_claim(random)
        try:
            refuter = refuter_of(claim)
        except Rejected:
            continue
        offers = [certificate(claim, f.verdict, f.point, []) for f in refuter.faults.values()]
        proof = attempted_proof(claim, refuter.example, 60)
        verdicts = {judged(offer, random) for offer in [*offers, proof] if offer}
        assert "proved" not in verdicts or not offers
        seen[min(verdicts, default="unknown")] += 1
    print("\nrandom claims:", dict(seen))
    assert min(seen["proved"], seen["refuted"], seen["ill-defined"]) >= 5
