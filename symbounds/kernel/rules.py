"""The rules of inference.

A proof of a goal is a list of steps. Each but the last adds a fact to the context or renames a
variable, and the last closes the goal: at every point that meets the context, the goal is then
defined and true. Whatever a rule needs must be evident, so a proof shows it first with `have`.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import reduce
from itertools import pairwise
from typing import Any

from symbounds.kernel import bisection, solver
from symbounds.kernel.context import Context, difference
from symbounds.kernel.facts import FACTS, derivative
from symbounds.kernel.signs import NIL, POSITIVE, SIGNS, plus, raised, times
from symbounds.kernel.terms import Claim, Rejected, Term, apply, decode, number, variable

Step = dict[str, Any]
Proof = list[Step]
FALSE = number(0) > 0
_CLOSERS = ("evident", "identity", "cases", "absurd", "concave", "induction", "intervals", "z3")


def _need(context: Context, *relations: Term) -> None:
    for relation in relations:
        if not context.shows(relation):
            raise Rejected(f"{relation} does not follow")


def _terms(codes: list[str]) -> list[Term]:
    return [decode(code) for code in codes]


def _values(context: Context, codes: Mapping[str, str]) -> dict[str, Term]:
    values = {variable(name).name: decode(code) for name, code in codes.items()}
    for value in values.values():
        context.normal(value)  # it must be defined
    return values


def _instance(context: Context, claim: Claim, step: Step) -> Term:
    values = _values(context, step["with"])
    _need(context, *(premise.substitute(values) for premise in claim.givens))
    return claim.relations[0].substitute(values)


def interior(range_: list[Term]) -> list[Term]:
    return [apply(bound.op[0], *bound.args) for bound in range_]


def _written_sign(context: Context, term: Term) -> int:
    """The signs of a sum of products, from those of its parts as they are written."""
    if term.op in ("+", "*"):
        parts = (_written_sign(context, arg) for arg in term.args)
        if (signs := reduce(plus if term.op == "+" else times, parts)).bit_count() <= 1:
            return signs
    elif term.op == "^" and term.args[1].code == "2":
        return raised(_written_sign(context, term.args[0]), 2)
    else:
        return context.sign(context.normal(term))
    return signs & context.sign(context.normal(term))


class Checker:
    """Replays proofs. `trusts` collects what they rest on besides the kernel."""

    def __init__(self) -> None:
        self.trusts: set[str] = set()

    def check(self, context: Context, goal: Term, proof: Proof) -> None:
        if not goal.is_relation:
            raise Rejected(f"{goal} is no relation")
        *steps, last = proof
        held: list[Term] = []  # shown "for_last", so the steps in between go on without them
        for step in steps:
            if context.contradictory:
                return
            if step["rule"] == "substitute":
                (context, goal), held = self.substitute(context, goal, step), []
            elif step.get("for_last"):
                held.append(self._derive(context, step))
            else:
                context = context.assume(self._derive(context, step))
        context = context.assume(*held) if held else context
        if last["rule"] not in _CLOSERS:
            raise Rejected(f"{last['rule']!r} cannot end a proof")
        if not context.contradictory:
            getattr(self, last["rule"])(context, goal, last)

    def _derive(self, context: Context, step: Step) -> Term:
        if step["rule"] not in ("have", "fact", "lemma", "increasing"):
            raise Rejected(f"{step['rule']!r} is no rule that adds a fact")
        conclusion: Term = getattr(self, step["rule"])(context, step)
        return conclusion

    def have(self, context: Context, step: Step) -> Term:
        self.check(context, decode(step["claim"]), step["proof"])
        return decode(step["claim"])

    def fact(self, context: Context, step: Step) -> Term:
        """An instance of a listed fact."""
        return _instance(context, FACTS[step["name"]], step)

    def lemma(self, context: Context, step: Step) -> Term:
        """An instance of a claim that is proved here, from its own givens alone."""
        claim = Claim((decode(step["claim"]),), tuple(_terms(step["given"])))
        self.check(Context().assume(*claim.givens), claim.relations[0], step["proof"])
        return _instance(context, claim, step)

    def substitute(self, context: Context, goal: Term, step: Step) -> tuple[Context, Term]:
        """Replace a variable by an equal term, in which new names may stand for old terms."""
        new, value = _values(context, step["where"]), decode(step["by"])
        old = variable(step["variable"])
        if any(not term.variables.isdisjoint(new) for term in [old, goal, *context.facts]):
            raise Rejected("a new name is already in use")
        knowing = _terms(step["knowing"])
        _need(context, *(term.substitute(new) for term in [apply("=", value, old), *knowing]))
        values = {old.name: value}
        return context.substituted(values, knowing), goal.substitute(values)

    def _along(
        self, context: Context, step: Step, function: Term, order: int, op: str, points: list[Term]
    ) -> None:
        """Check `op 0` of a derivative, inside an interval that holds the ascending `points`."""
        name, range_ = step["variable"], _terms(step["range"])
        for bound in range_:
            if bound.op not in ("<", "<=", ">=", ">") or bound.args[0] is not variable(name):
                raise Rejected(f"{bound} is no bound on {name}")
            if name in bound.args[1].variables:
                raise Rejected(f"the bound {bound} moves with {name}")
            _need(context, *(bound.substitute({name: point}) for point in points))
        _need(context, *(a <= b for a, b in pairwise(points)))
        # No other hypothesis on the variable is kept: it may fail on the way.
        closed = context.without(name, range_)
        for preparation in step["setup"]:
            closed = closed.assume(self._derive(closed, preparation))
        slope = derivative(closed.normal(function).term, name)
        inside = closed.assume(*interior(range_))
        if order == 2:
            slope = derivative(inside.normal(slope).term, name)
        self.check(inside, apply(op, slope, 0), step["proof"])

    def increasing(self, context: Context, step: Step) -> Term:
        """A continuous function whose derivative is not negative does not fall."""
        function, ends = decode(step["function"]), _terms([step["from"], step["to"]])
        op = ">" if step["strictly"] else ">="
        _need(context, apply(op, ends[1], ends[0]))
        self._along(context, step, function, 1, op, ends)
        start, end = (function.substitute({step["variable"]: point}) for point in ends)
        return apply(op, end, start)

    def concave(self, context: Context, goal: Term, step: Step) -> None:
        """A concave function is least at an end."""
        if goal.op not in (">", ">="):
            raise Rejected("concavity only gives lower bounds")
        name, (start, end) = step["variable"], _terms([step["from"], step["to"]])
        self._along(context, step, difference(goal), 2, "<=", [start, variable(name), end])
        _need(context, goal.substitute({name: start}), goal.substitute({name: end}))

    def evident(self, context: Context, goal: Term, step: Step) -> None:
        _need(context, goal)

    def identity(self, context: Context, goal: Term, step: Step) -> None:
        """A positive multiple of the goal's difference equals a sum whose sign shows."""
        scale, total = _terms([step["times"], step["equals"]])
        _need(context, apply("=", scale * difference(goal), total))
        if _written_sign(context, scale) & ~POSITIVE:
            raise Rejected(f"{scale} may not be positive")
        if _written_sign(context, total) & ~SIGNS[goal.op]:
            raise Rejected(f"the sign of {total} does not give {goal}")

    def cases(self, context: Context, goal: Term, step: Step) -> None:
        term = decode(step["on"])
        uncovered = context.sign(context.normal(term))
        for op, proof in step["cases"].items():
            uncovered &= ~SIGNS[op]
            self.check(context.assume(apply(op, term, 0)), goal, proof)
        if uncovered:
            raise Rejected(f"the cases miss {'zero' if uncovered == NIL else 'a sign'} of {term}")

    def absurd(self, context: Context, goal: Term, step: Step) -> None:
        self.check(context, FALSE, step["proof"])

    def induction(self, context: Context, goal: Term, step: Step) -> None:
        """Induction on an integer variable from a first value, up to any number of limits."""
        n, first, limits = variable(step["variable"]), decode(step["from"]), _terms(step["to"])
        if any(n.name in term.variables for term in [first, *limits]):
            raise Rejected(f"the range of the induction moves with {n}")
        _need(context, apply("integer", n), apply("integer", first), n >= first)
        _need(context, *(n <= limit for limit in limits))
        base, successor = induction_contexts(context, goal, n, first, limits)
        self.check(base, goal.substitute({n.name: first}), step["base"])
        self.check(successor, goal.substitute({n.name: n + 1}), step["step"])

    def intervals(self, context: Context, goal: Term, step: Step) -> None:
        bisection.check(context, goal, step["cuts"])

    def z3(self, context: Context, goal: Term, step: Step) -> None:
        """Z3 finds no real point that meets the polynomial hypotheses and breaks the goal."""
        self.trusts.add("z3")
        if not solver.entails(context.facts, goal):
            raise Rejected(f"Z3 does not confirm {goal}")


def induction_contexts(
    context: Context, goal: Term, n: Term, first: Term, limits: list[Term]
) -> tuple[Context, Context]:
    base = context.without(n.name, [first <= limit for limit in limits])
    range_ = [apply("integer", n), n >= first, *(n + 1 <= limit for limit in limits)]
    return base, context.without(n.name, range_).assume(goal)
