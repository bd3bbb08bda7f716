"""Brings a goal into the shape that the other tactics expect.

That shape is one irreducible polynomial, compared with zero, with no abs, floor or power of a
doubtful base in it. The first of these tactics that has an offer is the only one used.
"""

from __future__ import annotations

from collections.abc import Iterable

from symbounds.kernel.context import difference
from symbounds.kernel.normal_form import Undefined
from symbounds.kernel.polynomials import Atom, Poly, factor
from symbounds.kernel.rules import FALSE, Checker, Step
from symbounds.kernel.signs import NEGATIVE, NIL, POSITIVE, raised
from symbounds.kernel.terms import Rejected, Term, apply, variable
from symbounds.prover.algebra import isolate, replace, size, solve
from symbounds.prover.goals import EVIDENT, Attempt, Draft, Goal, Offers, compared, split
from symbounds.prover.numerics.balls import is_ordinary
from symbounds.prover.relevance import unfolded
from symbounds.prover.tactics import combining, polynomial, projecting, waves


def after(goal: Goal, *relations: Term) -> Attempt:
    """Prove some relations, then go on with the goal."""
    draft = Draft(goal)
    for relation in relations:
        yield from draft.state(relation)
    return (yield from draft.rest())


def through(goal: Goal, *relations: Term) -> Attempt:
    """Prove relations that make the goal evident."""
    draft = Draft(goal)
    yield from draft.need(*relations)
    return draft.close()


def seen_relation(goal: Goal, poly: Poly, strict: bool) -> Term | None:
    """The sign that the samples suggest, if there is one; strict only if asked and seen."""
    side = goal.samples.side(poly)
    op = ">" if strict and not goal.samples.signs(poly) & NIL else ">="
    return compared(poly * side, op) if side else None


def definedness(goal: Goal) -> Offers:
    try:
        goal.poly  # noqa: B018
    except Undefined as undefined:
        condition, term = undefined.condition, undefined.term
        if condition.op != "integer" and goal.samples.allow(difference(condition), condition.op):
            symbolic = condition.op == ">=" and term and term.op == "^" and term.args[1].variables
            if symbolic and goal.samples.allow(condition.args[0], ">"):
                yield 0, after(goal, compared(condition.args[0], ">"))
            yield 0.4 if symbolic else 0, after(goal, condition)
        if term is not None and term.op == "^" and term.args[1].variables:
            yield 0.3, split(goal, term.args[0], ">", "=", "<")
            yield 0.5, after(goal, term.args[1] >= 0)
        for poly, _ in goal.context.known.items():
            for atom in poly.nested_atoms:
                if atom.kind == "abs":
                    yield 0.3, split(goal, atom.args[0])
        yield from ((0.2, attempt) for _, attempt in _integer_gaps(goal))
        if not goal.samples.points:
            yield 0, _absurd(goal)


def _absurd(goal: Goal) -> Attempt:
    proof = yield Goal(goal.context, FALSE, goal.samples)
    return [{"rule": "absurd", "proof": proof}]


def _weight(poly: Poly, name: str) -> int:
    """How awkward it is to solve for a variable."""
    parts = isolate(poly, name)
    if parts is None:
        return 0
    return (
        size(parts[0]) + (parts[0].constant not in (1, -1)) + 2 * (parts[1].poly.term.name != name)
    )


def equations(goal: Goal) -> Offers:
    """Use an equation among the hypotheses to remove a variable."""
    integers = {poly.term.name for poly in goal.context.integers}
    for poly, op in goal.facts:
        if op != "=":
            continue
        for name in sorted(poly.term.variables, key=lambda n: (n in integers, _weight(poly, n), n)):
            parts, value = isolate(poly, name), solve(poly, name)
            if parts is None or value is None or not goal.context.has(parts[0], "!="):
                continue
            if Draft(goal).is_evident(apply("=", variable(name), value)):
                yield 0, Draft(goal).substitute(name, goal.context.normal(value).term, {})
                return
        vanishing = [part for part, exponent in factor(poly)[1].items() if exponent > 0]
        signs = [goal.context.sign(part) for part in vanishing]
        if NIL not in signs and (which := [p for p in vanishing if goal.context.sign(p) & NIL]):
            yield 0, split(goal, which[0], "=", "!=")
            return


