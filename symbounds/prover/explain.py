"""Words a certificate that the kernel has accepted: one line a step, with its reason.

A step's own proof is indented below it. Each rule of the kernel has one function here.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from symbounds.kernel.context import difference
from symbounds.kernel.facts import FACTS
from symbounds.kernel.rules import FALSE, Proof, Step
from symbounds.kernel.terms import Claim, Term, apply, decode, variable
from symbounds.notation import claim_to_text, to_text
from symbounds.notation.text import relations_to_text
from symbounds.prover.outcome import point_to_text

Lines = list[str]


def explain(claim: Claim, certificate: Mapping[str, Any]) -> Lines:
    """The proof of a claim, or that its givens contradict each other."""
    givens = [f"Suppose {', '.join(relations_to_text(claim.givens))}."] if claim.givens else []
    if certificate["point"] is None:
        return givens + _proof(FALSE, certificate["proofs"][0])
    if givens and certificate["point"]:
        givens[0] += f" (This holds at {point_to_text(_values(certificate['point']))}.)"
    proofs = zip(claim.relations, certificate["proofs"], strict=True)
    return givens + [line for goal, proof in proofs for line in _proof(goal, proof)]


def _proof(goal: Term, proof: Proof) -> Lines:
    lines = []
    for step in proof:
        try:
            lines += _RULES[step["rule"]](goal, step)
            if step["rule"] == "substitute":
                goal = goal.substitute({step["variable"]: decode(step["by"])})
        except (LookupError, TypeError):
            # The kernel stops reading where the hypotheses clash, so anything may follow there.
            return [*lines, "The hypotheses contradict each other."]
    return lines


def _below(heading: str, goal: Term, proof: Proof) -> Lines:
    return [heading, *(f"  {line}" for line in _proof(goal, proof))]


def _values(codes: Mapping[str, str]) -> dict[str, Term]:
    return {name: decode(code) for name, code in codes.items()}


def _text(code: str) -> str:
    return to_text(decode(code))


def _stated(goal: Term) -> str:
    return "A contradiction" if goal is FALSE else to_text(goal)


def _range(step: Step) -> str:
    bounds = [apply(bound.op[0], *bound.args) for bound in map(decode, step["range"])]
    return f" for {' and '.join(map(to_text, bounds))}" if bounds else ""


# Steps that add a fact or rename a variable.


def _have(goal: Term, step: Step) -> Lines:
    claim = decode(step["claim"])
    if len(step["proof"]) == 1:
        return _proof(claim, step["proof"])
    return _below(f"{_stated(claim)}, because:", claim, step["proof"])


def _fact(goal: Term, step: Step) -> Lines:
    instance = FACTS[step["name"]].relations[0].substitute(_values(step["with"]))
    return [f"{to_text(instance)}  [standard fact: {step['name']}]"]


def _lemma(goal: Term, step: Step) -> Lines:
    claim = decode(step["claim"])
    lemma = claim_to_text(Claim((claim,), tuple(map(decode, step["given"]))))
    instance = to_text(claim.substitute(_values(step["with"])))
    return [*_below(f"Lemma: {lemma}.", claim, step["proof"]), f"{instance}  [by the lemma]"]


def _substitute(goal: Term, step: Step) -> Lines:
    line = f"Write {step['variable']} as {_text(step['by'])}"
    if step["where"]:
        line += f", where {point_to_text(_values(step['where']))}"
    if step["knowing"]:
        line += f", so that {' and '.join(map(_text, step['knowing']))}"
    return [f"{line}."]


def _increasing(goal: Term, step: Step) -> Lines:
    name, function = step["variable"], decode(step["function"])
    op, trend = (">", "increases") if step["strictly"] else (">=", "does not decrease")
    start, end = (function.substitute({name: decode(step[key])}) for key in ("from", "to"))
    heading = f"{to_text(function)} {trend} in {name}{_range(step)}, by its derivative:"
    return [
        *_below(heading, apply(op, variable("derivative"), 0), step["proof"]),
        f"{to_text(apply(op, end, start))}  [from {name} = {_text(step['from'])} up to "
        f"{_text(step['to'])}]",
    ]


# Steps that close a goal.


def _evident(goal: Term, step: Step) -> Lines:
    return [f"{_stated(goal)}  [by simplifying, and the signs known]"]


def _identity(goal: Term, step: Step) -> Lines:
    scaled = "" if step["times"] == "1" else f" times {_text(step['times'])}"
    return [f"{_stated(goal)}  [left minus right{scaled} is {_text(step['equals'])}]"]


def _cases(goal: Term, step: Step) -> Lines:
    lines = [f"{_stated(goal)}, by cases:"]
    for op, proof in step["cases"].items():
        case = _below(f"If {_text(step['on'])} {op} 0:", goal, proof)
        lines += [f"  {line}" for line in case]
    return lines


def _absurd(goal: Term, step: Step) -> Lines:
    return _below(f"{_stated(goal)}, as the hypotheses cannot all hold:", FALSE, step["proof"])


def _concave(goal: Term, step: Step) -> Lines:
    name, start, end = step["variable"], _text(step["from"]), _text(step["to"])
    heading = f"{to_text(difference(goal))} is concave in {name}{_range(step)}:"
    return [
        *_below(heading, variable("second_derivative") <= 0, step["proof"]),
        f"{to_text(goal)}  [true at {name} = {start} and at {name} = {end}, so in between]",
    ]


def _induction(goal: Term, step: Step) -> Lines:
    name, first = step["variable"], decode(step["from"])
    limits = f" up to {' and '.join(map(_text, step['to']))}" if step["to"] else ""
    base, successor = goal.substitute({name: first}), goal.substitute({name: variable(name) + 1})
    parts = _below(f"At {name} = {to_text(first)}:", base, step["base"])
    parts += _below(f"From {name} to {name} + 1:", successor, step["step"])
    return [f"{_stated(goal)}, by induction on {name}{limits}:", *(f"  {line}" for line in parts)]


def _intervals(goal: Term, step: Step) -> Lines:
    pieces = _pieces(step["cuts"])
    split = f" on {pieces} pieces" if pieces > 1 else ""
    return [f"{_stated(goal)}  [by interval arithmetic{split}]"]


def _pieces(cuts: list[Any]) -> int:
    return _pieces(cuts[2]) + _pieces(cuts[3]) if cuts else 1


def _z3(goal: Term, step: Step) -> Lines:
    return [f"{_stated(goal)}  [by Z3, from the polynomial hypotheses]"]


_RULES: dict[str, Callable[[Term, Step], Lines]] = {
    "have": _have,
    "fact": _fact,
    "lemma": _lemma,
    "substitute": _substitute,
    "increasing": _increasing,
    "evident": _evident,
    "identity": _identity,
    "cases": _cases,
    "absurd": _absurd,
    "concave": _concave,
    "induction": _induction,
    "intervals": _intervals,
    "z3": _z3,
}
