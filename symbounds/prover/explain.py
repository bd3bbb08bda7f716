"""Words a certificate that the kernel has accepted: one line a step, with its reason.

A step's own proof is indented below it. `_Writer` has one method for each rule of the kernel.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from typing import Any

from symbounds.kernel.context import Context, difference
from symbounds.kernel.facts import FACTS
from symbounds.kernel.rules import FALSE, Checker, Proof, Step, interior
from symbounds.kernel.terms import Claim, Rejected, Term, apply, decode, fold, number, variable
from symbounds.notation import claim_to_text, to_text
from symbounds.notation.layout import tidy
from symbounds.notation.text import relations_to_text
from symbounds.prover.outcome import point_to_text

Lines = list[str]
_ZERO = number(0)


def explain(claim: Claim, certificate: Mapping[str, Any]) -> Lines:
    """The proof of a claim, or that its givens contradict each other."""
    point, lines = certificate["point"], []
    if claim.givens:
        example = f" (This holds at {point_to_text(_values(point))}.)" if point else ""
        lines.append(f"Suppose {', '.join(relations_to_text(claim.givens))}.{example}")
    writer = _Writer()
    goals = [FALSE] if point is None else claim.relations
    for goal, proof in zip(goals, certificate["proofs"], strict=False):
        writer.replay.check(Context().assume(*claim.givens), goal, proof)
        lines += writer.proof(goal, proof)
    return lines


class _Replay(Checker):
    """Notes each subproof's context and goal, as a certificate does not store its derivatives."""

    def __init__(self) -> None:
        super().__init__()
        self.seen: dict[int, tuple[Context, Term]] = {}

    def check(self, context: Context, goal: Term, proof: Proof) -> None:
        self.seen[id(proof)] = context, goal
        super().check(context, goal, proof)

    def slope(self, proof: Proof) -> Term:
        """The goal of a proof about a derivative, with the derivative simplified if possible."""
        context, goal = self.seen[id(proof)]
        with suppress(Rejected):
            goal = apply(goal.op, context.cancelled(context.normal(goal.args[0])).term, 0)
        return _neat(goal)