def _integer_gaps(goal: Goal) -> Offers:
    """An integer that is positive is at least 1."""
    context = goal.context
    gaps = [p * s for p in context.known for s in (1, -1) if p.constant is None]
    for poly in context.integers:
        low, high = context.enclose(poly)
        if is_ordinary(low):
            gaps += [poly - int(low.fmpq().floor())]
        if is_ordinary(high):
            gaps += [-poly + int(high.fmpq().ceil())]
    for gap in gaps:
        if context.is_integer(gap) and context.has(gap, ">") and not context.has(gap - 1, ">="):
            yield 0, _citing(goal, "integer-gap", x=gap.term)
            return


def _citing(goal: Goal, name: str, **values: Term) -> Attempt:
    draft = Draft(goal)
    yield from draft.cite(name, **values)
    return (yield from draft.rest())


def integer_gaps(goal: Goal) -> Offers:
    if goal.context.integers:
        yield from _integer_gaps(goal)


def piecewise(goal: Goal) -> Offers:
    """Settle the innermost atom whose formula depends on a sign."""
    if offers := list(_settling(goal, goal.poly)):
        yield from offers
        return
    unsettled = [(fact, found) for fact in goal.facts if (found := list(_settling(goal, fact[0])))]
    if unsettled:
        # The goal may be just the sign that such a hypothesis waits for.
        others = [fact for fact in goal.facts if all(fact is not each for each, _ in unsettled)]
        yield 0, projecting.from_facts(goal, others, {})
        yield from ((cost + 0.05, attempt) for cost, attempt in unsettled[0][1])


def _settling(goal: Goal, poly: Poly) -> Offers:
    for atom in poly.nested_atoms:
        offers: Iterable[tuple[float, Attempt]] = []
        if atom.kind == "abs":
            offers = _sign_of(goal, atom.args[0], ">=", "<=")
        elif atom.kind in ("floor", "ceil") and atom.term.variables:
            offers = [(0, _rounding(goal, atom))]
        elif atom.kind == "binomial":
            n, k = atom.args
            offers = _sign_of(goal, n - k if goal.context.has(k, ">=") else k, ">=", "<")
        elif atom.kind == "^":
            offers = _power(goal, atom)
        if offers := list(offers):
            yield from offers
            return


def _sign_of(goal: Goal, poly: Poly, *ops: str) -> Offers:
    seen = seen_relation(goal, poly, strict=">" in ops)
    guessed = seen is not None and not Draft(goal).is_evident(seen)
    if seen is not None and guessed:
        yield 0, after(goal, seen)
    yield 0.8 if guessed else 0.1, split(goal, poly, *ops)


def _power(goal: Goal, atom: Atom) -> Offers:
    base, exponent = atom.args
    shared = atom in goal.poly.atoms and any(atom in fact.atoms for fact, _ in goal.facts)
    if shared and not goal.context.has(base, "<"):
        yield 0, _named(Draft(goal), atom, next(goal.fresh()))  # its value may not matter
    if goal.context.has(base, "<"):
        if not any(op == "=" and atom in fact.nested_atoms for fact, op in goal.facts):
            yield 0, _citing(goal, "integer-power", x=base.term, y=exponent.term)
    else:
        yield from _sign_of(goal, exponent if goal.context.has(base, "=") else base, ">", "=", "<")


def both_ways(goal: Goal) -> Offers:
    """A bound on |u| is one on u and one on -u, neither of which needs the sign of u."""
    for fact in goal.facts:
        if both := unfolded(goal.context, *fact):
            yield 0, _unfolding_hypothesis(goal, *both)
            return
    if both := unfolded(goal.context, goal.poly, goal.op):
        yield 0, _unfolding_goal(goal, *both)


def _either_sign(inner: Term) -> Step:
    return {"rule": "cases", "on": inner.code, "cases": {">=": [EVIDENT], "<=": [EVIDENT]}}


def _unfolding_hypothesis(goal: Goal, inner: Term, bounds: list[Term]) -> Attempt:
    draft = Draft(goal)
    for bound in bounds:
        proof = [_either_sign(inner)]
        try:
            Checker().check(draft.context, bound, proof)
        except Rejected:
            cases = {}
            for op in (">=", "<="):
                cases[op] = yield goal.under(draft.context.assume(compared(inner, op)), bound)
            proof = [{**_either_sign(inner), "cases": cases}]
        draft.add({"rule": "have", "claim": bound.code, "proof": proof}, bound)
    return (yield from draft.rest())


def _unfolding_goal(goal: Goal, inner: Term, bounds: list[Term]) -> Attempt:
    draft = Draft(goal)
    yield from draft.need(*bounds)
    return draft.close(**_either_sign(inner))


def _rounding(goal: Goal, atom: Atom) -> Attempt:
    """Give a floor or a ceiling a variable of its own."""
    draft, inner, k = Draft(goal), atom.args[0].term, next(goal.fresh("kj"))
    for name in (
        ("floor-below", "floor-near") if atom.kind == "floor" else ("ceil-above", "ceil-near")
    ):
        yield from draft.cite(name, x=inner)
    return (yield from _named(draft, atom, k, apply("integer", k)))


def _named(draft: Draft, atom: Atom, name: Term, *more: Term) -> Attempt:
    """Prove the goal with a variable in place of an atom."""
    givens = [replace(fact, {atom.term: name}) for fact in draft.context.facts]
    claim = compared(replace(draft.goal.poly.term, {atom.term: name}), draft.goal.op)
    yield from draft.lemma(claim, [*givens, *more], **{name.name: atom.term})
    return draft.close()


def orientation(goal: Goal) -> Offers:
    if goal.op in ("<", "<="):
        yield 0, through(goal, compared(-goal.poly, goal.op.replace("<", ">")))


def equality(goal: Goal) -> Offers:
    poly = goal.poly
    if goal.op == "=":
        yield from waves.identities(goal)
        rest = goal.context.essential(poly)[1]
        yield 0, through(goal, compared(rest, ">="), compared(-rest, ">="))
    elif goal.op == "!=":
        parts = [part for part in factor(poly)[1] if not goal.context.has(part, "!=")]
        if len(parts) > 1:
            yield 0, through(goal, *(compared(part, "!=") for part in parts))
        elif side := goal.samples.side(poly):
            yield 0, through(goal, compared(poly * side, ">"))
        yield 0.5, _never_zero(goal)


def _never_zero(goal: Goal) -> Attempt:
    zero = goal.under(goal.context.assume(compared(goal.poly, "=")))
    cases = {"!=": [EVIDENT], "=": (yield from _absurd(zero))}
    return [{"rule": "cases", "on": goal.poly.term.code, "cases": cases}]


def factors(goal: Goal) -> Offers:
    """Find the sign of each factor, splitting cases on one that has both."""
    context, parts = goal.context, factor(goal.poly)[1]
    if not parts or list(parts.values()) == [1]:
        return
    wanted, doubtful = [], []
    for part, exponent in sorted(parts.items(), key=lambda item: size(item[0])):
        signs = raised(context.sign(part), exponent)
        one_sided = not (signs & NEGATIVE and signs & POSITIVE)
        if one_sided and not (goal.strict and signs & NIL):
            continue
        if raised(NEGATIVE, exponent) == POSITIVE:
            wanted.append(compared(part, "!="))
        elif (seen := seen_relation(goal, part, goal.strict)) is None:
            doubtful.append(part)
        else:
            wanted.append(seen)
    if doubtful:
        yield 0.1, split(goal, doubtful[0], *(("<", "=", ">") if goal.strict else ()))
    else:
        yield 0, through(goal, *wanted)
    for part in sorted(parts, key=size)[:-1]:
        if context.sign(part).bit_count() > 1:
            yield 0.5 if doubtful else 2, split(goal, part, "<", "=", ">")
            break
    if len(wanted) + len(doubtful) > 1:
        # The hypotheses may speak of the product and not of its factors.
        yield 1, combining.combination(goal, rich=True)
        yield 1.5, polynomial.by_z3(goal)