class _Writer:
    def __init__(self) -> None:
        self.replay = _Replay()
        self.function_names = (f"f{index}" for index in count(1))

    def proof(self, goal: Term, proof: Proof) -> Lines:
        lines = []
        for step in proof:
            try:
                lines += getattr(self, f"by_{step['rule']}")(goal, step)
                if step["rule"] == "substitute":
                    goal = goal.substitute({step["variable"]: _term(step["by"])})
            except (Rejected, AttributeError, LookupError, TypeError):
                # The kernel stops reading where the hypotheses clash, so anything may follow.
                return [*lines, "The hypotheses contradict each other."]
        return lines

    def under(self, heading: str, goal: Term, proof: Proof) -> Lines:
        return _indented(heading, self.proof(goal, proof))

    def trend(
        self, step: Step, function: Term, behaviour: str, derivative: str
    ) -> tuple[str, Lines]:
        """Name a function, and show how it behaves from the sign of a derivative."""
        name, slope = next(self.function_names), self.replay.slope(step["proof"])
        bounds = " and ".join(map(to_text, interior([_term(code) for code in step["range"]])))
        heading = f"{name}({step['variable']}) = {to_text(_neat(function))} {behaviour}"
        heading += f" for {bounds}" if bounds else ""
        heading += f", by its {derivative}:"
        return name, self.under(heading, slope, [*step["setup"], *step["proof"]])

    # Steps that add a fact or rename a variable.

    def by_have(self, goal: Term, step: Step) -> Lines:
        claim = _term(step["claim"])
        if all(inner["rule"] != "substitute" for inner in step["proof"]):
            return self.proof(
                claim, step["proof"]
            )  # Its lines hold here too, and end in the claim.
        return self.under(f"{_stated(claim)}, because:", claim, step["proof"])

    def by_fact(self, goal: Term, step: Step) -> Lines:
        instance = FACTS[step["name"]].relations[0].substitute(_values(step["with"]))
        return [f"{to_text(instance)}  [standard fact: {step['name']}]"]

    def by_lemma(self, goal: Term, step: Step) -> Lines:
        claim = _term(step["claim"])
        lemma = claim_to_text(Claim((claim,), tuple(map(_term, step["given"]))))
        instance = to_text(claim.substitute(_values(step["with"])))
        return [
            *self.under(f"Lemma: {lemma}.", claim, step["proof"]),
            f"{instance}  [by the lemma]",
        ]

    def by_substitute(self, goal: Term, step: Step) -> Lines:
        line = f"Write {step['variable']} as {_text(step['by'])}"
        if step["where"]:
            line += f", where {point_to_text(_values(step['where']))}"
        if step["knowing"]:
            line += f", so that {' and '.join(map(_text, step['knowing']))}"
        return [f"{line}."]

    def by_increasing(self, goal: Term, step: Step) -> Lines:
        op, behaviour = ("<", "increases") if step["strictly"] else ("<=", "does not decrease")
        name, lines = self.trend(step, decode(step["function"]), behaviour, "derivative")
        start, end = _text(step["from"]), _text(step["to"])
        return [*lines, f"{name}({start}) {op} {name}({end})  [as {start} {op} {end}]"]

    # Steps that close a goal.

    def by_evident(self, goal: Term, step: Step) -> Lines:
        return [f"{_stated(goal)}  [by simplifying, and the signs known]"]

    def by_identity(self, goal: Term, step: Step) -> Lines:
        scaled = "" if step["times"] == "1" else f", times {_text(step['times'])},"
        return [f"{_stated(goal)}  [left minus right{scaled} is {_text(step['equals'])}]"]

    def by_cases(self, goal: Term, step: Step) -> Lines:
        cases = [
            self.under(f"If {to_text(_balanced(op, _term(step['on'])))}:", goal, proof)
            for op, proof in step["cases"].items()
        ]
        return _indented(f"{_stated(goal)}, by cases:", *cases)

    def by_absurd(self, goal: Term, step: Step) -> Lines:
        return self.under(f"{_stated(goal)}, as the hypotheses clash:", FALSE, step["proof"])

    def by_concave(self, goal: Term, step: Step) -> Lines:
        name, lines = self.trend(step, difference(goal), "is concave", "second derivative")
        ends = " and ".join(f"{name}({_text(step[end])}) {goal.op} 0" for end in ("from", "to"))
        return [*lines, f"{to_text(goal)}  [as {ends}]"]

    def by_induction(self, goal: Term, step: Step) -> Lines:
        n, first = step["variable"], _term(step["from"])
        limits = f" up to {' and '.join(map(_text, step['to']))}" if step["to"] else ""
        return _indented(
            f"{_stated(goal)}, by induction on {n}{limits}:",
            self.under(f"At {n} = {to_text(first)}:", goal.substitute({n: first}), step["base"]),
            self.under(
                f"From {n} to {n} + 1:", goal.substitute({n: variable(n) + 1}), step["step"]
            ),
        )

    def by_intervals(self, goal: Term, step: Step) -> Lines:
        pieces = f" on {_pieces(step['cuts'])} pieces" if step["cuts"] else ""
        return [f"{_stated(goal)}  [by interval arithmetic{pieces}]"]

    def by_z3(self, goal: Term, step: Step) -> Lines:
        return [f"{_stated(goal)}  [by Z3, from the polynomial hypotheses]"]


def _indented(heading: str, *blocks: Lines) -> Lines:
    return [heading, *(f"  {line}" for block in blocks for line in block)]


def _pieces(cuts: list[Any]) -> int:
    return _pieces(cuts[2]) + _pieces(cuts[3]) if cuts else 1


def _stated(goal: Term) -> str:
    return "A contradiction" if goal is FALSE else to_text(goal)


def _term(code: str) -> Term:
    return _neat(decode(code))


def _text(code: str) -> str:
    return to_text(_term(code))


def _values(codes: Mapping[str, str]) -> dict[str, Term]:
    return {name: _term(code) for name, code in codes.items()}


def _neat(term: Term) -> Term:
    """A term of the search's making, with `x - y` for `-y + x + 0` and `2**n` for exp(log(2)*n)."""

    def rearranged(term: Term) -> Term:
        args = [rearranged(arg) for arg in term.args]
        if term.op == "+":
            parts = [arg for arg in args if arg not in (_ZERO, -_ZERO)]
            return fold("+", sorted(parts, key=lambda part: part.op == "neg"))
        if term.code == "(exp 1)":
            return apply("e")
        if term.op == "exp" and args[0].op == "*":
            factors = args[0].args
            if logarithm := next((factor for factor in factors if factor.op == "log"), None):
                place = factors.index(logarithm)
                return logarithm.args[0] ** fold("*", [*factors[:place], *factors[place + 1 :]])
        return apply(term.op, *args) if args else term

    return rearranged(tidy(term))


def _balanced(op: str, term: Term) -> Term:
    """`term op 0`, with what is subtracted moved to the right."""
    parts = term.args if term.op == "+" else (term,)
    left = [part for part in parts if part.op != "neg"]
    right = [part.args[0] for part in parts if part.op == "neg"]
    return apply(op, fold("+", left), fold("+", right))
